/* Powers of ten. The error is well below 1 ulp, so those that the type can hold are exact. */

TEFF_IMPL_INLINE TEFF_REAL TEFF_API(exp10)(TEFF_REAL x) {
  TEFF_PAIR t = TEFF_OWN(product)(x, TEFF_OWN(ln10));
  t.lo = TEFF_FMA(x, TEFF_OWN(ln10_lo), t.lo);
  TEFF_REAL shifted;
  const TEFF_REAL e = TEFF_OWN(exp_pair)(t, &shifted).hi;
  return TEFF_OWN(scale)(e, shifted);
}
