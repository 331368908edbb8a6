/* Powers of ten, from 10^x = 2^k exp(t). The error is below 1 ulp, so those that the type can hold are exact. */

TEFF_IMPL_INLINE TEFF_REAL TEFF_API(exp10)(TEFF_REAL x) {
#if TEFF_PICK(1, 0)
  teff_impl_pair t = teff_impl_product(x, teff_impl_ln10);
  t.lo = fma(x, teff_impl_ln10_lo, t.lo);
  double shifted;
  const double e = teff_impl_exp_pair(t, &shifted).hi;
#else
  /* In float, two words for the linear term alone give each whole power its nearest number. Here r is exact. */
  const float shifted = fmaf(x, teff_impl_ln10f * teff_impl_log2ef, TEFF_SHIFTER), k = shifted - TEFF_SHIFTER;
  const float r = fmaf(k, -teff_impl_log10_2f, x);
  const float small = fmaf(r, teff_impl_ln10_lof, k * (-teff_impl_log10_2_lof * teff_impl_ln10f));
  const float t = fmaf(r, teff_impl_ln10f, small);
  const teff_impl_pairf head = teff_impl_fma_pairf(r, teff_impl_ln10f, 1);
  const float e = head.hi + fmaf(t * t, teff_impl_exp_polyf(t), head.lo + small);
#endif
  return TEFF_OWN(scale)(e, shifted);
}
