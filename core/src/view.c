/* Making and destroying views. */
#include "view.h"
#include "temporary.h"

#include <teff/core/backend.h>
#include <teff/core/checked.h>
#include <teff/core/step.h>

#include <ctype.h>
#include <stdio.h>
#include <string.h>

/* Room for a view of any rank, in which one is put together so that a refusal leaves the caller's untouched. */
TEFF_VIEW_TYPE(draft, char, TEFF_IMPL_MAX_RANK);

static size_t view_bytes(teff_impl_view_ref view) {
  return (size_t)((char *)(teff_impl_stamp_of(view) + 1) - (char *)view.view);
}

static teff_status refuse_null(const char *call) {
  return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: the pointer to the view is NULL", call);
}

/* Sets all but the data of a zeroed view, for an array without gaps. */
static teff_status lay_out(const char *call, teff_impl_view_ref view, const char *label, teff_layout layout,
                           const teff_index *extents, teff_index *count) {
  teff_impl_view_tag *const tag = teff_impl_tag_of(view);
  snprintf(tag->label, sizeof tag->label, "%s", label ? label : "");
  memcpy(teff_impl_extents_of(view), extents, (size_t)view.rank * sizeof *extents);
  if ((unsigned)layout > TEFF_LAYOUT_LEFT)
    return teff_impl_view_error(call, view, "is given %d, which is not a teff_layout", (int)layout);
  tag->layout = layout == TEFF_LAYOUT_LEFT;
  TEFF_IMPL_IF_CHECKED(tag->mark = TEFF_IMPL_VIEW_MARK);
  const teff_status status = teff_impl_count_elements(call, view, count);
  if (status) return status;
  teff_index stride = 1;
  for (int n = 0; n < view.rank; n++) {
    const int d = layout == TEFF_LAYOUT_LEFT ? n : view.rank - 1 - n;
    teff_impl_strides_of(view)[d] = stride;
    if (extents[d] > 0) stride *= extents[d];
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
                          const teff_index *extents) {
  if (!out.view) return refuse_null(call);
  draft room = {0};
  const teff_impl_view_ref view = {&room, out.rank, out.size};
  teff_index count = 0;
  teff_status status = lay_out(call, view, label, layout, extents, &count);
  if (status) return status;

  char caller[320];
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
                                  const teff_index *extents) {
  return create("teff_view_create", out, label, (origin){.space = space}, layout, extents);
}

teff_status teff_impl_view_create_async(teff_impl_view_ref out, const char *label, teff_stream *stream,
                                        teff_layout layout, const teff_index *extents) {
  return create("teff_view_create_async", out, label, (origin){TEFF_DEVICE, true, stream}, layout, extents);
}

teff_status teff_impl_view_mirror(teff_impl_view_ref out, teff_impl_view_ref model) {
  const teff_impl_view_tag *const tag = teff_impl_tag_of(model);
  if (out.view == model.view && tag->owner)
    return teff_impl_view_error("teff_view_mirror", model,
                                "would lose its array; give the mirror a variable of its own");
  return create("teff_view_mirror", out, tag->label, (origin){.space = TEFF_HOST}, (teff_layout)tag->layout,
                teff_impl_extents_of(model));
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
                                const teff_index *extents, const char *out_text, const char *data_text) {
  static const char call[] = "teff_view_wrap";
  if (!out.view) return refuse_null(call);
  draft room = {.data = (char *)data};
  const teff_impl_view_ref view = {&room, out.rank, out.size};
  view_footprint footprint;
  teff_status status = lay_out(call, view, label, layout, extents, &footprint.count);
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
