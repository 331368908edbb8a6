/* The numeric traits: their types, their values and their laws. */
#include "facts.h"

#include <float.h>
#include <limits.h>

#ifdef __cplusplus
#define HAS_TYPE(value, T) __is_same(const decltype(value), const T)
#else
#define HAS_TYPE(value, T) __builtin_types_compatible_p(__typeof__(value), T)
#endif

#define ASSERT_TYPES(T)                                                                               \
  TEFF_IMPL_STATIC_ASSERT(HAS_TYPE(teff_finite_min(T), T) && HAS_TYPE(teff_finite_max(const T), T) && \
                              HAS_TYPE(teff_digits(T), int) && HAS_TYPE(teff_digits10(T), int) &&     \
                              HAS_TYPE(teff_radix(T), int),                                           \
                          #T)
#define ASSERT_FLOATING_TYPES(T)                                                                                       \
  ASSERT_TYPES(T);                                                                                                     \
  TEFF_IMPL_STATIC_ASSERT(HAS_TYPE(teff_infinity(T), T) && HAS_TYPE(teff_epsilon(const T), T) &&                       \
                              HAS_TYPE(teff_round_error(T), T) && HAS_TYPE(teff_norm_min(T), T) &&                     \
                              HAS_TYPE(teff_denorm_min(T), T) && HAS_TYPE(teff_reciprocal_overflow_threshold(T), T) && \
                              HAS_TYPE(teff_quiet_NaN(T), T) && HAS_TYPE(teff_signaling_NaN(T), T) &&                  \
                              HAS_TYPE(teff_max_digits10(T), int) && HAS_TYPE(teff_min_exponent(T), int) &&            \
                              HAS_TYPE(teff_max_exponent(T), int) && HAS_TYPE(teff_min_exponent10(T), int) &&          \
                              HAS_TYPE(teff_max_exponent10(T), int),                                                   \
                          #T)

/* An integer type's traits are integer constant expressions. */
#define ASSERT_INTEGER(T, min, max, digits, digits10)                                                                 \
  ASSERT_TYPES(T);                                                                                                    \
  TEFF_IMPL_STATIC_ASSERT(teff_finite_min(T) == (min) && teff_finite_max(T) == (max) && teff_digits(T) == (digits) && \
                              teff_digits10(T) == (digits10) && teff_radix(T) == 2,                                   \
                          #T)

ASSERT_INTEGER(bool, false, true, 1, 0);
ASSERT_INTEGER(char, CHAR_MIN, CHAR_MAX, CHAR_MIN ? 7 : 8, 2);
ASSERT_INTEGER(signed char, -128, 127, 7, 2);
ASSERT_INTEGER(unsigned char, 0, 255, 8, 2);
ASSERT_INTEGER(short, -32768, 32767, 15, 4);
ASSERT_INTEGER(unsigned short, 0, 65535, 16, 4);
ASSERT_INTEGER(int, INT32_MIN, INT32_MAX, 31, 9);
ASSERT_INTEGER(unsigned, 0, UINT32_MAX, 32, 9);
ASSERT_INTEGER(long, INT64_MIN, INT64_MAX, 63, 18);
ASSERT_INTEGER(unsigned long, 0, UINT64_MAX, 64, 19);
ASSERT_INTEGER(long long, INT64_MIN, INT64_MAX, 63, 18);
ASSERT_INTEGER(unsigned long long, 0, UINT64_MAX, 64, 19);
ASSERT_INTEGER(teff_index, INT64_MIN, INT64_MAX, 63, 18);

ASSERT_FLOATING_TYPES(float);
ASSERT_FLOATING_TYPES(double);
ASSERT_FLOATING_TYPES(long double);
ASSERT_FLOATING_TYPES(teff_f16);
ASSERT_FLOATING_TYPES(teff_bf16);

#define ASSERT_COUNTS(T, digits, digits10, max_digits10, min2, max2, min10, max10)                              \
  TEFF_IMPL_STATIC_ASSERT(teff_radix(T) == 2 && teff_digits(T) == (digits) && teff_digits10(T) == (digits10) && \
                              teff_max_digits10(T) == (max_digits10) && teff_min_exponent(T) == (min2) &&       \
                              teff_max_exponent(T) == (max2) && teff_min_exponent10(T) == (min10) &&            \
                              teff_max_exponent10(T) == (max10),                                                \
                          #T)

typedef const volatile double qualified;
ASSERT_COUNTS(float, 24, 6, 9, -125, 128, -37, 38);
ASSERT_COUNTS(qualified, 53, 15, 17, -1021, 1024, -307, 308);
ASSERT_COUNTS(teff_f16, 11, 3, 5, -13, 16, -4, 4);
ASSERT_COUNTS(const teff_bf16, 8, 2, 4, -125, 128, -37, 38);

/* The greatest value has `digits` ones, and the least is 0 or the greatest's complement. */
#define INTEGER_LAWS(T)                                                       \
  FACT((uint64_t)teff_finite_max(T) == UINT64_MAX >> (64 - teff_digits(T)) && \
       (int64_t)teff_finite_min(T) == ((T)-1 > 0 ? 0 : ~(int64_t)teff_finite_max(T)))

TEFF_FUNCTION void integer_laws(teff_index i, int64_t *line) {
  (void)i;
  INTEGER_LAWS(bool);
  INTEGER_LAWS(char);
  INTEGER_LAWS(int8_t);
  INTEGER_LAWS(uint8_t);
  INTEGER_LAWS(int16_t);
  INTEGER_LAWS(uint16_t);
  INTEGER_LAWS(int32_t);
  INTEGER_LAWS(uint32_t);
  INTEGER_LAWS(int64_t);
  INTEGER_LAWS(size_t);
  INTEGER_LAWS(long long);
  INTEGER_LAWS(unsigned long long);
}
TEST_FACTS(integer_laws, 1)

/* Defines the laws of T, whose values `widen` to the type Wide, where results `narrow` to T again. Since `one` depends
   on i, a kernel does the arithmetic on its own hardware. */
#define DEFINE_LAWS(qualifier, name, T, Wide, widen, narrow)                                                        \
  qualifier void name(teff_index i, int64_t *line) {                                                                \
    const Wide one = (Wide)(i < 2), epsilon = widen(teff_epsilon(T)), max = widen(teff_finite_max(T));              \
    const Wide min = widen(teff_norm_min(T)), tiny = widen(teff_denorm_min(T)), infinity = widen(teff_infinity(T)); \
    FACT(widen(narrow(one + epsilon)) > 1 && widen(narrow(one + epsilon / 2)) == 1);                                \
    FACT(epsilon == SCALE(Wide, 1 - teff_digits(T)) && widen(teff_round_error(T)) == one / 2);                      \
    FACT(max == (2 - epsilon) * SCALE(Wide, teff_max_exponent(T) - 1) && widen(teff_finite_min(T)) == -max);        \
    FACT(infinity > max && widen(narrow(max * (one + epsilon))) == infinity);                                       \
    FACT(min == SCALE(Wide, teff_min_exponent(T) - 1) && tiny == min * one * epsilon);                              \
    FACT(tiny *one > 0 && widen(narrow(tiny * one / 2)) == 0);                                                      \
    FACT(widen(teff_reciprocal_overflow_threshold(T)) == min && one / min <= max && one / max < min);               \
    FACT(!(widen(teff_quiet_NaN(T)) * one <= infinity) && !(widen(teff_signaling_NaN(T)) * one <= infinity));       \
  }
#define SCALE(Wide, exponent) ((Wide)scale_##Wide(1, exponent))
#define scale_float ldexpf
#define scale_double ldexp
#define scale_extended ldexpl
typedef long double extended;

DEFINE_LAWS(TEFF_FUNCTION, f32_laws, float, float, +, +)
DEFINE_LAWS(TEFF_FUNCTION, f64_laws, double, double, +, +)
DEFINE_LAWS(TEFF_FUNCTION, f16_laws, teff_f16, double, teff_f16_to_f64, teff_f64_to_f16_rn)
DEFINE_LAWS(TEFF_FUNCTION, bf16_laws, teff_bf16, double, teff_bf16_to_f64, teff_f64_to_bf16_rn)
DEFINE_LAWS(static, long_double_laws, long double, extended, +, +)
TEST_FACTS(f32_laws, 2)
TEST_FACTS(f64_laws, 2)
TEST_FACTS(f16_laws, 2)
TEST_FACTS(bf16_laws, 2)

TEST(long_double_laws_hold_on_the_host) {
  int64_t line = INT64_MAX;
  long_double_laws(0, &line);
  ck_assert_int_eq(line, INT64_MAX);
  ck_assert_int_eq(teff_digits10(long double), LDBL_DIG);
  ck_assert_int_eq(teff_max_digits10(long double), DECIMAL_DIG);
  ck_assert_int_eq(teff_min_exponent10(long double), (int)ceill(log10l(teff_norm_min(long double))));
  ck_assert_int_eq(teff_max_exponent10(long double), (int)floorl(log10l(teff_finite_max(long double))));
}

/* A NaN's first fraction bit says whether it is quiet. */
TEFF_FUNCTION void special_values(teff_index i, int64_t *line) {
  (void)i;
  FACT(teff_f32_as_u32(teff_quiet_NaN(float)) == 0x7FC00000);
  FACT(teff_f32_as_u32(teff_signaling_NaN(float)) == 0x7FA00000);
  FACT(teff_f64_as_u64(teff_quiet_NaN(double)) == 0x7FF8000000000000);
  FACT(teff_f64_as_u64(teff_signaling_NaN(double)) == 0x7FF4000000000000);
  FACT(teff_quiet_NaN(teff_f16).bits >> 9 == 0x3F && teff_signaling_NaN(teff_f16).bits >> 9 == 0x3E);
  FACT(teff_quiet_NaN(teff_bf16).bits >> 6 == 0x1FF && teff_signaling_NaN(teff_bf16).bits >> 6 == 0x1FE);
  FACT(teff_f16_to_f32(teff_infinity(teff_f16)) == INFINITY && teff_bf16_to_f32(teff_infinity(teff_bf16)) == INFINITY);
  FACT(isnan(teff_f16_to_f32(teff_quiet_NaN(teff_f16))) && isnan(teff_f16_to_f32(teff_signaling_NaN(teff_f16))));
  FACT(isnan(teff_bf16_to_f32(teff_quiet_NaN(teff_bf16))) && isnan(teff_bf16_to_f32(teff_signaling_NaN(teff_bf16))));
}
TEST_FACTS(special_values, 1)

#define VALUE_TRAITS(T)                                                                             \
  {                                                                                                 \
    teff_epsilon(T), teff_round_error(T), teff_finite_min(T), teff_finite_max(T), teff_norm_min(T), \
        teff_denorm_min(T), teff_reciprocal_overflow_threshold(T), teff_infinity(T)                 \
  }
TEFF_CONSTANT float f32_table[] = VALUE_TRAITS(float);
TEFF_CONSTANT double f64_table[] = VALUE_TRAITS(qualified);
TEFF_CONSTANT double nan_table[] = {teff_quiet_NaN(double), teff_signaling_NaN(double)};
static const long double long_double_table[] = VALUE_TRAITS(long double);

TEFF_FUNCTION void static_tables(teff_index i, int64_t *line) {
  const float f32[] = {0x1p-23f, 0.5f, -0x1.fffffep127f, 0x1.fffffep127f, 0x1p-126f, 0x1p-149f, 0x1p-126f, INFINITY};
  const double f64[] = {0x1p-52, 0.5, -DBL_MAX, 0x1.fffffffffffffp1023, 0x1p-1022, 0x1p-1074, 0x1p-1022, HUGE_VAL};
  FACT(f32_table[i % 8] == f32[i % 8] && f64_table[i % 8] == f64[i % 8] && isnan(nan_table[i % 2]));
}
TEST_FACTS(static_tables, 8)

TEST(long_double_traits_initialise_a_table) {
  ck_assert(long_double_table[0] == LDBL_EPSILON && long_double_table[2] == -LDBL_MAX);
  ck_assert(long_double_table[5] == nextafterl(0, 1) && long_double_table[7] == HUGE_VALL);
}
