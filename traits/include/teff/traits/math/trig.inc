/* Sine, cosine and tangent. */

/* Returns r and sets the low bits of `quadrant` to q, where a = r + q pi / 2, for a >= 0. */
TEFF_IMPL_INLINE TEFF_PAIR TEFF_OWN(reduce_angle)(TEFF_REAL a, TEFF_WORD *quadrant) {
  if (__builtin_expect(a >= TEFF_PICK(0x1p36, 0x1p17f), 0)) {
    const teff_impl_huge_angle angle = teff_impl_reduce_huge((double)a);
    const TEFF_REAL hi = (TEFF_REAL)angle.hi;
    *quadrant = angle.quadrant;
    return TEFF_OWN(make_pair)(hi, (TEFF_REAL)(angle.hi - (double)hi + angle.lo));
  }
  const TEFF_REAL shifted = TEFF_FMA(a, TEFF_OWN(two_over_pi), TEFF_SHIFTER), q = shifted - TEFF_SHIFTER;
  /* `first` is exact, and a multiple of the second product's ulp, so first - hi is exact as well. */
  const TEFF_REAL first = TEFF_FMA(q, -TEFF_OWN(half_pi), a),
                  hi = first - TEFF_OWN(product)(q, TEFF_OWN(half_pi_lo)).hi;
  *quadrant = TEFF_BITS(shifted);
  return TEFF_OWN(make_pair)(hi,
                             TEFF_FMA(q, -TEFF_OWN(half_pi_lowest), TEFF_FMA(q, -TEFF_OWN(half_pi_lo), first - hi)));
}

/* sin(r), or cos(r) if `cosine`, for |r| <= pi / 4. The two share their last steps, so that few operations differ
   among the threads of a GPU. */
TEFF_IMPL_INLINE TEFF_REAL TEFF_OWN(sin_or_cos)(TEFF_PAIR r, bool cosine) {
  const TEFF_REAL z = r.hi * r.hi;
  const TEFF_PAIR parabola = TEFF_OWN(fma_pair)(z, TEFF_C(-0.5), 1);
  const TEFF_REAL small = TEFF_SELECT(cosine, TEFF_FMA(-r.hi, r.lo, parabola.lo), r.lo * parabola.hi);
  const TEFF_REAL p = TEFF_SELECT(cosine, TEFF_OWN(cos_poly)(z), TEFF_OWN(sin_poly)(z));
  return TEFF_SELECT(cosine, parabola.hi, r.hi) + TEFF_FMA(TEFF_SELECT(cosine, z, r.hi) * z, p, small);
}

TEFF_IMPL_INLINE TEFF_REAL TEFF_API(sin)(TEFF_REAL x) {
  TEFF_WORD q;
  const TEFF_PAIR r = TEFF_OWN(reduce_angle)(TEFF_ABS(x), &q);
  return TEFF_OWN(flip)(TEFF_OWN(sin_or_cos)(r, q & 1), q << (TEFF_SIGN_BIT - 1) ^ TEFF_BITS(x));
}

TEFF_IMPL_INLINE TEFF_REAL TEFF_API(cos)(TEFF_REAL x) {
  TEFF_WORD q;
  const TEFF_PAIR r = TEFF_OWN(reduce_angle)(TEFF_ABS(x), &q);
  return TEFF_OWN(flip)(TEFF_OWN(sin_or_cos)(r, ~q & 1), (q + 1) << (TEFF_SIGN_BIT - 1));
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
  TEFF_REAL s = TEFF_OWN(sin_or_cos)(r, false), c = TEFF_OWN(sin_or_cos)(r, true);
  TEFF_OWN(rotate)(&s, &c, q);
  *sine = TEFF_OWN(flip)(s, TEFF_BITS(x));
  *cosine = c;
}

TEFF_IMPL_INLINE void TEFF_API(sincospi)(TEFF_REAL x, TEFF_REAL *sine, TEFF_REAL *cosine) {
  TEFF_REAL a = TEFF_ABS(x);
  /* Whole turns come off first, exactly, where the shifter would be too small. */
  if (TEFF_RARELY(!(a < TEFF_PICK(0x1p50, 0x1p21f)))) a = TEFF_FMA(TEFF_RINT(a / 2), TEFF_C(-2), a);
  const TEFF_REAL shifted = a + TEFF_SHIFTER / 2, r = a - (shifted - TEFF_SHIFTER / 2), z = r * r;
  TEFF_REAL s = TEFF_FMA(r, 2 * TEFF_OWN(half_pi), r * TEFF_OWN(sinpi_poly)(z)),
            c = TEFF_FMA(z, TEFF_OWN(cospi_poly)(z), TEFF_C(1));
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
  TEFF_OWN(rotate)(&s.hi, &c.hi, q);
  TEFF_OWN(rotate)(&s.lo, &c.lo, q);
  const TEFF_PAIR t = TEFF_OWN(quotient)(s, c);
  return TEFF_OWN(flip)(t.hi + t.lo, TEFF_BITS(x));
}
