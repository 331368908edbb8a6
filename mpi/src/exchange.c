/* The calls that exchange views: their arguments and handles. */
#include "context.h"
#include "transfers.h"
#include "watch.h"

#include <teff/core/backend.h>
#include <teff/core/handle.h>

typedef struct {
  const char *call;
  MPI_Comm comm;
  mpi_half out, in;
  mpi_wire *wire; /* NULL until it is known */
} request;

static teff_status check_rank(const char *call, const char *role, int rank, int size) {
  if (rank == MPI_PROC_NULL || (rank >= 0 && rank < size)) return TEFF_OK;
  return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: cannot %s rank %d: give 0 to %d, or MPI_PROC_NULL", call, role, rank,
                         size - 1);
}

/* A call that is refused takes no turn, so that it can be made again. Its partners hear of it in case it is not. */
static teff_status refuse(const request *r, teff_status status) {
  const int peers[] = {r->out.peer, r->in.peer};
  mpi_wire *const wire = r->wire ? r->wire : teff_impl_mpi_world_wire();
  if (wire) teff_impl_mpi_announce_refusal(wire, r->comm, peers);
  return status;
}

static teff_status enter(request *r) {
  mpi_context *context = NULL;
  teff_status status = teff_impl_mpi_context(r->call, r->comm, &context);
  if (!status) status = teff_impl_mpi_connect(r->call, r->comm, context);
  if (status) return status == TEFF_ERROR_MEMORY ? refuse(r, status) : status;
  r->wire = context->wire;
  status = check_rank(r->call, "send to", r->out.peer, context->size);
  if (!status) status = check_rank(r->call, "receive from", r->in.peer, context->size);
  if (status) return refuse(r, status);
  if (context->wire_ranks && r->out.peer != MPI_PROC_NULL) r->out.wire_peer = context->wire_ranks[r->out.peer];
  if (context->wire_ranks && r->in.peer != MPI_PROC_NULL) r->in.wire_peer = context->wire_ranks[r->in.peer];
  return TEFF_OK;
}

static teff_status refuse_for_memory(const request *r) {
  return refuse(r, teff_impl_error(TEFF_ERROR_MEMORY, "%s: out of memory", r->call));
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
  mpi_transfers *const e = teff_impl_mpi_take_record(r.wire);
  if (!e) return refuse_for_memory(&r);
  return MESSAGE_STEP(r.call, (teff_impl_mpi_start(r.call, e, r.out, r.in, true), teff_impl_mpi_finish(r.call, e)));
}

teff_status teff_impl_mpi_sendrecv_start(teff_impl_view_ref sent, teff_impl_view_ref received,
                                         teff_mpi_exchange **exchange, MPI_Comm comm, int to, int from) {
  request r = {"teff_mpi_sendrecv_start", comm, {sent, to, to}, {received, from, from}, NULL};
  if (exchange) *exchange = NULL;
  const teff_status status = enter(&r);
  if (status) return status;
  if (!exchange)
    return refuse(&r, teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: the pointer to the exchange is NULL", r.call));
  mpi_transfers *const e = teff_impl_mpi_take_record(r.wire);
  if (e) *exchange = teff_impl_handle_open(TEFF_IMPL_HANDLE_EXCHANGE, e);
  if (*exchange) return MESSAGE_STEP(r.call, teff_impl_mpi_start(r.call, e, r.out, r.in, false));
  if (e) teff_impl_mpi_put_back(e);
  return refuse_for_memory(&r);
}

teff_status teff_mpi_sendrecv_finish(teff_mpi_exchange **exchange) {
  if (!exchange) return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: the pointer to the exchange is NULL", __func__);
  if (!*exchange) return TEFF_OK;
  teff_status status = teff_impl_mpi_check_running(__func__);
  if (!status) status = teff_impl_start(__func__);
  if (!status) status = teff_impl_refuse_capture(__func__, NULL);
  if (status) return status;
  mpi_transfers *const e = teff_impl_handle_close(TEFF_IMPL_HANDLE_EXCHANGE, *exchange);
  if (!e)
    return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: the exchange at %p is finished already, or was never started",
                           __func__, (void *)*exchange);
  *exchange = NULL;
  return MESSAGE_STEP(__func__, teff_impl_mpi_finish(__func__, e));
}
