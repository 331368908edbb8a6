/* The file that includes this has declared the equation of state, and JOB names the functions. */
#include "jobs.h"

TEFF_KERNEL void set_pressure(teff_index i, double *pressure, const double *density, const double *energy) {
  pressure[i] = eos_pressure(density[i], energy[i]);
}

TEFF_KERNEL void add_speed(teff_index i, double *sum, const double *density, const double *energy) {
  *sum += eos_sound_speed(density[i], energy[i]);
}

void JOB(loop)(void *context) {
  const gas *const g = (const gas *)context;
  teff_parallel_for(set_pressure, teff_range(0, g->cells), g->pressure, g->density, g->energy);
}

void JOB(reduce)(void *context) {
  gas *const g = (gas *)context;
  teff_parallel_reduce(add_speed, teff_sum_f64, teff_range(0, g->cells), &g->speeds, g->density, g->energy);
}
