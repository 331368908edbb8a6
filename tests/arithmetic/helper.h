/* A user's header that knows nothing of Teff, and is read before it. */
#ifndef TEFF_TESTS_ARITHMETIC_HELPER_H
#define TEFF_TESTS_ARITHMETIC_HELPER_H

typedef struct {
  int (*log)(const char *text, int level);
  double exp, j0, j1, gamma;
} settings;

extern double exp(double);
static inline double early_exp(double x) {
  const double log = x;
  return exp(log);
}

#include <math.h>

static inline double helper_exp(double x) { return exp(x); }

#endif
