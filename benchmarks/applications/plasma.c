/* Landau damping: a time step. */
#include "jobs.h"

#include <landau/plasma.h>

enum { CHECKED_STEPS = 3, MOST_STEPS = 1 << 20, PHASES = PEER_NODES * 2 * PEER_MODES };

typedef struct {
  teff_graph *step;
  peer_plasma of_peer[PEERS];
} plasmas;

static void in_teff(void *context) { teff_graph_launch(((plasmas *)context)->step, NULL); }

static void by_peer(void *context, int which) {
  peer_plasma *const p = &((plasmas *)context)->of_peer[which];
  p->step++;
  peers[which]->push_electrons(p);
}

/* All of its arrays are one block. */
static peer_plasma create_peer(plasma p) {
  double *const x = TEFF_NEW(double, 2 * (p.count + PEER_NODES + PEER_MODES) + PHASES + 1, TEFF_DEVICE);
  double *const phases = x + 2 * p.count, *const density = phases + PHASES, *const field = density + PEER_NODES;
  double *const energy = field + PEER_NODES, pairs[PHASES], *pair = pairs;
  for (int node = -1; node < PEER_NODES - 1; node++)
    for (int waves = 1; waves <= PEER_MODES; waves++, pair += 2)
      teff_sincospi(2.0 * waves * node / PEER_CELLS, &pair[1], &pair[0]);
  teff_copy(phases, pairs, sizeof pairs);
  teff_copy(x, p.x, (size_t)p.count * sizeof *x);
  teff_copy(x + p.count, p.v, (size_t)p.count * sizeof *x);
  teff_copy(field, p.field.data, PEER_NODES * sizeof *field);
  return (peer_plasma){(int)p.count, 0,       p.dt,  p.pace, wavenumber, x,
                       x + p.count,  density, field, phases, energy + 1, energy};
}

static double value_at(const double *place) {
  double value;
  teff_fence();
  teff_copy(&value, place, sizeof value);
  return value;
}

void time_plasma(const char *name) {
  plasma p = {.count = bench_on_gpu() ? 1 << 24 : 1 << 22, .cells = PEER_CELLS, .dt = 0.05};
  plasma_create(&p, MOST_STEPS, 0.01, 0);
  plasmas all = {0};
  for (int which = 0; which < PEERS; which++)
    if (peers[which]) all.of_peer[which] = create_peer(p);
  teff_graph_begin(NULL);
  plasma_advance(p);
  teff_graph_end(NULL, &all.step);
  for (int n = 0; n < CHECKED_STEPS; n++) in_teff(&all);
  const double energy = value_at(p.energy);
  for (int which = 0; which < PEERS; which++) {
    if (!peers[which]) continue;
    for (int n = 0; n < CHECKED_STEPS; n++) by_peer(&all, which);
    require_close("the field's energy", which, value_at(all.of_peer[which].energy), energy, 1e-8);
  }
  time_application((application){name, in_teff, by_peer, &all, {4.0 * sizeof(double) * (double)p.count, 0}});
  for (int which = 0; which < PEERS; which++) teff_free(all.of_peer[which].x);
  teff_graph_destroy(all.step);
  plasma_destroy(&p);
}
