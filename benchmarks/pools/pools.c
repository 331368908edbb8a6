/* Monte Carlo sums beside Kokkos's XorShift64 pool, with Philox started in the kernel and with pools. */
#include "bench.h"
#include "optional_peers.h"
#include "peers.h"

#include <teff/teff.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
  teff_index items;
  uint64_t seed;
  teff_pool pool;
} problem;

/* Ends the run unless a sum is within six deviations of its mean, so that neither side can skip its work. */
static void check_sum(double sum, double terms, double mean, double variance) {
  if (sum != 0 && fabs(sum - terms * mean) < 6 * sqrt(terms * variance)) return;
  fprintf(stderr, "the sum of %g terms is %g\n", terms, sum);
  exit(1);
}

static void check_normals(const problem *p, double sum) { check_sum(sum, 64 * (double)p->items, 0, 1); }
static void check_uniforms(const problem *p, double sum) { check_sum(sum, (double)p->items, 0.25, 7.0 / 144); }

#define JOB(name, kernel, check)                                                   \
  static void name(void *context) {                                                \
    const problem *p = (const problem *)context;                                   \
    double sum = 0;                                                                \
    teff_parallel_reduce(kernel, teff_sum_f64, teff_range(0, p->items), &sum, *p); \
    check(p, sum);                                                                 \
  }

/* Defines the jobs name_normals and name_uniforms. */
#define JOBS(name, engine, open, close)                                          \
  TEFF_KERNEL void add_##name##_normals(teff_index i, double *sum, problem p) {  \
    engine g;                                                                    \
    open;                                                                        \
    for (int k = 0; k < 32; k++) {                                               \
      const teff_f64x2 pair = teff_rng_normal2_f64(&g);                          \
      *sum += pair.x + pair.y;                                                   \
    }                                                                            \
    close;                                                                       \
  }                                                                              \
  TEFF_KERNEL void add_##name##_uniforms(teff_index i, double *sum, problem p) { \
    engine g;                                                                    \
    open;                                                                        \
    const teff_f64x2 pair = teff_rng_uniform2_f64(&g);                           \
    *sum += pair.x * pair.y;                                                     \
    close;                                                                       \
  }                                                                              \
  JOB(name##_normals, add_##name##_normals, check_normals)                       \
  JOB(name##_uniforms, add_##name##_uniforms, check_uniforms)

JOBS(started, teff_philox4x32_10, teff_rng_init(&g, p.seed, (uint64_t)i, 0), (void)0)
JOBS(philox, teff_philox4x32_10, teff_pool_get(p.pool, i, &g), teff_pool_put(p.pool, i, &g))
JOBS(xorshift, teff_xorshift64, teff_pool_get(p.pool, i, &g), teff_pool_put(p.pool, i, &g))

#ifdef BENCH_KOKKOS
static void peer_normals(void *context) {
  const problem *p = (const problem *)context;
  check_normals(p, kokkos_sum_normals(p->items));
}

static void peer_uniforms(void *context) {
  const problem *p = (const problem *)context;
  check_uniforms(p, kokkos_sum_uniforms(p->items));
}
#endif

typedef struct {
  const char *name;
  teff_engine engine;
  bench_job teff, peer;
  teff_index items;
  double item_bytes, item_operations, target;
} comparison;

static void compare(const comparison *c) {
  problem p = {c->items, SEED, {TEFF_NO_ENGINE, 0, 0, 0, 0, NULL}};
  if (c->engine != TEFF_NO_ENGINE) teff_pool_create(&p.pool, c->engine, SEED, teff_range(0, c->items));
  const bench_demand demand = {(double)c->items * c->item_bytes, (double)c->items * c->item_operations};
  const bench_contest contest = {c->name, c->teff, {{"Kokkos", c->peer, c->target}}, demand};
  bench_run_contest(contest, &p);
  teff_pool_destroy(&p.pool);
}

int main(int argc, char **argv) {
  bench_start(argc, argv);
  const bool gpu = bench_on_gpu();
  const teff_index few = gpu ? 1 << 21 : 1 << 18, many = 8 * few;
  const bench_job normals = IN_KOKKOS(peer_normals), uniforms = IN_KOKKOS(peer_uniforms);
  /* A pair of normals takes 40 operations on doubles, and a Philox block 20 products. */
  const comparison rows[] = {
      {"64 normals, Philox in kernel", TEFF_NO_ENGINE, started_normals, normals, few, 0, 32 * 40, gpu ? 0.6 : 0.25},
      {"64 normals, Philox pool", TEFF_PHILOX4X32_10, philox_normals, normals, few, 16, 32 * 40, 1},
      {"64 normals, xorshift64 pool", TEFF_XORSHIFT64, xorshift_normals, normals, few, 16, 32 * 40, 1},
      {"2 uniforms, Philox in kernel", TEFF_NO_ENGINE, started_uniforms, uniforms, many, 0, 20, 0.55},
      {"2 uniforms, Philox pool", TEFF_PHILOX4X32_10, philox_uniforms, uniforms, many, 16, 20, gpu ? 1 : 1.1},
      {"2 uniforms, xorshift64 pool", TEFF_XORSHIFT64, xorshift_uniforms, uniforms, many, 16, 6, 1},
  };
  WITH_KOKKOS(kokkos_start());
  for (size_t r = 0; r < sizeof rows / sizeof *rows; r++) compare(&rows[r]);
  WITH_KOKKOS(kokkos_stop());
  return 0;
}
