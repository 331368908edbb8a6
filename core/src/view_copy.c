/* teff_deep_copy and teff_view_fill: checks, and turning views into a move for the backend. */
#include "view.h"

#include <teff/core/backend.h>
#include <teff/core/move.h>

#include <inttypes.h>
#include <string.h>

teff_status teff_impl_survey_view(const char *call, teff_impl_view_ref view, view_footprint *footprint) {
  const teff_status status = teff_impl_measure_view(call, view, footprint);
  if (status || footprint->count == 0 || footprint->allocated) return status;
  return teff_impl_backend_locate(call, *teff_impl_data_of(view), &footprint->space);
}

/* A dimension of one element may have any stride. */
static teff_index byte_stride(teff_impl_view_ref view, int d) {
  return teff_impl_extents_of(view)[d] > 1 ? teff_impl_strides_of(view)[d] * (teff_index)view.size : 0;
}

/* A move that reads one place for every element. */
static teff_impl_move move_into(teff_impl_view_ref view, teff_space space, const void *from, teff_space from_space) {
  teff_impl_move move = {*teff_impl_data_of(view), from, space, from_space, (teff_index)view.size, view.rank, {{0}}};
  for (int d = 0; d < view.rank; d++)
    move.axis[d] = (teff_impl_axis){teff_impl_extents_of(view)[d], byte_stride(view, d), 0};
  return move;
}

static bool strides_agree(const teff_impl_move *move) {
  for (int d = 0; d < move->rank; d++)
    if (move->axis[d].to != move->axis[d].from) return false;
  return true;
}

/* Whether two bytes of the destination may lie `distance` apart, by steps along the axes from `d` on. The answer is
   exact for a part of an array, where at most two step counts along each axis come near enough. */
static bool may_differ_by(const teff_impl_move *move, int d, teff_index distance) {
  distance = imaxabs(distance);
  if (d == move->rank) return distance < move->run;
  teff_index inner_span = move->run;
  for (int inner = d + 1; inner < move->rank; inner++)
    inner_span += (move->axis[inner].extent - 1) * move->axis[inner].to;
  const teff_impl_axis axis = move->axis[d];
  if (inner_span > axis.to) return true;
  const teff_index steps = distance / axis.to, rest = distance % axis.to;
  return (steps < axis.extent && may_differ_by(move, d + 1, rest)) ||
         (steps + 1 < axis.extent && may_differ_by(move, d + 1, axis.to - rest));
}

/* Opposite faces of one array interleave without touching, and periodic boundaries copy them at every step. */
static bool may_overlap(const teff_impl_move *move, const view_footprint *to, const view_footprint *from) {
  if (to->last <= from->first || from->last <= to->first) return false;
  return !strides_agree(move) || may_differ_by(move, 0, move->from - move->to);
}

static void plan_copy(teff_impl_view_ref destination, const view_footprint *to, teff_impl_view_ref source,
                      const view_footprint *from, teff_impl_transfer *t) {
  t->move = move_into(destination, to->space, *teff_impl_data_of(source), from->space);
  for (int d = 0; d < t->move.rank; d++) t->move.axis[d].from = byte_stride(source, d);
  teff_impl_simplify_move(&t->move);
  t->idle = t->move.to == t->move.from && strides_agree(&t->move);
  t->overlaps = !t->idle && may_overlap(&t->move, to, from);
}

teff_status teff_impl_copy_view(const char *call, teff_impl_view_ref destination, teff_impl_view_ref source, bool wait,
                                teff_stream *handle) {
  const size_t extent_bytes = (size_t)source.rank * sizeof(teff_index);
  if (memcmp(teff_impl_extents_of(destination), teff_impl_extents_of(source), extent_bytes) != 0)
    return teff_impl_view_error(call, destination, "differs in extents from the source, %s",
                                teff_impl_describe_view(source).text);
  view_footprint to, from;
  teff_impl_stream *stream = NULL;
  teff_status status = teff_impl_survey_view(call, destination, &to);
  if (!status) status = teff_impl_survey_view(call, source, &from);
  if (!status) status = teff_impl_enter_stream(call, handle, &stream);
  if (!status && to.count > 0) status = check_destination(call, destination);
  if (status) return status;

  teff_impl_transfer transfer = {call,
                                 {.to = *teff_impl_data_of(destination), .from = *teff_impl_data_of(source)},
                                 to.device,
                                 from.device,
                                 .idle = true};
  if (to.count > 0) plan_copy(destination, &to, source, &from, &transfer);
  return teff_impl_submit(&transfer, handle, wait);
}

teff_status teff_impl_deep_copy(teff_impl_view_ref destination, teff_impl_view_ref source, bool wait,
                                teff_stream *stream) {
  return teff_impl_copy_view(wait ? "teff_deep_copy" : "teff_deep_copy_async", destination, source, wait, stream);
}

teff_status teff_impl_view_fill(const char *call, teff_impl_view_ref view, const void *value, teff_stream *handle) {
  view_footprint footprint;
  teff_impl_stream *stream = NULL;
  teff_status status = teff_impl_survey_view(call, view, &footprint);
  if (!status) status = teff_impl_name_stream(call, handle, &stream);
  if (status || footprint.count == 0) return status;
  status = teff_impl_check_device(call, "view", footprint.device, stream);
  if (status) return status;
  teff_impl_transfer transfer = {call, move_into(view, footprint.space, value, TEFF_HOST), footprint.device,
                                 TEFF_IMPL_ANY_DEVICE, .fills = true};
  for (int d = 0; d < view.rank; d++)
    if (transfer.move.axis[d].to == 0) transfer.move.axis[d].extent = 1;
  teff_impl_simplify_move(&transfer.move);
  return teff_impl_submit(&transfer, handle, false);
}
