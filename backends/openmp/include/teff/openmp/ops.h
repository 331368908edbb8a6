/* A reducer as a value. Launches build it from constants, so the functions that take it inline into typed code.

   This backend's headers move values with __builtin_memcpy. Under _FORTIFY_SOURCE=3, which is Ubuntu's default, memcpy
   would be a call in the innermost loops. */
#ifndef TEFF_OPENMP_OPS_H
#define TEFF_OPENMP_OPS_H

#include <teff/core/reducer.h>

#include <string.h>

typedef struct {
  size_t size, alignment;
  void (*identity)(void *);
  void (*join)(void *, const void *);
} teff_impl_ops;

/* Storage of the reducer's type, which only a launch's macro can declare. The six are separate variables, so that the
   compiler can keep them in registers. */
typedef struct {
  char *lanes;
  void *a, *b, *c, *d, *e, *f;
} teff_impl_variables;

#define TEFF_IMPL_OPS(reducer) ((teff_impl_ops)TEFF_IMPL_OPS_INITIALISER(reducer))
#define TEFF_IMPL_OPS_INITIALISER(reducer)                                                                          \
  {                                                                                                                 \
    sizeof(TEFF_IMPL_VALUE_TYPE(reducer)), __alignof__(TEFF_IMPL_VALUE_TYPE(reducer)), TEFF_IMPL_IDENTITY(reducer), \
        TEFF_IMPL_JOIN(reducer)                                                                                     \
  }

TEFF_IMPL_INLINE void *teff_impl_nth(teff_impl_ops ops, void *values, teff_index n) {
  return (char *)values + (size_t)n * ops.size;
}

#endif
