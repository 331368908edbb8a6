/* Ending all ranks. Linking this file is enough for the default error handler to do so. */
#ifndef TEFF_MPI_SRC_END_H
#define TEFF_MPI_SRC_END_H

/* For an error that has been reported, and has left MPI with `what`, which cannot be withdrawn. */
void teff_impl_mpi_cannot_return(const char *call, const char *what);

#endif
