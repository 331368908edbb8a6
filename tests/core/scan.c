/* Scans: the documented order, and the promises about how the kernel is called. */
#include "affine.h"
#include "values.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

SUMS(one_float, float, 1);
SUMS(one_double, double, 1);
SUMS(three_floats, float, 3);
SUMS(three_doubles, double, 3);
SUMS(eight_doubles, double, 8);
SUMS(many_floats, float, 41);
SUMS(kilobyte, double, 128);

static const teff_index sizes[] = {0,    1,    2,    15,    17,    255,   256,    1000,
                                   4095, 4096, 4097, 12289, 49152, 70001, 200000, 3000017};

/* A tiny run still has several tiles of each type. */
static bool has_size(size_t s, teff_index most, size_t bytes) {
  return s < sizeof sizes / sizeof *sizes && sizes[s] <= tiny_or(300000 / (teff_index)bytes, most);
}

static void assert_replayed(replay_ops ops, teff_index count, const void *device, const void *total) {
  const size_t bytes = (size_t)count * ops.size;
  char *const expected = (char *)malloc(bytes + ops.size), *const found = (char *)download(device, bytes);
  replay_scan(ops, count, expected);
  const bool same = memcmp(found, expected, bytes) == 0, same_total = memcmp(total, expected + bytes, ops.size) == 0;
  free(expected);
  teff_free(found);
  ck_assert_msg(same, "the prefixes of %lld items", (long long)count);
  ck_assert_msg(same_total, "the total of %lld items", (long long)count);
}

#define ORDER_TEST(name, most)                                                                             \
  TEFF_KERNEL void name##_kernel(teff_index i, name *acc, bool final, name *out) {                         \
    if (final) out[i + 9] = *acc;                                                                          \
    name##_fold(i + 9, acc);                                                                               \
  }                                                                                                        \
  TEST(name##_follows_the_order) {                                                                         \
    name *const out = TEFF_NEW(name, most, TEFF_DEVICE), total;                                            \
    for (size_t s = 0; has_size(s, most, sizeof(name)); s++) {                                             \
      memset(&total, 0xFF, sizeof total);                                                                  \
      assert_ok(teff_parallel_scan(name##_kernel, name##_sum, teff_range(-9, sizes[s] - 9), &total, out)); \
      assert_replayed(name##_ops, sizes[s], out, &total);                                                  \
    }                                                                                                      \
    teff_free(out);                                                                                        \
  }

ORDER_TEST(one_float, 200000)
ORDER_TEST(one_double, 3000017)
ORDER_TEST(three_floats, 200000)
ORDER_TEST(three_doubles, 200000)
ORDER_TEST(eight_doubles, 200000)
ORDER_TEST(many_floats, 70001)
ORDER_TEST(kilobyte, 70001) /* several batches on a GPU */

TEFF_KERNEL void inclusive_in_place(teff_index i, int32_t *acc, bool final, int32_t *x) {
  *acc += x[i];
  if (final) x[i] = *acc;
}

TEST(an_inclusive_scan_of_two_ones) {
  int32_t x[2] = {1, 1}, *const device = (int32_t *)upload(x, sizeof x);
  assert_ok(teff_parallel_scan(inclusive_in_place, teff_sum_i32, teff_range(0, 2), NULL, device));
  assert_ok(teff_copy(x, device, sizeof x));
  ck_assert_int_eq(x[0], 1);
  ck_assert_int_eq(x[1], 2);
  teff_free(device);
}

TEST(a_scan_in_place_with_its_total_on_the_device) {
  const teff_index n = tiny_or(10003, 1000003);
  int32_t *const x = TEFF_NEW(int32_t, n + 2, TEFF_DEVICE);
  assert_ok(teff_fill(x, 3, n + 2));
  const teff_range1 range = teff_with_dynamic(teff_with_block(teff_range(0, n), 64), 10);
  assert_ok(teff_parallel_scan_async(inclusive_in_place, teff_sum_i32, range, x + n, x));
  assert_ok(teff_parallel_scan_async(inclusive_in_place, teff_sum_i32, teff_range(5, 5), x + n + 1, x));
  int32_t *const found = (int32_t *)download(x, (size_t)(n + 2) * sizeof *x);
  teff_index wrong = 0;
  for (teff_index i = 0; i < n; i++) wrong += found[i] != 3 * (i + 1);
  ck_assert_int_eq(wrong, 0);
  ck_assert_int_eq(found[n], 3 * n);
  ck_assert_int_eq(found[n + 1], 0);
  teff_free(found);
  teff_free(x);
}

TEFF_FUNCTION void apply(teff_index i, affine *acc, bool final, affine *out, int32_t *final_calls) {
  if (final) {
    out[i] = *acc;
    teff_atomic_add(&final_calls[i], 1);
  }
  affine_fold(i, acc);
}

TEST(a_join_need_not_commute_and_each_index_is_final_once) {
  const teff_index n = tiny_or(15001, 150001);
  affine *const out = TEFF_NEW(affine, n, TEFF_MANAGED), total, expected;
  int32_t *const calls = TEFF_NEW(int32_t, n, TEFF_MANAGED);
  assert_ok(teff_parallel_scan(apply, affine_sum, teff_range(0, n), &total, out, calls));
  affine_zero(&expected);
  teff_index wrong = 0;
  for (teff_index i = 0; i < n; i++) {
    wrong += memcmp(&out[i], &expected, sizeof expected) != 0 || calls[i] != 1;
    apply(i, &expected, false, NULL, NULL);
  }
  ck_assert_int_eq(wrong, 0);
  ck_assert_mem_eq(&total, &expected, sizeof total);
  teff_free(out);
  teff_free(calls);
}

TEFF_KERNEL void accumulate_sizes(teff_index i, float *acc, bool final, float *out) {
  if (final) out[i] = *acc;
  *acc += i % 3 ? (float)fabs(rough(i)) : 0;
}

TEST(prefixes_of_non_negative_items_never_decrease) {
  const teff_index n = tiny_or(20000, 2000000);
  float *const out = TEFF_NEW(float, n, TEFF_MANAGED), total;
  assert_ok(teff_parallel_scan(accumulate_sizes, teff_sum_f32, teff_range(0, n), &total, out));
  teff_index falls = 0;
  for (teff_index i = 1; i < n; i++) falls += out[i] < out[i - 1];
  ck_assert_int_eq(falls, 0);
  ck_assert(total >= out[n - 1] && out[n - 1] > 0);
  teff_free(out);
}

TEFF_KERNEL void count_up(teff_index i, int64_t *acc, bool final, teff_index begin) {
  if (final && *acc != i - begin) teff_kernel_fail("a wrong prefix at", i);
  *acc += 1;
}

TEST(a_long_scan_at_the_end_of_the_indices) {
  const teff_index n = tiny_or(200001, brief_or_full(1000001, 150000001)), begin = INT64_MAX - n;
  int64_t total = -1;
  assert_ok(teff_parallel_scan(count_up, teff_sum_i64, teff_range(begin, INT64_MAX), &total, begin));
  ck_assert_int_eq(total, n);
  assert_error(teff_parallel_scan(count_up, teff_sum_i64, teff_range(3, 2), &total, 0), TEFF_ERROR_ARGUMENT,
               "teff_parallel_scan(count_up): the range [3, 2)");
  ck_assert_int_eq(total, n);
  assert_error(teff_parallel_scan(count_up, teff_sum_i64, teff_range(4, 5), &total, 0), TEFF_ERROR_KERNEL, "at: 4");
}
