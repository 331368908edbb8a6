/* What the gamma and Bessel functions share. */

/* a + b exactly, whichever is larger. */
TEFF_IMPL_INLINE teff_impl_pair teff_impl_exact_sum(double a, double b) {
  const double sum = a + b, part = sum - a;
  return teff_impl_make_pair(sum, a - (sum - part) + (b - part));
}

/* a * b to twice the precision. */
TEFF_IMPL_INLINE teff_impl_pair teff_impl_pair_product(teff_impl_pair a, teff_impl_pair b) {
  const teff_impl_pair p = teff_impl_product(a.hi, b.hi);
  return teff_impl_make_pair(p.hi, fma(a.lo, b.hi, fma(a.hi, b.lo, p.lo)));
}

/* factor * P(x - centre). The factor holds the function's zeros, so the result stays accurate beside them. */
TEFF_IMPL_INLINE double teff_impl_times_piece(teff_impl_pair factor, const teff_impl_piece *piece, double x) {
  const double *c = piece->terms, t = x - piece->centre, square = t * t;
  double even = c[16], odd = c[15];
  TEFF_IMPL_UNROLL
  for (int i = 14; i > 2; i -= 2) {
    even = fma(even, square, c[i]);
    odd = fma(odd, square, c[i - 1]);
  }
  const teff_impl_pair p = teff_impl_fma_pair(fma(fma(fma(even, t, odd), t, c[2]), t, c[1]), t, c[0]);
  return fma(factor.hi, p.hi, fma(factor.hi, p.lo + piece->first_lo, factor.lo * p.hi));
}
