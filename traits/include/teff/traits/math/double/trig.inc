/* The tangent, and the inverse trigonometric functions of one argument. */

TEFF_IMPL_INLINE double teff_impl_tan_in_quadrant(teff_impl_pair r, uint64_t q, uint64_t sign) {
  const teff_impl_pair z = teff_impl_product(r.hi, r.hi), cube = teff_impl_product(z.hi, r.hi);
  const double p = teff_impl_sin_poly(z.hi);
  teff_impl_pair c = teff_impl_fma_pair(-r.hi / 2, r.hi, 1), s = teff_impl_fma_pair(cube.hi, p, r.hi);
  c = teff_impl_ordered_sum(c.hi, fma(z.hi * z.hi, teff_impl_cos_poly(z.hi), fma(-s.hi, r.lo, c.lo)));
  s = teff_impl_ordered_sum(s.hi, fma(r.lo, c.hi, fma(fma(z.lo, r.hi, cube.lo), p, s.lo)));
  /* An odd quadrant wants -cos(r) / sin(r). */
  const teff_impl_pair n =
      teff_impl_make_pair(teff_impl_select(q & 1, c.hi, s.hi), teff_impl_select(q & 1, c.lo, s.lo));
  const teff_impl_pair t = teff_impl_quotient(
      n, teff_impl_make_pair(teff_impl_select(q & 1, s.hi, c.hi), teff_impl_select(q & 1, s.lo, c.lo)));
  return teff_impl_flip(t.hi + t.lo, q << 63 ^ sign);
}

/* asin(a) for a up to 1 / 2; above that acos(a) / 2, which is asin(sqrt((1 - a) / 2)). */
TEFF_IMPL_INLINE teff_impl_pair teff_impl_folded_asin(double a) {
  const bool outer = a > 0.5;
  const double z = teff_impl_select(outer, fma(a, -0.5, 0.5), a * a);
  double s = a, s_lo = 0;
  if (TEFF_IMPL_RARELY(outer)) {
    const double root = sqrt(z);
    s = teff_impl_select(outer, root, a);
    s_lo = teff_impl_select(outer, fma(-root, root, z) / fma(root, 1.875, TEFF_MIN_NORMAL),
                            0); /* with the slope of asin */
  }
  return teff_impl_make_pair(s, fma(s * z, teff_impl_asin_poly(z), s_lo));
}

TEFF_IMPL_INLINE double TEFF_API(asin)(double x) {
  const bool outer = fabs(x) > 0.5;
  return teff_impl_flip(teff_impl_add_eighths(teff_impl_select(outer, 2, 0), teff_impl_select(outer, -2, 1),
                                              teff_impl_folded_asin(fabs(x))),
                        teff_f64_as_u64(x));
}

TEFF_IMPL_INLINE double TEFF_API(acos)(double x) {
  const bool outer = fabs(x) > 0.5;
  const double factor = teff_impl_flip(teff_impl_select(outer, 2, -1), teff_f64_as_u64(x));
  return teff_impl_add_eighths(teff_impl_select(outer, 2 - factor, 2), factor, teff_impl_folded_asin(fabs(x)));
}

TEFF_IMPL_INLINE double TEFF_API(atan)(double x) {
  const double a = fabs(x), y = teff_impl_angle(teff_impl_select(a > 1, 1, a), teff_impl_select(a > 1, a, 1), a > 1, 0);
  return teff_impl_flip(teff_impl_unless(a > 0x1p60, teff_impl_half_pi, y), teff_f64_as_u64(x));
}
