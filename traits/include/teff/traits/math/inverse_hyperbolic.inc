/* The inverse hyperbolic functions, each the logarithm of a number that is known to twice the precision. */

/* log(u) + extra, for a positive normal u and `offset` as in teff_impl_split_normal. The extra is u's relative error,
   or with u = 1 the whole result of a special case. */
TEFF_IMPL_INLINE TEFF_REAL TEFF_OWN(corrected_log)(TEFF_REAL u, TEFF_REAL offset, TEFF_REAL extra) {
  TEFF_REAL k;
  const TEFF_REAL f = TEFF_OWN(split_normal)(u, TEFF_OWN(log_start)(), offset, &k) - 1;
  const TEFF_PAIR l = TEFF_OWN(add_octaves)(k, TEFF_OWN(log_pair)(f, extra));
  return l.hi + l.lo;
}

/* log(a + sqrt(a^2 + sign)), where `sign` is 1 or -1. Below the number whose bits are `first`, it is `below`. */
TEFF_IMPL_INLINE TEFF_REAL TEFF_OWN(log_of_root_sum)(TEFF_REAL a, TEFF_REAL sign, TEFF_WORD first, TEFF_REAL below) {
  const TEFF_REAL square = TEFF_FMA(a, a, sign), root = TEFF_SQRT(TEFF_ABS(square));
  /* What the root's square lacks. Either way, the difference with 1 is exact wherever it counts. */
  const TEFF_PAIR a2 = TEFF_OWN(product)(a, a);
  const TEFF_REAL residual =
      sign > 0 ? TEFF_FMA(-root, root, square) + TEFF_FMA(a, a, 1 - square) : TEFF_FMA(-root, root, a2.hi - 1) + a2.lo;
  const TEFF_PAIR sum = sign > 0 ? TEFF_OWN(ordered_sum)(root, a) : TEFF_OWN(ordered_sum)(a, root);
  TEFF_REAL u = sum.hi, offset = -TEFF_OWN(shifted_bias)();
  TEFF_REAL extra = TEFF_FMA(2 * root, sum.lo, residual) / (2 * root * u);
  /* Beyond `last` the sum is 2 a, and the square may overflow. */
  const TEFF_WORD last = TEFF_BITS(TEFF_PICK(0x1p32, 0x1p16f));
  if (TEFF_IMPL_SPECIAL(!TEFF_OWN(is_among)(TEFF_BITS(a), first, last + 1 - first))) {
    u = TEFF_SELECT(a > 2, a, 1);
    offset += TEFF_SELECT(a > 2, 1, 0);
    extra = TEFF_SELECT(a > 2, TEFF_SELECT(a == TEFF_INF, a, 0), below);
  }
  return TEFF_OWN(corrected_log)(u, offset, extra);
}

/* The bits of the least number whose asinh and atanh are worked out. Below it they round to the number itself. */
TEFF_IMPL_INLINE TEFF_WORD TEFF_OWN(least_curved)(void) { return TEFF_BITS(TEFF_PICK(0x1p-27, 0x1p-13f)); }

TEFF_IMPL_INLINE TEFF_REAL TEFF_API(asinh)(TEFF_REAL x) {
  const TEFF_REAL a = TEFF_ABS(x);
  return TEFF_OWN(flip)(TEFF_OWN(log_of_root_sum)(a, 1, TEFF_OWN(least_curved)(), a), TEFF_BITS(x));
}

TEFF_IMPL_INLINE TEFF_REAL TEFF_API(acosh)(TEFF_REAL x) {
  return TEFF_OWN(log_of_root_sum)(x, -1, TEFF_BITS(1) + 1, TEFF_SELECT(x == 1, 0, TEFF_C(NAN)));
}

/* Half the logarithm of (1 + a) / (1 - a). One division gives both the quotient and its error. */
TEFF_IMPL_INLINE TEFF_REAL TEFF_API(atanh)(TEFF_REAL x) {
  const TEFF_REAL a = TEFF_ABS(x);
  const TEFF_PAIR n = TEFF_OWN(ordered_sum)(1, a), d = TEFF_OWN(ordered_sum)(1, -a);
  const TEFF_REAL inverse = 1 / (n.hi * d.hi);
  TEFF_REAL q = n.hi * n.hi * inverse;
  TEFF_REAL extra = TEFF_OWN(unfused)(TEFF_FMA(-q, d.lo, TEFF_FMA(-q, d.hi, n.hi) + n.lo), d.hi * inverse);
  const TEFF_WORD first = TEFF_OWN(least_curved)();
  if (TEFF_IMPL_SPECIAL(!TEFF_OWN(is_among)(TEFF_BITS(a), first, TEFF_BITS(1) - first))) {
    q = 1;
    extra = TEFF_SELECT(a < 1, 2 * a, TEFF_SELECT(a == 1, TEFF_INF, TEFF_C(NAN)));
  }
  return TEFF_OWN(flip)(TEFF_OWN(corrected_log)(q, -TEFF_OWN(shifted_bias)(), extra) / 2, TEFF_BITS(x));
}
