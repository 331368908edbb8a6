/* The functions of <math.h> whose results C fixes, and which no GPU has an instruction for. */
#include <teff/traits/bits.h>

#include <float.h>
#include <math.h>

enum { FRACTION_BITS = DBL_MANT_DIG - 1, FIELD_OF_A_HALF = DBL_MAX_EXP - 2, WIDEST_SHIFT = 2200 };

static bool is_ordinary(double x) { return x != 0 && __builtin_fabs(x) < HUGE_VAL; }

static int clamped(int n, int limit) { return n < -limit ? -limit : n > limit ? limit : n; }

/* x with the exponent that frexp would call `exponent`. Both x and the result are normal. */
static double with_exponent(double x, int exponent) {
  const uint64_t others = teff_f64_as_u64(x) & ~teff_f64_as_u64(HUGE_VAL);
  return teff_u64_as_f64(others | (uint64_t)(exponent + FIELD_OF_A_HALF) << FRACTION_BITS);
}

double frexp(double x, int *exponent) {
  *exponent = 0;
  if (!is_ordinary(x)) return x;
  const bool subnormal = __builtin_fabs(x) < DBL_MIN;
  const double normal = subnormal ? x * 0x1p64 : x;
  const int field = (int)(teff_f64_as_u64(__builtin_fabs(normal)) >> FRACTION_BITS);
  *exponent = field - FIELD_OF_A_HALF - (subnormal ? 64 : 0);
  return with_exponent(normal, 0);
}

double ldexp(double x, int shift) {
  if (!is_ordinary(x)) return x;
  int exponent;
  const double fraction = frexp(x, &exponent);
  exponent += clamped(shift, WIDEST_SHIFT);
  if (exponent > DBL_MAX_EXP) return __builtin_copysign(HUGE_VAL, x);
  if (exponent >= DBL_MIN_EXP) return with_exponent(fraction, exponent);
  /* One product, so that a subnormal result is rounded once. */
  return with_exponent(fraction, clamped(exponent + 128, -DBL_MIN_EXP)) * 0x1p-128;
}

double logb(double x) {
  if (!is_ordinary(x)) return x == 0 ? -HUGE_VAL : __builtin_fabs(x);
  int exponent;
  (void)frexp(x, &exponent);
  return exponent - 1;
}

double modf(double x, double *whole) {
  *whole = __builtin_trunc(x);
  return __builtin_copysign(x == *whole ? 0 : x - *whole, x);
}

/* Long division, by up to 52 bits a step. A rounded quotient is at most one too large, and each fma is exact. */
double fmod(double x, double y) {
  const double divisor = __builtin_fabs(y);
  double rest = __builtin_fabs(x);
  if (!(rest < HUGE_VAL && divisor > 0)) return (double)NAN;
  while (rest >= divisor) {
    const double step = rest < divisor * 0x1p52 ? divisor : ldexp(divisor, (int)(logb(rest) - logb(divisor)) - 51);
    rest = __builtin_fma(-__builtin_trunc(rest / step), step, rest);
    if (rest < 0) rest += step;
  }
  return __builtin_copysign(rest, x);
}

/* Taking whole pairs of y first leaves a quotient of 0, 1 or 2, so that a tie can go to the even one. */
double remainder(double x, double y) {
  const double divisor = __builtin_fabs(y);
  double rest = fmod(__builtin_fabs(x), 2 * divisor);
  if (2 * rest > divisor) {
    rest -= divisor;
    if (2 * rest >= divisor) rest -= divisor;
  }
  return __builtin_signbit(x) ? -rest : rest;
}

/* As doubles these are exact, so only the last cast rounds. */
float frexpf(float x, int *exponent) { return (float)frexp((double)x, exponent); }
float ldexpf(float x, int shift) { return (float)ldexp((double)x, clamped(shift, 400)); }
float logbf(float x) { return (float)logb((double)x); }
float fmodf(float x, float y) { return (float)fmod((double)x, (double)y); }
float remainderf(float x, float y) { return (float)remainder((double)x, (double)y); }

float modff(float x, float *whole) {
  *whole = __builtin_truncf(x);
  return __builtin_copysignf(x == *whole ? 0 : x - *whole, x);
}

#define EITHER_WIDTH(Real, f, bits)                                                  \
  Real scalbn##f(Real x, int shift) { return ldexp##f(x, shift); }                   \
  Real fdim##f(Real x, Real y) { return x <= y ? 0 : x - y; }                        \
  Real nan##f(const char *tag __attribute__((unused))) { return (Real)NAN; }         \
  Real nextafter##f(Real x, Real toward) {                                           \
    if (__builtin_isunordered(x, toward)) return x + toward;                         \
    if (x == toward) return toward;                                                  \
    if (x == 0) return __builtin_copysign##f(teff_u##bits##_as_f##bits(1), toward);  \
    const uint##bits##_t word = teff_f##bits##_as_u##bits(x);                        \
    return teff_u##bits##_as_f##bits((x < toward) == (x > 0) ? word + 1 : word - 1); \
  }

EITHER_WIDTH(double, , 64)
EITHER_WIDTH(float, f, 32)
