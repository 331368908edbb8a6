/* Molecular dynamics: enough steps to list the neighbours several times. */
#include "jobs.h"

#include <molecular_dynamics/fluid.h>

enum { STEPS = 40 };

typedef struct {
  fluid f;
  teff_index step;
  peer_fluid of_peer[PEERS];
} fluids;

static void in_teff(void *context) {
  fluids *const all = context;
  for (int n = 0; n < STEPS; n++) fluid_advance(all->f, ++all->step);
}

static void by_peer(void *context, int which) {
  peer_fluid *const f = &((fluids *)context)->of_peer[which];
  for (int n = 0; n < STEPS; n++) peers[which]->move_atoms(f, ++f->step == 1);
}

/* The positions, the velocities and the forces, as a peer lays them out. The caller frees them. */
static double *state_of(fluid f) {
  const size_t bytes = 3 * (size_t)f.count * sizeof(double);
  vector *const v = TEFF_NEW_UNINIT(vector, 2 * f.count, TEFF_HOST), *const a = v + f.count;
  double *const state = TEFF_NEW_UNINIT(double, 9 * f.count, TEFF_HOST);
  teff_copy(state, f.x, bytes);
  teff_copy(v, f.velocity, bytes);
  teff_copy(a, f.force, bytes);
  for (teff_index i = 0; i < f.count; i++) {
    const double parts[] = {v[i].x, v[i].y, v[i].z, a[i].x, a[i].y, a[i].z};
    for (int k = 0; k < 6; k++) state[(3 + k) * f.count + i] = parts[k];
  }
  teff_free(v);
  return state;
}

static peer_fluid create_peer(fluid f, const double *state) {
  const teff_index n = f.count, cells = (teff_index)f.cells * f.cells * f.cells;
  double *const reals = TEFF_NEW(double, 15 * n, TEFF_DEVICE);
  int *const integers = TEFF_NEW(int, (PEER_NEIGHBOURS + 3) * n + 2 * cells, TEFF_DEVICE);
  int *const rest = integers + PEER_NEIGHBOURS * n;
  teff_copy(reals, state, 9 * (size_t)n * sizeof *state);
  return (peer_fluid){.count = (int)n,
                      .cells = f.cells,
                      .side = f.side,
                      .inverse_side = f.inverse_side,
                      .temperature = f.temperature,
                      .dt = f.dt,
                      .skin = f.skin,
                      .damping = f.damping,
                      .position = reals,
                      .velocity = reals + 3 * n,
                      .force = reals + 6 * n,
                      .listed_at = reals + 9 * n,
                      .spare = reals + 12 * n,
                      .neighbours = integers,
                      .neighbour_count = rest,
                      .cell_of = rest + n,
                      .rank = rest + 2 * n,
                      .cell_size = rest + 3 * n,
                      .cell_start = rest + 3 * n + cells};
}

static double mean_square(const double *values, teff_index count) {
  double sum = 0;
  for (teff_index i = 0; i < count; i++) sum += values[i] * values[i];
  return sum / (double)count;
}

void time_dynamics(const char *name) {
  fluids all = {.f = {.temperature = 0.85, .dt = 0.005, .skin = 0.4, .damping = teff_exp(-0.005), .seed = 2026}};
  fluid_create(&all.f, bench_on_gpu() ? 48 : 20, 0.776);
  const teff_index n = 3 * all.f.count;
  double *const start = state_of(all.f);
  in_teff(&all);
  double *const ours = state_of(all.f), *const theirs = TEFF_NEW_UNINIT(double, 3 * n, TEFF_HOST);
  for (int which = 0; which < PEERS; which++) {
    if (!peers[which]) continue;
    all.of_peer[which] = create_peer(all.f, start);
    teff_fence();
    by_peer(&all, which);
    teff_fence();
    teff_copy(theirs, all.of_peer[which].position, 3 * (size_t)n * sizeof *theirs);
    /* The noise differs, and the tolerances are some five standard errors. */
    require_close("the temperature", which, mean_square(theirs + n, n), mean_square(ours + n, n), 0.03);
    require_close("the mean square force", which, mean_square(theirs + 2 * n, n), mean_square(ours + 2 * n, n), 0.08);
  }
  teff_free(start);
  teff_free(ours);
  teff_free(theirs);
  time_application((application){name, in_teff, by_peer, &all, {0, 0}});
  for (int which = 0; which < PEERS; which++) {
    teff_free(all.of_peer[which].position);
    teff_free(all.of_peer[which].neighbours);
  }
  fluid_destroy(&all.f);
}
