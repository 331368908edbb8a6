/* A job done one unit at a time, with the scalar engines and make_unit. */
#ifndef TEFF_TESTS_GENERATOR_PATHS_REPLAY_H
#define TEFF_TESTS_GENERATOR_PATHS_REPLAY_H

#include "generator/job.h"

/* Writes job->out and job->next. */
void replay(const fill_job *job);

/* The bytes of the unit at `place` in the job's rows, with a Poisson value finished. */
void replay_unit(const fill_job *job, teff_index place, teff_impl_outputs raw, void *bytes);

#endif
