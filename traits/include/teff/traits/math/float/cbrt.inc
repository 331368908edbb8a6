/* The cube root. A third of the bits gives the inverse root to 4%, and a series in its residual to 16 bits. One step
   of Newton's method then gives the root. */

TEFF_IMPL_INLINE float TEFF_API(cbrt)(float x) {
  /* The last residual of a tiny number would underflow. */
  const bool tiny = fabsf(x) < 0x1p-90f;
  const float scaled = teff_impl_unlessf(tiny, x * 0x1p72f, x), a = fabsf(scaled);
  const float guess = teff_u32_as_f32(0x54A21D2Au - (teff_f32_as_u32(a) >> 16) * 0x5555u);
  const float slope = guess * guess * teff_impl_cbrt_polyf(fmaf(-a * guess, guess * guess, 1)), root = scaled * slope;
  const float better = fmaf(fmaf(root * root, root, -scaled), slope * (-1.0f / 3), root);
  return teff_impl_selectf(fabsf(x) == INFINITY, x, teff_impl_unlessf(tiny, better * 0x1p-24f, better));
}
