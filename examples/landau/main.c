/* Landau damping: a wave in a plasma dies away with no collisions at all. This file runs the steps and reports. Its
   output is the same on every backend and with any number of threads. */
#include "diagnostics.h"
#include "example.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

static void print_census(census now, census first, double time) {
  example_progress_clear();
  printf("%10.4f %14.6e %14.6e %14.6e %10.6f\n", time, now.field, now.kinetic - first.kinetic, now.flow, now.top_speed);
}

/* The host waits only for a census. */
static void run(plasma p, int64_t steps, int64_t interval) {
  tracers resonant = tracers_create(p);
  const census first = take_census(p);
  census last = first;
  printf("%10s %14s %14s %14s %10s\n", "time", "field energy", "kinetic gain", "flow", "top speed");
  print_census(first, first, 0);

  teff_graph *step = NULL;
  teff_graph_begin(NULL);
  plasma_advance(p);
  teff_graph_end(NULL, &step);
  for (int64_t done = 1; done <= steps; done++) {
    teff_graph_launch(step, NULL);
    if (done % interval == 0 || done == steps) print_census(last = take_census(p), first, (double)done * p.dt);
    example_progress("steps", done, steps);
  }
  teff_graph_destroy(step);

  printf("field's loss      %.6e\n", first.field - last.field);
  printf("electrons' gain   %.6e\n", last.kinetic - first.kinetic);
  printf("resonant gain     %.6e, by %" PRId64 " electrons\n", tracers_gain(resonant, p), resonant.first.extent[0]);
  tracers_destroy(&resonant);
}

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

static bool finish(FILE *file) {
  const bool written = !ferror(file);
  return fclose(file) == 0 && written;
}

static bool write_wave(FILE *file, const double *wave, int64_t steps, double dt) {
  for (int64_t s = 0; s <= steps; s++) fprintf(file, "%.4f %.17g\n", (double)s * dt, wave[s]);
  return finish(file);
}

/* A line has a velocity, and then the ripples along the box. */
static bool write_ripples(FILE *file, plasma p) {
  teff_offset_view2_f64 ripples = find_ripples(p), host;
  teff_view_mirror_or_share(&host, ripples);
  teff_deep_copy(host, ripples);
  const teff_range1 rows = teff_view_range(host, 0);
  for (teff_index row = rows.begin; row < rows.end; row++) {
    fprintf(file, "%.4f", (double)row / RESOLUTION);
    for (teff_index column = 0; column < host.extent[1]; column++) fprintf(file, " %.17g", TEFF_AT(host, row, column));
    fputc('\n', file);
  }
  teff_view_destroy(&host);
  teff_view_destroy(&ripples);
  return finish(file);
}

int main(int argc, char **argv) {
  int64_t steps = 500, interval = 100, seed = 0;
  double amplitude = 0.01;
  const char *wave_path = NULL, *ripples_path = NULL;
  plasma p = {.count = 1000000, .cells = 128, .dt = 0.05};
  const example_option options[] = {
      example_integer("particles", &p.count, 1, UINT32_MAX - 1, "electrons"),
      example_integer("cells", &p.cells, 2 * MODES + 1, 1000000, "cells in the box, which holds one wave"),
      example_integer("steps", &steps, 0, 100000000, "time steps"),
      example_real("dt", &p.dt, 1e-4, 0.5, "the time step"),
      example_real("amplitude", &amplitude, 0, 0.9, "the wave's first density, as a part of the mean"),
      example_integer("seed", &seed, 0, UINT32_MAX, "of a random start; 0 is a quiet one"),
      example_integer("census", &interval, 1, 100000000, "steps from one sort and count of energy to the next"),
      example_path("wave", &wave_path, "where to write the wave's field at each step"),
      example_path("ripples", &ripples_path, "where to write what the wave leaves in phase space")};
  const int status = example_parse(argc, argv, "Measures the Landau damping of a plasma wave.", options,
                                   sizeof options / sizeof *options, true);
  if (status != EXAMPLE_RUN) return status;

  plasma_create(&p, steps, amplitude, (uint64_t)seed);
  FILE *const wave = wave_path ? fopen(wave_path, "w") : NULL; /* now, rather than fail after a long run */
  if (wave_path && !wave) return perror(wave_path), 1;
  FILE *const ripples = ripples_path ? fopen(ripples_path, "w") : NULL;
  if (ripples_path && !ripples) return perror(ripples_path), 1;

  const double start = example_seconds();
  run(p, steps, interval);
  print_peaks(p.history, steps, p.dt);
  printf("hash              %016" PRIx64 "\n", find_hash(p));
  fflush(stdout); /* either file may be stdout too */
  fprintf(stderr, "%.2f s on %s\n", example_seconds() - start, teff_backend_name());
  if (wave && !write_wave(wave, p.history, steps, p.dt)) return perror(wave_path), 1;
  if (ripples && !write_ripples(ripples, p)) return perror(ripples_path), 1;
  plasma_destroy(&p);
}
