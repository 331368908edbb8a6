/* Sine, cosine and tangent. */

#if TEFF_PICK(0, 1)
/* The entry of a table of 2 / pi for a float x from 2^17 up, which three bits of its exponent choose. A CPU selects it,
   as compilers do not vectorise a look-up under a branch. */
TEFF_IMPL_INLINE double teff_impl_entry_for(const double *table, double x) {
  const uint64_t bits = teff_f64_as_u64(x);
  if (TEFF_IMPL_ON_GPU) return table[bits >> 56 & 7];
  const bool four = (int64_t)(bits << 5) < 0, two = (int64_t)(bits << 6) < 0, one = (int64_t)(bits << 7) < 0;
  const double low = teff_impl_select(two, teff_impl_select(one, table[3], table[2]), table[1]);
  const double high =
      teff_impl_select(two, teff_impl_select(one, table[7], table[6]), teff_impl_select(one, table[5], table[4]));
  return teff_impl_select(four, high, low);
}

/* teff_impl_reduce_huge for a float from 2^17 up. It is short enough for a CPU's vectors to run on every argument. */
TEFF_IMPL_INLINE teff_impl_huge_angle teff_impl_reduce_hugef(float x) {
  const double wide = (double)x, shifter = 0x1.8p52;
  const double rest = teff_impl_entry_for(teff_impl_two_over_pi_rest, wide),
               rest_lo = teff_impl_entry_for(teff_impl_two_over_pi_rest_lo, wide);
  const double shifted = fma(wide, rest, shifter);
  const double r = fma(wide, rest_lo, fma(wide, rest, shifter - shifted)) * teff_impl_half_pi;
  const double hi = teff_u64_as_f64((teff_f64_as_u64(r) + (1u << 28)) >> 29 << 29); /* the nearest float */
  const teff_impl_huge_angle angle = {hi, r - hi, (uint32_t)teff_f64_as_u64(shifted)};
  return angle;
}
#endif

/* Returns r and sets the low bits of `quadrant` to q, where a = r + q pi / 2, for a >= 0. */
TEFF_IMPL_INLINE TEFF_PAIR TEFF_OWN(reduce_angle)(TEFF_REAL a, TEFF_WORD *quadrant) {
  const TEFF_REAL shifted = TEFF_FMA(a, TEFF_OWN(two_over_pi), TEFF_SHIFTER), q = shifted - TEFF_SHIFTER;
  /* `first` is exact, and a multiple of the second product's ulp, so first - hi is exact as well. */
  const TEFF_REAL first = TEFF_FMA(q, -TEFF_OWN(half_pi), a);
  TEFF_REAL hi = first - TEFF_OWN(product)(q, TEFF_OWN(half_pi_lo)).hi;
  TEFF_REAL lo = TEFF_FMA(q, -TEFF_OWN(half_pi_lowest), TEFF_FMA(q, -TEFF_OWN(half_pi_lo), first - hi));
  *quadrant = TEFF_BITS(shifted);
  /* The words pair up only after the branch, as clang cannot vectorise a choice between pairs of floats. */
  if (TEFF_IMPL_SPECIAL(a >= TEFF_PICK(0x1p36, 0x1p17f))) {
    const teff_impl_huge_angle huge = TEFF_OWN(reduce_huge)(a);
    hi = (TEFF_REAL)huge.hi;
    lo = (TEFF_REAL)huge.lo;
    *quadrant = huge.quadrant;
  }
  return TEFF_OWN(make_pair)(hi, lo);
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

/* sin(r + q pi / 2), negated if the top bit of `sign` is set. A CPU selects faster once, at the end. */
TEFF_IMPL_INLINE TEFF_REAL TEFF_OWN(sin_in_quadrant)(TEFF_PAIR r, TEFF_WORD q, TEFF_WORD sign) {
  const TEFF_REAL y = TEFF_IMPL_ON_GPU ? TEFF_OWN(sin_or_cos)(r, (uint32_t)q & 1)
                                       : TEFF_SELECT(q & 1, TEFF_OWN(sin_or_cos)(r, 1), TEFF_OWN(sin_or_cos)(r, 0));
  return TEFF_OWN(flip)(y, q << (TEFF_SIGN_BIT - 1) ^ sign);
}

TEFF_IMPL_INLINE TEFF_REAL TEFF_API(sin)(TEFF_REAL x) {
  TEFF_WORD q;
  const TEFF_PAIR r = TEFF_OWN(reduce_angle)(TEFF_ABS(x), &q);
  return TEFF_OWN(sin_in_quadrant)(r, q, TEFF_BITS(x));
}

TEFF_IMPL_INLINE TEFF_REAL TEFF_API(cos)(TEFF_REAL x) {
  TEFF_WORD q;
  const TEFF_PAIR r = TEFF_OWN(reduce_angle)(TEFF_ABS(x), &q);
  return TEFF_OWN(sin_in_quadrant)(r, q + 1, 0);
}

/* Turns the sine and cosine of an angle into those of the angle q quadrants further on. */
TEFF_IMPL_INLINE void TEFF_OWN(rotate)(TEFF_REAL *sine, TEFF_REAL *cosine, TEFF_WORD q) {
  const TEFF_WORD swap = (TEFF_BITS(*sine) ^ TEFF_BITS(*cosine)) & (0 - (q & 1));
  *sine = TEFF_OWN(flip)(TEFF_FROM_BITS(TEFF_BITS(*sine) ^ swap), q << (TEFF_SIGN_BIT - 1));
  *cosine = TEFF_OWN(flip)(TEFF_FROM_BITS(TEFF_BITS(*cosine) ^ swap), (q + 1) << (TEFF_SIGN_BIT - 1));
}

TEFF_IMPL_INLINE void TEFF_API(sincos)(TEFF_REAL x, TEFF_REAL *sine, TEFF_REAL *cosine) {
  TEFF_WORD q;
  const TEFF_PAIR r = TEFF_OWN(reduce_angle)(TEFF_ABS(x), &q);
  TEFF_REAL s = TEFF_OWN(sin_or_cos)(r, 0), c = TEFF_OWN(sin_or_cos)(r, 1);
  TEFF_OWN(rotate)(&s, &c, q);
  *sine = TEFF_OWN(flip)(s, TEFF_BITS(x));
  *cosine = c;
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

TEFF_IMPL_INLINE TEFF_REAL TEFF_API(tan)(TEFF_REAL x) {
  TEFF_WORD q;
  const TEFF_PAIR r = TEFF_OWN(reduce_angle)(TEFF_ABS(x), &q);
  const TEFF_PAIR z = TEFF_OWN(product)(r.hi, r.hi), cube = TEFF_OWN(product)(z.hi, r.hi);
  const TEFF_REAL p = TEFF_OWN(sin_poly)(z.hi);
  TEFF_PAIR c = TEFF_OWN(fma_pair)(-r.hi / 2, r.hi, 1), s = TEFF_OWN(fma_pair)(cube.hi, p, r.hi);
  c = TEFF_OWN(ordered_sum)(c.hi, TEFF_FMA(z.hi * z.hi, TEFF_OWN(cos_poly)(z.hi), TEFF_FMA(-s.hi, r.lo, c.lo)));
  s = TEFF_OWN(ordered_sum)(s.hi, TEFF_FMA(r.lo, c.hi, TEFF_FMA(TEFF_FMA(z.lo, r.hi, cube.lo), p, s.lo)));
  /* An odd quadrant wants -cos(r) / sin(r). */
  const TEFF_PAIR n = TEFF_OWN(make_pair)(TEFF_SELECT(q & 1, c.hi, s.hi), TEFF_SELECT(q & 1, c.lo, s.lo));
  const TEFF_PAIR t =
      TEFF_OWN(quotient)(n, TEFF_OWN(make_pair)(TEFF_SELECT(q & 1, s.hi, c.hi), TEFF_SELECT(q & 1, s.lo, c.lo)));
  return TEFF_OWN(flip)(t.hi + t.lo, q << TEFF_SIGN_BIT ^ TEFF_BITS(x));
}
