/* The casts for NVIDIA GPUs, whose conversion instruction has all four modes and saturates. */
#ifndef TEFF_TRAITS_CAST_NVIDIA_H
#define TEFF_TRAITS_CAST_NVIDIA_H

#include <teff/traits/rounding.h>

#ifdef TEFF_IMPL_NVIDIA_PASS

/* Calls the member of a family of CUDA intrinsics that has the mode. */
#define TEFF_IMPL_INTRINSIC(family, x, mode) \
  (mode == TEFF_IMPL_RN   ? family##_rn(x)   \
   : mode == TEFF_IMPL_RZ ? family##_rz(x)   \
   : mode == TEFF_IMPL_RD ? family##_rd(x)   \
                          : family##_ru(x))

#define TEFF_IMPL_NATIVE(name, From, To, family) \
  TEFF_IMPL_INLINE To name(From x, teff_impl_mode mode) { return TEFF_IMPL_INTRINSIC(family, x, mode); }

/* With 64 bits on either side, the instruction turns NaN into 1 << (bits - 1). Testing the argument, not the result,
   lets the comparison run beside the conversion, on a faster unit. */
#define TEFF_IMPL_NATIVE_BUT_NAN(name, From, To, family)       \
  TEFF_IMPL_INLINE To name(From x, teff_impl_mode mode) {      \
    const To converted = TEFF_IMPL_INTRINSIC(family, x, mode); \
    return x == x ? converted : 0;                             \
  }

TEFF_IMPL_NATIVE(teff_impl_f32_to_i32, float, int32_t, __float2int)
TEFF_IMPL_NATIVE(teff_impl_f32_to_u32, float, uint32_t, __float2uint)
TEFF_IMPL_NATIVE_BUT_NAN(teff_impl_f32_to_i64, float, int64_t, __float2ll)
TEFF_IMPL_NATIVE_BUT_NAN(teff_impl_f32_to_u64, float, uint64_t, __float2ull)
TEFF_IMPL_NATIVE_BUT_NAN(teff_impl_f64_to_i32, double, int32_t, __double2int)
TEFF_IMPL_NATIVE_BUT_NAN(teff_impl_f64_to_u32, double, uint32_t, __double2uint)
TEFF_IMPL_NATIVE_BUT_NAN(teff_impl_f64_to_i64, double, int64_t, __double2ll)
TEFF_IMPL_NATIVE_BUT_NAN(teff_impl_f64_to_u64, double, uint64_t, __double2ull)
TEFF_IMPL_NATIVE(teff_impl_i32_to_f32, int32_t, float, __int2float)
TEFF_IMPL_NATIVE(teff_impl_u32_to_f32, uint32_t, float, __uint2float)
TEFF_IMPL_NATIVE(teff_impl_i64_to_f32, int64_t, float, __ll2float)
TEFF_IMPL_NATIVE(teff_impl_u64_to_f32, uint64_t, float, __ull2float)
TEFF_IMPL_NATIVE(teff_impl_i64_to_f64, int64_t, double, __ll2double)
TEFF_IMPL_NATIVE(teff_impl_u64_to_f64, uint64_t, double, __ull2double)
TEFF_IMPL_NATIVE(teff_impl_f64_to_f32, double, float, __double2float)

/* CUDA's 16-bit intrinsics live in headers that are slow to parse, and lack the directed modes for doubles. */
#define TEFF_IMPL_NATIVE16(name, From, To, types, constraint)                                 \
  TEFF_IMPL_INLINE To name(From x, teff_impl_mode mode) {                                     \
    To y;                                                                                     \
    switch (mode) {                                                                           \
    case TEFF_IMPL_RN: asm("cvt.rn." types " %0, %1;" : "=h"(y.bits) : constraint(x)); break; \
    case TEFF_IMPL_RZ: asm("cvt.rz." types " %0, %1;" : "=h"(y.bits) : constraint(x)); break; \
    case TEFF_IMPL_RD: asm("cvt.rm." types " %0, %1;" : "=h"(y.bits) : constraint(x)); break; \
    default: asm("cvt.rp." types " %0, %1;" : "=h"(y.bits) : constraint(x));                  \
    }                                                                                         \
    return y;                                                                                 \
  }

TEFF_IMPL_NATIVE16(teff_impl_f32_to_f16, float, teff_f16, "f16.f32", "f")
TEFF_IMPL_NATIVE16(teff_impl_f64_to_f16, double, teff_f16, "f16.f64", "d")

#if __CUDA_ARCH__ >= 900
TEFF_IMPL_NATIVE16(teff_impl_f32_to_bf16, float, teff_bf16, "bf16.f32", "f")
TEFF_IMPL_NATIVE16(teff_impl_f64_to_bf16, double, teff_bf16, "bf16.f64", "d")
#else
TEFF_IMPL_INLINE teff_bf16 teff_impl_f32_to_bf16(float x, teff_impl_mode mode) {
#if __CUDA_ARCH__ >= 800
  if (mode == TEFF_IMPL_RN) {
    teff_bf16 y;
    asm("cvt.rn.bf16.f32 %0, %1;" : "=h"(y.bits) : "f"(x));
    return y;
  }
#endif
  return teff_impl_round_to_bf16(x, mode);
}

TEFF_IMPL_INLINE teff_bf16 teff_impl_f64_to_bf16(double x, teff_impl_mode mode) {
  return teff_impl_f32_to_bf16(teff_impl_round_to_odd(x, __double2float_rz(x)), mode);
}
#endif

TEFF_IMPL_INLINE float teff_impl_f16_to_f32(teff_f16 x) {
  float y;
  asm("cvt.f32.f16 %0, %1;" : "=f"(y) : "h"(x.bits));
  return y;
}

#endif

#endif
