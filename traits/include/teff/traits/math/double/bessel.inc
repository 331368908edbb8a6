/* The Bessel functions of the first kind, of orders 0 and 1. */

/* For a from 1 to 24, in pieces of length pi that each hold one zero. */
TEFF_IMPL_INLINE double teff_impl_middle_bessel(double a, uint32_t order) {
  const int i = (int)fma(a, teff_impl_two_over_pi / 2, order ? 0.25 : -0.25);
  const double *zero = (order ? teff_impl_j1_zeros : teff_impl_j0_zeros) + (ptrdiff_t)2 * i;
  return teff_impl_times_piece(teff_impl_ordered_sum(a - zero[0], -zero[1]),
                               order ? &teff_impl_j1_pieces[i] : &teff_impl_j0_pieces[i], a);
}

/* For a from 24 up, as sqrt(2 / (pi a)) (1 + swell) cos(a + shift - (2 order + 1) pi / 4). The angle is kept to twice
   the precision, because near a zero only its last bits are left. */
TEFF_FUNCTION double teff_impl_far_bessel(double a, uint32_t order) {
  if (!(a < (double)INFINITY)) return 1 / a;
  const double w = 1 / a, z = w * w, lead = order ? 0.375 : -0.125;
  const teff_impl_pair shift = teff_impl_product(lead, w);
  const double curve = order ? teff_impl_j1_shift_poly(z) : teff_impl_j0_shift_poly(z);
  const double swell = order ? teff_impl_j1_swell_poly(z) : teff_impl_j0_swell_poly(z);

  uint64_t quadrant;
  const teff_impl_pair r = teff_impl_reduce_angle(a, &quadrant), sum = teff_impl_exact_sum(r.hi, shift.hi);
  /* The odd eighth of a turn is taken towards 0, and the quadrant makes up for it. */
  const uint64_t sign = teff_f64_as_u64(sum.hi);
  const teff_impl_pair angle = teff_impl_ordered_sum(teff_impl_flip(-teff_impl_quarter_pi, sign), sum.hi);
  const double lows = angle.lo + teff_impl_flip(-teff_impl_quarter_pi_lo, sign) + (r.lo + sum.lo + shift.lo);
  const double rest = fma(w, fma(z, curve, lead * fma(-w, a, 1.0)), lows);
  const double wave =
      teff_impl_sin_in_quadrant(teff_impl_ordered_sum(angle.hi, rest), quadrant + 1 - order - (sign >> 63), 0);

  const double root = sqrt(teff_impl_two_over_pi * w);
  const teff_impl_pair half_way = teff_impl_product(root, a);
  const double residual =
      fma(-half_way.lo, root, fma(-half_way.hi, root, teff_impl_two_over_pi)) + teff_impl_two_over_pi_lo;
  return fma(root, wave, root * fma(residual, teff_impl_quarter_pi, z * swell) * wave);
}

TEFF_FUNCTION double TEFF_IMPL_ALGORITHM(teff_j0)(double x) {
  const double a = fabs(x);
  if (a < 1) return fma(a * a, teff_impl_j0_poly(a * a), 1.0);
  return a < 24 ? teff_impl_middle_bessel(a, 0) : teff_impl_far_bessel(a, 0);
}

TEFF_FUNCTION double TEFF_IMPL_ALGORITHM(teff_j1)(double x) {
  const double a = fabs(x);
  const double y = a < 1    ? fma(a, 0.5, a * a * a * teff_impl_j1_poly(a * a))
                   : a < 24 ? teff_impl_middle_bessel(a, 1)
                            : teff_impl_far_bessel(a, 1);
  return teff_impl_flip(y, teff_f64_as_u64(x));
}
