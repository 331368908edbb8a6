/* Distribution functions from libm's long double functions, which owe nothing to Teff's methods. */
#ifndef TEFF_TESTS_DISTRIBUTIONS_REFERENCE_H
#define TEFF_TESTS_DISTRIBUTIONS_REFERENCE_H

#include <teff/base/compiler.h>

TEFF_IMPL_BEGIN_C

/* P(X <= x) and P(X > x), each with a small relative error. */
typedef struct {
  double lower, upper;
} tails;

tails normal_tails(double x);
tails gamma_tails(double shape, double x);
tails poisson_tails(double mean, double k);
tails binomial_tails(double trials, double p, double k);

/* The pair that the manual's Box-Muller formula gives for u and t. */
void exact_box_muller(double u, double t, double *x, double *y);

TEFF_IMPL_END_C

#endif
