#include "reducers.h"

#define INTEGER_TESTS(s, T, lowest, highest)                                                   \
  NUMBER_TESTS(s, T, lowest, highest)                                                          \
  PLAIN_TEST(land, s, T, 1, *acc = *acc && i != 1234)                                          \
  PLAIN_TEST(lor, s, T, 0, *acc = *acc || i == 1234)                                           \
  PLAIN_TEST(band, s, T, ~(T)0, *acc &= (T) ~(i % 500 ? 0 : (uint64_t)1 << (i - FIRST) / 100)) \
  PLAIN_TEST(bor, s, T, 0, *acc |= (T)(i % 500 ? 0 : (uint64_t)1 << (i - FIRST) / 100))

INTEGER_TESTS(i32, int32_t, INT32_MIN, INT32_MAX)
INTEGER_TESTS(i64, int64_t, INT64_MIN, INT64_MAX)
INTEGER_TESTS(u32, uint32_t, 0, UINT32_MAX)
INTEGER_TESTS(u64, uint64_t, 0, UINT64_MAX)

TEFF_KERNEL void count(teff_index i, int64_t *sum) {
  (void)i;
  *sum += 1;
}

TEST_IF(counting_past_32_bits, !is_brief()) {
  int64_t sum = 0;
  assert_ok(teff_parallel_reduce(count, teff_sum_i64, teff_range(-5, 9999999994), &sum));
  ck_assert_int_eq(sum, 9999999999);
  assert_ok(teff_parallel_reduce(count, teff_sum_i64, teff_with_block(teff_range(0, 1 << 29), 32), &sum));
  ck_assert_int_eq(sum, 1 << 29);
  assert_ok(teff_parallel_reduce(count, teff_sum_i64, teff_range(INT64_MAX - 300, INT64_MAX), &sum));
  ck_assert_int_eq(sum, 300);
}

TEFF_KERNEL void largest(teff_index i, teff_loc_i32 *acc) { teff_minloc_i32_update(acc, INT32_MAX, i); }

TEST(a_value_equal_to_the_identity_has_an_index) {
  teff_loc_i32 least;
  assert_ok(teff_parallel_reduce(largest, teff_minloc_i32, teff_range(3, 1000), &least));
  ck_assert_int_eq(least.index, 3);
}

TEFF_KERNEL void count_and_mark(teff_index i, int64_t *sum, int32_t *visits) {
  *sum += 1;
  teff_atomic_add(&visits[i], 1);
}

TEST(the_kernel_runs_once_an_index_and_its_writes_are_done) {
  enum { N = 300007 };
  int32_t *const visits = TEFF_NEW(int32_t, N, TEFF_MANAGED), wrong = 0;
  int64_t sum = 0;
  assert_ok(teff_parallel_reduce(count_and_mark, teff_sum_i64, teff_range(0, N), &sum, visits));
  for (int i = 0; i < N; i++) wrong += visits[i] != 1;
  ck_assert(wrong == 0 && sum == N);
  teff_free(visits);
}

TEST(a_refused_reduction_leaves_its_result) {
  int64_t sum = 77;
  assert_error(teff_parallel_reduce(count, teff_sum_i64, teff_range(1, 0), &sum), TEFF_ERROR_ARGUMENT,
               "teff_parallel_reduce(count): the range [1, 0)");
  assert_error(teff_parallel_reduce(count, teff_sum_i64, teff_range(0, 1), NULL), TEFF_ERROR_ARGUMENT, "NULL");
  ck_assert_int_eq(sum, 77);
}
