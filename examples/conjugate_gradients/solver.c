/* The iteration, where A is minus the 7-point Laplacian with a spacing of 1. The dot products are exact, so it has the
   same bits however the grid is cut. */
#include "solver.h"

TEFF_FUNCTION double minus_g2(double t) { return t * (t + 3) * teff_exp(t); }

/* r = -h^2 times the Laplacian of u, and r . r */
TEFF_KERNEL void pose(teff_index i, teff_index j, teff_index k, teff_exact_f64 *rr, field r, geometry grid) {
  const double x = coordinate(grid, 0, i), y = coordinate(grid, 1, j), z = coordinate(grid, 2, k);
  const double f = minus_g2(x) * g(y) * g(z) + g(x) * minus_g2(y) * g(z) + g(x) * g(y) * minus_g2(z);
  const double residual = grid.h * grid.h * f;
  TEFF_AT(r, i, j, k) = residual;
  teff_exact_add(rr, residual * residual);
}

/* The planes that an item goes through. It changes only the speed: a GPU's thread reads a plane once for two. */
#ifdef TEFF_BACKEND_OPENMP
enum { PLANES = 1 };
#else
enum { PLANES = 2 };
#endif

TEFF_KERNEL __attribute__((always_inline)) void multiply_planes(int planes, teff_index i, teff_index j, teff_index k,
                                                                teff_exact_f64 *pq, field q, field p) {
  double here[PLANES], product[PLANES];
  for (int n = 0; n < planes; n++) here[n] = TEFF_AT(p, i + n, j, k), product[n] = a_times(p, i + n, j, k);
  for (int n = 0; n < planes; n++) TEFF_AT(q, i + n, j, k) = product[n];
  for (int n = 0; n < planes; n++) teff_exact_add(pq, here[n] * product[n]);
}

/* q = A p, and p . q. An odd block's last stack has one plane. */
TEFF_KERNEL void multiply(teff_index stack, teff_index j, teff_index k, teff_exact_f64 *pq, field q, field p) {
  const teff_index i = 1 + PLANES * stack;
  if (PLANES == 1 || i + PLANES < p.extent[0])
    multiply_planes(PLANES, i, j, k, pq, q, p);
  else
    multiply_planes(1, i, j, k, pq, q, p);
}

/* The other steps treat whole blocks as vectors. r -= alpha q, and r . r, to which the outer layers add only zeros. */
TEFF_KERNEL void reduce_residual(teff_index n, teff_exact_f64 *rr, double *restrict r, double alpha,
                                 const double *restrict q) {
  const double residual = r[n] - alpha * q[n];
  r[n] = residual;
  teff_exact_add(rr, residual * residual);
}

/* x += alpha p, and p = r + beta p. */
TEFF_KERNEL void advance(teff_index n, double *x, double alpha, const double *p) { x[n] += alpha * p[n]; }
TEFF_KERNEL void turn(teff_index n, double *p, double beta, const double *r) { p[n] = r[n] + beta * p[n]; }

void solver_create(solver *s, teff_index side, int ranks) {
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

void solver_destroy(solver *s) {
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

/* The new direction is worked out in the outer layers too, so it needs no exchange of its own. Those of r then go back
 * to zero. */
static void finish_halo_and_turn(solver *s, double beta) {
  for (int d = 0; d < 3; d++)
    for (int way = 0; way < 2; way++) teff_mpi_sendrecv_finish(&s->halo[d][way]);
  teff_parallel_for(turn, whole(s->p), s->p.data, beta, s->r.data);
  for (int d = 0; d < 3; d++) {
    int below, above;
    MPI_Cart_shift(s->comm, d, 1, &below, &above);
    if (below != MPI_PROC_NULL) teff_view_fill(layer(s->r, d, 0), 0);
    if (above != MPI_PROC_NULL) teff_view_fill(layer(s->r, d, s->r.extent[d] - 1), 0);
  }
}

static double over_all_ranks(const solver *s, teff_exact_f64 *sum) {
  teff_mpi_allreduce(s->comm, teff_sum_exact_f64, sum);
  return teff_exact_round(sum);
}

double solver_begin(solver *s) {
  teff_exact_f64 sum;
  teff_parallel_reduce_3d(pose, teff_sum_exact_f64, inner(s->r, 0), inner(s->r, 1), inner(s->r, 2), &sum, s->r,
                          s->grid);
  start_halo(s);
  finish_halo_and_turn(s, 0);
  return over_all_ranks(s, &sum);
}

double solver_iterate(solver *s, double rr) {
  const teff_range1 stacks = teff_range(0, (s->x.extent[0] - 2 + PLANES - 1) / PLANES);
  teff_exact_f64 sum;
  teff_parallel_reduce_3d(multiply, teff_sum_exact_f64, stacks, inner(s->x, 1), inner(s->x, 2), &sum, s->q, s->p);
  const double alpha = rr / over_all_ranks(s, &sum);
  teff_parallel_reduce(reduce_residual, teff_sum_exact_f64, whole(s->r), &sum, s->r.data, alpha, s->q.data);
  start_halo(s);
  teff_parallel_for(advance, whole(s->x), s->x.data, alpha, s->p.data);
  const double next = over_all_ranks(s, &sum);
  finish_halo_and_turn(s, next / rr);
  return next;
}
