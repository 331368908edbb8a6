/* The life of a neutron. */
#include "slab.h"

#include <math.h>

/* Cross sections per cm, and the neutrons from a fission. */
#define TOTAL 0.3264
#define SCATTERING 0.225216
#define FISSION 0.0816
#define NU 3.24

/* Positions count in bins. */
#define MEAN_FREE_PATH (BINS / (TOTAL * HALF_THICKNESS))

/* A team follows this many neutrons. */
enum { BATCH = 4096 };

/* Capture lowers a neutron's weight. Below the first it plays roulette, and wins the second. */
#define LOW_WEIGHT 0.25
#define SURVIVOR_WEIGHT 0.5

typedef struct {
  uint64_t seed, number;
  teff_discrete source;  /* the bins of the births */
  teff_index begin, end; /* this rank's neutrons */
} generation;

typedef struct {
  uint64_t seed, stream, events;
  double x, weight;
} neutron;

/* Each event takes four outputs. Starting Philox there costs nothing, and shows the compiler that none are left over.
 */
TEFF_KERNEL teff_philox4x32_10 next_event(neutron *n) {
  teff_philox4x32_10 rng;
  teff_rng_init(&rng, n->seed, n->stream, 4 * n->events++);
  return rng;
}

/* A neutron's random numbers follow from its index and its generation, so it can be born on any rank, and a checkpoint
   need not hold them. */
TEFF_KERNEL neutron born(generation g, teff_index i) {
  neutron n = {g.seed, (uint64_t)i, g.number << 30, 0, 1};
  teff_philox4x32_10 rng = next_event(&n);
  const double bin = (double)teff_rng_discrete(&rng, g.source);
  n.x = bin + teff_rng_uniform_f64(&rng);
  return n;
}

/* Flies in a random direction to the next collision. False if that is outside the slab. */
TEFF_KERNEL bool fly(neutron *n) {
  teff_philox4x32_10 rng = next_event(n);
  const double cosine = 2 * teff_rng_uniform_f64(&rng) - 1;
  n->x = fma(cosine * MEAN_FREE_PATH, teff_rng_exponential_f64(&rng, 1), n->x);
  return fabs(n->x) < BINS;
}

/* Where a collision is, and the births that it is expected to cause. */
TEFF_KERNEL int bin_of(const neutron *n) { return (int)fabs(n->x); }
TEFF_KERNEL double births_from(const neutron *n) { return n->weight * (NU * FISSION / TOTAL); }

/* False if the neutron is no more. */
TEFF_KERNEL bool scatter(neutron *n) {
  n->weight *= SCATTERING / TOTAL;
  if (n->weight >= LOW_WEIGHT) return true;
  teff_philox4x32_10 rng = next_event(n);
  const bool survives = teff_rng_uniform2_f64(&rng).x * SURVIVOR_WEIGHT <= n->weight;
  n->weight = SURVIVOR_WEIGHT;
  return survives;
}

/* Follows a batch with tallies of the team's own, and adds those to `births`. */
TEFF_KERNEL void follow_batch(teff_team team, generation g, teff_exact_f64 *births) {
  teff_exact_f64 *const tallies = (teff_exact_f64 *)teff_team_scratch(team);
  TEFF_TEAM_FOR(team, bin, 0, BINS) memset(&tallies[bin], 0, sizeof *tallies);
  teff_team_barrier(team);
  const teff_index first = g.begin + teff_team_index(team) * BATCH;
  TEFF_TEAM_FOR(team, i, first, first + BATCH < g.end ? first + BATCH : g.end) {
    neutron n = born(g, i);
    while (fly(&n)) {
      teff_team_exact_add(team, &tallies[bin_of(&n)], births_from(&n));
      if (!scatter(&n)) break;
    }
  }
  teff_team_barrier(team);
  TEFF_TEAM_FOR(team, bin, 0, BINS) teff_exact_atomic_join(&births[bin], &tallies[bin]);
}

void follow_generation(uint64_t seed, uint64_t number, teff_range1 neutrons, const double source[BINS],
                       teff_exact_f64 births[BINS]) {
  generation g = {seed, number, {0}, neutrons.begin, neutrons.end};
  const size_t bytes = BINS * sizeof *births;
  const teff_range1 batches = teff_with_team_size(teff_range(0, (g.end - g.begin + BATCH - 1) / BATCH), 128);
  teff_exact_f64 *const tallies = TEFF_NEW_ASYNC(teff_exact_f64, BINS, NULL);
  teff_discrete_create(&g.source, source, BINS);
  teff_parallel_teams(follow_batch, teff_with_scratch(batches, bytes), g, tallies);
  teff_copy(births, tallies, bytes);
  teff_discrete_destroy(&g.source);
  teff_free_async(tallies, NULL);
}
