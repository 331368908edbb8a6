/* Standard normal draws, and log-normal ones. */
#ifndef TEFF_RANDOM_NORMAL_H
#define TEFF_RANDOM_NORMAL_H

#include <teff/random/words.h>
#include <teff/traits/math.h>

/* A pair costs little more than a single draw, which is the first value of a pair and consumes as much. Four-wide draws
   are two pairs. A quasi-random engine spends one point on each value. */
#define teff_rng_normal_f32(g) TEFF_IMPL_DRAW(float, g, teff_impl_rng_normal_f32(TEFF_IMPL_RNG(g)))
#define teff_rng_normal_f64(g) TEFF_IMPL_DRAW(double, g, teff_impl_rng_normal_f64(TEFF_IMPL_RNG(g)))
#define teff_rng_normal2_f32(g) TEFF_IMPL_DRAW(teff_f32x2, g, teff_impl_rng_normal2_f32(TEFF_IMPL_RNG(g)))
#define teff_rng_normal2_f64(g) TEFF_IMPL_DRAW(teff_f64x2, g, teff_impl_rng_normal2_f64(TEFF_IMPL_RNG(g)))
#define teff_rng_normal4_f32(g) TEFF_IMPL_DRAW(teff_f32x4, g, teff_impl_rng_normal4_f32(TEFF_IMPL_RNG(g)))
#define teff_rng_normal4_f64(g) TEFF_IMPL_DRAW(teff_f64x4, g, teff_impl_rng_normal4_f64(TEFF_IMPL_RNG(g)))

/* exp(mu + sigma x) for a single normal draw x. Both are finite, and sigma >= 0. */
#define teff_rng_lognormal_f32(g, mu, sigma) \
  TEFF_IMPL_DRAW(float, g, teff_impl_rng_lognormal_f32(TEFF_IMPL_RNG(g), mu, sigma))
#define teff_rng_lognormal_f64(g, mu, sigma) \
  TEFF_IMPL_DRAW(double, g, teff_impl_rng_lognormal_f64(TEFF_IMPL_RNG(g), mu, sigma))

/* The quantile of (word + 1/2) / 2^32, from minimax fits in Giles's variable y = -2 log(4 v (1 - v)). The upper half
   mirrors the lower, where floats are dense enough for the tail. teff_normcdfinvf spends more on its last
   bits and on deeper tails. */
typedef struct {
  float size, y;
} teff_impl_quantile;

#define TEFF_IMPL_QUANTILE_TAIL 12.0f

/* The size is right unless y is above TEFF_IMPL_QUANTILE_TAIL. */
TEFF_IMPL_INLINE teff_impl_quantile teff_impl_quantile_centre(uint32_t word) {
  const float v = fmaf((float)(int32_t)(word ^ (0 - (word >> 31))), 0x1p-32f, 0x1p-33f);
  const float y = teff_impl_minus_two_log_f32(fmaf(-v, v, v), 2, 0.0f);
  const float t = y - 6.0f;
  float x = fmaf(-0x1.1b60f4p-35f, t, -0x1.91500ap-35f);
  x = fmaf(x, t, 0x1.59f802p-27f);
  x = fmaf(x, t, -0x1.66a1fp-24f);
  x = fmaf(x, t, -0x1.2eb214p-20f);
  x = fmaf(x, t, 0x1.21e9d6p-15f);
  x = fmaf(x, t, -0x1.35f468p-12f);
  x = fmaf(x, t, -0x1.09ef2ap-8f);
  x = fmaf(x, t, 0x1.5deb08p-2f);
  const teff_impl_quantile centre = {fmaf(x, t, 0x1.25e47cp+2f) * (0.5f - v), y};
  return centre;
}

TEFF_IMPL_INLINE float teff_impl_quantile_size(teff_impl_quantile centre) {
  if (__builtin_expect(!(centre.y > TEFF_IMPL_QUANTILE_TAIL), 1)) return centre.size;
  const float t = teff_impl_sqrt_moderate(centre.y) - 5.0f;
  float x = fmaf(0x1.178972p-18f, t, -0x1.512386p-15f);
  x = fmaf(x, t, 0x1.b3062ap-13f);
  x = fmaf(x, t, -0x1.add42p-11f);
  x = fmaf(x, t, 0x1.0f212p-9f);
  x = fmaf(x, t, 0x1.01f486p+0f);
  return fmaf(x, t, 0x1.312224p+2f);
}

TEFF_IMPL_INLINE float teff_impl_quantile_signed(float size, uint32_t word) {
  return teff_u32_as_f32(teff_f32_as_u32(size) | (~word & 0x80000000u));
}

TEFF_IMPL_INLINE float teff_impl_normal_quantile_f32(uint32_t word) {
  return teff_impl_quantile_signed(teff_impl_quantile_size(teff_impl_quantile_centre(word)), word);
}

/* The word that the transform takes from output x, and from y where a word needs two. */
TEFF_IMPL_INLINE uint32_t teff_impl_normal_word(teff_engine engine, uint64_t x, uint64_t y) {
  if (teff_impl_is_modular(engine)) return (uint32_t)(teff_impl_modular_fraction(engine, x) >> 32);
  return teff_impl_output_to_u32(engine, x, y);
}

/* The same for the radius, where `y` is the angle's output if each takes one. */
TEFF_IMPL_INLINE uint32_t teff_impl_radius_word(teff_engine engine, uint64_t x, uint64_t y) {
  if (teff_impl_is_modular(engine)) return (uint32_t)(teff_impl_modular_radius(engine, x, y) >> 32);
  return teff_impl_output_to_u32(engine, x, y);
}

TEFF_IMPL_INLINE teff_f32x2 teff_impl_rng_normal2_f32(teff_impl_rng rng) {
  const bool pairs = teff_impl_outputs_per_u32(rng.engine) == 2;
  const teff_impl_outputs out = teff_impl_rng_outputs(rng, pairs ? 4 : 2);
  const uint32_t first = teff_impl_radius_word(rng.engine, out.x, out.y);
  const uint32_t second = teff_impl_normal_word(rng.engine, pairs ? out.z : out.y, out.w);
  if (!teff_impl_rng_is_quasi(rng)) return teff_impl_box_muller_f32(first, second);
  const teff_f32x2 pair = {teff_impl_normal_quantile_f32(first), teff_impl_normal_quantile_f32(second)};
  return pair;
}

TEFF_IMPL_INLINE float teff_impl_rng_normal_f32(teff_impl_rng rng) {
  if (teff_impl_rng_is_quasi(rng)) return teff_impl_normal_quantile_f32(teff_impl_rng_u32(rng));
  return teff_impl_rng_normal2_f32(rng).x;
}

TEFF_IMPL_INLINE teff_f32x4 teff_impl_join_f32x2(teff_f32x2 first, teff_f32x2 second) {
  const teff_f32x4 both = {first.x, first.y, second.x, second.y};
  return both;
}

/* A tuned path: Philox's whole block leaves no branch in the caller's loop. */
TEFF_IMPL_INLINE teff_f32x4 teff_impl_rng_normal4_f32(teff_impl_rng rng) {
  if (teff_impl_is_philox(rng.engine)) {
    const teff_impl_outputs out = teff_impl_rng_outputs(rng, 4);
    return teff_impl_join_f32x2(teff_impl_box_muller_f32((uint32_t)out.x, (uint32_t)out.y),
                                teff_impl_box_muller_f32((uint32_t)out.z, (uint32_t)out.w));
  }
  const teff_f32x2 first = teff_impl_rng_normal2_f32(rng);
  return teff_impl_join_f32x2(first, teff_impl_rng_normal2_f32(rng));
}

TEFF_IMPL_INLINE teff_f64x2 teff_impl_rng_normal2_f64(teff_impl_rng rng) {
  if (teff_impl_rng_is_quasi(rng)) {
    const double first = teff_normcdfinv(teff_impl_rng_open_unit(rng));
    const teff_f64x2 pair = {first, teff_normcdfinv(teff_impl_rng_open_unit(rng))};
    return pair;
  }
  if (teff_impl_is_modular(rng.engine)) { /* one costly output a word, as in the vendors' libraries */
    const teff_impl_outputs out = teff_impl_rng_outputs(rng, 2);
    return teff_impl_box_muller_f64(teff_impl_modular_radius(rng.engine, out.x, out.y),
                                    teff_impl_modular_fraction(rng.engine, out.y));
  }
  if (teff_impl_raw_bits(rng.engine) == 32) {
    const teff_impl_outputs out = teff_impl_rng_outputs(rng, 4);
    return teff_impl_box_muller_f64(teff_impl_join_words((uint32_t)out.x, (uint32_t)out.y),
                                    teff_impl_join_words((uint32_t)out.z, (uint32_t)out.w));
  }
  const uint64_t radius = teff_impl_rng_u64(rng);
  return teff_impl_box_muller_f64(radius, teff_impl_rng_u64(rng));
}

TEFF_IMPL_INLINE double teff_impl_rng_normal_f64(teff_impl_rng rng) {
  if (teff_impl_rng_is_quasi(rng)) return teff_normcdfinv(teff_impl_rng_open_unit(rng));
  return teff_impl_rng_normal2_f64(rng).x;
}

TEFF_IMPL_INLINE teff_f64x4 teff_impl_rng_normal4_f64(teff_impl_rng rng) {
  const teff_f64x2 first = teff_impl_rng_normal2_f64(rng);
  const teff_f64x2 second = teff_impl_rng_normal2_f64(rng);
  const teff_f64x4 both = {first.x, first.y, second.x, second.y};
  return both;
}

TEFF_IMPL_INLINE bool teff_impl_lognormal_accepts(const char *call, double mu, double sigma) {
  return teff_impl_require(teff_impl_is_finite(mu), call, "mu is not finite", mu) &&
         teff_impl_require(teff_impl_is_scale(sigma), call, "sigma is negative or not finite", sigma);
}

TEFF_IMPL_INLINE float teff_impl_rng_lognormal_f32(teff_impl_rng rng, float mu, float sigma) {
  if (!teff_impl_lognormal_accepts("teff_rng_lognormal_f32", mu, sigma)) return 0;
  return teff_expf(fmaf(sigma, teff_impl_rng_normal_f32(rng), mu));
}

TEFF_IMPL_INLINE double teff_impl_rng_lognormal_f64(teff_impl_rng rng, double mu, double sigma) {
  if (!teff_impl_lognormal_accepts("teff_rng_lognormal_f64", mu, sigma)) return 0;
  return teff_exp(fma(sigma, teff_impl_rng_normal_f64(rng), mu));
}

#endif
