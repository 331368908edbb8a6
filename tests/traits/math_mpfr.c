/* Measures errors against MPFR. */
#include "math_cases.h"

#include <float.h>
#include <mpfr.h>

enum { PRECISION = 96, DOUBLED = 2 * PRECISION };

/* Newton's method on the logarithm of the lower tail, from a start that owes nothing to the code under test. */
static void normal_quantile(mpfr_t x, mpfr_t probability, mpfr_rnd_t rounding) {
  const double p = mpfr_get_d(probability, rounding);
  if (!(p > 0 && p < 1) || p == 0.5) {
    mpfr_set_d(x, p == 0.5 ? 0 : p == 0 ? -INFINITY : p == 1 ? INFINITY : NAN, MPFR_RNDN);
    return;
  }
  const double tail = fmin(p, 1 - p);
  long double t = sqrtl(-logl(2 * (long double)tail)), slope = 0; /* erfc(t) = 2 tail */
  for (int i = 0; i < 10; i++) {
    slope = 1.1283791670955125739L * expl(-t * t);
    t += logl(erfcl(t) / (2 * tail)) * erfcl(t) / slope;
  }
  MPFR_DECL_INIT(step, DOUBLED);
  mpfr_set_ld(x, t, MPFR_RNDN);
  mpfr_erfc(step, x, MPFR_RNDN);
  mpfr_sub_d(step, step, 2 * tail, MPFR_RNDN);
  mpfr_set_ld(step, mpfr_get_ld(step, MPFR_RNDN) / slope, MPFR_RNDN);
  mpfr_add(x, x, step, MPFR_RNDN);
  mpfr_sqrt_ui(step, 2, MPFR_RNDN);
  mpfr_mul(x, x, step, MPFR_RNDN);
  mpfr_setsign(x, x, p < 0.5, MPFR_RNDN);
}

static void log_gamma(mpfr_t y, mpfr_t x, mpfr_rnd_t rounding) {
  int sign;
  mpfr_lgamma(y, &sign, x, rounding);
}

/* MPFR's is +0 at both infinities. The C library's is odd there too. */
static void odd_j1(mpfr_t y, mpfr_t x, mpfr_rnd_t rounding) {
  mpfr_j1(y, x, rounding);
  if (mpfr_inf_p(x)) mpfr_set_zero(y, mpfr_sgn(x));
}

#define BY_MPFR(name, arguments) \
  if (function == MATH_##name) mpfr_##name WITH_RESULT arguments;
#define WITH_RESULT(...) (exact, __VA_ARGS__, MPFR_RNDN)
#define mpfr_sincos_sin mpfr_sin
#define mpfr_sincos_cos mpfr_cos
#define mpfr_sincospi_sin mpfr_sinpi
#define mpfr_sincospi_cos mpfr_cospi
#define mpfr_normcdfinv normal_quantile
#define mpfr_lgamma log_gamma
#define mpfr_tgamma mpfr_gamma
#define mpfr_j1 odd_j1

static void evaluate(mpfr_t exact, int function, double first, double second) {
  MPFR_DECL_INIT(x, DBL_MANT_DIG);
  MPFR_DECL_INIT(y, DBL_MANT_DIG);
  mpfr_set_d(x, first, MPFR_RNDN);
  mpfr_set_d(y, second, MPFR_RNDN);
  MATH_ALL(BY_MPFR)
}

double math_error(int function, bool single, double x, double y, double result) {
  MPFR_DECL_INIT(exact, PRECISION);
  MPFR_DECL_INIT(error, PRECISION);
  evaluate(exact, function, x, y);
  if (mpfr_nan_p(exact) || isnan(result)) return mpfr_nan_p(exact) && isnan(result) ? 0 : INFINITY;
  if (!mpfr_signbit(exact) != !signbit(result)) return INFINITY;
  if (!mpfr_regular_p(exact)) return mpfr_cmp_d(exact, result) == 0 ? 0 : INFINITY;

  /* An infinite result stands for the first power of two beyond the range, and for all that lies past it. */
  const long highest = single ? FLT_MAX_EXP : DBL_MAX_EXP;
  const bool far_bessel = (function == MATH_j0 || function == MATH_j1) && fabs(x) >= 24;
  const long lowest = single ? FLT_MIN_EXP : far_bessel ? ilogb(0x1p-13 / sqrt(fabs(x))) + 1 : DBL_MIN_EXP;
  const long exponent = mpfr_get_exp(exact) < lowest ? lowest : mpfr_get_exp(exact);
  if (exponent > highest) return isinf(result) ? 0 : INFINITY;
  if (isinf(result)) {
    mpfr_set_si_2exp(error, result < 0 ? -1 : 1, highest, MPFR_RNDN);
  } else {
    mpfr_set_d(error, result, MPFR_RNDN);
  }
  mpfr_sub(error, error, exact, MPFR_RNDN);
  mpfr_mul_2si(error, error, (single ? FLT_MANT_DIG : DBL_MANT_DIG) - exponent, MPFR_RNDN);
  return fabs(mpfr_get_d(error, MPFR_RNDN));
}
