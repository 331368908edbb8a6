/* Solves Poisson's equation in the unit cube by conjugate gradients, and reports the true error. The output is the same
   on every backend and with any number of ranks. */
#include "solver.h"

#include <example.h>

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

/* By the maximum principle, the grid's solution is within h^2 / 96 times the sum of u's largest fourth derivatives.
   Those are 16 e times the square of g's peak. */
static double error_bound(double h) { return h * h / 96 * 3 * 16 * teff_exp(1) * g(0.618034) * g(0.618034); }

TEFF_KERNEL void find_error(teff_index i, teff_index j, teff_index k, double *largest, field x, geometry grid) {
  const double u = g(coordinate(grid, 0, i)) * g(coordinate(grid, 1, j)) * g(coordinate(grid, 2, k));
  teff_max_f64_update(largest, fabs(TEFF_AT(x, i, j, k) - u));
}

TEFF_KERNEL void add_to_hash(teff_index i, teff_index j, teff_index k, uint64_t *hash, field x, geometry grid) {
  const teff_index place = ((grid.offset[0] + i) * grid.side + grid.offset[1] + j) * grid.side + grid.offset[2] + k;
  *hash += example_hash_term(place, TEFF_AT(x, i, j, k));
}

static double largest_error(const solver *s) {
  double error = 0;
  teff_parallel_reduce_3d(find_error, teff_max_f64, inner(s->x, 0), inner(s->x, 1), inner(s->x, 2), &error, s->x,
                          s->grid);
  teff_mpi_allreduce(s->comm, teff_max_f64, &error);
  return error;
}

static uint64_t solution_hash(const solver *s) {
  uint64_t hash = 0;
  teff_parallel_reduce_3d(add_to_hash, teff_sum_u64, inner(s->x, 0), inner(s->x, 1), inner(s->x, 2), &hash, s->x,
                          s->grid);
  teff_mpi_allreduce(s->comm, teff_sum_u64, &hash);
  return hash;
}

int main(int argc, char **argv) {
  int rank = 0, ranks = 1;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);

  int64_t side = 256, most = 100000, every = 0;
  double tolerance = 1e-10;
  const example_option options[] = {
      example_integer("side", &side, 1, 100000, "the unknowns along each edge"),
      example_real("tolerance", &tolerance, 1e-30, 1, "the factor by which the residual's norm must fall"),
      example_integer("iterations", &most, 1, 1000000000, "gives up after this many"),
      example_integer("every", &every, 0, 1000000000, "iterations between lines with the residual and the error")};
  const int status = example_parse(argc, argv, "Solves Poisson's equation in a cube, by conjugate gradients.", options,
                                   sizeof options / sizeof *options, rank == 0);
  if (status != EXAMPLE_RUN) {
    MPI_Finalize();
    return status;
  }

  teff_mpi_init(MPI_COMM_WORLD);
  solver s = {0};
  solver_create(&s, side, ranks);
  const double first = solver_begin(&s), start = example_seconds();
  double rr = first, residual = 1;
  int64_t iterations = 0;
  while (residual > tolerance && iterations < most) {
    rr = solver_iterate(&s, rr);
    residual = sqrt(rr / first);
    iterations++;
    if (every && iterations % every == 0) {
      const double error = largest_error(&s);
      example_progress_clear();
      if (rank == 0) printf("iteration %8" PRId64 " %.6e %.6e\n", iterations, residual, error);
    }
    /* The residual falls about geometrically. */
    const double share = fmax(teff_log(residual) / teff_log(tolerance), (double)iterations / (double)most);
    if (rank == 0) example_progress("thousandths of the way", (int64_t)(1000 * fmin(share, 1)), 1000);
  }
  teff_fence();
  const double seconds = example_seconds() - start, error = largest_error(&s);
  const uint64_t hash = solution_hash(&s);

  if (rank == 0) {
    printf("iterations         %" PRId64 "%s\n", iterations, residual > tolerance ? ", and not converged" : "");
    printf("residual           %.6e\n", residual);
    printf("largest error      %.6e\n", error);
    printf("bound on it        %.6e\n", error_bound(s.grid.h));
    printf("hash               %016" PRIx64 "\n", hash);
    printf("backend            %s, %d x %d x %d ranks\n", teff_backend_name(), s.dims[0], s.dims[1], s.dims[2]);
    printf("seconds            %.3f\n", seconds);
  }
  solver_destroy(&s);
  teff_finalize();
  MPI_Finalize();
  return residual > tolerance;
}
