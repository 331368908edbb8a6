/* Planning an exact reduction, and adding a thread's sum to it. */
#include "scratch.h"

#include <teff/openmp/exact.h>

teff_status teff_impl_exact_plan(teff_impl_exact_job *job, const teff_impl_launch *launch, teff_impl_room *room) {
  teff_impl_loop_plan(&job->loop, launch);
  char *sinks = NULL;
  const teff_status status =
      teff_impl_scratch(launch, room, (size_t)omp_get_max_threads() * sizeof *job->sinks, &sinks);
  job->sinks = (teff_impl_exact_sink *)sinks;
  teff_impl_exact_zero(&job->total);
  return status;
}

void teff_impl_exact_leave(teff_impl_exact_job *job, teff_impl_exact_sink *sink, teff_index gathered) {
  teff_impl_exact_add_batch(sink, sink->firsts, (uint32_t)gathered);
  teff_impl_exact_settle(sink);
  teff_impl_exact_atomic_join(&job->total, &sink->sum, 0, 1);
}
