/* The parts of bench_arrays. */
#ifndef TEFF_BENCHMARKS_ARRAYS_JOBS_H
#define TEFF_BENCHMARKS_ARRAYS_JOBS_H

#include "bench.h"
#include "optional_peers.h"
#include "peers.h"

TEFF_IMPL_BEGIN_C

void run_boxes(problem p);
void run_reductions(problem p);

/* Sets *way to the fastest of `count` for the job, and gives the job. It ends the run unless that way writes the same
   `results` numbers as `model`. */
bench_job at_its_best(bench_job job, int *way, int count, bench_job model, problem *p, teff_index results);

TEFF_IMPL_END_C

#endif
