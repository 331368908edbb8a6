/* Items are independent, yet on a CPU they share more than a kernel shows. A compiler that is promised otherwise gets
   these wrong where it has scatter instructions, as with AVX-512. */
#include "harness.h"

enum { ITEMS = 1000, BINS = 3 };

TEFF_KERNEL void tally(teff_index j, double *sum, teff_team team, const int32_t *bin, double *h) {
  teff_team_add(team, &h[bin[j]], 1.0);
  *sum += 1;
}

TEFF_KERNEL void tally_last(teff_index j, int32_t *sum, bool final, teff_team team, const int32_t *bin, float *h) {
  if (final) teff_team_add(team, &h[bin[j]], 1);
  *sum += 1;
}

TEFF_KERNEL void tally_exactly(teff_index j, double *sum, teff_team team, const int32_t *bin, teff_exact_f64 *h) {
  teff_team_exact_add(team, &h[bin[j]], 1);
  *sum += 1;
}

typedef struct {
  double reduced[BINS], looped[BINS];
  float scanned[BINS];
  teff_exact_f64 exact[BINS];
} tallies;

TEFF_KERNEL void tally_all(teff_team team, teff_index n, const int32_t *bin, tallies *t) {
  double sum;
  teff_team_reduce(team, tally, teff_sum_f64, teff_range(0, n), &sum, team, bin, t->reduced);
  teff_team_scan(team, tally_last, teff_sum_i32, teff_range(0, n), NULL, team, bin, t->scanned);
  teff_team_reduce(team, tally_exactly, teff_sum_f64, teff_range(0, n), &sum, team, bin, t->exact);
  TEFF_TEAM_FOR(team, j, 0, n) teff_team_add(team, &t->looped[bin[j]], 1.0);
}

TEST_EACH(a_teams_items_may_add_to_one_tally, 0, 2) {
  int32_t bin[ITEMS], want[BINS] = {0};
  for (int j = 0; j < ITEMS; j++) want[bin[j] = _i ? (int32_t)(scramble((uint64_t)j) % BINS) : 0]++;
  int32_t *const bins = (int32_t *)upload(bin, sizeof bin);
  tallies *const t = TEFF_NEW(tallies, 1, TEFF_MANAGED);
  assert_ok(teff_parallel_teams(tally_all, teff_range(0, 1), ITEMS, bins, t));
  assert_ok(teff_fence());
  for (int b = 0; b < BINS; b++) {
    ck_assert_double_eq(t->reduced[b], want[b]);
    ck_assert_double_eq(t->scanned[b], want[b]);
    ck_assert_double_eq(t->looped[b], want[b]);
    ck_assert_double_eq(teff_exact_round(&t->exact[b]), want[b]);
  }
  teff_free(bins);
  teff_free(t);
}

/* Every store to the array has an index that varies. */
TEFF_FUNCTION float difference(int32_t swap, float a, float b) {
  float pair[2];
  pair[swap] = a;
  pair[1 - swap] = b;
  return pair[0] - pair[1];
}

TEFF_KERNEL void subtract(teff_index i, const int32_t *swap, const float *x, float *y) {
  y[i] = difference(swap[i], x[i], 1);
}

TEFF_KERNEL void add_differences(teff_index i, float *sum, const int32_t *swap, const float *x) {
  *sum += difference(swap[i], x[i], 1);
}

TEST(each_item_has_its_own_local_arrays) {
  int32_t *const swap = TEFF_NEW(int32_t, ITEMS, TEFF_MANAGED);
  float *const x = TEFF_NEW(float, ITEMS, TEFF_MANAGED), *const y = TEFF_NEW(float, ITEMS, TEFF_MANAGED);
  for (int i = 0; i < ITEMS; i++) swap[i] = (int32_t)(scramble((uint64_t)i) % 2), x[i] = (float)i;
  float sum, want = 0;
  assert_ok(teff_parallel_for(subtract, teff_range(0, ITEMS), swap, x, y));
  assert_ok(teff_parallel_reduce(add_differences, teff_sum_f32, teff_range(0, ITEMS), &sum, swap, x));
  for (int i = 0; i < ITEMS; i++) {
    ck_assert_float_eq(y[i], (float)(swap[i] ? 1 - i : i - 1));
    want += y[i];
  }
  ck_assert_float_eq(sum, want);
  teff_free(swap);
  teff_free(x);
  teff_free(y);
}
