/* The tangent, and the inverse trigonometric functions of one argument. */

TEFF_IMPL_INLINE float teff_impl_tan_in_quadrantf(teff_impl_pairf r, uint32_t q, uint32_t sign) {
  const teff_impl_pairf z = teff_impl_bare_productf(r.hi, r.hi);
  /* The low words count most near pi / 4, so rough slopes will do. */
  const float cube = r.hi * z.hi, small = fmaf(r.lo, fmaf(z.hi, 1.6f, 1), z.lo * cube);
  const teff_impl_pairf t = teff_impl_ordered_sumf(r.hi, fmaf(cube, teff_impl_tan_polyf(z.hi), small));
  const float inverse = teff_impl_reciprocalf(-t.hi);
  const float odd = fmaf(fmaf(inverse, t.lo, fmaf(inverse, t.hi, 1)), inverse, inverse);
  return teff_impl_flipf(teff_impl_selectf(q & 1, odd, t.hi), sign);
}

/* 1 / (2 x) to a tenth, which will do to turn a square root's residual into its error. */
TEFF_IMPL_INLINE float teff_impl_half_inversef(float x) { return teff_u32_as_f32(0x7E7A0000u - teff_f32_as_u32(x)); }

/* base + asin(s) for |x| up to 1 / 2, where s is `inner`. Above that it is base + 2 asin(s / 2), where s is
   sqrt(2 - 2 |x|) with the top bit of `sign`. The base is a multiple of pi / 2. */
TEFF_IMPL_INLINE float teff_impl_folded_asinf(float x, float base, float inner, uint32_t sign) {
  const bool outer = fabsf(x) > 0.5f;
  const float square = fmaf(fabsf(x), -2, 2), root = teff_impl_flipf(teff_impl_rootf(square + 0x1p-100f), sign);
  const float s = teff_impl_selectf(outer, root, inner), z = teff_impl_selectf(outer, square / 4, x * x);
  const teff_impl_pairf head = teff_impl_ordered_sumf(base, s);
  const float lo = fmaf(base, teff_impl_half_pi_lof / teff_impl_half_pif, head.lo);
  const float small = teff_impl_selectf(outer, fmaf(fmaf(-root, root, square), teff_impl_half_inversef(root), lo), lo);
  return head.hi + fmaf(s * z, teff_impl_asin_polyf(z), small);
}

TEFF_IMPL_INLINE float TEFF_API(asin)(float x) {
  const float base = teff_impl_selectf(fabsf(x) > 0.5f, teff_impl_half_pif, 0);
  return teff_impl_flipf(teff_impl_folded_asinf(x, base, fabsf(x), 1u << 31), teff_f32_as_u32(x));
}

TEFF_IMPL_INLINE float TEFF_API(acos)(float x) {
  const float outer_base = teff_impl_selectf(x < 0, 2 * teff_impl_half_pif, 0);
  const float base = teff_impl_selectf(fabsf(x) > 0.5f, outer_base, teff_impl_half_pif);
  return teff_impl_selectf(x == 1, 0, teff_impl_folded_asinf(x, base, -x, teff_f32_as_u32(x)));
}

/* Above 1 it is pi / 2 + atan(-1 / a). */
TEFF_IMPL_INLINE float TEFF_API(atan)(float x) {
  const float a = teff_impl_at_mostf(fabsf(x), 0x1p60f), inverse = teff_impl_reciprocalf(-a);
  const bool outer = a > 1;
  const teff_impl_pairf head = teff_impl_ordered_sumf(teff_impl_half_pif, inverse);
  /* The quotient's error counts most near 1, so a constant slope will do. */
  const float lo = head.lo + fmaf(fmaf(a, inverse, 1), -0.49f, teff_impl_half_pi_lof);
  const float s = teff_impl_selectf(outer, inverse, a), z = s * s;
  /* Divided by s, the low word joins the series at no cost in rounding. */
  const float series = fmaf(z, teff_impl_whole_atan_polyf(z), teff_impl_selectf(outer, -a * lo, 0));
  return teff_impl_flipf(fmaf(s, series, teff_impl_selectf(outer, head.hi, a)), teff_f32_as_u32(x));
}
