/* How the two ends of a transfer trade headers: through mailboxes if their link has them, and otherwise as messages. */
#ifndef TEFF_MPI_SRC_HEADERS_H
#define TEFF_MPI_SRC_HEADERS_H

#include "record.h"

/* Sends `t->mine`, with that much short data. */
void teff_impl_mpi_tell(mpi_transfers *e, transfer *t, size_t data_bytes);

/* Asks for `t->theirs`, and later finds whether it has come. */
void teff_impl_mpi_hear(mpi_transfers *e, transfer *t);
bool teff_impl_mpi_has_heard(mpi_transfers *e, transfer *t);

#endif
