/* Selects, signs and double-word arithmetic. */

/* AVX2 compares only signed integers. */
typedef TEFF_PICK(int64_t, int32_t) TEFF_OWN(signed_word);

/* The unevaluated sum hi + lo. It is normalised when lo is within about an ulp of hi. */
typedef struct {
  TEFF_REAL hi, lo;
} TEFF_PAIR;

TEFF_IMPL_INLINE TEFF_PAIR TEFF_OWN(make_pair)(TEFF_REAL hi, TEFF_REAL lo) {
  const TEFF_PAIR made = {hi, lo};
  return made;
}

/* A CPU masks, because gcc 13 threads chains of conditional expressions into branches that it cannot vectorise. */
TEFF_IMPL_INLINE TEFF_REAL TEFF_SELECT(bool condition, TEFF_REAL yes, TEFF_REAL no) {
  if (TEFF_IMPL_ON_GPU) return condition ? yes : no;
  const TEFF_WORD mask = 0 - (TEFF_WORD)condition;
#if __GNUC__ >= 13 && !defined(__CUDA_ARCH__)
  /* For `yes & mask` its scalar code sets one byte of a register, and so waits for whatever was last there. */
  if (__builtin_constant_p(no) && TEFF_BITS(no) == 0)
    return TEFF_FROM_BITS(TEFF_BITS(yes) ^ (TEFF_BITS(yes) & ((TEFF_WORD)condition - 1)));
  return TEFF_FROM_BITS((TEFF_BITS(yes) | ~mask) & (TEFF_BITS(no) | mask));
#else
  return TEFF_FROM_BITS((TEFF_BITS(yes) & mask) | (TEFF_BITS(no) & ~mask));
#endif
}

/* A result that comes straight from a branch. gcc would merge the branch's end with those of the caller's, and it does
   not vectorise a loop where more than four meet. */
TEFF_IMPL_INLINE TEFF_REAL TEFF_OWN(joined)(TEFF_REAL x) {
#if __GNUC__ >= 12 && !defined(TEFF_IMPL_GPU_COMPILER)
  return __builtin_assoc_barrier(x);
#else
  return x;
#endif
}

/* A select whose condition seldom holds, so that scalar code does better to jump. TEFF_IMPL_SPECIAL has the rules. */
TEFF_IMPL_INLINE TEFF_REAL TEFF_OWN(unless)(bool special, TEFF_REAL yes, TEFF_REAL no) {
  if (TEFF_IMPL_ON_GPU) return special ? yes : no;
  return TEFF_OWN(joined)(TEFF_IMPL_SPECIAL(special) ? yes : no);
}

/* Whether the word is one of `count` from `first`, in one comparison. */
TEFF_IMPL_INLINE bool TEFF_OWN(is_among)(TEFF_WORD word, TEFF_WORD first, TEFF_WORD count) {
  const TEFF_WORD top = (TEFF_WORD)1 << TEFF_SIGN_BIT;
  return (TEFF_OWN(signed_word))(word + (top - first)) < (TEFF_OWN(signed_word))(top + count);
}

/* Negates x if the top bit of `sign` is set. */
TEFF_IMPL_INLINE TEFF_REAL TEFF_OWN(flip)(TEFF_REAL x, TEFF_WORD sign) {
  return TEFF_FROM_BITS(TEFF_BITS(x) ^ (sign & (TEFF_WORD)1 << TEFF_SIGN_BIT));
}

/* The lesser of the two, or NaN if x is. */
TEFF_IMPL_INLINE TEFF_REAL TEFF_OWN(at_most)(TEFF_REAL x, TEFF_REAL limit) {
#if TEFF_PICK(0, 1) && defined(TEFF_IMPL_NVIDIA_PASS) && __CUDA_ARCH__ >= 800
  __asm__("min.NaN.f32 %0, %1, %2;" : "=f"(x) : "f"(x), "f"(limit));
  return x;
#else
  return TEFF_SELECT(x > limit, limit, x);
#endif
}

/* These two round as IEEE 754 says. On NVIDIA's GPUs a float takes the steps that the compiler gives a division or a
   root, without the test and the call for extreme numbers, which take twice as long as the steps. */

/* 1 / x, where both are normal. */
TEFF_IMPL_INLINE TEFF_REAL TEFF_OWN(reciprocal)(TEFF_REAL x) {
#if TEFF_PICK(0, 1) && defined(TEFF_IMPL_NVIDIA_PASS)
  float guess;
  __asm__("rcp.approx.ftz.f32 %0, %1;" : "=f"(guess) : "f"(x));
  return fmaf(guess, fmaf(-x, guess, 1.0f), guess);
#else
  return 1 / x;
#endif
}

/* The square root of a finite x from 2^-100 up, or NaN for an x below -2^-100. */
TEFF_IMPL_INLINE TEFF_REAL TEFF_OWN(root)(TEFF_REAL x) {
#if TEFF_PICK(0, 1) && defined(TEFF_IMPL_NVIDIA_PASS)
  float inverse;
  __asm__("rsqrt.approx.ftz.f32 %0, %1;" : "=f"(inverse) : "f"(x));
  const float guess = x * inverse;
  return fmaf(fmaf(-guess, guess, x), inverse / 2, guess);
#else
  return TEFF_SQRT(x);
#endif
}

/* Adds the integer in the low bits of n to the exponent of x. Both x and the result must be normal. */
TEFF_IMPL_INLINE TEFF_REAL TEFF_OWN(add_exponent)(TEFF_REAL x, TEFF_WORD n) {
  return TEFF_FROM_BITS(TEFF_BITS(x) + (n << TEFF_FRACTION_BITS));
}

/* a * b, for a product that may end in a sum. gcc 12's vectoriser fuses adjacent products into an alternating
   subtraction and addition, even under -ffp-contract=off. nvcc hands host code to gcc, but lacks its barrier. */
TEFF_IMPL_INLINE TEFF_REAL TEFF_OWN(unfused)(TEFF_REAL a, TEFF_REAL b) {
#if __GNUC__ != 12 || defined(TEFF_IMPL_DEVICE_PASS)
  return a * b;
#elif defined(TEFF_IMPL_GPU_COMPILER)
  return TEFF_FMA(a, b, TEFF_C(-0.0));
#else
  return __builtin_assoc_barrier(a * b);
#endif
}

/* a + b exactly, if a is 0 or its exponent is at least b's. */
TEFF_IMPL_INLINE TEFF_PAIR TEFF_OWN(ordered_sum)(TEFF_REAL a, TEFF_REAL b) {
  const TEFF_REAL sum = a + b;
  return TEFF_OWN(make_pair)(sum, a - sum + b);
}

/* a * b exactly. The first fma keeps FP_MODEL FAST from fusing the product into a later sum. */
TEFF_IMPL_INLINE TEFF_PAIR TEFF_OWN(product)(TEFF_REAL a, TEFF_REAL b) {
  const TEFF_REAL product = TEFF_FMA(a, b, TEFF_C(0));
  return TEFF_OWN(make_pair)(product, TEFF_FMA(a, b, -product));
}

/* a * b + c to twice the precision, if subtracting the rounded result from c is exact. */
TEFF_IMPL_INLINE TEFF_PAIR TEFF_OWN(fma_pair)(TEFF_REAL a, TEFF_REAL b, TEFF_REAL c) {
  const TEFF_REAL sum = TEFF_FMA(a, b, c);
  return TEFF_OWN(make_pair)(sum, TEFF_FMA(a, b, c - sum));
}

/* The denominator must be normalised. */
TEFF_IMPL_INLINE TEFF_PAIR TEFF_OWN(quotient)(TEFF_PAIR n, TEFF_PAIR d) {
  const TEFF_REAL inverse = TEFF_OWN(reciprocal)(d.hi), q = n.hi * inverse;
  return TEFF_OWN(make_pair)(q, TEFF_FMA(-q, d.lo, TEFF_FMA(-q, d.hi, n.hi) + n.lo) * inverse);
}
