/* An iteration of conjugate gradients that waits for each sum: with plain sums beside hand-written code, and as the
   example has it, with exact sums. */
#include "cube.h"
#include "jobs.h"

#include <bench.h>

enum { SIDE = 256 };

TEFF_KERNEL void reduce_residual_plainly(teff_index i, teff_index j, teff_index k, double *rr, field r, double alpha,
                                         field q) {
  const double residual = TEFF_AT(r, i, j, k) - alpha * TEFF_AT(q, i, j, k);
  TEFF_AT(r, i, j, k) = residual;
  *rr += residual * residual;
}

static void end_iteration(cube *c, double alpha, double next) {
  teff_parallel_for(advance, whole(c->x), c->x.data, alpha, c->p.data);
  teff_parallel_for(turn, whole(c->p), c->p.data, next / c->rr, c->r.data);
  c->rr = next;
}

static void go_on_plainly(cube *c, double pq) {
  const teff_range1 n = inner(c->x, 0);
  const double alpha = c->rr / pq;
  double next = 0;
  teff_parallel_reduce_3d(reduce_residual_plainly, teff_sum_f64, n, n, n, &next, c->r, alpha, c->q);
  end_iteration(c, alpha, next);
}

static void plain_iteration(void *context) {
  cube *const c = (cube *)context;
  const teff_range1 n = inner(c->x, 0);
  double pq = 0;
  teff_parallel_reduce_3d(multiply_plainly, teff_sum_f64, n, n, n, &pq, c->q, c->p);
  go_on_plainly(c, pq);
}

static void blocked_iteration(void *context) {
  cube *const c = (cube *)context;
  const teff_range1 n = inner(c->x, 0);
  double pq = 0;
  teff_parallel_reduce_3d(multiply_planes, teff_sum_f64, teff_range(0, SIDE / PLANES), n, n, &pq, c->q, c->p);
  go_on_plainly(c, pq);
}

static void exact_iteration(void *context) {
  cube *const c = (cube *)context;
  const teff_range1 n = inner(c->x, 0);
  teff_exact_f64 sum;
  teff_parallel_reduce_3d(multiply, teff_sum_exact_f64, n, n, n, &sum, c->q, c->p);
  const double alpha = c->rr / teff_exact_round(&sum);
  teff_parallel_reduce_3d(reduce_residual, teff_sum_exact_f64, n, n, n, &sum, c->r, alpha, c->q);
  end_iteration(c, alpha, teff_exact_round(&sum));
}

/* Starts afresh, and gives r . r after three iterations. */
static double restart(bench_job job, cube *c) {
  start_afresh(c);
  for (int iteration = 0; iteration < 3; iteration++) job(c);
  return c->rr;
}

void time_gradients(void) {
  if (!bench_selected("CG iteration, plain sums, blocked, exact sums")) return;
  cube c = create_cube(SIDE);
  const double bytes = bytes_per_iteration(&c), rr = restart(plain_iteration, &c);
  const bench_job hand = PEER(hand_iteration);
  if (hand) require_close("r . r", restart(hand, &c), rr, 1e-9);
  bench_run(
      (bench_row){"CG iteration, plain sums", bench_on_gpu() ? "CUDA" : "OpenMP", plain_iteration, hand, bytes, 1.05},
      &c);
  if (bench_on_gpu()) {
    require_close("r . r", restart(blocked_iteration, &c), rr, 1e-9);
    bench_run((bench_row){"CG iteration, plain sums, blocked", "CUDA", blocked_iteration, hand, bytes, 1.05}, &c);
  }
  restart(exact_iteration, &c);
  bench_run((bench_row){"CG iteration, exact sums", "plain sums", exact_iteration, plain_iteration, bytes, 0}, &c);
  destroy_cube(&c);
}
