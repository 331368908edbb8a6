/* The Bessel functions of the first kind, of orders 0 and 1. They work in double, as floats would lose every digit near
   their zeros, but with only the terms that a float result needs. */

/* For a below 11, as a polynomial times factors that hold the three zeros there. The square is exact. */
TEFF_IMPL_INLINE double teff_impl_near_besself(double a, uint32_t order) {
  const double z = a * a, *zeros = order ? teff_impl_j1_square_zeros : teff_impl_j0_square_zeros;
  const double p = order ? a * teff_impl_short_j1_poly(z) : teff_impl_short_j0_poly(z);
  return (z - zeros[0]) * (z - zeros[1]) * (z - zeros[2]) * p;
}

/* For x from 11 to 2^17, as size / sqrt(x) * sin(x + shift + (1 - 2 order) pi / 4). Only the shift needs all of a
   double's bits. One float gives both the root and the reciprocal. */
TEFF_IMPL_INLINE double teff_impl_far_besself(float x, uint32_t order) {
  const double a = (double)x, guess = (double)teff_impl_reciprocalf(teff_impl_rootf(x)), square = guess * guess;
  const double lack = fma(-a, square, 1.0), w = fma(fma(lack, lack, lack), square, square), z = w * w;
  const double shift = w * (order ? teff_impl_short_j1_shift_poly(z) : teff_impl_short_j0_shift_poly(z));
  const double size = order ? teff_impl_short_j1_size_poly(z) : teff_impl_short_j0_size_poly(z);
  const double offset = order ? -0.25 : 0.25, shifter = 0x1.8p52;
  const double shifted = fma(a, teff_impl_two_over_pi / 2, offset) + shifter, turns = shifter - shifted + offset;
  const double r = fma(turns, 2 * teff_impl_half_pi, a) + fma(turns, 2 * teff_impl_half_pi_lo, shift);
  const double y = guess * fma(lack, teff_impl_root_two_over_pi / 2, size) * r * teff_impl_short_sin_poly(r * r);
  return teff_impl_flip(y, teff_f64_as_u64(shifted) << 63);
}

TEFF_IMPL_INLINE float teff_impl_besself(float a, uint32_t order) {
  return (float)(a < 11        ? teff_impl_near_besself((double)a, order)
                 : a < 0x1p17f ? teff_impl_far_besself(a, order)
                               : teff_impl_far_bessel((double)a, order));
}

TEFF_FUNCTION float TEFF_API(j0)(float x) { return teff_impl_besself(fabsf(x), 0); }
TEFF_FUNCTION float TEFF_API(j1)(float x) {
  return teff_impl_flipf(teff_impl_besself(fabsf(x), 1), teff_f32_as_u32(x));
}
