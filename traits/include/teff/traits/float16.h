/* The 16-bit storage types, and what can be done with one without widening it. */
#ifndef TEFF_TRAITS_FLOAT16_H
#define TEFF_TRAITS_FLOAT16_H

#include <teff/base/compiler.h>

#include <math.h>

/* IEEE 754 binary16: a sign, 5 exponent bits and 10 fraction bits. */
typedef struct {
  uint16_t bits;
} teff_f16;

/* bfloat16, the upper half of a float: a sign, 8 exponent bits and 7 fraction bits. */
typedef struct {
  uint16_t bits;
} teff_bf16;

#define TEFF_IMPL_F16_INFINITY 0x7C00
#define TEFF_IMPL_F16_NORM_MIN 0x0400
#define TEFF_IMPL_BF16_INFINITY 0x7F80
#define TEFF_IMPL_BF16_NORM_MIN 0x0080

/* Bit casts. */
TEFF_IMPL_INLINE teff_f16 teff_u16_as_f16(uint16_t bits) {
  const teff_f16 x = {bits};
  return x;
}

TEFF_IMPL_INLINE teff_bf16 teff_u16_as_bf16(uint16_t bits) {
  const teff_bf16 x = {bits};
  return x;
}

TEFF_IMPL_INLINE teff_f16 teff_i16_as_f16(int16_t bits) { return teff_u16_as_f16((uint16_t)bits); }
TEFF_IMPL_INLINE teff_bf16 teff_i16_as_bf16(int16_t bits) { return teff_u16_as_bf16((uint16_t)bits); }
TEFF_IMPL_INLINE uint16_t teff_f16_as_u16(teff_f16 x) { return x.bits; }
TEFF_IMPL_INLINE uint16_t teff_bf16_as_u16(teff_bf16 x) { return x.bits; }
TEFF_IMPL_INLINE int16_t teff_f16_as_i16(teff_f16 x) { return (int16_t)x.bits; }
TEFF_IMPL_INLINE int16_t teff_bf16_as_i16(teff_bf16 x) { return (int16_t)x.bits; }

/* These refuse pointers, as in bits.h. */
#define teff_u16_as_f16(bits) teff_u16_as_f16(+(bits))
#define teff_i16_as_f16(bits) teff_i16_as_f16(+(bits))
#define teff_u16_as_bf16(bits) teff_u16_as_bf16(+(bits))
#define teff_i16_as_bf16(bits) teff_i16_as_bf16(+(bits))

/* Negation and absolute value change the sign bit alone, of a NaN too. */
TEFF_IMPL_INLINE teff_f16 teff_f16_neg(teff_f16 x) { return teff_u16_as_f16((uint16_t)(x.bits ^ 0x8000)); }
TEFF_IMPL_INLINE teff_f16 teff_f16_abs(teff_f16 x) { return teff_u16_as_f16((uint16_t)(x.bits & 0x7FFF)); }
TEFF_IMPL_INLINE teff_bf16 teff_bf16_neg(teff_bf16 x) { return teff_u16_as_bf16((uint16_t)(x.bits ^ 0x8000)); }
TEFF_IMPL_INLINE teff_bf16 teff_bf16_abs(teff_bf16 x) { return teff_u16_as_bf16((uint16_t)(x.bits & 0x7FFF)); }

TEFF_IMPL_INLINE int teff_impl_classify16(int magnitude, int norm_min, int infinity) {
  if (magnitude >= infinity) return magnitude == infinity ? FP_INFINITE : FP_NAN;
  if (magnitude >= norm_min) return FP_NORMAL;
  return magnitude ? FP_SUBNORMAL : FP_ZERO;
}

/* One of the FP_ constants of <math.h>. */
TEFF_IMPL_INLINE int teff_f16_fpclassify(teff_f16 x) {
  return teff_impl_classify16(teff_f16_abs(x).bits, TEFF_IMPL_F16_NORM_MIN, TEFF_IMPL_F16_INFINITY);
}

TEFF_IMPL_INLINE int teff_bf16_fpclassify(teff_bf16 x) {
  return teff_impl_classify16(teff_bf16_abs(x).bits, TEFF_IMPL_BF16_NORM_MIN, TEFF_IMPL_BF16_INFINITY);
}

/* As their namesakes in <math.h>. */
TEFF_IMPL_INLINE bool teff_f16_signbit(teff_f16 x) { return x.bits >= 0x8000; }
TEFF_IMPL_INLINE bool teff_f16_isnan(teff_f16 x) { return teff_f16_abs(x).bits > TEFF_IMPL_F16_INFINITY; }
TEFF_IMPL_INLINE bool teff_f16_isinf(teff_f16 x) { return teff_f16_abs(x).bits == TEFF_IMPL_F16_INFINITY; }
TEFF_IMPL_INLINE bool teff_f16_isfinite(teff_f16 x) { return teff_f16_abs(x).bits < TEFF_IMPL_F16_INFINITY; }
TEFF_IMPL_INLINE bool teff_f16_isnormal(teff_f16 x) { return teff_f16_fpclassify(x) == FP_NORMAL; }

TEFF_IMPL_INLINE bool teff_bf16_signbit(teff_bf16 x) { return x.bits >= 0x8000; }
TEFF_IMPL_INLINE bool teff_bf16_isnan(teff_bf16 x) { return teff_bf16_abs(x).bits > TEFF_IMPL_BF16_INFINITY; }
TEFF_IMPL_INLINE bool teff_bf16_isinf(teff_bf16 x) { return teff_bf16_abs(x).bits == TEFF_IMPL_BF16_INFINITY; }
TEFF_IMPL_INLINE bool teff_bf16_isfinite(teff_bf16 x) { return teff_bf16_abs(x).bits < TEFF_IMPL_BF16_INFINITY; }
TEFF_IMPL_INLINE bool teff_bf16_isnormal(teff_bf16 x) { return teff_bf16_fpclassify(x) == FP_NORMAL; }

#endif
