/* teff_view_reduce: checks, and numbering the axes for an array's launch. */
#include "temporary.h"
#include "view.h"

#include <teff/core/view_reduce.h>

#include <inttypes.h>
#include <string.h>

static const char call[] = "teff_view_reduce";

TEFF_VIEW_TYPE(any_view, char, TEFF_IMPL_MAX_RANK);

/* Items are numbered last axis first whatever the layout, so that the bits do not depend on it. Gives their count. */
static teff_index number(teff_impl_view_ref to, teff_impl_view_ref from, bool kept, teff_impl_axes *axes) {
  teff_index count = 1, extent = 1;
  memset(axes, 0, sizeof *axes);
  for (int d = from.rank - 1; d >= 0; d--) {
    const teff_index length = teff_impl_extents_of(from)[d], stride = teff_impl_strides_of(from)[d];
    if (length == 1 || (teff_impl_extents_of(to)[d] != 1) != kept) continue;
    if (extent > 1 && stride != axes->stride * extent) {
      axes->axis[axes->faster].extent = extent;
      axes->axis[axes->faster++].stride = axes->stride;
      extent = 1;
    }
    if (extent <= 1) axes->stride = stride;
    extent *= length;
    count *= length;
  }
  return count;
}

static teff_index fastest_stride(const teff_impl_axes *axes, teff_index count) {
  return count <= 1 ? INT64_MAX : imaxabs(axes->faster ? axes->axis[0].stride : axes->stride);
}

/* Whether the elements follow each other, the last index running fastest. */
static bool is_in_order(teff_impl_view_ref view) {
  teff_index stride = 1;
  for (int d = view.rank - 1; d >= 0; stride *= teff_impl_extents_of(view)[d--])
    if (teff_impl_extents_of(view)[d] > 1 && teff_impl_strides_of(view)[d] != stride) return false;
  return true;
}

static teff_status check_extents(teff_impl_view_ref to, teff_impl_view_ref from) {
  for (int d = 0; d < to.rank; d++) {
    const teff_index extent = teff_impl_extents_of(to)[d];
    if (extent != 1 && extent != teff_impl_extents_of(from)[d])
      return teff_impl_view_error(call, to, "needs, in dimension %d, an extent of 1 or that of the source, %s", d,
                                  teff_impl_describe_view(from).text);
  }
  return check_destination(call, to);
}

static teff_status check(teff_impl_view_ref to, teff_impl_view_ref from, const teff_impl_stream *stream, bool *staged) {
  view_footprint written, read;
  teff_status status = teff_impl_measure_view(call, to, &written);
  if (!status) status = teff_impl_measure_view(call, from, &read);
  if (!status) status = check_extents(to, from);
  if (status) return status;
  const bool near = written.allocated && written.space == TEFF_DEVICE &&
                    (written.device == TEFF_IMPL_ANY_DEVICE || written.device == stream->device);
  *staged =
      written.count > 0 && (!near || !is_in_order(to) || (read.first < written.last && written.first < read.last));
  if (!read.allocated) return TEFF_OK;
  if (read.space == TEFF_HOST)
    return teff_impl_view_error(call, from, "is in TEFF_HOST memory, which kernels cannot reach");
  return teff_impl_check_device(call, "source", read.device, stream);
}

teff_status teff_impl_plan_folding(teff_impl_view_ref destination, teff_impl_view_ref source, teff_stream *handle,
                                   teff_impl_folding *plan) {
  teff_impl_stream *stream = NULL;
  teff_status status = teff_impl_enter_stream(call, handle, &stream);
  if (!status) status = check(destination, source, stream, &plan->staged);
  if (status) return status;
  const teff_index items = number(destination, source, false, &plan->along);
  const teff_index elements = number(destination, source, true, &plan->across);
  plan->destination = destination;
  plan->items = teff_on(teff_range(0, items), handle);
  plan->elements = teff_range(0, elements);
  plan->data = *teff_impl_data_of(source);
  plan->left = fastest_stride(&plan->along, items) < fastest_stride(&plan->across, elements);
  plan->results = *teff_impl_data_of(destination);
  if (!plan->staged) return TEFF_OK;
  return teff_impl_make_temporary(call, "results", elements, source.size, false, handle, &plan->results);
}

teff_status teff_impl_end_folding(const teff_impl_folding *plan, teff_status status) {
  if (!plan->staged) return status;
  const teff_impl_view_ref to = plan->destination;
  teff_stream *const stream = plan->items.stream;
  any_view room;
  const teff_impl_view_ref results = {&room, to.rank, false, to.size};
  if (!status)
    status = teff_impl_view_wrap(results, "results", plan->results, TEFF_LAYOUT_RIGHT, teff_impl_extents_of(to),
                                 "&room", "");
  if (!status) status = teff_impl_copy_view(call, to, results, false, stream);
  const teff_status freed = teff_free_async(plan->results, stream);
  return status ? status : freed;
}
