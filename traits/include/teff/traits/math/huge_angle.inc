/* The reduction of a huge angle modulo pi / 2, from tables of 2 / pi without the bits that give whole turns.
   Infinity gives NaN. */

static const TEFF_REAL TEFF_OWN(least_huge) = TEFF_PICK(0x1p36, 0x1p17f);

/* The angle hi + lo + quadrant * pi / 2. */
typedef struct {
  TEFF_REAL hi, lo;
  TEFF_WORD quadrant;
} TEFF_OWN(huge_angle);

#if TEFF_PICK(1, 0)
/* For a = 2^(16 row) m. Each high word below is a multiple of the last place of what is added to it, so the sums are
 * exact. No double cancels more than 62 bits. */
TEFF_IMPL_INLINE teff_impl_huge_angle teff_impl_reduce_huge(double a) {
  const uint64_t bits = teff_f64_as_u64(a);
  const uint64_t row = bits >> 56 & 63;
  const double c0 = teff_impl_two_over_pi_0[row], c1 = teff_impl_two_over_pi_1[row];
  const double c2 = teff_impl_two_over_pi_2[row], c3 = teff_impl_two_over_pi_3[row];
  const double m = teff_u64_as_f64((bits & UINT64_MAX >> 8) | teff_f64_as_u64(2));
  const double first = fma(m, c0, -4 * rint(m * c0 / 4));
  const double shifted = fma(m, c1, first) + TEFF_SHIFTER;
  const teff_impl_pair second = teff_impl_product(m, c1), third = teff_impl_product(m, c2);
  const teff_impl_pair upper = teff_impl_ordered_sum(first - (shifted - TEFF_SHIFTER), second.hi);
  const teff_impl_pair middle = teff_impl_ordered_sum(second.lo, third.hi);
  const teff_impl_pair top = teff_impl_ordered_sum(upper.hi, middle.hi);
  const teff_impl_pair r = teff_impl_ordered_sum(top.hi, top.lo + (upper.lo + (middle.lo + fma(m, c3, third.lo))));
  const double hi = fma(r.hi, teff_impl_half_pi, a - a); /* NOLINT(misc-redundant-expression) */
  const double lo = fma(r.lo, teff_impl_half_pi, fma(r.hi, teff_impl_half_pi_lo, fma(r.hi, teff_impl_half_pi, -hi)));
  const teff_impl_huge_angle angle = {hi, lo, teff_f64_as_u64(shifted)};
  return angle;
}

/* The callers' loops stay small, and vectors that looked up the tables for every lane would be no faster. */
static __attribute__((unused, noinline)) TEFF_IMPL_HOST_DEVICE teff_impl_huge_angle
teff_impl_call_reduce_huge(double a) {
  return teff_impl_reduce_huge(a);
}
#else
/* The entry of a table that three bits of the exponent choose. Vectors select it faster than they gather it. */
TEFF_IMPL_INLINE double teff_impl_entry_for(const double *table, double x) {
  const uint64_t bits = teff_f64_as_u64(x);
  if (TEFF_IMPL_ON_GPU) return table[bits >> 56 & 7];
  const bool four = (int64_t)(bits << 5) < 0, two = (int64_t)(bits << 6) < 0, one = (int64_t)(bits << 7) < 0;
  const double low = teff_impl_select(two, teff_impl_select(one, table[3], table[2]), table[1]);
  const double high =
      teff_impl_select(two, teff_impl_select(one, table[7], table[6]), teff_impl_select(one, table[5], table[4]));
  return teff_impl_select(four, high, low);
}

TEFF_IMPL_INLINE teff_impl_huge_anglef teff_impl_reduce_hugef(float a) {
  const double wide = (double)a, shifter = 0x1.8p52;
  const double rest = teff_impl_entry_for(teff_impl_two_over_pi_rest, wide),
               rest_lo = teff_impl_entry_for(teff_impl_two_over_pi_rest_lo, wide);
  const double shifted = fma(wide, rest, shifter);
  const double r = fma(wide, rest_lo, fma(wide, rest, shifter - shifted)) * teff_impl_half_pi;
  const double hi = teff_u64_as_f64((teff_f64_as_u64(r) + (1u << 28)) >> 29 << 29); /* the nearest float */
  const teff_impl_huge_anglef angle = {(float)hi, (float)(r - hi), (uint32_t)teff_f64_as_u64(shifted)};
  return angle;
}
#endif

/* A vector loop runs both sides of a branch. So under gcc it leaves a huge angle's whole function to the library, whose
   copies for vectors return at once unless a lane is huge. The argument has a teff_impl_trig in the top two bits of a
   word, and below those how far the angle's bits are beyond the last that are not huge. */
#ifdef TEFF_IMPL_HUGE_ANGLES_APART
/* Under a branch gcc vectorises only calls of built-in functions. This one has no meaning except for a string literal,
   where it keeps it, and so is free to stand for the library's. */
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wredundant-decls"
TEFF_IMPL_BEGIN_C
// clang-format off
extern __attribute__((__const__, __nothrow__, __noplt__, __simd__("notinbranch")))
TEFF_REAL TEFF_PICK(__builtin_nans, __builtin_nansf)(const char *)
    __asm__(TEFF_PICK("teff_impl_libm_huge_trig", "teff_impl_libm_huge_trigf"));
// clang-format on
TEFF_IMPL_END_C
#pragma GCC diagnostic pop
#endif

/* Whether the library works out the functions of x. */
TEFF_IMPL_INLINE bool TEFF_OWN(is_apart)(TEFF_REAL x) {
#ifdef TEFF_IMPL_HUGE_ANGLES_APART
  return TEFF_IMPL_SPECIAL(TEFF_ABS(x) >= TEFF_OWN(least_huge));
#else
  return (void)x, false;
#endif
}

/* The function of such an x. Callers put this side of the branch first, so that few vectors outlive the call. */
TEFF_IMPL_INLINE TEFF_REAL TEFF_OWN(trig_apart)(teff_impl_trig function, TEFF_REAL x) {
#ifdef TEFF_IMPL_HUGE_ANGLES_APART
  const TEFF_OWN(signed_word) bits = (TEFF_OWN(signed_word))TEFF_BITS(TEFF_ABS(x));
  const TEFF_OWN(signed_word) last = (TEFF_OWN(signed_word))TEFF_BITS(TEFF_OWN(least_huge)) - 1;
  const TEFF_WORD code = (TEFF_WORD)((bits > last ? bits : last) - last) + ((TEFF_WORD)function << (TEFF_SIGN_BIT - 1));
  const TEFF_REAL y = TEFF_PICK(__builtin_nans, __builtin_nansf)((const char *)(uintptr_t)code);
  return function == TEFF_IMPL_COS ? y : TEFF_OWN(flip)(y, TEFF_BITS(x));
#else
  return (void)function, x;
#endif
}
