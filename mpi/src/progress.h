/* What a rank does for its exchanges while it waits, whatever it waits for. */
#ifndef TEFF_MPI_SRC_PROGRESS_H
#define TEFF_MPI_SRC_PROGRESS_H

#include "wire.h"

/* Acts on the headers that have come. Partners may finish their exchanges in any order, so every wait does this. */
void teff_impl_mpi_settle(mpi_wire *wire);

/* Waits for all headers that can still come. */
void teff_impl_mpi_settle_all(mpi_wire *wire);

/* Whether MPI has done with a finished exchange. */
bool teff_impl_mpi_is_over(mpi_transfers *e);

/* Retires the finished exchanges that MPI has done with. True if a receiver that has started still lacks its data. */
bool teff_impl_mpi_reap(mpi_wire *wire);

/* Advances the transfers of every wire, so no other thread may be in MPI. True if some wire is still sending. */
bool teff_impl_mpi_advance_wires(void);

#endif
