/* The casts for CPUs and AMD GPUs, made of selects so that loops vectorise. HIP 5's own intrinsics ignore some modes.

   No argument goes straight into an addition, where contraction could fuse it with a product of the caller's. */
#ifndef TEFF_TRAITS_CAST_PORTABLE_H
#define TEFF_TRAITS_CAST_PORTABLE_H

#include <teff/traits/rounding.h>

#include <math.h>

#include <teff/traits/hide_macros.inc>

/* What C's truncating cast must be given in order to round x by the mode. */
TEFF_IMPL_INLINE float teff_impl_before_truncation_f32(float x, teff_impl_mode mode) {
  return mode == TEFF_IMPL_RN ? rintf(x) : mode == TEFF_IMPL_RD ? floorf(x) : mode == TEFF_IMPL_RU ? ceilf(x) : x;
}

TEFF_IMPL_INLINE double teff_impl_before_truncation_f64(double x, teff_impl_mode mode) {
  return mode == TEFF_IMPL_RN ? rint(x) : mode == TEFF_IMPL_RD ? floor(x) : mode == TEFF_IMPL_RU ? ceil(x) : x;
}

/* C's cast is undefined out of range, so it sees only values from `min` to below `end`, which is max + 1. */
#define TEFF_IMPL_TO_INTEGER(name, From, To, prepare, min, max, end)                  \
  TEFF_IMPL_INLINE To name(From x, teff_impl_mode mode) {                             \
    const From rounded = prepare(x, mode), number = rounded == rounded ? rounded : 0; \
    const From raised = number > (From)(min) ? number : (From)(min);                  \
    const To inside = (To)(raised < (end) ? raised : 0);                              \
    return inside | (rounded >= (end) ? (max) : 0);                                   \
  }

TEFF_IMPL_TO_INTEGER(teff_impl_f32_to_i32, float, int32_t, teff_impl_before_truncation_f32, INT32_MIN, INT32_MAX,
                     0x1p31f)
TEFF_IMPL_TO_INTEGER(teff_impl_f32_to_u32, float, uint32_t, teff_impl_before_truncation_f32, 0, UINT32_MAX, 0x1p32f)
TEFF_IMPL_TO_INTEGER(teff_impl_f32_to_i64, float, int64_t, teff_impl_before_truncation_f32, INT64_MIN, INT64_MAX,
                     0x1p63f)
TEFF_IMPL_TO_INTEGER(teff_impl_f32_to_u64, float, uint64_t, teff_impl_before_truncation_f32, 0, UINT64_MAX, 0x1p64f)
TEFF_IMPL_TO_INTEGER(teff_impl_f64_to_i32, double, int32_t, teff_impl_before_truncation_f64, INT32_MIN, INT32_MAX,
                     0x1p31)
TEFF_IMPL_TO_INTEGER(teff_impl_f64_to_u32, double, uint32_t, teff_impl_before_truncation_f64, 0, UINT32_MAX, 0x1p32)
TEFF_IMPL_TO_INTEGER(teff_impl_f64_to_i64, double, int64_t, teff_impl_before_truncation_f64, INT64_MIN, INT64_MAX,
                     0x1p63)
TEFF_IMPL_TO_INTEGER(teff_impl_f64_to_u64, double, uint64_t, teff_impl_before_truncation_f64, 0, UINT64_MAX, 0x1p64)

/* A directed mode gives the nearest float or its neighbour, whose bits differ by 1. `grew` and `shrank` are 1 if
   rounding to nearest raised or lowered the magnitude. */
TEFF_IMPL_INLINE float teff_impl_redirect_f32(float nearest, uint32_t grew, uint32_t shrank, teff_impl_mode mode) {
  const uint32_t bits = teff_f32_as_u32(nearest), away = teff_impl_rounds_away(bits >> 31, mode);
  return teff_u32_as_f32(bits + (shrank & away) - (grew & ~away));
}

TEFF_IMPL_INLINE float teff_impl_f64_to_f32(double x, teff_impl_mode mode) {
  const float nearest = (float)x;
  /* gcc 12's vectoriser drops a narrowing that is widened again. The select hides the pair from it. */
  if (mode == TEFF_IMPL_RN) return nearest == nearest ? nearest : NAN;
  const double before = fabs(x), after = (double)fabsf(nearest);
  return teff_impl_redirect_f32(nearest, after > before ? 1 : 0, after < before ? 1 : 0, mode);
}

/* Rounds an integer given as two exact parts, where `high` is 0 or the larger, so that the sum's error is exact. */
TEFF_IMPL_INLINE float teff_impl_directed_sum_f32(float high, float low, teff_impl_mode mode) {
  const float nearest = high + low, gain = ((nearest - high) - low) * nearest;
  return teff_impl_redirect_f32(nearest, gain > 0 ? 1 : 0, gain < 0 ? 1 : 0, mode);
}

TEFF_IMPL_INLINE double teff_impl_directed_sum_f64(double high, double low, teff_impl_mode mode) {
  const double nearest = high + low, gain = ((nearest - high) - low) * nearest;
  const uint64_t bits = teff_f64_as_u64(nearest), sign = bits >> 63, grew = gain > 0 ? 1 : 0, shrank = gain < 0 ? 1 : 0;
  const uint64_t away = mode == TEFF_IMPL_RD ? sign : mode == TEFF_IMPL_RU ? sign ^ 1 : 0;
  return teff_u64_as_f64(bits + (shrank & away) - (grew & ~away));
}

TEFF_IMPL_INLINE float teff_impl_i32_to_f32(int32_t x, teff_impl_mode mode) {
  if (mode == TEFF_IMPL_RN) return (float)x;
  return teff_impl_directed_sum_f32((float)(x & ~0xFF), (float)(x & 0xFF), mode);
}

TEFF_IMPL_INLINE float teff_impl_u32_to_f32(uint32_t x, teff_impl_mode mode) {
  if (mode == TEFF_IMPL_RN) return (float)x;
  return teff_impl_directed_sum_f32((float)(int32_t)(x >> 8) * 256, (float)(int32_t)(x & 0xFF), mode);
}

/* The halves of x as doubles. Each is written into the fraction of a power of two, as AVX2 cannot convert it. */
TEFF_IMPL_INLINE double teff_impl_high_half(uint64_t x) {
  return teff_u64_as_f64(0x4530000000000000 | x >> 32) - 0x1p84;
}
TEFF_IMPL_INLINE double teff_impl_low_half(uint64_t x) {
  return teff_u64_as_f64(0x4330000000000000 | (x & UINT32_MAX)) - 0x1p52;
}

TEFF_IMPL_INLINE double teff_impl_i64_to_f64(int64_t x, teff_impl_mode mode) {
  if (mode == TEFF_IMPL_RN) return (double)x;
  const uint64_t biased = (uint64_t)x ^ (uint64_t)1 << 63;
  return teff_impl_directed_sum_f64(teff_impl_high_half(biased) - 0x1p63, teff_impl_low_half(biased), mode);
}

TEFF_IMPL_INLINE double teff_impl_u64_to_f64(uint64_t x, teff_impl_mode mode) {
  if (mode == TEFF_IMPL_RN) return (double)x;
  return teff_impl_directed_sum_f64(teff_impl_high_half(x), teff_impl_low_half(x), mode);
}

/* Two roundings in one direction equal one. */
TEFF_IMPL_INLINE float teff_impl_i64_to_f32(int64_t x, teff_impl_mode mode) {
  return mode == TEFF_IMPL_RN ? (float)x : teff_impl_f64_to_f32(teff_impl_i64_to_f64(x, mode), mode);
}

TEFF_IMPL_INLINE float teff_impl_u64_to_f32(uint64_t x, teff_impl_mode mode) {
  return mode == TEFF_IMPL_RN ? (float)x : teff_impl_f64_to_f32(teff_impl_u64_to_f64(x, mode), mode);
}

TEFF_IMPL_INLINE teff_f16 teff_impl_f32_to_f16(float x, teff_impl_mode mode) {
#ifdef TEFF_IMPL_AMD_PASS
  if (mode == TEFF_IMPL_RN) {
    __asm__("" : "+v"(x)); /* or the compiler merges the conversion into the operation that made x */
    return __builtin_bit_cast(teff_f16, (_Float16)x);
  }
#endif
  return teff_impl_round_to_f16(x, mode);
}

TEFF_IMPL_INLINE teff_bf16 teff_impl_f32_to_bf16(float x, teff_impl_mode mode) {
  return teff_impl_round_to_bf16(x, mode);
}

TEFF_IMPL_INLINE teff_f16 teff_impl_f64_to_f16(double x, teff_impl_mode mode) {
  return teff_impl_f32_to_f16(teff_impl_round_to_odd(x, teff_impl_f64_to_f32(x, TEFF_IMPL_RZ)), mode);
}

TEFF_IMPL_INLINE teff_bf16 teff_impl_f64_to_bf16(double x, teff_impl_mode mode) {
  return teff_impl_f32_to_bf16(teff_impl_round_to_odd(x, teff_impl_f64_to_f32(x, TEFF_IMPL_RZ)), mode);
}

TEFF_IMPL_INLINE float teff_impl_f16_to_f32(teff_f16 x) {
#ifdef TEFF_IMPL_AMD_PASS
  return (float)__builtin_bit_cast(_Float16, x);
#else
  const uint32_t bits = x.bits, magnitude = bits & 0x7FFF;
  const uint32_t normal = (magnitude << 13) + (magnitude < TEFF_IMPL_F16_INFINITY ? 112u << 23 : 224u << 23);
  const uint32_t subnormal = teff_f32_as_u32((float)(int32_t)magnitude * 0x1p-24f);
  const uint32_t is_subnormal = 0 - (uint32_t)(magnitude < TEFF_IMPL_F16_NORM_MIN);
  return teff_u32_as_f32((bits & 0x8000) << 16 | (subnormal & is_subnormal) | (normal & ~is_subnormal));
#endif
}

#include <teff/traits/restore_macros.inc>

#endif
