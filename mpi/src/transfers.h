/* The transfer out and the transfer in that make an exchange. */
#ifndef TEFF_MPI_SRC_TRANSFERS_H
#define TEFF_MPI_SRC_TRANSFERS_H

#include "wire.h"

typedef struct {
  teff_impl_view_ref view;
  int peer, wire_peer; /* both may be MPI_PROC_NULL */
} mpi_half;

/* A record for one exchange, or NULL, with no report, if there is no memory. It is started or put back. */
mpi_transfers *teff_impl_mpi_take_record(mpi_wire *wire);
void teff_impl_mpi_put_back(mpi_transfers *e);

/* `blocking` promises that the finish follows at once. Transfers that fail to start still need finishing. */
teff_status teff_impl_mpi_start(const char *call, mpi_transfers *e, mpi_half out, mpi_half in, bool blocking);
teff_status teff_impl_mpi_finish(const char *call, mpi_transfers *e);

/* Starts transfers that only tell their partners that they have failed. */
void teff_impl_mpi_start_without_memory(const char *call, mpi_transfers *e, mpi_half out, mpi_half in);

/* Refuses a finish that a graph would miss, or that would wait for a stream that a graph has. */
teff_status teff_impl_mpi_check_finish(const char *call, const mpi_transfers *e);

/* For an exchange that has no memory for its record: fails its transfers at both ends, and waits until they have. */
void teff_impl_mpi_fail_unrecorded(const char *call, mpi_wire *wire, mpi_half out, mpi_half in);

/* Acts on the headers that have come. Partners may finish their exchanges in any order, so every wait does this. */
void teff_impl_mpi_settle(mpi_wire *wire);

/* Waits for all headers that can still come. */
void teff_impl_mpi_settle_all(mpi_wire *wire);

/* Retires the finished exchanges that MPI has done with. True if a receiver that has started still lacks its data. */
bool teff_impl_mpi_reap(mpi_wire *wire);

void teff_impl_mpi_free_spares(mpi_wire *wire);

#endif
