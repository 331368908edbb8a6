/* Errors that only kernels can see. A job that waits is refused, and any other fails its stream's next wait. Either
   way the job's own kernels must look at the same number, and write nothing. */
#ifndef TEFF_ALGORITHMS_FAULTS_H
#define TEFF_ALGORITHMS_FAULTS_H

#include "job.h"

#include <teff/algorithms/keys.h>

#define NO_FAULT INT64_MAX

TEFF_IMPL_BEGIN_C

/* A new cell that holds NO_FAULT, and that kernels lower to the place of each bad element. */
teff_index *teff_impl_job_watch(job_state *job);

/* Reports the first, as in "element 3 of the cell array is outside [0, 10): 12". */
void teff_impl_job_report(job_state *job, const teff_index *fault, const char *role, teff_impl_keys array,
                          const char *reason, ...) __attribute__((format(printf, 5, 6)));

/* Reports a count above the room, as in "there is room for 5 runs, and they number: 6". */
void teff_impl_job_limit(job_state *job, const teff_index *count, teff_index room, const char *things);

TEFF_IMPL_END_C

#endif
