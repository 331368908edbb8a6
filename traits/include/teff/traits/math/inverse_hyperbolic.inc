/* asinh and acosh, each the logarithm of a number that is known to twice the precision. */

/* log(a + sqrt(a^2 + sign)), where `sign` is 1 or -1. Below the number whose bits are `first`, it is `below`. */
TEFF_IMPL_INLINE TEFF_REAL TEFF_OWN(log_of_root_sum)(TEFF_REAL a, TEFF_REAL sign, TEFF_WORD first, TEFF_REAL below) {
  const TEFF_REAL square = TEFF_FMA(a, a, sign), root = TEFF_OWN(root)(TEFF_ABS(square));
  /* What the root's square lacks. Either way, the difference with 1 is exact wherever it counts. */
  const TEFF_PAIR a2 = TEFF_OWN(product)(a, a);
  const TEFF_REAL residual =
      sign > 0 ? TEFF_FMA(-root, root, square) + TEFF_FMA(a, a, 1 - square) : TEFF_FMA(-root, root, a2.hi - 1) + a2.lo;
  const TEFF_PAIR sum = sign > 0 ? TEFF_OWN(ordered_sum)(root, a) : TEFF_OWN(ordered_sum)(a, root);
  TEFF_REAL u = sum.hi, offset = -TEFF_OWN(shifted_bias)();
  const TEFF_REAL lack = TEFF_FMA(2 * root, sum.lo, residual), whole = 2 * root * u;
  TEFF_REAL extra = TEFF_PICK(lack / whole, teff_impl_unfusedf(lack, teff_impl_reciprocalf(whole)));
  /* Beyond `last` the sum is 2 a, and the square may overflow. */
  const TEFF_WORD last = TEFF_BITS(TEFF_PICK(0x1p32, 0x1p16f));
  if (TEFF_IMPL_SPECIAL(!TEFF_OWN(is_among)(TEFF_BITS(a), first, last + 1 - first))) {
    u = TEFF_SELECT(a > 2, a, 1);
    offset += TEFF_SELECT(a > 2, 1, 0);
    extra = TEFF_SELECT(a > 2, TEFF_SELECT(a == TEFF_INF, a, 0), below);
  }
  return TEFF_OWN(corrected_log)(u, offset, extra);
}

TEFF_IMPL_INLINE TEFF_REAL TEFF_API(asinh)(TEFF_REAL x) {
  const TEFF_REAL a = TEFF_ABS(x);
  const TEFF_WORD least_curved = TEFF_BITS(TEFF_PICK(0x1p-27, 0x1p-13f));
  return TEFF_OWN(flip)(TEFF_OWN(log_of_root_sum)(a, 1, least_curved, a), TEFF_BITS(x));
}

TEFF_IMPL_INLINE TEFF_REAL TEFF_API(acosh)(TEFF_REAL x) {
  return TEFF_OWN(log_of_root_sum)(x, -1, TEFF_BITS(1) + 1, TEFF_SELECT(x == 1, 0, TEFF_C(NAN)));
}
