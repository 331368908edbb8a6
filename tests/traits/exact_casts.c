/* Bit casts, widenings, the operations on 16-bit floats, and single conversions with known answers. */
#include "cast_reference.h"
#include "facts.h"

TEFF_FUNCTION void bit_casts(teff_index i, int64_t *line) {
  const uint64_t wide = scramble((uint64_t)i);
  const uint32_t narrow = (uint32_t)wide;
  FACT(teff_f64_as_u64(teff_u64_as_f64(wide)) == wide);
  FACT(teff_f64_as_i64(teff_i64_as_f64((int64_t)wide)) == (int64_t)wide);
  FACT(teff_f32_as_u32(teff_u32_as_f32(narrow)) == narrow);
  FACT(teff_f32_as_i32(teff_i32_as_f32((int32_t)narrow)) == (int32_t)narrow);
  FACT(teff_f32_as_u32(-1.5f) == 0xBFC00000 && teff_f32_as_i32(-0.0f) == INT32_MIN);
  FACT(teff_f64_as_u64(-1.5) == 0xBFF8000000000000 && teff_f64_as_i64(-0.0) == INT64_MIN);
  FACT(teff_f16_as_u16(teff_u16_as_f16((uint16_t)i)) == i && teff_u16_as_f16((uint16_t)i).bits == i);
  FACT(teff_bf16_as_u16(teff_u16_as_bf16((uint16_t)i)) == i && teff_u16_as_bf16((uint16_t)i).bits == i);
  FACT(teff_f16_as_i16(teff_i16_as_f16((int16_t)i)) == (int16_t)i && teff_i16_as_f16((int16_t)i).bits == i);
  FACT(teff_bf16_as_i16(teff_i16_as_bf16((int16_t)i)) == (int16_t)i && teff_i16_as_bf16((int16_t)i).bits == i);
}
TEST_FACTS(bit_casts, 1 << 16)

TEFF_FUNCTION void integer_widenings(teff_index i, int64_t *line) {
  const uint32_t x = i < 3   ? (uint32_t)(i - 1)
                     : i < 5 ? (uint32_t)(INT32_MAX - 3 + i)
                             : (uint32_t)scramble((uint64_t)i);
  FACT((int64_t)teff_u32_to_f64(x) == x && teff_u32_to_f64_rd(x) == teff_u32_to_f64_ru(x));
  FACT((int64_t)teff_i32_to_f64((int32_t)x) == (int32_t)x);
  FACT(teff_i32_to_f64_rn((int32_t)x) == teff_i32_to_f64_rz((int32_t)x));
}
TEST_FACTS(integer_widenings, 1 << 12)

TEFF_FUNCTION int class_of(double x, double norm_min) {
  if (x != x) return FP_NAN;
  if (fabs(x) >= norm_min) return fabs(x) == HUGE_VAL ? FP_INFINITE : FP_NORMAL;
  return x == 0 ? FP_ZERO : FP_SUBNORMAL;
}

TEFF_FUNCTION void all_f16(teff_index i, int64_t *line) {
  const teff_f16 x = {(uint16_t)i};
  const double value = value_of_16_bits(i, 10);
  const int kind = class_of(value, 0x1p-14);
  FACT(code_f32(teff_f16_to_f32(x)) == code_f64(value) && code_f64(teff_f16_to_f64(x)) == code_f64(value));
  FACT(code_f64(teff_f32_to_f64((float)value)) == code_f64(value));
  FACT(code_f16(teff_f16_neg(x)) == code_f64(-value) && code_f16(teff_f16_abs(x)) == code_f64(fabs(value)));
  FACT(teff_f16_signbit(x) == (i >= 0x8000) && teff_f16_signbit(teff_f16_neg(x)) == (i < 0x8000));
  FACT(teff_f16_fpclassify(x) == kind && teff_f16_isnormal(x) == (kind == FP_NORMAL));
  FACT(teff_f16_isnan(x) == (kind == FP_NAN) && teff_f16_isinf(x) == (kind == FP_INFINITE));
  FACT(teff_f16_isfinite(x) == (fabs(value) < HUGE_VAL));
}
TEST_FACTS(all_f16, 1 << 16)

TEFF_FUNCTION void all_bf16(teff_index i, int64_t *line) {
  const teff_bf16 x = {(uint16_t)i};
  const double value = value_of_16_bits(i, 7);
  const int kind = class_of(value, 0x1p-126);
  FACT(code_f32(teff_bf16_to_f32(x)) == code_f64(value) && code_f64(teff_bf16_to_f64(x)) == code_f64(value));
  FACT(code_bf16(teff_bf16_neg(x)) == code_f64(-value) && code_bf16(teff_bf16_abs(x)) == code_f64(fabs(value)));
  FACT(teff_bf16_signbit(x) == (i >= 0x8000) && teff_bf16_signbit(teff_bf16_neg(x)) == (i < 0x8000));
  FACT(teff_bf16_fpclassify(x) == kind && teff_bf16_isnormal(x) == (kind == FP_NORMAL));
  FACT(teff_bf16_isnan(x) == (kind == FP_NAN) && teff_bf16_isinf(x) == (kind == FP_INFINITE));
  FACT(teff_bf16_isfinite(x) == (fabs(value) < HUGE_VAL));
}
TEST_FACTS(all_bf16, 1 << 16)

/* With constant arguments, so that these also test what the compiler folds. */
TEFF_FUNCTION void known_answers(teff_index i, int64_t *line) {
  (void)i;
  /* By way of the nearest float, these would be ties and round down. */
  FACT(teff_f64_to_f16_rn(1 + 0x1p-11 + 0x1p-30).bits == 0x3C01);
  FACT(teff_f64_to_bf16_rn(1 + 0x1p-8 + 0x1p-30).bits == 0x3F81);
  /* And this by way of the nearest double. */
  FACT(teff_i64_to_f32_rn(((int64_t)1 << 60) + ((int64_t)1 << 36) + 1) == 0x1.000002p60f);
  FACT(teff_f32_to_i32_rn(NAN) == 0 && teff_f32_to_i64_rz(NAN) == 0 && teff_f32_to_u64_ru(-NAN) == 0);
  FACT(teff_f64_to_i32_rd((double)NAN) == 0 && teff_f64_to_u32_rn((double)NAN) == 0);
  FACT(teff_f32_to_i32_rn(2.5f) == 2 && teff_f32_to_i32_rd(-0x1p-149f) == -1 && teff_f32_to_u32_rd(-0.5f) == 0);
  FACT(teff_f32_to_i32_rz(0x1p31f) == INT32_MAX && teff_f64_to_i64_ru(-1e300) == INT64_MIN);
  FACT(teff_f64_to_u64_rz(HUGE_VAL) == UINT64_MAX && teff_f64_to_u32_rn(4294967295.5) == UINT32_MAX);
  FACT(teff_i32_to_f32_rd(INT32_MAX) == 0x1.fffffep30f && teff_u64_to_f64_rz(UINT64_MAX) == 0x1.fffffffffffffp63);
  FACT(teff_f64_to_f32_rd(0.1) == 0x1.999998p-4f && teff_f64_to_f32_ru(0.1) == 0x1.99999ap-4f);
  FACT(teff_f64_to_f32_rz(1e300) == 0x1.fffffep127f && teff_f64_to_f32_ru(1e-300) == 0x1p-149f);
  FACT(teff_f32_to_f16_rn(65520.0f).bits == 0x7C00 && teff_f32_to_f16_rz(1e9f).bits == 0x7BFF);
}
TEST_FACTS(known_answers, 1)

TEST(a_cast_evaluates_its_argument_once) {
  int32_t calls = 0;
  ck_assert(teff_i32_to_f32_rd(++calls) == 1 && teff_i32_as_f32(++calls) > 0);
  ck_assert_int_eq(calls, 2);
}
