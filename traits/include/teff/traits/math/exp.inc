/* The exponentials and the hyperbolic functions, all from exp(x) = 2^k exp(r) with |r| <= ln(2) / 2. */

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

/* exp(x) / 2^k, normalised and good to a tenth of an ulp, for |x| < 800. Sets `shifted` to k + TEFF_SHIFTER. */
TEFF_IMPL_INLINE TEFF_PAIR TEFF_OWN(exp_pair)(TEFF_PAIR x, TEFF_REAL *shifted) {
  *shifted = TEFF_FMA(x.hi, TEFF_OWN(log2e), TEFF_SHIFTER);
  const TEFF_REAL k = *shifted - TEFF_SHIFTER;
  const TEFF_PAIR r = TEFF_OWN(ordered_sum)(TEFF_FMA(k, -TEFF_OWN(ln2), x.hi), TEFF_FMA(k, -TEFF_OWN(ln2_lo), x.lo));
  const TEFF_PAIR quadratic = TEFF_OWN(fma_pair)(r.hi / 2, r.hi, r.hi), head = TEFF_OWN(ordered_sum)(1, quadratic.hi);
  const TEFF_REAL small = TEFF_FMA(r.lo, head.hi, head.lo + quadratic.lo);
  return TEFF_OWN(ordered_sum)(head.hi, TEFF_FMA(r.hi * r.hi * r.hi, TEFF_OWN(expm1_poly)(r.hi), small));
}

/* A quarter of exp(x) is finite wherever cosh is, and at this x is large enough to overflow. */
TEFF_IMPL_INLINE TEFF_REAL TEFF_OWN(quarter_limit)(void) { return TEFF_PICK(710.625, 89.5f); }

/* exp(x) / 4 for x from -50 to that limit. */
TEFF_IMPL_INLINE TEFF_PAIR TEFF_OWN(finite_quarter_exp)(TEFF_REAL x) {
  TEFF_REAL shifted;
  const TEFF_PAIR e = TEFF_OWN(exp_pair)(TEFF_OWN(make_pair)(x, 0), &shifted);
  const TEFF_REAL factor = TEFF_OWN(add_exponent)(TEFF_C(0.25), TEFF_BITS(shifted));
  return TEFF_OWN(make_pair)(e.hi * factor, e.lo * factor);
}

/* The same for any x above -50. */
TEFF_IMPL_INLINE TEFF_PAIR TEFF_OWN(quarter_exp)(TEFF_REAL x) {
  return TEFF_OWN(finite_quarter_exp)(TEFF_OWN(at_most)(x, TEFF_OWN(quarter_limit)()));
}

/* Below this, x^2 is lost beside 1. */
TEFF_IMPL_INLINE bool TEFF_OWN(is_tiny)(TEFF_REAL x) { return TEFF_ABS(x) < TEFF_PICK(0x1p-27, 0x1p-13f); }

TEFF_IMPL_INLINE TEFF_REAL TEFF_API(expm1)(TEFF_REAL x) {
  const TEFF_REAL limited = TEFF_SELECT(x < -45, -45, TEFF_OWN(at_most)(x, TEFF_OWN(quarter_limit)()));
  const TEFF_PAIR e =
      TEFF_OWN(finite_quarter_exp)(TEFF_IMPL_ON_GPU ? limited : TEFF_OWN(unless)(TEFF_ABS(x) > 45, limited, x));
  const TEFF_REAL quarter = TEFF_C(0.25);
  const TEFF_PAIR d = TEFF_OWN(ordered_sum)(TEFF_SELECT(x < 0, -quarter, e.hi), TEFF_SELECT(x < 0, e.hi, -quarter));
  const TEFF_REAL series = TEFF_OWN(flip)(TEFF_FMA(x / 2, TEFF_ABS(x), TEFF_ABS(x)), TEFF_BITS(x));
  return TEFF_OWN(unless)(TEFF_OWN(is_tiny)(x), series, 4 * (d.hi + (d.lo + e.lo)));
}

/* (exp(a) + sign * exp(-a)) / 2 for a >= 0. */
TEFF_IMPL_INLINE TEFF_REAL TEFF_OWN(hyperbolic)(TEFF_REAL a, TEFF_REAL sign) {
  const TEFF_PAIR e = TEFF_OWN(finite_quarter_exp)(a);
  const TEFF_REAL inverse = 1 / e.hi, other = sign * inverse / 16;
  const TEFF_REAL residual = TEFF_FMA(-inverse, e.lo, TEFF_FMA(-inverse, e.hi, TEFF_C(1)));
  const TEFF_PAIR sum = TEFF_OWN(ordered_sum)(e.hi, other);
  /* Far out the second term no longer counts. */
  const TEFF_REAL far = TEFF_SELECT(a > TEFF_OWN(quarter_limit)(), TEFF_INF, e.hi);
  return TEFF_OWN(unfused)(
      2, TEFF_OWN(unless)(a > TEFF_PICK(40, 20), far, sum.hi + TEFF_FMA(other, residual, sum.lo + e.lo)));
}

TEFF_IMPL_INLINE TEFF_REAL TEFF_API(sinh)(TEFF_REAL x) {
  return TEFF_SELECT(TEFF_OWN(is_tiny)(x), x, TEFF_OWN(flip)(TEFF_OWN(hyperbolic)(TEFF_ABS(x), -1), TEFF_BITS(x)));
}

TEFF_IMPL_INLINE TEFF_REAL TEFF_API(cosh)(TEFF_REAL x) { return TEFF_OWN(hyperbolic)(TEFF_ABS(x), 1); }

TEFF_IMPL_INLINE TEFF_REAL TEFF_API(tanh)(TEFF_REAL x) {
  const TEFF_PAIR e = TEFF_OWN(finite_quarter_exp)(2 * TEFF_OWN(at_most)(TEFF_ABS(x), 20));
  TEFF_PAIR n = TEFF_OWN(ordered_sum)(e.hi, TEFF_C(-0.25)), d = TEFF_OWN(ordered_sum)(e.hi, TEFF_C(0.25));
  n.lo += e.lo;
  d.lo += e.lo;
  const TEFF_PAIR q = TEFF_OWN(quotient)(n, d);
  return TEFF_SELECT(TEFF_OWN(is_tiny)(x), x, TEFF_OWN(flip)(q.hi + q.lo, TEFF_BITS(x)));
}
