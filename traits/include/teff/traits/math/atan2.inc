/* The angle of a point, as a multiple of pi / 4 plus an odd series in a number up to 1 / 2. */

/* eighths * pi / 4 + factor * angle, where the factor is a power of two of either sign. */
TEFF_IMPL_INLINE TEFF_REAL TEFF_OWN(add_eighths)(TEFF_REAL eighths, TEFF_REAL factor, TEFF_PAIR angle) {
  const TEFF_PAIR head = TEFF_OWN(ordered_sum)(eighths * TEFF_OWN(quarter_pi), factor * angle.hi);
  return head.hi + TEFF_FMA(factor, angle.lo, TEFF_FMA(eighths, TEFF_OWN(quarter_pi_lo), head.lo));
}

/* The angle of a point in the upper half plane, which lies left of the axis if the top bit of `left` is set, and
   nearer to the vertical if `steep`. The magnitudes of its coordinates are `smaller` and `larger`. */
TEFF_IMPL_INLINE TEFF_REAL TEFF_OWN(angle)(TEFF_REAL smaller, TEFF_REAL larger, bool steep, TEFF_WORD left) {
  /* Near the diagonal, measure from it. The difference is exact there. */
  const TEFF_REAL diagonal = TEFF_SELECT(2 * smaller > larger, 1, 0);
  const TEFF_PAIR q = TEFF_OWN(quotient)(TEFF_OWN(make_pair)(TEFF_FMA(-diagonal, larger, smaller), 0),
                                         TEFF_OWN(fma_pair)(diagonal, smaller, larger));
  const TEFF_REAL z = q.hi * q.hi,
                  slope = TEFF_FMA(TEFF_FMA(z, TEFF_C(0.8), TEFF_C(-1)), z, TEFF_C(1)); /* about 1 / (1 + z) */
  const TEFF_PAIR angle = TEFF_OWN(make_pair)(q.hi, TEFF_FMA(q.hi * z, TEFF_OWN(atan_poly)(z), q.lo * slope));
  const TEFF_REAL from_vertical = TEFF_OWN(flip)(TEFF_SELECT(steep, diagonal, 2 - diagonal), left);
  return TEFF_OWN(add_eighths)(2 - from_vertical, TEFF_OWN(flip)(TEFF_SELECT(steep, -1, 1), left), angle);
}

TEFF_IMPL_INLINE TEFF_REAL TEFF_API(atan2)(TEFF_REAL y, TEFF_REAL x) {
  const TEFF_REAL ax = TEFF_ABS(x), ay = TEFF_ABS(y), big = TEFF_PICK(0x1p1012, 0x1p116f);
  const bool steep = ay > ax;
  TEFF_REAL smaller = TEFF_SELECT(steep, ax, ay), larger = TEFF_SELECT(steep, ay, ax);
  /* Scaling keeps the quotient's reciprocal and residual from overflowing or underflowing. */
  if (TEFF_IMPL_RARELY(!((smaller > TEFF_C(0x1p-40)) & (larger < TEFF_C(0x1p40))))) {
    const TEFF_REAL scale = TEFF_SELECT(larger < 16, big, TEFF_SELECT(larger > big, TEFF_C(0x1p-11), 1));
    smaller *= scale;
    larger *= scale;
    smaller = TEFF_SELECT(larger == TEFF_INF, TEFF_SELECT(smaller == TEFF_INF, 1, smaller * 0), smaller);
    larger = TEFF_SELECT(larger == TEFF_INF, 1, TEFF_SELECT(larger == 0, 1, larger));
  }
  return TEFF_OWN(flip)(TEFF_OWN(angle)(smaller, larger, steep, TEFF_BITS(x)), TEFF_BITS(y));
}
