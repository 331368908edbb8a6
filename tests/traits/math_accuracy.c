/* Holds a kernel's results to their bounds against MPFR, and prints each function's worst error. */
#include "math_cases.h"

#include "harness.h"

#include <stdio.h>

#ifndef MATH_SAMPLES
#define MATH_SAMPLES 6000
#endif

START_TEST(errors_are_within_their_bounds) {
  static double x[MATH_SAMPLES], y[MATH_SAMPLES], results[MATH_SAMPLES];
  const int function = _i / 2;
  const bool single = _i % 2;
  math_sample(function, single, MATH_SAMPLES, x, y, results);
  double worst = 0;
  int at = 0;
  for (int i = 0; i < MATH_SAMPLES; i++) {
    const double error = math_error(function, single, x[i], y[i], results[i]);
    if (error > worst) worst = error, at = i;
  }
  printf("%-12s %-6s %.3f ulp\n", math_name(function), single ? "float" : "double", worst);
  ck_assert_msg(worst < math_bound(function), "%s%s(%a, %a) is %a, which is %g ulp off", math_name(function),
                single ? "f" : "", x[at], y[at], results[at], worst);
}
END_TEST

void add_tests(TCase *tests) { tcase_add_loop_test(tests, errors_are_within_their_bounds, 0, 2 * MATH_FUNCTIONS); }
