/* TEFF_FIELDWISE_REDUCER, on sums and minima with known answers. */
#include "harness.h"

typedef struct {
  double a, b[2];
} triple;
TEFF_FIELDWISE_REDUCER(triple_sum, triple, teff_sum_f64);

typedef struct {
  int32_t first, second;
} pair;
TEFF_FIELDWISE_REDUCER(pair_min, pair, teff_min_i32);

TEFF_KERNEL void add_powers(teff_index i, triple *sum) {
  sum->a += 1;
  sum->b[0] += (double)i;
  sum->b[1] += (double)(i * i);
}

TEFF_KERNEL void lower(teff_index i, pair *least) {
  teff_min_i32_update(&least->first, (int32_t)i + 5);
  teff_min_i32_update(&least->second, 2000 - (int32_t)i);
}

TEST(each_field_is_summed_apart) {
  const int64_t n = 10001;
  triple sum;
  assert_ok(teff_parallel_reduce(add_powers, triple_sum, teff_range(0, n), &sum));
  ck_assert_int_eq((int64_t)sum.a, n);
  ck_assert_int_eq((int64_t)sum.b[0], n * (n - 1) / 2);
  ck_assert_int_eq((int64_t)sum.b[1], n * (n - 1) * (2 * n - 1) / 6);
}

TEST(each_field_starts_at_the_identity) {
  pair least;
  assert_ok(teff_parallel_reduce(lower, pair_min, teff_range(0, 1000), &least));
  ck_assert(least.first == 5 && least.second == 1001);
  assert_ok(teff_parallel_reduce(lower, pair_min, teff_range(0, 0), &least));
  ck_assert(least.first == INT32_MAX && least.second == INT32_MAX);
}
