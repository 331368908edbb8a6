/* The error functions and the inverse of the normal distribution function. */

/* erf(a) for a from 7 / 8 to 4, from erfc(a) = 2^(-a (2 + P(a - 1))). The exponent is never rounded as a whole. */
TEFF_IMPL_INLINE float teff_impl_outer_erff(float a) {
  const float p = teff_impl_erf_tail_polyf(a - 1), shifted = fmaf(-a, p + 2, TEFF_SHIFTER);
  const float r = fmaf(-a, p, fmaf(a, -2, TEFF_SHIFTER - shifted));
  return fmaf(teff_impl_add_exponentf(-1, teff_f32_as_u32(shifted)), fmaf(teff_impl_exp2_polyf(r), r, 1), 1);
}

TEFF_IMPL_INLINE float TEFF_API(erf)(float x) {
  const float a = fabsf(x), inner = fmaf(a, teff_impl_erf_polyf(a * a), a);
  const float y = teff_impl_selectf(a > 0.875f, teff_impl_outer_erff(teff_impl_at_mostf(a, 4)), inner);
  return teff_impl_flipf(y, teff_f32_as_u32(x));
}

/* erfc(a) = exp(g - a^2) / (1 + 2 a), where g stays below 0.26, as Shepherd and Laframboise observed. The errors of the
   square and of the division join the exponent. */
TEFF_IMPL_INLINE float TEFF_API(erfc)(float x) {
  const float a = teff_impl_at_mostf(fabsf(x), 10.5f), u = a * teff_impl_reciprocalf(a + 1.5f);
  const float p = teff_impl_erfc_polyf(u - 0.5f);
  const teff_impl_pairf square = teff_impl_productf(a, a), d = teff_impl_fma_pairf(2, a, 1);
  const float inverse = teff_impl_reciprocalf(d.hi), lack = fmaf(-d.lo, inverse, fmaf(-d.hi, inverse, 1));
  const float shifter = TEFF_SHIFTER + 64, shifted = fmaf(fmaf(u, p, -square.hi), teff_impl_log2ef, shifter);
  const float k = shifted - shifter, small = fmaf(k, -teff_impl_ln2_lof, lack - square.lo);
  const float r = fmaf(k, -teff_impl_ln2f, -square.hi) + fmaf(u, p, small);
  const float scaled = fmaf(fmaf(r * r, teff_impl_exp_polyf(r), r), inverse, inverse);
  /* The result may be subnormal, so it is scaled in two steps. */
  const float y = teff_impl_unfusedf(scaled, teff_impl_add_exponentf(1, teff_f32_as_u32(shifted)));
  return fmaf(y, teff_impl_selectf(x < 0, -0x1p-64f, 0x1p-64f), teff_impl_selectf(x < 0, 2, 0));
}

/* The quantile in the tails, where its size is almost s = sqrt(-2 log(2 min(p, 1 - p))). */
TEFF_IMPL_FOR_RARE float teff_impl_normal_tailf(float p) {
  const float tail = teff_impl_at_mostf(p, 1 - p);
  float k;
  const float f = teff_impl_splitf(2 * tail, teff_impl_two_thirds_bits(), &k) - 1;
  const float square = -2 * fmaf(k, teff_impl_ln2f, fmaf(teff_impl_log_direct_polyf(f), f * f, f));
  const float s = teff_impl_rootf(square), u = (s - 6) * teff_impl_reciprocalf(s + 6);
  const float s_lo = fmaf(-s, s, square) * teff_impl_half_inversef(s);
  const float size = teff_impl_selectf(tail == 0, INFINITY, s + fmaf(s, teff_impl_normal_tail_polyf(u), s_lo));
  return teff_impl_flipf(size, teff_f32_as_u32(p - 0.5f));
}

/* In the centre, the result over p - 1 / 2 is almost linear in Giles's variable, w = -log2(4 p (1 - p)). */
TEFF_IMPL_INLINE float TEFF_API(normcdfinv)(float p) {
  const float argument = fmaf(-p, p, p);
  float k;
  const float f = teff_impl_split_normalf(argument, teff_impl_two_thirds_bits(), 2 - teff_impl_shifted_biasf(), &k) - 1;
  const float w = fmaf(-f, teff_impl_rough_log2_polyf(f), -k);
  const float excess = fmaf(w, teff_impl_normal_centre_polyf(w - 4), -0.24337173f); /* sqrt(2 pi) - 11 / 4 */
  const float q = p - 0.5f, x = fmaf(q, 2.75f, fmaf(p, excess, -0.5f * excess));    /* q rounds below 1 / 4 */
  return teff_impl_joinedf(TEFF_IMPL_SPECIAL(!(argument >= 0x1p-11f)) ? teff_impl_normal_tailf(p) : x);
}
