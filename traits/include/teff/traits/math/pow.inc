/* Powers and roots. */

/* log(x) with a dozen extra bits, since pow multiplies its error by up to 745. With s = 2 f / (2 + f),
   log(1 + f) = s + s^3 (1 / 12 + s^2 P(s^2)). */
TEFF_IMPL_INLINE TEFF_PAIR TEFF_OWN(precise_log)(TEFF_REAL x) {
  TEFF_REAL k;
  const TEFF_REAL m = TEFF_OWN(split)(x, TEFF_OWN(log_start)(), &k), f = m - 1;
  const TEFF_REAL inverse = 1 / TEFF_FMA(m, TEFF_C(0.5), TEFF_C(0.5)), s = f * inverse,
                  s_lo = TEFF_FMA(-s, f / 2, f - s) * inverse;
  const TEFF_PAIR z = TEFF_OWN(product)(s, s), cube = TEFF_OWN(product)(z.hi, s);
  const TEFF_REAL p = TEFF_OWN(pow_poly)(z.hi);
  const TEFF_PAIR factor = TEFF_OWN(fma_pair)(z.hi, p, TEFF_OWN(twelfth));
  TEFF_PAIR sum = TEFF_OWN(fma_pair)(cube.hi, factor.hi, s);
  sum.lo = TEFF_FMA(cube.hi, TEFF_FMA(z.lo, p, factor.lo + TEFF_OWN(twelfth_lo)), sum.lo);
  sum.lo = TEFF_FMA(TEFF_FMA(z.lo, s, cube.lo), factor.hi, sum.lo);
  sum.lo = TEFF_FMA(s_lo, TEFF_FMA(TEFF_FMA(z.hi, TEFF_C(0.0644), TEFF_C(0.25)), z.hi, TEFF_C(1)),
                    sum.lo); /* the slope is 1 / (1 - s^2 / 4) */
  return TEFF_OWN(add_octaves)(k, sum);
}

TEFF_IMPL_INLINE TEFF_REAL TEFF_API(pow)(TEFF_REAL x, TEFF_REAL y) {
  const TEFF_REAL a = TEFF_ABS(x);
  const TEFF_PAIR l = TEFF_OWN(precise_log)(a), t = TEFF_OWN(product)(y, l.hi);
  const TEFF_REAL shifted = TEFF_FMA(t.hi, TEFF_OWN(log2e), TEFF_SHIFTER), k = shifted - TEFF_SHIFTER;
  const TEFF_REAL r = TEFF_FMA(k, -TEFF_OWN(ln2), t.hi), r_lo = TEFF_FMA(k, -TEFF_OWN(ln2_lo), TEFF_FMA(y, l.lo, t.lo));
  const TEFF_PAIR head = TEFF_OWN(ordered_sum)(1, r);
  const TEFF_REAL square = r * r;
  const TEFF_REAL e =
      head.hi + TEFF_FMA(TEFF_FMA(square, r_lo, square), TEFF_OWN(exp_poly)(r), TEFF_FMA(r_lo, head.hi, head.lo));
  if (TEFF_IMPL_RARELY(!(x > 0 && TEFF_ABS(k) < TEFF_PICK(1015, 119)))) {
    /* Infinite y counts as even. */
    const TEFF_REAL b = TEFF_OWN(at_most)(TEFF_ABS(y), TEFF_C(0x1p60)),
                    parity = TEFF_ABS(TEFF_FMA(TEFF_RINT(b / 2), TEFF_C(-2), b));
    const TEFF_REAL fractional = TEFF_SELECT(TEFF_SELECT(a < TEFF_INF, x, 0) < 0, TEFF_C(NAN), 1);
    const TEFF_REAL sign =
        TEFF_SELECT(parity == 1, TEFF_OWN(flip)(1, TEFF_BITS(x)), TEFF_SELECT(parity == 0, 1, fractional));
    return sign * TEFF_SELECT((a == 1) | (y == 0), 1, TEFF_OWN(scale)(e, shifted));
  }
  return TEFF_OWN(add_exponent)(e, TEFF_BITS(shifted));
}

TEFF_IMPL_INLINE TEFF_REAL TEFF_API(cbrt)(TEFF_REAL x) {
  TEFF_REAL k;
  const TEFF_REAL m = TEFF_OWN(split)(TEFF_ABS(x), TEFF_BITS(1), &k);
  const TEFF_REAL third = TEFF_C(1.0 / 3), shifted = TEFF_FMA(k - 1, third, TEFF_SHIFTER),
                  left = TEFF_FMA(shifted - TEFF_SHIFTER, TEFF_C(-3), k);
  const TEFF_REAL a = m * TEFF_SELECT(left == 2, 4, left + 1);
  /* Newton's method for the inverse root needs no division. One more step, with an exact residual, gives the root. */
  TEFF_REAL inverse = TEFF_OWN(cbrt_poly)(m) * TEFF_SELECT(left == 2, TEFF_C(0.6299605249474366),
                                                           TEFF_FMA(left, TEFF_C(-0.2062994740159002), TEFF_C(1)));
  if (TEFF_PICK(true, false))
    inverse = TEFF_FMA(TEFF_FMA(-a * inverse, inverse * inverse, TEFF_C(1)), inverse * third, inverse);
  const TEFF_REAL slope = inverse * inverse, root = a * slope;
  const TEFF_PAIR square = TEFF_OWN(product)(root, root);
  const TEFF_REAL better = TEFF_FMA(TEFF_FMA(-square.lo, root, TEFF_FMA(-square.hi, root, a)), slope * third, root);
  return TEFF_SELECT(TEFF_ABS(k) < TEFF_INF,
                     TEFF_OWN(flip)(TEFF_OWN(add_exponent)(better, TEFF_BITS(shifted)), TEFF_BITS(x)), x);
}

TEFF_IMPL_INLINE TEFF_REAL TEFF_API(hypot)(TEFF_REAL x, TEFF_REAL y) {
  const TEFF_REAL ax = TEFF_ABS(x), ay = TEFF_ABS(y), larger = TEFF_SELECT(ax < ay, ay, ax),
                  smaller = TEFF_SELECT(ax < ay, ax, ay);
  const TEFF_REAL scale =
      TEFF_SELECT(larger > TEFF_PICK(0x1p500, 0x1p50f), TEFF_PICK(0x1p-600, 0x1p-70f),
                  TEFF_SELECT(larger < TEFF_PICK(0x1p-400, 0x1p-40f), TEFF_PICK(0x1p700, 0x1p100f), 1));
  const TEFF_PAIR a = TEFF_OWN(product)(larger * scale, larger * scale),
                  b = TEFF_OWN(product)(smaller * scale, smaller * scale);
  /* The root of an almost correctly rounded sum is within 1 / 2 + sqrt(2) / 4 ulp. */
  const TEFF_PAIR sum = TEFF_OWN(ordered_sum)(a.hi, b.hi);
  const TEFF_REAL root =
      TEFF_SQRT(sum.hi + (sum.lo + (a.lo + b.lo))) * TEFF_FROM_BITS(2 * TEFF_BITS(1) - TEFF_BITS(scale));
  return TEFF_SELECT(ax == TEFF_INF, ax, TEFF_SELECT(ay == TEFF_INF, ay, root));
}
