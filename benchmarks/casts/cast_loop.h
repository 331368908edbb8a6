/* The loop that Teff's casts and CUDA's intrinsics both run: one addition, one cast and one exclusive or a step. */
#ifndef TEFF_BENCHMARKS_CAST_LOOP_H
#define TEFF_BENCHMARKS_CAST_LOOP_H

#include <teff/traits.h>

/* The types, the mode's suffix and the intrinsic. The 16-bit ones are wrapped in intrinsics.cu to take Teff's types. */
// clang-format off
#define CASTS(X)                                                                \
  X(f32, i32, _rn, __float2int_rn)    X(f32, i32, _rd, __float2int_rd)          \
  X(f32, u32, _ru, __float2uint_ru)   X(f32, i64, _rd, __float2ll_rd)           \
  X(f32, u64, _rz, __float2ull_rz)    X(f64, i32, _rd, __double2int_rd)         \
  X(f64, u32, _rn, __double2uint_rn)  X(f64, i64, _rn, __double2ll_rn)          \
  X(f64, u64, _rz, __double2ull_rz)   X(i32, f32, _rd, __int2float_rd)          \
  X(u32, f32, _rz, __uint2float_rz)   X(i64, f32, _ru, __ll2float_ru)           \
  X(u64, f32, _rn, __ull2float_rn)    X(i64, f64, _rd, __ll2double_rd)          \
  X(u64, f64, _rz, __ull2double_rz)   X(f64, f32, _rd, __double2float_rd)       \
  X(f32, f16, _rn, float2half_rn)     X(f32, f16, _rd, float2half_rd)           \
  X(f32, bf16, _rn, float2bfloat_rn)  X(f32, bf16, _ru, float2bfloat_ru)        \
  X(f64, f16, _rn, double2half)       X(f64, bf16, _rn, double2bfloat)          \
  X(f16, f32, , half2float)
// clang-format on

/* An argument made from a changing word and a fixed one, and the bits of a result. Neither takes any arithmetic. */
#define MAKE_f16(word, fixed) teff_u16_as_f16((uint16_t)(word))
#define MAKE_f32(word, fixed) teff_u32_as_f32(word)
#define MAKE_f64(word, fixed) teff_u64_as_f64(MAKE_u64(word, fixed))
#define MAKE_i32(word, fixed) ((int32_t)(word))
#define MAKE_u32(word, fixed) (word)
#define MAKE_i64(word, fixed) ((int64_t)MAKE_u64(word, fixed))
#define MAKE_u64(word, fixed) ((uint64_t)(word) << 32 | (fixed))
#define BITS_f16 teff_f16_as_u16
#define BITS_bf16 teff_bf16_as_u16
#define BITS_f32 teff_f32_as_u32
#define BITS_f64 teff_f64_as_u64
#define BITS_i32 (uint32_t)
#define BITS_u32
#define BITS_i64 (uint64_t)
#define BITS_u64

enum { STEPS = 4096 };

/* `first` is an argument of the kernel, so that the compiler cannot rule out NaN. */
#define CAST_LOOP(from, to, cast, i, first, out)                                               \
  __typeof__(BITS_##to(cast(MAKE_##from(0u, 0u)))) mixed = 0;                                  \
  for (uint32_t step = 0, word = (first) + (uint32_t)(i); step < STEPS; step++, word += 0x803) \
    mixed ^= BITS_##to(cast(MAKE_##from(word, (uint32_t)(i))));                                \
  (out)[i] = mixed

typedef struct {
  teff_index n;
  uint32_t first;
  uint64_t *out;
} cast_job;

TEFF_IMPL_BEGIN_C
#define DECLARE_PEER(from, to, mode, intrinsic) void peer_##from##_##to##mode(void *job);
CASTS(DECLARE_PEER)
TEFF_IMPL_END_C

#endif
