/* The platform's own functions in the same kernels: the C library's scalar ones on a CPU, the vendor's on a GPU. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE /* sincos and exp10 */
#endif
#include "jobs.h"

#define JOBS(name, call, ...) \
  JOB(platform_##name, double, 1, call, name) JOB(platform_##name##f, float, 1, call, name##f)

#ifdef TEFF_BACKEND_OPENMP
/* glibc has no sincospi, and its sincos is spared the multiplication by pi. */
#define sincospi sincos
#define sincospif sincosf
/* Threads would fight over the global that its lgamma sets. */
#define lgamma(x) lgamma_r(x, &(int){0})
#define lgammaf(x) lgammaf_r(x, &(int){0})
#else
QUANTILE(JOBS)
#endif
FUNCTIONS(JOBS)
BESSEL(JOBS)
