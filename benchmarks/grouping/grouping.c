/* Binning beside Kokkos's BinSort, and segmented sorts beside one sort of all the keys. */
#include "bench.h"
#include "optional_peers.h"
#include "peers.h"

#include <teff/teff.h>

#include <stdio.h>

typedef struct {
  int32_t *keys, count, groups, below;
  teff_index *offsets, *order;
} problem;

TEFF_KERNEL void draw_key(teff_index i, problem p) {
  uint64_t x = (uint64_t)i * 0x9E3779B97F4A7C15u;
  x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9u;
  p.keys[i] = (int32_t)((x >> 32) * (uint64_t)p.below >> 32);
}

TEFF_KERNEL void space_evenly(teff_index s, problem p) { p.offsets[s] = s * p.count / p.groups; }

static void draw(void *context) {
  const problem *p = (const problem *)context;
  teff_parallel_for(draw_key, teff_range(0, p->count), *p);
}

static void bin(void *context) {
  const problem *p = (const problem *)context;
  teff_bin_async(p->keys, p->count, p->groups, NULL, p->offsets, p->order, NULL);
}

static void sort_segments(void *context) {
  const problem *p = (const problem *)context;
  teff_sort_segments(p->keys, p->count, p->offsets, p->groups);
}

static void sort_all(void *context) {
  const problem *p = (const problem *)context;
  teff_sort(p->keys, p->count);
}

#ifdef BENCH_KOKKOS
static void peer_bin(void *unused) {
  (void)unused;
  kokkos_bin();
}
#endif

int main(int argc, char **argv) {
  bench_start(argc, argv);
  const int32_t count = bench_on_gpu() ? 1 << 24 : 1 << 22, cells[] = {16, 10000, 1000000},
                lengths[] = {8, 128, 1024, 16384};
  problem p = {TEFF_NEW(int32_t, count, TEFF_DEVICE),   count, 0, 0, TEFF_NEW(teff_index, count, TEFF_DEVICE),
               TEFF_NEW(teff_index, count, TEFF_DEVICE)};
  char name[48];
  WITH_KOKKOS(kokkos_start());
  for (size_t c = 0; c < sizeof cells / sizeof *cells; c++) {
    p.groups = p.below = cells[c];
    draw(&p);
    teff_fence();
    WITH_KOKKOS(kokkos_plan_bins(p.keys, count, p.groups));
    snprintf(name, sizeof name, "binning into %d cells", (int)p.groups);
    const bench_row row = {name, "Kokkos", bin, IN_KOKKOS(peer_bin), 0, 0};
    bench_run(row, &p);
  }
  for (size_t l = 0; l < sizeof lengths / sizeof *lengths; l++) {
    p.groups = count / lengths[l], p.below = INT32_MAX;
    teff_parallel_for(space_evenly, teff_range(0, p.groups + 1), p);
    snprintf(name, sizeof name, "sorting segments of %d", (int)lengths[l]);
    const bench_row row = {name, "teff_sort", sort_segments, sort_all, 0, 0};
    bench_run_prepared(row, draw, &p);
  }
  WITH_KOKKOS(kokkos_stop());
  teff_free(p.keys);
  teff_free(p.offsets);
  teff_free(p.order);
  return 0;
}
