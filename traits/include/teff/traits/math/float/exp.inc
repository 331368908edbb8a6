/* exp10, expm1 and the hyperbolic functions. */

/* With these coefficients each whole power that a float holds comes out exactly. */
TEFF_IMPL_INLINE float TEFF_API(exp10)(float x) {
  const float shifted = fmaf(x, teff_impl_ln10f * teff_impl_log2ef, TEFF_SHIFTER), k = shifted - TEFF_SHIFTER;
  const float r = fmaf(k, -teff_impl_log10_2_lof, fmaf(k, -teff_impl_log10_2f, x));
  return teff_impl_scalef(fmaf(teff_impl_exp10_polyf(r), r, 1), shifted);
}

/* x = n ln(2) + r + r_lo, and 2^(n - less) = power * factor. The factor is 1 unless the power has reached about 2^60,
   so sums with the power cannot overflow. */
typedef struct {
  float r, r_lo, power, factor;
} teff_impl_octavesf;

/* For x above -80. Beyond the limit each caller's result overflows. */
TEFF_IMPL_INLINE teff_impl_octavesf teff_impl_in_octavesf(float x, uint32_t less) {
  x = teff_impl_at_mostf(x, 89.5f);
  const float shifter = TEFF_SHIFTER + 126, shifted = fmaf(x, teff_impl_log2ef, shifter), n = shifted - shifter;
  const uint32_t half = teff_f32_as_u32(shifted) << 23, most = teff_f32_as_u32(0x1p59f);
  const uint32_t limited = half < most ? half : most;
  const teff_impl_octavesf parts = {fmaf(n, -teff_impl_ln2f, x), teff_impl_unfusedf(n, -teff_impl_ln2_lof),
                                    teff_u32_as_f32(limited + ((1 - less) << 23)),
                                    teff_u32_as_f32(half - limited + teff_f32_as_u32(1))};
  return parts;
}

TEFF_IMPL_INLINE float TEFF_API(expm1)(float x) {
  const teff_impl_octavesf e = teff_impl_in_octavesf(-teff_impl_at_mostf(-x, 20), 0);
  const teff_impl_pairf whole = teff_impl_ordered_sumf(e.power, -1), head = teff_impl_fma_pairf(e.power, e.r, whole.hi);
  const float r = e.r + e.r_lo, small = fmaf(e.power, e.r_lo, head.lo + whole.lo);
  const float y = teff_impl_unfusedf(head.hi + fmaf(e.power * r * r, teff_impl_expm1_polyf(r), small), e.factor);
  return teff_u32_as_f32(teff_f32_as_u32(y) | (teff_f32_as_u32(x) & 1u << 31)); /* for a zero's sign */
}

/* (exp(a) + sign * exp(-a)) / 2 for a >= 0, as even * cosh(r) + odd * sinh(r). */
TEFF_IMPL_INLINE float teff_impl_hyperbolicf(float a, float sign) {
  const teff_impl_octavesf e = teff_impl_in_octavesf(a, 1);
  const float other = sign * teff_u32_as_f32(2 * teff_f32_as_u32(0.5f) - teff_f32_as_u32(e.power));
  const teff_impl_pairf even = teff_impl_ordered_sumf(e.power, other);
  const float odd = e.power - other, r = e.r + e.r_lo, z = r * r;
  const float curve = fmaf(even.hi, teff_impl_cosh_polyf(z), odd * r * teff_impl_sinh_polyf(z));
  const float small = fmaf(z, curve, fmaf(odd, e.r_lo, even.lo));
  if (sign > 0) return teff_impl_unfusedf(even.hi + fmaf(odd, e.r, small), e.factor);
  /* Here the linear term can cancel half of the first. */
  const teff_impl_pairf head = teff_impl_fma_pairf(odd, e.r, even.hi);
  return teff_impl_unfusedf(head.hi + (head.lo + small), e.factor);
}

TEFF_IMPL_INLINE float TEFF_API(sinh)(float x) {
  return teff_impl_flipf(teff_impl_hyperbolicf(fabsf(x), -1), teff_f32_as_u32(x));
}

TEFF_IMPL_INLINE float TEFF_API(cosh)(float x) { return teff_impl_hyperbolicf(fabsf(x), 1); }

/* With a = k ln(2) / 2 + r and t = tanh(r), the result is (below + above t) / (above + below t), where those are the
   integers beside 2^k. k rounds down more often than up, which keeps the numerator from cancelling, and stops at 23,
   which keeps both exact. */
TEFF_IMPL_INLINE float TEFF_API(tanh)(float x) {
  const float a = teff_impl_at_mostf(fabsf(x), 9.1f), share = fmaf(a, 2 * teff_impl_log2ef / 23, -0.24f / 23);
#ifdef TEFF_IMPL_NVIDIA_PASS
  const float limited = __saturatef(share); /* free, and a negative share rounds to 0 anyway */
#else
  const float limited = teff_impl_at_mostf(share, 1);
#endif
  const float shifted = fmaf(limited, 23, TEFF_SHIFTER), r = fmaf(shifted - TEFF_SHIFTER, -teff_impl_ln2f / 2, a);
  const float power = teff_impl_add_exponentf(1, teff_f32_as_u32(shifted)), below = power - 1, above = power + 1;
  const float z = r * r, t = fmaf(r * z, teff_impl_tanh_polyf(z), r);
  const float inverse = teff_impl_reciprocalf(fmaf(below, t, above)), q = fmaf(above, t, below) * inverse;
  const float slope = fmaf(-q, below, above), residual = fmaf(t, slope, fmaf(-q, above, below));
  return teff_impl_flipf(fmaf(residual, inverse, q), teff_f32_as_u32(x));
}
