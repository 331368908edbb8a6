/* teff_deep_copy and teff_view_fill: checks, and turning views into a move for the backend. */
#include "view.h"

#include <teff/core/backend.h>
#include <teff/core/move.h>
#include <teff/core/step.h>

#include <inttypes.h>
#include <string.h>

static teff_status survey(const char *call, teff_impl_view_ref view, view_footprint *footprint) {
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

static teff_status start_move(const char *call, teff_impl_move move) {
  teff_impl_simplify_move(&move);
  if (move.rank == 0) return teff_impl_backend_copy(call, move.to, move.from, (size_t)move.run, NULL);
  return teff_impl_backend_move(call, &move);
}

static teff_status move_through_buffer(const char *call, const teff_impl_move *move) {
  void *buffer = NULL;
  teff_status status =
      teff_impl_allocate(call, teff_impl_move_count(move), (size_t)move->run, move->to_space, false, &buffer);
  if (status) return status;
  teff_impl_move in = *move, out = *move;
  out.from = in.to = buffer;
  out.from_space = move->to_space;
  teff_index stride = move->run;
  for (int d = move->rank - 1; d >= 0; d--) {
    out.axis[d].from = in.axis[d].to = stride;
    stride *= move->axis[d].extent;
  }
  status = start_move(call, in);
  if (!status) status = start_move(call, out);
  teff_impl_discard(buffer);
  return status;
}

static teff_status start_copy(const char *call, teff_impl_view_ref destination, const view_footprint *to,
                              teff_impl_view_ref source, const view_footprint *from) {
  teff_impl_move move = move_into(destination, to->space, *teff_impl_data_of(source), from->space);
  for (int d = 0; d < move.rank; d++) {
    if (move.axis[d].extent > 1 && move.axis[d].to == 0)
      return teff_impl_view_error(call, destination, "is the destination, and has stride 0 in dimension %d", d);
    move.axis[d].from = byte_stride(source, d);
  }
  teff_impl_simplify_move(&move);
  if (move.to == move.from && strides_agree(&move)) return TEFF_OK;
  return may_overlap(&move, to, from) ? move_through_buffer(call, &move) : start_move(call, move);
}

teff_status teff_impl_deep_copy(teff_impl_view_ref destination, teff_impl_view_ref source) {
  static const char call[] = "teff_deep_copy";
  const size_t extent_bytes = (size_t)source.rank * sizeof(teff_index);
  if (memcmp(teff_impl_extents_of(destination), teff_impl_extents_of(source), extent_bytes) != 0)
    return teff_impl_view_error(call, destination, "differs in extents from the source, %s",
                                teff_impl_describe_view(source).text);
  view_footprint to, from;
  teff_status status = survey(call, destination, &to);
  if (!status) status = survey(call, source, &from);
  if (!status) status = teff_impl_start(call);
  if (!status) status = teff_impl_refuse_capture(call, NULL);
  if (status) return status;

  TEFF_IMPL_HOOK(teff_impl_step_begin_copy(call, *teff_impl_data_of(destination), *teff_impl_data_of(source),
                                           (size_t)to.count * source.size, NULL));
  if (to.count > 0) status = start_copy(call, destination, &to, source, &from);
  if (!status) status = teff_impl_backend_fence_stream(call, NULL);
  return teff_impl_step_done(status ? status : teff_impl_take_failure(call));
}

teff_status teff_impl_view_fill(teff_impl_view_ref view, const void *value) {
  static const char call[] = "teff_view_fill";
  view_footprint footprint;
  const teff_status status = survey(call, view, &footprint);
  if (status || footprint.count == 0) return status;
  teff_impl_move move = move_into(view, footprint.space, value, TEFF_HOST);
  for (int d = 0; d < move.rank; d++)
    if (move.axis[d].to == 0) move.axis[d].extent = 1;
  teff_impl_simplify_move(&move);
  if (footprint.allocated && move.rank == 1 && move.axis[0].to == move.run)
    return TEFF_IMPL_STEP(call, teff_impl_fill(move.to, value, view.size, move.axis[0].extent));
  return TEFF_IMPL_STEP(call, teff_impl_backend_broadcast(call, &move));
}
