/* Landau damping: a wave in a plasma dies away with no collisions at all. This is a 1-D electrostatic particle-in-cell
   code, with electrons in a periodic box of fixed ions. Lengths are in Debye lengths, and times in units of the
   inverse plasma frequency.

   Many particles add their charge to each node at once. The sums are exact, so the output is the same on every
   backend and with any number of threads. */
#include "example.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

enum { MODES = 8, COEFFICIENTS = 2 * MODES };

/* The rate and the frequency solve the linear dispersion relation of a Maxwellian at this wavenumber. */
TEFF_CONSTANT double wavenumber = 0.5, exact_rate = -0.153359, exact_frequency = 1.415662, pi = 3.141592653589793;

typedef struct {
  double x, v; /* x is counted in cells */
} particle;

/* Kernels take this by value. The nodes are 0 to cells - 1, with a ghost before them and two after. */
typedef struct {
  teff_index count, cells;
  double dx, dt;
  particle *particles;
  teff_scatter charge; /* its cell 0 is the first ghost */
  teff_offset_view1_f64 density, field;
  double *modes;   /* the density's cosine and sine coefficients, for 1 to MODES waves in the box */
  double *history; /* the first mode's field at each step */
  teff_index *step;
} plasma;

/* How a particle is shared between its nearest node and the two beside it. */
typedef struct {
  teff_index node;
  double share[3];
} cloud;

TEFF_KERNEL cloud cloud_at(double x) {
  const teff_index node = teff_f64_to_i64_rn(x);
  const double d = x - (double)node;
  return (cloud){node, {(0.5 - d) * (0.5 - d) / 2, 0.75 - d * d, (0.5 + d) * (0.5 + d) / 2}};
}

TEFF_KERNEL void deposit(plasma p, double x) {
  const cloud c = cloud_at(x);
  const double weight = (double)p.cells / (double)p.count; /* for a mean density of 1 */
  for (int k = 0; k < 3; k++) teff_scatter_add(p.charge, c.node + k, weight * c.share[k]);
}

TEFF_KERNEL double acceleration(plasma p, double x) {
  const cloud c = cloud_at(x);
  double field = 0;
  for (int k = 0; k < 3; k++) field += c.share[k] * TEFF_AT(p.field, c.node - 1 + k);
  return -field;
}

TEFF_KERNEL double wrapped(plasma p, double x) { return x - (double)p.cells * floor(x * (1 / (double)p.cells)); }

/* A quiet start: the velocities are the Maxwellian's quantiles, and the golden ratio spreads each range of them evenly
   over the box. A small shift then makes the density 1 + amplitude cos(kx). */
TEFF_KERNEL void place(teff_index i, plasma p, double amplitude) {
  const double even = 0x1p-53 * (double)((uint64_t)i * UINT64_C(0x9E3779B97F4A7C15) >> 11);
  p.particles[i].x = wrapped(p, (double)p.cells * (even - amplitude / (2 * pi) * sin(2 * pi * even)));
  p.particles[i].v = teff_normcdfinv(((double)i + 0.5) / (double)p.count);
  deposit(p, p.particles[i].x);
}

/* A leapfrog step, whose first kick is half as long. */
TEFF_KERNEL void push(teff_index i, plasma p) {
  particle *const e = &p.particles[i];
  e->v += (*p.step == 1 ? p.dt / 2 : p.dt) * acceleration(p, e->x);
  e->x = wrapped(p, e->x + p.dt / p.dx * e->v);
  deposit(p, e->x);
}

/* ---- Gauss's law, by Fourier modes. A ghost has the phase of the node that it stands for, so needs no copying. ----
 */

TEFF_KERNEL void phase(plasma p, teff_index node, teff_index waves, double *sine, double *cosine) {
  teff_sincospi((double)(2 * waves * node) / (double)p.cells, sine, cosine);
}

TEFF_KERNEL void add_to_mode(teff_index node, teff_index m, double *coefficient, plasma p) {
  double sine, cosine;
  phase(p, node, m / 2 + 1, &sine, &cosine);
  *coefficient += TEFF_AT(p.density, node) * (m % 2 ? sine : cosine) * 2 / (double)p.cells;
}

TEFF_KERNEL void find_field(teff_index node, plasma p) {
  double field = 0;
  for (teff_index m = 0; m < MODES; m++) {
    double sine, cosine;
    phase(p, node, m + 1, &sine, &cosine);
    field += (p.modes[2 * m + 1] * cosine - p.modes[2 * m] * sine) / (wavenumber * (double)(m + 1));
  }
  TEFF_AT(p.field, node) = field;
}

TEFF_KERNEL void note_wave(teff_index i, plasma p) { p.history[p.step[i]++] = p.modes[0] / wavenumber; }

static void solve(plasma p) {
  const teff_range1 nodes = teff_view_range(p.density, 0);
  teff_view_fill(p.density, 0);
  teff_scatter_contribute(p.charge, p.density.data);
  teff_parallel_reduce_array_async(add_to_mode, teff_sum_f64, nodes, teff_range(0, COEFFICIENTS), p.modes, p);
  teff_parallel_for(find_field, nodes, p);
  teff_parallel_for(note_wave, teff_range(0, 1), p);
}

/* The host waits only now and then, to show the progress. */
static void run(plasma p, int64_t steps) {
  teff_graph *step = NULL;
  teff_graph_begin(NULL);
  teff_parallel_for(push, teff_range(0, p.count), p);
  solve(p);
  teff_graph_end(NULL, &step);
  for (int64_t done = 1; done <= steps; done++) {
    teff_graph_launch(step, NULL);
    if (done % 50 == 0) teff_fence();
    example_progress("steps", done, steps);
  }
  teff_graph_destroy(step);
}

/* ---- Measurements ---- */

/* Fits a line to the logarithms of the wave's peaks, each found by a parabola. The first is skipped, as modes that
   are damped faster still show in it. */
static void print_peaks(const double *wave, int64_t steps, double dt) {
  double n = 0, t = 0, y = 0, tt = 0, ty = 0, first = 0, last = 0;
  bool skip = true;
  printf("%10s %14s\n", "time", "peak field");
  for (int64_t s = 1; s < steps; s++) {
    const double a = fabs(wave[s - 1]), b = fabs(wave[s]), c = fabs(wave[s + 1]);
    if (b <= a || b < c) continue;
    const double shift = (a - c) / (2 * (a - 2 * b + c));
    const double time = ((double)s + shift) * dt, peak = b - (a - c) * shift / 4;
    printf("%10.4f %14.6e\n", time, peak);
    if (!skip) {
      if (n == 0) first = time;
      last = time;
      n += 1, t += time, y += log(peak), tt += time * time, ty += time * log(peak);
    }
    skip = false;
  }
  if (n < 2) return;
  printf("rate              %.6f, and %.6f in theory\n", (n * ty - t * y) / (n * tt - t * t), exact_rate);
  printf("frequency         %.6f, and %.6f in theory\n", pi * (n - 1) / (last - first), exact_frequency);
}

TEFF_KERNEL void add_hash(teff_index i, uint64_t *hash, plasma p) {
  *hash += example_hash_term(2 * i, p.particles[i].x) + example_hash_term(2 * i + 1, p.particles[i].v);
}

static bool write_wave(FILE *file, const double *wave, int64_t steps, double dt) {
  for (int64_t s = 0; s <= steps; s++) fprintf(file, "%.4f %.17g\n", (double)s * dt, wave[s]);
  const bool written = !ferror(file);
  return fclose(file) == 0 && written;
}

/* ---- Setting up ---- */

static void create(plasma *p, int64_t steps, double amplitude) {
  p->dx = 2 * pi / wavenumber / (double)p->cells;
  p->particles = TEFF_NEW(particle, p->count, TEFF_DEVICE);
  teff_view_create(&p->density, "density", TEFF_DEVICE, TEFF_LAYOUT_RIGHT, teff_range(-1, p->cells + 2));
  teff_view_create(&p->field, "field", TEFF_DEVICE, TEFF_LAYOUT_RIGHT, teff_range(-1, p->cells + 2));
  teff_scatter_create(&p->charge, p->density.extent[0]);
  p->modes = TEFF_NEW(double, COEFFICIENTS, TEFF_DEVICE);
  p->history = TEFF_NEW(double, steps + 1, TEFF_PINNED);
  p->step = TEFF_NEW(teff_index, 1, TEFF_DEVICE);
  teff_parallel_for(place, teff_range(0, p->count), *p, amplitude);
  solve(*p);
}

static void destroy(plasma *p) {
  teff_free(p->particles);
  teff_scatter_destroy(&p->charge);
  teff_view_destroy(&p->density);
  teff_view_destroy(&p->field);
  teff_free(p->modes);
  teff_free(p->history);
  teff_free(p->step);
}

int main(int argc, char **argv) {
  int64_t steps = 500;
  double amplitude = 0.01;
  const char *path = NULL;
  plasma p = {.count = 1000000, .cells = 128, .dt = 0.05};
  const example_option options[] = {
      example_integer("particles", &p.count, 1, INT64_C(1) << 40, "electrons"),
      example_integer("cells", &p.cells, 2 * MODES + 1, 1000000, "cells in the box, which holds one wave"),
      example_integer("steps", &steps, 0, 100000000, "time steps"),
      example_real("dt", &p.dt, 1e-4, 0.5, "the time step"),
      example_real("amplitude", &amplitude, 0, 0.9, "the wave's first density, as a part of the mean"),
      example_path("wave", &path, "where to write the wave's field at each step")};
  const int status = example_parse(argc, argv, "Measures the Landau damping of a plasma wave.", options,
                                   sizeof options / sizeof *options, true);
  if (status != EXAMPLE_RUN) return status;

  create(&p, steps, amplitude);
  FILE *const file = path ? fopen(path, "w") : NULL; /* now, rather than fail after a long run */
  if (path && !file) return perror(path), 1;
  const double start = example_seconds();
  run(p, steps);
  uint64_t hash = 0;
  teff_parallel_reduce(add_hash, teff_sum_u64, teff_range(0, p.count), &hash, p);
  print_peaks(p.history, steps, p.dt);
  printf("hash              %016" PRIx64 "\n", hash);
  fprintf(stderr, "%.2f s on %s\n", example_seconds() - start, teff_backend_name());
  if (file && !write_wave(file, p.history, steps, p.dt)) return perror(path), 1;
  destroy(&p);
}
