/* Powers, and the length of a vector. */

/* a * b exactly, where only fmas and products read the result, so that no compiler can fuse it. */
TEFF_IMPL_INLINE TEFF_PAIR TEFF_OWN(bare_product)(TEFF_REAL a, TEFF_REAL b) {
  const TEFF_REAL product = a * b;
  return TEFF_OWN(make_pair)(product, TEFF_FMA(a, b, -product));
}

/* log(x) with a dozen extra bits, since pow multiplies its error by up to 745. With s = 2 f / (2 + f),
   log(1 + f) = s + s^3 (1 / 12 + s^2 P(s^2)). */
TEFF_IMPL_INLINE TEFF_PAIR TEFF_OWN(precise_log)(TEFF_REAL x) {
  TEFF_REAL k;
  const TEFF_REAL m = TEFF_OWN(split)(x, TEFF_OWN(log_start)(), &k), f = m - 1;
  const TEFF_REAL inverse = TEFF_OWN(reciprocal)(TEFF_FMA(m, TEFF_C(0.5), TEFF_C(0.5))), s = f * inverse,
                  s_lo = TEFF_FMA(-s, f / 2, f - s) * inverse;
  const TEFF_PAIR z = TEFF_OWN(bare_product)(s, s), cube = TEFF_OWN(bare_product)(z.hi, s);
  const TEFF_REAL p = TEFF_OWN(pow_poly)(z.hi);
  const TEFF_PAIR factor = TEFF_OWN(fma_pair)(z.hi, p, TEFF_OWN(twelfth));
  TEFF_PAIR sum = TEFF_OWN(fma_pair)(cube.hi, factor.hi, s);
  sum.lo = TEFF_FMA(cube.hi, TEFF_FMA(z.lo, p, factor.lo + TEFF_OWN(twelfth_lo)), sum.lo);
  sum.lo = TEFF_FMA(TEFF_FMA(z.lo, s, cube.lo), factor.hi, sum.lo);
  sum.lo = TEFF_FMA(s_lo, TEFF_FMA(TEFF_FMA(z.hi, TEFF_C(0.0644), TEFF_C(0.25)), z.hi, TEFF_C(1)),
                    sum.lo); /* the slope is 1 / (1 - s^2 / 4) */
  return TEFF_OWN(add_octaves)(k, sum);
}

/* x^y for any x and y, from |x|^y = 2^k e. `wrapped` is e with k added to an exponent field that may be too small. */
TEFF_IMPL_INLINE TEFF_REAL TEFF_OWN(special_power)(TEFF_REAL x, TEFF_REAL y, TEFF_REAL k, TEFF_REAL wrapped) {
  /* Only the product with `factor` rounds. A huge k is itself enough to make that overflow. */
  const TEFF_REAL factor = TEFF_SELECT(k < 0, TEFF_PICK(0x1p-1014, 0x1p-121f), TEFF_PICK(0x1p1014, 0x1p121f));
  const TEFF_REAL rest =
      TEFF_SELECT(TEFF_ABS(k) <= TEFF_PICK(1100, 160),
                  TEFF_FROM_BITS(TEFF_BITS(wrapped) + (TEFF_BITS(1) - TEFF_BITS(factor))), TEFF_SELECT(k < 0, 0, k));
  const TEFF_REAL magnitude = TEFF_SELECT(y == 0, 1, TEFF_SELECT(TEFF_ABS(x) == 1, 1, rest * factor));
  /* Infinite y counts as even, and a word of ones is a NaN. */
  const bool finite_negative = TEFF_OWN(is_among)(TEFF_BITS(x), TEFF_BITS(TEFF_C(-0.0)) + 1, TEFF_BITS(TEFF_INF) - 1);
  const TEFF_REAL sign = TEFF_SELECT(TEFF_RINT(y / 2) == y / 2, 0, TEFF_OWN(flip)(0, TEFF_BITS(x)));
  const TEFF_REAL extra_bits = TEFF_SELECT(TEFF_RINT(y) == y, sign, TEFF_FROM_BITS(0 - (TEFF_WORD)finite_negative));
  return TEFF_FROM_BITS(TEFF_BITS(magnitude) | TEFF_BITS(extra_bits));
}

TEFF_IMPL_INLINE TEFF_REAL TEFF_API(pow)(TEFF_REAL x, TEFF_REAL y) {
  const TEFF_REAL a = TEFF_ABS(x);
  const TEFF_PAIR l = TEFF_OWN(precise_log)(a), t = TEFF_OWN(bare_product)(y, l.hi);
  const TEFF_REAL shifted = TEFF_FMA(t.hi, TEFF_OWN(log2e), TEFF_SHIFTER), k = shifted - TEFF_SHIFTER;
  const TEFF_REAL r = TEFF_FMA(k, -TEFF_OWN(ln2), t.hi), r_lo = TEFF_FMA(k, -TEFF_OWN(ln2_lo), TEFF_FMA(y, l.lo, t.lo));
  const TEFF_PAIR head = TEFF_OWN(ordered_sum)(1, r);
  const TEFF_REAL square = r * r;
  const TEFF_REAL e =
      head.hi + TEFF_FMA(TEFF_FMA(square, r_lo, square), TEFF_OWN(exp_poly)(r), TEFF_FMA(r_lo, head.hi, head.lo));
  const TEFF_REAL power = TEFF_OWN(add_exponent)(e, TEFF_BITS(shifted));
  /* A CPU makes one test of it, as a sign puts `shifted` out of range. */
  const TEFF_WORD most = TEFF_PICK(1014, 118), sign = TEFF_BITS(x) & TEFF_BITS(TEFF_C(-0.0));
  const bool usual = TEFF_IMPL_ON_GPU
                         ? x > 0 && TEFF_ABS(k) <= (TEFF_REAL)most
                         : TEFF_OWN(is_among)(TEFF_BITS(shifted) | sign, TEFF_BITS(TEFF_SHIFTER) - most, 2 * most + 1);
  /* A square is one product, which is all that remains of pow(x, 2). */
  return TEFF_OWN(joined)(TEFF_IMPL_SPECIAL(!usual | (y == 2))
                              ? TEFF_SELECT(y == 2, x * x, TEFF_OWN(special_power)(x, y, k, power))
                              : power);
}

TEFF_IMPL_INLINE TEFF_REAL TEFF_API(hypot)(TEFF_REAL x, TEFF_REAL y) {
  /* Magnitudes sort as their bits do, which scalar code compares without a jump. */
  const TEFF_REAL ax = TEFF_ABS(x), ay = TEFF_ABS(y);
  const TEFF_OWN(signed_word) i = (TEFF_OWN(signed_word))TEFF_BITS(ax), j = (TEFF_OWN(signed_word))TEFF_BITS(ay);
  const TEFF_WORD larger = (TEFF_WORD)(i < j ? j : i), smaller = (TEFF_WORD)(i > j ? j : i);
  /* Each quarter of the range of exponents has its own scale, which keeps the squares in range. */
  const TEFF_REAL scale =
      TEFF_FROM_BITS(TEFF_BITS(TEFF_PICK(0x1p1020, 0x1p124f)) - (larger & (TEFF_WORD)3 << (TEFF_SIGN_BIT - 2)));
  const TEFF_REAL u = TEFF_FROM_BITS(larger) * scale, v = TEFF_FROM_BITS(smaller) * scale;
  /* The root of an almost correctly rounded sum is within 1 / 2 + sqrt(2) / 4 ulp. */
  const TEFF_PAIR a = TEFF_OWN(product)(u, u), b = TEFF_OWN(product)(v, v), sum = TEFF_OWN(ordered_sum)(a.hi, b.hi);
  /* Only the sum of two zeros feels the last term, and its root underflows. */
  const TEFF_REAL square = sum.hi + (sum.lo + (a.lo + b.lo)) + TEFF_PICK(-0.0, 0x1p-100f);
  const TEFF_REAL root = TEFF_OWN(root)(square) * TEFF_FROM_BITS(2 * TEFF_BITS(1) - TEFF_BITS(scale));
  /* An infinity beats a NaN, which sorts above it. */
  const TEFF_REAL special = TEFF_FROM_BITS(larger);
  return TEFF_OWN(unless)(!(special < TEFF_INF), TEFF_SELECT(TEFF_FROM_BITS(smaller) == TEFF_INF, TEFF_INF, special),
                          root);
}
