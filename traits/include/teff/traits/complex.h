/* Complex numbers with the layout of C's, which the GPU compilers lack, and arithmetic that gives the same bits. */
#ifndef TEFF_TRAITS_COMPLEX_H
#define TEFF_TRAITS_COMPLEX_H

#include <teff/traits/cast.h>
#include <teff/traits/math.h>
#include <teff/traits/numeric.h>

#include <math.h>

#include <teff/traits/hide_macros.inc>

/* As float _Complex and double _Complex lie in memory. */
typedef struct {
  float re, im;
} teff_c32;

typedef struct {
  double re, im;
} teff_c64;

/* Making one, and arithmetic. No product is fused with a sum. */

TEFF_IMPL_INLINE teff_c32 teff_c32_make(float re, float im) {
  const teff_c32 z = {re, im};
  return z;
}

TEFF_IMPL_INLINE teff_c32 teff_c32_neg(teff_c32 z) { return teff_c32_make(-z.re, -z.im); }
TEFF_IMPL_INLINE teff_c32 teff_c32_conj(teff_c32 z) { return teff_c32_make(z.re, -z.im); }
TEFF_IMPL_INLINE teff_c32 teff_c32_add(teff_c32 a, teff_c32 b) { return teff_c32_make(a.re + b.re, a.im + b.im); }
TEFF_IMPL_INLINE teff_c32 teff_c32_sub(teff_c32 a, teff_c32 b) { return teff_c32_make(a.re - b.re, a.im - b.im); }
TEFF_IMPL_INLINE float teff_c32_abs(teff_c32 z) { return teff_hypotf(z.re, z.im); }

TEFF_IMPL_INLINE teff_c32 teff_c32_scale(teff_c32 z, float factor) {
  return teff_c32_make(teff_impl_unfusedf(z.re, factor), teff_impl_unfusedf(z.im, factor));
}

TEFF_IMPL_INLINE teff_c32 teff_c32_mul(teff_c32 a, teff_c32 b) {
  return teff_c32_make(teff_impl_unfusedf(a.re, b.re) - teff_impl_unfusedf(a.im, b.im),
                       teff_impl_unfusedf(a.re, b.im) + teff_impl_unfusedf(a.im, b.re));
}

TEFF_IMPL_INLINE teff_c64 teff_c64_make(double re, double im) {
  const teff_c64 z = {re, im};
  return z;
}

TEFF_IMPL_INLINE teff_c64 teff_c64_neg(teff_c64 z) { return teff_c64_make(-z.re, -z.im); }
TEFF_IMPL_INLINE teff_c64 teff_c64_conj(teff_c64 z) { return teff_c64_make(z.re, -z.im); }
TEFF_IMPL_INLINE teff_c64 teff_c64_add(teff_c64 a, teff_c64 b) { return teff_c64_make(a.re + b.re, a.im + b.im); }
TEFF_IMPL_INLINE teff_c64 teff_c64_sub(teff_c64 a, teff_c64 b) { return teff_c64_make(a.re - b.re, a.im - b.im); }
TEFF_IMPL_INLINE double teff_c64_abs(teff_c64 z) { return teff_hypot(z.re, z.im); }

TEFF_IMPL_INLINE teff_c64 teff_c64_scale(teff_c64 z, double factor) {
  return teff_c64_make(teff_impl_unfused(z.re, factor), teff_impl_unfused(z.im, factor));
}

TEFF_IMPL_INLINE teff_c64 teff_c64_mul(teff_c64 a, teff_c64 b) {
  return teff_c64_make(teff_impl_unfused(a.re, b.re) - teff_impl_unfused(a.im, b.im),
                       teff_impl_unfused(a.re, b.im) + teff_impl_unfused(a.im, b.re));
}

/* ab + cd with a relative error of at most 2^-52, however much cancels (Kahan's method). */
TEFF_IMPL_INLINE double teff_impl_two_products(double a, double b, double c, double d) {
  const double cd = c * d;
  return fma(a, b, cd) - fma(-c, d, cd);
}

/* The same for any finite factors, as the result times 2^*exponent. */
TEFF_FUNCTION double teff_impl_two_products_scaled(double a, double b, double c, double d, int *exponent) {
  int ea, eb, ec, ed;
  a = frexp(a, &ea), b = frexp(b, &eb), c = frexp(c, &ec), d = frexp(d, &ed);
  const int first = ea + eb, second = ec + ed;
  /* A product of zero has no say in the scale. */
  const int shift = a * b == 0 || c * d == 0 ? 0 : first - second;
  *exponent = shift > 0 || c * d == 0 ? first : second;
  return teff_impl_two_products(shift < 0 ? ldexp(a, shift) : a, b, shift > 0 ? ldexp(c, -shift) : c, d);
}

TEFF_IMPL_INLINE bool teff_impl_c64_is_finite(teff_c64 z) { return fabs(z.re) < HUGE_VAL && fabs(z.im) < HUGE_VAL; }

/* Where an infinite z points, with parts of 0 or 1. Any other z gives zeros. */
TEFF_IMPL_INLINE teff_c64 teff_impl_c64_direction(teff_c64 z) {
  return teff_c64_make(copysign(fabs(z.re) == HUGE_VAL ? 1.0 : 0.0, z.re),
                       copysign(fabs(z.im) == HUGE_VAL ? 1.0 : 0.0, z.im));
}

/* Division by zero, or with a part that is not finite, by the rules of C's Annex G. */
TEFF_FUNCTION teff_c64 teff_impl_c64_div_special(teff_c64 a, teff_c64 b) {
  if (b.re == 0 && b.im == 0) return teff_c64_scale(a, copysign(HUGE_VAL, b.re));
  if (teff_impl_c64_is_finite(b))
    return teff_c64_scale(teff_c64_mul(teff_impl_c64_direction(a), teff_c64_conj(b)), HUGE_VAL);
  const teff_c64 direction = teff_impl_c64_direction(b), signs = teff_c64_mul(a, teff_c64_conj(direction));
  if (teff_impl_c64_is_finite(a) && (direction.re != 0 || direction.im != 0))
    return teff_c64_make(copysign(0.0, signs.re), copysign(0.0, signs.im));
  return teff_c64_make(teff_quiet_NaN(double), teff_quiet_NaN(double));
}

/* Each of the three sums keeps its own exponent, so a part of the quotient survives even if the other dwarfs it. */
TEFF_FUNCTION __attribute__((cold)) teff_c64 teff_impl_c64_div_scaled(teff_c64 a, teff_c64 b) {
  if (!teff_impl_c64_is_finite(a) || !teff_impl_c64_is_finite(b) || (b.re == 0 && b.im == 0))
    return teff_impl_c64_div_special(a, b);
  int re_exponent, im_exponent, norm_exponent;
  const double re = teff_impl_two_products_scaled(a.re, b.re, a.im, b.im, &re_exponent);
  const double im = teff_impl_two_products_scaled(a.im, b.re, -a.re, b.im, &im_exponent);
  const double norm = teff_impl_two_products_scaled(b.re, b.re, b.im, b.im, &norm_exponent);
  return teff_c64_make(ldexp(re / norm, re_exponent - norm_exponent), ldexp(im / norm, im_exponent - norm_exponent));
}

/* Whether a product of two such numbers, and its rounding error, are sure to be in range. */
TEFF_IMPL_INLINE bool teff_impl_is_moderate(double x) { return fabs(x) < 0x1p480 && (fabs(x) > 0x1p-480 || x == 0); }

/* a / b. Parts that are huge or tiny are scaled first. */
TEFF_IMPL_INLINE teff_c64 teff_c64_div(teff_c64 a, teff_c64 b) {
  const double norm = teff_impl_two_products(b.re, b.re, b.im, b.im);
  if (norm == 0 || !teff_impl_is_moderate(a.re) || !teff_impl_is_moderate(a.im) || !teff_impl_is_moderate(b.re) ||
      !teff_impl_is_moderate(b.im))
    return teff_impl_c64_div_scaled(a, b);
  return teff_c64_make(teff_impl_two_products(a.re, b.re, a.im, b.im) / norm,
                       teff_impl_two_products(a.im, b.re, -a.re, b.im) / norm);
}

/* As doubles, the products are exact and in range. */
TEFF_IMPL_INLINE teff_c32 teff_c32_div(teff_c32 a, teff_c32 b) {
  const teff_c64 x = {(double)a.re, (double)a.im}, y = {(double)b.re, (double)b.im};
  const teff_c64 top = teff_c64_mul(x, teff_c64_conj(y));
  const double norm = y.re * y.re + y.im * y.im;
  const bool ordinary = norm > 0 && teff_impl_c64_is_finite(top);
  const teff_c64 z = ordinary ? teff_c64_make(top.re / norm, top.im / norm) : teff_impl_c64_div_special(x, y);
  return teff_c32_make(teff_f64_to_f32_rn(z.re), teff_f64_to_f32_rn(z.im));
}

/* A large real part is taken in steps, as e^re may overflow where its product with a sine or cosine does not. */
TEFF_FUNCTION teff_c32 teff_c32_exp(teff_c32 z) {
  if (z.im == 0) return teff_c32_make(teff_expf(z.re), z.im);
  if (fabsf(z.re) == teff_infinity(float) && !(fabsf(z.im) < teff_infinity(float)))
    return z.re < 0 ? teff_c32_make(0, 0) : teff_c32_make(z.re, teff_quiet_NaN(float));
  teff_c32 turn;
  teff_sincosf(z.im, &turn.im, &turn.re);
  for (int step = 0; step < 2 && z.re > 88; step++) {
    turn = teff_c32_scale(turn, 0x1.f1056ep+126f); /* e^88 */
    z.re -= 88;
  }
  return teff_c32_scale(turn, teff_expf(z.re));
}

TEFF_FUNCTION teff_c64 teff_c64_exp(teff_c64 z) {
  if (z.im == 0) return teff_c64_make(teff_exp(z.re), z.im);
  if (fabs(z.re) == teff_infinity(double) && !(fabs(z.im) < teff_infinity(double)))
    return z.re < 0 ? teff_c64_make(0, 0) : teff_c64_make(z.re, teff_quiet_NaN(double));
  teff_c64 turn;
  teff_sincos(z.im, &turn.im, &turn.re);
  for (int step = 0; step < 2 && z.re > 709; step++) {
    turn = teff_c64_scale(turn, 0x1.d422d2be5dc9bp+1022); /* e^709 */
    z.re -= 709;
  }
  return teff_c64_scale(turn, teff_exp(z.re));
}

#include <teff/traits/restore_macros.inc>

#endif
