/* Draws any distribution in a kernel, from one engine of each kind that the distributions tell apart. */
#ifndef TEFF_TESTS_DISTRIBUTIONS_SAMPLER_H
#define TEFF_TESTS_DISTRIBUTIONS_SAMPLER_H

#include <teff/teff.h>

typedef enum {
  NORMAL_F32,
  NORMAL2_F32,
  NORMAL4_F32,
  NORMAL_F64,
  NORMAL2_F64,
  NORMAL4_F64,
  LOGNORMAL_F32,
  LOGNORMAL_F64,
  INTERVAL_F32,
  INTERVAL_F64,
  EXPONENTIAL_F32,
  EXPONENTIAL_F64,
  GAMMA_F64,
  BELOW,
  POISSON,
  BINOMIAL,
  DISCRETE
} family;

/* `a` and `b` are the real parameters in order, and `n` is a bound or a number of trials. Integers come back less
   `origin`, and then modulo `modulus` unless that is 0, so that a double can show their low digits. */
typedef struct {
  family kind;
  double a, b;
  uint64_t n, origin, modulus;
} law;

/* A work item draws this many values in a row. */
enum { RUN = 256 };

/* The type, the teff_engine, and whether it is quasi-random. */
#define SAMPLED_ENGINES(X)                         \
  X(teff_philox4x32_10, TEFF_PHILOX4X32_10, false) \
  X(teff_mrg32k3a, TEFF_MRG32K3A, false)           \
  X(teff_mrg31k3p, TEFF_MRG31K3P, false)           \
  X(teff_ranlux24_base, TEFF_RANLUX24_BASE, false) \
  X(teff_xorshift64, TEFF_XORSHIFT64, false)       \
  X(teff_sobol32, TEFF_SOBOL32, true)              \
  X(teff_scrambled_sobol64, TEFF_SCRAMBLED_SOBOL64, true)

TEFF_IMPL_BEGIN_C

/* runs * RUN values in host memory, to be freed with teff_free. A quasi-random engine gives its successive points.
   `table` serves DISCRETE. */
double *sample(teff_engine engine, law what, teff_discrete table, teff_index runs);

TEFF_IMPL_END_C

#endif
