/* The tags under which data may land in a view before its header has been read.

   A sender gives each shape a name, a small number that its headers announce. A tag spells out a name and the
   transfer's number modulo WINDOW. The sender uses one only if the receiver has acknowledged both the header that gave
   the name its meaning and the transfer that is WINDOW earlier; the receiver asks for one only if it has settled that
   transfer too. So data meets no receive but its own, and that only if the shapes are equal. */
#ifndef TEFF_MPI_SRC_NAMES_H
#define TEFF_MPI_SRC_NAMES_H

#include "record.h"

enum { NO_TAG = -1, NO_NAME = -1 };

/* False, with no report, if there is no memory. The others need it to have succeeded. */
bool teff_impl_mpi_make_names(mpi_link *link);

/* The tag for the sender's transfer of that number, or NO_TAG if the receiver may not know it. */
int16_t teff_impl_mpi_sending_tag(const mpi_link *link, uint64_t number, const mpi_shape *shape);

/* The name for its header to announce. A new shape takes the oldest. */
int16_t teff_impl_mpi_give_name(mpi_link *link, uint64_t number, const mpi_shape *shape);

/* The tag that the receiver may ask for, or NO_TAG. If the shape has a name, it takes that name's order. If not, the
   tag is one that the sender uses only on being invited to. */
int16_t teff_impl_mpi_receiving_tag(const mpi_link *link, uint64_t number, mpi_shape *shape);

void teff_impl_mpi_learn_name(mpi_link *link, int name, const mpi_shape *shape);

#endif
