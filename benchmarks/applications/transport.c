/* Neutron transport: a generation, from the births of the last one to its own. */
#include "jobs.h"

#include <neutron_transport/slab.h>

#include <math.h>

typedef struct {
  uint64_t number;
  double source[BINS], peer_source[PEERS][BINS];
  peer_slab of_peers;
} slabs;

static double total_of(const double *source) {
  double total = 0;
  for (int bin = 0; bin < BINS; bin++) total += source[bin];
  return total;
}

static void in_teff(void *context) {
  slabs *const s = context;
  teff_exact_f64 births[BINS];
  follow_generation(2026, s->number++, teff_range(0, s->of_peers.neutrons), s->source, births);
  for (int bin = 0; bin < BINS; bin++) s->source[bin] = teff_exact_round(&births[bin]);
}

/* Vose's method: each short column is topped up from a tall one. */
static void make_alias_table(const double *source, alias_column *columns) {
  int shorts[BINS], talls[BINS], short_count = 0, tall_count = 0;
  const double scale = BINS / total_of(source);
  for (int bin = 0; bin < BINS; bin++) {
    columns[bin] = (alias_column){source[bin] * scale, bin};
    *(columns[bin].keep < 1 ? &shorts[short_count++] : &talls[tall_count++]) = bin;
  }
  while (short_count && tall_count) {
    const int low = shorts[--short_count], tall = talls[tall_count - 1];
    columns[low].alias = tall;
    if ((columns[tall].keep -= 1 - columns[low].keep) < 1) shorts[short_count++] = talls[--tall_count];
  }
}

static void by_peer(void *context, int which) {
  slabs *const s = context;
  alias_column columns[BINS];
  make_alias_table(s->peer_source[which], columns);
  s->of_peers.number++;
  peers[which]->follow_neutrons(&s->of_peers, columns, s->peer_source[which]);
}

void time_transport(const char *name) {
  const int neutrons = bench_on_gpu() ? 1 << 26 : 1 << 20;
  slabs s = {.of_peers = {neutrons, 0, TEFF_NEW(alias_column, BINS, TEFF_DEVICE), TEFF_NEW(double, BINS, TEFF_DEVICE)}};
  /* A steep source, so that k shows whether it was drawn from rightly. */
  for (int bin = 0; bin < BINS; bin++) s.source[bin] = s.peer_source[0][bin] = s.peer_source[1][bin] = BINS - bin;
  in_teff(&s);
  for (int which = 0; which < PEERS; which++) {
    if (!peers[which]) continue;
    by_peer(&s, which);
    require_close("k", which, total_of(s.peer_source[which]) / neutrons, total_of(s.source) / neutrons,
                  7 / sqrt(neutrons));
  }
  time_application((application){name, in_teff, by_peer, &s, {0, 0}});
  teff_free(s.of_peers.source);
  teff_free(s.of_peers.births);
}
