/* What the logarithms share: x = 2^k (1 + f), and the special cases. */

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

/* What an exponent is added to, as to TEFF_SHIFTER. A float's has no bits that would reach an exponent field, which
   saves a step. */
TEFF_IMPL_INLINE TEFF_REAL TEFF_OWN(shifted_bias)(void) { return TEFF_SHIFTER + TEFF_PICK(1023, 512); }

/* teff_impl_split for a normal x, if `offset` is minus the shifted bias. Any other x still gives an m in the octave. */
TEFF_IMPL_INLINE TEFF_REAL TEFF_OWN(split_normal)(TEFF_REAL x, TEFF_WORD start, TEFF_REAL offset, TEFF_REAL *k) {
  const TEFF_WORD biased = (TEFF_BITS(x) + (TEFF_BITS(1) - start)) >> TEFF_FRACTION_BITS;
  const TEFF_WORD shifted = TEFF_BITS(TEFF_OWN(shifted_bias)()) - TEFF_PICK(1023, 127) + biased;
  *k = TEFF_FROM_BITS(shifted) + offset;
  return TEFF_OWN(add_exponent)(x, TEFF_PICK(1023 - biased, 0 - shifted));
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

/* k ln(2) + rest, for |rest| < 1 / 2, which makes the inner fma exact. */
TEFF_IMPL_INLINE TEFF_PAIR TEFF_OWN(add_octaves)(TEFF_REAL k, TEFF_PAIR rest) {
  const TEFF_REAL sum = TEFF_FMA(k, TEFF_OWN(ln2), rest.hi);
  return TEFF_OWN(make_pair)(sum, TEFF_FMA(k, TEFF_OWN(ln2), -sum) + rest.hi + TEFF_FMA(k, TEFF_OWN(ln2_lo), rest.lo));
}
