/* exp10, expm1 and the hyperbolic functions, from an exponential in two words. */

/* exp(x) / 2^k, normalised and good to a tenth of an ulp, for |x| < 800. Sets `shifted` to k + TEFF_SHIFTER. */
TEFF_IMPL_INLINE teff_impl_pair teff_impl_exp_pair(teff_impl_pair x, double *shifted) {
  *shifted = fma(x.hi, teff_impl_log2e, TEFF_SHIFTER);
  const double k = *shifted - TEFF_SHIFTER;
  const teff_impl_pair r = teff_impl_ordered_sum(fma(k, -teff_impl_ln2, x.hi), fma(k, -teff_impl_ln2_lo, x.lo));
  const teff_impl_pair quadratic = teff_impl_fma_pair(r.hi / 2, r.hi, r.hi),
                       head = teff_impl_ordered_sum(1, quadratic.hi);
  const double small = fma(r.lo, head.hi, head.lo + quadratic.lo);
  return teff_impl_ordered_sum(head.hi, fma(r.hi * r.hi * r.hi, teff_impl_expm1_poly(r.hi), small));
}

/* A quarter of exp(x) is finite wherever cosh is, and at this x is large enough to overflow. */
TEFF_IMPL_INLINE double teff_impl_quarter_limit(void) { return 710.625; }

/* exp(x) / 4 for x from -50 to that limit. */
TEFF_IMPL_INLINE teff_impl_pair teff_impl_finite_quarter_exp(double x) {
  double shifted;
  const teff_impl_pair e = teff_impl_exp_pair(teff_impl_make_pair(x, 0), &shifted);
  const double factor = teff_impl_add_exponent(0.25, teff_f64_as_u64(shifted));
  return teff_impl_make_pair(e.hi * factor, e.lo * factor);
}

/* Below this, x^2 is lost beside 1. */
TEFF_IMPL_INLINE bool teff_impl_is_tiny(double x) { return fabs(x) < 0x1p-27; }

TEFF_IMPL_INLINE double TEFF_API(expm1)(double x) {
  const double limited = teff_impl_select(x < -45, -45, teff_impl_at_most(x, teff_impl_quarter_limit()));
  const teff_impl_pair e =
      teff_impl_finite_quarter_exp(TEFF_IMPL_ON_GPU ? limited : teff_impl_unless(fabs(x) > 45, limited, x));
  const double quarter = 0.25;
  const teff_impl_pair d =
      teff_impl_ordered_sum(teff_impl_select(x < 0, -quarter, e.hi), teff_impl_select(x < 0, e.hi, -quarter));
  const double series = teff_impl_flip(fma(x / 2, fabs(x), fabs(x)), teff_f64_as_u64(x));
  return teff_impl_unless(teff_impl_is_tiny(x), series, 4 * (d.hi + (d.lo + e.lo)));
}

/* (exp(a) + sign * exp(-a)) / 2 for a >= 0. */
TEFF_IMPL_INLINE double teff_impl_hyperbolic(double a, double sign) {
  const teff_impl_pair e = teff_impl_finite_quarter_exp(a);
  const double inverse = 1 / e.hi, other = sign * inverse / 16;
  const double residual = fma(-inverse, e.lo, fma(-inverse, e.hi, 1.0));
  const teff_impl_pair sum = teff_impl_ordered_sum(e.hi, other);
  /* Far out the second term no longer counts. */
  const double far = teff_impl_select(a > teff_impl_quarter_limit(), TEFF_INF, e.hi);
  return teff_impl_unfused(2, teff_impl_unless(a > 40, far, sum.hi + fma(other, residual, sum.lo + e.lo)));
}

TEFF_IMPL_INLINE double TEFF_API(sinh)(double x) {
  return teff_impl_select(teff_impl_is_tiny(x), x,
                          teff_impl_flip(teff_impl_hyperbolic(fabs(x), -1), teff_f64_as_u64(x)));
}

TEFF_IMPL_INLINE double TEFF_API(cosh)(double x) { return teff_impl_hyperbolic(fabs(x), 1); }

TEFF_IMPL_INLINE double TEFF_API(tanh)(double x) {
  const teff_impl_pair e = teff_impl_finite_quarter_exp(2 * teff_impl_at_most(fabs(x), 20));
  teff_impl_pair n = teff_impl_ordered_sum(e.hi, -0.25), d = teff_impl_ordered_sum(e.hi, 0.25);
  n.lo += e.lo;
  d.lo += e.lo;
  const teff_impl_pair q = teff_impl_quotient(n, d);
  return teff_impl_select(teff_impl_is_tiny(x), x, teff_impl_flip(q.hi + q.lo, teff_f64_as_u64(x)));
}

/* The error is below 1 ulp, so the powers that a double can hold are exact. */
TEFF_IMPL_INLINE double TEFF_API(exp10)(double x) {
  teff_impl_pair t = teff_impl_product(x, teff_impl_ln10);
  t.lo = fma(x, teff_impl_ln10_lo, t.lo);
  double shifted;
  const double e = teff_impl_exp_pair(t, &shifted).hi;
  return teff_impl_scale(e, shifted);
}
