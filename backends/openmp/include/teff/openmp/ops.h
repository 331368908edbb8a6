/* A reducer as a value. Launches build it from constants, so the functions that take it inline into typed code. */
#ifndef TEFF_OPENMP_OPS_H
#define TEFF_OPENMP_OPS_H

#include <teff/core/reducer.h>

#include <string.h>

typedef struct {
  size_t size, alignment;
  void (*identity)(void *);
  void (*join)(void *, const void *);
} teff_impl_ops;

#define TEFF_IMPL_OPS(reducer)                                                                     \
  ((teff_impl_ops){sizeof(TEFF_IMPL_VALUE_TYPE(reducer)), _Alignof(TEFF_IMPL_VALUE_TYPE(reducer)), \
                   TEFF_IMPL_IDENTITY(reducer), TEFF_IMPL_JOIN(reducer)})

TEFF_IMPL_INLINE void *teff_impl_nth(teff_impl_ops ops, void *values, teff_index n) {
  return (char *)values + (size_t)n * ops.size;
}

#endif
