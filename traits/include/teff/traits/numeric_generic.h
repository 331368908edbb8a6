/* How C picks a type's column from the rows of numeric.h. */
#ifndef TEFF_TRAITS_NUMERIC_GENERIC_H
#define TEFF_TRAITS_NUMERIC_GENERIC_H

/* clang-format 14 takes the associations of a _Generic for labels. */
// clang-format off
#define TEFF_IMPL_INTEGER_MIN(T, min, max) T: (T)(min),
#define TEFF_IMPL_INTEGER_MAX(T, min, max) T: (T)(max),
#define TEFF_IMPL_INTEGER_DIGITS(T, min, max) T: TEFF_IMPL_WIDTH(T, min, max),
#define TEFF_IMPL_INTEGER_ONE(T, min, max) T: 1,

#define TEFF_IMPL_COLUMNS(f32, f64, extended, f16, bf16) \
  float: (f32), double: (f64), long double: (extended), teff_f16: (f16), teff_bf16: (bf16), default: 0
#define TEFF_IMPL_VALUE_COLUMNS(f32, f64, extended, f16, bf16) \
  TEFF_IMPL_COLUMNS(f32, f64, extended, (const teff_f16){f16}, (const teff_bf16){bf16})
// clang-format on

#define TEFF_IMPL_IS_FLOATING(T) _Generic(*(T *)0, TEFF_IMPL_COLUMNS(1, 1, 1, 1, 1))
#define TEFF_IMPL_IS_NUMBER(T) \
  _Generic(*(T *)0, TEFF_IMPL_INTEGERS(TEFF_IMPL_INTEGER_ONE) TEFF_IMPL_COLUMNS(1, 1, 1, 1, 1))

/* A _Generic on T that asserts something first. A struct is the only place for an assertion in a constant expression,
   and __extension__ keeps -Wc++-compat quiet about it. */
// clang-format off
#define TEFF_IMPL_PICK(T, condition, message, ...) \
  (__extension__ _Generic(((struct { _Static_assert(condition, message); T value; } *)0)->value, __VA_ARGS__))
// clang-format on
#define TEFF_IMPL_PICK_FLOATING(T, ...) \
  TEFF_IMPL_PICK(T, TEFF_IMPL_IS_FLOATING(T), TEFF_IMPL_NEEDS_FLOATING, __VA_ARGS__)
#define TEFF_IMPL_PICK_NUMBER(T, ...) TEFF_IMPL_PICK(T, TEFF_IMPL_IS_NUMBER(T), TEFF_IMPL_NEEDS_NUMBER, __VA_ARGS__)

#define TEFF_IMPL_FLOATING_VALUE(T, row) TEFF_IMPL_PICK_FLOATING(T, TEFF_IMPL_VALUE_COLUMNS(row))
#define TEFF_IMPL_FLOATING_COUNT(T, ...) TEFF_IMPL_PICK_FLOATING(T, TEFF_IMPL_COLUMNS(__VA_ARGS__))
#define TEFF_IMPL_VALUE(T, row, integer) \
  TEFF_IMPL_PICK_NUMBER(T, TEFF_IMPL_INTEGERS(integer) TEFF_IMPL_VALUE_COLUMNS(row))
#define TEFF_IMPL_COUNT(T, integer, ...) \
  TEFF_IMPL_PICK_NUMBER(T, TEFF_IMPL_INTEGERS(integer) TEFF_IMPL_COLUMNS(__VA_ARGS__))

#endif
