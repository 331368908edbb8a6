/* The quantile functions of the Poisson and binomial distributions: the least k whose distribution function reaches u.

   Every engine draws both by inversion. That takes about as long as a rejection method, and in return a draw consumes
   a fixed number of outputs and grows with u. Each u comes from teff_impl_open_unit or has the same symmetry. */
#ifndef TEFF_RANDOM_COUNTS_H
#define TEFF_RANDOM_COUNTS_H

#include <teff/random/normal.h>

#include <math.h>

/* No draw lies 16 deviations above the mean, so up to here all of them fit in 64 bits. */
#define TEFF_POISSON_MAX_MEAN (0x1p64 - 0x1p36)

/* Both distributions are described by their mean and by p, which is at most 1/2 for a binomial and 0 for a Poisson.
   This is P(k + 1) / P(k). */
TEFF_FUNCTION double teff_impl_count_ratio(double mean, double p, double k) {
  return fma(-k, p, mean) / ((1.0 - p) * (k + 1.0));
}

/* The values beyond these two have a probability below e^-80 on either side, by Bernstein's inequality. */
TEFF_FUNCTION double teff_impl_count_first(double mean) { return fmax(0.0, floor(mean - sqrt(160.0 * mean))); }
TEFF_FUNCTION double teff_impl_count_last(double mean) { return ceil(mean + 54.0 + sqrt(160.0 * mean)); }

/* For a small mean: walks up from P(0), which is `term`. Step k scales all by k!, which saves a division. The walk ends
   where the terms pass below the rounding error of their sum, as they do after a binomial's last value. */
TEFF_FUNCTION uint64_t teff_impl_count_search(double u, double mean, double p, double term) {
  const double scale = 1.0 / (1.0 - p);
  double rest = u - term, negligible = 0x1p-56, k = 0;
  while (rest > 0) {
    term *= fma(-k, p, mean) * scale;
    negligible *= k + 1.0;
    if (term < negligible) break;
    k += 1.0;
    rest = fma(rest, k, -term);
  }
  return (uint64_t)(uint32_t)k;
}

/* Adds up the terms, in proportion, from the end of the nearer tail inwards, so that nothing cancels. */
TEFF_FUNCTION uint64_t teff_impl_count_sum(double u, double mean, double p) {
  const double first = teff_impl_count_first(mean), last = teff_impl_count_last(mean);
  double k = first, term = 1, total = 1;
  while (k < last && term > 0x1p-100 && fma(-k, p, mean) > 0.5 * p) {
    term *= teff_impl_count_ratio(mean, p, k);
    total += term;
    k += 1.0;
  }
  if (u > 0.5) {
    const double tail = (1.0 - u) * total;
    double sum = term;
    while (sum <= tail) {
      k -= 1.0;
      term /= teff_impl_count_ratio(mean, p, k);
      sum += term;
    }
    return (uint64_t)k;
  }
  double sum = 1;
  k = first;
  term = 1;
  while (sum < u * total) {
    term *= teff_impl_count_ratio(mean, p, k);
    sum += term;
    k += 1.0;
  }
  return (uint64_t)k;
}

/* For a mean below 16. The walk's rounding errors add up to 1e-15, which would deform the far tail. */
TEFF_IMPL_INLINE uint64_t teff_impl_count_small(double u, double mean, double p, double term) {
  if (__builtin_expect(u > 1 - 0x1p-30, 0)) return teff_impl_count_sum(u, mean, p);
  return teff_impl_count_search(u, mean, p, term);
}

/* The normal asymptotic expansion of the quantile to order 1 / mean (Giles's method), less the mean, at the normal
   quantile w. */
TEFF_IMPL_INLINE double teff_impl_count_series(double w, double p, double deviation) {
  const double q = 1.0 - p, pq = p * q, inverse = 1.0 / deviation, w2 = w * w;
  double x = (q - p) * (2.0 + pq) * fma(fma(3.0, w2, 7.0), w2, -16.0) * (1.0 / 1620);
  x = fma(x, inverse, w * fma(fma(-2.0, pq, -1.0), w2, fma(14.0, pq, -2.0)) * (1.0 / 72));
  x = fma(x, inverse, fma(q - p, w2, fma(2.0, p, 2.0)) * (1.0 / 6));
  return fma(w, deviation, x);
}

/* Whether x, which came from that series, is safely between two integers. The series is given over twice its largest
   measured error, and `slack` is more on top. */
TEFF_IMPL_INLINE bool teff_impl_count_is_sure(double x, double w, double deviation, double slack) {
  const double inverse = 1.0 / deviation, w2 = w * w;
  const double margin = fma(fma(w2 * w2, fabs(w), 4.0), 0.01 * inverse * inverse * inverse, slack);
  return fabs(x - floor(x) - 0.5) < 0.5 - margin && fabs(w) < deviation;
}

/* The series at the exact normal quantile. Where that leaves the integer in doubt the terms are summed, unless the
   deviation is so large that the doubt concerns a probability below 1e-13. */
TEFF_FUNCTION uint64_t teff_impl_count_refine(double u, double mean, double excess, double p, double deviation) {
  const double w = teff_normcdfinv(u), whole = floor(mean);
  const double x = teff_impl_count_series(w, p, deviation) + ((mean - whole) + excess);
  if (deviation < 512 && !teff_impl_count_is_sure(x, w, deviation, 0.0)) return teff_impl_count_sum(u, mean, p);
  return (uint64_t)whole + (uint64_t)(int64_t)floor(x);
}

/* For a mean of at least 16, given as mean + excess. A float's normal quantile, which is within 3e-6 out to 4
   deviations, nearly always settles the integer, and is much quicker. */
TEFF_IMPL_INLINE uint64_t teff_impl_count_expansion(double u, double mean, double excess, double p) {
  const double deviation = sqrt(mean * (1.0 - p));
  if (deviation < 512) {
    const double w = teff_impl_normal_quantile_f32((uint32_t)(u * 0x1p32));
    const double x = mean + teff_impl_count_series(w, p, deviation);
    if (__builtin_expect(fabs(w) < 4 && teff_impl_count_is_sure(x, w, deviation, 5e-6 * deviation), 1))
      return (uint32_t)x;
  }
  return teff_impl_count_refine(u, mean, excess, p, deviation);
}

/* 0 <= mean <= TEFF_POISSON_MAX_MEAN */
TEFF_IMPL_INLINE uint64_t teff_impl_poisson_quantile(double u, double mean) {
  if (mean < 16) return teff_impl_count_small(u, mean, 0.0, teff_exp(-mean));
  return teff_impl_count_expansion(u, mean, 0.0, 0.0);
}

/* 0 <= p <= 1 */
TEFF_IMPL_INLINE uint64_t teff_impl_binomial_quantile(double u, uint64_t trials, double p) {
  const bool mirrored = p > 0.5;
  if (mirrored) {
    u = 1.0 - u;
    p = 1.0 - p;
  }
  /* Above 2^53 neither the number of trials nor the mean is a double, so both are carried in two parts. */
  const uint64_t low = trials >> 53 ? trials & 0x7FF : 0;
  const double high = (double)(trials - low), mean = high * p;
  const uint64_t count = mean < 16 ? teff_impl_count_small(u, mean, p, teff_exp(high * teff_log1p(-p)))
                                   : teff_impl_count_expansion(u, mean, fma((double)low, p, fma(high, p, -mean)), p);
  const uint64_t bounded = count < trials ? count : trials;
  return mirrored ? trials - bounded : bounded;
}

#endif
