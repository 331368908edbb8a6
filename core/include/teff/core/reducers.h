/* The built-in reducers, teff_<op>_<type>. */
#ifndef TEFF_CORE_REDUCERS_H
#define TEFF_CORE_REDUCERS_H

#include <teff/core/extremes.h>
#include <teff/core/reducer.h>

/* What TEFF_REDUCER defines, from two statements over `Cell *acc` and `const Cell *later`. A Cell is a T or a Twin. */
#define TEFF_IMPL_BUILT_IN_AS(name, T, Twin, Cell, start, step)       \
  typedef T name##_teff_value;                                        \
  typedef Twin name##_teff_twin;                                      \
  TEFF_FUNCTION void name##_teff_identity(void *into) {               \
    Cell *const acc = (Cell *)into;                                   \
    start;                                                            \
  }                                                                   \
  TEFF_FUNCTION void name##_teff_join(void *into, const void *from) { \
    Cell *const acc = (Cell *)into;                                   \
    const Cell *const later = (const Cell *)from;                     \
    step;                                                             \
  }
#define TEFF_IMPL_BUILT_IN(name, T, start, step) TEFF_IMPL_BUILT_IN_AS(name, T, T, T, start, step)

/* The same for a number, by its suffix. */
#define TEFF_IMPL_BUILT_IN_i32 TEFF_IMPL_BUILT_IN
#define TEFF_IMPL_BUILT_IN_u32 TEFF_IMPL_BUILT_IN
#define TEFF_IMPL_BUILT_IN_f32 TEFF_IMPL_BUILT_IN
#define TEFF_IMPL_BUILT_IN_f64 TEFF_IMPL_BUILT_IN
#define TEFF_IMPL_BUILT_IN_i64(name, T, ...) \
  TEFF_IMPL_BUILT_IN_AS(name, T, teff_impl_twin_i64, teff_impl_either_i64, __VA_ARGS__)
#define TEFF_IMPL_BUILT_IN_u64(name, T, ...) \
  TEFF_IMPL_BUILT_IN_AS(name, T, teff_impl_twin_u64, teff_impl_either_u64, __VA_ARGS__)

/* Partial sums and products of signed integers are joined as unsigned W, so they wrap and the total is still right. */
#define TEFF_IMPL_ARITHMETIC_REDUCERS(s, T, W)                                       \
  TEFF_IMPL_BUILT_IN_##s(teff_sum_##s, T, *acc = 0, *acc = (T)((W)*acc + (W)*later)) \
      TEFF_IMPL_BUILT_IN_##s(teff_prod_##s, T, *acc = 1, *acc = (T)((W)*acc * (W)*later))

#define TEFF_IMPL_EXTREME_REDUCERS(s, T, lowest, highest)                                                            \
  TEFF_IMPL_BUILT_IN_##s(teff_min_##s, T, *acc = highest, teff_min_##s##_update(acc, *later))                        \
      TEFF_IMPL_BUILT_IN_##s(teff_max_##s, T, *acc = lowest, teff_max_##s##_update(acc, *later)) TEFF_IMPL_BUILT_IN( \
          teff_minmax_##s, teff_bounds_##s, (acc->min = highest, acc->max = lowest),                                 \
          (teff_min_##s##_update(&acc->min, later->min), teff_max_##s##_update(&acc->max, later->max)))              \
          TEFF_IMPL_BUILT_IN(teff_minloc_##s, teff_loc_##s, (acc->value = highest, acc->index = TEFF_NO_INDEX),      \
                             teff_minloc_##s##_update(acc, later->value, later->index))                              \
              TEFF_IMPL_BUILT_IN(teff_maxloc_##s, teff_loc_##s, (acc->value = lowest, acc->index = TEFF_NO_INDEX),   \
                                 teff_maxloc_##s##_update(acc, later->value, later->index))

#define TEFF_IMPL_LOGIC_REDUCERS(s, T)                                           \
  TEFF_IMPL_BUILT_IN_##s(teff_land_##s, T, *acc = 1, *acc = *acc && *later)      \
      TEFF_IMPL_BUILT_IN_##s(teff_lor_##s, T, *acc = 0, *acc = *acc || *later)   \
          TEFF_IMPL_BUILT_IN_##s(teff_band_##s, T, *acc = ~(T)0, *acc &= *later) \
              TEFF_IMPL_BUILT_IN_##s(teff_bor_##s, T, *acc = 0, *acc |= *later)

/* A kernel folds with += or *=. */
TEFF_IMPL_ARITHMETIC_REDUCERS(i32, int32_t, uint32_t)
TEFF_IMPL_ARITHMETIC_REDUCERS(i64, int64_t, uint64_t)
TEFF_IMPL_ARITHMETIC_REDUCERS(u32, uint32_t, uint32_t)
TEFF_IMPL_ARITHMETIC_REDUCERS(u64, uint64_t, uint64_t)
TEFF_IMPL_ARITHMETIC_REDUCERS(f32, float, float)
TEFF_IMPL_ARITHMETIC_REDUCERS(f64, double, double)

/* A kernel folds with teff_<op>_<type>_update. */
TEFF_IMPL_EXTREME_REDUCERS(i32, int32_t, INT32_MIN, INT32_MAX)
TEFF_IMPL_EXTREME_REDUCERS(i64, int64_t, INT64_MIN, INT64_MAX)
TEFF_IMPL_EXTREME_REDUCERS(u32, uint32_t, 0, UINT32_MAX)
TEFF_IMPL_EXTREME_REDUCERS(u64, uint64_t, 0, UINT64_MAX)
TEFF_IMPL_EXTREME_REDUCERS(f32, float, -__builtin_huge_valf(), __builtin_huge_valf())
TEFF_IMPL_EXTREME_REDUCERS(f64, double, -__builtin_huge_val(), __builtin_huge_val())

/* A kernel folds with &&, ||, & or |. */
TEFF_IMPL_LOGIC_REDUCERS(i32, int32_t)
TEFF_IMPL_LOGIC_REDUCERS(i64, int64_t)
TEFF_IMPL_LOGIC_REDUCERS(u32, uint32_t)
TEFF_IMPL_LOGIC_REDUCERS(u64, uint64_t)

#endif
