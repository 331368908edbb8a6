/* The particle-in-cell method. Many electrons add their charge to each node at once. The sums are exact, so the field
   does not depend on the backend, the threads or even the electrons' order. */
#include "plasma.h"

#include <math.h>

enum { COEFFICIENTS = 2 * MODES, TEAM_NODES = 16, BATCH = 8192, CHUNK = 256, TALLIES = 512 };

TEFF_KERNEL void deposit(plasma p, double x) {
  const cloud c = cloud_at(x);
  const double weight = (double)p.cells / (double)p.count; /* for a mean density of 1 */
  for (int k = 0; k < 3; k++) teff_scatter_add(p.charge, c.node + k, weight * c.share[k]);
}

TEFF_KERNEL double wrapped(plasma p, double x) { return x - (double)p.cells * floor(x * (1 / (double)p.cells)); }

/* A team gathers its charge in scratch, which is far cheaper to add to than a scatter. Each term is cut into a coarse
   part and a fine one, both so short that a batch's sums of them are never rounded, and so have no order either. A
   term that is too small for that goes straight to the scatter. */
typedef struct {
  double coarse, fine;
} tally;

TEFF_KERNEL void deposit_in_team(teff_team team, plasma p, double x, tally *tallies) {
  const cloud c = cloud_at(x);
  const double weight = (double)p.cells / (double)p.count, large = 2 * BATCH * weight;
  if ((uint32_t)c.node > TALLIES - 3 || c.share[0] < 0x1p-23 || c.share[2] < 0x1p-23) {
    deposit(p, x);
    return;
  }
  for (int k = 0; k < 3; k++) {
    const double term = weight * c.share[k], coarse = (term + large) - large;
    teff_team_add(team, &tallies[c.node + k].coarse, coarse);
    teff_team_add(team, &tallies[c.node + k].fine, term - coarse);
  }
}

TEFF_KERNEL void push_batch(teff_team team, plasma p, double *restrict x, double *restrict v,
                            const double *restrict field) {
  tally *const tallies = (tally *)teff_team_scratch(team);
  const teff_index nodes = p.cells + 3 < TALLIES ? p.cells + 3 : TALLIES;
  const teff_index begin = BATCH * teff_team_index(team), end = begin + BATCH < p.count ? begin + BATCH : p.count;
  const double kick = *p.step == 1 ? p.dt / 2 : p.dt; /* the first is half as long */
  TEFF_TEAM_FOR(team, node, 0, nodes) tallies[node] = (tally){0, 0};
  teff_team_barrier(team);
  for (teff_index first = begin; first < end; first += CHUNK) {
    const teff_index last = first + CHUNK < end ? first + CHUNK : end;
    TEFF_TEAM_FOR(team, i, first, last) { /* apart from the charge, so that it vectorises */
      v[i] += kick * acceleration(field, x[i]);
      x[i] = wrapped(p, x[i] + p.dt / p.dx * v[i]);
    }
    TEFF_TEAM_FOR(team, i, first, last) deposit_in_team(team, p, x[i], tallies);
  }
  teff_team_barrier(team);
  TEFF_TEAM_FOR(team, node, 0, nodes) {
    teff_scatter_add(p.charge, node, tallies[node].coarse);
    teff_scatter_add(p.charge, node, tallies[node].fine);
  }
}

/* ---- Gauss's law, by Fourier modes. A ghost has its node's phase, so it needs no copying. ---- */

TEFF_KERNEL void phase(plasma p, teff_index node, teff_index waves, double *sine, double *cosine) {
  teff_sincospi((double)(2 * waves * node) / (double)p.cells, sine, cosine);
}

TEFF_KERNEL void add_to_mode(teff_index node, teff_index m, double *coefficient, plasma p) {
  double sine, cosine;
  phase(p, node, m / 2 + 1, &sine, &cosine);
  *coefficient += TEFF_AT(p.density, node) * (m % 2 ? sine : cosine) * 2 / (double)p.cells;
}

/* Three levels: a team has some nodes, each of its members takes one, and a member's lanes share the modes. */
TEFF_KERNEL void add_mode(teff_index m, double *field, plasma p, teff_index node) {
  double sine, cosine;
  phase(p, node, m + 1, &sine, &cosine);
  *field += (p.modes[2 * m + 1] * cosine - p.modes[2 * m] * sine) / (wavenumber * (double)(m + 1));
}

TEFF_KERNEL void set_node(teff_index node, double *energy, teff_team team, plasma p) {
  double field;
  teff_vector_reduce(team, add_mode, teff_sum_f64, teff_range(0, MODES), &field, p, node);
  if (teff_vector_leader(team)) TEFF_AT(p.field, node) = field;
  if (node >= 0 && node < p.cells) *energy += field * field / 2 / (double)p.cells;
}

TEFF_KERNEL void set_nodes(teff_team team, double *energy, plasma p) {
  const teff_index first = TEAM_NODES * teff_team_index(team) - 1;
  const teff_index end = first + TEAM_NODES < p.cells + 2 ? first + TEAM_NODES : p.cells + 2;
  teff_team_reduce(team, set_node, teff_sum_f64, teff_range(first, end), energy, team, p);
}

TEFF_KERNEL void note_wave(teff_index i, plasma p) { p.history[p.step[i]++] = p.modes[0] / wavenumber; }

static void solve(plasma p) {
  const teff_range1 nodes = teff_view_range(p.density, 0);
  const teff_range1 teams = teff_with_team_size(teff_range(0, (p.field.extent[0] - 1) / TEAM_NODES + 1), TEAM_NODES);
  teff_view_fill(p.density, 0);
  teff_scatter_contribute(p.charge, p.density.data);
  teff_parallel_reduce_array_async(add_to_mode, teff_sum_f64, nodes, teff_range(0, COEFFICIENTS), p.modes, p);
  teff_parallel_teams_reduce_async(set_nodes, teff_sum_f64, teff_with_vector_length(teams, MODES), p.energy, p);
  teff_parallel_for(note_wave, teff_range(0, 1), p);
}

void plasma_advance(plasma p) {
  const teff_range1 batches = teff_with_team_size(teff_range(0, (p.count + BATCH - 1) / BATCH), CHUNK);
  teff_parallel_teams(push_batch, teff_with_scratch(batches, TALLIES * sizeof(tally)), p, p.x, p.v, p.field.data);
  solve(p);
}

/* ---- Sorting by cell ---- */

/* Rounding may leave x at either end of the box. */
TEFF_KERNEL void find_cell(teff_index i, plasma p, int32_t *cells) {
  cells[i] = (int32_t)((teff_f64_to_i64_rd(p.x[i]) + p.cells) % p.cells);
}

TEFF_KERNEL void gather(teff_index i, plasma p, const teff_index *order, electron *sorted) {
  sorted[i] = electron_at(p, order[i]);
}

TEFF_KERNEL void put_back(teff_index i, plasma p, const electron *sorted) {
  p.x[i] = sorted[i].x, p.v[i] = sorted[i].v, p.id[i] = sorted[i].id;
}

void plasma_sort(plasma p) {
  int32_t *const cells = TEFF_NEW_UNINIT_ASYNC(int32_t, p.count, NULL);
  teff_index *const order = TEFF_NEW_UNINIT_ASYNC(teff_index, p.count, NULL);
  electron *const sorted = TEFF_NEW_UNINIT_ASYNC(electron, p.count, NULL);
  teff_parallel_for(find_cell, teff_range(0, p.count), p, cells);
  teff_bin_async(cells, p.count, p.cells, NULL, p.starts, order, NULL);
  teff_parallel_for(gather, teff_range(0, p.count), p, order, sorted);
  teff_parallel_for(put_back, teff_range(0, p.count), p, sorted);
  teff_free_async(cells, NULL);
  teff_free_async(order, NULL);
  teff_free_async(sorted, NULL);
}

/* ---- Starting ---- */

/* `even` is spread evenly from 0 to 1. A small shift makes the density 1 + amplitude cos(kx). */
TEFF_KERNEL void place(teff_index i, plasma p, double amplitude, double even, double v) {
  const double x = wrapped(p, (double)p.cells * (even - amplitude / (2 * pi) * sin(2 * pi * even)));
  p.x[i] = x, p.v[i] = v, p.id[i] = i;
  deposit(p, x);
}

/* The velocities are the Maxwellian's quantiles, and the golden ratio spreads each range of them over the box. */
TEFF_KERNEL void place_quietly(teff_index i, plasma p, double amplitude) {
  const double even = 0x1p-53 * (double)((uint64_t)i * UINT64_C(0x9E3779B97F4A7C15) >> 11);
  place(i, p, amplitude, even, teff_normcdfinv(((double)i + 0.5) / (double)p.count));
}

TEFF_KERNEL void place_as_drawn(teff_index i, plasma p, double amplitude, const double *draws) {
  place(i, p, amplitude, draws[i], draws[p.count + i]);
}

static void place_randomly(plasma p, double amplitude, uint64_t seed) {
  double *const draws = TEFF_NEW_UNINIT(double, 2 * p.count, TEFF_DEVICE);
  teff_generator *generator = NULL;
  teff_generator_create(&generator, TEFF_MT19937);
  teff_generator_set_seed(generator, seed);
  teff_generate_uniform_f64(generator, draws, p.count);
  teff_generate_normal_f64(generator, draws + p.count, p.count, 0, 1);
  teff_parallel_for(place_as_drawn, teff_range(0, p.count), p, amplitude, draws);
  teff_generator_destroy(generator);
  teff_free(draws);
}

void plasma_create(plasma *p, int64_t steps, double amplitude, uint64_t seed) {
  p->dx = 2 * pi / wavenumber / (double)p->cells;
  p->x = TEFF_NEW(double, p->count, TEFF_DEVICE);
  p->v = TEFF_NEW(double, p->count, TEFF_DEVICE);
  p->id = TEFF_NEW(int64_t, p->count, TEFF_DEVICE);
  p->starts = TEFF_NEW(teff_index, p->cells + 1, TEFF_DEVICE);
  teff_view_create(&p->density, "density", TEFF_DEVICE, TEFF_LAYOUT_RIGHT, teff_range(-1, p->cells + 2));
  teff_view_create(&p->field, "field", TEFF_DEVICE, TEFF_LAYOUT_RIGHT, teff_range(-1, p->cells + 2));
  teff_scatter_create(&p->charge, p->density.extent[0]);
  p->modes = TEFF_NEW(double, COEFFICIENTS, TEFF_DEVICE);
  p->energy = TEFF_NEW(double, 1, TEFF_DEVICE);
  p->history = TEFF_NEW(double, steps + 1, TEFF_PINNED);
  p->step = TEFF_NEW(teff_index, 1, TEFF_DEVICE);
  if (seed)
    place_randomly(*p, amplitude, seed);
  else
    teff_parallel_for(place_quietly, teff_range(0, p->count), *p, amplitude);
  solve(*p);
}

void plasma_destroy(plasma *p) {
  teff_free(p->x);
  teff_free(p->v);
  teff_free(p->id);
  teff_free(p->starts);
  teff_scatter_destroy(&p->charge);
  teff_view_destroy(&p->density);
  teff_view_destroy(&p->field);
  teff_free(p->modes);
  teff_free(p->energy);
  teff_free(p->history);
  teff_free(p->step);
}
