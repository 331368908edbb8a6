/* Holds a kernel's results to their bounds against MPFR, and prints each function's worst error. */
#include "math_cases.h"

#include "harness.h"

#include <float.h>
#include <stdio.h>

#ifndef MATH_SAMPLES
#define MATH_SAMPLES 6000
#endif

TEST_EACH(errors_are_within_their_bounds, 0, 2 * MATH_FUNCTIONS) {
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

static double apply(int function, bool single, double x) {
  if (function == MATH_lgamma) return single ? teff_lgammaf((float)x) : teff_lgamma(x);
  if (function == MATH_j0) return single ? teff_j0f((float)x) : teff_j0(x);
  return single ? teff_j1f((float)x) : teff_j1(x);
}

/* The worst error in the numbers next to the zero between `low` and `high`, and at doubling distances from there. The
   code under test only finds the place: were that wrong, so would the values be. */
static double worst_beside_zero(int function, bool single, double low, double high) {
  const bool rising = apply(function, false, low) < 0;
  ck_assert(rising != (apply(function, false, high) < 0));
  for (int i = 0; i < 64; i++) {
    const double middle = (low + high) / 2;
    *((apply(function, false, middle) < 0) == rising ? &low : &high) = middle;
  }
  const int digits = single ? FLT_MANT_DIG : DBL_MANT_DIG;
  double worst = 0;
  for (int i = 0; i < 2 * digits; i++) {
    const int n = i / 2;
    const double ulps = (n < 4 ? n : ldexp(1, n - 2) + 1) * (i % 2 ? -1 : 1);
    const double wide = low + ldexp(ulps, ilogb(low) + 1 - digits), x = single ? (float)wide : wide;
    const double result = apply(function, single, x), error = math_error(function, single, x, 0, result);
    ck_assert_msg(error < math_bound(function), "%s%s(%a) is %a, which is %g ulp off", math_name(function),
                  single ? "f" : "", x, result, error);
    worst = fmax(worst, error);
  }
  return worst;
}

/* Below -16, no double lies between a zero and its pole. */
TEST_EACH(lgamma_is_accurate_beside_its_zeros, 0, 2) {
  const bool single = _i;
  double worst = fmax(worst_beside_zero(MATH_lgamma, single, 0.5, 1.5), worst_beside_zero(MATH_lgamma, single, 1.5, 3));
  for (int halves = 4; halves < 34; halves++)
    worst = fmax(worst, worst_beside_zero(MATH_lgamma, single, -0.5 * (halves + 1), -0.5 * halves));
  printf("%-12s %-6s %.3f ulp beside zeros\n", "lgamma", single ? "float" : "double", worst);
}

/* Zero number k of either function is within 1 of (k - 1 / 4 + order / 2) pi. */
TEST_EACH(bessel_functions_are_accurate_beside_their_zeros, 0, 4) {
  const int function = _i / 2 ? MATH_j1 : MATH_j0;
  const bool single = _i % 2;
  double worst = 0;
  for (int64_t k = 1; k < INT64_C(1) << 44; k += k < MATH_SAMPLES / 500 ? 1 : 2 * k) {
    const double guess = ((double)k + (function == MATH_j1 ? 0.25 : -0.25)) * acos(-1);
    worst = fmax(worst, worst_beside_zero(function, single, guess - 1, guess + 1));
  }
  printf("%-12s %-6s %.3f ulp beside zeros\n", math_name(function), single ? "float" : "double", worst);
}
