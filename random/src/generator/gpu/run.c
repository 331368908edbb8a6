/* Hands a job to its engine's kernels. */
#include "kernels.h"

#include <teff/core/box.h>

enum { BUSY_THREADS = 1 << 18, VALUES_A_THREAD = 32, READS = 4 };

typedef struct {
  uint32_t *out;
  teff_index count;
  uint32_t threads; /* in a wave */
  teff_engine engine;
  double mean;
  uint64_t key;
  poisson_series series;
} inversion;

/* Inversion is long and the same for all engines, so it is a pass of its own over their words. A warp waits for its
   slowest thread, so each first guesses all its values, and then they work on the few that are in doubt together. */
TEFF_KERNEL void invert_poisson(teff_index wave, teff_index thread, inversion p) {
  const teff_index first = wave * p.threads * VALUES_A_THREAD + thread;
  const uint32_t left = (uint32_t)teff_impl_lesser(p.count - first, (teff_index)p.threads * VALUES_A_THREAD);
  uint32_t *const own = p.out + first, doubts = 0;
  if (first >= p.count) return;
  TEFF_IMPL_NO_UNROLL
  for (uint32_t done = 0; done < VALUES_A_THREAD && done * p.threads < left; done += READS) {
    uint32_t words[READS];
    TEFF_IMPL_UNROLL
    for (uint32_t k = 0; k < READS; ++k) words[k] = (done + k) * p.threads < left ? own[(done + k) * p.threads] : 0;
    TEFF_IMPL_UNROLL
    for (uint32_t k = 0; k < READS; ++k) {
      const uint32_t word = teff_impl_is_mrg(p.engine) ? teff_impl_normal_word(p.engine, words[k], 0) : words[k];
      const uint32_t guess = poisson_guess(&p.series, word);
      const bool wanted = (done + k) * p.threads < left;
      if (wanted && guess != UINT32_MAX) own[(done + k) * p.threads] = guess;
      doubts |= (uint32_t)(wanted && guess == UINT32_MAX) << (done + k);
    }
  }
  TEFF_IMPL_NO_UNROLL
  for (; doubts; doubts &= doubts - 1) {
    const teff_index i = first + (teff_index)teff_impl_sobol_lowest_bit(false, doubts) * p.threads;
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
  const inversion p = {(uint32_t *)job->out,
                       count,
                       (uint32_t)teff_impl_lesser(count, BUSY_THREADS),
                       job->engine,
                       job->parameters.mean,
                       further_key(job),
                       poisson_series_of(job->parameters.mean)};
  return teff_parallel_for_2d(invert_poisson, teff_on(teff_range(0, waves), job->stream), teff_range(0, p.threads), p);
}
