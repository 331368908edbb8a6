/* This launches nothing, and is not C++. */
#include "mixed.h"

void complain(const char *text);

double scale = 1;

double scaled(double x) {
  if (x < 0) complain("x");
  const double new = scale *square(x);
  return new;
}
