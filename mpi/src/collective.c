/* The steps of collective calls, which are watched as MPI's own could not be. */
#include "watch.h"

/* `name` is the user's for the sender. */
static int trade(const char *call, mpi_wire *wire, mpi_deed deed, mpi_parcel out, mpi_parcel in, int name) {
  MPI_Request sending = MPI_REQUEST_NULL, receiving = MPI_REQUEST_NULL;
  int code = teff_impl_mpi_receive(wire, in.data, in.bytes, in.peer, (int)deed, &receiving);
  if (!code) code = teff_impl_mpi_send(wire, out.data, out.bytes, out.peer, (int)deed, &sending);
  if (code && receiving != MPI_REQUEST_NULL) teff_impl_mpi_cancel(&receiving);
  if (code) return code;
  if (out.peer != MPI_PROC_NULL) wire->links[out.peer].done[deed]++;
  mpi_need need = {call, wire, deed, 0, in.peer, name, 0};
  if (in.peer != MPI_PROC_NULL) need.count = ++wire->links[in.peer].awaited[deed];
  if (teff_impl_mpi_await(&need, &receiving, &code)) teff_impl_mpi_cannot_return(call, "a collective call");
  need.count = 0;
  teff_impl_mpi_await(&need, &sending, &code);
  return code;
}

int teff_impl_mpi_trade(const char *call, mpi_wire *wire, mpi_parcel out, mpi_parcel in) {
  return trade(call, wire, DEED_REDUCE, out, in, in.peer);
}

/* Threads may meet over their communicators in any order, so they cannot share the watch for it. */
teff_status teff_impl_mpi_meet(const char *call, MPI_Comm comm) {
  mpi_wire *const watch = teff_impl_mpi_watch();
  if (!watch || watch->threaded || !teff_impl_mpi_is_in_world(comm)) return TEFF_OK;
  int rank = 0, size = 0, code = MPI_SUCCESS;
  MPI_Comm_rank(comm, &rank);
  MPI_Comm_size(comm, &size);
  for (int64_t step = 1; !code && step < size; step *= 2) {
    const int to = (int)((rank + step) % size), from = (int)((rank - step + size) % size);
    const mpi_parcel out = {.peer = teff_impl_mpi_translate(comm, to, watch->comm)};
    const mpi_parcel in = {.peer = teff_impl_mpi_translate(comm, from, watch->comm)};
    code = trade(call, watch, DEED_MEET, out, in, from);
  }
  return teff_impl_mpi_status(call, code);
}
