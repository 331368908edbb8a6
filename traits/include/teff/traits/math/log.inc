/* The logarithms, from x = 2^k (1 + f) and log(1 + f) = 2 atanh(f / (2 + f)). */

/* The bits of about sqrt(1 / 2), where the range of 1 + f usually starts. A GPU need not touch the zero low half. */
TEFF_IMPL_INLINE TEFF_WORD TEFF_OWN(log_start)(void) { return TEFF_PICK(UINT64_C(0x3FE6A09E00000000), 0x3F3504F3u); }

/* True for positive normal numbers. A GPU reads only the top 32 bits, and a CPU keeps to its vectors' lanes. */
TEFF_IMPL_INLINE bool TEFF_OWN(is_ordinary)(TEFF_REAL x) {
  if (!TEFF_IMPL_ON_GPU)
    return TEFF_OWN(is_among)(TEFF_BITS(x), TEFF_BITS(TEFF_MIN_NORMAL),
                              TEFF_BITS(TEFF_INF) - TEFF_BITS(TEFF_MIN_NORMAL));
  return (uint32_t)(TEFF_BITS(x) >> (TEFF_SIGN_BIT - 31)) - TEFF_PICK(0x00100000u, 0x00800000u) <
         TEFF_PICK(0x7FE00000u, 0x7F000000u);
}

/* Makes a subnormal x normal. A GPU's needless test keeps its compiler from turning a short branch round this into
   predicated instructions, which every thread would issue. */
TEFF_IMPL_INLINE TEFF_REAL TEFF_OWN(magnify)(TEFF_REAL x) {
  return x * (TEFF_IMPL_ON_GPU && !(x < TEFF_MIN_NORMAL) ? 1 : TEFF_PICK(0x1p52, 0x1p23f));
}

/* log(x) where that is not finite, and elsewhere `finite`. */
TEFF_IMPL_INLINE TEFF_REAL TEFF_OWN(special_log)(TEFF_REAL x, TEFF_REAL finite) {
  /* Only zeros and infinities equal their multiples, and a word of ones is a NaN. */
  const TEFF_REAL y = TEFF_SELECT(TEFF_OWN(magnify)(x) == x, (x - 1) * TEFF_INF, finite);
  return TEFF_FROM_BITS(TEFF_BITS(y) | (0 - (TEFF_WORD)(!(x >= 0))));
}

/* What TEFF_SHIFTER plus the exponent field of a number exceeds its exponent by. */
TEFF_IMPL_INLINE TEFF_REAL TEFF_OWN(shifted_bias)(void) { return TEFF_SHIFTER + TEFF_PICK(1023, 127); }

/* teff_impl_split for a normal x, if `offset` is minus the shifted bias. Any other x still gives an m in the octave. */
TEFF_IMPL_INLINE TEFF_REAL TEFF_OWN(split_normal)(TEFF_REAL x, TEFF_WORD start, TEFF_REAL offset, TEFF_REAL *k) {
  const TEFF_WORD biased = (TEFF_BITS(x) + (TEFF_BITS(1) - start)) >> TEFF_FRACTION_BITS;
  *k = TEFF_FROM_BITS(TEFF_BITS(TEFF_SHIFTER) + biased) + offset;
  return TEFF_OWN(add_exponent)(x, TEFF_PICK(1023, 127) - biased);
}

/* Returns m and sets k such that x = 2^k m, with m in the octave from the number whose bits are `start`. Where log(x)
   is not finite, k is log(x) and m is still in that octave. */
TEFF_IMPL_INLINE TEFF_REAL TEFF_OWN(split)(TEFF_REAL x, TEFF_WORD start, TEFF_REAL *k) {
  TEFF_REAL offset = -TEFF_OWN(shifted_bias)();
  if (TEFF_IMPL_SPECIAL(!TEFF_OWN(is_ordinary)(x))) {
    offset = TEFF_OWN(special_log)(x, offset - TEFF_FRACTION_BITS);
    x = TEFF_OWN(magnify)(x);
  }
  return TEFF_OWN(split_normal)(x, start, offset, k);
}

/* log(1 + f) - f + f^2 / 2 + extra. Taking out two terms makes the quotient's rounding errors small. */
TEFF_IMPL_INLINE TEFF_REAL TEFF_OWN(log_tail)(TEFF_REAL f, TEFF_REAL extra) {
  const TEFF_REAL s = f / (2 + f), z = s * s;
  return TEFF_FMA(s, TEFF_FMA(z, TEFF_OWN(log_poly)(z), f / 2 * f), extra);
}

/* log(1 + f) + extra, not normalised. */
TEFF_IMPL_INLINE TEFF_PAIR TEFF_OWN(log_pair)(TEFF_REAL f, TEFF_REAL extra) {
  const TEFF_PAIR head = TEFF_OWN(fma_pair)(-(f / 2), f, f);
  return TEFF_OWN(make_pair)(head.hi, TEFF_OWN(log_tail)(f, head.lo + extra));
}

/* k ln(2) + rest, for |rest| < 1 / 2, which makes the inner fma exact. */
TEFF_IMPL_INLINE TEFF_PAIR TEFF_OWN(add_octaves)(TEFF_REAL k, TEFF_PAIR rest) {
  const TEFF_REAL sum = TEFF_FMA(k, TEFF_OWN(ln2), rest.hi);
  return TEFF_OWN(make_pair)(sum, TEFF_FMA(k, TEFF_OWN(ln2), -sum) + rest.hi + TEFF_FMA(k, TEFF_OWN(ln2_lo), rest.lo));
}

TEFF_IMPL_INLINE TEFF_REAL TEFF_API(log)(TEFF_REAL x) {
  TEFF_REAL k;
#if TEFF_PICK(1, 0)
  const double f = teff_impl_split(x, teff_impl_log_start(), &k) - 1;
  return fma(k, teff_impl_ln2, f + fma(-(f / 2), f, teff_impl_log_tail(f, k * teff_impl_ln2_lo)));
#else
  /* In float a polynomial over [2 / 3, 4 / 3) costs less than the division, and one word of ln(2) is enough. */
  const float f = teff_impl_splitf(x, 0x3F2AAAABu, &k) - 1;
  return fmaf(k, teff_impl_ln2f, fmaf(teff_impl_log_direct_polyf(f), f * f, f));
#endif
}

/* Returns log(x) - k ln(2) and sets k. Both k and the high word are finite, so that exact sums of them are too. */
TEFF_IMPL_INLINE TEFF_PAIR TEFF_OWN(log_in_octave)(TEFF_REAL x, TEFF_REAL *k) {
  TEFF_REAL offset = -TEFF_OWN(shifted_bias)(), extra = 0;
  if (TEFF_IMPL_SPECIAL(!TEFF_OWN(is_ordinary)(x))) {
    offset -= TEFF_FRACTION_BITS;
    extra = TEFF_OWN(special_log)(x, 0);
    x = TEFF_OWN(magnify)(x);
  }
  return TEFF_OWN(log_pair)(TEFF_OWN(split_normal)(x, TEFF_OWN(log_start)(), offset, k) - 1, extra);
}

TEFF_IMPL_INLINE TEFF_REAL TEFF_API(log2)(TEFF_REAL x) {
  TEFF_REAL k;
  const TEFF_PAIR l = TEFF_OWN(log_in_octave)(x, &k), head = TEFF_OWN(fma_pair)(l.hi, TEFF_OWN(log2e), k);
  return head.hi + TEFF_FMA(l.lo, TEFF_OWN(log2e), TEFF_FMA(l.hi, TEFF_OWN(log2e_lo), head.lo));
}

TEFF_IMPL_INLINE TEFF_REAL TEFF_API(log10)(TEFF_REAL x) {
  TEFF_REAL k;
  const TEFF_PAIR l = TEFF_OWN(log_in_octave)(x, &k);
  const TEFF_PAIR head = TEFF_OWN(fma_pair)(l.hi, TEFF_OWN(log10e), k * TEFF_OWN(log10_2));
  const TEFF_REAL small = TEFF_FMA(k, TEFF_OWN(log10_2_lo), TEFF_FMA(l.hi, TEFF_OWN(log10e_lo), head.lo));
  return head.hi + TEFF_FMA(l.lo, TEFF_OWN(log10e), small);
}

TEFF_IMPL_INLINE TEFF_REAL TEFF_API(log1p)(TEFF_REAL x) {
  /* 1 + x only chooses k; then f = 2^-k x + (2^-k - 1). That sum rounds only for f below -1 / 4, where the logarithm's
     slope is near 11 / 8. */
  const TEFF_WORD minus_k =
      TEFF_PICK(1023, 127) - ((TEFF_BITS(1 + x) + (TEFF_BITS(1) - TEFF_OWN(log_start)())) >> TEFF_FRACTION_BITS);
  const TEFF_REAL k = TEFF_SHIFTER - TEFF_FROM_BITS(TEFF_BITS(TEFF_SHIFTER) + minus_k);
  const TEFF_REAL offset = TEFF_SELECT(k < 64, TEFF_OWN(add_exponent)(1, minus_k), 0) - 1;
  const TEFF_PAIR f = TEFF_OWN(ordered_sum)(offset, TEFF_OWN(add_exponent)(x, minus_k));
  const TEFF_PAIR l = TEFF_OWN(add_octaves)(k, TEFF_OWN(log_pair)(f.hi, f.lo * TEFF_C(1.375)));
  const TEFF_REAL special = TEFF_SELECT(x == -1, -TEFF_INF, TEFF_FROM_BITS(TEFF_BITS(x) | (0 - (TEFF_WORD)(x < 0))));
  const TEFF_REAL y = TEFF_OWN(unless)(!TEFF_OWN(is_ordinary)(1 + x), special, l.hi + l.lo);
  return TEFF_FROM_BITS(TEFF_BITS(y) | (TEFF_BITS(x) & TEFF_BITS(TEFF_C(-0.0)))); /* for a zero's sign */
}
