/* What each cast must give, worked out with rint, trunc, floor and ceil on doubles. Nothing here calls a Teff cast.

   Results are compared as codes: an integer's value, or the bits of a float's value as a double, with one NaN. */
#ifndef TEFF_TESTS_CAST_REFERENCE_H
#define TEFF_TESTS_CAST_REFERENCE_H

#include <teff/traits.h>

#include <math.h>

typedef enum { RN, RZ, RD, RU, MODES } rounding;

/* The casts that take a mode, by the type converted from. */
#define CASTS_FROM_32_BITS(X) \
  X(f32, i32) X(f32, u32) X(f32, i64) X(f32, u64) X(f32, f16) X(f32, bf16) X(i32, f32) X(u32, f32)
#define CASTS_FROM_F64(X) X(f64, i32) X(f64, u32) X(f64, i64) X(f64, u64) X(f64, f32) X(f64, f16) X(f64, bf16)
#define CASTS_FROM_64_BIT_INTEGERS(X) X(i64, f32) X(u64, f32) X(i64, f64) X(u64, f64)

/* An argument from its bits. */
#define ARGUMENT_f32(bits) teff_u32_as_f32((uint32_t)(bits))
#define ARGUMENT_f64(bits) teff_u64_as_f64(bits)
#define ARGUMENT_i32(bits) ((int32_t)(bits))
#define ARGUMENT_u32(bits) ((uint32_t)(bits))
#define ARGUMENT_i64(bits) ((int64_t)(bits))
#define ARGUMENT_u64(bits) (bits)

TEFF_IMPL_INLINE uint64_t code_i32(int32_t x) { return (uint64_t)(int64_t)x; }
TEFF_IMPL_INLINE uint64_t code_u32(uint32_t x) { return x; }
TEFF_IMPL_INLINE uint64_t code_i64(int64_t x) { return (uint64_t)x; }
TEFF_IMPL_INLINE uint64_t code_u64(uint64_t x) { return x; }
TEFF_IMPL_INLINE uint64_t code_f64(double x) { return x == x ? teff_f64_as_u64(x) : UINT64_MAX; }
TEFF_IMPL_INLINE uint64_t code_f32(float x) { return code_f64((double)x); }

TEFF_IMPL_INLINE double power_of_two(int64_t exponent) { return teff_i64_as_f64((exponent + 1023) << 52); }

/* The value of a 16-bit float, from the definition of its fields. */
TEFF_IMPL_INLINE double value_of_16_bits(int64_t bits, int fraction_bits) {
  const int64_t all_ones = 0x7FFF >> fraction_bits, field = bits >> fraction_bits & all_ones;
  const double fraction = (double)(int32_t)(bits & ((1 << fraction_bits) - 1)) * power_of_two(-fraction_bits);
  const double finite = (field ? 1 + fraction : 2 * fraction) * power_of_two(field - all_ones / 2);
  const double magnitude = field < all_ones ? finite : fraction > 0 ? (double)NAN : HUGE_VAL;
  return bits >> 15 ? -magnitude : magnitude;
}

TEFF_IMPL_INLINE uint64_t code_f16(teff_f16 x) { return code_f64(value_of_16_bits(x.bits, 10)); }
TEFF_IMPL_INLINE uint64_t code_bf16(teff_bf16 x) { return code_f64(value_of_16_bits(x.bits, 7)); }

TEFF_IMPL_INLINE double round_whole(double x, rounding mode) {
  return mode == RN ? rint(x) : mode == RZ ? trunc(x) : mode == RD ? floor(x) : ceil(x);
}

TEFF_IMPL_INLINE uint64_t expect_signed(double x, int bits, rounding mode) {
  const double whole = round_whole(x, mode), end = power_of_two(bits - 1);
  const uint64_t max = UINT64_MAX >> (65 - bits);
  if (x != x) return 0;
  return whole >= end ? max : whole < -end ? ~max : (uint64_t)(int64_t)whole;
}

TEFF_IMPL_INLINE uint64_t expect_unsigned(double x, int bits, rounding mode) {
  const double whole = round_whole(x, mode);
  if (x != x || whole < 0) return 0;
  return whole >= power_of_two(bits) ? UINT64_MAX >> (64 - bits) : (uint64_t)whole;
}

/* Rounds to a whole number of the format's steps at x. Its finite numbers lie below 2^max_exponent. */
TEFF_IMPL_INLINE uint64_t expect_float(double x, int digits, int max_exponent, rounding mode) {
  const int64_t exponent = (teff_f64_as_i64(x) >> 52 & 0x7FF) - 1023, least = 2 - max_exponent;
  const int64_t step = (exponent > least ? exponent : least) + 1 - digits;
  const double rounded = round_whole(x * power_of_two(-step), mode) * power_of_two(step);
  const double max = power_of_two(max_exponent) - power_of_two(max_exponent - digits);
  const double above = mode == RN || mode == RU || x == HUGE_VAL ? HUGE_VAL : max;
  const double below = mode == RN || mode == RD || x == -HUGE_VAL ? -HUGE_VAL : -max;
  return code_f64(rounded > max ? above : rounded < -max ? below : rounded);
}

/* For arguments that a double holds exactly. */
#define EXPECT_i32(x, mode) expect_signed(x, 32, mode)
#define EXPECT_i64(x, mode) expect_signed(x, 64, mode)
#define EXPECT_u32(x, mode) expect_unsigned(x, 32, mode)
#define EXPECT_u64(x, mode) expect_unsigned(x, 64, mode)
#define EXPECT_f32(x, mode) expect_float(x, 24, 128, mode)
#define EXPECT_f16(x, mode) expect_float(x, 11, 16, mode)
#define EXPECT_bf16(x, mode) expect_float(x, 8, 128, mode)

#endif
