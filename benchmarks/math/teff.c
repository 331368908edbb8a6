/* Teff's functions. */
#include "jobs.h"

#define JOBS(name, call, ...) \
  JOB(ours_##name, double, 1, call, teff_##name) JOB(ours_##name##f, float, 1, call, teff_##name##f)
FUNCTIONS(JOBS)
BESSEL(JOBS)
QUANTILE(JOBS)
