/* Scalar calls of every function. It is compiled once for each ROUTE. */
#include "routes.h"

#define AS_DOUBLE(name, arguments) \
  if (function == MATH_##name) return teff_##name arguments;
#define AS_FLOAT(name, arguments) \
  if (function == MATH_##name) return teff_##name##f arguments;

static double as_double(int function, double x, double y) {
  MATH_ALL(AS_DOUBLE)
  return 0;
}

static float as_float(int function, float x, float y) {
  MATH_ALL(AS_FLOAT)
  return 0;
}

double ROUTE(int function, bool single, double x, double y) {
  return single ? as_float(function, (float)x, (float)y) : as_double(function, x, y);
}
