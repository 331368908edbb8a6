/* Every kind of launch, of kernels that another file defines, and all that those may call. */
#include "items.h"
#include "physics/launched.h"
#include "physics/tallies.h"

enum { MANY = 30000 };

TEST(loops) {
  double *const out = new_items();
  assert_ok(teff_parallel_for(number_1d, teff_range(0, ITEMS), out));
  assert_ok(teff_parallel_for_2d(number_2d, teff_range(0, 15), teff_range(0, 20), out));
  assert_ok(teff_parallel_for_3d(number_3d, teff_range(0, 5), teff_range(0, 6), teff_range(0, 10), out));
  assert_ok(teff_fence());
  for (int i = 0; i < ITEMS; i++) ck_assert_int_eq((int)out[i], i + i / 20 * 100 + i % 20 + i / 60 * 100 + i % 60);
  teff_free(out);
}

TEST(built_in_reducers) {
  double sum;
  assert_ok(teff_parallel_reduce(add_1d, teff_sum_f64, teff_range(0, MANY), &sum));
  double serial = 0;
  for (int i = 0; i < MANY; i++) serial += term(i);
  ck_assert_double_eq_tol(sum, serial, 1e-11);
  ck_assert_uint_eq(hash_bytes(&sum, sizeof sum), 0x9508782B84A5575Bu);

  int64_t count;
  assert_ok(teff_parallel_reduce_2d(add_2d, teff_sum_i64, teff_range(0, 10), teff_range(0, 101), &count, 7));
  ck_assert_int_eq(count, 7 * 45 * 101 + 10 * 5050);
  assert_ok(
      teff_parallel_reduce_3d(add_3d, teff_sum_i64, teff_range(0, 4), teff_range(0, 5), teff_range(0, 101), &count, 7));
  ck_assert_int_eq(count, 7 * 6 * 10 * 101 + 20 * 5050);
}

TEFF_REDUCER(census_sum, census, census_clear, census_join);

TEST(a_reducer_whose_functions_are_in_another_file) {
  census c;
  assert_ok(teff_parallel_reduce(count_odd, census_sum, teff_range(0, MANY), &c));
  ck_assert(c.count == MANY / 2 && c.largest == MANY - 1);
}

TEST(exact_sums) {
  teff_exact_f64 sum;
  assert_ok(teff_parallel_reduce(add_exactly, teff_sum_exact_f64, teff_range(0, MANY), &sum));
  ck_assert_double_eq(teff_exact_round(&sum), MANY / 3.0);
}

TEST(scans) {
  double *const out = TEFF_NEW(double, MANY, TEFF_MANAGED);
  int64_t total;
  assert_ok(teff_parallel_scan(offsets, teff_sum_i64, teff_range(0, MANY), &total, out));
  ck_assert_int_eq(total, MANY * (MANY - 1) / 2);
  int wrong = 0;
  for (int i = 0; i < MANY; i++) wrong += out[i] != i * (i - 1) / 2.0;
  ck_assert_int_eq(wrong, 0);
  teff_free(out);
}

TEST(teams) {
  enum { ROWS = 9, COLUMNS = 70 };
  teff_view2_f64 rows;
  assert_ok(teff_view_create(&rows, "rows", TEFF_MANAGED, TEFF_LAYOUT_RIGHT, ROWS, COLUMNS));
  double *const totals = new_items();
  const teff_range1 range = teff_with_scratch(teff_range(0, ROWS), COLUMNS * sizeof(double));
  for (int size = 4; size <= 256; size *= 8) {
    for (int t = 0; t < ROWS; t++)
      for (int j = 0; j < COLUMNS; j++) TEFF_AT(rows, t, j) = t + size;
    assert_ok(teff_parallel_teams(rework_row, teff_with_team_size(range, size), rows, totals));
    assert_ok(teff_fence());
    for (int t = 0; t < ROWS; t++) {
      ck_assert_double_eq(totals[t], (t + size) * COLUMNS);
      for (int j = 0; j < COLUMNS; j++) ck_assert_double_eq(TEFF_AT(rows, t, j), (t + size) * (COLUMNS - 1 - j));
    }
  }
  teff_view_destroy(&rows);
  teff_free(totals);
}

TEST(a_failure_in_another_file_is_reported) {
  assert_ok(teff_parallel_for(check_density, teff_range(0, ITEMS), 77));
  assert_error(teff_fence(), TEFF_ERROR_KERNEL, "check_density failed: negative density: -0.25");
  assert_ok(teff_parallel_for(check_density, teff_range(0, ITEMS), -1));
  assert_ok(teff_fence());
}

TEST(teffs_atomics) {
  int64_t *const histogram = TEFF_NEW(int64_t, 4, TEFF_MANAGED);
  teff_exact_f64 *const sum = TEFF_NEW(teff_exact_f64, 1, TEFF_MANAGED);
  assert_ok(teff_parallel_for(bin, teff_range(0, ITEMS), histogram, sum));
  assert_ok(teff_fence());
  for (int b = 0; b < 3; b++) ck_assert_int_eq(histogram[b], 3 * 4950 + 100 * b);
  ck_assert_int_eq(histogram[3], ITEMS - 1);
  ck_assert_double_eq(teff_exact_round(sum), 100);
  teff_free(histogram);
  teff_free(sum);
}

TEFF_KERNEL void tally(teff_index i, struct tallies *t, char *taken) {
  tally_c11(t, (int)i);
  taken[tally_openmp(t, (int)i)] = 1;
}

TEST(the_atomics_of_c11_and_openmp) {
  struct tallies *const t = TEFF_NEW(struct tallies, 1, TEFF_MANAGED);
  char *const taken = TEFF_NEW(char, MANY, TEFF_MANAGED);
  assert_ok(teff_parallel_for(tally, teff_with_dynamic(teff_range(0, MANY), 64), t, taken));
  assert_ok(teff_fence());
  const long long sum = MANY * (MANY - 1) / 2;
  ck_assert(t->hits == MANY && t->sum == sum << 32 && t->seen == 0xFFFFF && t->largest == MANY - 1);
  ck_assert(t->energy == (double)sum / 4 && t->weight == -0.5f * MANY && t->tickets == MANY);
  ck_assert_ptr_null(memchr(taken, 0, MANY));
  teff_free(t);
  teff_free(taken);
}

TEST(views) {
  teff_view2_f64 matrix;
  assert_ok(teff_view_create(&matrix, "matrix", TEFF_MANAGED, TEFF_LAYOUT_LEFT, 5, 7));
  assert_ok(teff_parallel_for(fill_diagonal, teff_range(0, 5), matrix));
  assert_ok(teff_fence());
  for (int i = 0; i < 5; i++)
    for (int j = 0; j < 7; j++) ck_assert_double_eq(matrix.data[i + 5 * j], i == j ? i + 1 : 0);
  teff_view_destroy(&matrix);
}

PINNED(draw, 0xC78A84FA3B643AFCu)

static double second_draw(int i) {
  teff_xorwow g;
  teff_rng_init(&g, 5, (uint64_t)i, 0);
  teff_rng_uniform_f64(&g);
  return teff_rng_uniform_f64(&g);
}

TEST(pools) {
  teff_pool pool;
  assert_ok(teff_pool_create(&pool, TEFF_XORWOW, 5, teff_range(0, ITEMS)));
  double *const out = new_items();
  for (int round = 0; round < 2; round++) assert_ok(teff_parallel_for(draw_from_pool, teff_range(0, ITEMS), pool, out));
  check_items(out, second_draw);
  teff_pool_destroy(&pool);
  teff_free(out);
}
