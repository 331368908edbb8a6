/* This launches nothing, and is not C++. */
#include "mixed.h"

double scale = 1;

double scaled(double x) {
  const double new = scale * square(x);
  return new;
}
