/* The public calls: what they consume, how they agree with each other and with host code, and what they refuse. */
#include "harness.h"

#include <math.h>

enum { CALLS = 18, DRAWS = 12 };

/* Makes call number `call` with the parameters a and b, and gives its last value. */
TEFF_FUNCTION double make_call(teff_philox4x32_10 *g, int call, double a, double b) {
  switch (call) {
  case 0: return teff_rng_normal_f32(g);
  case 1: return teff_rng_normal2_f32(g).y;
  case 2: return teff_rng_normal4_f32(g).w;
  case 3: return teff_rng_normal_f64(g);
  case 4: return teff_rng_normal2_f64(g).y;
  case 5: return teff_rng_normal4_f64(g).w;
  case 6: return teff_rng_lognormal_f32(g, (float)a, (float)b);
  case 7: return teff_rng_lognormal_f64(g, a, b);
  case 8: return teff_rng_interval_f32(g, (float)a, (float)b);
  case 9: return teff_rng_interval_f64(g, a, b);
  case 10: return teff_rng_exponential_f32(g, (float)a);
  case 11: return teff_rng_exponential_f64(g, a);
  case 12: return teff_rng_gamma_f32(g, (float)a, (float)b);
  case 13: return teff_rng_gamma_f64(g, a, b);
  case 14: return (double)teff_rng_below(g, (int64_t)a);
  case 15: return (double)teff_rng_below(g, a);
  case 16: return (double)teff_rng_poisson(g, a);
  default: return (double)teff_rng_binomial(g, (int)a, b);
  }
}

typedef struct {
  double value;
  uint64_t next; /* the raw output after the call */
} outcome;

TEFF_FUNCTION void call_once(teff_index i, int call, double a, double b, outcome *out) {
  teff_philox4x32_10 g;
  teff_rng_init(&g, 7, 0, (uint64_t)i);
  out[i].value = make_call(&g, call, a, b);
  out[i].next = teff_rng_raw(&g);
}

/* The call's outcomes at the offsets 0 to DRAWS - 1. Returns the status of the wait. */
static teff_status run(int call, double a, double b, outcome *out) {
  outcome *device = TEFF_NEW(outcome, DRAWS, TEFF_DEVICE);
  assert_ok(teff_parallel_for(call_once, teff_range(0, DRAWS), call, a, b, device));
  const teff_status status = teff_fence();
  assert_ok(teff_copy(out, device, DRAWS * sizeof *out));
  assert_ok(teff_free(device));
  return status;
}

static uint64_t raw_at(int offset) {
  teff_philox4x32_10 g;
  teff_rng_init(&g, 7, 0, (uint64_t)offset);
  return teff_rng_raw(&g);
}

/* The gamma calls' count is that of a first try, and none of these draws is rejected. */
TEST_EACH(calls_consume_what_the_manual_says_and_equal_host_code, 0, CALLS) {
  static const int words[CALLS] = {2, 2, 4, 4, 4, 8, 2, 4, 1, 2, 1, 2, 6, 6, 1, 1, 2, 2};
  const double a = _i == 8 || _i == 9 ? -1 : 64, b = 0.5;
  outcome device[DRAWS], host[DRAWS];
  assert_ok(run(_i, a, b, device));
  for (int i = 0; i < DRAWS; i++) {
    call_once(i, _i, a, b, host);
    ck_assert_double_eq(device[i].value, host[i].value);
    ck_assert_uint_eq(device[i].next, raw_at(i + words[_i]));
  }
}

TEST_EACH(wide_normals_are_made_of_pairs, 0, 4) {
  teff_philox4x32_10 start;
  teff_rng_init(&start, 11, 2, (uint64_t)_i);
  teff_philox4x32_10 one = start, two = start, four = start;
  const teff_f32x4 narrow = teff_rng_normal4_f32(&four);
  const teff_f32x2 narrow_pair = teff_rng_normal2_f32(&two);
  ck_assert(narrow.x == narrow_pair.x && narrow.y == narrow_pair.y && narrow.w == teff_rng_normal2_f32(&two).y);
  ck_assert_float_eq(teff_rng_normal_f32(&one), narrow.x);
  ck_assert_float_eq(teff_rng_normal_f32(&one), narrow.z);
  const teff_f64x4 wide = teff_rng_normal4_f64(&four);
  const teff_f64x2 wide_pair = teff_rng_normal2_f64(&two);
  ck_assert(wide.x == wide_pair.x && wide.y == wide_pair.y && wide.w == teff_rng_normal2_f64(&two).y);
  ck_assert_double_eq(teff_rng_normal_f64(&one), wide.x);
  ck_assert_double_eq(teff_rng_normal_f64(&one), wide.z);
}

static const struct {
  int call;
  double a, b, value;
} constants[] = {{7, 0, 0, 1},  {8, 0.1, 0.1, 0.1f}, {9, 0.1, 0.1, 0.1}, {11, 0, 0, 0},   {13, 2, 0, 0}, {14, 1, 0, 0},
                 {16, 0, 0, 0}, {16, 2e-10, 0, 0},   {16, 2e-19, 0, 0},  {17, 0, 0.5, 0}, {17, 9, 0, 0}, {17, 9, 1, 9}};

TEST_EACH(limiting_parameters_give_constants, 0, sizeof constants / sizeof *constants) {
  outcome out[DRAWS];
  assert_ok(run(constants[_i].call, constants[_i].a, constants[_i].b, out));
  for (int i = 0; i < DRAWS; i++) ck_assert_double_eq(out[i].value, constants[_i].value);
}

static const struct {
  int call;
  double a, b;
  const char *name, *value;
} refusals[] = {{6, 0, -2.5, "teff_rng_lognormal_f32 failed: sigma", "-2.5"},
                {7, NAN, 1, "teff_rng_lognormal_f64 failed: mu", "nan"},
                {8, 3, 2.5, "teff_rng_interval_f32 failed: high", "2.5"},
                {9, -INFINITY, 1, "teff_rng_interval_f64 failed: low", "-inf"},
                {9, 0, NAN, "teff_rng_interval_f64 failed: high", "nan"},
                {10, -1.5, 0, "teff_rng_exponential_f32 failed: the mean", "-1.5"},
                {11, NAN, 0, "teff_rng_exponential_f64 failed: the mean", "nan"},
                {12, 0, 1, "teff_rng_gamma_f32 failed: the shape", ": 0"},
                {13, NAN, 1, "teff_rng_gamma_f64 failed: the shape", "nan"},
                {13, 1, -0.5, "teff_rng_gamma_f64 failed: the scale", "-0.5"},
                {14, 0, 0, "teff_rng_below failed: the bound", ": 0"},
                {14, -3, 0, "teff_rng_below failed: the bound", "-3"},
                {15, 2.5, 0, "teff_rng_below failed: the bound", "2.5"},
                {16, -0.25, 0, "teff_rng_poisson failed: the mean", "-0.25"},
                {16, NAN, 0, "teff_rng_poisson failed: the mean", "nan"},
                {16, 0x1p64, 0, "teff_rng_poisson failed: the mean", "1.8446744"},
                {17, -4, 0.5, "teff_rng_binomial failed: the trials", "-4"},
                {17, 4, 1.5, "teff_rng_binomial failed: p", "1.5"},
                {17, 4, NAN, "teff_rng_binomial failed: p", "nan"}};

TEST_EACH(bad_parameters_are_named_give_0_and_consume_nothing, 0, sizeof refusals / sizeof *refusals) {
  outcome out[DRAWS];
  const teff_status status = run(refusals[_i].call, refusals[_i].a, refusals[_i].b, out);
  assert_error(status, TEFF_ERROR_KERNEL, refusals[_i].name);
  assert_error(status, TEFF_ERROR_KERNEL, refusals[_i].value);
  for (int i = 0; i < DRAWS; i++) ck_assert(out[i].value == 0 && out[i].next == raw_at(i));
}

/* Host code may never wait, and must not leave a failure for an innocent kernel. */
TEST_EACH(host_code_hears_of_a_bad_parameter_at_once, 0, sizeof refusals / sizeof *refusals) {
  outcome out;
  call_once(0, refusals[_i].call, refusals[_i].a, refusals[_i].b, &out);
  ck_assert(out.value == 0 && out.next == raw_at(0));
  ck_assert_int_eq(strncmp(teff_last_error(), refusals[_i].name, strcspn(refusals[_i].name, " ")), 0);
  ck_assert_ptr_nonnull(strstr(teff_last_error(), refusals[_i].value));
  assert_ok(teff_fence());
}

TEFF_KERNEL void bound_draws(teff_index i, teff_bounds_u64 *bounds, teff_discrete table) {
  teff_philox4x32_10 g;
  teff_rng_init(&g, 7, (uint64_t)i, 0);
  teff_minmax_u64_update(bounds, teff_rng_discrete(&g, table));
}

static void check_bounds_and_destroy(teff_discrete *table, uint64_t least, uint64_t most) {
  teff_bounds_u64 bounds;
  assert_ok(teff_parallel_reduce(bound_draws, teff_minmax_u64, teff_range(0, 1000), &bounds, *table));
  ck_assert_uint_eq(bounds.min, least);
  ck_assert_uint_eq(bounds.max, most);
  assert_ok(teff_discrete_destroy(table));
}

TEST(tables_take_extreme_weights_and_means) {
  const double huge[] = {1e-300, 1.7e308, 1.7e308, 1}, tiny[] = {0, 5e-324, 0, 5e-324, 0};
  teff_discrete table;
  assert_ok(teff_discrete_create(&table, huge, 1));
  check_bounds_and_destroy(&table, 0, 0);
  assert_ok(teff_discrete_create(&table, huge, 4));
  check_bounds_and_destroy(&table, 1, 2);
  assert_ok(teff_discrete_create(&table, tiny, 5));
  check_bounds_and_destroy(&table, 1, 3);
  assert_ok(teff_discrete_create_poisson(&table, 0));
  check_bounds_and_destroy(&table, 0, 0);
  assert_ok(teff_discrete_create_poisson(&table, 2e-10));
  check_bounds_and_destroy(&table, 0, 0);
}

TEST(bad_tables_are_refused) {
  const double zeros[] = {0, 0, 0}, negative[] = {1, -2.5}, unknown[] = {1, 2, NAN}, infinite[] = {INFINITY};
  teff_discrete table = {5, 6, 0, NULL};
  assert_error(teff_discrete_create(&table, zeros, 3), TEFF_ERROR_ARGUMENT, "all 3 weights are 0");
  assert_error(teff_discrete_create(&table, negative, 2), TEFF_ERROR_ARGUMENT, "-2.5");
  assert_error(teff_discrete_create(&table, unknown, 3), TEFF_ERROR_ARGUMENT, "weight 2");
  assert_error(teff_discrete_create(&table, infinite, 1), TEFF_ERROR_ARGUMENT, "is inf");
  assert_error(teff_discrete_create(&table, zeros, 0), TEFF_ERROR_ARGUMENT, "is 0");
  assert_error(teff_discrete_create(&table, zeros, TEFF_DISCRETE_MAX_COUNT + 1), TEFF_ERROR_ARGUMENT, "2147483649");
  assert_error(teff_discrete_create(&table, NULL, 1), TEFF_ERROR_ARGUMENT, "weights is NULL");
  assert_error(teff_discrete_create(NULL, negative, 1), TEFF_ERROR_ARGUMENT, "discrete is NULL");
  assert_error(teff_discrete_create_poisson(&table, -0.5), TEFF_ERROR_ARGUMENT, "-0.5");
  assert_error(teff_discrete_create_poisson(&table, NAN), TEFF_ERROR_ARGUMENT, "nan");
  assert_error(teff_discrete_create_poisson(&table, 1e11), TEFF_ERROR_ARGUMENT, "100000000000");
  assert_error(teff_discrete_create_poisson(NULL, 1), TEFF_ERROR_ARGUMENT, "discrete is NULL");
  assert_error(teff_discrete_destroy(NULL), TEFF_ERROR_ARGUMENT, "discrete is NULL");
  ck_assert(table.first == 5 && table.count == 6);
}

TEST(a_destroyed_table_fails_the_kernel) {
  teff_discrete table;
  teff_bounds_u64 bounds;
  assert_ok(teff_discrete_create_poisson(&table, 3));
  assert_ok(teff_discrete_destroy(&table));
  assert_ok(teff_discrete_destroy(&table));
  assert_error(teff_parallel_reduce(bound_draws, teff_minmax_u64, teff_range(0, 1), &bounds, table), TEFF_ERROR_KERNEL,
               "teff_rng_discrete failed: the table is destroyed");
}

/* Enough draws for a few dozen to take further bits. */
TEFF_FUNCTION void add_floats(teff_index i, uint64_t *sum) {
  teff_mrg31k3p g;
  teff_rng_init(&g, 7 + (uint64_t)i, 0, 0);
  for (int k = 0; k < 1 << 12; k++) {
    *sum += teff_f32_as_u32(teff_rng_exponential_f32(&g, 1));
    *sum += teff_f32_as_u32(teff_rng_normal_f32(&g));
  }
}

TEST(draws_in_the_tails_equal_host_code) {
  enum { ITEMS = 256 };
  uint64_t device = 0, host = 0;
  assert_ok(teff_parallel_reduce(add_floats, teff_sum_u64, teff_range(0, ITEMS), &device));
  for (teff_index i = 0; i < ITEMS; i++) add_floats(i, &host);
  ck_assert_uint_eq(device, host);
}
