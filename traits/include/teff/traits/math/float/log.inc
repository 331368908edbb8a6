/* The logarithms and atanh. A polynomial over [2 / 3, 4 / 3) costs less than the division of the double versions. */

TEFF_IMPL_INLINE uint32_t teff_impl_two_thirds_bits(void) { return 0x3F2AAAABu; }

TEFF_IMPL_INLINE float TEFF_API(log)(float x) {
  float k;
  const float f = teff_impl_splitf(x, teff_impl_two_thirds_bits(), &k) - 1;
  return fmaf(k, teff_impl_ln2f, fmaf(teff_impl_log_direct_polyf(f), f * f, f));
}

/* Returns f and sets k, where x = 2^k (1 + f). Both are finite, so that exact sums of them are too. `special` becomes
   log(x) if that is not finite. */
TEFF_IMPL_INLINE float teff_impl_finite_splitf(float x, uint32_t start, float *k, float *special) {
  float offset = -teff_impl_shifted_biasf();
  if (TEFF_IMPL_SPECIAL(!teff_impl_is_ordinaryf(x))) {
    offset -= 23;
    *special = teff_impl_special_logf(x, *special);
    x = teff_impl_magnifyf(x);
  }
  return teff_impl_split_normalf(x, start, offset, k) - 1;
}

TEFF_IMPL_INLINE float TEFF_API(log2)(float x) {
  float k, special = 0;
  const float f = teff_impl_finite_splitf(x, teff_impl_two_thirds_bits(), &k, &special);
  const teff_impl_pairf head = teff_impl_fma_pairf(f, teff_impl_log2ef, k);
  return head.hi + fmaf(f * f, teff_impl_log2_polyf(f), fmaf(f, teff_impl_log2e_lof, head.lo + special));
}

TEFF_IMPL_INLINE float TEFF_API(log10)(float x) {
  float k, special = 0;
  /* From this start, a sum with log10(2) never falls below 1 / 8, where its errors would count double. */
  const float f = teff_impl_finite_splitf(x, teff_f32_as_u32(0x1.56p-1f), &k, &special);
  const teff_impl_pairf head = teff_impl_fma_pairf(f, teff_impl_log10ef, k * teff_impl_log10_2f);
  const float small = fmaf(f, teff_impl_log10e_lof, head.lo + fmaf(k, teff_impl_log10_2_lof, special));
  return head.hi + fmaf(f * f, teff_impl_log10_polyf(f), small);
}

/* k ln(2) + log(1 + f) + extra. */
TEFF_IMPL_INLINE float teff_impl_log_of_partsf(float k, float f, float extra) {
  const teff_impl_pairf head = teff_impl_add_octavesf(k, teff_impl_make_pairf(f, extra));
  return head.hi + fmaf(f * f, teff_impl_log_direct_polyf(f), head.lo);
}

/* As teff_impl_corrected_log. */
TEFF_IMPL_INLINE float teff_impl_corrected_logf(float u, float offset, float extra) {
  float k;
  const float f = teff_impl_split_normalf(u, teff_impl_two_thirds_bits(), offset, &k) - 1;
  return teff_impl_log_of_partsf(k, f, extra);
}

TEFF_IMPL_INLINE float TEFF_API(log1p)(float x) {
  /* 1 + x only chooses k; then f = 2^-k x + (2^-k - 1). That sum rounds only for f below -1 / 4, where the logarithm's
     slope is near 11 / 8. The least power is 2^-128, which is subnormal, so it is made four times too large. */
  float k;
  const float u = 1 + x, m = teff_impl_split_normalf(u, teff_impl_two_thirds_bits(), -teff_impl_shifted_biasf(), &k);
  const uint32_t minus_k = teff_f32_as_u32(m) - teff_f32_as_u32(u);
  const float offset = fmaf(teff_u32_as_f32(teff_f32_as_u32(4) + minus_k), 0.25f, -1);
  const teff_impl_pairf f = teff_impl_ordered_sumf(offset, teff_u32_as_f32(teff_f32_as_u32(x) + minus_k));
  const float special = teff_impl_selectf(u < 0, NAN, x * INFINITY);
  const float y =
      teff_impl_unlessf(!teff_impl_is_ordinaryf(u), special, teff_impl_log_of_partsf(k, f.hi, f.lo * 1.375f));
  return teff_u32_as_f32(teff_f32_as_u32(y) | (teff_f32_as_u32(x) & 1u << 31)); /* for a zero's sign */
}

/* k ln(2) / 2 + atanh(s). Up to 1 / 2, k is 0 and s is a. Beyond, 2^k is near (1 + a) / (1 - a), so s is small and the
   division's errors count little. */
TEFF_IMPL_INLINE float TEFF_API(atanh)(float x) {
  const float a = fabsf(x), gap = 1 - a;
  const uint32_t octaves = (teff_f32_as_u32(2.4f) - teff_f32_as_u32(teff_impl_selectf(a > 0.5f, gap, 2))) >> 23;
  const float k = teff_u32_as_f32(teff_f32_as_u32(TEFF_SHIFTER) + octaves) - TEFF_SHIFTER;
  const float weight = teff_impl_add_exponentf(0.5f, octaves) - 0.5f;
  const float s = teff_impl_unfusedf(fmaf(-weight, gap, a), teff_impl_reciprocalf(fmaf(weight, gap, 1))), z = s * s;
  const teff_impl_pairf head = teff_impl_add_octavesf(k / 2, teff_impl_make_pairf(s, -0.0f));
  const float y = head.hi + fmaf(s * z, teff_impl_atanh_polyf(z), head.lo);
  return teff_impl_flipf(teff_impl_selectf(a < 1, y, teff_impl_selectf(a == 1, INFINITY, NAN)), teff_f32_as_u32(x));
}
