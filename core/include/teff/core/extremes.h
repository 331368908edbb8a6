/* Folding minima and maxima: the value types, and the teff_<op>_<type>_update functions that kernels call. */
#ifndef TEFF_CORE_EXTREMES_H
#define TEFF_CORE_EXTREMES_H

#include <teff/base/twins.h>

#include <string.h>

/* The index that minloc and maxloc give when no value counted. */
#define TEFF_NO_INDEX INT64_MAX

/* teff_impl_below_<type>(a, b) orders -0 below +0, and is false if either is NaN. The operators do not short-circuit,
   so that loops vectorise. */
#define TEFF_IMPL_BELOW_INTEGER(suffix, T) \
  TEFF_IMPL_INLINE bool teff_impl_below_##suffix(T a, T b) { return a < b; }
#define TEFF_IMPL_BELOW_REAL(suffix, T, Bits)                \
  TEFF_IMPL_INLINE bool teff_impl_below_##suffix(T a, T b) { \
    Bits a_bits, b_bits;                                     \
    memcpy(&a_bits, &a, sizeof a);                           \
    memcpy(&b_bits, &b, sizeof b);                           \
    return (a < b) | ((a == b) & (a_bits < b_bits));         \
  }

TEFF_IMPL_BELOW_INTEGER(i32, int32_t)
TEFF_IMPL_BELOW_INTEGER(i64, int64_t)
TEFF_IMPL_BELOW_INTEGER(u32, uint32_t)
TEFF_IMPL_BELOW_INTEGER(u64, uint64_t)
TEFF_IMPL_BELOW_REAL(f32, float, int32_t)
TEFF_IMPL_BELOW_REAL(f64, double, int64_t)

/* Whether a candidate replaces the one held: it is better, or it ties at a lower index. */
TEFF_IMPL_INLINE bool teff_impl_wins(bool better, bool equal, bool worse, bool earlier) {
  return better | (equal & !worse & earlier);
}

/* For one type: teff_bounds_<type>, teff_loc_<type>, and the update functions of min, max, minmax, minloc and maxloc.
 */
#define TEFF_IMPL_EXTREMES(suffix, T, Cell)                                                           \
  typedef struct teff_bounds_##suffix {                                                               \
    T min, max;                                                                                       \
  } teff_bounds_##suffix;                                                                             \
  typedef struct teff_loc_##suffix {                                                                  \
    T value;                                                                                          \
    teff_index index;                                                                                 \
  } teff_loc_##suffix;                                                                                \
  TEFF_IMPL_UPDATES(min, suffix, T, Cell, teff_impl_below_##suffix)                                   \
  TEFF_IMPL_INLINE bool teff_impl_above_##suffix(T a, T b) { return teff_impl_below_##suffix(b, a); } \
  TEFF_IMPL_UPDATES(max, suffix, T, Cell, teff_impl_above_##suffix)                                   \
  TEFF_IMPL_INLINE void teff_minmax_##suffix##_update(teff_bounds_##suffix *acc, T value) {           \
    teff_min_##suffix##_update(&acc->min, value);                                                     \
    teff_max_##suffix##_update(&acc->max, value);                                                     \
  }

#define TEFF_IMPL_UPDATES(op, suffix, T, Cell, beats)                                                            \
  TEFF_IMPL_INLINE void teff_##op##_##suffix##_update(T *acc, T value) {                                         \
    Cell *const cell = acc;                                                                                      \
    *cell = beats(value, *cell) ? value : *cell;                                                                 \
  }                                                                                                              \
  TEFF_IMPL_INLINE void teff_##op##loc_##suffix##_update(teff_loc_##suffix *acc, T value, teff_index index) {    \
    const T held = acc->value;                                                                                   \
    const bool wins = teff_impl_wins(beats(value, held), value == held, beats(held, value), index < acc->index); \
    acc->value = wins ? value : held;                                                                            \
    acc->index = wins ? index : acc->index;                                                                      \
  }

/* Each update takes the accumulator, a value and, for minloc and maxloc, its index. They skip NaN and order -0 below
   +0, and ties go to the lowest index. */
TEFF_IMPL_EXTREMES(i32, int32_t, int32_t)
TEFF_IMPL_EXTREMES(i64, int64_t, teff_impl_either_i64)
TEFF_IMPL_EXTREMES(u32, uint32_t, uint32_t)
TEFF_IMPL_EXTREMES(u64, uint64_t, teff_impl_either_u64)
TEFF_IMPL_EXTREMES(f32, float, float)
TEFF_IMPL_EXTREMES(f64, double, double)

/* These take a pointer to long or to long long. */
#define teff_min_i64_update(acc, value) teff_min_i64_update(TEFF_IMPL_AS_i64(acc), value)
#define teff_max_i64_update(acc, value) teff_max_i64_update(TEFF_IMPL_AS_i64(acc), value)
#define teff_min_u64_update(acc, value) teff_min_u64_update(TEFF_IMPL_AS_u64(acc), value)
#define teff_max_u64_update(acc, value) teff_max_u64_update(TEFF_IMPL_AS_u64(acc), value)

#endif
