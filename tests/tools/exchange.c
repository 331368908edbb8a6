/* A rank sends itself an array, which arrives at some time between the start and the finish. */
#include <teff/mpi.h>
#include <teff/teff.h>

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  teff_view1_i64 out, in;
  teff_view_create(&out, "out", TEFF_DEVICE, TEFF_LAYOUT_RIGHT, 1);
  teff_view_create(&in, "in", TEFF_DEVICE, TEFF_LAYOUT_RIGHT, 1);
  teff_view_fill(out, 5);
  teff_mpi_exchange *exchange = NULL;
  teff_mpi_sendrecv_start(&exchange, MPI_COMM_WORLD, out, 0, in, 0);
  teff_mpi_sendrecv_finish(&exchange);
  teff_view_destroy(&out);
  teff_view_destroy(&in);
  return MPI_Finalize();
}
