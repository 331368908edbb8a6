#include "reference.h"

#include <math.h>

static tails from_lower(long double lower) { return (tails){(double)lower, (double)(1 - lower)}; }
static tails from_upper(long double upper) { return (tails){(double)(1 - upper), (double)upper}; }

tails normal_tails(double x) { return (tails){erfc(-x / sqrt(2)) / 2, erfc(x / sqrt(2)) / 2}; }

tails gamma_tails(double shape, double x) {
  if (x <= 0) return from_lower(0);
  const long double a = shape, front = expl(a * logl(x) - x - lgammal(a));
  if (x < a + 1) {
    long double term = 1 / a, sum = term;
    for (int k = 1; term > 1e-21L * sum; k++) sum += term *= x / (a + k);
    return from_lower(front * sum);
  }
  long double fraction = 0;
  for (int k = 300 + (int)(10 * sqrt(shape)); k > 0; k--) fraction = (k - a) / (1 + k / (x + fraction));
  return from_upper(front / (x + fraction));
}

tails poisson_tails(double mean, double k) {
  if (k < 0) return from_lower(0);
  const tails wait = gamma_tails(floor(k) + 1, mean);
  return (tails){wait.upper, wait.lower};
}

tails binomial_tails(double trials, double p, double k) {
  if (k < 0 || k >= trials) return from_lower(k >= 0);
  const bool lower = k < trials * p;
  const long double n = trials, q = 1 - (long double)p;
  long double j = floor(k) + !lower, sum = 0;
  long double term = expl(lgammal(n + 1) - lgammal(j + 1) - lgammal(n - j + 1) + j * logl(p) + (n - j) * log1pl(-p));
  while (term > 1e-21L * sum) {
    sum += term;
    term *= lower ? j * q / ((n - j + 1) * p) : (n - j) * p / ((j + 1) * q);
    j += lower ? -1 : 1;
  }
  return lower ? from_lower(sum) : from_upper(sum);
}

void exact_box_muller(double u, double t, double *x, double *y) {
  const long double r = sqrtl(-2 * logl(u)), angle = acosl(-1) * t;
  *x = (double)(r * sinl(angle));
  *y = (double)(r * cosl(angle));
}
