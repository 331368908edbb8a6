/* From raw outputs to integers and to uniforms in (0, 1], by each source library's own rule. */
#ifndef TEFF_RANDOM_CONVERT_H
#define TEFF_RANDOM_CONVERT_H

#include <teff/random/algorithm.h>
#include <teff/traits/bits.h>
#include <teff/traits/cast.h>

/* x * scale + shift, where the product is exact, so that fusing changes only the speed. */
TEFF_IMPL_INLINE float teff_impl_scale_and_shift(float x, float scale, float shift) {
#if defined(TEFF_IMPL_DEVICE_PASS) || defined(__FMA__)
  return __builtin_fmaf(x, scale, shift);
#else
  return x * scale + shift;
#endif
}

/* x * 2^-53 + shift for a 53-bit x, rounded once. */
TEFF_IMPL_INLINE double teff_impl_uniform53(uint64_t x, double shift) {
#if defined(TEFF_IMPL_DEVICE_PASS) || defined(__AVX512DQ__) || defined(__aarch64__)
  return __builtin_fma((double)(int64_t)x, 0x1p-53, shift);
#else
  /* AVX2 cannot convert 64-bit integers, so the low 52 bits become a double in [0.5, 1). The top one makes a mask,
     because gcc would branch on it and guess wrong half the time. */
  const double upper = teff_u64_as_f64((x & 0xFFFFFFFFFFFFFu) | 0x3FE0000000000000u);
  const uint64_t top = 0 - (x >> 52);
  return upper + teff_u64_as_f64((top & teff_f64_as_u64(shift)) | (~top & teff_f64_as_u64(shift - 0.5)));
#endif
}

/* rocRAND's rules. `pair` takes two successive 32-bit outputs. */

TEFF_IMPL_INLINE teff_f16 teff_uniform_f16_from_u16(uint16_t x) {
  return teff_f32_to_f16_rn((float)(x + 1) * 0x1p-16f);
}

TEFF_IMPL_INLINE float teff_uniform_f32_from_u32(uint32_t x) {
  return teff_impl_scale_and_shift((float)x, 0x1p-32f, 0x1p-32f);
}

TEFF_IMPL_INLINE float teff_uniform_f32_from_u64(uint64_t x) { return teff_uniform_f32_from_u32((uint32_t)(x >> 32)); }

TEFF_IMPL_INLINE double teff_uniform_f64_from_u32(uint32_t x) {

#ifdef TEFF_IMPL_DEVICE_PASS
  return __builtin_fma((double)x, 0x1p-32, 0x1p-32); /* spares the integer units, which the engine keeps busy */
#else
  return teff_u64_as_f64(teff_impl_join_words(x, 0x41300000u)) - (0x1p20 - 0x1p-32);
#endif
}

TEFF_IMPL_INLINE double teff_uniform_f64_from_u64(uint64_t x) { return teff_impl_uniform53(x >> 11, 0x1p-53); }

TEFF_IMPL_INLINE double teff_uniform_f64_from_pair(uint32_t first, uint32_t second) {
  return teff_impl_uniform53(teff_impl_join_words(first, second >> 11), 0x1p-53);
}

/* cuRAND's rules, where they differ. */

TEFF_IMPL_INLINE float teff_uniform_f32_from_u32_curand(uint32_t x) {
  return teff_impl_scale_and_shift((float)x, 0x1p-32f, 0x1p-33f);
}

TEFF_IMPL_INLINE float teff_uniform_f32_from_u64_curand(uint64_t x) {
  return teff_uniform_f32_from_u32_curand((uint32_t)(x >> 32));
}

TEFF_IMPL_INLINE double teff_uniform_f64_from_u64_curand(uint64_t x) { return teff_impl_uniform53(x >> 11, 0x1p-54); }

TEFF_IMPL_INLINE double teff_uniform_f64_from_pair_curand(uint32_t first, uint32_t second) {
  return teff_impl_uniform53(first ^ teff_impl_mul_wide(second, 1u << 21), 0x1p-54);
}

/* The rest picks among those by the engine's row. `x` is an output, and `y` the next one where a value takes two. */

TEFF_IMPL_INLINE uint64_t teff_impl_nonzero(uint64_t x) { return x ? x : 1; }

TEFF_IMPL_INLINE uint32_t teff_impl_shared_u32(int bits, uint64_t x, uint64_t y) {
  return bits == 24 ? (uint32_t)x << 8 | ((uint32_t)y & 0xFFFFFF) >> 16 : (uint32_t)(x >> (bits - 32));
}

TEFF_IMPL_INLINE float teff_impl_shared_f32(teff_engine engine, uint64_t x) {
  const int bits = teff_impl_raw_bits(engine);
  if (bits == 24 || bits == 48) return (float)(int32_t)teff_impl_nonzero(x >> (bits - 24)) * 0x1p-24f;
  const uint32_t word = (uint32_t)(x >> (bits - 32));
  return teff_impl_is_curand(engine) ? teff_uniform_f32_from_u32_curand(word) : teff_uniform_f32_from_u32(word);
}

TEFF_IMPL_INLINE double teff_impl_shared_f64(teff_engine engine, bool wide, uint64_t x, uint64_t y) {
  const int bits = teff_impl_raw_bits(engine);
  const bool curand = teff_impl_is_curand(engine);
  if (bits == 24 || bits == 48) return (double)(int64_t)teff_impl_nonzero(bits == 24 ? x << 24 | y : x) * 0x1p-48;
  if (bits == 64) return curand ? teff_uniform_f64_from_u64_curand(x) : teff_uniform_f64_from_u64(x);
  if (teff_impl_outputs_per_f64(engine, wide) == 1) return teff_uniform_f64_from_u32((uint32_t)x);
  return curand ? teff_uniform_f64_from_pair_curand((uint32_t)x, (uint32_t)y)
                : teff_uniform_f64_from_pair((uint32_t)x, (uint32_t)y);
}

#endif
