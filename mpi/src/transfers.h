/* The transfer out and the transfer in that make an exchange. */
#ifndef TEFF_MPI_SRC_TRANSFERS_H
#define TEFF_MPI_SRC_TRANSFERS_H

#include "record.h"

typedef struct {
  teff_impl_view_ref view;
  int peer, wire_peer; /* both may be MPI_PROC_NULL */
} mpi_half;

/* `blocking` promises that the finish follows at once. If `status` is bad already, the transfers only tell their
   partners so. Transfers that fail to start still need finishing. */
teff_status teff_impl_mpi_start(const char *call, mpi_transfers *e, mpi_half out, mpi_half in, bool blocking,
                                teff_status status);
teff_status teff_impl_mpi_finish(const char *call, mpi_transfers *e);

/* Waits for the other end to start. */
teff_status teff_impl_mpi_await_header(mpi_transfers *e, transfer *t);

/* For an exchange that has no memory for its record: fails its transfers at both ends, and waits until they have. */
void teff_impl_mpi_fail_unrecorded(const char *call, mpi_wire *wire, mpi_half out, mpi_half in);

#endif
