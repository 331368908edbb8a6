/* Sums the squared differences between the neighbouring rows of a grid that wraps round, on any number of ranks. */
#include <stdio.h>
#include <teff/mpi.h>

TEFF_KERNEL void set(teff_index i, teff_index j, teff_view2_f64 u, teff_index first) {
  TEFF_AT(u, i, j) = 0.1 * (double)(first + i + j);
}

TEFF_KERNEL void add_square(teff_index i, teff_index j, teff_exact_f64 *sum, teff_view2_f64 u) {
  const double step = TEFF_AT(u, i + 1, j) - TEFF_AT(u, i, j);
  teff_exact_add(sum, step * step);
}

int main(int argc, char **argv) {
  int rank, ranks;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  teff_mpi_init(MPI_COMM_WORLD);

  const teff_range1 mine = teff_range_share(teff_range(0, 1000), rank, ranks), columns = teff_range(0, 100);
  const teff_index rows = mine.end - mine.begin;
  teff_view2_f64 u;
  teff_view1_f64 first, halo;
  teff_view_create(&u, "u", TEFF_DEVICE, TEFF_LAYOUT_RIGHT, rows + 1, columns.end);
  teff_subview(&first, u, teff_one(0), teff_all());
  teff_subview(&halo, u, teff_one(rows), teff_all());
  teff_parallel_for_2d(set, teff_range(0, rows), columns, u, mine.begin);
  teff_mpi_sendrecv(MPI_COMM_WORLD, first, (rank + ranks - 1) % ranks, halo, (rank + 1) % ranks);

  teff_exact_f64 sum;
  teff_parallel_reduce_2d(add_square, teff_sum_exact_f64, teff_range(0, rows), columns, &sum, u);
  teff_mpi_allreduce(MPI_COMM_WORLD, teff_sum_exact_f64, &sum);
  if (rank == 0) printf("%.17g on %d ranks\n", teff_exact_round(&sum), ranks);
  teff_view_destroy(&u);
  MPI_Finalize();
}
