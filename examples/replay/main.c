/* A rod cools from u = sin(pi x) with its ends held at 0, by steps that are recorded and replayed. The heat equation's
   answer is u = sin(pi x) exp(-pi^2 t). */
#include <math.h>
#include <stdio.h>
#include <teff/teff.h>

enum { CELLS = 32, RAMP_STEPS = 20, MOST_RUNS = 1000 };

TEFF_CONSTANT double pi = 3.141592653589793;

TEFF_KERNEL void warm(teff_index i, double *u) { u[i] = sin(pi * (double)i / CELLS); }
TEFF_KERNEL void find_flux(teff_index i, double *flux, const double *u) { flux[i] = (u[i] - u[i + 1]) * CELLS; }

TEFF_KERNEL void conduct(teff_index i, double *next, const double *u, const double *flux, double dt) {
  next[i] = u[i] + dt * (flux[i - 1] - flux[i]) * CELLS;
}

TEFF_KERNEL void is_cool(teff_index i, int32_t *all, const double *u) { *all = *all && u[i] <= 0.5; }

/* A step is plain code, which runs the same whether or not it is being recorded. NULL is the default stream. */
static void step(double *next, const double *u, double dt) {
  double *const flux = TEFF_NEW_UNINIT_ASYNC(double, CELLS, NULL); /* a temporary, for which nothing waits */
  teff_parallel_for(find_flux, teff_range(0, CELLS), flux, u);
  teff_parallel_for(conduct, teff_range(1, CELLS), next, u, flux, dt);
  teff_free_async(flux, NULL);
}

static void report(teff_index steps, double t, const double *u) {
  double middle = 0;
  teff_copy(&middle, &u[CELLS / 2], sizeof middle);
  const double exact = exp(-pi * pi * t);
  printf("%3d steps: t %.6f, middle %.6f, exact %.6f, bits %a\n", (int)steps, t, middle, exact, middle);
}

int main(void) {
  const double full_dt = 1.0 / (6 * CELLS * CELLS); /* at which the leading errors in time and in space cancel */
  double *u = TEFF_NEW(double, CELLS + 1, TEFF_DEVICE), *next = TEFF_NEW(double, CELLS + 1, TEFF_DEVICE), t = 0;
  teff_parallel_for(warm, teff_range(1, CELLS), u);

  /* A graph holds the arguments that it was recorded with. Here the time step grows and the buffers swap, so each step
     is recorded over the last, which patches only what differs. */
  teff_graph *graph = NULL;
  for (int n = 1; n <= RAMP_STEPS; n++) {
    const double dt = full_dt * n / RAMP_STEPS;
    teff_graph_begin_again(NULL, graph);
    step(next, u, dt);
    teff_graph_end(NULL, &graph);
    teff_graph_launch(graph, NULL);

    double *const old = u;
    u = next;
    next = old;
    t += dt;
  }
  teff_graph_destroy(graph);
  report(RAMP_STEPS, t, u);

  /* From here nothing changes, as two steps bring the buffers back to their places. So one recording serves, and it
     repeats until its own reduction finds the rod half as warm, at about t = ln 2 / pi^2 = 0.0702. */
  int32_t *const cool = TEFF_NEW(int32_t, 1, TEFF_DEVICE);
  teff_graph_begin(NULL);
  step(next, u, full_dt);
  step(u, next, full_dt);
  teff_parallel_reduce_async(is_cool, teff_land_i32, teff_range(1, CELLS), cool, u);
  teff_graph_end(NULL, &graph);

  teff_index runs = 0;
  teff_graph_repeat(graph, NULL, cool, MOST_RUNS, &runs);
  report(RAMP_STEPS + 2 * runs, t + 2 * (double)runs * full_dt, u);

  teff_graph_destroy(graph);
  teff_free(cool);
  teff_free(next);
  teff_free(u);
}
