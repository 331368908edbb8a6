/* Where the wave's energy goes. */
#ifndef LANDAU_DIAGNOSTICS_H
#define LANDAU_DIAGNOSTICS_H

#include "plasma.h"

/* Energies are for each electron. */
typedef struct {
  double field, kinetic;
  double flow; /* the amplitude of the wave in the electrons' mean velocity */
  double top_speed;
} census;

/* It sorts the electrons. */
census take_census(plasma p);

/* The electrons that start at about the wave's speed. */
typedef struct {
  teff_map places;      /* from an electron's id to its place in `first` */
  teff_view1_f64 first; /* their velocities at the start */
} tracers;

/* Before any sort or step. */
tracers tracers_create(plasma p);
double tracers_gain(tracers t, plasma p);
void tracers_destroy(tracers *t);

/* Rows of phase space are 1 / RESOLUTION apart in velocity, and row 0 is at rest. */
enum { RESOLUTION = 16 };

/* The distribution over phase space less its mean over the box, as (row, column). The caller destroys it. */
teff_offset_view2_f64 find_ripples(plasma p);

/* Of the electrons, in any order. */
uint64_t find_hash(plasma p);

#endif
