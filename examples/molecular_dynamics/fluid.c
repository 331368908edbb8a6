/* The fluid's motion. It is chaotic, so it stays the same on every backend only because no bit ever differs: the sort
   is stable, a team sums an atom's forces in a fixed order, and the noise is a function of the seed, the atom and the
   step. */
#include "fluid.h"

enum { MAX_NEIGHBOURS = 256, BATCH = 64 };

TEFF_FIELDWISE_REDUCER(vector_sum, vector, teff_sum_f64);

TEFF_KERNEL void set_position(fluid f, teff_index i, vector r) { f.x[i] = r.x, f.y[i] = r.y, f.z[i] = r.z; }

/* Velocities from Maxwell's distribution. An atom's id is its stream, and each step has its own block of that. */
TEFF_KERNEL vector thermal_velocity(fluid f, teff_index id, teff_index step) {
  teff_philox4x32_10 rng;
  teff_rng_init(&rng, f.seed, id, 4 * step);
  const teff_f32x4 normal = teff_rng_normal4_f32(&rng);
  return scaled(sqrt(f.temperature), (vector){normal.x, normal.y, normal.z});
}

/* A face-centred cubic crystal of `edge`^3 unit cells, with four atoms in each. */
TEFF_KERNEL void place(teff_index i, fluid f, teff_index edge) {
  const teff_index unit = i / 4, a = i % 2, b = i / 2 % 2;
  const teff_index x = 2 * (unit % edge) + a, y = 2 * (unit / edge % edge) + b, z = 2 * (unit / edge / edge) + (a ^ b);
  set_position(f, i, scaled(f.side / (double)(2 * edge), (vector){(double)x + 0.5, (double)y + 0.5, (double)z + 0.5}));
  f.velocity[i] = thermal_velocity(f, i, 0);
  f.id[i] = (int32_t)i;
}

/* ---- Cell lists, and from them each atom's neighbours within the cutoff plus the skin ---- */

/* Brings a coordinate back into the box, and gives its layer of cells. */
TEFF_KERNEL int32_t wrap(double *x, fluid f) {
  const double fraction = *x / f.side - floor(*x / f.side);
  *x = fraction * f.side;
  return teff_f64_to_i32_rd(fraction * f.cells) % f.cells;
}

TEFF_KERNEL void find_cell(teff_index i, fluid f) {
  f.cell_of[i] = wrap(&f.x[i], f) + f.cells * (wrap(&f.y[i], f) + f.cells * wrap(&f.z[i], f));
  f.order[i] = (int32_t)i;
  teff_atomic_add(&f.cell_size[f.cell_of[i]], 1);
}

TEFF_KERNEL void start_cell(teff_index cell, int32_t *atoms_before, bool final, fluid f) {
  if (final) f.cell_start[cell] = *atoms_before;
  *atoms_before += f.cell_size[cell];
}

/* The sorted atoms pass through arrays whose old contents are no longer needed. */
TEFF_KERNEL void gather(teff_index i, fluid f) {
  const int32_t from = f.order[i];
  f.listed_at[i] = position(f, from);
  f.force[i] = f.velocity[from];
  f.order[i] = f.id[from];
}

TEFF_KERNEL void put_back(teff_index i, fluid f) {
  set_position(f, i, f.listed_at[i]);
  f.velocity[i] = f.force[i];
  f.id[i] = f.order[i];
}

/* The place of the lowest 1 is the exponent of that bit alone. */
TEFF_KERNEL int32_t lowest_bit(uint64_t bits) {
  return (int32_t)(teff_f64_as_u64((double)(bits & -bits)) >> 52) - 1023;
}

/* Appends those of the atoms [first, end) that are near atom i to its row, and gives the row's new length. */
TEFF_KERNEL int32_t list_batch(fluid f, teff_index i, int32_t first, int32_t end, int32_t found) {
  uint64_t near = 0; /* a bit for each, so that the loop has no branch and vectorises */
  for (teff_index n = 0; n < end - first; n++) {
    const vector d = separation(f, position(f, i), first + (int32_t)n);
    near |= (uint64_t)(dot(d, d) < (cutoff + f.skin) * (cutoff + f.skin)) << n;
  }
  for (; near && found < MAX_NEIGHBOURS; near &= near - 1) {
    const int32_t j = first + lowest_bit(near);
    if (j != i) TEFF_AT(f.neighbours, i, found++) = j;
  }
  return found;
}

TEFF_KERNEL void list_neighbours(teff_index i, fluid f) {
  const int32_t m = f.cells, home = f.cell_of[i], span = m < 3 ? m : 3; /* so that no cell is visited twice */
  int32_t found = 0;
  for (int32_t z = home / m / m + m - 1, last_z = z + span; z < last_z; z++)
    for (int32_t y = home / m % m + m - 1, last_y = y + span; y < last_y; y++)
      for (int32_t x = home % m + m - 1, last_x = x + span; x < last_x; x++) {
        const int32_t cell = x % m + m * (y % m + m * (z % m)), end = f.cell_start[cell] + f.cell_size[cell];
        for (int32_t first = f.cell_start[cell]; first < end; first += BATCH)
          found = list_batch(f, i, first, end - first < BATCH ? end : first + BATCH, found);
      }
  if (found == MAX_NEIGHBOURS) teff_kernel_fail("too many neighbours for the atom", f.id[i]);
  f.neighbour_count[i] = found;
}

static void rebuild_lists(fluid f) {
  const teff_index cells = (teff_index)f.cells * f.cells * f.cells;
  teff_fill(f.cell_size, 0, cells);
  teff_parallel_for(find_cell, teff_range(0, f.count), f);
  teff_sort_by_key(f.cell_of, f.order, f.count);
  teff_parallel_scan(start_cell, teff_sum_i32, teff_range(0, cells), NULL, f);
  teff_parallel_for(gather, teff_range(0, f.count), f);
  teff_parallel_for(put_back, teff_range(0, f.count), f);
  teff_parallel_for(list_neighbours, teff_range(0, f.count), f);
}

/* ---- A step of Leimkuhler and Matthews's BAOAB scheme: kick, drift, thermostat, drift, kick ---- */

TEFF_KERNEL void move(teff_index i, double *farthest_squared, fluid f, teff_index step) {
  const vector before = plus(f.velocity[i], f.dt / 2, f.force[i]), noise = thermal_velocity(f, f.id[i], step);
  const vector after = plus(scaled(f.damping, before), sqrt(1 - f.damping * f.damping), noise);
  const vector r = plus(plus(position(f, i), f.dt / 2, before), f.dt / 2, after), strayed = plus(r, -1, f.listed_at[i]);
  f.velocity[i] = after;
  set_position(f, i, r);
  teff_max_f64_update(farthest_squared, dot(strayed, strayed));
}

TEFF_KERNEL void add_force(teff_index k, vector *force, fluid f, vector r, const int32_t *neighbours) {
  const vector d = separation(f, r, neighbours[k]);
  const double r2 = inverse_square(d), r6 = r2 * r2 * r2;
  *force = plus(*force, r2 * r6 * (48 * r6 - 24), d);
}

TEFF_KERNEL void kick(teff_team team, fluid f, double time) {
  const teff_index i = teff_team_index(team);
  vector force;
  teff_team_reduce(team, add_force, vector_sum, teff_range(0, f.neighbour_count[i]), &force, f, position(f, i),
                   &TEFF_AT(f.neighbours, i, 0));
  if (!teff_team_leader(team)) return;
  f.force[i] = force;
  f.velocity[i] = plus(f.velocity[i], time, force);
}

static void kick_all(fluid f, double time) {
  teff_parallel_teams(kick, teff_with_team_size(teff_range(0, f.count), 4), f, time);
}

void fluid_advance(fluid f, teff_index step) {
  double farthest_squared = 0;
  teff_parallel_reduce(move, teff_max_f64, teff_range(0, f.count), &farthest_squared, f, step);
  if (2 * sqrt(farthest_squared) > f.skin) rebuild_lists(f); /* two atoms may have crossed the skin between them */
  kick_all(f, f.dt / 2);
}

/* ---- Setting up ---- */

void fluid_create(fluid *f, teff_index edge, double density) {
  f->count = 4 * edge * edge * edge;
  f->side = teff_cbrt((double)f->count / density);
  f->inverse_side = 1 / f->side;
  f->cells = (int32_t)(f->side / (cutoff + f->skin));
  const teff_index cells = (teff_index)f->cells * f->cells * f->cells;
  f->x = TEFF_NEW(double, 3 * f->count, TEFF_DEVICE);
  f->y = f->x + f->count;
  f->z = f->y + f->count;
  f->velocity = TEFF_NEW(vector, f->count, TEFF_DEVICE);
  f->force = TEFF_NEW(vector, f->count, TEFF_DEVICE);
  f->listed_at = TEFF_NEW(vector, f->count, TEFF_DEVICE);
  f->id = TEFF_NEW(int32_t, f->count, TEFF_DEVICE);
  f->cell_of = TEFF_NEW(int32_t, f->count, TEFF_DEVICE);
  f->order = TEFF_NEW(int32_t, f->count, TEFF_DEVICE);
  f->cell_size = TEFF_NEW(int32_t, cells, TEFF_DEVICE);
  f->cell_start = TEFF_NEW(int32_t, cells, TEFF_DEVICE);
  f->neighbour_count = TEFF_NEW(int32_t, f->count, TEFF_DEVICE);
  teff_view_create(&f->neighbours, "neighbours", TEFF_DEVICE, TEFF_LAYOUT_RIGHT, f->count, MAX_NEIGHBOURS);
  teff_parallel_for(place, teff_range(0, f->count), *f, edge);
  rebuild_lists(*f);
  kick_all(*f, 0);
}

void fluid_destroy(fluid *f) {
  teff_free(f->x);
  teff_free(f->velocity);
  teff_free(f->force);
  teff_free(f->listed_at);
  teff_free(f->id);
  teff_free(f->cell_of);
  teff_free(f->order);
  teff_free(f->cell_size);
  teff_free(f->cell_start);
  teff_free(f->neighbour_count);
  teff_view_destroy(&f->neighbours);
}
