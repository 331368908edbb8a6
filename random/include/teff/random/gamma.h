/* The gamma distribution with scale 1: Marsaglia and Tsang's rejection step, and the quantile function. */
#ifndef TEFF_RANDOM_GAMMA_H
#define TEFF_RANDOM_GAMMA_H

#include <teff/traits/math.h>

#include <math.h>

/* From this shape up the quantile's expansion is as good as a double, and the rejection test would lose digits. */
#define TEFF_IMPL_GAMMA_LARGE 8192.0

/* One try for a shape of at least 1, from a normal x and a uniform u. It gives 0 for a rejection, in under 5% of them.
 */
TEFF_FUNCTION double teff_impl_gamma_try(double shape, double x, double u) {
  const double d = shape - 1.0 / 3, root = fma(x, 1.0 / sqrt(9.0 * d), 1.0), v = root * root * root, x2 = x * x;
  if (root <= 0) return 0;
  if (u < fma(-0.0331, x2 * x2, 1.0) || teff_log(u) < fma(d, (1.0 - v) + teff_log(v), 0.5 * x2)) return d * v;
  return 0;
}

/* The Cornish-Fisher expansion in the normal quantile w, to order 1 / shape^2. */
TEFF_FUNCTION double teff_impl_gamma_expansion(double w, double shape) {
  const double root = sqrt(shape), inverse = 1.0 / root, w2 = w * w;
  double x = fma(fma(fma(12.0, w2, -243.0), w2, -923.0), w2, 1472.0) * (1.0 / 204120);
  x = fma(x, inverse, w * fma(fma(9.0, w2, 256.0), w2, -433.0) * (1.0 / 38880));
  x = fma(x, inverse, fma(fma(-3.0, w2, -7.0), w2, 16.0) * (1.0 / 810));
  x = fma(x, inverse, w * (w2 - 7.0) * (1.0 / 36));
  x = fma(x, inverse, (w2 - 1.0) * (1.0 / 3));
  return shape + fma(w, root, x);
}

/* log(shape!), by Stirling's series at an argument of at least 16. */
TEFF_FUNCTION double teff_impl_log_factorial(double shape) {
  double n = shape, product = 1;
  while (n < 16) {
    n += 1.0;
    product *= n;
  }
  const double r = 1.0 / n, z = r * r;
  const double series = fma(fma(fma(fma(1.0 / 1188, z, -1.0 / 1680), z, 1.0 / 1260), z, -1.0 / 360), z, 1.0 / 12);
  return fma(n + 0.5, teff_log(n), -n) + fma(series, r, 0.9189385332046728) - teff_log(product);
}

/* These two give a tail's probability over x^shape e^-x / shape!. The lower tail, for x <= shape + 1, is a series. */
TEFF_FUNCTION double teff_impl_gamma_lower(double shape, double x) {
  double term = 1, sum = 1;
  for (int k = 1; term > 0x1p-56 * sum; k++) {
    term *= x / (shape + k);
    sum += term;
  }
  return sum;
}

/* The upper tail, for x >= shape + 1, is Legendre's continued fraction, summed as a series by Steed's method. */
TEFF_FUNCTION double teff_impl_gamma_upper(double shape, double x) {
  double b = x + 1.0 - shape, d = 1.0 / b, term = d, sum = d;
  for (int k = 1; fabs(term) > 0x1p-56 * sum; k++) {
    const double a = k * (shape - k) * d;
    b += 2.0;
    d = 1.0 / (b + a);
    term *= -a * d;
    sum += term;
  }
  return shape * sum;
}

/* The quantile for a shape below TEFF_IMPL_GAMMA_LARGE. The logarithm of either tail is concave in y = log x, so
   Newton's method converges from any start. It solves for the tail whose formula holds at the root. */
TEFF_FUNCTION double teff_impl_gamma_solve(double u, double shape) {
  const double log_factorial = teff_impl_log_factorial(shape), edge = teff_log1p(shape);
  const double log_at_edge = fma(shape, edge, -(shape + 1.0)) - log_factorial;
  const bool lower = shape < 0x1p-60 || u <= teff_exp(log_at_edge) * teff_impl_gamma_lower(shape, shape + 1.0);
  const double goal = teff_log(lower ? u : 1.0 - u) + log_factorial;

  /* Wilson and Hilferty's approximation is the start, where it holds. */
  const double ninth = 1.0 / (9.0 * fmax(shape, 1.0)), cube_root = fma(teff_normcdfinv(u), sqrt(ninth), 1.0 - ninth);
  double y = fma(3.0, teff_log(fmax(cube_root, 0.1)), teff_log(fmax(shape, 1.0)));
  for (int i = 0; i < 40; i++) {
    y = lower ? fmax(fmin(y, edge), -750.0) : fmax(y, edge); /* e^-750 rounds to 0 */
    const double x = teff_exp(y), tail = lower ? teff_impl_gamma_lower(shape, x) : teff_impl_gamma_upper(shape, x);
    const double step = (fma(shape, y, -x) + teff_log(tail) - goal) * tail / shape;
    y += lower ? -step : step;
    if (fabs(step) < 0x1p-30 || (x == 0 && y < -750)) break;
  }
  return teff_exp(lower ? fmin(y, edge) : fmax(y, edge));
}

TEFF_FUNCTION double teff_impl_gamma_quantile(double u, double shape) {
  if (shape >= TEFF_IMPL_GAMMA_LARGE) return teff_impl_gamma_expansion(teff_normcdfinv(u), shape);
  return teff_impl_gamma_solve(u, shape);
}

#endif
