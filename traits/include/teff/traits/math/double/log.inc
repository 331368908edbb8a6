/* The logarithms and atanh, from log(1 + f) = 2 atanh(f / (2 + f)). */

/* log(1 + f) - f + f^2 / 2 + extra. Taking out two terms makes the quotient's rounding errors small. */
TEFF_IMPL_INLINE double teff_impl_log_tail(double f, double extra) {
  const double s = f / (2 + f), z = s * s;
  return fma(s, fma(z, teff_impl_log_poly(z), f / 2 * f), extra);
}

/* log(1 + f) + extra, not normalised. */
TEFF_IMPL_INLINE teff_impl_pair teff_impl_log_pair(double f, double extra) {
  const teff_impl_pair head = teff_impl_fma_pair(-(f / 2), f, f);
  return teff_impl_make_pair(head.hi, teff_impl_log_tail(f, head.lo + extra));
}

TEFF_IMPL_INLINE double TEFF_API(log)(double x) {
  double k;
  const double f = teff_impl_split(x, teff_impl_log_start(), &k) - 1;
  return fma(k, teff_impl_ln2, f + fma(-(f / 2), f, teff_impl_log_tail(f, k * teff_impl_ln2_lo)));
}

/* Returns log(x) - k ln(2) and sets k. Both k and the high word are finite, so that exact sums of them are too. */
TEFF_IMPL_INLINE teff_impl_pair teff_impl_log_in_octave(double x, double *k) {
  double offset = -teff_impl_shifted_bias(), extra = 0;
  if (TEFF_IMPL_SPECIAL(!teff_impl_is_ordinary(x))) {
    offset -= TEFF_FRACTION_BITS;
    extra = teff_impl_special_log(x, 0);
    x = teff_impl_magnify(x);
  }
  return teff_impl_log_pair(teff_impl_split_normal(x, teff_impl_log_start(), offset, k) - 1, extra);
}

TEFF_IMPL_INLINE double TEFF_API(log2)(double x) {
  double k;
  const teff_impl_pair l = teff_impl_log_in_octave(x, &k), head = teff_impl_fma_pair(l.hi, teff_impl_log2e, k);
  return head.hi + fma(l.lo, teff_impl_log2e, fma(l.hi, teff_impl_log2e_lo, head.lo));
}

TEFF_IMPL_INLINE double TEFF_API(log10)(double x) {
  double k;
  const teff_impl_pair l = teff_impl_log_in_octave(x, &k);
  const teff_impl_pair head = teff_impl_fma_pair(l.hi, teff_impl_log10e, k * teff_impl_log10_2);
  const double small = fma(k, teff_impl_log10_2_lo, fma(l.hi, teff_impl_log10e_lo, head.lo));
  return head.hi + fma(l.lo, teff_impl_log10e, small);
}

TEFF_IMPL_INLINE double TEFF_API(log1p)(double x) {
  /* 1 + x only chooses k; then f = 2^-k x + (2^-k - 1). That sum rounds only for f below -1 / 4, where the logarithm's
     slope is near 11 / 8. */
  const uint64_t minus_k =
      1023 - ((teff_f64_as_u64(1 + x) + (teff_f64_as_u64(1) - teff_impl_log_start())) >> TEFF_FRACTION_BITS);
  const double k = TEFF_SHIFTER - teff_u64_as_f64(teff_f64_as_u64(TEFF_SHIFTER) + minus_k);
  const double offset = teff_impl_select(k < 64, teff_impl_add_exponent(1, minus_k), 0) - 1;
  const teff_impl_pair f = teff_impl_ordered_sum(offset, teff_impl_add_exponent(x, minus_k));
  const teff_impl_pair l = teff_impl_add_octaves(k, teff_impl_log_pair(f.hi, f.lo * 1.375));
  const double special =
      teff_impl_select(x == -1, -TEFF_INF, teff_u64_as_f64(teff_f64_as_u64(x) | (0 - (uint64_t)(x < 0))));
  const double y = teff_impl_unless(!teff_impl_is_ordinary(1 + x), special, l.hi + l.lo);
  return teff_u64_as_f64(teff_f64_as_u64(y) | (teff_f64_as_u64(x) & teff_f64_as_u64(-0.0))); /* for a zero's sign */
}

/* log(u) + extra, for a positive normal u and `offset` as in teff_impl_split_normal. The extra is u's relative error,
   or with u = 1 the whole result of a special case. */
TEFF_IMPL_INLINE double teff_impl_corrected_log(double u, double offset, double extra) {
  double k;
  const double f = teff_impl_split_normal(u, teff_impl_log_start(), offset, &k) - 1;
  const teff_impl_pair l = teff_impl_add_octaves(k, teff_impl_log_pair(f, extra));
  return l.hi + l.lo;
}

/* Half the logarithm of (1 + a) / (1 - a). One division gives both the quotient and its error. */
TEFF_IMPL_INLINE double TEFF_API(atanh)(double x) {
  const double a = fabs(x);
  const teff_impl_pair n = teff_impl_ordered_sum(1, a), d = teff_impl_ordered_sum(1, -a);
  const double inverse = 1 / (n.hi * d.hi);
  double q = n.hi * n.hi * inverse;
  double extra = teff_impl_unfused(fma(-q, d.lo, fma(-q, d.hi, n.hi) + n.lo), d.hi * inverse);
  const uint64_t first = teff_f64_as_u64(0x1p-27);
  if (TEFF_IMPL_SPECIAL(!teff_impl_is_among(teff_f64_as_u64(a), first, teff_f64_as_u64(1) - first))) {
    q = 1;
    extra = teff_impl_select(a < 1, 2 * a, teff_impl_select(a == 1, TEFF_INF, (double)NAN));
  }
  return teff_impl_flip(teff_impl_corrected_log(q, -teff_impl_shifted_bias(), extra) / 2, teff_f64_as_u64(x));
}
