#include "paths.h"

#include <math.h>
#include <stdalign.h>

/* How many dates a loop takes at once. It changes only the speed: a CPU needs them for SIMD, and a GPU has few
 * registers. */
#ifdef TEFF_BACKEND_OPENMP
enum { GROUP = 16 };
#else
enum { GROUP = 4 };
#endif

enum { INDEX_BITS = 32 };

TEFF_FIELDWISE_REDUCER(payoffs_sum, payoffs, teff_sum_f64);

/* Fills in the dates that are `gap` from those already known. */
TEFF_KERNEL void bisect(double *brownian, const double *normal, double dt, int gap) {
  const int count = DATES / 2 / gap;
  for (int n = 0; n < count; n++) {
    const int date = gap + 2 * gap * n;
    brownian[date] = (brownian[date - gap] + brownian[date + gap]) / 2 + sqrt(gap * dt / 2) * normal[count + n];
  }
}

/* Adds the payoffs of the path that 64 normal deviates describe. A Brownian bridge spends the first on the last date,
   the second on the middle, and so on, because the first dimensions of a Sobol point are the most even. */
TEFF_KERNEL void add_payoffs(payoffs *sum, contract c, const double normal[DATES]) {
  const double dt = c.years / DATES, drift = c.rate - c.volatility * c.volatility / 2;
  double brownian[DATES + 1];
  brownian[0] = 0;
  brownian[DATES] = sqrt(c.years) * normal[0];
  bisect(brownian, normal, dt, 32);
  bisect(brownian, normal, dt, 16);
  bisect(brownian, normal, dt, 8);
  bisect(brownian, normal, dt, 4);
  bisect(brownian, normal, dt, 2);
  bisect(brownian, normal, dt, 1);

  double logarithms = 0, growths = 0;
  for (int first = 1; first <= DATES; first += GROUP) {
    double log_growth[GROUP], growth[GROUP]; /* apart from the sums, so that this loop vectorises */
    for (int k = 0; k < GROUP; k++) {
      log_growth[k] = drift * (first + k) * dt + c.volatility * brownian[first + k];
      growth[k] = teff_exp(log_growth[k]);
    }
    for (int k = 0; k < GROUP; k++) logarithms += log_growth[k], growths += growth[k];
  }
  sum->geometric += fmax(c.spot * teff_exp(logarithms / DATES) - c.strike, 0);
  sum->arithmetic += fmax(c.spot * growths / DATES - c.strike, 0);
}

/* Each run has a stream, and each pair of deviates its own four outputs of that. Starting Philox costs nothing, and
   leaves the loop's turns independent, so that it vectorises. */
TEFF_KERNEL void philox_path(teff_index path, payoffs *sum, contract c, uint64_t seed, int64_t run) {
  double normal[DATES];
  for (int k = 0; k < DATES; k += 2) {
    teff_philox4x32_10 rng;
    teff_rng_init(&rng, seed, run, 4 * (path * (DATES / 2) + k / 2));
    const teff_f64x2 pair = teff_rng_normal2_f64(&rng);
    normal[k] = pair.x;
    normal[k + 1] = pair.y;
  }
  add_payoffs(sum, c, normal);
}

/* A point is the first one, xored with a row of `flips` for each bit of its index. */
typedef struct {
  alignas(64) uint32_t first[DATES];
  uint32_t flips[INDEX_BITS][DATES];
} sobol_table;

/* Stream k of the pool is dimension k. A random digital shift keeps the points as even as they were, and makes the runs
   unbiased and independent. */
TEFF_KERNEL void tabulate(teff_index bit, teff_index k, sobol_table *table, teff_pool dimensions, uint64_t seed,
                          int64_t run) {
  teff_philox4x32_10 rng;
  teff_rng_init(&rng, seed, MAX_RUNS + run, k);
  teff_sobol32 sobol;
  teff_pool_get(dimensions, k, &sobol);
  teff_sobol_set_constant(&sobol, teff_rng_u32(&rng));
  const uint32_t first = teff_rng_u32(&sobol);
  teff_rng_skip(&sobol, ((uint64_t)1 << bit) - 1);
  table->flips[bit][k] = first ^ teff_rng_u32(&sobol);
  if (bit == 0) table->first[k] = first;
}

/* No path's index has more than `bits`. They are taken eight at a time, so that the loads overlap. */
TEFF_KERNEL void sobol_path(teff_index path, payoffs *sum, contract c, const sobol_table *table, int bits) {
  double normal[DATES];
  for (int first = 0; first < DATES; first += GROUP) {
    uint32_t point[GROUP];
    for (int k = 0; k < GROUP; k++) point[k] = table->first[first + k];
    for (int low = 0; low < bits; low += 8)
      for (int bit = low; bit < low + 8; bit++) {
        const uint32_t mask = 0 - ((uint32_t)path >> bit & 1);
        for (int k = 0; k < GROUP; k++) point[k] ^= table->flips[bit][first + k] & mask;
      }
    for (int k = 0; k < GROUP; k++) normal[first + k] = teff_normcdfinv(0x1p-32 * (point[k] + 0.5));
  }
  add_payoffs(sum, c, normal);
}

payoffs philox_payoffs(contract c, teff_range1 paths, uint64_t seed, int64_t run) {
  payoffs sum = {0, 0};
  teff_parallel_reduce(philox_path, payoffs_sum, paths, &sum, c, seed, run);
  return sum;
}

payoffs sobol_payoffs(contract c, teff_range1 paths, uint64_t seed, int64_t run, teff_pool dimensions) {
  payoffs sum = {0, 0};
  sobol_table *const table = TEFF_NEW_UNINIT_ASYNC(sobol_table, 1, NULL);
  teff_parallel_for_2d(tabulate, teff_range(0, INDEX_BITS), teff_range(0, DATES), table, dimensions, seed, run);
  int bits = 0;
  while (bits < INDEX_BITS && paths.end > (teff_index)1 << bits) bits++;
  teff_parallel_reduce(sobol_path, payoffs_sum, paths, &sum, c, table, bits);
  teff_free_async(table, NULL);
  return sum;
}
