/* BabelStream's kernels on 2^10 to 2^28 doubles, beside Kokkos and hand-written OpenMP or CUDA. */
#include "bench.h"
#include "optional_peers.h"
#include "peers.h"

#include <teff/teff.h>

#include <stdio.h>

TEFF_KERNEL void copy(teff_index i, const double *restrict a, double *restrict c) { c[i] = a[i]; }
TEFF_KERNEL void mul(teff_index i, double *restrict b, const double *restrict c) { b[i] = SCALAR * c[i]; }

TEFF_KERNEL void add(teff_index i, const double *restrict a, const double *restrict b, double *restrict c) {
  c[i] = a[i] + b[i];
}

TEFF_KERNEL void triad(teff_index i, double *restrict a, const double *restrict b, const double *restrict c) {
  a[i] = b[i] + SCALAR * c[i];
}

TEFF_KERNEL void dot(teff_index i, double *sum, const double *a, const double *b) { *sum += a[i] * b[i]; }

static void run_copy(void *context) {
  const arrays *const p = (const arrays *)context;
  teff_parallel_for(copy, teff_range(0, p->n), p->a, p->c);
}

static void run_mul(void *context) {
  const arrays *const p = (const arrays *)context;
  teff_parallel_for(mul, teff_range(0, p->n), p->b, p->c);
}

static void run_add(void *context) {
  const arrays *const p = (const arrays *)context;
  teff_parallel_for(add, teff_range(0, p->n), p->a, p->b, p->c);
}

static void run_triad(void *context) {
  const arrays *const p = (const arrays *)context;
  teff_parallel_for(triad, teff_range(0, p->n), p->a, p->b, p->c);
}

static void run_dot(void *context) {
  arrays *const p = (arrays *)context;
  teff_parallel_reduce(dot, teff_sum_f64, teff_range(0, p->n), &p->dot, p->a, p->b);
}

enum { KERNELS = 5, CONTENDERS = 3, FIRST_SIZE = 10, LAST_SIZE = 28, CHECKED_SIZE = 16 };

#define JOBS(name) \
  { run_##name, BY_HAND(peer_##name), IN_KOKKOS(kokkos_##name) }

static const struct {
  const char *name;
  bench_job jobs[CONTENDERS];
  bench_demand item;
} kernels[KERNELS] = {{"copy", JOBS(copy), {16, 1}},
                      {"mul", JOBS(mul), {16, 1}},
                      {"add", JOBS(add), {24, 1}},
                      {"triad", JOBS(triad), {24, 1}},
                      {"dot", JOBS(dot), {16, 1}}};

static arrays create(int log2_n) {
  const teff_index n = (teff_index)1 << log2_n;
  const arrays p = {n, TEFF_NEW_UNINIT(double, n, TEFF_DEVICE), TEFF_NEW_UNINIT(double, n, TEFF_DEVICE),
                    TEFF_NEW_UNINIT(double, n, TEFF_DEVICE), 0};
  teff_fill(p.a, 25.0, n);
  teff_fill(p.b, 1.0, n);
  teff_fill(p.c, 2.0, n);
  return p;
}

static void destroy(arrays p) {
  teff_free(p.a);
  teff_free(p.b);
  teff_free(p.c);
}

/* From a = 25, the kernels in turn give c = 25, b = 10, c = 35 and a = 24, exactly. */
static void check(int contender) {
  if (!kernels[0].jobs[contender]) return;
  arrays p = create(CHECKED_SIZE);
  for (int k = 0; k < KERNELS; k++) {
    teff_fence();
    kernels[k].jobs[contender](&p);
  }
  destroy(p);
  bench_require(p.dot == 240 * (double)p.n, "contender %d gives a dot product of %g, not %g", contender, p.dot,
                240 * (double)p.n);
}

static void compare(int log2_n) {
  arrays p = {0, NULL, NULL, NULL, 0};
  for (int k = 0; k < KERNELS; k++) {
    char name[32];
    snprintf(name, sizeof name, "%s 2^%d", kernels[k].name, log2_n);
    if (!bench_selected(name)) continue;
    if (!p.n) p = create(log2_n);
    const bench_job *const jobs = kernels[k].jobs;
    const bench_demand item = kernels[k].item;
    const bench_contest contest = {name,
                                   jobs[0],
                                   {{bench_on_gpu() ? "CUDA" : "OpenMP", jobs[1], 0}, {"Kokkos", jobs[2], 1.03}},
                                   {(double)p.n * item.bytes, (double)p.n * item.operations}};
    bench_run_contest(contest, &p);
  }
  destroy(p);
}

int main(int argc, char **argv) {
  bench_start(argc, argv);
  WITH_KOKKOS(kokkos_start());
  for (int contender = 0; contender < CONTENDERS; contender++) check(contender);
  for (int log2_n = FIRST_SIZE; log2_n <= LAST_SIZE && bench_fits(24.0 * (1 << log2_n)); log2_n++) compare(log2_n);
  WITH_KOKKOS(kokkos_stop());
  return 0;
}
