/* Solves Poisson's equation in the unit cube by conjugate gradients, with a block of the grid on each rank. The dot
   products are exact, so every iteration has the same bits however the grid is cut. */
#include "steps.h"

#include <example.h>
#include <teff/mpi.h>

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

/* The problem is made from its answer, u = g(x) g(y) g(z), which is 0 on the boundary. */
TEFF_FUNCTION double g(double t) { return t * (1 - t) * teff_exp(t); }
TEFF_FUNCTION double minus_g2(double t) { return t * (t + 3) * teff_exp(t); }

/* By the maximum principle, the grid's solution is within h^2 / 96 times the sum of u's largest fourth derivatives.
   Those are 16 e times the square of g's peak. */
static double error_bound(double h) { return h * h / 96 * 3 * 16 * teff_exp(1) * g(0.618034) * g(0.618034); }

typedef struct {
  teff_index side, offset[3]; /* a block's index plus the offset is the grid's, from 1 to `side` */
  double h;
} geometry;

typedef struct {
  MPI_Comm comm;
  int dims[3];
  geometry grid;
  field x, r, p, q;
  teff_mpi_exchange *halo[3][2];
} solver;

TEFF_KERNEL double coordinate(geometry grid, int d, teff_index i) { return (double)(grid.offset[d] + i) * grid.h; }

/* r = -h^2 times the Laplacian of u, and r . r */
TEFF_KERNEL void pose(teff_index i, teff_index j, teff_index k, teff_exact_f64 *rr, field r, geometry grid) {
  const double x = coordinate(grid, 0, i), y = coordinate(grid, 1, j), z = coordinate(grid, 2, k);
  const double f = minus_g2(x) * g(y) * g(z) + g(x) * minus_g2(y) * g(z) + g(x) * g(y) * minus_g2(z);
  const double residual = grid.h * grid.h * f;
  TEFF_AT(r, i, j, k) = residual;
  teff_exact_add(rr, residual * residual);
}

TEFF_KERNEL void find_error(teff_index i, teff_index j, teff_index k, double *largest, field x, geometry grid) {
  const double u = g(coordinate(grid, 0, i)) * g(coordinate(grid, 1, j)) * g(coordinate(grid, 2, k));
  teff_max_f64_update(largest, fabs(TEFF_AT(x, i, j, k) - u));
}

TEFF_KERNEL void add_to_hash(teff_index i, teff_index j, teff_index k, uint64_t *hash, field x, geometry grid) {
  const teff_index place = ((grid.offset[0] + i) * grid.side + grid.offset[1] + j) * grid.side + grid.offset[2] + k;
  *hash += example_hash_term(place, TEFF_AT(x, i, j, k));
}

static void create(solver *s, teff_index side, int ranks) {
  const int wraps[3] = {0, 0, 0};
  int rank = 0, place[3];
  MPI_Dims_create(ranks, 3, s->dims);
  MPI_Cart_create(MPI_COMM_WORLD, 3, s->dims, wraps, 0, &s->comm);
  MPI_Comm_rank(s->comm, &rank);
  MPI_Cart_coords(s->comm, rank, 3, place);
  s->grid.side = side;
  s->grid.h = 1 / (double)(side + 1);
  teff_index n[3];
  for (int d = 0; d < 3; d++) {
    const teff_range1 mine = teff_range_share(teff_range(0, side), place[d], s->dims[d]);
    s->grid.offset[d] = mine.begin;
    n[d] = mine.end - mine.begin + 2;
  }
  teff_view_create(&s->x, "x", TEFF_DEVICE, TEFF_LAYOUT_RIGHT, n[0], n[1], n[2]);
  teff_view_create(&s->r, "r", TEFF_DEVICE, TEFF_LAYOUT_RIGHT, n[0], n[1], n[2]);
  teff_view_create(&s->p, "p", TEFF_DEVICE, TEFF_LAYOUT_RIGHT, n[0], n[1], n[2]);
  teff_view_create(&s->q, "q", TEFF_DEVICE, TEFF_LAYOUT_RIGHT, n[0], n[1], n[2]);
}

static void destroy(solver *s) {
  teff_view_destroy(&s->x);
  teff_view_destroy(&s->r);
  teff_view_destroy(&s->p);
  teff_view_destroy(&s->q);
  MPI_Comm_free(&s->comm);
}

/* The layer at `index` along dimension d. It has no edges, so the six outer layers share no point. */
static field layer(field u, int d, teff_index index) {
  teff_range1 cut[] = {inner(u, 0), inner(u, 1), inner(u, 2)};
  cut[d] = teff_range(index, index + 1);
  field part = {0};
  teff_subview(&part, u, cut[0], cut[1], cut[2]);
  return part;
}

/* Starts to fill the outer layers of r from the neighbours. */
static void start_halo(solver *s) {
  for (int d = 0; d < 3; d++) {
    int below, above;
    MPI_Cart_shift(s->comm, d, 1, &below, &above);
    const teff_index last = s->r.extent[d] - 1;
    teff_mpi_sendrecv_start(&s->halo[d][0], s->comm, layer(s->r, d, last - 1), above, layer(s->r, d, 0), below);
    teff_mpi_sendrecv_start(&s->halo[d][1], s->comm, layer(s->r, d, 1), below, layer(s->r, d, last), above);
  }
}

/* The new direction is worked out in the outer layers too, so it needs no exchange of its own. */
static void finish_halo_and_turn(solver *s, double beta) {
  for (int d = 0; d < 3; d++)
    for (int way = 0; way < 2; way++) teff_mpi_sendrecv_finish(&s->halo[d][way]);
  teff_parallel_for(turn, whole(s->p), s->p.data, beta, s->r.data);
}

static double over_all_ranks(const solver *s, teff_exact_f64 *sum) {
  teff_mpi_allreduce(s->comm, teff_sum_exact_f64, sum);
  return teff_exact_round(sum);
}

/* Starts from x = 0, and gives r . r. */
static double begin(solver *s) {
  teff_exact_f64 sum;
  teff_parallel_reduce_3d(pose, teff_sum_exact_f64, inner(s->r, 0), inner(s->r, 1), inner(s->r, 2), &sum, s->r,
                          s->grid);
  start_halo(s);
  finish_halo_and_turn(s, 0);
  return over_all_ranks(s, &sum);
}

/* Takes r . r, and gives the next. */
static double iterate(solver *s, double rr) {
  const teff_range1 i = inner(s->x, 0), j = inner(s->x, 1), k = inner(s->x, 2);
  teff_exact_f64 sum;
  teff_parallel_reduce_3d(multiply, teff_sum_exact_f64, i, j, k, &sum, s->q, s->p);
  const double alpha = rr / over_all_ranks(s, &sum);
  teff_parallel_reduce_3d(reduce_residual, teff_sum_exact_f64, i, j, k, &sum, s->r, alpha, s->q);
  start_halo(s);
  teff_parallel_for(advance, whole(s->x), s->x.data, alpha, s->p.data);
  const double next = over_all_ranks(s, &sum);
  finish_halo_and_turn(s, next / rr);
  return next;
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
  create(&s, side, ranks);
  const double first = begin(&s), start = example_seconds();
  double rr = first, residual = 1;
  int64_t iterations = 0;
  while (residual > tolerance && iterations < most) {
    rr = iterate(&s, rr);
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
  destroy(&s);
  teff_finalize();
  MPI_Finalize();
  return residual > tolerance;
}
