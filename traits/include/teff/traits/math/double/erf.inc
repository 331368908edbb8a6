/* The error functions and the inverse of the normal distribution function. */

/* erfc(a) / 2^k, for a from 1 / 2 to where erfc underflows. Sets `shifted` to k + TEFF_SHIFTER. The factor
   (1 + 2 a) exp(a^2) leaves a function between 1 and 1.3, as Shepherd and Laframboise observed. */
TEFF_IMPL_INLINE teff_impl_pair teff_impl_erfc_pair(double a, double *shifted) {
  const teff_impl_pair e = teff_impl_exp_pair(teff_impl_product(-a, a), shifted);
  const double p = teff_impl_erfc_poly(fma(a, 1 / (a + 3), -0.5));
  teff_impl_pair n = teff_impl_fma_pair(e.hi, p, e.hi);
  n.lo += fma(e.lo, p, e.lo);
  return teff_impl_quotient(n, teff_impl_fma_pair(2, a, 1));
}

/* whole - erfc(a), where `whole` is 1 or 2 and k is above -100. */
TEFF_IMPL_INLINE double teff_impl_minus_erfc(double whole, teff_impl_pair scaled, double shifted) {
  const double factor = teff_impl_add_exponent(-1, teff_f64_as_u64(shifted));
  const teff_impl_pair head = teff_impl_fma_pair(factor, scaled.hi, whole);
  return head.hi + fma(factor, scaled.lo, head.lo);
}

TEFF_IMPL_INLINE double TEFF_API(erf)(double x) {
  const double a = fabs(x);
  double y = fma(a, teff_impl_erf_poly(a * a), a);
  if (a > 0.875) {
    double shifted;
    const teff_impl_pair tail = teff_impl_erfc_pair(teff_impl_at_most(a, 6), &shifted);
    y = teff_impl_minus_erfc(1, tail, shifted);
  }
  return teff_impl_flip(y, teff_f64_as_u64(x));
}

/* erfc(x) for |x| of at least 1 / 2. */
TEFF_IMPL_INLINE double teff_impl_outer_erfc(double x) {
  double shifted;
  const teff_impl_pair tail =
      teff_impl_erfc_pair(teff_impl_at_most(fabs(x), teff_impl_select(x < 0, 6, 27.5)), &shifted);
  const double y = tail.hi + tail.lo;
  /* k is never huge here, so a CPU is spared the test. */
  const double right = TEFF_IMPL_ON_GPU ? teff_impl_scale(y, shifted) : teff_impl_scale_in_halves(y, shifted);
  return teff_impl_unless(x < 0, teff_impl_minus_erfc(2, tail, shifted), right);
}

TEFF_IMPL_INLINE double TEFF_API(erfc)(double x) {
  const teff_impl_pair head = teff_impl_ordered_sum(1, -x);
  const double near_zero = head.hi + fma(-x, teff_impl_erf_poly(x * x), head.lo);
  return teff_impl_joined(fabs(x) < 0.5 ? near_zero : teff_impl_outer_erfc(x));
}

/* The steps of normcdfinv, which a bulk fill takes in separate loops. The first is given 4 p (1 - p). */
TEFF_IMPL_INLINE bool teff_impl_is_normal_tail(double argument) { return argument < 0x1p-9; }

/* -log(2^k m), normalised. */
TEFF_IMPL_INLINE teff_impl_pair teff_impl_minus_log(double m, double k) {
  const teff_impl_pair l = teff_impl_add_octaves(k, teff_impl_log_pair(m - 1, 0));
  return teff_impl_ordered_sum(-l.hi, -l.lo);
}

TEFF_IMPL_INLINE double teff_impl_normal_centre(double p, teff_impl_pair w) {
  const teff_impl_pair q = teff_impl_ordered_sum(-0.5, p), line = teff_impl_fma_pair(0.65625, w.hi, 2.5);
  const double curve = teff_impl_normal_centre_poly(w.hi - 3.125) + fma(0.65625, w.lo, line.lo);
  return fma(q.hi, line.hi, fma(q.hi, curve, q.lo * line.hi));
}

/* In the centre, the result over p - 1 / 2 is almost linear in Giles's variable w = -log(4 p (1 - p)). In the tails
   w = -log(2 min(p, 1 - p)), and the result is almost s = sqrt(2 w). */
TEFF_IMPL_INLINE double TEFF_API(normcdfinv)(double p) {
  double k, argument = 4 * fma(-p, p, p);
  const bool outer = teff_impl_is_normal_tail(argument);
  if (TEFF_IMPL_RARELY(outer)) argument = teff_impl_select(outer, 2 * teff_impl_at_most(p, 1 - p), argument);
  const double m = teff_impl_split(argument, teff_impl_log_start(), &k);
  const teff_impl_pair w = teff_impl_minus_log(m, k);
  double x = teff_impl_normal_centre(p, w);
  if (TEFF_IMPL_RARELY(outer)) {
    const double s = sqrt(2 * w.hi), pole = 8, inverse = 1 / (s * (s + pole));
    const double s_lo = fma(fma(-s, s, 2 * w.hi), 0.5, w.lo) * (inverse * (s + pole));
    const double tail = s + fma(s, teff_impl_normal_tail_poly((s - pole) * (inverse * s)), s_lo);
    x = teff_impl_select(outer,
                         teff_impl_flip(teff_impl_select(k == -TEFF_INF, TEFF_INF, tail), teff_f64_as_u64(p - 0.5)), x);
  }
  return x;
}
