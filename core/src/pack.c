#include "view.h"

#include <teff/core/backend.h>
#include <teff/core/move.h>
#include <teff/core/pack.h>

#include <inttypes.h>

/* The dimension that is the nth from the fastest. */
static int nth_fastest(const teff_impl_packable *view, teff_layout order, int n) {
  return order == TEFF_LAYOUT_LEFT ? n : view->rank - 1 - n;
}

static void find_order(teff_impl_packable *view) {
  int first = 0, last = view->rank - 1;
  while (first < last && view->extent[first] == 1) first++;
  while (first < last && view->extent[last] == 1) last--;
  view->order = imaxabs(view->stride[first]) < imaxabs(view->stride[last]) ? TEFF_LAYOUT_LEFT : TEFF_LAYOUT_RIGHT;
  teff_index stride = (teff_index)view->size;
  for (int n = 0; n < view->rank; n++) {
    const int d = nth_fastest(view, view->order, n);
    view->dense &= view->extent[d] == 1 || view->stride[d] == stride;
    stride *= view->extent[d];
  }
}

teff_status teff_impl_make_packable(const char *call, teff_impl_view_ref view, bool destination,
                                    teff_impl_packable *packable) {
  view_footprint footprint;
  teff_status status = teff_impl_measure_view(call, view, &footprint);
  if (status) return status;
  packable->data = *teff_impl_data_of(view);
  packable->space = footprint.allocated ? footprint.space : TEFF_HOST;
  packable->device = footprint.device;
  packable->rank = view.rank;
  packable->size = view.size;
  packable->bytes = (size_t)footprint.count * view.size;
  packable->order = TEFF_LAYOUT_RIGHT;
  packable->dense = true;
  for (int d = 0; d < view.rank; d++) {
    packable->extent[d] = teff_impl_extents_of(view)[d];
    const bool steps = footprint.count > 0 && packable->extent[d] > 1;
    packable->stride[d] = steps ? teff_impl_strides_of(view)[d] * (teff_index)view.size : 0;
    if (destination && steps && packable->stride[d] == 0) return check_destination(call, view);
  }
  if (footprint.count == 0) return TEFF_OK;
  find_order(packable);
  return footprint.allocated ? TEFF_OK : teff_impl_backend_locate(call, packable->data, &packable->space);
}

static teff_impl_move unpacking(const teff_impl_packable *view, const void *buffer, teff_space space,
                                teff_layout order) {
  teff_impl_move move = {view->data, buffer, view->space, space, (teff_index)view->size, view->rank, {{0}}};
  teff_index stride = move.run;
  for (int n = 0; n < view->rank; n++) {
    const int d = nth_fastest(view, order, n);
    move.axis[d] = (teff_impl_axis){view->extent[d], view->stride[d], stride};
    stride *= view->extent[d];
  }
  return move;
}

teff_status teff_impl_pack(const char *call, const teff_impl_packable *view, void *buffer, teff_space space,
                           teff_impl_stream *stream) {
  return teff_impl_start_move(call, teff_impl_reverse_move(unpacking(view, buffer, space, view->order)), stream);
}

teff_status teff_impl_unpack(const char *call, const teff_impl_packable *view, const void *buffer, teff_space space,
                             teff_layout order, teff_impl_stream *stream) {
  return teff_impl_start_move(call, unpacking(view, buffer, space, order), stream);
}
