/* A Lennard-Jones fluid in a periodic box, held at one temperature by a Langevin thermostat, in reduced units. */
#ifndef MOLECULAR_DYNAMICS_FLUID_H
#define MOLECULAR_DYNAMICS_FLUID_H

#include <teff/teff.h>

#include <math.h>

TEFF_CONSTANT double cutoff = 3;

typedef struct {
  double x, y, z;
} vector;

/* Kernels take this by value. The atoms are kept sorted by cell, so that neighbours are close in memory too. */
typedef struct {
  teff_index count;
  double side, inverse_side, temperature, dt, skin;
  double damping; /* the part of a velocity that one step's friction leaves */
  uint64_t seed;
  int32_t cells;     /* along a side */
  double *x, *y, *z; /* one after another, since SIMD gathers from them */
  vector *velocity, *force;
  vector *listed_at; /* the position when the neighbours were last listed */
  int32_t *id;
  int32_t *cell_of, *order; /* a sort's keys and values */
  int32_t *cell_size, *cell_start, *neighbour_count;
  teff_view2_i32 neighbours; /* a row for each atom */
} fluid;

TEFF_KERNEL double dot(vector a, vector b) { return fma(a.x, b.x, fma(a.y, b.y, a.z * b.z)); }

TEFF_KERNEL vector scaled(double s, vector a) { return (vector){s * a.x, s * a.y, s * a.z}; }

TEFF_KERNEL vector plus(vector a, double s, vector b) {
  return (vector){fma(s, b.x, a.x), fma(s, b.y, a.y), fma(s, b.z, a.z)};
}

TEFF_KERNEL vector position(fluid f, teff_index i) { return (vector){f.x[i], f.y[i], f.z[i]}; }

/* From the nearest periodic image of atom j to the point r. */
TEFF_KERNEL vector separation(fluid f, vector r, int32_t j) {
  const vector d = {r.x - f.x[j], r.y - f.y[j], r.z - f.z[j]}, boxes = scaled(f.inverse_side, d);
  return plus(d, -f.side, (vector){rint(boxes.x), rint(boxes.y), rint(boxes.z)});
}

/* 1 / r^2, or 0 beyond the cutoff, which makes every term of the pair vanish. */
TEFF_KERNEL double inverse_square(vector d) {
  const double inverse = 1 / dot(d, d);
  return dot(d, d) < cutoff * cutoff ? inverse : 0;
}

/* fluid.c. The caller sets temperature, dt, skin, damping and seed. The fluid starts as a crystal of 4 edge^3 atoms,
   and its steps count from 1. */
void fluid_create(fluid *f, teff_index edge, double density);
void fluid_advance(fluid f, teff_index step);
void fluid_destroy(fluid *f);

#endif
