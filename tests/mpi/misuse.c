/* Each CASE must not compile. */
#include <teff/mpi.h>

TEFF_VIEW_TYPE(constants, const double, 1);

teff_status misuse(float *value, constants view) {
#if CASE == 1
  return teff_mpi_allreduce(MPI_COMM_WORLD, teff_sum_f64, value);
#elif CASE == 2
  return teff_mpi_sendrecv(MPI_COMM_WORLD, view, 0, view, 0);
#endif
}
