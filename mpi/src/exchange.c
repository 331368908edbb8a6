/* The calls that exchange views: their arguments and handles. */
#include "context.h"
#include "progress.h"
#include "transfers.h"
#include "watch.h"

#include <teff/core/backend.h>
#include <teff/core/handle.h>

typedef struct {
  const char *call;
  MPI_Comm comm;
  mpi_half out, in;
  mpi_wire *wire;
} request;

/* A call that is refused takes no turn, so that it can be made again. Its partners hear of it in case it is not. */
static teff_status refuse(const request *r, teff_status status) {
  const int peers[] = {r->out.peer, r->in.peer};
  teff_impl_mpi_announce_refusal(r->wire, r->comm, peers);
  return status;
}

static teff_status find_peer(const request *r, const mpi_context *context, const char *role, mpi_half *half) {
  if (half->peer == MPI_PROC_NULL) return TEFF_OK;
  int size = context ? context->size : 0;
  if (!context) MPI_Comm_size(r->comm, &size);
  if (half->peer < 0 || half->peer >= size)
    return refuse(r, teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: cannot %s rank %d: give 0 to %d, or MPI_PROC_NULL",
                                     r->call, role, half->peer, size - 1));
  if (!context) half->wire_peer = teff_impl_mpi_translate(r->comm, half->peer, r->wire->comm);
  if (context && context->wire_ranks) half->wire_peer = context->wire_ranks[half->peer];
  return TEFF_OK;
}

/* A rank with no memory for a context can still reach its partners through the world's copy. */
static teff_status enter(request *r) {
  mpi_context *context = NULL;
  teff_status status = teff_impl_mpi_context(r->call, r->comm, &context);
  if (!status) status = teff_impl_mpi_connect(r->call, r->comm, context);
  if (status) context = NULL;
  r->wire = context ? context->wire : teff_impl_mpi_world_wire();
  if (status && (status != TEFF_ERROR_MEMORY || !r->wire || !teff_impl_mpi_is_in_world(r->comm))) return status;
  if (find_peer(r, context, "send to", &r->out) || find_peer(r, context, "receive from", &r->in))
    return TEFF_ERROR_ARGUMENT;
  if (status) teff_impl_mpi_fail_unrecorded(r->call, r->wire, r->out, r->in);
  return status;
}

static mpi_transfers *take_record(mpi_wire *wire) {
  if (wire->lingering) teff_impl_mpi_reap(wire);
  return teff_impl_mpi_take_record(wire);
}

static teff_status fail_for_memory(const request *r) {
  const teff_status status = out_of_memory(r->call);
  teff_impl_mpi_fail_unrecorded(r->call, r->wire, r->out, r->in);
  return status;
}

/* A rank that waits for itself must have started the other half, or start it now. */
static teff_status check_self(const request *r) {
  const bool sends = r->out.wire_peer == r->wire->rank, receives = r->in.wire_peer == r->wire->rank;
  const uint64_t *const done = r->wire->links[r->wire->rank].done;
  const int64_t excess = (int64_t)(done[DEED_SEND] - done[DEED_RECEIVE]) + sends - receives;
  if (!(sends && excess > 0) && !(receives && excess < 0)) return TEFF_OK;
  return refuse(r, teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: rank %d would wait for ever to %s itself", r->call,
                                   excess > 0 ? r->out.peer : r->in.peer, excess > 0 ? "send to" : "receive from"));
}

teff_status teff_impl_mpi_sendrecv(teff_impl_view_ref sent, teff_impl_view_ref received, MPI_Comm comm, int to,
                                   int from) {
  request r = {"teff_mpi_sendrecv", comm, {sent, to, to}, {received, from, from}, NULL};
  teff_status status = enter(&r);
  if (!status) status = check_self(&r);
  if (status) return status;
  mpi_transfers *const e = take_record(r.wire);
  if (!e) return fail_for_memory(&r);
  return MESSAGE_STEP(r.call,
                      (teff_impl_mpi_start(r.call, e, r.out, r.in, true, TEFF_OK), teff_impl_mpi_finish(r.call, e)));
}

teff_status teff_impl_mpi_sendrecv_start(teff_impl_view_ref sent, teff_impl_view_ref received,
                                         teff_mpi_exchange **exchange, MPI_Comm comm, int to, int from) {
  request r = {"teff_mpi_sendrecv_start", comm, {sent, to, to}, {received, from, from}, NULL};
  if (exchange) *exchange = NULL;
  const teff_status status = enter(&r);
  if (status) return status;
  if (!exchange)
    return refuse(&r, teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: the pointer to the exchange is NULL", r.call));
  mpi_transfers *const e = take_record(r.wire);
  if (e) *exchange = teff_impl_handle_open(TEFF_IMPL_HANDLE_EXCHANGE, e);
  if (*exchange) return MESSAGE_STEP(r.call, teff_impl_mpi_start(r.call, e, r.out, r.in, false, TEFF_OK));
  if (e) teff_impl_mpi_put_back(e);
  return fail_for_memory(&r);
}

teff_status teff_mpi_sendrecv_finish(teff_mpi_exchange **exchange) {
  if (!exchange) return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: the pointer to the exchange is NULL", __func__);
  if (!*exchange) return TEFF_OK;
  teff_status status = teff_impl_mpi_check_running(__func__);
  if (!status) status = teff_impl_start(__func__);
  if (status) return status;
  mpi_transfers *const e = teff_impl_handle_find(TEFF_IMPL_HANDLE_EXCHANGE, *exchange);
  if (!e)
    return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: the exchange at %p is finished already, or was never started",
                           __func__, (void *)*exchange);
  /* A graph would miss the finish, which also waits for the start's stream. */
  status = teff_impl_refuse_in_graph(__func__, NULL);
  if (!status && e->stream != teff_stream_current()) status = teff_impl_refuse_in_graph(__func__, e->stream);
  if (status) return status;
  teff_impl_handle_close(TEFF_IMPL_HANDLE_EXCHANGE, *exchange);
  *exchange = NULL;
  return MESSAGE_STEP(__func__, teff_impl_mpi_finish(__func__, e));
}
