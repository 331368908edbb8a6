/* A Lennard-Jones fluid in a periodic box, held at one temperature by a Langevin thermostat, in reduced units. */
#ifndef MOLECULAR_DYNAMICS_FLUID_H
#define MOLECULAR_DYNAMICS_FLUID_H

#include <teff/teff.h>

#include <math.h>

TEFF_CONSTANT double cutoff = 3;

typedef struct {
  double x, y, z;
} vector;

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

/* From the nearest periodic image of atom j to atom i. */
TEFF_KERNEL vector separation(fluid f, teff_index i, int32_t j) {
  const vector d = {f.x[i] - f.x[j], f.y[i] - f.y[j], f.z[i] - f.z[j]}, boxes = scaled(1 / f.side, d);
  return plus(d, -f.side, (vector){rint(boxes.x), rint(boxes.y), rint(boxes.z)});
}

/* 1 / r^2, or 0 beyond the cutoff, which makes every term of the pair vanish. */
TEFF_KERNEL double inverse_square(vector d) { return (dot(d, d) < cutoff * cutoff) / dot(d, d); }

/* fluid.c. The caller sets temperature, dt, skin, damping and seed. The fluid starts as a crystal of 4 edge^3 atoms,
   and its steps count from 1. */
void fluid_create(fluid *f, teff_index edge, double density);
void fluid_advance(fluid f, teff_index step);
void fluid_destroy(fluid *f);

#endif
