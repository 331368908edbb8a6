/* The exponentials, from exp(x) = 2^k exp(r) with |r| <= ln(2) / 2. */

/* x * 2^k for a k that is not huge, in two factors, of which only the second rounds. `both` is the sum of their
   biased exponents. */
TEFF_IMPL_INLINE TEFF_REAL TEFF_OWN(scale_in_halves)(TEFF_REAL x, TEFF_REAL shifted) {
  const TEFF_WORD both = TEFF_BITS(shifted) + TEFF_PICK(2046, 254), first = both >> 1 << TEFF_FRACTION_BITS;
  return x * TEFF_FROM_BITS(first) * TEFF_FROM_BITS((both << TEFF_FRACTION_BITS) - first);
}

/* x * 2^k, rounded once, for x between 2^-7 and 2 and shifted = k + TEFF_SHIFTER. A huge k overrides any x. */
TEFF_IMPL_INLINE TEFF_REAL TEFF_OWN(scale)(TEFF_REAL x, TEFF_REAL shifted) {
  const TEFF_REAL k = shifted - TEFF_SHIFTER;
  if (TEFF_IMPL_RARELY(!(TEFF_ABS(k) < TEFF_PICK(1015, 119))))
    return TEFF_OWN(unless)(TEFF_ABS(k) > TEFF_PICK(1100, 160), TEFF_SELECT(k < 0, 0, TEFF_INF),
                            TEFF_OWN(scale_in_halves)(x, shifted));
  return TEFF_OWN(add_exponent)(x, TEFF_BITS(shifted));
}

TEFF_IMPL_INLINE TEFF_REAL TEFF_API(exp)(TEFF_REAL x) {
  const TEFF_REAL shifted = TEFF_FMA(x, TEFF_OWN(log2e), TEFF_SHIFTER), k = shifted - TEFF_SHIFTER;
  const TEFF_REAL r = TEFF_FMA(k, -TEFF_OWN(ln2_lo), TEFF_FMA(k, -TEFF_OWN(ln2), x));
  return TEFF_OWN(scale)(TEFF_FMA(TEFF_FMA(TEFF_OWN(exp_poly)(r), r, TEFF_C(1)), r, TEFF_C(1)), shifted);
}

TEFF_IMPL_INLINE TEFF_REAL TEFF_API(exp2)(TEFF_REAL x) {
  const TEFF_REAL shifted = x + TEFF_SHIFTER, r = x - (shifted - TEFF_SHIFTER);
  return TEFF_OWN(scale)(TEFF_FMA(TEFF_OWN(exp2_poly)(r), r, TEFF_C(1)), shifted);
}
