/* A generation of neutrons: with plain sums beside hand-written code, and as the example has it, with exact sums. */
#include "jobs.h"
#include "peers.h"

#include <bench.h>

typedef struct {
  generation g;
  alias_column *source;
  double *births;
  teff_exact_f64 *exact_births;
} slab;

TEFF_KERNEL void follow_batch_plainly(teff_team team, generation g, double *births) {
  double *const tallies = (double *)teff_team_scratch(team);
  TEFF_TEAM_FOR(team, bin, 0, BINS) tallies[bin] = 0;
  teff_team_barrier(team);
  const teff_index first = g.begin + teff_team_index(team) * BATCH;
  TEFF_TEAM_FOR(team, i, first, first + BATCH < g.end ? first + BATCH : g.end) {
    neutron n = born(g, i);
    while (fly(&n)) {
      teff_team_add(team, &tallies[bin_of(&n)], births_from(&n));
      if (!scatter(&n)) break;
    }
  }
  teff_team_barrier(team);
  TEFF_TEAM_FOR(team, bin, 0, BINS) teff_atomic_add(&births[bin], tallies[bin]);
}

static void plain_generation(void *context) {
  const slab *const s = (const slab *)context;
  const teff_range1 batches = teff_with_team_size(batches_of(s->g), 256);
  teff_parallel_teams(follow_batch_plainly, teff_with_scratch(batches, BINS * sizeof(double)), s->g, s->births);
}

static void exact_generation(void *context) {
  const slab *const s = (const slab *)context;
  const teff_range1 batches = teff_with_scratch(batches_of(s->g), BINS * sizeof(teff_exact_f64));
  teff_parallel_teams(follow_batch, batches, s->g, s->exact_births);
}

#ifdef HAS_PEERS
static void hand_generation(void *context) {
  const slab *const s = (const slab *)context;
  peer_generation(s->g.seed, s->g.number, s->g.end, s->source, s->births);
}
#endif

static double births_from_job(bench_job job, slab *s) {
  double births[BINS], total = 0;
  teff_fill(s->births, 0.0, BINS);
  teff_fence();
  job(s);
  teff_fence();
  teff_copy(births, s->births, sizeof births);
  for (int bin = 0; bin < BINS; bin++) total += births[bin];
  return total;
}

void time_transport(void) {
  if (!bench_selected("neutron generation, plain sums, exact sums")) return;
  /* A source that falls in a straight line, so each outer bin's alias is its mirror image among the inner. */
  double weights[BINS];
  alias_column columns[BINS];
  for (int bin = 0; bin < BINS; bin++) {
    weights[bin] = 1.25 - 0.5 * bin / (BINS - 1);
    columns[bin].keep = weights[bin];
    columns[bin].alias = BINS - 1 - bin;
  }
  slab s = {{2026, 1, {0}, 0, bench_on_gpu() ? 1 << 26 : 1 << 20},
            TEFF_NEW(alias_column, BINS, TEFF_DEVICE),
            TEFF_NEW(double, BINS, TEFF_DEVICE),
            TEFF_NEW(teff_exact_f64, BINS, TEFF_DEVICE)};
  teff_discrete_create(&s.g.source, weights, BINS);
  teff_copy(s.source, columns, sizeof columns);
  const bench_job hand = PEER(hand_generation);
  if (hand) require_close("k", births_from_job(hand, &s), births_from_job(plain_generation, &s), 0.004);
  const char *const peer = bench_on_gpu() ? "CUDA with cuRAND" : "OpenMP";
  bench_run((bench_row){"neutron generation, plain sums", peer, plain_generation, hand, 0, 1.05}, &s);
  bench_run((bench_row){"neutron generation, exact sums", "plain sums", exact_generation, plain_generation, 0, 0}, &s);
  teff_discrete_destroy(&s.g.source);
  teff_free(s.source);
  teff_free(s.births);
  teff_free(s.exact_births);
}
