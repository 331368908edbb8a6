/* The algorithms behind <complex.h>, for doubles, with the special values of C's Annex G. The square root and the
   inverse functions follow Kahan, "Branch cuts for complex elementary functions". */
#ifndef TEFF_TRAITS_LIBM_COMPLEX_FUNCTIONS_H
#define TEFF_TRAITS_LIBM_COMPLEX_FUNCTIONS_H

#include <teff/traits/complex.h>

/* The larger magnitude of the parts. An infinity beats a NaN, and a NaN a number. */
TEFF_FUNCTION double teff_impl_larger_part(teff_c64 z) {
  const double x = fabs(z.re), y = fabs(z.im);
  return x == HUGE_VAL || y == HUGE_VAL ? HUGE_VAL : x > y || x != x ? x : y;
}

/* Mirrors in the diagonal, which turns each odd hyperbolic function into its circular twin, and back. */
TEFF_FUNCTION teff_c64 teff_impl_mirrored(teff_c64 z) { return teff_c64_make(z.im, z.re); }

TEFF_FUNCTION teff_impl_pair teff_impl_any_sum(double a, double b) {
  return fabs(a) < fabs(b) ? teff_impl_ordered_sum(b, a) : teff_impl_ordered_sum(a, b);
}

/* |z|^2 - 1, which keeps its accuracy beside the unit circle. */
TEFF_FUNCTION double teff_impl_norm_less_one(teff_c64 z) {
  const double x = teff_impl_larger_part(z), y = x == fabs(z.re) ? z.im : z.re;
  const teff_impl_pair xx = teff_impl_product(x, x), yy = teff_impl_product(y, y);
  const teff_impl_pair first = teff_impl_any_sum(xx.hi, -1), second = teff_impl_any_sum(first.hi, yy.hi);
  const teff_impl_pair low = teff_impl_any_sum(xx.lo, yy.lo), all = teff_impl_any_sum(second.hi, low.hi);
  return all.hi + first.lo + (second.lo + all.lo + low.lo);
}

TEFF_FUNCTION double teff_impl_log_modulus(teff_c64 z) {
  const double size = teff_impl_larger_part(z);
  if (size >= 0.5 && size <= 2) return teff_log1p(teff_impl_norm_less_one(z)) / 2;
  const double octaves = size > 0x1p1000 ? 64 : size < 0x1p-1000 ? -64 : 0;
  const double scale = octaves > 0 ? 0x1p-64 : octaves < 0 ? 0x1p64 : 1;
  return teff_log(teff_c64_abs(teff_c64_scale(z, scale))) + octaves * teff_impl_ln2;
}

TEFF_FUNCTION teff_c64 teff_impl_cexp(teff_c64 z) { return teff_c64_exp(z); }

TEFF_FUNCTION teff_c64 teff_impl_clog(teff_c64 z) {
  return teff_c64_make(teff_impl_log_modulus(z), teff_atan2(z.im, z.re));
}

TEFF_FUNCTION teff_c64 teff_impl_csqrt(teff_c64 z) {
  const double size = teff_impl_larger_part(z);
  if (size == 0) return teff_c64_make(0, z.im);
  if (fabs(z.im) == HUGE_VAL) return teff_c64_make(HUGE_VAL, z.im);
  const double scale = size > 0x1p1000 ? 0.5 : size < 0x1p-1000 ? 0x1p54 : 1;
  const teff_c64 scaled = teff_c64_scale(z, scale * scale);
  const double large = sqrt((fabs(scaled.re) + teff_c64_abs(scaled)) / 2) / scale, small = fabs(z.im) / (2 * large);
  return z.re < 0 ? teff_c64_make(small, copysign(large, z.im)) : teff_c64_make(large, copysign(small, z.im));
}

/* cosh z, or sinh z if `odd`. */
TEFF_FUNCTION teff_c64 teff_impl_cosh_or_sinh(teff_c64 z, bool odd) {
  if (fabs(z.re) > 709) {
    /* Half of e^|x|, in two factors, as that alone may overflow. */
    const teff_c64 both = teff_c64_scale(teff_c64_exp(teff_c64_make(fabs(z.re) - 64, z.im)), 0x1.425982cf597cdp+91);
    const double sign = copysign(1, z.re);
    return odd ? teff_c64_make(sign * both.re, both.im) : teff_c64_make(both.re, sign * both.im);
  }
  double sine, cosine;
  teff_sincos(z.im, &sine, &cosine);
  const double sinh_x = teff_sinh(z.re), cosh_x = teff_cosh(z.re);
  const teff_c64 w =
      odd ? teff_c64_make(sinh_x * cosine, cosh_x * sine) : teff_c64_make(cosh_x * cosine, sinh_x * sine);
  /* A factor of zero beats a NaN. */
  const bool re_is_zero = odd && z.re == 0, im_is_zero = z.im == 0 || (!odd && z.re == 0);
  return teff_c64_make(re_is_zero && w.re != 0 ? z.re : w.re, im_is_zero && w.im != 0 ? (odd ? z.im : 0) : w.im);
}

TEFF_FUNCTION teff_c64 teff_impl_ccosh(teff_c64 z) { return teff_impl_cosh_or_sinh(z, false); }
TEFF_FUNCTION teff_c64 teff_impl_csinh(teff_c64 z) { return teff_impl_cosh_or_sinh(z, true); }
TEFF_FUNCTION teff_c64 teff_impl_ccos(teff_c64 z) { return teff_impl_ccosh(teff_c64_make(-z.im, z.re)); }

TEFF_FUNCTION teff_c64 teff_impl_ctanh(teff_c64 z) {
  if (z.im == 0) return teff_c64_make(teff_tanh(z.re), z.im);
  if (!(fabs(z.im) < HUGE_VAL))
    return fabs(z.re) == HUGE_VAL ? teff_c64_make(copysign(1, z.re), copysign(0, z.im))
                                  : teff_c64_make(z.re == 0 ? z.re : (double)NAN, (double)NAN);
  double sine, cosine;
  teff_sincos(z.im, &sine, &cosine);
  if (fabs(z.re) > 22) {
    const double decay = teff_exp(-fabs(z.re));
    return teff_c64_make(copysign(1, z.re), 4 * sine * cosine * decay * decay);
  }
  const double sinh_x = teff_sinh(z.re), norm = teff_impl_two_products(sinh_x, sinh_x, cosine, cosine);
  return teff_c64_make(sinh_x / norm * teff_cosh(z.re), sine / norm * cosine);
}

/* The arc sine and arc cosine share the size of their imaginary part. Each real part is the angle of a point. */
typedef struct {
  teff_c64 of_sine, of_cosine;
  double cosine_factor, height;
} teff_impl_arcs;

TEFF_FUNCTION teff_impl_arcs teff_impl_find_arcs(teff_c64 z) {
  const double y = fabs(z.im);
  if (teff_impl_larger_part(z) > 0x1p28) {
    const teff_impl_arcs far = {{y, z.re}, {z.re, y}, 1, teff_impl_log_modulus(z) + teff_impl_ln2};
    return far;
  }
  const teff_c64 a = teff_impl_csqrt(teff_c64_make(1 - z.re, y)), b = teff_impl_csqrt(teff_c64_make(1 + z.re, y));
  const teff_impl_arcs near = {{teff_impl_two_products(a.re, b.re, a.im, b.im), z.re},
                               {b.re, a.re},
                               2,
                               teff_asinh(teff_impl_two_products(a.re, b.im, a.im, b.re))};
  return near;
}

TEFF_FUNCTION teff_c64 teff_impl_casin(teff_c64 z) {
  const teff_impl_arcs arcs = teff_impl_find_arcs(z);
  return teff_c64_make(z.re == 0 ? z.re : teff_atan2(arcs.of_sine.im, arcs.of_sine.re), copysign(arcs.height, z.im));
}

TEFF_FUNCTION teff_c64 teff_impl_cacos(teff_c64 z) {
  const teff_impl_arcs arcs = teff_impl_find_arcs(z);
  const double angle = arcs.cosine_factor * teff_atan2(arcs.of_cosine.im, arcs.of_cosine.re);
  return teff_c64_make(z.re == 0 ? teff_impl_half_pi : angle, -copysign(arcs.height, z.im));
}

TEFF_FUNCTION teff_c64 teff_impl_cacosh(teff_c64 z) {
  const teff_c64 w = teff_impl_cacos(z);
  return teff_c64_make(fabs(w.im), copysign(w.re, z.im));
}

TEFF_FUNCTION teff_c64 teff_impl_catanh(teff_c64 z) {
  const double x = fabs(z.re), y = fabs(z.im), size = teff_impl_larger_part(z);
  if (size > 0x1p60) {
    const double half = teff_hypot(x / 2, y / 2), re = size == HUGE_VAL ? 0 : x / half / 4 / half;
    return teff_c64_make(copysign(re, z.re), y == y ? copysign(teff_impl_half_pi, z.im) : y);
  }
  const double re = x == 0                  ? 0
                    : x == 1 && y < 0x1p-30 ? (teff_impl_ln2 - teff_log(y)) / 2
                                            : teff_log1p(4 * x / teff_impl_two_products(1 - x, 1 - x, y, y)) / 4;
  return teff_c64_make(copysign(re, z.re), teff_atan2(2 * z.im, 0 - teff_impl_norm_less_one(z)) / 2);
}

#define TEFF_IMPL_MIRROR(name, twin) \
  TEFF_FUNCTION teff_c64 name(teff_c64 z) { return teff_impl_mirrored(twin(teff_impl_mirrored(z))); }
TEFF_IMPL_MIRROR(teff_impl_csin, teff_impl_csinh)
TEFF_IMPL_MIRROR(teff_impl_ctan, teff_impl_ctanh)
TEFF_IMPL_MIRROR(teff_impl_casinh, teff_impl_casin)
TEFF_IMPL_MIRROR(teff_impl_catan, teff_impl_catanh)

TEFF_FUNCTION teff_c64 teff_impl_without_nans(teff_c64 z) {
  /* NOLINTNEXTLINE(misc-redundant-expression) */
  return teff_c64_make(z.re == z.re ? z.re : copysign(0, z.re), z.im == z.im ? z.im : copysign(0, z.im));
}

/* a * b, where the schoolbook formula gave two NaNs. It is infinite if a factor is, or if a term `overflowed`. */
TEFF_FUNCTION teff_c64 teff_impl_recover_product(teff_c64 a, teff_c64 b, bool overflowed) {
  const bool a_is_infinite = teff_impl_larger_part(a) == HUGE_VAL, b_is_infinite = teff_impl_larger_part(b) == HUGE_VAL;
  if (!a_is_infinite && !b_is_infinite && !overflowed) return teff_c64_make((double)NAN, (double)NAN);
  const teff_c64 x = a_is_infinite ? teff_impl_c64_direction(a) : teff_impl_without_nans(a);
  const teff_c64 y = b_is_infinite ? teff_impl_c64_direction(b) : teff_impl_without_nans(b);
  return teff_c64_scale(teff_c64_mul(x, y), HUGE_VAL);
}

#endif
