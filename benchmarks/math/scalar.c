/* Teff's functions in loops that cannot vectorise, as in host code and in kernels with many branches. */
#include "jobs.h"

#undef BODY
#define BODY(T, call, function)                     \
  call(function, x[i], y[i], out[i], other_out[i]); \
  __asm__ volatile("")

#define JOBS(name, call, ...) \
  JOB(scalar_##name, double, 1, call, teff_##name) JOB(scalar_##name##f, float, 1, call, teff_##name##f)
FUNCTIONS(JOBS)
BESSEL(JOBS)
