/* Numeric traits, with Kokkos's names and meanings. Each takes a type name and is a constant expression. */
#ifndef TEFF_TRAITS_NUMERIC_H
#define TEFF_TRAITS_NUMERIC_H

#include <teff/traits/bits.h>
#include <teff/traits/float16.h>

#include <float.h>
#include <limits.h>

/* Values of type T, for floating types. */
#define teff_infinity(T) TEFF_IMPL_FLOATING_VALUE(T, TEFF_IMPL_INFINITIES)
#define teff_quiet_NaN(T) TEFF_IMPL_FLOATING_VALUE(T, TEFF_IMPL_QUIET_NANS)
#define teff_signaling_NaN(T) TEFF_IMPL_FLOATING_VALUE(T, TEFF_IMPL_SIGNALING_NANS)
#define teff_epsilon(T) TEFF_IMPL_FLOATING_VALUE(T, TEFF_IMPL_EPSILONS)
#define teff_round_error(T) TEFF_IMPL_FLOATING_VALUE(T, TEFF_IMPL_ROUND_ERRORS)
#define teff_norm_min(T) TEFF_IMPL_FLOATING_VALUE(T, TEFF_IMPL_NORM_MINS)
#define teff_denorm_min(T) TEFF_IMPL_FLOATING_VALUE(T, TEFF_IMPL_DENORM_MINS)

/* LAPACK's safe minimum. It is the smallest normal number wherever 1 / finite_max is smaller, as in all five types. */
#define teff_reciprocal_overflow_threshold(T) teff_norm_min(T)

/* Values of type T, for integer and floating types. */
#define teff_finite_min(T) TEFF_IMPL_VALUE(T, TEFF_IMPL_FINITE_MINS, TEFF_IMPL_INTEGER_MIN)
#define teff_finite_max(T) TEFF_IMPL_VALUE(T, TEFF_IMPL_FINITE_MAXES, TEFF_IMPL_INTEGER_MAX)

/* Counts of type int, for integer and floating types. 643 / 2136 is just below log10(2). */
#define teff_digits(T) TEFF_IMPL_COUNT(T, TEFF_IMPL_INTEGER_DIGITS, FLT_MANT_DIG, DBL_MANT_DIG, LDBL_MANT_DIG, 11, 8)
#define teff_digits10(T) ((teff_digits(T) - TEFF_IMPL_IS_FLOATING(T)) * 643 / 2136)
#define teff_radix(T) (teff_digits(T) * 0 + 2)

/* Counts and exponents of type int, for floating types. */
#define teff_max_digits10(T) TEFF_IMPL_FLOATING_COUNT(T, 9, 17, 2 + LDBL_MANT_DIG * 643 / 2136, 5, 4)
#define teff_min_exponent(T) TEFF_IMPL_FLOATING_COUNT(T, FLT_MIN_EXP, DBL_MIN_EXP, LDBL_MIN_EXP, -13, -125)
#define teff_max_exponent(T) TEFF_IMPL_FLOATING_COUNT(T, FLT_MAX_EXP, DBL_MAX_EXP, LDBL_MAX_EXP, 16, 128)
#define teff_min_exponent10(T) TEFF_IMPL_FLOATING_COUNT(T, FLT_MIN_10_EXP, DBL_MIN_10_EXP, LDBL_MIN_10_EXP, -4, -37)
#define teff_max_exponent10(T) TEFF_IMPL_FLOATING_COUNT(T, FLT_MAX_10_EXP, DBL_MAX_10_EXP, LDBL_MAX_10_EXP, 4, 38)

/* Rows of values for float, double and long double, then of bits for teff_f16 and teff_bf16. */
#define TEFF_IMPL_INFINITIES __builtin_huge_valf(), __builtin_huge_val(), __builtin_huge_vall(), 0x7C00, 0x7F80
#define TEFF_IMPL_QUIET_NANS __builtin_nanf(""), __builtin_nan(""), __builtin_nanl(""), 0x7E00, 0x7FC0
#define TEFF_IMPL_SIGNALING_NANS TEFF_IMPL_SIGNALING_F32, TEFF_IMPL_SIGNALING_F64, __builtin_nansl(""), 0x7D00, 0x7FA0
#define TEFF_IMPL_EPSILONS FLT_EPSILON, DBL_EPSILON, LDBL_EPSILON, 0x1400, 0x3C00
#define TEFF_IMPL_ROUND_ERRORS 0.5f, 0.5, 0.5L, 0x3800, 0x3F00
#define TEFF_IMPL_NORM_MINS FLT_MIN, DBL_MIN, LDBL_MIN, 0x0400, 0x0080
#define TEFF_IMPL_DENORM_MINS __FLT_DENORM_MIN__, __DBL_DENORM_MIN__, __LDBL_DENORM_MIN__, 0x0001, 0x0001
#define TEFF_IMPL_FINITE_MINS -FLT_MAX, -DBL_MAX, -LDBL_MAX, 0xFBFF, 0xFF7F
#define TEFF_IMPL_FINITE_MAXES FLT_MAX, DBL_MAX, LDBL_MAX, 0x7BFF, 0x7F7F

/* nvcc makes a signalling NaN quiet when it evaluates one for a kernel, so there the bits are cast where possible. */
#ifdef TEFF_IMPL_NVIDIA_PASS
#define TEFF_IMPL_SIGNALING_F32 __builtin_is_constant_evaluated() ? __builtin_nansf("") : teff_u32_as_f32(0x7FA00000)
#define TEFF_IMPL_SIGNALING_F64 \
  __builtin_is_constant_evaluated() ? __builtin_nans("") : teff_u64_as_f64(0x7FF4000000000000)
#else
#define TEFF_IMPL_SIGNALING_F32 __builtin_nansf("")
#define TEFF_IMPL_SIGNALING_F64 __builtin_nans("")
#endif

/* Each integer type with its least and greatest values. */
// clang-format off
#define TEFF_IMPL_INTEGERS(X)                                                                    \
  X(bool, 0, 1) X(char, CHAR_MIN, CHAR_MAX)                                                      \
  X(signed char, SCHAR_MIN, SCHAR_MAX) X(unsigned char, 0, UCHAR_MAX)                            \
  X(short, SHRT_MIN, SHRT_MAX) X(unsigned short, 0, USHRT_MAX)                                   \
  X(int, INT_MIN, INT_MAX) X(unsigned, 0, UINT_MAX)                                              \
  X(long, LONG_MIN, LONG_MAX) X(unsigned long, 0, ULONG_MAX)                                     \
  X(long long, LLONG_MIN, LLONG_MAX) X(unsigned long long, 0, ULLONG_MAX)
// clang-format on
#define TEFF_IMPL_WIDTH(T, min, max) ((max) == 1 ? 1 : (int)sizeof(T) * CHAR_BIT - ((min) < 0))

#define TEFF_IMPL_NEEDS_FLOATING "this Teff trait needs a floating type"
#define TEFF_IMPL_NEEDS_NUMBER "Teff traits need an integer or floating type"

#ifdef __cplusplus
#include <teff/traits/numeric_overloads.inc>
#else
#include <teff/traits/numeric_generic.h>
#endif

#endif
