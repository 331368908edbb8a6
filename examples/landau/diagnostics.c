#include "diagnostics.h"
#include "example.h"

#include <math.h>

/* ---- The census: a reduction for each cell, and then one over the cells ---- */

TEFF_RESULTS(motion, (momentum, teff_sum_f64), (energy, teff_sum_f64), (top_speed, teff_max_f64));

TEFF_KERNEL void add_electron(teff_index i, teff_index cell, motion *sum, plasma p) {
  const double v = velocity(p, electron_at(p, i));
  (void)cell;
  sum->momentum += v;
  sum->energy += v * v / 2;
  teff_max_f64_update(&sum->top_speed, fabs(v));
}

/* Only the part of the momentum that has the wave's shape is kept. */
TEFF_KERNEL void add_cell(teff_index cell, motion *sum, plasma p, const motion *cells) {
  sum->momentum += 2 * sin(wavenumber * p.dx * ((double)cell + 0.5)) * cells[cell].momentum;
  sum->energy += cells[cell].energy;
  teff_max_f64_update(&sum->top_speed, cells[cell].top_speed);
}

census take_census(plasma p) {
  const teff_range1 box = teff_range(0, p.cells);
  motion *const cells = TEFF_NEW_UNINIT_ASYNC(motion, p.cells, NULL);
  motion sum;
  plasma_sort(p);
  teff_parallel_reduce_segments(add_electron, motion, teff_range(0, p.count), box, p.starts, cells, p);
  teff_parallel_reduce(add_cell, motion, box, &sum, p, cells);
  teff_free_async(cells, NULL);

  census found = {0, sum.energy / (double)p.count, sum.momentum / (double)p.count, sum.top_speed};
  teff_copy(&found.field, p.energy, sizeof found.field);
  return found;
}

/* ---- Tracers. Sorting moves the electrons, so a map finds them by id. ---- */

TEFF_KERNEL void choose(teff_index i, teff_index *place, bool final, plasma p, teff_view1_f64 first, int64_t *ids) {
  const electron e = electron_at(p, i);
  if (fabs(fabs(e.v) - exact_frequency / wavenumber) > 1) return;
  if (final) {
    TEFF_AT(first, *place) = e.v;
    ids[*place] = e.id;
  }
  ++*place;
}

TEFF_KERNEL void enter(teff_index place, teff_map places, const int64_t *ids) {
  teff_map_insert(places, ids[place], place);
}

tracers tracers_create(plasma p) {
  tracers t;
  teff_index chosen = 0;
  int64_t *const ids = TEFF_NEW_UNINIT(int64_t, p.count, TEFF_DEVICE);
  teff_view_create(&t.first, "tracers", TEFF_DEVICE, TEFF_LAYOUT_RIGHT, p.count);
  teff_parallel_scan(choose, teff_sum_i64, teff_range(0, p.count), &chosen, p, t.first, ids);
  teff_view_resize(&t.first, chosen);
  teff_map_create(&t.places, chosen);
  teff_parallel_for(enter, teff_range(0, chosen), t.places, ids);
  teff_free(ids);
  return t;
}

TEFF_KERNEL void add_gain(teff_index i, teff_exact_f64 *gain, tracers t, plasma p) {
  const teff_index place = teff_map_find(t.places, p.id[i]);
  if (place < 0) return;
  const double now = velocity(p, electron_at(p, i)), then = TEFF_AT(t.first, place);
  teff_exact_add(gain, (now - then) * (now + then) / 2);
}

double tracers_gain(tracers t, plasma p) {
  teff_exact_f64 gain;
  teff_parallel_reduce(add_gain, teff_sum_exact_f64, teff_range(0, p.count), &gain, t, p);
  return teff_exact_round(&gain) / (double)p.count;
}

void tracers_destroy(tracers *t) {
  teff_map_destroy(&t->places);
  teff_view_destroy(&t->first);
}

/* ---- Phase space ---- */

enum { COLUMNS = 16, LAST_ROW = 4 * RESOLUTION };

TEFF_KERNEL void add_to_picture(teff_index i, plasma p, teff_scatter sums, teff_offset_view2_f64 f) {
  const electron e = electron_at(p, i);
  const cloud x = cloud_at(e.x * COLUMNS / (double)p.cells), v = cloud_at(velocity(p, e) * RESOLUTION);
  const double weight = COLUMNS * RESOLUTION / (double)p.count;
  for (int j = 0; j < 3; j++)
    for (int k = 0; k < 3; k++) {
      const teff_index row = v.node - 1 + j, column = (x.node - 1 + k + COLUMNS) % COLUMNS;
      if (row >= -LAST_ROW && row <= LAST_ROW)
        teff_scatter_add(sums, &TEFF_AT(f, row, column) - f.data, weight * v.share[j] * x.share[k]);
    }
}

TEFF_KERNEL void subtract_mean(teff_index row, teff_index column, teff_offset_view2_f64 f, teff_offset_view2_f64 sums) {
  TEFF_AT(f, row, column) -= TEFF_AT(sums, row, 0) / COLUMNS;
}

teff_offset_view2_f64 find_ripples(plasma p) {
  const teff_range1 rows = teff_range(-LAST_ROW, LAST_ROW + 1), columns = teff_range(0, COLUMNS);
  teff_offset_view2_f64 f, row_sums;
  teff_scatter sums;
  teff_view_create(&f, "phase space", TEFF_DEVICE, TEFF_LAYOUT_RIGHT, rows, columns);
  teff_view_create(&row_sums, "row sums", TEFF_DEVICE, TEFF_LAYOUT_RIGHT, rows, teff_range(0, 1));
  teff_scatter_create(&sums, f.extent[0] * f.extent[1]);
  teff_parallel_for(add_to_picture, teff_range(0, p.count), p, sums, f);
  teff_scatter_contribute(sums, f.data);
  teff_view_reduce(row_sums, f, teff_sum_f64);
  teff_parallel_for_2d(subtract_mean, rows, columns, f, row_sums);
  teff_scatter_destroy(&sums);
  teff_view_destroy(&row_sums);
  return f;
}

TEFF_KERNEL void add_hash(teff_index i, uint64_t *hash, plasma p) {
  const electron e = electron_at(p, i);
  *hash += example_hash_term(2 * e.id, e.x) + example_hash_term(2 * e.id + 1, e.v);
}

uint64_t find_hash(plasma p) {
  uint64_t hash = 0;
  teff_parallel_reduce(add_hash, teff_sum_u64, teff_range(0, p.count), &hash, p);
  return hash;
}
