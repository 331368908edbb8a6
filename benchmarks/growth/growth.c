/* How time and memory grow from a job's usual size to ten times that. */
#include "bench.h"

#include <teff/teff.h>

#include <malloc.h>
#include <stdio.h>

/* As the platform counts them, so that nothing that Teff holds is missed. */
static double bytes_in_use(void) {
#ifdef TEFF_BACKEND_OPENMP
  const struct mallinfo2 heap = mallinfo2();
  return (double)(heap.uordblks + heap.hblkhd);
#else
  size_t free_bytes = 0, total_bytes = 0;
  (void)TEFF_IMPL_VENDOR(MemGetInfo)(&free_bytes, &total_bytes);
  return (double)(total_bytes - free_bytes);
#endif
}

/* The stencil's box grows along its first dimension. */
enum { SIDE = 256 };

typedef struct {
  teff_index n;
  double *array[3];
  teff_pool pool;
} problem;

TEFF_KERNEL void draw(teff_index i, double *a) {
  teff_philox4x32_10 rng;
  teff_rng_init(&rng, 5, (uint64_t)i, 0);
  a[2 * i] = teff_rng_uniform_f64(&rng);
  a[2 * i + 1] = teff_rng_uniform_f64(&rng);
}

TEFF_KERNEL void triad(teff_index i, double *restrict a, const double *restrict b, const double *restrict c) {
  a[i] = b[i] + 0.4 * c[i];
}

TEFF_KERNEL void stencil(teff_index i, teff_index j, teff_index k, double *restrict out, const double *restrict u) {
  const teff_index plane = (teff_index)SIDE * SIDE, at = i * plane + j * SIDE + k;
  out[at] = u[at - 1] + u[at + 1] + u[at - SIDE] + u[at + SIDE] + u[at - plane] + u[at + plane] - 6 * u[at];
}

TEFF_KERNEL void dot(teff_index i, double *sum, const double *a, const double *b) { *sum += a[i] * b[i]; }
TEFF_KERNEL void exact(teff_index i, teff_exact_f64 *sum, const double *a) { teff_exact_add(sum, a[i]); }

TEFF_KERNEL void prefix(teff_index i, double *sum, bool final, double *restrict a, const double *restrict b) {
  if (final) a[i] = *sum;
  *sum += b[i];
}

TEFF_KERNEL void draw_from_pool(teff_index i, double *sum, teff_pool pool) {
  teff_xorshift64 rng;
  teff_pool_get(pool, i, &rng);
  *sum += teff_rng_uniform_f64(&rng);
  teff_pool_put(pool, i, &rng);
}

static void run_fill(void *context) {
  const problem *const p = (const problem *)context;
  teff_parallel_for(draw, teff_range(0, p->n / 2), p->array[0]);
}

static void run_triad(void *context) {
  const problem *const p = (const problem *)context;
  teff_parallel_for(triad, teff_range(0, p->n), p->array[0], p->array[1], p->array[2]);
}

static void run_stencil(void *context) {
  const problem *const p = (const problem *)context;
  const teff_range1 inner = teff_range(1, SIDE - 1);
  teff_parallel_for_3d(stencil, teff_range(1, p->n / SIDE / SIDE - 1), inner, inner, p->array[0], p->array[1]);
}

static void run_dot(void *context) {
  const problem *const p = (const problem *)context;
  double sum = 0;
  teff_parallel_reduce(dot, teff_sum_f64, teff_range(0, p->n), &sum, p->array[0], p->array[1]);
}

static void run_exact(void *context) {
  const problem *const p = (const problem *)context;
  teff_exact_f64 sum;
  teff_parallel_reduce(exact, teff_sum_exact_f64, teff_range(0, p->n), &sum, p->array[0]);
}

static void run_scan(void *context) {
  const problem *const p = (const problem *)context;
  teff_parallel_scan(prefix, teff_sum_f64, teff_range(0, p->n), NULL, p->array[0], p->array[1]);
}

static void run_sort(void *context) {
  const problem *const p = (const problem *)context;
  teff_sort(p->array[0], p->n);
}

static void run_pool(void *context) {
  problem *const p = (problem *)context;
  double sum = 0;
  if (!p->pool.engine) teff_pool_create(&p->pool, TEFF_XORSHIFT64, 5, teff_range(0, p->n));
  teff_parallel_reduce(draw_from_pool, teff_sum_f64, teff_range(0, p->n), &sum, p->pool);
}

typedef struct {
  const char *name;
  bench_job job, prepare;
  int arrays;
} work;

typedef struct {
  double seconds, bytes;
} cost;

/* Teff keeps its scratch memory and workspace for the next call, so what is held afterwards is the most that was. */
static cost cost_of(const work *w, teff_index n) {
  teff_init(0);
  const double before = bytes_in_use();
  problem p = {.n = n};
  for (int a = 0; a < w->arrays; a++) {
    p.array[a] = TEFF_NEW_UNINIT(double, n, TEFF_DEVICE);
    teff_parallel_for(draw, teff_range(0, n / 2), p.array[a]);
  }
  const double seconds = bench_time(w->job, w->prepare, &p);
  const cost spent = {seconds, bytes_in_use() - before};
  for (int a = 0; a < w->arrays; a++) teff_free(p.array[a]);
  teff_pool_destroy(&p.pool);
  teff_release_workspace();
  teff_finalize();
  return spent;
}

static void report(const work *w, const char *what, double value, const char *unit, double target) {
  char name[64];
  snprintf(name, sizeof name, "%s: %s", w->name, what);
  bench_figure(name, value, unit, target);
}

int main(int argc, char **argv) {
  bench_start(argc, argv);
  static const work works[] = {
      {"triad", run_triad, NULL, 3}, {"7-point stencil", run_stencil, NULL, 2},
      {"dot", run_dot, NULL, 2},     {"exact sum", run_exact, NULL, 1},
      {"scan", run_scan, NULL, 2},   {"fill with uniform doubles", run_fill, NULL, 1},
      {"pool", run_pool, NULL, 0},   {"sort", run_sort, run_fill, 1},
  };
  teff_index n = (teff_index)1 << (bench_on_gpu() ? 27 : 24);
  while (!bench_fits(10 * 24 * (double)n)) n /= 2;
  bench_figure("usual size", (double)n / (1 << 20), "times 2^20", 0);
  for (size_t w = 0; w < sizeof works / sizeof *works; w++) {
    if (!bench_selected(works[w].name)) continue;
    const cost usual = cost_of(&works[w], n), large = cost_of(&works[w], 10 * n);
    /* The targets allow 3% for the timer's noise, and 1% for the allocator's rounding. */
    report(&works[w], "time", large.seconds / usual.seconds, "times the usual", 10.3);
    report(&works[w], "memory", large.bytes / usual.bytes, "times the usual", 10.1);
    report(&works[w], "bytes an item", large.bytes / (double)(10 * n), "bytes", 0);
  }
  return 0;
}
