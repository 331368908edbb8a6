/* Checking views, and saying what is wrong with them. */
#include "view.h"

#include <teff/core/backend.h>
#include <teff/core/subview.h>

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>

/* A backend may multiply a stride by its whole extent, and add two such spans. */
#define MAX_BYTES (PTRDIFF_MAX / 4)

view_description teff_impl_describe_view(teff_impl_view_ref view) {
  view_description result;
  const teff_impl_view_tag *const tag = teff_impl_tag_of(view);
  int used = snprintf(result.text, sizeof result.text, "view \"%.*s\" (", (int)sizeof tag->label - 1, tag->label);
  for (int d = 0; d < view.rank; d++) {
    const teff_range1 all = teff_impl_indices_of(view, d);
    const char *const next = d + 1 < view.rank ? " x " : ")";
    const size_t room = sizeof result.text - (size_t)used;
    used += view.offset ? snprintf(result.text + used, room, "[%" PRId64 ", %" PRId64 ")%s", all.begin, all.end, next)
                        : snprintf(result.text + used, room, "%" PRId64 "%s", all.end, next);
  }
  return result;
}

teff_status teff_impl_view_error(const char *call, teff_impl_view_ref view, const char *format, ...) {
  char reason[480];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(reason, sizeof reason, format, arguments);
  va_end(arguments);
  return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: %s %s", call, teff_impl_describe_view(view).text, reason);
}

teff_status teff_impl_count_elements(const char *call, teff_impl_view_ref view, teff_index *count) {
  const teff_index *const extent = teff_impl_extents_of(view);
  teff_index bytes = (teff_index)view.size;
  *count = 1;
  for (int d = 0; d < view.rank; d++) {
    if (extent[d] < 0) return teff_impl_view_error(call, view, "has a negative extent");
    if (extent[d] > 0 && (__builtin_mul_overflow(bytes, extent[d], &bytes) || bytes > MAX_BYTES))
      return teff_impl_view_error(call, view, "of %zu-byte elements has a size that overflows", view.size);
    *count *= extent[d];
  }
  return TEFF_OK;
}

static uint32_t stamp_serial(const teff_impl_allocation *allocation) { return (uint32_t)allocation->serial | 1u << 31; }

void teff_impl_stamp_view(teff_impl_view_ref view, const teff_impl_allocation *allocation) {
  *teff_impl_stamp_of(view) =
      (teff_impl_view_stamp){stamp_serial(allocation), teff_impl_stamp_address(*teff_impl_data_of(view))};
}

bool teff_impl_stamp_holds(teff_impl_view_ref view) {
  const teff_impl_view_stamp stamp = *teff_impl_stamp_of(view);
  return stamp.serial && stamp.address == teff_impl_stamp_address(*teff_impl_data_of(view));
}

bool teff_impl_stamp_names(teff_impl_view_ref view, const teff_impl_allocation *allocation) {
  return teff_impl_stamp_of(view)->serial == stamp_serial(allocation);
}

/* How far the elements reach below and above the view's data, in bytes. */
static bool find_reach(teff_impl_view_ref view, teff_index *below, teff_index *above) {
  *below = 0;
  *above = (teff_index)view.size;
  for (int d = 0; d < view.rank; d++) {
    teff_index reach = (teff_impl_extents_of(view)[d] - 1) * (teff_index)view.size;
    if (__builtin_mul_overflow(reach, teff_impl_strides_of(view)[d], &reach) || reach < -MAX_BYTES || reach > MAX_BYTES)
      return false;
    *(reach < 0 ? below : above) += imaxabs(reach);
    if (*below + *above > MAX_BYTES) return false;
  }
  return true;
}

teff_status teff_impl_measure_view(const char *call, teff_impl_view_ref view, view_footprint *footprint) {
  *footprint = (view_footprint){.device = TEFF_IMPL_ANY_DEVICE};
  const teff_status status = teff_impl_count_elements(call, view, &footprint->count);
  if (status || footprint->count == 0) return status;
  const char *const data = *teff_impl_data_of(view);
  teff_index below, above;
  if (!data) return teff_impl_view_error(call, view, "has NULL for its data");
  if (!find_reach(view, &below, &above)) return teff_impl_view_error(call, view, "has strides that overflow");
  footprint->first = (uintptr_t)data - (uintptr_t)below;
  footprint->last = (uintptr_t)data + (uintptr_t)above;

  teff_impl_allocation owner;
  footprint->allocated = teff_impl_find_allocation(data, &owner);
  if (footprint->allocated ? teff_impl_stamp_holds(view) && !teff_impl_stamp_names(view, &owner)
                           : teff_impl_stamp_of(view)->serial != 0)
    return teff_impl_view_error(call, view, "refers to freed memory");
  if (!footprint->allocated) return TEFF_OK;
  footprint->space = owner.space;
  footprint->device = owner.device;
  const teff_index start = data - owner.start;
  if (below <= start && (size_t)(start + above) <= owner.bytes) return TEFF_OK;
  return teff_impl_view_error(call, view, "covers the bytes [%" PRId64 ", %" PRId64 ") of an allocation of %zu",
                              start - below, start + above, owner.bytes);
}

static teff_status refuse_cut(const char *call, teff_impl_view_ref whole, int d, teff_range1 cut) {
  if (teff_impl_backend_in_kernel()) {
    teff_impl_fail_on_host(call, "out of range in dimension", teff_impl_signed(d));
    return TEFF_ERROR_ARGUMENT;
  }
  if (cut.dropped) return teff_impl_view_error(call, whole, "has no index %" PRId64 " in dimension %d", cut.begin, d);
  return teff_impl_view_error(call, whole, "has no range [%" PRId64 ", %" PRId64 ") in dimension %d", cut.begin,
                              cut.end, d);
}

teff_status teff_impl_refuse_subview(teff_impl_view_ref part, teff_impl_view_ref whole, const teff_range1 *cuts) {
  static const char call[] = "teff_subview";
  int kept = 0;
  for (int d = 0; d < whole.rank; d++) {
    const teff_range1 all = teff_impl_indices_of(whole, d), cut = teff_impl_resolve_cut(cuts[d], all);
    if (!teff_impl_cut_fits(cut, all)) return refuse_cut(call, whole, d, cut);
    kept += !cut.dropped;
  }
  if (teff_impl_backend_in_kernel()) {
    teff_impl_fail_on_host(call, "the result does not have the rank that the ranges leave", teff_impl_signed(kept));
    return TEFF_ERROR_ARGUMENT;
  }
  if (!part.view) return teff_impl_view_error(call, whole, "has NULL for the pointer to its subview");
  return teff_impl_view_error(call, whole, "is cut to rank %d, but the result has rank %d", kept, part.rank);
}
