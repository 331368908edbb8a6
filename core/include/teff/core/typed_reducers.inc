/* How C++ finds the reducer of a type, standing in for _Generic. */

#define TEFF_IMPL_C_COMPLEX(X, ...)

/* teff_impl_<op>_of<T> has the type and the name. The functions are static templates, so that no two files share a copy. */
#define TEFF_IMPL_TYPED_REDUCER(op, types, folds)                                                                  \
  template <class T> struct teff_impl_of_##op { static_assert(sizeof(T) == 0, TEFF_IMPL_NO_REDUCER(op, types)); }; \
  types(TEFF_IMPL_CASE_VALUE, op, folds)                                                                           \
  template <class T> TEFF_FUNCTION void teff_impl_identity_of_##op(void *into) {                                   \
    types(TEFF_IMPL_CASE_IDENTITY, op, folds)                                                                      \
  }                                                                                                                \
  template <class T> TEFF_FUNCTION void teff_impl_join_of_##op(void *into, const void *later) {                    \
    types(TEFF_IMPL_CASE_JOIN, op, folds)                                                                          \
  }
#define TEFF_IMPL_CASE_VALUE(op, folds, Type, s)               \
  template <> struct teff_impl_of_##op<const volatile Type> { \
    typedef folds(Type, s) value;                              \
    static constexpr const char *name = #op "_" #s;            \
  };
#define TEFF_IMPL_CASE_IDENTITY(op, folds, Type, s) \
  if (__is_same(const volatile T, const volatile Type)) op##_##s##_teff_identity(into);
#define TEFF_IMPL_CASE_JOIN(op, folds, Type, s) \
  if (__is_same(const volatile T, const volatile Type)) op##_##s##_teff_join(into, later);

#define TEFF_IMPL_CASE_UPDATE(op, folds, T, s) \
  TEFF_IMPL_INLINE void teff_impl_update_##op(folds(T, s) * acc, T value) { op##_##s##_update(acc, value); }
#define TEFF_IMPL_CASE_LOC_UPDATE(op, folds, T, s)                                            \
  TEFF_IMPL_INLINE void teff_impl_update_##op(folds(T, s) * acc, T value, teff_index index) { \
    op##_##s##_update(acc, value, index);                                                     \
  }

extern "C++" {
TEFF_IMPL_TYPED_REDUCER(teff_sum, TEFF_IMPL_REDUCED_SUMMED, TEFF_IMPL_FOLDS_ITSELF)
TEFF_IMPL_TYPED_REDUCER(teff_prod, TEFF_IMPL_REDUCED_NUMBERS, TEFF_IMPL_FOLDS_ITSELF)
TEFF_IMPL_TYPED_REDUCER(teff_min, TEFF_IMPL_REDUCED_NUMBERS, TEFF_IMPL_FOLDS_ITSELF)
TEFF_IMPL_TYPED_REDUCER(teff_max, TEFF_IMPL_REDUCED_NUMBERS, TEFF_IMPL_FOLDS_ITSELF)
TEFF_IMPL_TYPED_REDUCER(teff_minmax, TEFF_IMPL_REDUCED_NUMBERS, TEFF_IMPL_FOLDS_BOUNDS)
TEFF_IMPL_TYPED_REDUCER(teff_minloc, TEFF_IMPL_REDUCED_NUMBERS, TEFF_IMPL_FOLDS_LOC)
TEFF_IMPL_TYPED_REDUCER(teff_maxloc, TEFF_IMPL_REDUCED_NUMBERS, TEFF_IMPL_FOLDS_LOC)
TEFF_IMPL_TYPED_REDUCER(teff_land, TEFF_IMPL_REDUCED_INTEGERS, TEFF_IMPL_FOLDS_ITSELF)
TEFF_IMPL_TYPED_REDUCER(teff_lor, TEFF_IMPL_REDUCED_INTEGERS, TEFF_IMPL_FOLDS_ITSELF)
TEFF_IMPL_TYPED_REDUCER(teff_band, TEFF_IMPL_REDUCED_INTEGERS, TEFF_IMPL_FOLDS_ITSELF)
TEFF_IMPL_TYPED_REDUCER(teff_bor, TEFF_IMPL_REDUCED_INTEGERS, TEFF_IMPL_FOLDS_ITSELF)

TEFF_IMPL_NUMBER_UPDATES(TEFF_IMPL_CASE_UPDATE, teff_min)
TEFF_IMPL_NUMBER_UPDATES(TEFF_IMPL_CASE_UPDATE, teff_max)
TEFF_IMPL_BOUNDS_UPDATES(TEFF_IMPL_CASE_UPDATE, teff_minmax)
TEFF_IMPL_LOC_UPDATES(TEFF_IMPL_CASE_LOC_UPDATE, teff_minloc)
TEFF_IMPL_LOC_UPDATES(TEFF_IMPL_CASE_LOC_UPDATE, teff_maxloc)
}

#define TEFF_IMPL_TYPED_VALUE(op, types, folds, T) typename teff_impl_of_##op<const volatile __typeof__(T)>::value
#define TEFF_IMPL_TYPED_IDENTITY(op, types, folds, T) teff_impl_identity_of_##op<T>
#define TEFF_IMPL_TYPED_JOIN(op, types, folds, T) teff_impl_join_of_##op<T>
#define TEFF_IMPL_TYPED_NAME(op, types, folds, T) teff_impl_of_##op<const volatile __typeof__(T)>::name
#define TEFF_IMPL_UPDATE(op, cases, ...) teff_impl_update_##op(__VA_ARGS__)
