/* The error functions and the inverse of the normal distribution function. */

/* erfc(a) / 2^k, for a from 1 / 2 to where erfc underflows. Sets `shifted` to k + TEFF_SHIFTER. The factor
   (1 + 2 a) exp(a^2) leaves a function between 1 and 1.3, as Shepherd and Laframboise observed. */
TEFF_IMPL_INLINE TEFF_PAIR TEFF_OWN(erfc_pair)(TEFF_REAL a, TEFF_REAL *shifted) {
  const TEFF_PAIR e = TEFF_OWN(exp_pair)(TEFF_OWN(product)(-a, a), shifted);
  const TEFF_REAL p = TEFF_OWN(erfc_poly)(TEFF_FMA(a, 1 / (a + 3), TEFF_C(-0.5)));
  TEFF_PAIR n = TEFF_OWN(fma_pair)(e.hi, p, e.hi);
  n.lo += TEFF_FMA(e.lo, p, e.lo);
  return TEFF_OWN(quotient)(n, TEFF_OWN(fma_pair)(2, a, 1));
}

/* whole - erfc(a), where `whole` is 1 or 2 and k is above -100. */
TEFF_IMPL_INLINE TEFF_REAL TEFF_OWN(minus_erfc)(TEFF_REAL whole, TEFF_PAIR scaled, TEFF_REAL shifted) {
  const TEFF_REAL factor = TEFF_OWN(add_exponent)(-1, TEFF_BITS(shifted));
  const TEFF_PAIR head = TEFF_OWN(fma_pair)(factor, scaled.hi, whole);
  return head.hi + TEFF_FMA(factor, scaled.lo, head.lo);
}

TEFF_IMPL_INLINE TEFF_REAL TEFF_API(erf)(TEFF_REAL x) {
  const TEFF_REAL a = TEFF_ABS(x);
  TEFF_REAL y = TEFF_FMA(a, TEFF_OWN(erf_poly)(a * a), a);
  if (a > TEFF_C(0.875)) {
    TEFF_REAL shifted;
    const TEFF_PAIR tail = TEFF_OWN(erfc_pair)(TEFF_OWN(at_most)(a, 6), &shifted);
    y = TEFF_OWN(minus_erfc)(1, tail, shifted);
  }
  return TEFF_OWN(flip)(y, TEFF_BITS(x));
}

/* erfc(x) for |x| of at least 1 / 2. */
TEFF_IMPL_INLINE TEFF_REAL TEFF_OWN(outer_erfc)(TEFF_REAL x) {
  TEFF_REAL shifted;
  const TEFF_PAIR tail =
      TEFF_OWN(erfc_pair)(TEFF_OWN(at_most)(TEFF_ABS(x), TEFF_SELECT(x < 0, 6, TEFF_PICK(27.5, 10.5f))), &shifted);
  const TEFF_REAL y = tail.hi + tail.lo;
  /* k is never huge here, so a CPU is spared the test. */
  const TEFF_REAL right = TEFF_IMPL_ON_GPU ? TEFF_OWN(scale)(y, shifted) : TEFF_OWN(scale_in_halves)(y, shifted);
  return TEFF_OWN(unless)(x < 0, TEFF_OWN(minus_erfc)(2, tail, shifted), right);
}

TEFF_IMPL_INLINE TEFF_REAL TEFF_API(erfc)(TEFF_REAL x) {
  const TEFF_PAIR head = TEFF_OWN(ordered_sum)(1, -x);
  const TEFF_REAL near_zero = head.hi + TEFF_FMA(-x, TEFF_OWN(erf_poly)(x * x), head.lo);
  return TEFF_OWN(joined)(TEFF_ABS(x) < TEFF_C(0.5) ? near_zero : TEFF_OWN(outer_erfc)(x));
}

/* In the centre, the result over p - 1 / 2 is almost linear in Giles's variable w = -log(4 p (1 - p)). In the tails
   w = -log(2 min(p, 1 - p)), and the result is almost s = sqrt(2 w). */
TEFF_IMPL_INLINE TEFF_REAL TEFF_API(normcdfinv)(TEFF_REAL p) {
  TEFF_REAL k, argument = 4 * TEFF_FMA(-p, p, p);
  const bool outer = argument < TEFF_C(0x1p-9);
  if (TEFF_IMPL_RARELY(outer)) argument = TEFF_SELECT(outer, 2 * TEFF_OWN(at_most)(p, 1 - p), argument);
  const TEFF_REAL f = TEFF_OWN(split)(argument, TEFF_OWN(log_start)(), &k) - 1;
  const TEFF_PAIR l = TEFF_OWN(add_octaves)(k, TEFF_OWN(log_pair)(f, 0)), w = TEFF_OWN(ordered_sum)(-l.hi, -l.lo);
  const TEFF_PAIR q = TEFF_OWN(ordered_sum)(TEFF_C(-0.5), p),
                  line = TEFF_OWN(fma_pair)(TEFF_C(0.65625), w.hi, TEFF_C(2.5));
  const TEFF_REAL curve = TEFF_OWN(normal_centre_poly)(w.hi - TEFF_C(3.125)) + TEFF_FMA(TEFF_C(0.65625), w.lo, line.lo);
  TEFF_REAL x = TEFF_FMA(q.hi, line.hi, TEFF_FMA(q.hi, curve, q.lo * line.hi));
  if (TEFF_IMPL_RARELY(outer)) {
    const TEFF_REAL s = TEFF_SQRT(2 * w.hi), pole = TEFF_PICK(8, 6), inverse = 1 / (s * (s + pole));
    const TEFF_REAL s_lo = TEFF_FMA(TEFF_FMA(-s, s, 2 * w.hi), TEFF_C(0.5), w.lo) * (inverse * (s + pole));
    const TEFF_REAL tail = s + TEFF_FMA(s, TEFF_OWN(normal_tail_poly)((s - pole) * (inverse * s)), s_lo);
    x = TEFF_SELECT(outer, TEFF_OWN(flip)(TEFF_SELECT(k == -TEFF_INF, TEFF_INF, tail), TEFF_BITS(q.hi)), x);
  }
  return x;
}
