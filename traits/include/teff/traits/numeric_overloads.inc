/* How C++ picks a type's column from the rows of numeric.h, standing in for _Generic. */
#ifndef TEFF_TRAITS_NUMERIC_OVERLOADS_H
#define TEFF_TRAITS_NUMERIC_OVERLOADS_H

/* A row of values is a struct with an overload for each type, so that a kernel sees no long double unless it asks. */
#define TEFF_IMPL_OVERLOAD(T, ...) \
  static constexpr TEFF_IMPL_HOST_DEVICE T of(const volatile T *) { return __VA_ARGS__; }
#define TEFF_IMPL_OVERLOADS(f32, f64, extended, f16, bf16) \
  TEFF_IMPL_OVERLOAD(float, f32)                           \
  TEFF_IMPL_OVERLOAD(double, f64)                          \
  TEFF_IMPL_OVERLOAD(teff_f16, {f16})                      \
  TEFF_IMPL_OVERLOAD(teff_bf16, {bf16})                    \
  static constexpr long double of(const volatile long double *) { return extended; }
#define TEFF_IMPL_TRAIT(name, row, integers) \
  struct name {                              \
    TEFF_IMPL_OVERLOADS(row) integers        \
  }

#define TEFF_IMPL_INTEGER_MIN(T, min, max) TEFF_IMPL_OVERLOAD(T, min)
#define TEFF_IMPL_INTEGER_MAX(T, min, max) TEFF_IMPL_OVERLOAD(T, max)

extern "C++" {
TEFF_IMPL_TRAIT(TEFF_IMPL_INFINITIES_ROW, TEFF_IMPL_INFINITIES, );
TEFF_IMPL_TRAIT(TEFF_IMPL_QUIET_NANS_ROW, TEFF_IMPL_QUIET_NANS, );
TEFF_IMPL_TRAIT(TEFF_IMPL_SIGNALING_NANS_ROW, TEFF_IMPL_SIGNALING_NANS, );
TEFF_IMPL_TRAIT(TEFF_IMPL_EPSILONS_ROW, TEFF_IMPL_EPSILONS, );
TEFF_IMPL_TRAIT(TEFF_IMPL_ROUND_ERRORS_ROW, TEFF_IMPL_ROUND_ERRORS, );
TEFF_IMPL_TRAIT(TEFF_IMPL_NORM_MINS_ROW, TEFF_IMPL_NORM_MINS, );
TEFF_IMPL_TRAIT(TEFF_IMPL_DENORM_MINS_ROW, TEFF_IMPL_DENORM_MINS, );
TEFF_IMPL_TRAIT(TEFF_IMPL_FINITE_MINS_ROW, TEFF_IMPL_FINITE_MINS, TEFF_IMPL_INTEGERS(TEFF_IMPL_INTEGER_MIN));
TEFF_IMPL_TRAIT(TEFF_IMPL_FINITE_MAXES_ROW, TEFF_IMPL_FINITE_MAXES, TEFF_IMPL_INTEGERS(TEFF_IMPL_INTEGER_MAX));

/* A floating type's column, counted from 1, or an integer type's digits. Other types have neither. */
template <class T> struct teff_impl_type { static constexpr int column = 0, digits = 0; };
#define TEFF_IMPL_TYPE(T, its_column, its_digits)                  \
  template <> struct teff_impl_type<const volatile T> {            \
    static constexpr int column = its_column, digits = its_digits; \
  };
#define TEFF_IMPL_INTEGER_TYPE(T, min, max) TEFF_IMPL_TYPE(T, 0, TEFF_IMPL_WIDTH(T, min, max))
TEFF_IMPL_INTEGERS(TEFF_IMPL_INTEGER_TYPE)
TEFF_IMPL_TYPE(float, 1, 0)
TEFF_IMPL_TYPE(double, 2, 0)
TEFF_IMPL_TYPE(long double, 3, 0)
TEFF_IMPL_TYPE(teff_f16, 4, 0)
TEFF_IMPL_TYPE(teff_bf16, 5, 0)

template <class T> struct teff_impl_number : teff_impl_type<const volatile T> {
  static_assert(teff_impl_number::column || teff_impl_number::digits, TEFF_IMPL_NEEDS_NUMBER);
  typedef T *pointer;
};

template <class T> struct teff_impl_floating : teff_impl_type<const volatile T> {
  static_assert(teff_impl_floating::column != 0, TEFF_IMPL_NEEDS_FLOATING);
  typedef T *pointer;
};

template <class Type, int... row> constexpr TEFF_IMPL_HOST_DEVICE int teff_impl_count() {
  constexpr int counts[] = {Type::digits, row...}, count = counts[Type::column];
  return count;
}
}

#define TEFF_IMPL_IS_FLOATING(T) (teff_impl_number<T>::column != 0)
#define TEFF_IMPL_FLOATING_VALUE(T, row) (row##_ROW::of(typename teff_impl_floating<T>::pointer()))
#define TEFF_IMPL_FLOATING_COUNT(T, ...) (teff_impl_count<teff_impl_floating<T>, __VA_ARGS__>())
#define TEFF_IMPL_VALUE(T, row, integer) (row##_ROW::of(typename teff_impl_number<T>::pointer()))
#define TEFF_IMPL_COUNT(T, integer, ...) (teff_impl_count<teff_impl_number<T>, __VA_ARGS__>())

#endif
