/* The inner loops of two applications: with plain sums beside hand-written code, and as they are, with exact sums. */
#include "peers.h"

#include <bench.h>
#include <conjugate_gradients/steps.h>

#include <stdio.h>
#include <stdlib.h>

#ifdef HAS_PEERS
#define PEER(job) job
#else
#define PEER(job) NULL
#endif

static void require_close(const char *what, double a, double b, double tolerance) {
  if (fabs(a - b) <= tolerance * fabs(b)) return;
  fprintf(stderr, "%s is %.17g by one route, and %.17g by another\n", what, a, b);
  exit(1);
}

typedef struct {
  generation g;
  alias_column *source;
  double *births;
  teff_exact_f64 *exact_births;
} slab;

TEFF_KERNEL void follow_batch_plainly(teff_team team, generation g, double *births) {
  double *const tallies = (double *)teff_team_scratch(team);
  TEFF_TEAM_FOR(team, bin, 0, BINS) tallies[bin] = 0;
  teff_team_barrier(team);
  const teff_index first = g.begin + teff_team_index(team) * BATCH;
  TEFF_TEAM_FOR(team, i, first, first + BATCH < g.end ? first + BATCH : g.end) {
    neutron n = born(g, i);
    while (fly(&n)) {
      teff_team_add(team, &tallies[bin_of(&n)], births_from(&n));
      if (!scatter(&n)) break;
    }
  }
  teff_team_barrier(team);
  TEFF_TEAM_FOR(team, bin, 0, BINS) teff_atomic_add(&births[bin], tallies[bin]);
}

static void plain_generation(void *context) {
  const slab *const s = (const slab *)context;
  const teff_range1 batches = teff_with_team_size(batches_of(s->g), 256);
  teff_parallel_teams(follow_batch_plainly, teff_with_scratch(batches, BINS * sizeof(double)), s->g, s->births);
}

static void exact_generation(void *context) {
  const slab *const s = (const slab *)context;
  const teff_range1 batches = teff_with_scratch(batches_of(s->g), BINS * sizeof(teff_exact_f64));
  teff_parallel_teams(follow_batch, batches, s->g, s->exact_births);
}

#ifdef HAS_PEERS
static void hand_generation(void *context) {
  const slab *const s = (const slab *)context;
  peer_generation(s->g.seed, s->g.number, s->g.end, s->source, s->births);
}
#endif

static double births_from_job(bench_job job, slab *s) {
  double births[BINS], total = 0;
  teff_fill(s->births, 0.0, BINS);
  teff_fence();
  job(s);
  teff_fence();
  teff_copy(births, s->births, sizeof births);
  for (int bin = 0; bin < BINS; bin++) total += births[bin];
  return total;
}

static void transport(void) {
  /* A source that falls in a straight line, so each outer bin's alias is its mirror image among the inner. */
  double weights[BINS];
  alias_column columns[BINS];
  for (int bin = 0; bin < BINS; bin++) {
    weights[bin] = 1.25 - 0.5 * bin / (BINS - 1);
    columns[bin].keep = weights[bin];
    columns[bin].alias = BINS - 1 - bin;
  }
  slab s = {{2026, 1, {0}, 0, bench_on_gpu() ? 1 << 26 : 1 << 20},
            TEFF_NEW(alias_column, BINS, TEFF_DEVICE),
            TEFF_NEW(double, BINS, TEFF_DEVICE),
            TEFF_NEW(teff_exact_f64, BINS, TEFF_DEVICE)};
  teff_discrete_create(&s.g.source, weights, BINS);
  teff_copy(s.source, columns, sizeof columns);
  const bench_job hand = PEER(hand_generation);
  if (hand) require_close("k", births_from_job(hand, &s), births_from_job(plain_generation, &s), 0.004);
  const char *const peer = bench_on_gpu() ? "CUDA with cuRAND" : "OpenMP";
  bench_run((bench_row){"neutron generation, plain sums", peer, plain_generation, hand, 0, 1.05}, &s);
  bench_run((bench_row){"neutron generation, exact sums", "plain sums", exact_generation, plain_generation, 0, 0}, &s);
  teff_discrete_destroy(&s.g.source);
  teff_free(s.source);
  teff_free(s.births);
  teff_free(s.exact_births);
}

enum { SIDE = 256 };

typedef struct {
  field x, r, p, q;
  double rr;
} cube;

TEFF_KERNEL void multiply_plainly(teff_index i, teff_index j, teff_index k, double *pq, field q, field p) {
  const double here = TEFF_AT(p, i, j, k), product = a_times(p, i, j, k);
  TEFF_AT(q, i, j, k) = product;
  *pq += here * product;
}

/* The CUDA peer's blocking: an item goes through several planes. */
enum { PLANES = 8 };

TEFF_KERNEL void multiply_planes(teff_index layer, teff_index j, teff_index k, double *pq, field q, field p) {
  double products[PLANES];
  for (int n = 0; n < PLANES; n++) {
    products[n] = a_times(p, 1 + PLANES * layer + n, j, k);
    *pq += TEFF_AT(p, 1 + PLANES * layer + n, j, k) * products[n];
  }
  for (int n = 0; n < PLANES; n++) TEFF_AT(q, 1 + PLANES * layer + n, j, k) = products[n];
}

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

#ifdef HAS_PEERS
static void hand_iteration(void *context) {
  cube *const c = (cube *)context;
  const peer_system system = {SIDE, c->x.data, c->r.data, c->p.data, c->q.data};
  c->rr = peer_iteration(&system, c->rr);
}
#endif

TEFF_KERNEL void pose(teff_index i, teff_index j, teff_index k, double *rr, field r, field p) {
  const double residual = 1 + (double)(i + 2 * j + 3 * k) / SIDE;
  TEFF_AT(r, i, j, k) = TEFF_AT(p, i, j, k) = residual;
  *rr += residual * residual;
}

/* Starts afresh, and gives r . r after three iterations. */
static double restart(bench_job job, cube *c) {
  const teff_range1 n = inner(c->x, 0);
  teff_fence();
  teff_parallel_reduce_3d(pose, teff_sum_f64, n, n, n, &c->rr, c->r, c->p);
  teff_fence();
  for (int iteration = 0; iteration < 3; iteration++) job(c);
  return c->rr;
}

static void gradients(void) {
  cube c;
  field *const fields[] = {&c.x, &c.r, &c.p, &c.q};
  for (int f = 0; f < 4; f++)
    teff_view_create(fields[f], "field", TEFF_DEVICE, TEFF_LAYOUT_RIGHT, SIDE + 2, SIDE + 2, SIDE + 2);
  const double bytes = 11.0 * sizeof(double) * SIDE * SIDE * SIDE, rr = restart(plain_iteration, &c);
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
  for (int f = 0; f < 4; f++) teff_view_destroy(fields[f]);
}

int main(int argc, char **argv) {
  bench_start(argc, argv);
  if (bench_selected("neutron generation, plain sums, exact sums")) transport();
  if (bench_selected("CG iteration, plain sums, blocked, exact sums")) gradients();
}
