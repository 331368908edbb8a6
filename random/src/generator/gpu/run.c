/* Hands a job to its engine's kernels. */
#include "kernels.h"

enum { BUSY_THREADS = 1 << 18, VALUES_A_THREAD = 16 };

typedef struct {
  uint32_t *out;
  teff_index count, threads;
  teff_engine engine;
  double mean;
  uint64_t key;
} inversion;

/* Inversion is long and the same for all engines, so it is a pass of its own over their words. A warp waits for its
   slowest thread, so each first guesses all its values, and then they work on the few that are in doubt together. */
TEFF_KERNEL void invert_poisson(teff_index first, inversion p) {
  const bool guesses = poisson_can_guess(p.mean);
  const double deviation = sqrt(p.mean);
  uint32_t doubts = 0, bit = 1, next = p.out[first];
  TEFF_IMPL_NO_UNROLL
  for (teff_index i = first; i < p.count; i += p.threads, bit *= 2) {
    const uint32_t word = teff_impl_is_mrg(p.engine) ? teff_impl_normal_word(p.engine, next, 0) : next;
    if (i + p.threads < p.count) next = p.out[i + p.threads];
    const uint32_t guess = guesses ? poisson_guess(p.mean, deviation, word) : UINT32_MAX;
    if (guess == UINT32_MAX)
      doubts |= bit;
    else
      p.out[i] = guess;
  }
  TEFF_IMPL_NO_UNROLL
  for (; doubts; doubts &= doubts - 1) {
    const teff_index i = first + teff_impl_sobol_lowest_bit(false, doubts) * p.threads;
    p.out[i] = poisson_inverse(p.engine, p.mean, p.out[i], further_bits(p.key, i));
  }
}

static teff_status fill(const fill_job *job) {
  if (teff_impl_is_counter_based(job->engine)) return teff_impl_fill_from_counters(job);
  if (teff_impl_is_sobol(job->engine)) return teff_impl_fill_from_sobol(job);
  if (teff_impl_is_twister(job->engine)) return teff_impl_fill_from_twister(job);
  return job->engine == TEFF_MTGP32 ? teff_impl_fill_from_mtgp32(job) : teff_impl_fill_from_lanes(job);
}

teff_status teff_impl_generator_run(const fill_job *job) {
  const teff_status status = fill(job);
  if (status || !inverts_poisson(job)) return status;
  const teff_index count = job->count * (teff_impl_is_sobol(job->engine) ? job->lanes.end : 1);
  const teff_index waves = (count - 1) / BUSY_THREADS / VALUES_A_THREAD + 1;
  const inversion p = {
      (uint32_t *)job->out, count,           count < BUSY_THREADS ? count : waves * BUSY_THREADS, job->engine,
      job->parameters.mean, further_key(job)};
  return teff_parallel_for(invert_poisson, teff_on(teff_range(0, p.threads), job->stream), p);
}
