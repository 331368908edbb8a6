/* The cube root. */

TEFF_IMPL_INLINE double TEFF_API(cbrt)(double x) {
  double k;
  const double m = teff_impl_split(fabs(x), teff_f64_as_u64(1), &k);
  const double third = 1.0 / 3, shifted = fma(k - 1, third, TEFF_SHIFTER), left = fma(shifted - TEFF_SHIFTER, -3.0, k);
  const double a = m * teff_impl_select(left == 2, 4, left + 1);
  /* Newton's method for the inverse root needs no division. One more step, with an exact residual, gives the root. */
  double inverse =
      teff_impl_cbrt_poly(m) * teff_impl_select(left == 2, 0.6299605249474366, fma(left, -0.2062994740159002, 1.0));
  inverse = fma(fma(-a * inverse, inverse * inverse, 1.0), inverse * third, inverse);
  const double slope = inverse * inverse, root = a * slope;
  const teff_impl_pair square = teff_impl_product(root, root);
  const double better = fma(fma(-square.lo, root, fma(-square.hi, root, a)), slope * third, root);
  return teff_impl_select(fabs(k) < TEFF_INF,
                          teff_impl_flip(teff_impl_add_exponent(better, teff_f64_as_u64(shifted)), teff_f64_as_u64(x)),
                          x);
}
