/* 10^8 doubles added into random cells, beside Kokkos's ScatterView and plain atomics. Only Teff's bits are fixed. */
#include "bench.h"
#include "optional_peers.h"
#include "peers.h"

#include <teff/teff.h>

typedef struct {
  teff_index items;
  int32_t *cells;
  double *weights, *sums;
  teff_scatter scatter;
} problem;

TEFF_KERNEL void draw_item(teff_index i, int32_t *cells, double *weights, teff_index cell_count) {
  teff_philox4x32_10 g;
  teff_rng_init(&g, 17, (uint64_t)i, 0);
  const teff_f64x2 u = teff_rng_uniform2_f64(&g);
  cells[i] = (int32_t)((teff_index)(u.x * (double)cell_count) % cell_count);
  weights[i] = (u.y - 0.25) * 1.6e-19;
}

TEFF_KERNEL void add_exactly(teff_index i, teff_scatter sums, const int32_t *cells, const double *weights) {
  teff_scatter_add(sums, cells[i], weights[i]);
}

TEFF_KERNEL void add_atomically(teff_index i, double *sums, const int32_t *cells, const double *weights) {
  teff_atomic_add(&sums[cells[i]], weights[i]);
}

static void with_teff(void *context) {
  const problem *p = (const problem *)context;
  teff_parallel_for(add_exactly, teff_range(0, p->items), p->scatter, p->cells, p->weights);
  teff_scatter_contribute(p->scatter, p->sums);
}

static void with_atomics(void *context) {
  const problem *p = (const problem *)context;
  teff_parallel_for(add_atomically, teff_range(0, p->items), p->sums, p->cells, p->weights);
}

#ifdef BENCH_KOKKOS
static void with_kokkos(void *context) {
  const problem *p = (const problem *)context;
  kokkos_scatter(p->cells, p->weights, p->items);
}
#endif

static void compare(const char *name, problem p, teff_index cells) {
  if (!bench_selected(name) || !bench_fits(500.0 * (double)cells + 12.0 * (double)p.items)) return;
  p.sums = TEFF_NEW(double, cells, TEFF_DEVICE);
  teff_parallel_for(draw_item, teff_range(0, p.items), p.cells, p.weights, cells);
  teff_scatter_create(&p.scatter, cells);
  teff_fence();
  WITH_KOKKOS(kokkos_open(p.sums, cells));
  /* A CPU's atomics on few cells take seconds, and are never the faster peer. */
  const bench_job atomics = bench_on_gpu() || cells > 1000000 ? with_atomics : NULL;
  const bench_demand demand = {12.0 * (double)p.items + 16.0 * (double)cells, 0};
  const bench_contest contest = {
      name, with_teff, {{"ScatterView", IN_KOKKOS(with_kokkos), 1.5}, {"atomics", atomics, 1.5}}, demand};
  bench_run_contest(contest, &p);
  WITH_KOKKOS(kokkos_close());
  teff_scatter_destroy(&p.scatter);
  teff_free(p.sums);
}

int main(int argc, char **argv) {
  bench_start(argc, argv);
  problem p = {.items = 100000000};
  p.cells = TEFF_NEW(int32_t, p.items, TEFF_DEVICE);
  p.weights = TEFF_NEW(double, p.items, TEFF_DEVICE);
  WITH_KOKKOS(kokkos_start());
  compare("10^8 doubles into 10^2 cells", p, 100);
  compare("10^8 doubles into 10^4 cells", p, 10000);
  compare("10^8 doubles into 10^7 cells", p, 10000000);
  WITH_KOKKOS(kokkos_stop());
  teff_free(p.weights);
  teff_free(p.cells);
  return 0;
}
