/* Must not compile: the sign would be stale. */
#define _DEFAULT_SOURCE /* strict C has no signgam */
#include <math.h>

double gamma_of(double x) {
  const double logarithm = lgamma(x);
  return signgam * exp(logarithm);
}
