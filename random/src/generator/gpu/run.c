/* Hands a job to its engine's kernels. */
#include "kernels.h"

/* Inversion is long and the same for all engines, so it is a pass of its own over their words. */
TEFF_KERNEL void invert_poisson(teff_index i, uint32_t *out, teff_engine engine, double mean, uint64_t key) {
  out[i] = poisson_inverse(engine, mean, out[i], further_bits(key, i));
}

static teff_status fill(const fill_job *job) {
  if (teff_impl_is_counter_based(job->engine)) return teff_impl_fill_from_counters(job);
  if (teff_impl_is_sobol(job->engine)) return teff_impl_fill_from_sobol(job);
  if (teff_impl_is_twister(job->engine)) return teff_impl_fill_from_twister(job);
  return job->engine == TEFF_MTGP32 ? teff_impl_fill_from_mtgp32(job) : teff_impl_fill_from_lanes(job);
}

teff_status teff_impl_generator_run(const fill_job *job) {
  const teff_status status = fill(job);
  if (status || job->kind != FILL_POISSON || job->parameters.poisson.entries) return status;
  const teff_index count = job->count * (teff_impl_is_sobol(job->engine) ? job->lanes.end : 1);
  return teff_parallel_for(invert_poisson, teff_on(teff_range(0, count), job->stream), (uint32_t *)job->out,
                           job->engine, job->parameters.mean, further_key(job));
}
