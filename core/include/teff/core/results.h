/* Several results, of different reducers, from one launch. */
#ifndef TEFF_CORE_RESULTS_H
#define TEFF_CORE_RESULTS_H

#include <teff/core/arguments.h>
#include <teff/core/reducer.h>

/* TEFF_RESULTS(name, (field, reducer), ...) defines, at file scope, both a struct `name` with those fields and a
   reducer `name` that folds each by its own. */
#define TEFF_RESULTS(name, ...)                                                                                     \
  typedef struct name {                                                                                             \
    TEFF_IMPL_EACH(TEFF_IMPL_RESULT_FIELD, , __VA_ARGS__)                                                           \
  } name;                                                                                                           \
  TEFF_FUNCTION void name##_teff_identities(name *teff_impl_into){TEFF_IMPL_EACH(                                   \
      TEFF_IMPL_RESULT_IDENTITY, , __VA_ARGS__)} TEFF_FUNCTION void name##_teff_joins(name *teff_impl_into,         \
                                                                                      const name *teff_impl_later){ \
      TEFF_IMPL_EACH(TEFF_IMPL_RESULT_JOIN, , __VA_ARGS__)} TEFF_IMPL_REDUCER(name, name, name##_teff_identities,   \
                                                                              name##_teff_joins)

#define TEFF_IMPL_RESULT_FIELD(n, pair) TEFF_IMPL_FIELD_OF pair
#define TEFF_IMPL_RESULT_IDENTITY(n, pair) TEFF_IMPL_IDENTITY_OF pair
#define TEFF_IMPL_RESULT_JOIN(n, pair) TEFF_IMPL_JOIN_OF pair
#define TEFF_IMPL_FIELD_OF(field, reducer) TEFF_IMPL_VALUE_TYPE(reducer) field;
#define TEFF_IMPL_IDENTITY_OF(field, reducer) TEFF_IMPL_IDENTITY(reducer)(&teff_impl_into->field);
#define TEFF_IMPL_JOIN_OF(field, reducer) TEFF_IMPL_JOIN(reducer)(&teff_impl_into->field, &teff_impl_later->field);

#endif
