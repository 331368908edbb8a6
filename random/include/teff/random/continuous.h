/* Uniform draws on an interval, and exponential and gamma draws. */
#ifndef TEFF_RANDOM_CONTINUOUS_H
#define TEFF_RANDOM_CONTINUOUS_H

#include <teff/random/gamma.h>
#include <teff/random/normal.h>
#include <teff/traits/cast.h>

/* Uniform in [low, high], whose ends are finite. `low` occurs only by rounding. */
#define teff_rng_interval_f32(g, low, high) \
  TEFF_IMPL_DRAW(float, g, teff_impl_rng_interval_f32(TEFF_IMPL_RNG(g), low, high))
#define teff_rng_interval_f64(g, low, high) \
  TEFF_IMPL_DRAW(double, g, teff_impl_rng_interval_f64(TEFF_IMPL_RNG(g), low, high))

/* The mean, which is 1 / rate, is finite and at least 0. */
#define teff_rng_exponential_f32(g, mean) \
  TEFF_IMPL_DRAW(float, g, teff_impl_rng_exponential_f32(TEFF_IMPL_RNG(g), mean))
#define teff_rng_exponential_f64(g, mean) \
  TEFF_IMPL_DRAW(double, g, teff_impl_rng_exponential_f64(TEFF_IMPL_RNG(g), mean))

/* Mean shape * scale. Both are finite, shape > 0 and scale >= 0. The float is the rounded double. */
#define teff_rng_gamma_f32(g, shape, scale) \
  TEFF_IMPL_DRAW(float, g, teff_impl_rng_gamma_f32(TEFF_IMPL_RNG(g), shape, scale))
#define teff_rng_gamma_f64(g, shape, scale) \
  TEFF_IMPL_DRAW(double, g, teff_impl_rng_gamma(TEFF_IMPL_RNG(g), "teff_rng_gamma_f64", shape, scale))

TEFF_IMPL_INLINE bool teff_impl_interval_accepts(const char *call, double low, double high) {
  return teff_impl_require(teff_impl_is_finite(low), call, "low is not finite", low) &&
         teff_impl_require(high >= low && high <= __DBL_MAX__, call, "high is below low or not finite", high);
}

/* Both weigh the two ends, because their difference may overflow. */
TEFF_IMPL_INLINE float teff_impl_rng_interval_f32(teff_impl_rng rng, float low, float high) {
  if (!teff_impl_interval_accepts("teff_rng_interval_f32", low, high)) return 0;
  const float u = teff_impl_rng_uniform_f32(rng), x = fmaf(u, high, fmaf(-u, low, low));
  return x < low ? low : x > high ? high : x;
}

TEFF_IMPL_INLINE double teff_impl_rng_interval_f64(teff_impl_rng rng, double low, double high) {
  if (!teff_impl_interval_accepts("teff_rng_interval_f64", low, high)) return 0;
  const double u = teff_impl_rng_uniform_f64(rng), x = fma(u, high, fma(-u, low, low));
  return x < low ? low : x > high ? high : x;
}

TEFF_IMPL_INLINE bool teff_impl_exponential_accepts(const char *call, double mean) {
  return teff_impl_require(teff_impl_is_scale(mean), call, "the mean is negative or not finite", mean);
}

/* -log(1 - u) for u = fraction / 2^64. A float 1 - u cannot tell small u apart, so those take the series. */
TEFF_IMPL_INLINE float teff_impl_exponential_f32(uint64_t fraction) {
  const uint32_t word = (uint32_t)(fraction >> 32), lower = (uint32_t)fraction | 1;
  const float u = fmaf((float)lower, 0x1p-64f, (float)(int32_t)word * 0x1p-32f);
  const float series = fmaf(u * u, fmaf(u, 1.0f / 3, 0.5f), u);
  return teff_impl_selectf(word < 1u << 24, series, 0.5f * teff_impl_radius_squared_f32(~word, 0 - lower));
}

TEFF_IMPL_INLINE float teff_impl_rng_exponential_f32(teff_impl_rng rng, float mean) {
  if (!teff_impl_exponential_accepts("teff_rng_exponential_f32", mean)) return 0;
  return mean * teff_impl_exponential_f32(teff_impl_rng_cheap_fraction(rng));
}

TEFF_IMPL_INLINE double teff_impl_rng_exponential_f64(teff_impl_rng rng, double mean) {
  if (!teff_impl_exponential_accepts("teff_rng_exponential_f64", mean)) return 0;
  return mean * (0.5 * teff_impl_radius_squared_f64(1.0 - teff_impl_rng_open_unit(rng)));
}

TEFF_IMPL_INLINE double teff_impl_rng_unit_gamma(teff_impl_rng rng, double shape) {
  if (teff_impl_rng_is_quasi(rng)) return teff_impl_gamma_quantile(teff_impl_rng_open_unit(rng), shape);
  double x = 0;
  for (int tries = 0; x == 0 && tries < TEFF_IMPL_MAX_TRIES; tries++) {
    const double normal = teff_impl_rng_normal_f64(rng);
    if (shape >= TEFF_IMPL_GAMMA_LARGE) return teff_impl_gamma_expansion(normal, shape);
    x = teff_impl_gamma_try(shape < 1 ? shape + 1.0 : shape, normal, teff_impl_rng_open_unit(rng));
  }
  return shape < 1 ? x * teff_exp(teff_log(teff_impl_rng_open_unit(rng)) / shape) : x;
}

TEFF_IMPL_INLINE double teff_impl_rng_gamma(teff_impl_rng rng, const char *call, double shape, double scale) {
  if (!teff_impl_require(shape > 0 && shape <= __DBL_MAX__, call, "the shape is 0, negative or not finite", shape) ||
      !teff_impl_require(teff_impl_is_scale(scale), call, "the scale is negative or not finite", scale))
    return 0;
  return scale * teff_impl_rng_unit_gamma(rng, shape);
}

TEFF_IMPL_INLINE float teff_impl_rng_gamma_f32(teff_impl_rng rng, float shape, float scale) {
  return teff_f64_to_f32_rn(teff_impl_rng_gamma(rng, "teff_rng_gamma_f32", shape, scale));
}

#endif
