/* The exponentials and the hyperbolic functions, all from exp(x) = 2^k exp(r) with |r| <= ln(2) / 2. */

/* x * 2^k, rounded once, for x between 2^-7 and 2 and shifted = k + TEFF_SHIFTER. A huge k overrides any x. */
TEFF_IMPL_INLINE TEFF_REAL TEFF_OWN(scale)(TEFF_REAL x, TEFF_REAL shifted) {
  const TEFF_REAL k = shifted - TEFF_SHIFTER, huge = TEFF_PICK(1100, 160);
  const TEFF_WORD n = TEFF_BITS(shifted);
  if (TEFF_IMPL_RARELY(!(TEFF_ABS(k) < TEFF_PICK(1015, 119)))) {
    const TEFF_REAL y = x * TEFF_OWN(add_exponent)(1, n >> 1) * TEFF_OWN(add_exponent)(1, n - (n >> 1));
    return TEFF_SELECT(k < -huge, 0, TEFF_SELECT(k > huge, TEFF_INF, y));
  }
  return TEFF_OWN(add_exponent)(x, n);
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

/* exp(x) / 2^k, normalised and good to a tenth of an ulp, for |x| < 800. Sets `shifted` to k + TEFF_SHIFTER. */
TEFF_IMPL_INLINE TEFF_PAIR TEFF_OWN(exp_pair)(TEFF_PAIR x, TEFF_REAL *shifted) {
  *shifted = TEFF_FMA(x.hi, TEFF_OWN(log2e), TEFF_SHIFTER);
  const TEFF_REAL k = *shifted - TEFF_SHIFTER;
  const TEFF_PAIR r = TEFF_OWN(ordered_sum)(TEFF_FMA(k, -TEFF_OWN(ln2), x.hi), TEFF_FMA(k, -TEFF_OWN(ln2_lo), x.lo));
  const TEFF_PAIR quadratic = TEFF_OWN(fma_pair)(r.hi / 2, r.hi, r.hi), head = TEFF_OWN(ordered_sum)(1, quadratic.hi);
  const TEFF_REAL small = TEFF_FMA(r.lo, head.hi, head.lo + quadratic.lo);
  return TEFF_OWN(ordered_sum)(head.hi, TEFF_FMA(r.hi * r.hi * r.hi, TEFF_OWN(expm1_poly)(r.hi), small));
}

/* exp(x) / 4 for x above -50. The quarter is finite wherever cosh is, and beyond that is large enough to overflow. */
TEFF_IMPL_INLINE TEFF_PAIR TEFF_OWN(quarter_exp)(TEFF_REAL x) {
  TEFF_REAL shifted;
  const TEFF_PAIR e =
      TEFF_OWN(exp_pair)(TEFF_OWN(make_pair)(TEFF_OWN(at_most)(x, TEFF_PICK(710.625, 89.5f)), 0), &shifted);
  const TEFF_REAL factor = TEFF_OWN(add_exponent)(TEFF_C(0.25), TEFF_BITS(shifted));
  return TEFF_OWN(make_pair)(e.hi * factor, e.lo * factor);
}

/* Below this, x^2 is lost beside 1. */
TEFF_IMPL_INLINE bool TEFF_OWN(is_tiny)(TEFF_REAL x) { return TEFF_ABS(x) < TEFF_PICK(0x1p-27, 0x1p-13f); }

TEFF_IMPL_INLINE TEFF_REAL TEFF_API(expm1)(TEFF_REAL x) {
  const TEFF_PAIR e = TEFF_OWN(quarter_exp)(TEFF_SELECT(x < -45, -45, x));
  const TEFF_REAL quarter = TEFF_C(0.25);
  const TEFF_PAIR d = TEFF_OWN(ordered_sum)(TEFF_SELECT(x < 0, -quarter, e.hi), TEFF_SELECT(x < 0, e.hi, -quarter));
  const TEFF_REAL series = TEFF_OWN(flip)(TEFF_FMA(x / 2, TEFF_ABS(x), TEFF_ABS(x)), TEFF_BITS(x));
  return TEFF_SELECT(TEFF_OWN(is_tiny)(x), series, 4 * (d.hi + (d.lo + e.lo)));
}

/* (exp(a) + sign * exp(-a)) / 2 for a >= 0. */
TEFF_IMPL_INLINE TEFF_REAL TEFF_OWN(hyperbolic)(TEFF_REAL a, TEFF_REAL sign) {
  const TEFF_PAIR e = TEFF_OWN(quarter_exp)(a);
  /* Far out the second term no longer counts, and the limit keeps it clear of slow subnormals. */
  const TEFF_REAL inverse = 1 / TEFF_OWN(at_most)(e.hi, TEFF_PICK(0x1p60, 0x1p30f)), other = sign * inverse / 16;
  const TEFF_REAL residual =
      TEFF_SELECT(a > TEFF_PICK(30, 15), 0, TEFF_FMA(-inverse, e.lo, TEFF_FMA(-inverse, e.hi, TEFF_C(1))));
  const TEFF_PAIR sum = TEFF_OWN(ordered_sum)(e.hi, other);
  return TEFF_OWN(unfused)(2, sum.hi + TEFF_FMA(other, residual, sum.lo + e.lo));
}

TEFF_IMPL_INLINE TEFF_REAL TEFF_API(sinh)(TEFF_REAL x) {
  return TEFF_SELECT(TEFF_OWN(is_tiny)(x), x, TEFF_OWN(flip)(TEFF_OWN(hyperbolic)(TEFF_ABS(x), -1), TEFF_BITS(x)));
}

TEFF_IMPL_INLINE TEFF_REAL TEFF_API(cosh)(TEFF_REAL x) { return TEFF_OWN(hyperbolic)(TEFF_ABS(x), 1); }

TEFF_IMPL_INLINE TEFF_REAL TEFF_API(tanh)(TEFF_REAL x) {
  const TEFF_PAIR e = TEFF_OWN(quarter_exp)(2 * TEFF_OWN(at_most)(TEFF_ABS(x), 20));
  TEFF_PAIR n = TEFF_OWN(ordered_sum)(e.hi, TEFF_C(-0.25)), d = TEFF_OWN(ordered_sum)(e.hi, TEFF_C(0.25));
  n.lo += e.lo;
  d.lo += e.lo;
  const TEFF_PAIR q = TEFF_OWN(quotient)(n, d);
  return TEFF_SELECT(TEFF_OWN(is_tiny)(x), x, TEFF_OWN(flip)(q.hi + q.lo, TEFF_BITS(x)));
}
