/* Errors, kernel failures, starting and stopping, host threads, and teff_device_info. */
#include "harness.h"

#include <float.h>
#include <limits.h>
#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  int calls;
  teff_status status;
  char message[200];
} record;

static void remember(teff_status status, const char *message, void *context) {
  record *const seen = (record *)context;
  seen->calls++;
  seen->status = status;
  snprintf(seen->message, sizeof seen->message, "%s", message);
}

static void *fail_elsewhere(void *was_clear) {
  *(bool *)was_clear = teff_last_error()[0] == 0;
  teff_init(-2);
  return NULL;
}

TEST(the_handler_sees_each_error_and_messages_are_per_thread) {
  static record seen;
  teff_set_error_handler(remember, &seen);
  assert_error(teff_init(-1), TEFF_ERROR_ARGUMENT, "teff_init: device -1");
  ck_assert(seen.calls == 1 && seen.status == TEFF_ERROR_ARGUMENT);
  ck_assert_str_eq(seen.message, teff_last_error());

  pthread_t thread;
  bool was_clear = false;
  pthread_create(&thread, NULL, fail_elsewhere, &was_clear);
  pthread_join(thread, NULL);
  ck_assert(was_clear && seen.calls == 2 && strstr(seen.message, "device -2"));
  assert_error(teff_fence(), TEFF_OK, "device -1");
}

TEFF_KERNEL void complain(teff_index i, int kind) {
  if (kind == 0 && i == 777) teff_kernel_fail("a bad cell", -i);
  if (kind == 1) teff_kernel_fail("every cell", UINT64_MAX);
  if (kind == 2) teff_kernel_fail("a negative density", -1.5f);
}

TEFF_KERNEL void sum_and_complain(teff_index i, int64_t *sum, int kind) {
  *sum += i;
  complain(i, kind);
}

TEST(the_next_wait_returns_a_kernel_failure_once) {
  const teff_range1 range = teff_range(0, 1000000);
  int64_t *const x = TEFF_NEW(int64_t, 1, TEFF_DEVICE), value = 9;
  assert_ok(teff_parallel_for(complain, range, 0));
  assert_ok(teff_parallel_for(complain, range, 1));
  assert_error(teff_fence(), TEFF_ERROR_KERNEL, "teff_fence: complain failed: a bad cell: -777");
  assert_ok(teff_fence());

  assert_ok(teff_parallel_reduce_async(sum_and_complain, teff_sum_i64, range, x, 1));
  assert_error(teff_copy(&value, x, sizeof value), TEFF_ERROR_KERNEL, "every cell: 18446744073709551615");
  ck_assert_int_eq(value, 499999500000);
  assert_error(teff_parallel_reduce(sum_and_complain, teff_sum_i64, teff_range(0, 5), &value, 2), TEFF_ERROR_KERNEL,
               "a negative density: -1.5");
  ck_assert_int_eq(value, 10);
  assert_ok(teff_parallel_for(complain, range, 0));
  assert_error(teff_free(x), TEFF_ERROR_KERNEL, "teff_free: complain failed");
  teff_kernel_fail("host code may fail too", 3);
  assert_error(teff_fence(), TEFF_ERROR_KERNEL, "host code may fail too: 3");
}

TEFF_KERNEL void prefix_of_ones(teff_index i, int64_t *sum, bool final, int64_t *out) {
  if (final) out[i] = *sum;
  *sum += 1;
}

TEFF_KERNEL void add_up(teff_index i, int64_t *sum, const int64_t *x) { *sum += x[i]; }

/* A little of everything. It asserts nothing itself, as check's assertions are for one thread. */
static bool works(teff_index n) {
  int64_t *const x = TEFF_NEW(int64_t, n, TEFF_DEVICE), total = 0, sum = 0;
  const bool ran = x && !teff_parallel_scan(prefix_of_ones, teff_sum_i64, teff_range(0, n), &total, x) &&
                   !teff_parallel_reduce(add_up, teff_sum_i64, teff_range(0, n), &sum, x);
  return !teff_free(x) && ran && total == n && 2 * sum == n * (n - 1);
}

TEST(init_and_finalize_are_optional_and_counted) {
  assert_ok(teff_finalize());
  assert_ok(teff_init(0));
  assert_ok(teff_init(0));
  assert_error(teff_init(1), TEFF_ERROR_ARGUMENT, "device 1 conflicts with device 0");
  double *const kept = TEFF_NEW(double, 1000, TEFF_DEVICE), *const freed = TEFF_NEW(double, 9, TEFF_PINNED), last = 0;
  assert_ok(teff_fill(kept, 2.5, 1000));
  assert_ok(teff_finalize());
  assert_error(teff_init(1), TEFF_ERROR_ARGUMENT, "conflicts");
  ck_assert(works(50000));
  assert_ok(teff_finalize());

  assert_ok(teff_free(freed));
  assert_error(teff_init(1000), TEFF_ERROR_ARGUMENT, "device 1000 does not exist");
  ck_assert(works(50000));
  assert_ok(teff_copy(&last, kept + 999, sizeof last));
  ck_assert_double_eq(last, 2.5);
  assert_ok(teff_free(kept));
}

static uint64_t scratch_bytes(void) { return device_info().scratch_bytes; }

TEST_IF(scratch_is_small_reused_and_released, !is_tiny()) {
  const teff_index n = 1 << 24;
  assert_ok(teff_init(0));
  ck_assert(works(n));
  const uint64_t held = scratch_bytes();
  ck_assert(held > 0 && 100 * held < (uint64_t)n * sizeof(int64_t));
  ck_assert(works(n) && works(n / 2));
  ck_assert_uint_eq(scratch_bytes(), held);
  assert_ok(teff_finalize());
  ck_assert_uint_eq(scratch_bytes(), 0);
}

static void *work(void *failures) {
  for (teff_index round = 0; round < 25; round++)
    if (!works(1 + round * round * 100)) teff_atomic_add((int32_t *)failures, 1);
  return NULL;
}

TEST_IF(any_host_thread_may_call_teff, !is_tiny()) {
  int32_t failures = 0;
  pthread_t threads[4];
  for (int t = 0; t < 4; t++) pthread_create(&threads[t], NULL, work, &failures);
  for (int round = 0; round < 20; round++) teff_atomic_add(&failures, teff_init(0) || teff_finalize());
  for (int t = 0; t < 4; t++) pthread_join(threads[t], NULL);
#ifdef _OPENMP
  int32_t members = 0;
#pragma omp parallel num_threads(3)
  {
    work(&failures);
    teff_atomic_add(&members, 1);
  }
  ck_assert_int_eq(members, 3);
#endif
  ck_assert_int_eq(failures, 0);
}

#define ASSERT_MEASURED(t, P, denormal)                                                                                \
  ck_assert(t.infinity == INFINITY && t.epsilon == P##_EPSILON && t.round_error == 0.5 && t.has_quiet_NaN);            \
  ck_assert(t.finite_min == -P##_MAX && t.finite_max == P##_MAX && t.norm_min == P##_MIN && t.denorm_min == denormal); \
  ck_assert(t.reciprocal_overflow_threshold == P##_MIN && t.radix == FLT_RADIX);                                       \
  ck_assert(t.digits == P##_MANT_DIG && t.digits10 == P##_DIG && t.max_digits10 == P##_DECIMAL_DIG);                   \
  ck_assert(t.min_exponent == P##_MIN_EXP && t.max_exponent == P##_MAX_EXP);                                           \
  ck_assert(t.min_exponent10 == P##_MIN_10_EXP && t.max_exponent10 == P##_MAX_10_EXP)

TEST(a_kernel_measures_what_the_c_headers_say) {
  static const teff_measured_integer expected[TEFF_MEASURED_INTEGERS] = {
      {"bool", 0, 1, 1, 0},
      {"char", CHAR_MIN, CHAR_MAX, CHAR_MIN < 0 ? 7 : 8, 2},
      {"signed char", SCHAR_MIN, SCHAR_MAX, 7, 2},
      {"unsigned char", 0, UCHAR_MAX, 8, 2},
      {"short", SHRT_MIN, SHRT_MAX, 15, 4},
      {"unsigned short", 0, USHRT_MAX, 16, 4},
      {"int", INT_MIN, INT_MAX, 31, 9},
      {"unsigned int", 0, UINT_MAX, 32, 9},
      {"long", LONG_MIN, LONG_MAX, 63, 18},
      {"unsigned long", 0, ULONG_MAX, 64, 19},
      {"long long", LLONG_MIN, LLONG_MAX, 63, 18},
      {"unsigned long long", 0, ULLONG_MAX, 64, 19},
  };
  const teff_device_properties device = device_info();
  ASSERT_MEASURED(device.f32, FLT, 0x1p-149);
  ASSERT_MEASURED(device.f64, DBL, 0x1p-1074);
  for (int t = 0; t < TEFF_MEASURED_INTEGERS; t++) {
    const teff_measured_integer a = device.integers[t], b = expected[t];
    ck_assert_str_eq(a.name, b.name);
    ck_assert(a.finite_min == b.finite_min && a.finite_max == b.finite_max);
    ck_assert(a.digits == b.digits && a.digits10 == b.digits10);
  }
  ck_assert(device.name[0] && device.compute_units > 0 && device.wavefront_width > 0 && device.memory_bytes > 1 << 20);
  assert_error(teff_device_info(NULL), TEFF_ERROR_ARGUMENT, "teff_device_info");
}
