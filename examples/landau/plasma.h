/* A 1-D electrostatic plasma: electrons in a periodic box of fixed ions. Lengths are in Debye lengths, and times in
   units of the inverse plasma frequency. */
#ifndef LANDAU_PLASMA_H
#define LANDAU_PLASMA_H

#include <teff/teff.h>

#include <math.h>

enum { MODES = 8 };

/* The rate and the frequency solve the linear dispersion relation of a Maxwellian at this wavenumber. */
TEFF_CONSTANT double wavenumber = 0.5, exact_rate = -0.153359, exact_frequency = 1.415662, pi = 3.141592653589793;

typedef struct {
  double x, v; /* x is counted in cells */
  int64_t id;  /* its place before any sort */
} electron;

/* Kernels take this by value. The nodes are 0 to cells - 1, with a ghost before them and two after. */
typedef struct {
  teff_index count, cells;
  double dx, dt;
  double pace, inverse_cells; /* dt / dx and 1 / cells, since a GPU would divide anew for each electron */
  double weight, unit; /* an electron's charge is their product, for a mean density of 1; the unit is a power of two */
  double *x, *v;       /* the electrons' */
  int64_t *id;
  teff_index *starts;  /* of each cell's electrons, just after a sort */
  teff_scatter charge; /* its cell 0 is the first ghost */
  teff_offset_view1_f64 density, field;
  double *modes;   /* the density's cosine and sine coefficients, for 1 to MODES waves in the box */
  double *energy;  /* the field's, for each electron */
  double *history; /* the first mode's field at each step */
  teff_index *step;
} plasma;

TEFF_KERNEL electron electron_at(plasma p, teff_index i) { return (electron){p.x[i], p.v[i], p.id[i]}; }

/* How a particle is shared between its nearest node and the two beside it. */
typedef struct {
  int32_t node;
  double share[3];
} cloud;

TEFF_KERNEL cloud cloud_at(double x) {
  const double node = rint(x), d = x - node;
  return (cloud){(int32_t)node, {(0.5 - d) * (0.5 - d) / 2, 0.75 - d * d, (0.5 + d) * (0.5 + d) / 2}};
}

/* `field` starts at the first ghost. Only if this is inlined early does gcc apply the caller's `restrict` to it. */
TEFF_KERNEL __attribute__((always_inline)) double acceleration(const double *field, double x) {
  const cloud c = cloud_at(x);
  double sum = 0;
  for (int k = 0; k < 3; k++) sum += c.share[k] * field[c.node + k];
  return -sum;
}

/* At the field's own time. The leapfrog keeps `v` half a step behind, once it has begun. */
TEFF_KERNEL double velocity(plasma p, electron e) {
  return *p.step == 1 ? e.v : e.v + p.dt / 2 * acceleration(p.field.data, e.x);
}

/* step.c. The caller sets count, cells and dt. A seed of 0 gives a quiet start, and any other a random one. */
void plasma_create(plasma *p, int64_t steps, double amplitude, uint64_t seed);
void plasma_advance(plasma p);
void plasma_sort(plasma p);
void plasma_destroy(plasma *p);

#endif
