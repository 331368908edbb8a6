/* The steps of collective calls, which are watched as MPI's own could not be. */
#ifndef TEFF_MPI_SRC_COLLECTIVE_H
#define TEFF_MPI_SRC_COLLECTIVE_H

#include "wire.h"

typedef struct {
  void *data;
  size_t bytes;
  int peer; /* may be MPI_PROC_NULL */
} mpi_parcel;

/* One step of a reduction. It gives MPI's code, or ends all ranks if the sender is not going to come. */
int teff_impl_mpi_trade(const char *call, mpi_wire *wire, mpi_parcel out, mpi_parcel in);

/* A barrier, for going into one of MPI's collectives only with all ranks. Without the watch it does nothing. */
teff_status teff_impl_mpi_meet(const char *call, MPI_Comm comm);

#endif
