/* Uniform draws in (0, 1]. */
#ifndef TEFF_RANDOM_UNIFORM_H
#define TEFF_RANDOM_UNIFORM_H

#include <teff/random/engine.h>

/* What the wide draws return, in the order x, y, z, w. */
typedef struct teff_f16x2 {
  teff_f16 x, y;
} teff_f16x2;

typedef struct teff_f16x4 {
  teff_f16 x, y, z, w;
} teff_f16x4;

typedef struct teff_f32x2 {
  float x, y;
} teff_f32x2;

typedef struct teff_f32x4 {
  float x, y, z, w;
} teff_f32x4;

typedef struct teff_f64x2 {
  double x, y;
} teff_f64x2;

typedef struct teff_f64x4 {
  double x, y, z, w;
} teff_f64x4;

/* One draw. It may be 1, and is never 0. */
#define teff_rng_uniform_f16(g) TEFF_IMPL_DRAW(teff_f16, g, teff_impl_rng_uniform_f16(TEFF_IMPL_RNG(g)))
#define teff_rng_uniform_f32(g) TEFF_IMPL_DRAW(float, g, teff_impl_rng_uniform_f32(TEFF_IMPL_RNG(g)))
#define teff_rng_uniform_f64(g) TEFF_IMPL_DRAW(double, g, teff_impl_rng_uniform_f64(TEFF_IMPL_RNG(g)))

/* The values of two or four single draws. The exception is teff_philox4x32_10_curand, which like cuRAND spends one
   word on a single double and two on each of a wide draw's. */
#define teff_rng_uniform2_f16(g) TEFF_IMPL_DRAW(teff_f16x2, g, teff_impl_rng_uniform2_f16(TEFF_IMPL_RNG(g)))
#define teff_rng_uniform4_f16(g) TEFF_IMPL_DRAW(teff_f16x4, g, teff_impl_rng_uniform4_f16(TEFF_IMPL_RNG(g)))
#define teff_rng_uniform2_f32(g) TEFF_IMPL_DRAW(teff_f32x2, g, teff_impl_rng_uniform2_f32(TEFF_IMPL_RNG(g)))
#define teff_rng_uniform4_f32(g) TEFF_IMPL_DRAW(teff_f32x4, g, teff_impl_rng_uniform4_f32(TEFF_IMPL_RNG(g)))
#define teff_rng_uniform2_f64(g) TEFF_IMPL_DRAW(teff_f64x2, g, teff_impl_rng_uniform2_f64(TEFF_IMPL_RNG(g)))
#define teff_rng_uniform4_f64(g) TEFF_IMPL_DRAW(teff_f64x4, g, teff_impl_rng_uniform4_f64(TEFF_IMPL_RNG(g)))

TEFF_IMPL_INLINE teff_f16 teff_impl_rng_uniform_f16(teff_impl_rng rng) {
  return teff_impl_output_to_f16(rng.engine, teff_impl_rng_outputs(rng, 1).x);
}

TEFF_IMPL_INLINE teff_f16x2 teff_impl_rng_uniform2_f16(teff_impl_rng rng) {
  const teff_impl_outputs out = teff_impl_rng_outputs(rng, 2);
  const teff_f16x2 u = {teff_impl_output_to_f16(rng.engine, out.x), teff_impl_output_to_f16(rng.engine, out.y)};
  return u;
}

TEFF_IMPL_INLINE teff_f16x4 teff_impl_rng_uniform4_f16(teff_impl_rng rng) {
  const teff_impl_outputs out = teff_impl_rng_outputs(rng, 4);
  const teff_f16x4 u = {teff_impl_output_to_f16(rng.engine, out.x), teff_impl_output_to_f16(rng.engine, out.y),
                        teff_impl_output_to_f16(rng.engine, out.z), teff_impl_output_to_f16(rng.engine, out.w)};
  return u;
}

TEFF_IMPL_INLINE float teff_impl_rng_uniform_f32(teff_impl_rng rng) {
  return teff_impl_output_to_f32(rng.engine, teff_impl_rng_outputs(rng, 1).x);
}

TEFF_IMPL_INLINE teff_f32x2 teff_impl_rng_uniform2_f32(teff_impl_rng rng) {
  const teff_impl_outputs out = teff_impl_rng_outputs(rng, 2);
  const teff_f32x2 u = {teff_impl_output_to_f32(rng.engine, out.x), teff_impl_output_to_f32(rng.engine, out.y)};
  return u;
}

TEFF_IMPL_INLINE teff_f32x4 teff_impl_rng_uniform4_f32(teff_impl_rng rng) {
  const teff_impl_outputs out = teff_impl_rng_outputs(rng, 4);
  const teff_f32x4 u = {teff_impl_output_to_f32(rng.engine, out.x), teff_impl_output_to_f32(rng.engine, out.y),
                        teff_impl_output_to_f32(rng.engine, out.z), teff_impl_output_to_f32(rng.engine, out.w)};
  return u;
}

TEFF_IMPL_INLINE double teff_impl_rng_uniform_f64(teff_impl_rng rng) {
  const teff_impl_outputs out = teff_impl_rng_outputs(rng, teff_impl_outputs_per_f64(rng.engine, false));
  return teff_impl_output_to_f64(rng.engine, false, out.x, out.y);
}

TEFF_IMPL_INLINE teff_f64x2 teff_impl_rng_uniform2_f64(teff_impl_rng rng) {
  const bool pairs = teff_impl_outputs_per_f64(rng.engine, true) == 2;
  const teff_impl_outputs out = teff_impl_rng_outputs(rng, pairs ? 4 : 2);
  const teff_f64x2 u = {teff_impl_output_to_f64(rng.engine, true, out.x, out.y),
                        teff_impl_output_to_f64(rng.engine, true, pairs ? out.z : out.y, out.w)};
  return u;
}

TEFF_IMPL_INLINE teff_f64x4 teff_impl_rng_uniform4_f64(teff_impl_rng rng) {
  const teff_f64x2 first = teff_impl_rng_uniform2_f64(rng);
  const teff_f64x2 second = teff_impl_rng_uniform2_f64(rng);
  const teff_f64x4 u = {first.x, first.y, second.x, second.y};
  return u;
}

#endif
