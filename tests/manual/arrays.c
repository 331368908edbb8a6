/* The fragments on boxes, several results, and many reductions at once. */
#include "suite.h"

TEFF_KERNEL void copy_cell(teff_index i, teff_index j, teff_view2_f64 to, teff_view2_f64 from) {
  TEFF_AT(to, i, j) += TEFF_AT(from, i, j);
}

TEST(boxes_and_axes) {
  const teff_index n = 5, m = 4;
  double *x = ramp(n * m), *y = ramp(n * m), top[4];
  teff_view2_f64 to, from, peaks;
  teff_view_wrap(&to, "to", y, TEFF_LAYOUT_LEFT, n, m);
  teff_view_wrap(&from, "from", x, TEFF_LAYOUT_LEFT, n, m);
  teff_parallel_for_2d(teff_left(copy_cell), teff_range(0, n), teff_range(0, m), to, from);
  teff_parallel_for_2d(copy_cell, teff_with_tile(teff_range(0, n), 32), teff_with_tile(teff_range(0, m), 32), to, from);
  const teff_view2_f64 u = to;
  teff_view_create(&peaks, "peaks", TEFF_DEVICE, TEFF_LAYOUT_RIGHT, 1, u.extent[1]);
  teff_view_reduce(peaks, u, teff_max_f64);
  assert_ok(teff_copy(top, peaks.data, sizeof top));
  ck_assert(top[0] == 3 * 4 && top[3] == 3 * 19);
  assert_ok(teff_view_destroy(&peaks));
  FREE(x, y);
}

TEFF_RESULTS(summary, (heat, teff_sum_f64), (peak, teff_maxloc_f64));

TEFF_KERNEL void summarise(teff_index i, summary *acc, const double *t) {
  acc->heat += t[i];
  teff_maxloc_f64_update(&acc->peak, t[i], i);
}

TEST(several_results) {
  const teff_index n = 100;
  double *t = ramp(n);
  summary found;
  teff_parallel_reduce(summarise, summary, teff_range(0, n), &found, t);
  ck_assert(found.heat == 4950 && found.peak.index == 99);
  FREE(t);
}

TEFF_KERNEL void add_row(teff_index i, teff_index j, double *sum, const double *table, teff_index width) {
  *sum += table[i * width + j];
}

TEFF_KERNEL void add_entry(teff_index i, teff_index j, double *sum, const double *entry, const double *scale) {
  *sum += entry[i] * scale[j];
}

TEST(arrays_and_segments) {
  const teff_index rows = 3, width = 2;
  const teff_range1 entries = teff_range(0, 6);
  const int starts[] = {0, 1, 3, 6};
  int *const offsets = (int *)upload(starts, sizeof starts);
  double *table = ramp(6), *entry = table, *scale = table, *sums = ramp(3);
  teff_parallel_reduce_array(add_row, teff_sum_f64, teff_range(0, rows), teff_range(0, width), sums, table, width);
  ck_assert(sums[0] == 6 && sums[1] == 9);
  teff_parallel_reduce_segments(add_entry, teff_sum_f64, entries, teff_range(0, rows), offsets, sums, entry, scale);
  assert_ok(teff_fence());
  ck_assert(sums[0] == 0 && sums[1] == 3 && sums[2] == 24);
  assert_ok(teff_free(offsets));
  FREE(table, sums);
}
