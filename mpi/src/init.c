/* Starting on all ranks, and choosing each one's device. */
#include "context.h"
#include "mailbox.h"
#include "watch.h"

#include <teff/core/backend.h>

#include <stdlib.h>
#include <string.h>

/* Only the world's copy gets mailboxes, as closing them is collective, and it alone lasts until MPI_Finalize. */
static teff_status meet_on_node(const char *call, MPI_Comm comm, const mpi_context *context, int *rank) {
  MPI_Comm node = MPI_COMM_NULL;
  const int code = MPI_Comm_split_type(context->own->comm, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &node);
  if (code) return teff_impl_mpi_status(call, code);
  MPI_Comm_rank(node, rank);
  if (comm == MPI_COMM_WORLD && context->wire != context->own) teff_impl_mpi_open_mailboxes(context->own, node);
  return teff_impl_mpi_status(call, MPI_Comm_free(&node));
}

static teff_status start_device(const char *call, int rank_on_node) {
  static atomic_int chosen = TEFF_IMPL_ANY_DEVICE;
  const char *const override = getenv(AWARE_VARIABLE);
  if (override && *override && strcmp(override, "0") != 0 && strcmp(override, "1") != 0)
    return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: %s is '%s'; set it to 0 or 1", call, AWARE_VARIABLE, override);
  const int gpus = teff_impl_backend_gpu_count();
  const int device = chosen != TEFF_IMPL_ANY_DEVICE ? chosen : gpus ? rank_on_node % gpus : 0;
  const teff_status status = teff_impl_init(call, device);
  if (!status) chosen = device;
  return status;
}

/* Ranks that had started stop again if any other could not. */
static teff_status start_all(const char *call, const mpi_wire *wire, int rank_on_node) {
  const teff_status mine = start_device(call, rank_on_node);
  struct {
    int status, rank;
  } worst = {(int)mine, wire->rank};
  const int code = MPI_Allreduce(MPI_IN_PLACE, &worst, 1, MPI_2INT, MPI_MAXLOC, wire->comm);
  if (mine || (!code && !worst.status)) return mine;
  const teff_status stopped = teff_finalize();
  if (stopped || code) return stopped ? stopped : teff_impl_mpi_status(call, code);
  return teff_impl_error((teff_status)worst.status, "%s: the call failed on rank %d", call, worst.rank);
}

teff_status teff_mpi_init(MPI_Comm comm) {
  static const char call[] = "teff_mpi_init";
  mpi_context *context = NULL;
  int rank_on_node = 0;
  teff_status status = teff_impl_mpi_collective_context(call, comm, &context);
  if (!status) status = teff_impl_mpi_meet(call, comm);
  if (!status) status = meet_on_node(call, comm, context, &rank_on_node);
  if (status) return status;
  teff_impl_mpi_use_own_wire(comm, context);
  return start_all(call, context->own, rank_on_node);
}
