/* Making, resizing and destroying views. */
#include "view.h"
#include "graph.h"
#include "temporary.h"
#include "tools/tools.h"

#include <teff/core/backend.h>
#include <teff/core/checked.h>
#include <teff/core/step.h>
#include <teff/core/subview.h>

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/* Room for a view of any rank, in which one is put together so that a refusal leaves the caller's untouched. */
TEFF_OFFSET_VIEW_TYPE(draft, char, TEFF_IMPL_MAX_RANK);

static teff_impl_view_ref draft_of(teff_impl_view_ref like, draft *room) {
  like.view = room;
  return like;
}

static size_t view_bytes(teff_impl_view_ref view) {
  return (size_t)((char *)(teff_impl_firsts_of(view) + (view.offset ? view.rank : 0)) - (char *)view.view);
}

static teff_status refuse_null(const char *call) {
  return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: the pointer to the view is NULL", call);
}

/* No distance between two indices may overflow. */
static bool is_moderate(teff_index index) { return index > -((teff_index)1 << 62) && index < (teff_index)1 << 62; }

static teff_status refuse_bound(const char *call, const char *label, teff_index bound, int d) {
  return teff_impl_error(TEFF_ERROR_ARGUMENT,
                         "%s: view \"%s\" is given the bound %" PRId64
                         " in dimension %d, which is not within 2^62 of 0",
                         call, label, bound, d);
}

/* `bounds` are extents, or for an offset view ranges. */
static teff_status set_indices(const char *call, teff_impl_view_ref view, const void *bounds) {
  if (!view.offset) memcpy(teff_impl_extents_of(view), bounds, (size_t)view.rank * sizeof(teff_index));
  for (int d = 0; view.offset && d < view.rank; d++) {
    const teff_range1 all = ((const teff_range1 *)bounds)[d];
    if (!is_moderate(all.begin) || !is_moderate(all.end))
      return refuse_bound(call, teff_impl_tag_of(view)->label, is_moderate(all.begin) ? all.end : all.begin, d);
    teff_impl_firsts_of(view)[d] = all.begin;
    teff_impl_extents_of(view)[d] = all.end - all.begin;
  }
  return TEFF_OK;
}

teff_status teff_impl_view_renumber(teff_impl_view_ref view, const teff_index *firsts) {
  static const char call[] = "teff_view_renumber";
  if (!view.view) return refuse_null(call);
  for (int d = 0; d < view.rank; d++)
    if (!is_moderate(firsts[d])) return refuse_bound(call, teff_impl_tag_of(view)->label, firsts[d], d);
  memcpy(teff_impl_firsts_of(view), firsts, (size_t)view.rank * sizeof *firsts);
  return TEFF_OK;
}

/* Sets all but the data of a zeroed view, for an array without gaps. */
static teff_status lay_out(const char *call, teff_impl_view_ref view, const char *label, teff_layout layout,
                           const void *bounds, teff_index *count) {
  teff_impl_view_tag *const tag = teff_impl_tag_of(view);
  snprintf(tag->label, sizeof tag->label, "%s", label ? label : "");
  teff_status status = set_indices(call, view, bounds);
  if (status) return status;
  if ((unsigned)layout > TEFF_LAYOUT_LEFT)
    return teff_impl_view_error(call, view, "is given %d, which is not a teff_layout", (int)layout);
  tag->layout = layout == TEFF_LAYOUT_LEFT;
  TEFF_IMPL_IF_CHECKED(tag->mark = TEFF_IMPL_VIEW_MARK);
  status = teff_impl_count_elements(call, view, count);
  if (status) return status;
  teff_index stride = 1;
  for (int n = 0; n < view.rank; n++) {
    const int d = layout == TEFF_LAYOUT_LEFT ? n : view.rank - 1 - n;
    teff_impl_strides_of(view)[d] = stride;
    if (teff_impl_extents_of(view)[d] > 0) stride *= teff_impl_extents_of(view)[d];
  }
  return TEFF_OK;
}

static void stamp(teff_impl_view_ref view) {
  teff_impl_allocation allocation;
  if (teff_impl_find_allocation(*teff_impl_data_of(view), &allocation)) teff_impl_stamp_view(view, &allocation);
}

/* The start of the live allocation that an owner owns, or NULL. */
static const void *owned_by(teff_impl_view_ref owner) {
  const char *const data = *teff_impl_data_of(owner);
  teff_impl_allocation allocation;
  if (!teff_impl_find_allocation(data, &allocation)) return NULL;
  const bool owns = teff_impl_stamp_holds(owner) ? teff_impl_stamp_names(owner, &allocation) : allocation.start == data;
  return owns ? allocation.start : NULL;
}

/* Where a new view's array comes from: a space, or a stream's temporaries. */
typedef struct {
  teff_space space;
  bool temporary;
  teff_stream *stream;
} origin;

static teff_status allocate(const char *call, const char *label, teff_index count, size_t size, origin from,
                            void **data) {
  if (from.temporary) return teff_impl_make_temporary(call, label, count, size, true, from.stream, data);
  TEFF_IMPL_HOOK(teff_impl_label_allocations(label));
  const teff_status status = teff_impl_allocate(call, count, size, from.space, true, data);
  TEFF_IMPL_HOOK(teff_impl_label_allocations(""));
  return status;
}

static teff_status create(const char *call, teff_impl_view_ref out, const char *label, origin from, teff_layout layout,
                          const void *bounds) {
  if (!out.view) return refuse_null(call);
  draft room = {0};
  const teff_impl_view_ref view = draft_of(out, &room);
  teff_index count = 0;
  teff_status status = lay_out(call, view, label, layout, bounds, &count);
  if (status) return status;

  char caller[480];
  snprintf(caller, sizeof caller, "%s: %s", call, teff_impl_describe_view(view).text);
  void *data = NULL;
  status = allocate(caller, teff_impl_tag_of(view)->label, count, view.size, from, &data);
  if (status) return status;
  room.data = data;
  teff_impl_tag_of(view)->owner = true;
  stamp(view);
  memcpy(out.view, &room, view_bytes(view));
  return TEFF_OK;
}

teff_status teff_impl_view_create(teff_impl_view_ref out, const char *label, teff_space space, teff_layout layout,
                                  const void *bounds) {
  return create("teff_view_create", out, label, (origin){.space = space}, layout, bounds);
}

teff_status teff_impl_view_create_async(teff_impl_view_ref out, const char *label, teff_stream *stream,
                                        teff_layout layout, const void *bounds) {
  return create("teff_view_create_async", out, label, (origin){TEFF_DEVICE, true, stream}, layout, bounds);
}

/* The checked build keeps host code out of device memory, and a trace is to show the same copies as on a GPU. */
static bool host_reaches(teff_space space) {
  TEFF_IMPL_IF_CHECKED(if (space == TEFF_DEVICE) return false);
  return space != TEFF_DEVICE || (teff_impl_backend_gpu_count() == 0 && !(teff_impl_tools() & TRACE));
}

teff_status teff_impl_view_mirror(const char *call, teff_impl_view_ref out, teff_impl_view_ref model, bool may_share) {
  const teff_impl_view_tag *const tag = teff_impl_tag_of(model);
  if (!out.view) return refuse_null(call);
  if (out.view == model.view && tag->owner)
    return teff_impl_view_error(call, model, "would lose its array; give the mirror a variable of its own");
  view_footprint footprint = {0};
  const teff_status status = may_share ? teff_impl_survey_view(call, model, &footprint) : TEFF_OK;
  if (status) return status;
  teff_range1 all[TEFF_IMPL_MAX_RANK] = {0};
  for (int d = 0; d < model.rank; d++) all[d] = teff_impl_indices_of(model, d);
  if (footprint.count > 0 && host_reaches(footprint.space) && repeating_dimension(model) < 0)
    return teff_impl_subview(out, model, all);
  return create(call, out, tag->label, (origin){.space = TEFF_HOST}, (teff_layout)tag->layout,
                out.offset ? (const void *)all : teff_impl_extents_of(model));
}

/* Whether the argument that was written as `data` reads the field of the view that `out` points to: "u.data + 1" for
   "&u", or "p->data" for "p". Only then is that view known to be initialised. */
static bool reads_own_data(const char *out, const char *data) {
  const char *const name = out + (*out == '&'), *const field = *out == '&' ? ".data" : "->data";
  for (const char *at = strstr(data, name); at; at = strstr(at + 1, name)) {
    const bool starts = at == data || !(isalnum((unsigned char)at[-1]) || strchr("_.>", at[-1]));
    if (starts && strncmp(at + strlen(name), field, strlen(field)) == 0) return true;
  }
  return false;
}

teff_status teff_impl_view_wrap(teff_impl_view_ref out, const char *label, const void *data, teff_layout layout,
                                const void *bounds, const char *out_text, const char *data_text) {
  static const char call[] = "teff_view_wrap";
  if (!out.view) return refuse_null(call);
  draft room = {.data = (char *)data};
  const teff_impl_view_ref view = draft_of(out, &room);
  view_footprint footprint;
  teff_status status = lay_out(call, view, label, layout, bounds, &footprint.count);
  if (!status) status = teff_impl_measure_view(call, view, &footprint);
  if (status) return status;
  const void *const owned = reads_own_data(out_text, data_text) && teff_impl_tag_of(out)->owner ? owned_by(out) : NULL;
  if (footprint.allocated || owned) stamp(view);
  teff_impl_tag_of(view)->owner = owned && owned == owned_by(view);
  memcpy(out.view, &room, view_bytes(view));
  return TEFF_OK;
}

/* *owned is NULL for a view that owns nothing. */
static teff_status find_owned(const char *call, teff_impl_view_ref view, const void **owned) {
  if (!view.view) return refuse_null(call);
  if (!teff_impl_tag_of(view)->owner || !*teff_impl_data_of(view)) return TEFF_OK;
  *owned = owned_by(view);
  if (*owned) return TEFF_OK;
  return teff_impl_view_error(call, view, "owns no live allocation; a copy of it may have been destroyed");
}

teff_status teff_impl_view_destroy(teff_impl_view_ref view) {
  static const char call[] = "teff_view_destroy";
  const void *owned = NULL;
  teff_status status = find_owned(call, view, &owned);
  if (!status && owned) status = teff_impl_check_release(call, owned);
  if (status || !view.view) return status;
  memset(view.view, 0, view_bytes(view));
  return teff_free(owned);
}

teff_status teff_impl_view_destroy_async(teff_impl_view_ref view, teff_stream *stream) {
  static const char call[] = "teff_view_destroy_async";
  const void *owned = NULL;
  bool gone = false;
  teff_status status = find_owned(call, view, &owned);
  if (!status) status = teff_impl_free_async(call, owned, stream, &gone);
  if (view.view && (gone || !status)) memset(view.view, 0, view_bytes(view));
  return status;
}

static bool has_same_indices(teff_impl_view_ref view, const void *bounds) {
  for (int d = 0; d < view.rank; d++) {
    const teff_range1 all = teff_impl_indices_of(view, d);
    const teff_range1 given =
        view.offset ? ((const teff_range1 *)bounds)[d] : teff_range(0, ((const teff_index *)bounds)[d]);
    if (given.begin != all.begin || given.end != all.end) return false;
  }
  return true;
}

static teff_status copy_common_part(const char *call, teff_impl_view_ref to, teff_impl_view_ref from, bool wait,
                                    teff_stream *stream) {
  teff_range1 common[TEFF_IMPL_MAX_RANK];
  for (int d = 0; d < to.rank; d++) {
    const teff_range1 a = teff_impl_indices_of(to, d), b = teff_impl_indices_of(from, d);
    common[d] = teff_range(a.begin > b.begin ? a.begin : b.begin, a.end < b.end ? a.end : b.end);
    if (common[d].begin >= common[d].end) return TEFF_OK;
  }
  draft to_part, from_part;
  teff_status status = teff_impl_subview(draft_of(to, &to_part), to, common);
  if (!status) status = teff_impl_subview(draft_of(from, &from_part), from, common);
  return status ? status : teff_impl_copy_view(call, draft_of(to, &to_part), draft_of(from, &from_part), wait, stream);
}

static teff_status check_resize(const char *call, teff_impl_view_ref view, bool wait, const teff_impl_stream *stream,
                                teff_impl_allocation *old) {
  const void *owned = NULL;
  teff_status status = find_owned(call, view, &owned);
  if (status) return status;
  if (!owned || !teff_impl_find_allocation(owned, old))
    return teff_impl_view_error(call, view, "owns no array; give it one, and with that a space, by teff_view_create");
  if (!wait && old->space != TEFF_DEVICE)
    return teff_impl_view_error(call, view, "is not in TEFF_DEVICE memory, as temporaries are");
  status = teff_impl_check_device(call, "view", old->device, stream);
  return status || !wait ? status : teff_impl_check_release(call, owned);
}

teff_status teff_impl_view_resize(teff_impl_view_ref view, const void *bounds, bool wait, teff_stream *handle) {
  const char *const call = wait ? "teff_view_resize" : "teff_view_resize_async";
  teff_impl_stream *stream = NULL;
  teff_impl_allocation old = {0};
  teff_status status = teff_impl_enter_stream(call, handle, &stream);
  if (!status) status = check_resize(call, view, wait, stream, &old);
  if (status || has_same_indices(view, bounds)) return status;

  draft room = {0};
  const teff_impl_view_ref resized = draft_of(view, &room);
  const teff_impl_view_tag *const tag = teff_impl_tag_of(view);
  const graph_mark before = teff_impl_mark_recording(stream);
  status = create(call, resized, tag->label, (origin){old.space, !wait, handle}, (teff_layout)tag->layout, bounds);
  if (status) return status;
  bool gone = false;
  status = copy_common_part(call, resized, view, wait, handle);
  if (!status && wait) status = teff_impl_free(call, old.start), gone = status != TEFF_ERROR_ARGUMENT;
  if (!status && !wait) status = teff_impl_free_async(call, old.start, handle, &gone);
  if (gone) {
    memcpy(view.view, &room, view_bytes(view));
  } else if (wait) {
    teff_impl_discard(room.data);
  } else {
    teff_impl_abandon_temporary(room.data, stream);
    teff_impl_rewind_recording(stream, before);
  }
  return status;
}
