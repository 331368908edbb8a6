#include "jobs.h"

#include <teff/teff.h>

enum { ITEMS = 1 << 26 };

TEFF_KERNEL void add_row(teff_index i, teff_index j, double *sum, const double *table, teff_index width) {
  *sum += table[i * width + j];
}

TEFF_KERNEL void see_row(teff_index i, teff_index j, double *most, const double *table, teff_index width) {
  teff_max_f64_update(most, table[i * width + j]);
}

TEFF_KERNEL void add_item(teff_index i, teff_index j, double *sum, const double *x) {
  (void)j;
  *sum += x[i];
}

static void column_sums(void *context) {
  const problem *const p = (const problem *)context;
  teff_parallel_reduce_array_async(add_row, teff_sum_f64, teff_range(0, p->extent[0]), teff_range(0, p->extent[1]),
                                   p->out, p->in, p->extent[1]);
}

static void column_maxima(void *context) {
  const problem *const p = (const problem *)context;
  teff_parallel_reduce_array_async(see_row, teff_max_f64, teff_range(0, p->extent[0]), teff_range(0, p->extent[1]),
                                   p->out, p->in, p->extent[1]);
}

static void segment_sums(void *context) {
  const problem *const p = (const problem *)context;
  teff_parallel_reduce_segments(add_item, teff_sum_f64, teff_range(0, ITEMS), teff_range(0, p->extent[0]), p->offsets,
                                p->out, p->in);
}

static void run_columns(const char *name, bench_job ours, bench_job theirs, problem p, teff_index width) {
  if (!bench_selected(name)) return;
  p.extent[0] = ITEMS / width, p.extent[1] = width;
  const bench_row row = {name,        "Kokkos", ours, at_its_best(theirs, &p.way, COLUMN_WAYS, ours, &p, width),
                         8.0 * ITEMS, 1.0};
  bench_run(row, &p);
}

/* Lengths are uniform up to twice `mean`, but one segment in `rare` is `rare` times as long. */
static teff_index draw_offsets(int32_t *offsets, int64_t mean, int64_t rare) {
  teff_index count = 0;
  for (uint64_t bits = 1; offsets[count] < ITEMS; count++) {
    bits = bits * 6364136223846793005u + 1442695040888963407u;
    const int64_t length = (int64_t)(bits >> 33) % (2 * mean + 1) * (count % rare == rare / 2 ? rare : 1);
    offsets[count + 1] = (int32_t)teff_impl_lesser(offsets[count] + length, ITEMS);
  }
  return count;
}

static void run_segments(const char *name, problem p, int64_t mean, int64_t rare) {
  if (!bench_selected(name)) return;
  int32_t *const drawn = TEFF_NEW(int32_t, 2 * (ITEMS / mean) + 9, TEFF_HOST);
  const teff_index count = p.extent[0] = draw_offsets(drawn, mean, rare);
  int32_t *const offsets = TEFF_NEW(int32_t, count + 1, TEFF_DEVICE);
  teff_copy(offsets, drawn, (size_t)(count + 1) * sizeof *offsets);
  p.offsets = offsets;
  const bench_job cub = IN_CUDA(cub_segment_sums);
  if (cub) cub(&p);
  p.storage = TEFF_NEW(char, (teff_index)p.storage_bytes + 1, TEFF_DEVICE);
  int only = 0;
  const bench_contest contest = {
      name,
      segment_sums,
      {{"Kokkos", at_its_best(IN_KOKKOS(kokkos_segment_sums), &p.way, SEGMENT_WAYS, segment_sums, &p, count), 1.0},
       {"CUB", at_its_best(cub, &only, 1, segment_sums, &p, count), 1.1}},
      {8.0 * ITEMS + 12 * (double)count, 0}};
  bench_run_contest(contest, &p);
  teff_free(p.storage);
  teff_free(offsets);
  teff_free(drawn);
}

void run_reductions(problem p) {
  run_columns("sums of 181 columns", column_sums, IN_KOKKOS(kokkos_column_sums), p, 181);
  run_columns("maxima of 2374 columns", column_maxima, IN_KOKKOS(kokkos_column_maxima), p, 2374);
  run_segments("segments of about 10", p, 10, 1);
  run_segments("segments of about 100", p, 100, 1);
  run_segments("segments of about 10^4", p, 10000, 1);
  run_segments("segments of 10, and a few of 10^6", p, 10, 100000);
}
