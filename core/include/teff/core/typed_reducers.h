/* The built-in reducers by the name of a type, for a code that has a real_t of its own. */
#ifndef TEFF_CORE_TYPED_REDUCERS_H
#define TEFF_CORE_TYPED_REDUCERS_H

#include <teff/core/complex_reducers.h>
#include <teff/core/reducers.h>

/* Each stands wherever a reducer's name does, for the teff_<op>_<type> of T: float, double, or an integer type of 32 or
   64 bits. teff_sum also takes a complex type, and the last four take only integers. */
#define teff_sum(T) teff_sum(T)
#define teff_prod(T) teff_prod(T)
#define teff_min(T) teff_min(T)
#define teff_max(T) teff_max(T)
#define teff_minmax(T) teff_minmax(T)
#define teff_minloc(T) teff_minloc(T)
#define teff_maxloc(T) teff_maxloc(T)
#define teff_land(T) teff_land(T)
#define teff_lor(T) teff_lor(T)
#define teff_band(T) teff_band(T)
#define teff_bor(T) teff_bor(T)

/* The type that teff_minmax(T) folds, and that of teff_minloc(T) and teff_maxloc(T). */
#define teff_bounds(T) TEFF_IMPL_TYPED_VALUE(teff_minmax, TEFF_IMPL_REDUCED_NUMBERS, TEFF_IMPL_FOLDS_BOUNDS, T)
#define teff_loc(T) TEFF_IMPL_TYPED_VALUE(teff_minloc, TEFF_IMPL_REDUCED_NUMBERS, TEFF_IMPL_FOLDS_LOC, T)

/* The teff_<op>_<type>_update that suits `acc`. */
#define teff_min_update(acc, value) TEFF_IMPL_UPDATE(teff_min, TEFF_IMPL_NUMBER_UPDATES, acc, value)
#define teff_max_update(acc, value) TEFF_IMPL_UPDATE(teff_max, TEFF_IMPL_NUMBER_UPDATES, acc, value)
#define teff_minmax_update(acc, value) TEFF_IMPL_UPDATE(teff_minmax, TEFF_IMPL_BOUNDS_UPDATES, acc, value)
#define teff_minloc_update(acc, value, index) TEFF_IMPL_UPDATE(teff_minloc, TEFF_IMPL_LOC_UPDATES, acc, value, index)
#define teff_maxloc_update(acc, value, index) TEFF_IMPL_UPDATE(teff_maxloc, TEFF_IMPL_LOC_UPDATES, acc, value, index)

/* For reducer.h: each operation with its list of types, and what it folds. */
#define TEFF_IMPL_OF_teff_sum(T) , TEFF_IMPL_TYPED, (teff_sum, TEFF_IMPL_REDUCED_SUMMED, TEFF_IMPL_FOLDS_ITSELF, T)
#define TEFF_IMPL_OF_teff_prod(T) , TEFF_IMPL_TYPED, (teff_prod, TEFF_IMPL_REDUCED_NUMBERS, TEFF_IMPL_FOLDS_ITSELF, T)
#define TEFF_IMPL_OF_teff_min(T) , TEFF_IMPL_TYPED, (teff_min, TEFF_IMPL_REDUCED_NUMBERS, TEFF_IMPL_FOLDS_ITSELF, T)
#define TEFF_IMPL_OF_teff_max(T) , TEFF_IMPL_TYPED, (teff_max, TEFF_IMPL_REDUCED_NUMBERS, TEFF_IMPL_FOLDS_ITSELF, T)
#define TEFF_IMPL_OF_teff_minmax(T) \
  , TEFF_IMPL_TYPED, (teff_minmax, TEFF_IMPL_REDUCED_NUMBERS, TEFF_IMPL_FOLDS_BOUNDS, T)
#define TEFF_IMPL_OF_teff_minloc(T) , TEFF_IMPL_TYPED, (teff_minloc, TEFF_IMPL_REDUCED_NUMBERS, TEFF_IMPL_FOLDS_LOC, T)
#define TEFF_IMPL_OF_teff_maxloc(T) , TEFF_IMPL_TYPED, (teff_maxloc, TEFF_IMPL_REDUCED_NUMBERS, TEFF_IMPL_FOLDS_LOC, T)
#define TEFF_IMPL_OF_teff_land(T) , TEFF_IMPL_TYPED, (teff_land, TEFF_IMPL_REDUCED_INTEGERS, TEFF_IMPL_FOLDS_ITSELF, T)
#define TEFF_IMPL_OF_teff_lor(T) , TEFF_IMPL_TYPED, (teff_lor, TEFF_IMPL_REDUCED_INTEGERS, TEFF_IMPL_FOLDS_ITSELF, T)
#define TEFF_IMPL_OF_teff_band(T) , TEFF_IMPL_TYPED, (teff_band, TEFF_IMPL_REDUCED_INTEGERS, TEFF_IMPL_FOLDS_ITSELF, T)
#define TEFF_IMPL_OF_teff_bor(T) , TEFF_IMPL_TYPED, (teff_bor, TEFF_IMPL_REDUCED_INTEGERS, TEFF_IMPL_FOLDS_ITSELF, T)

#define TEFF_IMPL_FOLDS_ITSELF(T, s) T
#define TEFF_IMPL_FOLDS_BOUNDS(T, s) teff_bounds_##s
#define TEFF_IMPL_FOLDS_LOC(T, s) teff_loc_##s

/* Each list calls X(op, folds, type, suffix). The distinct ones have one type for each suffix. */
#define TEFF_IMPL_DISTINCT_INTEGERS(X, op, folds) \
  X(op, folds, int32_t, i32) X(op, folds, int64_t, i64) X(op, folds, uint32_t, u32) X(op, folds, uint64_t, u64)
#define TEFF_IMPL_REDUCED_TWINS(X, op, folds) \
  X(op, folds, teff_impl_twin_i64, i64) X(op, folds, teff_impl_twin_u64, u64)
#define TEFF_IMPL_DISTINCT_NUMBERS(X, ...) \
  TEFF_IMPL_DISTINCT_INTEGERS(X, __VA_ARGS__) X(__VA_ARGS__, float, f32) X(__VA_ARGS__, double, f64)
#define TEFF_IMPL_REDUCED_INTEGERS(...) TEFF_IMPL_DISTINCT_INTEGERS(__VA_ARGS__) TEFF_IMPL_REDUCED_TWINS(__VA_ARGS__)
#define TEFF_IMPL_REDUCED_NUMBERS(...) TEFF_IMPL_DISTINCT_NUMBERS(__VA_ARGS__) TEFF_IMPL_REDUCED_TWINS(__VA_ARGS__)
#define TEFF_IMPL_REDUCED_SUMMED(X, ...)    \
  TEFF_IMPL_REDUCED_NUMBERS(X, __VA_ARGS__) \
  X(__VA_ARGS__, teff_c32, c32) X(__VA_ARGS__, teff_c64, c64) TEFF_IMPL_C_COMPLEX(X, __VA_ARGS__)

#define TEFF_IMPL_NUMBER_UPDATES(X, op) TEFF_IMPL_REDUCED_NUMBERS(X, op, TEFF_IMPL_FOLDS_ITSELF)
#define TEFF_IMPL_BOUNDS_UPDATES(X, op) TEFF_IMPL_DISTINCT_NUMBERS(X, op, TEFF_IMPL_FOLDS_BOUNDS)
#define TEFF_IMPL_LOC_UPDATES(X, op) TEFF_IMPL_DISTINCT_NUMBERS(X, op, TEFF_IMPL_FOLDS_LOC)

#define TEFF_IMPL_NO_REDUCER(op, types) #op " takes " types##_ARE
#define TEFF_IMPL_REDUCED_INTEGERS_ARE "an integer type of 32 or 64 bits"
#define TEFF_IMPL_REDUCED_NUMBERS_ARE "float, double or " TEFF_IMPL_REDUCED_INTEGERS_ARE
#define TEFF_IMPL_REDUCED_SUMMED_ARE TEFF_IMPL_REDUCED_NUMBERS_ARE ", or a complex float or double"

#define TEFF_IMPL_TYPED_TWIN TEFF_IMPL_TYPED_VALUE

#ifdef __cplusplus
#include <teff/core/typed_reducers.inc>
#else

/* C's complex types have the layout of Teff's. */
#define TEFF_IMPL_C_COMPLEX(X, ...) X(__VA_ARGS__, float _Complex, c32) X(__VA_ARGS__, double _Complex, c64)

/* clang-format 14 takes the associations of a _Generic for labels. */
// clang-format off
#define TEFF_IMPL_CASE_VALUE(op, folds, T, s) , T: (folds(T, s) *)0
#define TEFF_IMPL_CASE_IDENTITY(op, folds, T, s) , T: op##_##s##_teff_identity
#define TEFF_IMPL_CASE_JOIN(op, folds, T, s) , T: op##_##s##_teff_join
#define TEFF_IMPL_CASE_NAME(op, folds, T, s) , T: #op "_" #s
#define TEFF_IMPL_CASE_KNOWN(op, folds, T, s) , T: 1
#define TEFF_IMPL_CASE_UPDATE(op, folds, T, s) , folds(T, s) *: op##_##s##_update

#define TEFF_IMPL_CASE(part, op, types, folds, T, otherwise) \
  (__extension__ _Generic(*(T *)0 types(TEFF_IMPL_CASE_##part, op, folds), default: otherwise))

/* An unknown type passes for an int up to the join, which every use of a reducer asks for. The assertion is not in the
   value's type, as that may stand in a list of parameters, where no struct may be defined. */
#define TEFF_IMPL_TYPED_VALUE(op, types, folds, T) \
  __typeof__(*TEFF_IMPL_CASE(VALUE, op, types, folds, T, (folds(T, i32) *)0))
#define TEFF_IMPL_TYPED_IDENTITY(op, ...) TEFF_IMPL_CASE(IDENTITY, op, __VA_ARGS__, op##_i32_teff_identity)
#define TEFF_IMPL_TYPED_NAME(...) TEFF_IMPL_CASE(NAME, __VA_ARGS__, "")
#define TEFF_IMPL_TYPED_JOIN(op, types, folds, T)                                                    \
  TEFF_IMPL_PICK(T, TEFF_IMPL_CASE(KNOWN, op, types, folds, T, 0), TEFF_IMPL_NO_REDUCER(op, types), \
                 default: op##_i32_teff_join types(TEFF_IMPL_CASE_JOIN, op, folds))

#define TEFF_IMPL_UPDATE(op, cases, acc, ...) \
  TEFF_IMPL_FROM_VOID(__extension__ _Generic(acc cases(TEFF_IMPL_CASE_UPDATE, op))((void *)(acc), __VA_ARGS__))
// clang-format on

#endif

#endif
