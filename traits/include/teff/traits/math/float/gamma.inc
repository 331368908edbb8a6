/* The gamma function and its logarithm. They work in double, as floats would lose every digit near the logarithm's
   zeros and in the exponential, but with only the terms that a float result needs. */

/* lgamma(x) to about 2^-28, for a finite x > 0. Below 4 it is -log(1 / gamma(x)), and from there Stirling's series. */
TEFF_IMPL_INLINE double teff_impl_short_lgamma(float x) {
  const double wide = (double)x;
  double argument = wide, factor = wide - 0.5, rest = 0;
  if (x < 4) {
    argument *= fma(wide - 1, fma(wide - 2, teff_impl_short_gamma_poly(wide - 2), -0.5), 1.0);
    factor = -1;
  } else {
    const float w = teff_impl_reciprocalf(teff_impl_at_mostf(x, 0x1p60f));
    rest = (double)(w * teff_impl_stirling_polyf(w * w)) + teff_impl_log_root_two_pi - wide;
  }
  double k;
  const double f = teff_impl_split_normal(argument, teff_impl_log_start(), -teff_impl_shifted_bias(), &k) - 1;
  return fma(factor, fma(k, teff_impl_ln2, f * teff_impl_short_log_poly(f)), rest);
}

TEFF_FUNCTION float TEFF_API(lgamma)(float x) {
  if (!(x > 0 && x < INFINITY)) return (float)TEFF_IMPL_ALGORITHM(teff_lgamma)((double)x);
  return (float)teff_impl_short_lgamma(x);
}

TEFF_FUNCTION float TEFF_API(tgamma)(float x) {
  if (!(x > 0 && x < 36)) return (float)TEFF_IMPL_ALGORITHM(teff_tgamma)((double)x);
  const double l = teff_impl_short_lgamma(x), shifter = 0x1.8p52, shifted = fma(l, teff_impl_log2e, shifter);
  const double e = teff_impl_short_exp2_poly(fma(l, teff_impl_log2e, shifter - shifted));
  return (float)teff_impl_add_exponent(e, teff_f64_as_u64(shifted));
}
