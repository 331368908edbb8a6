/* A Lennard-Jones fluid in a periodic box, held at one temperature by a Langevin thermostat, in reduced units.

   The trajectory is chaotic, so it stays the same on every backend only because no bit ever differs: the sort is
   stable, a team sums an atom's forces in a fixed order, and the noise is a function of the seed, the atom and the
   step. */
#include "example.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

enum { MAX_NEIGHBOURS = 256, BATCH = 64, STEPS_PER_SAMPLE = 10, BLOCKS = 10, LINES = 20 };

TEFF_CONSTANT double cutoff = 3, pi = 3.141592653589793;

typedef struct {
  double x, y, z;
} vector;
TEFF_FIELDWISE_REDUCER(vector_sum, vector, teff_sum_f64);

/* Sums over the atoms, or, once measured, the fluid's state. */
typedef struct {
  double temperature, potential, pressure;
} thermo;
TEFF_FIELDWISE_REDUCER(thermo_sum, thermo, teff_sum_f64);

typedef struct {
  vector position, velocity, force;
  vector listed_at; /* the position when the neighbours were last listed */
  teff_index id;
} atom;

/* Kernels take this by value. The atoms are kept sorted by cell, so that neighbours are close in memory too. */
typedef struct {
  teff_index count;
  double side, temperature, dt, skin;
  double damping; /* the part of a velocity that one step's friction leaves */
  uint64_t seed;
  int32_t cells; /* along a side */
  atom *atoms;
  double *x, *y, *z; /* a dense copy of the positions, which SIMD can gather from */
  int32_t *cell_of;  /* each atom's sort key */
  int32_t *cell_size, *cell_start, *neighbour_count;
  teff_view2_i32 neighbours; /* a row for each atom */
} fluid;

TEFF_KERNEL double dot(vector a, vector b) { return fma(a.x, b.x, fma(a.y, b.y, a.z * b.z)); }

TEFF_KERNEL vector scaled(double s, vector a) { return (vector){s * a.x, s * a.y, s * a.z}; }

TEFF_KERNEL vector plus(vector a, double s, vector b) {
  return (vector){fma(s, b.x, a.x), fma(s, b.y, a.y), fma(s, b.z, a.z)};
}

TEFF_KERNEL void publish_position(teff_index i, fluid f) {
  f.x[i] = f.atoms[i].position.x;
  f.y[i] = f.atoms[i].position.y;
  f.z[i] = f.atoms[i].position.z;
}

/* From the nearest periodic image of atom j to atom i. */
TEFF_KERNEL vector separation(fluid f, teff_index i, int32_t j) {
  const vector d = {f.x[i] - f.x[j], f.y[i] - f.y[j], f.z[i] - f.z[j]}, boxes = scaled(1 / f.side, d);
  return plus(d, -f.side, (vector){rint(boxes.x), rint(boxes.y), rint(boxes.z)});
}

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
  f.atoms[i].position =
      scaled(f.side / (double)(2 * edge), (vector){(double)x + 0.5, (double)y + 0.5, (double)z + 0.5});
  f.atoms[i].velocity = thermal_velocity(f, i, 0);
  f.atoms[i].id = i;
}

/* ---- Cell lists, and from them each atom's neighbours within the cutoff plus the skin ---- */

/* Brings a coordinate back into the box, and gives its layer of cells. */
TEFF_KERNEL int32_t wrap(double *x, fluid f) {
  const double fraction = *x / f.side - floor(*x / f.side);
  *x = fraction * f.side;
  return teff_f64_to_i32_rd(fraction * f.cells) % f.cells;
}

TEFF_KERNEL void find_cell(teff_index i, fluid f) {
  vector *const r = &f.atoms[i].position;
  f.cell_of[i] = wrap(&r->x, f) + f.cells * (wrap(&r->y, f) + f.cells * wrap(&r->z, f));
  teff_atomic_add(&f.cell_size[f.cell_of[i]], 1);
}

TEFF_KERNEL void start_cell(teff_index cell, int32_t *atoms_before, bool final, fluid f) {
  if (final) f.cell_start[cell] = *atoms_before;
  *atoms_before += f.cell_size[cell];
}

TEFF_KERNEL void note_position(teff_index i, fluid f) {
  f.atoms[i].listed_at = f.atoms[i].position;
  publish_position(i, f);
}

/* Appends those of the atoms [first, end) that are near atom i to its row, and gives the row's new length. */
TEFF_KERNEL int32_t list_batch(fluid f, teff_index i, int32_t first, int32_t end, int32_t found) {
  double squares[BATCH]; /* in a loop of their own, which vectorises */
  for (int32_t j = first; j < end; j++) squares[j - first] = dot(separation(f, i, j), separation(f, i, j));
  int32_t *const row = &TEFF_AT(f.neighbours, i, 0);
  for (int32_t j = first; j < end && found < MAX_NEIGHBOURS; j++) {
    row[found] = j; /* kept only if it counts, as a branch here would be mispredicted */
    found += (squares[j - first] < (cutoff + f.skin) * (cutoff + f.skin)) & (j != i);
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
  if (found == MAX_NEIGHBOURS) teff_kernel_fail("too many neighbours for the atom", f.atoms[i].id);
  f.neighbour_count[i] = found;
}

static void rebuild_lists(fluid f) {
  const teff_index cells = (teff_index)f.cells * f.cells * f.cells;
  teff_fill(f.cell_size, 0, cells);
  teff_parallel_for(find_cell, teff_range(0, f.count), f);
  teff_sort_by_key(f.cell_of, f.atoms, f.count);
  teff_parallel_scan(start_cell, teff_sum_i32, teff_range(0, cells), NULL, f);
  teff_parallel_for(note_position, teff_range(0, f.count), f);
  teff_parallel_for(list_neighbours, teff_range(0, f.count), f);
}

/* ---- A step of Leimkuhler and Matthews's BAOAB scheme: kick, drift, thermostat, drift, kick ---- */

TEFF_KERNEL void move(teff_index i, double *farthest_squared, fluid f, teff_index step) {
  atom *const a = &f.atoms[i];
  const vector before = plus(a->velocity, f.dt / 2, a->force);
  a->velocity = plus(scaled(f.damping, before), sqrt(1 - f.damping * f.damping), thermal_velocity(f, a->id, step));
  a->position = plus(plus(a->position, f.dt / 2, before), f.dt / 2, a->velocity);
  publish_position(i, f);
  const vector strayed = plus(a->position, -1, a->listed_at);
  teff_max_f64_update(farthest_squared, dot(strayed, strayed));
}

/* 1 / r^2, or 0 beyond the cutoff, which makes every term of the pair vanish. */
TEFF_KERNEL double inverse_square(vector d) { return (dot(d, d) < cutoff * cutoff) / dot(d, d); }

TEFF_KERNEL void add_force(teff_index k, vector *force, fluid f, teff_index i) {
  const vector d = separation(f, i, TEFF_AT(f.neighbours, i, k));
  const double r2 = inverse_square(d), r6 = r2 * r2 * r2;
  *force = plus(*force, r2 * r6 * (48 * r6 - 24), d);
}

TEFF_KERNEL void kick(teff_team team, fluid f, double time) {
  const teff_index i = teff_team_index(team);
  vector force;
  teff_team_reduce(team, add_force, vector_sum, teff_range(0, f.neighbour_count[i]), &force, f, i);
  if (!teff_team_leader(team)) return;
  f.atoms[i].force = force;
  f.atoms[i].velocity = plus(f.atoms[i].velocity, time, force);
}

static void kick_all(fluid f, double time) {
  teff_parallel_teams(kick, teff_with_team_size(teff_range(0, f.count), 8), f, time);
}

static void advance(fluid f, teff_index step) {
  double farthest_squared = 0;
  teff_parallel_reduce(move, teff_max_f64, teff_range(0, f.count), &farthest_squared, f, step);
  if (2 * sqrt(farthest_squared) > f.skin) rebuild_lists(f); /* two atoms may have crossed the skin between them */
  kick_all(f, f.dt / 2);
}

/* ---- Measurements ---- */

TEFF_KERNEL void add_thermo(teff_index i, thermo *sum, fluid f) {
  sum->temperature += dot(f.atoms[i].velocity, f.atoms[i].velocity) / 3;
  for (int32_t k = 0; k < f.neighbour_count[i]; k++) {
    const double r2 = inverse_square(separation(f, i, TEFF_AT(f.neighbours, i, k)));
    const double r6 = r2 * r2 * r2;
    sum->potential += r6 * (2 * r6 - 2); /* half of the pair's, as its other atom counts it too */
    sum->pressure += r6 * (8 * r6 - 4);
  }
}

/* Energy and pressure include the usual corrections for a uniform fluid beyond the cutoff. */
static thermo measure(fluid f) {
  thermo sum = {0, 0, 0};
  teff_parallel_reduce(add_thermo, thermo_sum, teff_range(0, f.count), &sum, f);
  const double n = (double)f.count, density = n / (f.side * f.side * f.side), c3 = 1 / (cutoff * cutoff * cutoff);
  const double tail = 8 * pi / 9 * density * c3;
  return (thermo){sum.temperature / n, sum.potential / n + tail * (c3 * c3 - 3),
                  density * ((sum.temperature + sum.pressure) / n + tail * (4 * c3 * c3 - 6))};
}

TEFF_KERNEL void add_hash(teff_index i, uint64_t *hash, fluid f) {
  const vector r = f.atoms[i].position, v = f.atoms[i].velocity;
  const double state[] = {r.x, r.y, r.z, v.x, v.y, v.z};
  for (int k = 0; k < 6; k++) *hash += example_hash_term(6 * f.atoms[i].id + k, state[k]);
}

static bool write_xyz(FILE *file, fluid f) {
  atom *const atoms = TEFF_NEW(atom, f.count, TEFF_HOST);
  teff_copy(atoms, f.atoms, (size_t)f.count * sizeof *atoms);
  fprintf(file, "%" PRId64 "\nLattice=\"%.6f 0 0 0 %.6f 0 0 0 %.6f\"\n", f.count, f.side, f.side, f.side);
  for (const atom *a = atoms; a < atoms + f.count; a++)
    fprintf(file, "Ar %.4f %.4f %.4f\n", a->position.x, a->position.y, a->position.z);
  teff_free(atoms);
  const bool written = !ferror(file);
  return fclose(file) == 0 && written;
}

static void print_state(int64_t step, thermo t) {
  example_progress_clear();
  printf("%10" PRId64 " %12.6f %12.6f %12.6f %12.6f\n", step, t.temperature, t.potential,
         t.potential + 1.5 * t.temperature, t.pressure);
  fflush(stdout); /* a log keeps it, even if the job is killed */
}

static void print_mean(const char *name, const double *blocks) {
  const example_estimate estimate = example_mean(blocks, BLOCKS);
  printf("mean %-12s %.5f +- %.5f\n", name, estimate.mean, estimate.error);
}

/* Prints some states on the way. Means are over the second half of the run, with errors from the spread of blocks. */
static void run(fluid f, int64_t steps) {
  const int64_t samples = steps / 2 / BLOCKS / STEPS_PER_SAMPLE, block_steps = samples * STEPS_PER_SAMPLE;
  const int64_t settled = steps - BLOCKS * block_steps, line_steps = steps < LINES ? 1 : steps / LINES;
  double temperature[BLOCKS] = {0}, potential[BLOCKS] = {0}, pressure[BLOCKS] = {0};
  printf("%10s %12s %12s %12s %12s\n", "step", "temperature", "potential", "total", "pressure");
  print_state(0, measure(f));
  for (int64_t step = 1; step <= steps; step++) {
    advance(f, step);
    if (step % line_steps == 0 || step == steps) print_state(step, measure(f));
    if (step > settled && (step - settled) % STEPS_PER_SAMPLE == 0) {
      const int64_t block = (step - settled - 1) / block_steps;
      const thermo now = measure(f);
      temperature[block] += now.temperature / (double)samples;
      potential[block] += now.potential / (double)samples;
      pressure[block] += now.pressure / (double)samples;
    }
    example_progress("steps", step, steps);
  }
  if (samples == 0) return;
  print_mean("temperature", temperature);
  print_mean("potential", potential);
  print_mean("pressure", pressure);
}

/* ---- Setting up ---- */

static void create(fluid *f, teff_index edge, double density) {
  f->count = 4 * edge * edge * edge;
  f->side = teff_cbrt((double)f->count / density);
  f->cells = (int32_t)(f->side / (cutoff + f->skin));
  const teff_index cells = (teff_index)f->cells * f->cells * f->cells;
  f->atoms = TEFF_NEW(atom, f->count, TEFF_DEVICE);
  f->x = TEFF_NEW(double, 3 * f->count, TEFF_DEVICE);
  f->y = f->x + f->count;
  f->z = f->y + f->count;
  f->cell_of = TEFF_NEW(int32_t, f->count, TEFF_DEVICE);
  f->cell_size = TEFF_NEW(int32_t, cells, TEFF_DEVICE);
  f->cell_start = TEFF_NEW(int32_t, cells, TEFF_DEVICE);
  f->neighbour_count = TEFF_NEW(int32_t, f->count, TEFF_DEVICE);
  teff_view_create(&f->neighbours, "neighbours", TEFF_DEVICE, TEFF_LAYOUT_RIGHT, f->count, MAX_NEIGHBOURS);
  teff_parallel_for(place, teff_range(0, f->count), *f, edge);
  rebuild_lists(*f);
  kick_all(*f, 0);
}

static void destroy(fluid *f) {
  teff_free(f->atoms);
  teff_free(f->x);
  teff_free(f->cell_of);
  teff_free(f->cell_size);
  teff_free(f->cell_start);
  teff_free(f->neighbour_count);
  teff_view_destroy(&f->neighbours);
}

int main(int argc, char **argv) {
  int64_t edge = 20, steps = 10000, seed = 2026;
  double density = 0.776, friction = 1;
  const char *path = NULL;
  fluid f = {.temperature = 0.85, .dt = 0.005, .skin = 0.4};
  /* The limits keep the box at least two cutoffs wide, and the steps stable. */
  const example_option options[] = {
      example_integer("edge", &edge, 4, 200, "unit cells along the box, for 4 edge^3 atoms"),
      example_integer("steps", &steps, 0, 1000000000, "time steps"),
      example_real("density", &density, 0.01, 1.1, "atoms in a unit volume"),
      example_real("temperature", &f.temperature, 0, 5, "the thermostat's temperature"),
      example_real("friction", &friction, 0, 100, "the thermostat's rate, or 0 for constant energy"),
      example_real("dt", &f.dt, 1e-6, 0.01, "the time step"),
      example_real("skin", &f.skin, 0, 0.6, "how far beyond the cutoff neighbours are listed"),
      example_integer("seed", &seed, 0, INT64_MAX, "the seed of the noise"),
      example_path("xyz", &path, "where to write the last positions")};
  const int status = example_parse(argc, argv, "Melts a Lennard-Jones crystal, and measures the liquid.", options,
                                   sizeof options / sizeof *options, true);
  if (status != EXAMPLE_RUN) return status;
  f.seed = (uint64_t)seed;
  f.damping = teff_exp(-friction * f.dt);

  create(&f, edge, density);
  FILE *const xyz = path ? fopen(path, "w") : NULL; /* now, rather than fail after a long run */
  if (path && !xyz) return perror(path), 1;
  const double start = example_seconds();
  run(f, steps);
  uint64_t hash = 0;
  teff_parallel_reduce(add_hash, teff_sum_u64, teff_range(0, f.count), &hash, f);
  printf("backend           %s\n", teff_backend_name());
  printf("atoms             %" PRId64 "\n", f.count);
  printf("seconds           %.2f\n", example_seconds() - start);
  printf("hash              %016" PRIx64 "\n", hash);
  if (xyz && !write_xyz(xyz, f)) return perror(path), 1;
  destroy(&f);
}
