/* The gamma function and its logarithm. Small arguments step to within 1 / 2 of 1, by gamma(x + 1) = x gamma(x). Large
   ones take Stirling's series, and large negative ones the reflection gamma(-a) = -pi / (a sin(pi a) gamma(a)). */

/* 1 / gamma(1 + e) for |e| <= 1 / 2, good to a tenth of an ulp. */
TEFF_IMPL_INLINE teff_impl_pair teff_impl_inverse_gamma(double e) {
  const teff_impl_pair second = teff_impl_fma_pair(e, teff_impl_inverse_gamma_poly(e), teff_impl_gamma_second);
  const teff_impl_pair first = teff_impl_fma_pair(e, second.hi, teff_impl_euler);
  const teff_impl_pair sum = teff_impl_fma_pair(e, first.hi, 1);
  const double first_lo = fma(e, second.lo + teff_impl_gamma_second_lo, first.lo + teff_impl_euler_lo);
  return teff_impl_make_pair(sum.hi, fma(e, first_lo, sum.lo));
}

/* The same to twice the precision, by Horner's rule with its rounding errors carried along. */
TEFF_FUNCTION teff_impl_pair teff_impl_precise_inverse_gamma(double e) {
  teff_impl_pair sum = teff_impl_make_pair(0, 0);
  TEFF_IMPL_NO_UNROLL
  for (size_t i = sizeof teff_impl_precise_gamma_terms / sizeof(double); i > 0; i -= 2) {
    const double *term = teff_impl_precise_gamma_terms + i - 2;
    const teff_impl_pair p = teff_impl_product(sum.hi, e), next = teff_impl_exact_sum(term[0], p.hi);
    sum = teff_impl_make_pair(next.hi, fma(sum.lo, e, p.lo + term[1] + next.lo));
  }
  return sum;
}

/* x (x + 1) ... (x + count - 1), whose factors must be exact. */
TEFF_IMPL_INLINE teff_impl_pair teff_impl_rising_product(double x, int count) {
  teff_impl_pair all = teff_impl_make_pair(1, 0);
  TEFF_IMPL_NO_UNROLL
  for (int i = 0; i < count; i++) {
    const teff_impl_pair p = teff_impl_product(all.hi, x);
    all = teff_impl_make_pair(p.hi, fma(all.lo, x, p.lo));
    x += 1;
  }
  return all;
}

/* log(a) + extra for a finite a > 0, not normalised. */
TEFF_IMPL_INLINE teff_impl_pair teff_impl_log_plus(double a, double extra) {
  double k;
  const double f = teff_impl_split(a, teff_impl_log_start(), &k) - 1;
  return teff_impl_add_octaves(k, teff_impl_log_pair(f, extra));
}

/* The terms of Stirling's series that fall with a, for a >= 8. */
TEFF_IMPL_INLINE double teff_impl_stirling_tail(double a, double extra) {
  const double w = 1 / a;
  return fma(w, teff_impl_stirling_poly(w * w), extra);
}

/* lgamma(a) - a * slope for a finite a >= 8. Sets `slope` to about log(a) - 1. */
TEFF_IMPL_INLINE double teff_impl_stirling_rest(double a, double *slope) {
  const teff_impl_pair l = teff_impl_log_plus(a, -0.0);
  *slope = l.hi - 1;
  return fma(a - 0.5, l.lo, fma(l.hi, -0.5, teff_impl_stirling_tail(a, teff_impl_log_root_two_pi)));
}

/* For a finite x <= 0. */
TEFF_FUNCTION double teff_impl_negative_lgamma(double x) {
  const double n = rint(x), e = x - n;
  if (e == 0) return (double)INFINITY;
  if (x < -24) {
    double sine, cosine, slope;
    teff_sincospi(e, &sine, &cosine);
    const double rest = teff_impl_stirling_rest(-x, &slope);
    const teff_impl_pair l = teff_impl_log_plus(fabs(x * sine) * (teff_impl_two_over_pi / 2), -0.0);
    const teff_impl_pair large = teff_impl_product(-x, slope), sum = teff_impl_ordered_sum(large.hi, l.hi);
    return -(sum.hi + (sum.lo + large.lo + (l.lo + rest)));
  }
  const teff_impl_pair steps = teff_impl_rising_product(x, 1 - (int)n);
  teff_impl_pair inverse = teff_impl_pair_product(steps, teff_impl_inverse_gamma(e));
  /* Near a zero of the result, the leading bits are those of 1 and tell nothing. */
  if (fabs(fabs(inverse.hi) - 1) < 0.125) {
    inverse = teff_impl_pair_product(steps, teff_impl_precise_inverse_gamma(e));
    inverse = teff_impl_ordered_sum(inverse.hi, inverse.lo);
  }
  const teff_impl_pair l = teff_impl_log_plus(fabs(inverse.hi), inverse.lo / inverse.hi);
  return -(l.hi + l.lo);
}

TEFF_FUNCTION double TEFF_IMPL_ALGORITHM(teff_lgamma)(double x) {
  if (!(fabs(x) < (double)INFINITY)) return fabs(x);
  if (x <= 0) return teff_impl_negative_lgamma(x);
  if (x >= 8) {
    double slope;
    const double rest = teff_impl_stirling_rest(x, &slope);
    return fma(x, slope, rest);
  }
  if (x < 0.5) { /* lgamma(1 + x) - log(x), where the first term is small */
    const teff_impl_pair l = teff_impl_log_plus(x, -0.0);
    return teff_impl_times_piece(teff_impl_make_pair(fma(x, x, -x), 0), &teff_impl_lgamma_pieces[2], 1 + x) - l.lo -
           l.hi;
  }
  const teff_impl_pair from_two = teff_impl_ordered_sum(-2, x);
  teff_impl_pair zeros = teff_impl_product(x - 1, from_two.hi);
  zeros.lo = fma(x - 1, from_two.lo, zeros.lo);
  const uint64_t half_octave = (teff_f64_as_u64(x) - teff_f64_as_u64(0.5)) >> 51;
  return teff_impl_times_piece(zeros, &teff_impl_lgamma_pieces[half_octave], x);
}

/* gamma(a) / 2^k for a from 8 to 184. Sets `shifted` as teff_impl_exp_pair does. */
TEFF_IMPL_INLINE teff_impl_pair teff_impl_large_gamma(double a, double *shifted) {
  const teff_impl_pair l = teff_impl_precise_log(a), power = teff_impl_product(a - 0.5, l.hi - 1);
  const teff_impl_pair small =
      teff_impl_ordered_sum(teff_impl_log_root_two_pi - 0.5, teff_impl_stirling_tail(a, teff_impl_log_root_two_pi_lo));
  teff_impl_pair sum = teff_impl_ordered_sum(power.hi, small.hi);
  sum.lo += fma(a - 0.5, l.lo, power.lo + small.lo);
  return teff_impl_exp_pair(sum, shifted);
}

/* gamma(n + e) for an even n, and its negative for an odd one, where n + e = -a is below -20. */
TEFF_FUNCTION double teff_impl_reflected_gamma(double a, double e) {
  if (a > 184) return e * 0;
  /* sin(pi e) / pi = e / (gamma(1 + e) gamma(1 - e)) */
  const teff_impl_pair sine = teff_impl_pair_product(teff_impl_inverse_gamma(e), teff_impl_inverse_gamma(-e));
  double shifted;
  const teff_impl_pair gamma = teff_impl_large_gamma(a, &shifted);
  const teff_impl_pair y = teff_impl_quotient(
      teff_impl_make_pair(1, 0), teff_impl_pair_product(teff_impl_pair_product(teff_impl_product(a, e), sine), gamma));
  /* The result may be subnormal, so it is scaled in two steps. */
  return teff_impl_unfused(teff_impl_add_exponent(y.hi + y.lo, 200 - teff_f64_as_u64(shifted)), 0x1p-200);
}

TEFF_FUNCTION double TEFF_IMPL_ALGORITHM(teff_tgamma)(double x) {
  if (x >= 8) {
    if (x > 172) return (double)INFINITY;
    double shifted;
    const double y = teff_impl_large_gamma(x, &shifted).hi;
    return teff_impl_scale(y, shifted);
  }
  if (!(fabs(x) > 0x1p-60)) return 1 / x;
  const double n = rint(x), e = x - n;
  if (x < 0 && x == n) return (double)NAN;
  if (x < -20) {
    const double y = teff_impl_reflected_gamma(-x, e);
    return 2 * rint(n / 2) == n ? y : -y;
  }
  const bool above = n > 0;
  const teff_impl_pair steps = teff_impl_rising_product(above ? 1 + e : x, above ? (int)n - 1 : 1 - (int)n);
  const teff_impl_pair inverse = teff_impl_inverse_gamma(e);
  const teff_impl_pair y = above
                               ? teff_impl_quotient(steps, inverse)
                               : teff_impl_quotient(teff_impl_make_pair(1, 0), teff_impl_pair_product(steps, inverse));
  return y.hi + y.lo;
}
