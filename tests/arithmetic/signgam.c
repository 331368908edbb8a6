/* Must not compile: the sign would be stale. */
#include <math.h>

double gamma_of(double x) {
  const double logarithm = lgamma(x);
  return signgam * exp(logarithm);
}
