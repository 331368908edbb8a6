/* Code that uses the names of <math.h> in other ways means what it did, and no way of calling misses Teff's function.
   Built with warnings as errors, and at -O0 too. */
#define _GNU_SOURCE
#include "helper.h"

#include "harness.h"

#include <sched.h>
#include <string.h>

extern double exp(double); // NOLINT(readability-redundant-declaration)
double exp_without_teff(double x);

/* Teff's exp of this is not the nearest double, which is what a compiler and the C library give. */
#define TELLING 5.875
#define NEAREST 0x1.64065029667e6p+8

static double apply(double (*f)(double), double x) { return f(x); }

TEST(every_way_of_calling_reaches_teff) {
  const volatile double x = TELLING;
  const double expected = teff_exp(x);
  ck_assert(expected != NEAREST);
  const double got[] = {exp(x),
                        (exp)(x),
                        (&exp)(x),
                        apply(exp, x),
                        helper_exp(x),
                        early_exp(x),
                        early_exp(TELLING),
                        exp_without_teff(x),
                        exp(TELLING),
                        apply(exp, TELLING),
                        helper_exp(TELLING),
                        (exp)((float)x)}; // NOLINT(performance-type-promotion-in-math-fn)
  for (size_t way = 0; way < sizeof got / sizeof *got; way++) ck_assert_msg(got[way] == expected, "way %zu", way);
}

/* Compilers know better ways to each of the first three. */
TEFF_FUNCTION void count_shortcuts(teff_index i, int64_t *count, double two) {
  const double x = 1 + (double)i / 4099;
  *count += (pow(x, 2) != teff_pow(x, two)) + (pow(x, -1) != teff_pow(x, 1 - two)) + (pow(2, x) != teff_pow(two, x));
  *count += (pow(x, two) != x * x) + (powf((float)-x, (float)two) != (float)x * (float)x);
  *count += (exp(TELLING) == NEAREST) + signbit(fmax(-0.0, 0.0)) + !signbit(fmin(0.0, -0.0));
}

TEST(constant_arguments_change_nothing) {
  int64_t count = 0;
  assert_ok(teff_parallel_reduce(count_shortcuts, teff_sum_i64, teff_range(0, 4099), &count, 2));
  for (teff_index i = 0; i < 4099; i++) count_shortcuts(i, &count, 2);
  ck_assert_int_eq(count, 0);
}

TEFF_KERNEL void use_the_names(teff_index i, double *sum, settings s) {
  const double j0 = s.j0, j1 = s.j1, log = s.gamma;
  *sum += (double)i + j0 + j1 + log + s.exp * exp(0);
}

static int write_log(const char *text, int level) { return (int)strlen(text) + level; }

TEST(the_names_are_free_for_fields_and_variables) {
  const settings s = {.log = write_log, .exp = 1, .j0 = 2, .j1 = 4, .gamma = 8}, *const ops = &s;
  ck_assert_int_eq(ops->log("four", 3), 7);
  double sum = 0;
  assert_ok(teff_parallel_reduce(use_the_names, teff_sum_f64, teff_range(16, 17), &sum, s));
  ck_assert_double_eq(sum, 31);
}

TEST(feature_test_macros_still_count) { ck_assert_int_ge(sched_getcpu(), 0); }
