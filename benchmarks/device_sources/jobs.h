/* The same two launches, with the equation of state in a device source and in a header. */
#ifndef TEFF_BENCHMARKS_JOBS_H
#define TEFF_BENCHMARKS_JOBS_H

#include <teff/core.h>

typedef struct {
  teff_index cells;
  double *density, *energy, *pressure;
  double speeds;
} gas;

TEFF_IMPL_BEGIN_C

void loop_in_source(void *context);
void reduce_in_source(void *context);
void loop_in_header(void *context);
void reduce_in_header(void *context);

TEFF_IMPL_END_C

#endif
