/* Bounded integers, and Poisson and binomial draws. All give a uint64_t. */
#ifndef TEFF_RANDOM_INTEGER_H
#define TEFF_RANDOM_INTEGER_H

#include <teff/random/counts.h>
#include <teff/random/words.h>

/* 0 to bound - 1, all equally likely. The bound is at least 1. */
#define teff_rng_below(g, bound) \
  TEFF_IMPL_DRAW(uint64_t, g, teff_impl_rng_below(TEFF_IMPL_RNG(g), TEFF_IMPL_FAIL_VALUE(bound)))

/* The mean lies in [0, TEFF_POISSON_MAX_MEAN]. */
#define teff_rng_poisson(g, mean) TEFF_IMPL_DRAW(uint64_t, g, teff_impl_rng_poisson(TEFF_IMPL_RNG(g), mean))

/* The number of successes in 0 or more trials, each with a probability p in [0, 1]. */
#define teff_rng_binomial(g, trials, p) \
  TEFF_IMPL_DRAW(uint64_t, g, teff_impl_rng_binomial(TEFF_IMPL_RNG(g), TEFF_IMPL_FAIL_VALUE(trials), p))

/* Counts arrive with their type, so that a negative one is refused instead of wrapping. */
TEFF_IMPL_INLINE bool teff_impl_to_count(teff_impl_fail_value number, uint64_t *count) {
  *count = number.bits;
  if (number.kind != TEFF_IMPL_REAL) return number.kind == TEFF_IMPL_UNSIGNED || (int64_t)number.bits >= 0;
  const double x = teff_u64_as_f64(number.bits);
  if (!(x >= 0 && x < 0x1p64 && x == floor(x))) return false;
  *count = (uint64_t)x;
  return true;
}

/* Lemire's method, for a bound up to the range of a digit. */
TEFF_IMPL_INLINE uint64_t teff_impl_rng_below_digit(teff_impl_rng rng, uint64_t bound) {
  const uint64_t range = teff_impl_digit_range(rng.engine);
  uint64_t product = 0;
  for (int tries = 0; tries < TEFF_IMPL_MAX_TRIES; tries++) {
    product = bound * (teff_impl_is_modular(rng.engine) ? teff_impl_rng_raw(rng) - 1 : teff_impl_rng_u32(rng));
    const uint64_t rest = product % range;
    if (rest >= bound || bound == range || rest >= (uint32_t)(range - bound) % (uint32_t)bound) break;
  }
  return product / range;
}

/* 64 bits with no gaps. */
TEFF_IMPL_INLINE uint64_t teff_impl_rng_even_u64(teff_impl_rng rng) {
  if (!teff_impl_is_modular(rng.engine)) return teff_impl_rng_u64(rng);
  uint64_t word = 0;
  for (int digit = 0; digit < 3; digit++) word = word << 22 | teff_impl_rng_below_digit(rng, 1 << 22);
  return word;
}

TEFF_IMPL_INLINE uint64_t teff_impl_rng_below(teff_impl_rng rng, teff_impl_fail_value limit) {
  uint64_t bound, word = 0;
  if (!teff_impl_to_count(limit, &bound) || bound == 0) {
    teff_impl_rng_refuse("teff_rng_below", "the bound is not a whole number from 1 to 2^64 - 1", limit);
    return 0;
  }
  if (teff_impl_rng_is_quasi(rng)) return teff_impl_scale_fraction(teff_impl_rng_fraction(rng), bound);
  if (bound <= teff_impl_digit_range(rng.engine)) return teff_impl_rng_below_digit(rng, bound);
  for (int tries = 0; tries < TEFF_IMPL_MAX_TRIES; tries++) {
    word = teff_impl_rng_even_u64(rng);
    if (word * bound >= bound || word * bound >= (0 - bound) % bound) break;
  }
  return teff_impl_scale_fraction(word, bound);
}

TEFF_IMPL_INLINE uint64_t teff_impl_rng_poisson(teff_impl_rng rng, double mean) {
  if (!teff_impl_require(mean >= 0 && mean <= TEFF_POISSON_MAX_MEAN, "teff_rng_poisson",
                         "the mean is not in [0, 2^64 - 2^36]", mean))
    return 0;
  return teff_impl_poisson_quantile(teff_impl_rng_open_unit(rng), mean);
}

TEFF_IMPL_INLINE uint64_t teff_impl_rng_binomial(teff_impl_rng rng, teff_impl_fail_value count, double p) {
  uint64_t trials;
  if (!teff_impl_to_count(count, &trials)) {
    teff_impl_rng_refuse("teff_rng_binomial", "the trials are not a whole number from 0 to 2^64 - 1", count);
    return 0;
  }
  if (!teff_impl_require(p >= 0 && p <= 1, "teff_rng_binomial", "p is not in [0, 1]", p)) return 0;
  return teff_impl_binomial_quantile(teff_impl_rng_open_unit(rng), trials, p);
}

#endif
