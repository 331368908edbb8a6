/* The inverse hyperbolic functions, each the logarithm of a number that is known to twice the precision. */

/* log(2^octaves u (1 + error)), for a positive normal u and an error of a few ulps. */
TEFF_IMPL_INLINE TEFF_REAL TEFF_OWN(corrected_log)(TEFF_REAL u, TEFF_WORD octaves, TEFF_REAL error) {
  const TEFF_WORD biased = (TEFF_BITS(u) + (TEFF_BITS(1) - TEFF_OWN(log_start)())) >> TEFF_FRACTION_BITS;
  const TEFF_REAL k =
      TEFF_FROM_BITS(TEFF_BITS(TEFF_SHIFTER) + biased + octaves) - (TEFF_SHIFTER + TEFF_PICK(1023, 127));
  const TEFF_REAL f = TEFF_OWN(add_exponent)(u, TEFF_PICK(1023, 127) - biased) - 1;
  const TEFF_PAIR l = TEFF_OWN(add_octaves)(k, TEFF_OWN(log_pair)(f, error));
  return l.hi + l.lo;
}

/* log(a + sqrt(a^2 + sign)) for a >= 0, where `sign` is 1 or -1. */
TEFF_IMPL_INLINE TEFF_REAL TEFF_OWN(log_of_root_sum)(TEFF_REAL a, TEFF_REAL sign) {
  const TEFF_REAL square = TEFF_FMA(a, a, sign), root = TEFF_SQRT(TEFF_ABS(square));
  /* What the root's square lacks. Either way, the difference with 1 is exact wherever it counts. */
  const TEFF_PAIR a2 = TEFF_OWN(product)(a, a);
  const TEFF_REAL residual =
      sign > 0 ? TEFF_FMA(-root, root, square) + TEFF_FMA(a, a, 1 - square) : TEFF_FMA(-root, root, a2.hi - 1) + a2.lo;
  TEFF_PAIR u = sign > 0 ? TEFF_OWN(ordered_sum)(root, a) : TEFF_OWN(ordered_sum)(a, root);
  /* The least normal number keeps acosh(1) from dividing by 0. */
  TEFF_REAL error = TEFF_FMA(2 * root, u.lo, residual) / TEFF_FMA(2 * root, u.hi, TEFF_MIN_NORMAL);
  const bool huge = a > TEFF_PICK(0x1p32, 0x1p16f); /* the sum is 2 a, and its square may overflow */
  if (TEFF_IMPL_RARELY(huge)) {
    u.hi = TEFF_SELECT(huge, a, u.hi);
    error = TEFF_SELECT(huge, 0, error);
  }
  return TEFF_OWN(corrected_log)(u.hi, huge, error);
}

TEFF_IMPL_INLINE TEFF_REAL TEFF_API(asinh)(TEFF_REAL x) {
  const TEFF_REAL a = TEFF_ABS(x), y = TEFF_OWN(flip)(TEFF_OWN(log_of_root_sum)(a, 1), TEFF_BITS(x));
  return TEFF_SELECT(TEFF_OWN(is_tiny)(x) | (a == TEFF_INF), x, y);
}

TEFF_IMPL_INLINE TEFF_REAL TEFF_API(acosh)(TEFF_REAL x) {
  const TEFF_REAL y = TEFF_SELECT(x == TEFF_INF, x, TEFF_OWN(log_of_root_sum)(x, -1));
  return TEFF_SELECT(x < 1, TEFF_C(NAN), y);
}

/* Half the logarithm of (1 + a) / (1 - a). One division gives both the quotient and its error. */
TEFF_IMPL_INLINE TEFF_REAL TEFF_API(atanh)(TEFF_REAL x) {
  const TEFF_REAL a = TEFF_ABS(x);
  const TEFF_PAIR n = TEFF_OWN(ordered_sum)(1, a), d = TEFF_OWN(ordered_sum)(1, -a);
  const TEFF_REAL inverse = 1 / (n.hi * d.hi), q = n.hi * n.hi * inverse;
  const TEFF_REAL residual = TEFF_FMA(-q, d.lo, TEFF_FMA(-q, d.hi, n.hi) + n.lo);
  TEFF_REAL y = TEFF_OWN(corrected_log)(q, 0, TEFF_OWN(unfused)(residual, d.hi * inverse)) / 2;
  if (TEFF_IMPL_RARELY(a >= 1)) y = TEFF_SELECT(a > 1, TEFF_C(NAN), TEFF_SELECT(a == 1, TEFF_INF, y));
  return TEFF_SELECT(TEFF_OWN(is_tiny)(x), x, TEFF_OWN(flip)(y, TEFF_BITS(x)));
}
