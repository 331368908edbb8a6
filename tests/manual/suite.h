/* The manual's fragments, each with what it needs and a check of what it did. pages/ holds them to the manual. */
#ifndef TEFF_TESTS_MANUAL_SUITE_H
#define TEFF_TESTS_MANUAL_SUITE_H

#include "harness.h"

/* The fragments check no status, so each test ends by waiting. Their arrays are managed, for the checks to read. */
#define SHARED(type, count) TEFF_NEW(type, count, TEFF_MANAGED)

/* 0, 1, 2 and so on. */
static inline double *ramp(teff_index count) {
  double *const x = SHARED(double, count);
  for (teff_index i = 0; i < count; i++) x[i] = (double)i;
  return x;
}

#define FREE(...)                                                                     \
  do {                                                                                \
    const void *const arrays[] = {__VA_ARGS__};                                       \
    for (size_t k = 0; k < sizeof arrays / sizeof *arrays; k++) teff_free(arrays[k]); \
  } while (0)

#endif
