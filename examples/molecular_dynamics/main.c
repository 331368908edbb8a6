/* Melts a Lennard-Jones crystal, and measures the liquid. The output is the same on every backend. */
#include "example.h"
#include "fluid.h"

#include <inttypes.h>
#include <stdio.h>

enum { STEPS_PER_SAMPLE = 10, BLOCKS = 10, LINES = 20 };

TEFF_CONSTANT double pi = 3.141592653589793;

/* Sums over the atoms, or, once measured, the fluid's state. */
typedef struct {
  double temperature, potential, pressure;
} thermo;
TEFF_FIELDWISE_REDUCER(thermo_sum, thermo, teff_sum_f64);

TEFF_KERNEL void add_thermo(teff_index i, thermo *sum, fluid f) {
  sum->temperature += dot(f.velocity[i], f.velocity[i]) / 3;
  for (int32_t k = 0; k < f.neighbour_count[i]; k++) {
    const double r2 = inverse_square(separation(f, position(f, i), TEFF_AT(f.neighbours, i, k)));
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
  const vector r = position(f, i), v = f.velocity[i];
  const double state[] = {r.x, r.y, r.z, v.x, v.y, v.z};
  for (int k = 0; k < 6; k++) *hash += example_hash_term(6 * (teff_index)f.id[i] + k, state[k]);
}

static bool write_xyz(FILE *file, fluid f) {
  double *const x = TEFF_NEW(double, 3 * f.count, TEFF_HOST), *const y = x + f.count, *const z = y + f.count;
  teff_copy(x, f.x, 3 * (size_t)f.count * sizeof *x);
  fprintf(file, "%" PRId64 "\nLattice=\"%.6f 0 0 0 %.6f 0 0 0 %.6f\"\n", f.count, f.side, f.side, f.side);
  for (teff_index i = 0; i < f.count; i++) fprintf(file, "Ar %.4f %.4f %.4f\n", x[i], y[i], z[i]);
  teff_free(x);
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
    fluid_advance(f, step);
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

  fluid_create(&f, edge, density);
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
  fluid_destroy(&f);
}
