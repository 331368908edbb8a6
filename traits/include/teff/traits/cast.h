/* Conversions in four rounding modes: to nearest with ties to even (rn), toward zero (rz), down (rd) and up (ru). */
#ifndef TEFF_TRAITS_CAST_H
#define TEFF_TRAITS_CAST_H

#include <teff/base/compiler.h>

#ifdef TEFF_IMPL_NVIDIA_PASS
#include <teff/traits/cast_nvidia.h>
#else
#include <teff/traits/cast_portable.h>
#endif

/* To integers. A value out of range gives the nearer limit, and NaN gives 0. */
TEFF_IMPL_INLINE int32_t teff_f32_to_i32_rn(float x) { return teff_impl_f32_to_i32(x, TEFF_IMPL_RN); }
TEFF_IMPL_INLINE int32_t teff_f32_to_i32_rz(float x) { return teff_impl_f32_to_i32(x, TEFF_IMPL_RZ); }
TEFF_IMPL_INLINE int32_t teff_f32_to_i32_rd(float x) { return teff_impl_f32_to_i32(x, TEFF_IMPL_RD); }
TEFF_IMPL_INLINE int32_t teff_f32_to_i32_ru(float x) { return teff_impl_f32_to_i32(x, TEFF_IMPL_RU); }

TEFF_IMPL_INLINE uint32_t teff_f32_to_u32_rn(float x) { return teff_impl_f32_to_u32(x, TEFF_IMPL_RN); }
TEFF_IMPL_INLINE uint32_t teff_f32_to_u32_rz(float x) { return teff_impl_f32_to_u32(x, TEFF_IMPL_RZ); }
TEFF_IMPL_INLINE uint32_t teff_f32_to_u32_rd(float x) { return teff_impl_f32_to_u32(x, TEFF_IMPL_RD); }
TEFF_IMPL_INLINE uint32_t teff_f32_to_u32_ru(float x) { return teff_impl_f32_to_u32(x, TEFF_IMPL_RU); }

TEFF_IMPL_INLINE int64_t teff_f32_to_i64_rn(float x) { return teff_impl_f32_to_i64(x, TEFF_IMPL_RN); }
TEFF_IMPL_INLINE int64_t teff_f32_to_i64_rz(float x) { return teff_impl_f32_to_i64(x, TEFF_IMPL_RZ); }
TEFF_IMPL_INLINE int64_t teff_f32_to_i64_rd(float x) { return teff_impl_f32_to_i64(x, TEFF_IMPL_RD); }
TEFF_IMPL_INLINE int64_t teff_f32_to_i64_ru(float x) { return teff_impl_f32_to_i64(x, TEFF_IMPL_RU); }

TEFF_IMPL_INLINE uint64_t teff_f32_to_u64_rn(float x) { return teff_impl_f32_to_u64(x, TEFF_IMPL_RN); }
TEFF_IMPL_INLINE uint64_t teff_f32_to_u64_rz(float x) { return teff_impl_f32_to_u64(x, TEFF_IMPL_RZ); }
TEFF_IMPL_INLINE uint64_t teff_f32_to_u64_rd(float x) { return teff_impl_f32_to_u64(x, TEFF_IMPL_RD); }
TEFF_IMPL_INLINE uint64_t teff_f32_to_u64_ru(float x) { return teff_impl_f32_to_u64(x, TEFF_IMPL_RU); }

TEFF_IMPL_INLINE int32_t teff_f64_to_i32_rn(double x) { return teff_impl_f64_to_i32(x, TEFF_IMPL_RN); }
TEFF_IMPL_INLINE int32_t teff_f64_to_i32_rz(double x) { return teff_impl_f64_to_i32(x, TEFF_IMPL_RZ); }
TEFF_IMPL_INLINE int32_t teff_f64_to_i32_rd(double x) { return teff_impl_f64_to_i32(x, TEFF_IMPL_RD); }
TEFF_IMPL_INLINE int32_t teff_f64_to_i32_ru(double x) { return teff_impl_f64_to_i32(x, TEFF_IMPL_RU); }

TEFF_IMPL_INLINE uint32_t teff_f64_to_u32_rn(double x) { return teff_impl_f64_to_u32(x, TEFF_IMPL_RN); }
TEFF_IMPL_INLINE uint32_t teff_f64_to_u32_rz(double x) { return teff_impl_f64_to_u32(x, TEFF_IMPL_RZ); }
TEFF_IMPL_INLINE uint32_t teff_f64_to_u32_rd(double x) { return teff_impl_f64_to_u32(x, TEFF_IMPL_RD); }
TEFF_IMPL_INLINE uint32_t teff_f64_to_u32_ru(double x) { return teff_impl_f64_to_u32(x, TEFF_IMPL_RU); }

TEFF_IMPL_INLINE int64_t teff_f64_to_i64_rn(double x) { return teff_impl_f64_to_i64(x, TEFF_IMPL_RN); }
TEFF_IMPL_INLINE int64_t teff_f64_to_i64_rz(double x) { return teff_impl_f64_to_i64(x, TEFF_IMPL_RZ); }
TEFF_IMPL_INLINE int64_t teff_f64_to_i64_rd(double x) { return teff_impl_f64_to_i64(x, TEFF_IMPL_RD); }
TEFF_IMPL_INLINE int64_t teff_f64_to_i64_ru(double x) { return teff_impl_f64_to_i64(x, TEFF_IMPL_RU); }

TEFF_IMPL_INLINE uint64_t teff_f64_to_u64_rn(double x) { return teff_impl_f64_to_u64(x, TEFF_IMPL_RN); }
TEFF_IMPL_INLINE uint64_t teff_f64_to_u64_rz(double x) { return teff_impl_f64_to_u64(x, TEFF_IMPL_RZ); }
TEFF_IMPL_INLINE uint64_t teff_f64_to_u64_rd(double x) { return teff_impl_f64_to_u64(x, TEFF_IMPL_RD); }
TEFF_IMPL_INLINE uint64_t teff_f64_to_u64_ru(double x) { return teff_impl_f64_to_u64(x, TEFF_IMPL_RU); }

/* From integers. */
TEFF_IMPL_INLINE float teff_i32_to_f32_rn(int32_t x) { return teff_impl_i32_to_f32(x, TEFF_IMPL_RN); }
TEFF_IMPL_INLINE float teff_i32_to_f32_rz(int32_t x) { return teff_impl_i32_to_f32(x, TEFF_IMPL_RZ); }
TEFF_IMPL_INLINE float teff_i32_to_f32_rd(int32_t x) { return teff_impl_i32_to_f32(x, TEFF_IMPL_RD); }
TEFF_IMPL_INLINE float teff_i32_to_f32_ru(int32_t x) { return teff_impl_i32_to_f32(x, TEFF_IMPL_RU); }

TEFF_IMPL_INLINE float teff_u32_to_f32_rn(uint32_t x) { return teff_impl_u32_to_f32(x, TEFF_IMPL_RN); }
TEFF_IMPL_INLINE float teff_u32_to_f32_rz(uint32_t x) { return teff_impl_u32_to_f32(x, TEFF_IMPL_RZ); }
TEFF_IMPL_INLINE float teff_u32_to_f32_rd(uint32_t x) { return teff_impl_u32_to_f32(x, TEFF_IMPL_RD); }
TEFF_IMPL_INLINE float teff_u32_to_f32_ru(uint32_t x) { return teff_impl_u32_to_f32(x, TEFF_IMPL_RU); }

TEFF_IMPL_INLINE float teff_i64_to_f32_rn(int64_t x) { return teff_impl_i64_to_f32(x, TEFF_IMPL_RN); }
TEFF_IMPL_INLINE float teff_i64_to_f32_rz(int64_t x) { return teff_impl_i64_to_f32(x, TEFF_IMPL_RZ); }
TEFF_IMPL_INLINE float teff_i64_to_f32_rd(int64_t x) { return teff_impl_i64_to_f32(x, TEFF_IMPL_RD); }
TEFF_IMPL_INLINE float teff_i64_to_f32_ru(int64_t x) { return teff_impl_i64_to_f32(x, TEFF_IMPL_RU); }

TEFF_IMPL_INLINE float teff_u64_to_f32_rn(uint64_t x) { return teff_impl_u64_to_f32(x, TEFF_IMPL_RN); }
TEFF_IMPL_INLINE float teff_u64_to_f32_rz(uint64_t x) { return teff_impl_u64_to_f32(x, TEFF_IMPL_RZ); }
TEFF_IMPL_INLINE float teff_u64_to_f32_rd(uint64_t x) { return teff_impl_u64_to_f32(x, TEFF_IMPL_RD); }
TEFF_IMPL_INLINE float teff_u64_to_f32_ru(uint64_t x) { return teff_impl_u64_to_f32(x, TEFF_IMPL_RU); }

TEFF_IMPL_INLINE double teff_i64_to_f64_rn(int64_t x) { return teff_impl_i64_to_f64(x, TEFF_IMPL_RN); }
TEFF_IMPL_INLINE double teff_i64_to_f64_rz(int64_t x) { return teff_impl_i64_to_f64(x, TEFF_IMPL_RZ); }
TEFF_IMPL_INLINE double teff_i64_to_f64_rd(int64_t x) { return teff_impl_i64_to_f64(x, TEFF_IMPL_RD); }
TEFF_IMPL_INLINE double teff_i64_to_f64_ru(int64_t x) { return teff_impl_i64_to_f64(x, TEFF_IMPL_RU); }

TEFF_IMPL_INLINE double teff_u64_to_f64_rn(uint64_t x) { return teff_impl_u64_to_f64(x, TEFF_IMPL_RN); }
TEFF_IMPL_INLINE double teff_u64_to_f64_rz(uint64_t x) { return teff_impl_u64_to_f64(x, TEFF_IMPL_RZ); }
TEFF_IMPL_INLINE double teff_u64_to_f64_rd(uint64_t x) { return teff_impl_u64_to_f64(x, TEFF_IMPL_RD); }
TEFF_IMPL_INLINE double teff_u64_to_f64_ru(uint64_t x) { return teff_impl_u64_to_f64(x, TEFF_IMPL_RU); }

/* To narrower floats, rounded once, with subnormals and overflow as in IEEE 754. */
TEFF_IMPL_INLINE float teff_f64_to_f32_rn(double x) { return teff_impl_f64_to_f32(x, TEFF_IMPL_RN); }
TEFF_IMPL_INLINE float teff_f64_to_f32_rz(double x) { return teff_impl_f64_to_f32(x, TEFF_IMPL_RZ); }
TEFF_IMPL_INLINE float teff_f64_to_f32_rd(double x) { return teff_impl_f64_to_f32(x, TEFF_IMPL_RD); }
TEFF_IMPL_INLINE float teff_f64_to_f32_ru(double x) { return teff_impl_f64_to_f32(x, TEFF_IMPL_RU); }

TEFF_IMPL_INLINE teff_f16 teff_f32_to_f16_rn(float x) { return teff_impl_f32_to_f16(x, TEFF_IMPL_RN); }
TEFF_IMPL_INLINE teff_f16 teff_f32_to_f16_rz(float x) { return teff_impl_f32_to_f16(x, TEFF_IMPL_RZ); }
TEFF_IMPL_INLINE teff_f16 teff_f32_to_f16_rd(float x) { return teff_impl_f32_to_f16(x, TEFF_IMPL_RD); }
TEFF_IMPL_INLINE teff_f16 teff_f32_to_f16_ru(float x) { return teff_impl_f32_to_f16(x, TEFF_IMPL_RU); }

TEFF_IMPL_INLINE teff_f16 teff_f64_to_f16_rn(double x) { return teff_impl_f64_to_f16(x, TEFF_IMPL_RN); }
TEFF_IMPL_INLINE teff_f16 teff_f64_to_f16_rz(double x) { return teff_impl_f64_to_f16(x, TEFF_IMPL_RZ); }
TEFF_IMPL_INLINE teff_f16 teff_f64_to_f16_rd(double x) { return teff_impl_f64_to_f16(x, TEFF_IMPL_RD); }
TEFF_IMPL_INLINE teff_f16 teff_f64_to_f16_ru(double x) { return teff_impl_f64_to_f16(x, TEFF_IMPL_RU); }

TEFF_IMPL_INLINE teff_bf16 teff_f32_to_bf16_rn(float x) { return teff_impl_f32_to_bf16(x, TEFF_IMPL_RN); }
TEFF_IMPL_INLINE teff_bf16 teff_f32_to_bf16_rz(float x) { return teff_impl_f32_to_bf16(x, TEFF_IMPL_RZ); }
TEFF_IMPL_INLINE teff_bf16 teff_f32_to_bf16_rd(float x) { return teff_impl_f32_to_bf16(x, TEFF_IMPL_RD); }
TEFF_IMPL_INLINE teff_bf16 teff_f32_to_bf16_ru(float x) { return teff_impl_f32_to_bf16(x, TEFF_IMPL_RU); }

TEFF_IMPL_INLINE teff_bf16 teff_f64_to_bf16_rn(double x) { return teff_impl_f64_to_bf16(x, TEFF_IMPL_RN); }
TEFF_IMPL_INLINE teff_bf16 teff_f64_to_bf16_rz(double x) { return teff_impl_f64_to_bf16(x, TEFF_IMPL_RZ); }
TEFF_IMPL_INLINE teff_bf16 teff_f64_to_bf16_rd(double x) { return teff_impl_f64_to_bf16(x, TEFF_IMPL_RD); }
TEFF_IMPL_INLINE teff_bf16 teff_f64_to_bf16_ru(double x) { return teff_impl_f64_to_bf16(x, TEFF_IMPL_RU); }

/* Exact, and so without a mode. */
TEFF_IMPL_INLINE double teff_i32_to_f64(int32_t x) { return (double)x; }
TEFF_IMPL_INLINE double teff_u32_to_f64(uint32_t x) { return (double)x; }
TEFF_IMPL_INLINE double teff_f32_to_f64(float x) { return (double)x; }
TEFF_IMPL_INLINE float teff_f16_to_f32(teff_f16 x) { return teff_impl_f16_to_f32(x); }
TEFF_IMPL_INLINE double teff_f16_to_f64(teff_f16 x) { return (double)teff_f16_to_f32(x); }
TEFF_IMPL_INLINE float teff_bf16_to_f32(teff_bf16 x) { return teff_u32_as_f32((uint32_t)x.bits << 16); }
TEFF_IMPL_INLINE double teff_bf16_to_f64(teff_bf16 x) { return (double)teff_bf16_to_f32(x); }

/* These refuse pointers, as in bits.h. */
#define teff_i32_to_f32_rn(x) teff_i32_to_f32_rn(+(x))
#define teff_i32_to_f32_rz(x) teff_i32_to_f32_rz(+(x))
#define teff_i32_to_f32_rd(x) teff_i32_to_f32_rd(+(x))
#define teff_i32_to_f32_ru(x) teff_i32_to_f32_ru(+(x))
#define teff_u32_to_f32_rn(x) teff_u32_to_f32_rn(+(x))
#define teff_u32_to_f32_rz(x) teff_u32_to_f32_rz(+(x))
#define teff_u32_to_f32_rd(x) teff_u32_to_f32_rd(+(x))
#define teff_u32_to_f32_ru(x) teff_u32_to_f32_ru(+(x))
#define teff_i64_to_f32_rn(x) teff_i64_to_f32_rn(+(x))
#define teff_i64_to_f32_rz(x) teff_i64_to_f32_rz(+(x))
#define teff_i64_to_f32_rd(x) teff_i64_to_f32_rd(+(x))
#define teff_i64_to_f32_ru(x) teff_i64_to_f32_ru(+(x))
#define teff_u64_to_f32_rn(x) teff_u64_to_f32_rn(+(x))
#define teff_u64_to_f32_rz(x) teff_u64_to_f32_rz(+(x))
#define teff_u64_to_f32_rd(x) teff_u64_to_f32_rd(+(x))
#define teff_u64_to_f32_ru(x) teff_u64_to_f32_ru(+(x))
#define teff_i64_to_f64_rn(x) teff_i64_to_f64_rn(+(x))
#define teff_i64_to_f64_rz(x) teff_i64_to_f64_rz(+(x))
#define teff_i64_to_f64_rd(x) teff_i64_to_f64_rd(+(x))
#define teff_i64_to_f64_ru(x) teff_i64_to_f64_ru(+(x))
#define teff_u64_to_f64_rn(x) teff_u64_to_f64_rn(+(x))
#define teff_u64_to_f64_rz(x) teff_u64_to_f64_rz(+(x))
#define teff_u64_to_f64_rd(x) teff_u64_to_f64_rd(+(x))
#define teff_u64_to_f64_ru(x) teff_u64_to_f64_ru(+(x))
#define teff_i32_to_f64(x) teff_i32_to_f64(+(x))
#define teff_u32_to_f64(x) teff_u32_to_f64(+(x))

/* So that code written for any integer type can name a mode. */
#define teff_i32_to_f64_rn teff_i32_to_f64
#define teff_i32_to_f64_rz teff_i32_to_f64
#define teff_i32_to_f64_rd teff_i32_to_f64
#define teff_i32_to_f64_ru teff_i32_to_f64
#define teff_u32_to_f64_rn teff_u32_to_f64
#define teff_u32_to_f64_rz teff_u32_to_f64
#define teff_u32_to_f64_rd teff_u32_to_f64
#define teff_u32_to_f64_ru teff_u32_to_f64

#endif
