/* The functions that the maths benchmark times, and the kernel that applies any library's version of one. */
#ifndef TEFF_BENCHMARKS_MATH_JOBS_H
#define TEFF_BENCHMARKS_MATH_JOBS_H

#include <teff/teff.h>

#include "bench.h"

/* X(name, how it is called, SLEEF's nearest class of accuracy to 1 ulp, the lowest and highest x) */
#define FUNCTIONS(X)                   \
  X(exp, UNARY, u10, -20, 20)          \
  X(exp2, UNARY, u10, -20, 20)         \
  X(exp10, UNARY, u10, -20, 20)        \
  X(expm1, UNARY, u10, -5, 5)          \
  X(log, UNARY, u10, 0, 100)           \
  X(log2, UNARY, u10, 0, 100)          \
  X(log10, UNARY, u10, 0, 100)         \
  X(log1p, UNARY, u10, -1, 10)         \
  X(pow, BINARY, u10, 0, 100)          \
  X(sin, UNARY, u10, -10, 10)          \
  X(cos, UNARY, u10, -10, 10)          \
  X(sincos, TWO_RESULTS, u10, -10, 10) \
  X(sincospi, TWO_RESULTS, u05, -2, 2) \
  X(tan, UNARY, u10, -10, 10)          \
  X(asin, UNARY, u10, -1, 1)           \
  X(acos, UNARY, u10, -1, 1)           \
  X(atan, UNARY, u10, -5, 5)           \
  X(atan2, BINARY, u10, -5, 5)         \
  X(sinh, UNARY, u10, -5, 5)           \
  X(cosh, UNARY, u10, -5, 5)           \
  X(tanh, UNARY, u10, -5, 5)           \
  X(asinh, UNARY, u10, -5, 5)          \
  X(acosh, UNARY, u10, 1, 10)          \
  X(atanh, UNARY, u10, -1, 1)          \
  X(cbrt, UNARY, u10, -100, 100)       \
  X(hypot, BINARY, u05, -5, 5)         \
  X(erf, UNARY, u10, -3, 3)            \
  X(erfc, UNARY, u15, -3, 6)           \
  X(lgamma, UNARY, u10, 0, 20)         \
  X(tgamma, UNARY, u10, 0, 20)

/* SLEEF lacks these. */
#define BESSEL(X) X(j0, UNARY, none, 0, 40) X(j1, UNARY, none, 0, 40)

/* The CPU peers lack this one. */
#define QUANTILE(X) X(normcdfinv, UNARY, none, 0, 1)

/* Arrays of double or float. */
typedef struct {
  teff_index n;
  void *x, *y, *out, *other_out;
} arrays;

#define UNARY(function, x, y, out, other_out) ((out) = function(x))
#define BINARY(function, x, y, out, other_out) ((out) = function(x, y))
#define TWO_RESULTS(function, x, y, out, other_out) function(x, &(out), &(other_out))

/* A CPU makes one call for each element. A GPU would then wait for memory, so it sums calls on a path towards 0. */
#ifdef TEFF_BACKEND_OPENMP
enum { CALLS = 1 };
#define BODY(T, call, function) call(function, x[i], y[i], out[i], other_out[i])
#else
enum { CALLS = 256 };
#define BODY(T, call, function)                                           \
  T a = x[i], b = y[i], sum = 0, other_sum = 0, result, other_result = 0; \
  const T a_step = a / 4096, b_step = b / 4096;                           \
  for (int c = 0; c < CALLS; c++, a -= a_step, b -= b_step) {             \
    call(function, a, b, result, other_result);                           \
    sum += result;                                                        \
    other_sum += other_result;                                            \
  }                                                                       \
  out[i] = sum;                                                           \
  other_out[i] = other_sum
#endif

/* Defines the bench_job `job`, whose kernel takes `lanes` elements at a time as a T. */
#define JOB(job, T, lanes, call, function)                                                                        \
  TEFF_KERNEL void job##_kernel(teff_index i, const T *x, const T *y, T *out, T *other_out) {                     \
    (void)y, (void)other_out;                                                                                     \
    BODY(T, call, function);                                                                                      \
  }                                                                                                               \
  void job(void *context) {                                                                                       \
    const arrays *const a = (const arrays *)context;                                                              \
    teff_parallel_for(job##_kernel, teff_range(0, a->n / (lanes)), (const T *)a->x, (const T *)a->y, (T *)a->out, \
                      (T *)a->other_out);                                                                         \
  }

#define DECLARE(name, ...)                                                                               \
  void ours_##name(void *), ours_##name##f(void *), platform_##name(void *), platform_##name##f(void *), \
      sleef_##name(void *), sleef_##name##f(void *), scalar_##name(void *), scalar_##name##f(void *);
TEFF_IMPL_BEGIN_C
FUNCTIONS(DECLARE)
BESSEL(DECLARE)
QUANTILE(DECLARE)
TEFF_IMPL_END_C

#endif
