/* Sine, cosine and tangent. */

/* Returns r and sets the low bits of `quadrant` to q, where a = r + q pi / 2, for an a >= 0 that is not huge. */
TEFF_IMPL_INLINE TEFF_PAIR TEFF_OWN(reduce_moderate)(TEFF_REAL a, TEFF_WORD *quadrant) {
  const TEFF_REAL shifted = TEFF_FMA(a, TEFF_OWN(two_over_pi), TEFF_SHIFTER), q = shifted - TEFF_SHIFTER;
  /* `first` is exact, and a multiple of the second product's ulp, so first - hi is exact as well. */
  const TEFF_REAL first = TEFF_FMA(q, -TEFF_OWN(half_pi), a),
                  hi = first - TEFF_OWN(product)(q, TEFF_OWN(half_pi_lo)).hi;
  *quadrant = TEFF_BITS(shifted);
  return TEFF_OWN(make_pair)(hi,
                             TEFF_FMA(q, -TEFF_OWN(half_pi_lowest), TEFF_FMA(q, -TEFF_OWN(half_pi_lo), first - hi)));
}

/* The same for any a >= 0. */
TEFF_IMPL_INLINE TEFF_PAIR TEFF_OWN(reduce_angle)(TEFF_REAL a, TEFF_WORD *quadrant) {
  const TEFF_PAIR r = TEFF_OWN(reduce_moderate)(a, quadrant);
  /* The words pair up only after the branch, as clang cannot vectorise a choice between pairs of floats. */
  TEFF_REAL hi = r.hi, lo = r.lo;
  if (TEFF_IMPL_SPECIAL(a >= TEFF_OWN(least_huge))) {
    const TEFF_OWN(huge_angle) huge = TEFF_PICK(teff_impl_call_reduce_huge, teff_impl_reduce_hugef)(a);
    hi = huge.hi;
    lo = huge.lo;
    *quadrant = huge.quadrant;
  }
  return TEFF_OWN(make_pair)(hi, lo);
}

/* The same for |x|, unless teff_impl_is_apart(x). */
TEFF_IMPL_INLINE TEFF_PAIR TEFF_OWN(angle_here)(TEFF_REAL x, TEFF_WORD *quadrant) {
#ifdef TEFF_IMPL_HUGE_ANGLES_APART
  return TEFF_OWN(reduce_moderate)(TEFF_ABS(x), quadrant);
#else
  return TEFF_OWN(reduce_angle)(TEFF_ABS(x), quadrant);
#endif
}

/* The polynomial of sin(r), or of cos(r) if `cosine` is 1. */
TEFF_IMPL_INLINE TEFF_REAL TEFF_OWN(sin_or_cos_poly)(TEFF_REAL z, uint32_t cosine) {
#if TEFF_PICK(1, 0)
  const double *c = teff_impl_sin_cos_terms + (size_t)6 * cosine;
  return fma(fma(fma(fma(fma(c[5], z, c[4]), z, c[3]), z, c[2]), z, c[1]), z, c[0]);
#else
  return TEFF_SELECT(cosine, TEFF_OWN(cos_poly)(z), TEFF_OWN(sin_poly)(z));
#endif
}

/* sin(r), or cos(r) if `cosine` is 1, for |r| <= pi / 4. The two share their last steps, so that few operations differ
   among the threads of a GPU. */
TEFF_IMPL_INLINE TEFF_REAL TEFF_OWN(sin_or_cos)(TEFF_PAIR r, uint32_t cosine) {
  const TEFF_REAL z = r.hi * r.hi, p = TEFF_OWN(sin_or_cos_poly)(z, cosine);
  const TEFF_PAIR parabola = TEFF_OWN(fma_pair)(z, TEFF_C(-0.5), 1);
  TEFF_REAL large = r.hi, small = r.lo * parabola.hi, power = r.hi * z;
  /* Only a GPU decides this at run time, and it predicates three operations faster than it selects. */
  if (cosine) {
    large = parabola.hi;
    small = TEFF_FMA(-r.hi, r.lo, parabola.lo);
    power = z * z;
  }
  return large + TEFF_FMA(power, p, small);
}

/* A mask. gcc 14 would turn that for odd numbers into a test that it cannot vectorise. */
TEFF_IMPL_INLINE TEFF_WORD TEFF_OWN(if_even)(TEFF_WORD q) { return (q & 1) - 1; }

/* sin(r + q pi / 2), negated if the top bit of `sign` is set. A CPU selects faster once, at the end. */
TEFF_IMPL_INLINE TEFF_REAL TEFF_OWN(sin_in_quadrant)(TEFF_PAIR r, TEFF_WORD q, TEFF_WORD sign) {
  sign ^= q << (TEFF_SIGN_BIT - 1);
  if (TEFF_IMPL_ON_GPU) return TEFF_OWN(flip)(TEFF_OWN(sin_or_cos)(r, (uint32_t)q & 1), sign);
  const TEFF_WORD sine = TEFF_BITS(TEFF_OWN(sin_or_cos)(r, 0)), cosine = TEFF_BITS(TEFF_OWN(sin_or_cos)(r, 1));
  return TEFF_OWN(flip)(TEFF_FROM_BITS(cosine ^ ((sine ^ cosine) & TEFF_OWN(if_even)(q))), sign);
}

/* sin(|x| + quadrants pi / 2), negated in the same way. */
TEFF_IMPL_INLINE TEFF_REAL TEFF_OWN(sin_here)(TEFF_REAL x, TEFF_WORD quadrants, TEFF_WORD sign) {
  TEFF_WORD q;
  const TEFF_PAIR r = TEFF_OWN(angle_here)(x, &q);
  return TEFF_OWN(sin_in_quadrant)(r, q + quadrants, sign);
}

TEFF_IMPL_INLINE TEFF_REAL TEFF_API(sin)(TEFF_REAL x) {
  return TEFF_OWN(joined)(TEFF_OWN(is_apart)(x) ? TEFF_OWN(trig_apart)(TEFF_IMPL_SIN, x)
                                                : TEFF_OWN(sin_here)(x, 0, TEFF_BITS(x)));
}

TEFF_IMPL_INLINE TEFF_REAL TEFF_API(cos)(TEFF_REAL x) {
  return TEFF_OWN(joined)(TEFF_OWN(is_apart)(x) ? TEFF_OWN(trig_apart)(TEFF_IMPL_COS, x) : TEFF_OWN(sin_here)(x, 1, 0));
}

/* tan(r + q pi / 2), negated if the top bit of `sign` is set. Each width has its own. */
TEFF_IMPL_INLINE TEFF_REAL TEFF_OWN(tan_in_quadrant)(TEFF_PAIR r, TEFF_WORD q, TEFF_WORD sign);

TEFF_IMPL_INLINE TEFF_REAL TEFF_OWN(tan_here)(TEFF_REAL x) {
  TEFF_WORD q;
  const TEFF_PAIR r = TEFF_OWN(angle_here)(x, &q);
  return TEFF_OWN(tan_in_quadrant)(r, q, TEFF_BITS(x));
}

TEFF_IMPL_INLINE TEFF_REAL TEFF_API(tan)(TEFF_REAL x) {
  return TEFF_OWN(joined)(TEFF_OWN(is_apart)(x) ? TEFF_OWN(trig_apart)(TEFF_IMPL_TAN, x) : TEFF_OWN(tan_here)(x));
}

/* Turns the sine and cosine of an angle into those of the angle q quadrants further on. */
TEFF_IMPL_INLINE void TEFF_OWN(rotate)(TEFF_REAL *sine, TEFF_REAL *cosine, TEFF_WORD q) {
  const TEFF_WORD s = TEFF_BITS(*sine), c = TEFF_BITS(*cosine), keep = (s ^ c) & TEFF_OWN(if_even)(q);
  *sine = TEFF_OWN(flip)(TEFF_FROM_BITS(c ^ keep), q << (TEFF_SIGN_BIT - 1));
  *cosine = TEFF_OWN(flip)(TEFF_FROM_BITS(s ^ keep), (q + 1) << (TEFF_SIGN_BIT - 1));
}

TEFF_IMPL_INLINE void TEFF_API(sincos)(TEFF_REAL x, TEFF_REAL *sine, TEFF_REAL *cosine) {
  TEFF_REAL s, c;
  if (TEFF_OWN(is_apart)(x)) {
    s = TEFF_OWN(trig_apart)(TEFF_IMPL_SIN, x);
    c = TEFF_OWN(trig_apart)(TEFF_IMPL_COS, x);
  } else {
    TEFF_WORD q;
    const TEFF_PAIR r = TEFF_OWN(angle_here)(x, &q);
    s = TEFF_OWN(sin_or_cos)(r, 0);
    c = TEFF_OWN(sin_or_cos)(r, 1);
    TEFF_OWN(rotate)(&s, &c, q);
    s = TEFF_OWN(flip)(s, TEFF_BITS(x));
  }
  *sine = TEFF_OWN(joined)(s);
  *cosine = TEFF_OWN(joined)(c);
}

TEFF_IMPL_INLINE void TEFF_API(sincospi)(TEFF_REAL x, TEFF_REAL *sine, TEFF_REAL *cosine) {
  TEFF_REAL a = TEFF_ABS(x);
  /* Whole turns come off first, exactly, where the shifter would be too small. */
  if (TEFF_IMPL_RARELY(!(a < TEFF_PICK(0x1p50, 0x1p21f)))) a = TEFF_FMA(TEFF_RINT(a / 2), TEFF_C(-2), a);
  const TEFF_REAL shifted = a + TEFF_SHIFTER / 2, r = a - (shifted - TEFF_SHIFTER / 2), z = r * r;
  TEFF_REAL s = TEFF_FMA(r, 2 * TEFF_OWN(half_pi), r * TEFF_FMA(z, TEFF_OWN(sinpi_poly)(z), 2 * TEFF_OWN(half_pi_lo)));
  TEFF_REAL c = TEFF_FMA(z, TEFF_OWN(cospi_poly)(z), TEFF_C(1));
  TEFF_OWN(rotate)(&s, &c, TEFF_BITS(shifted));
  /* Adding 0 makes the zeros positive. */
  *sine = TEFF_OWN(flip)(s + 0, TEFF_BITS(x));
  *cosine = c + 0;
}
