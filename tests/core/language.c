/* Kernel files mean what C says on every backend, and a launch passes arguments as a call would. Built with warnings as
   errors, since none of this may draw one. */
#define _POSIX_C_SOURCE 200112L
#undef NDEBUG
#include "harness.h"

#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

TEFF_KERNEL void convert(teff_index i, double *out, uint64_t wide, float narrow, bool flag, const double *absent,
                         const double *array, int field) {
  const double values[] = {(double)wide, narrow, flag, absent == NULL, array == out, field};
  out[i] = values[i];
}

TEST(arguments_convert_as_in_a_call) {
  double *const out = TEFF_NEW(double, 6, TEFF_MANAGED);
  const struct { int field : 5; } bits = {-7};
  assert_ok(teff_parallel_for(convert, teff_range(0, 6), out, 42, 0.5, 256, NULL, *(double(*)[6])out, bits.field));
  assert_ok(teff_fence());
  const double expected[] = {42, 0.5, 1, 1, 1, -7};
  ck_assert_mem_eq(out, expected, sizeof expected);
  teff_free(out);
}

static int evaluations;
static int counted(int value) { return evaluations++, value; }

TEFF_KERNEL void add_argument(teff_index i, int32_t *sum, int value) { *sum += value + (int)i; }
TEFF_KERNEL void ignore(teff_index i, int value) {
  assert(i < value);
  (void)i, (void)value;
}

TEST(each_argument_is_evaluated_once_even_if_nothing_runs) {
  int32_t sums[2] = {0, 0};
  assert_ok(
      teff_parallel_reduce(add_argument, teff_sum_i32, teff_range(0, counted(100)), &sums[counted(1)], counted(3)));
  ck_assert_int_eq(evaluations, 3);
  ck_assert_int_eq(sums[1], 300 + 4950);
  assert_ok(teff_parallel_for(ignore, teff_range(0, counted(0)), counted(1)));
  ck_assert(teff_parallel_for(ignore, teff_range(0, counted(-1)), counted(1)) == TEFF_ERROR_ARGUMENT);
  ck_assert_int_eq(evaluations, 7);
}

typedef struct {
  double weights[499];
} large;

typedef struct {
  int a, b;
} pair;

TEFF_KERNEL void weigh(teff_index i, teff_index j, teff_index k, double *sum, large table, pair p) {
  table.weights[0] += p.a; /* a private copy */
  *sum += table.weights[i + j + k] * p.b;
}

TEST(structs_go_by_value_up_to_4000_bytes) {
  large table;
  for (int w = 0; w < 499; w++) table.weights[w] = w;
  double sum = 0;
  const teff_range1 zero = teff_range(0, 1);
  assert_ok(
      teff_parallel_reduce_3d(weigh, teff_sum_f64, zero, teff_range(0, 499), zero, &sum, table, ((pair){1000, 2})));
  ck_assert_double_eq(sum, 498 * 499 + 2000);
  ck_assert_double_eq(table.weights[0], 0);
}

#define EIGHT(f, p) f(p##0), f(p##1), f(p##2), f(p##3), f(p##4), f(p##5), f(p##6), f(p##7)
#define SIXTY_FOUR(f) \
  EIGHT(f, 1), EIGHT(f, 2), EIGHT(f, 3), EIGHT(f, 4), EIGHT(f, 5), EIGHT(f, 6), EIGHT(f, 7), EIGHT(f, 8)
#define PARAMETER(n) int a##n
#define NAME(n) a##n
#define NUMBER(n) n

TEFF_KERNEL void many(teff_index i, int64_t *right, SIXTY_FOUR(PARAMETER)) {
  const int received[] = {SIXTY_FOUR(NAME)};
  *right += received[i] == (i / 8 + 1) * 10 + i % 8;
}

TEFF_KERNEL void none(teff_index i, int64_t *count) { *count += i >= 0; }

TEST(no_arguments_and_sixty_four) {
  int64_t right = 0;
  assert_ok(teff_parallel_reduce(many, teff_sum_i64, teff_range(0, 64), &right, SIXTY_FOUR(NUMBER)));
  ck_assert_int_eq(right, 64);
  assert_ok(teff_parallel_reduce(none, teff_sum_i64, teff_range(-2, 5), &right));
  ck_assert_int_eq(right, 5);
}

TEFF_CONSTANT double primes[] = {2, 3, 5, 7};
_Static_assert(_Alignof(double) <= sizeof primes, "C's keywords are known");

TEFF_FUNCTION void as_in_c(teff_index i, double *restrict out, float two, double tiny) {
  // NOLINTNEXTLINE(performance-type-promotion-in-math-fn): the promotion is what is tested
  const double values[] = {sqrt(two), fma(tiny, tiny, 1), sizeof(pow(two, two)), primes[(int)two + i % 2],
                           (1 + tiny) * (1 - tiny) - 1};
  out[i] = values[i];
}

TEST(maths_has_its_c_meaning_and_is_not_contracted) {
  double *const out = TEFF_NEW(double, 5, TEFF_MANAGED), on_host[5];
  const volatile double tiny = 0x1p-30;
  assert_ok(teff_parallel_for(as_in_c, teff_range(0, 5), out, 2, tiny));
  assert_ok(teff_fence());
  for (int i = 0; i < 5; i++) as_in_c(i, on_host, 2, tiny);
  const double expected[] = {0x1.6a09e667f3bcdp0, 1, 8, 7, 0};
  ck_assert_mem_eq(out, expected, sizeof expected);
  ck_assert_mem_eq(on_host, expected, sizeof expected);
  teff_free(out);
}

TEFF_KERNEL void greet(teff_index i, const char *absent) {
  if (!absent) printf("printf works in kernels: item %d\n", (int)i);
}

/* CTest looks for the line. */
TEST(kernels_can_print) {
  assert_ok(teff_parallel_for(greet, teff_range(7, 8), NULL));
  assert_ok(teff_fence());
}

/* gcc 13.1 to 13.3 would read 64 bits for kind 0. */
TEFF_KERNEL int bytes_of(unsigned kind) { return kind == 1 || kind == 3 || kind == 5 ? 8 : 4; }

TEFF_KERNEL uint64_t number_at(const void *from, teff_index i, unsigned kind) {
  if (bytes_of(kind) == 8) return ((const uint64_t *)from)[i];
  const uint32_t word = ((const uint32_t *)from)[i];
  return kind == 0 || kind == 1 ? (uint64_t)(int32_t)word : word;
}

TEFF_KERNEL void widen(teff_index i, uint64_t *to, const void *from, unsigned kind) {
  to[i] = number_at(from, i, kind);
}

TEST(an_argument_chooses_a_case) {
  const volatile unsigned kind = 0;
  const int32_t words[] = {-1, 2, 3, 4};
  void *const from = upload(words, sizeof words);
  uint64_t *const to = TEFF_NEW(uint64_t, 2, TEFF_MANAGED);
  assert_ok(teff_parallel_for(widen, teff_range(0, 2), to, from, kind));
  assert_ok(teff_fence());
  ck_assert(to[0] == UINT64_MAX && to[1] == 2);
  assert_ok(teff_free(from));
  assert_ok(teff_free(to));
}

/* gcc 11 misplaces a pragma in an argument that one macro hands on to another. */
#define DISCARD(call) (void)(call)
#define HANDED_ON(call) DISCARD(call)

TEFF_KERNEL void add_step(teff_index i, int64_t *sum, uint64_t step) { *sum += i * (int64_t)step; }

TEFF_KERNEL void add_to_column(teff_index i, teff_index column, int64_t *sum) { *sum += i + column; }

TEFF_KERNEL void sum_in_lanes(teff_team team, int64_t *sum, bool never) {
  int64_t own = 0;
  if (never) HANDED_ON(teff_vector_reduce(team, add_step, teff_sum_i64, teff_range(0, 5), &own, 1));
  *sum = own;
}

TEST(a_launch_may_pass_through_macros) {
  const volatile bool never = false;
  int64_t *const sums = TEFF_NEW(int64_t, 2, TEFF_MANAGED);
  int64_t sum = -1;
  if (never) HANDED_ON(teff_parallel_reduce(add_step, teff_sum_i64, teff_range(0, 5), &sum, 2));
  ck_assert_int_eq(sum, -1);
  sum = 0, HANDED_ON(teff_parallel_reduce(add_step, teff_sum_i64, teff_range(0, 5), &sum, 3));
  ck_assert_int_eq(sum, 30);
  sum = 0, HANDED_ON(teff_parallel_reduce_array(add_to_column, teff_sum_i64, teff_range(0, 5), teff_range(0, 2), sums));
  ck_assert(sums[0] == 10 && sums[1] == 15);
  sum = 0, HANDED_ON(teff_parallel_teams(sum_in_lanes, teff_with_team_size(teff_range(0, 1), 1), sums, never));
  assert_ok(teff_fence());
  ck_assert_int_eq(sums[0], 0);
  assert_ok(teff_free(sums));
}
