/* The rounding modes, and rounding to 16-bit floats in integer arithmetic. */
#ifndef TEFF_TRAITS_ROUNDING_H
#define TEFF_TRAITS_ROUNDING_H

#include <teff/traits/bits.h>
#include <teff/traits/float16.h>

/* A mode is always a constant, so every test of one folds away. */
typedef enum { TEFF_IMPL_RN, TEFF_IMPL_RZ, TEFF_IMPL_RD, TEFF_IMPL_RU } teff_impl_mode;

/* The NaN that a narrowing to 16 bits gives: the one NVIDIA's instructions make from a float. */
#define TEFF_IMPL_NAN16 0x7FFFu

/* 1 if a directed mode rounds a number with this sign bit away from zero, else 0. */
TEFF_IMPL_INLINE uint32_t teff_impl_rounds_away(uint32_t sign, teff_impl_mode mode) {
  return mode == TEFF_IMPL_RD ? sign : mode == TEFF_IMPL_RU ? sign ^ 1 : 0;
}

/* A magnitude below 2^31, divided by 2^shift and rounded. */
TEFF_IMPL_INLINE uint32_t teff_impl_round_shift(uint32_t sign, uint32_t magnitude, uint32_t shift,
                                                teff_impl_mode mode) {
  const uint32_t dropped = UINT32_MAX >> (32 - shift);
  if (mode == TEFF_IMPL_RN) return (magnitude + (dropped >> 1) + (magnitude >> shift & 1)) >> shift;
  return (magnitude + (dropped & (0 - teff_impl_rounds_away(sign, mode)))) >> shift;
}

TEFF_IMPL_INLINE teff_f16 teff_impl_round_to_f16(float x, teff_impl_mode mode) {
  const uint32_t sign = teff_f32_as_u32(x) >> 31, magnitude = teff_f32_as_u32(x) & 0x7FFFFFFF;
  /* From 2^-14 (the exponent field 113) up, rebias and drop 13 bits. Below, keep the leading 1 and drop more. */
  const uint32_t field = magnitude >> 23, at_least_1 = field > 1 ? field : 1;
  const uint32_t exponent = at_least_1 < 113 ? at_least_1 : 113, shift = 126 - exponent;
  const uint32_t rounded =
      teff_impl_round_shift(sign, magnitude - ((exponent - 1) << 23), shift < 31 ? shift : 31, mode);
  /* Rounding toward zero stops at the largest finite number. */
  const uint32_t overflows = mode == TEFF_IMPL_RN ? 1 : teff_impl_rounds_away(sign, mode) | (field + 1) >> 8;
  const uint32_t limit = TEFF_IMPL_F16_INFINITY - 1 + overflows;
  const uint32_t bits = sign << 15 | (rounded < limit ? rounded : limit);
  return teff_u16_as_f16((uint16_t)(magnitude > 0x7F800000 ? TEFF_IMPL_NAN16 : bits));
}

TEFF_IMPL_INLINE teff_bf16 teff_impl_round_to_bf16(float x, teff_impl_mode mode) {
  const uint32_t sign = teff_f32_as_u32(x) >> 31, magnitude = teff_f32_as_u32(x) & 0x7FFFFFFF;
  const uint32_t bits = sign << 15 | teff_impl_round_shift(sign, magnitude, 16, mode);
  return teff_u16_as_bf16((uint16_t)(magnitude > 0x7F800000 ? TEFF_IMPL_NAN16 : bits));
}

/* Rounds to odd: `truncated` is x rounded toward zero, and its last bit is set if that lost anything. Rounding the
   result to 16 bits equals rounding x itself, where a float rounded to nearest could land on a tie. */
TEFF_IMPL_INLINE float teff_impl_round_to_odd(double x, float truncated) {
  return teff_u32_as_f32(teff_f32_as_u32(truncated) | ((double)truncated != x ? 1u : 0u));
}

#endif
