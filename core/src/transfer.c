/* Running or recording a copy or fill whose arguments have been checked. */
#include "graph.h"
#include "pool.h"

#include <teff/core/backend.h>

#include <stdlib.h>
#include <string.h>

teff_status teff_impl_start_move(const char *call, teff_impl_move move, teff_impl_stream *stream) {
  teff_impl_simplify_move(&move);
  if (move.rank == 0) return teff_impl_backend_copy(call, move.to, move.from, (size_t)move.run, stream);
  return teff_impl_backend_move(call, &move, stream);
}

static size_t bytes_of(const teff_impl_move *move) { return (size_t)(teff_impl_move_count(move) * move->run); }

/* The two halves of a move through a packed buffer. */
static teff_impl_move out_of(const teff_impl_loan *buffer, teff_impl_move move) {
  move = teff_impl_from_packed(move);
  move.from = buffer->memory;
  move.from_space = buffer->space;
  return move;
}

static teff_impl_move into(const teff_impl_loan *buffer, teff_impl_move move) {
  return teff_impl_reverse_move(out_of(buffer, teff_impl_reverse_move(move)));
}

static teff_status move_through_buffer(const char *call, const teff_impl_move *move, teff_impl_stream *stream) {
  const bool on_host = move->to_space == TEFF_HOST || move->to_space == TEFF_PINNED;
  teff_impl_loan *buffer = NULL;
  teff_status status = on_host ? teff_impl_refuse_capture(call, stream) : TEFF_OK;
  if (!status)
    status = on_host ? teff_impl_borrow(call, bytes_of(move), TEFF_HOST, stream, &buffer)
                     : teff_impl_borrow_workspace(call, bytes_of(move), stream, &buffer);
  if (!status) status = teff_impl_start_move(call, into(buffer, *move), stream);
  if (!status) status = teff_impl_start_move(call, out_of(buffer, *move), stream);
  teff_impl_give_back(buffer, stream);
  return status;
}

static bool is_foreign(int device, const teff_impl_stream *stream) {
  return device != TEFF_IMPL_ANY_DEVICE && device != stream->device;
}

static bool crosses(const teff_impl_transfer *t, const teff_impl_stream *stream) {
  return is_foreign(t->to_device, stream) || is_foreign(t->from_device, stream);
}

/* A kernel reaches only its own device, so each side packs or unpacks for itself and the buffers are copied. */
static teff_status move_between(const char *call, const teff_impl_move *move, teff_impl_stream *sender,
                                teff_impl_stream *receiver) {
  teff_impl_loan *sent = NULL, *received = NULL;
  teff_status status = teff_impl_borrow_workspace(call, bytes_of(move), sender, &sent);
  if (!status) status = teff_impl_borrow_workspace(call, bytes_of(move), receiver, &received);
  if (!status) status = teff_impl_start_move(call, into(sent, *move), sender);
  if (!status) status = teff_impl_follow(call, receiver, sender);
  if (!status) status = teff_impl_backend_copy(call, received->memory, sent->memory, bytes_of(move), receiver);
  if (!status) status = teff_impl_follow(call, sender, receiver);
  if (!status) status = teff_impl_start_move(call, out_of(received, *move), receiver);
  teff_impl_give_back(sent, sender);
  teff_impl_give_back(received, receiver);
  return status;
}

static teff_status move_locally(const teff_impl_transfer *t, teff_impl_stream *stream) {
  if (t->overlaps) return move_through_buffer(t->call, &t->move, stream);
  if (t->move.rank > 0) return teff_impl_backend_move(t->call, &t->move, stream);
  return teff_impl_backend_copy(t->call, t->move.to, t->move.from, (size_t)t->move.run, stream);
}

static teff_status move_abroad(const teff_impl_transfer *t, teff_impl_stream *stream) {
  const int from = t->from_device == TEFF_IMPL_ANY_DEVICE ? t->to_device : t->from_device;
  const int to = t->to_device == TEFF_IMPL_ANY_DEVICE ? from : t->to_device;
  teff_impl_stream *sender = stream, *receiver = stream;
  teff_status status = teff_impl_refuse_capture(t->call, stream);
  if (!status && from != stream->device) status = teff_impl_courier(t->call, from, &sender);
  if (!status && to != stream->device) status = teff_impl_courier(t->call, to, &receiver);
  if (!status && sender != stream) status = teff_impl_follow(t->call, sender, stream);
  if (!status) status = from == to ? move_locally(t, sender) : move_between(t->call, &t->move, sender, receiver);
  return status || receiver == stream ? status : teff_impl_follow(t->call, stream, receiver);
}

static teff_status start(const teff_impl_transfer *t, teff_impl_stream *stream) {
  if (t->idle) return TEFF_OK;
  if (t->fills) return teff_impl_backend_broadcast(t->call, &t->move, stream);
  return (t->move.rank > 0 || t->overlaps) && crosses(t, stream) ? move_abroad(t, stream) : move_locally(t, stream);
}

static void begin_step(const teff_impl_transfer *t, teff_stream *handle) {
  if (t->fills)
    teff_impl_step_begin(TEFF_IMPL_STEP_CALL, t->call, handle);
  else
    teff_impl_step_begin_copy(t->call, t->move.to, t->move.from, bytes_of(&t->move), handle);
}

static teff_status run(const teff_impl_transfer *t, teff_stream *handle, teff_impl_stream *stream, bool wait) {
  TEFF_IMPL_HOOK(begin_step(t, handle));
  teff_status status = start(t, stream);
  if (!status && wait) status = teff_impl_wait_for(t->call, stream);
  return teff_impl_step_done(status);
}

static teff_status replay(void *state, teff_impl_stream *stream) {
  const teff_impl_transfer t = teff_impl_recorded_transfer(state);
  return run(&t, stream->handle, stream, false);
}

static teff_status record(const teff_impl_transfer *t, teff_impl_stream *stream) {
  const size_t bytes = sizeof *t + (t->fills ? (size_t)t->move.run : 0);
  teff_impl_transfer *const state = calloc(1, bytes); /* with no stray padding, as recordings are compared */
  if (!state) return teff_impl_error(TEFF_ERROR_MEMORY, "%s: out of host memory for the graph", t->call);
  const teff_impl_move *const move = &t->move;
  state->call = t->call;
  state->move.to = move->to, state->move.from = t->fills ? NULL : move->from;
  state->move.to_space = move->to_space, state->move.from_space = move->from_space;
  state->move.run = move->run, state->move.rank = move->rank;
  memcpy(state->move.axis, move->axis, (size_t)move->rank * sizeof *move->axis);
  state->to_device = t->to_device, state->from_device = t->from_device;
  state->fills = t->fills, state->overlaps = t->overlaps, state->idle = t->idle;
  if (t->fills) memcpy(state + 1, move->from, (size_t)move->run);

  const bool is_simple = !t->overlaps && !crosses(t, stream);
  const teff_impl_node node = {is_simple ? TEFF_IMPL_NODE_TRANSFER : TEFF_IMPL_NODE_CALL, .replay = replay,
                               .state = state, .bytes = bytes};
  const teff_status status = teff_impl_record_node(t->call, node, stream);
  free(state);
  return status;
}

/* Host code cannot tell whether a copy within device memory has been waited for. */
teff_status teff_impl_submit(const teff_impl_transfer *transfer, teff_stream *handle, bool wait) {
  teff_impl_stream *const stream = teff_impl_find_stream(handle);
  if (stream->recording && teff_impl_in_tool()) return run(transfer, handle, stream, wait);
  if (wait && teff_impl_is_deferring(stream)) {
    const teff_impl_move *const move = &transfer->move;
    if (move->run > 0 && (move->to_space != TEFF_DEVICE || move->from_space != TEFF_DEVICE))
      return teff_impl_refuse_waiting(transfer->call, stream);
    wait = false;
  }
  return stream->recording ? record(transfer, stream) : run(transfer, handle, stream, wait);
}
