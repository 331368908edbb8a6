/* The particle-in-cell method. Many electrons add their charge to each node at once. The sums are exact, so the field
   does not depend on the backend, the threads or even the electrons' order. */
#include "plasma.h"

#include <math.h>

enum { COEFFICIENTS = 2 * MODES, TEAM_NODES = 16 };

TEFF_KERNEL void deposit(plasma p, double x) {
  const cloud c = cloud_at(x);
  for (int k = 0; k < 3; k++) teff_scatter_add(p.charge, c.node + k, p.weight * c.share[k] * p.unit);
}

TEFF_KERNEL double wrapped(plasma p, double x) { return x - (double)p.cells * floor(x * p.inverse_cells); }

/* ---- Pushing. A team gathers its electrons' charge in scratch, which is far cheaper to add to than a scatter. It
   keeps each node's sum as whole digits, down to 2^-75, so nothing is rounded there either. ---- */

/* These change only the speed. A CPU vectorises over a run of electrons, and a GPU's fast atomics have 32 bits. */
#ifdef TEFF_BACKEND_OPENMP
enum { RUN = 256, DIGITS = 2 };
typedef int64_t digit;
#else
enum { RUN = 1, DIGITS = 4 };
typedef int32_t digit;
#endif

/* Fewer than 2^13 electrons cannot overflow a digit. Nodes past the tallies are left to the scatter. */
enum { BATCH = 31 * 256, TALLIES = 500, DIGIT_BITS = 76 / DIGITS };

typedef struct {
  digit tallies[DIGITS][TALLIES];
  uint32_t misfits[BATCH / 32]; /* a bit for each electron that is left to the scatter, so that no other waits for it */
} scratch;

TEFF_KERNEL double place_value(int d) { return teff_u64_as_f64((uint64_t)(1024 - DIGIT_BITS * (d + 1)) << 52); }

/* Cuts the three shares into digits, and gives their first node, or -1 if they do not fit. Adding a large number rounds
   a small one to a multiple of the place's value, and leaves that multiple in the low bits. */
TEFF_KERNEL __attribute__((always_inline)) int32_t cut(plasma p, double x, digit digits[3][DIGITS][RUN], teff_index n) {
  const cloud c = cloud_at(x);
  double lost = 0;
  for (int k = 0; k < 3; k++) {
    double rest = p.weight * c.share[k];
    for (int d = 0; d < DIGITS; d++) {
      const double large = 0x1.8p52 * place_value(d), sum = rest + large;
      digits[k][d][n] = (digit)(teff_f64_as_i64(sum) - teff_f64_as_i64(large));
      rest -= sum - large;
    }
    lost += fabs(rest);
  }
  const bool fits = (lost == 0) & (c.node <= TALLIES - 3);
  return fits ? c.node : -1;
}

/* Each half of the digits fits a double. The upper lends to the lower, since a scatter is fastest with terms of like
 * size. */
TEFF_KERNEL void pass_on(plasma p, teff_index node, digit tallies[DIGITS][TALLIES]) {
  double halves[] = {-0x1p-24, 0x1p-24};
  for (int d = 0; d < DIGITS; d++) halves[2 * d / DIGITS] += (double)tallies[d][node] * place_value(d);
  for (int h = 0; h < 2; h++) teff_scatter_add(p.charge, node, halves[h] * p.unit);
}

TEFF_KERNEL void push_batch(teff_team team, plasma p, double *restrict x, double *restrict v,
                            const double *restrict field) {
  scratch *const s = (scratch *)teff_team_scratch(team);
  const teff_index nodes = p.cells + 3 < TALLIES ? p.cells + 3 : TALLIES;
  const teff_index begin = BATCH * teff_team_index(team), size = p.count - begin < BATCH ? p.count - begin : BATCH;
  const double kick = *p.step == 1 ? p.dt / 2 : p.dt; /* the first is half as long */
  TEFF_TEAM_FOR(team, node, 0, nodes) {
    for (int d = 0; d < DIGITS; d++) s->tallies[d][node] = 0;
  }
  TEFF_TEAM_FOR(team, word, 0, BATCH / 32) s->misfits[word] = 0;
  teff_team_barrier(team);
  TEFF_TEAM_FOR(team, run, 0, (size + RUN - 1) / RUN) {
    const teff_index first = begin + run * RUN, count = RUN > 1 && size - run * RUN < RUN ? size % RUN : RUN;
    digit digits[3][DIGITS][RUN];
    double landed[RUN];
    int32_t node[RUN];
    for (teff_index n = 0; n < count; n++) {
      const double old_x = x[first + n], old_v = v[first + n];
      const double new_v = old_v + kick * acceleration(field, old_x), new_x = wrapped(p, old_x + p.pace * new_v);
      x[first + n] = landed[n] = new_x, v[first + n] = new_v;
    }
    for (teff_index n = 0; n < count; n++) node[n] = cut(p, landed[n], digits, n);
    for (teff_index n = 0; n < count; n++) {
      if (node[n] < 0) {
        const uint32_t place = (uint32_t)(run * RUN + n);
        teff_team_add(team, &s->misfits[place / 32], 1u << place % 32);
        continue;
      }
      for (int k = 0; k < 3; k++)
        for (int d = 0; d < DIGITS; d++) teff_team_add(team, &s->tallies[d][node[n] + k], digits[k][d][n]);
    }
  }
  teff_team_barrier(team);
  TEFF_TEAM_FOR(team, word, 0, BATCH / 32) {
    for (uint32_t bits = s->misfits[word], bit = 0; bits; bits /= 2, bit++)
      if (bits % 2) deposit(p, x[begin + 32 * word + bit]);
  }
  TEFF_TEAM_FOR(team, node, 0, nodes) pass_on(p, node, s->tallies);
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
  const teff_range1 batches = teff_with_team_size(teff_range(0, (p.count + BATCH - 1) / BATCH), 256);
  teff_parallel_teams(push_batch, teff_with_scratch(batches, sizeof(scratch)), p, p.x, p.v, p.field.data);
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
  p->pace = p->dt / p->dx;
  p->inverse_cells = 1 / (double)p->cells;
  int exponent;
  p->weight = frexp((double)p->cells / (double)p->count, &exponent);
  p->unit = ldexp(1, exponent);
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
