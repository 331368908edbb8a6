/* Poisson's equation in the unit cube, by conjugate gradients, with a block of the grid on each rank. */
#ifndef CONJUGATE_GRADIENTS_SOLVER_H
#define CONJUGATE_GRADIENTS_SOLVER_H

#include <teff/mpi.h>
#include <teff/teff.h>

/* A rank's block of the grid, with one layer of its neighbours' points, or of the boundary's zeros, on every side. */
typedef teff_view3_f64 field;

/* The indices of a block's own points along a dimension, and the places of all its elements. */
static inline teff_range1 inner(field u, int d) { return teff_range(1, u.extent[d] - 1); }
static inline teff_range1 whole(field u) { return teff_range(0, u.extent[0] * u.extent[1] * u.extent[2]); }

TEFF_KERNEL double a_times(field p, teff_index i, teff_index j, teff_index k) {
  return 6 * TEFF_AT(p, i, j, k) - (TEFF_AT(p, i - 1, j, k) + TEFF_AT(p, i + 1, j, k)) -
         (TEFF_AT(p, i, j - 1, k) + TEFF_AT(p, i, j + 1, k)) - (TEFF_AT(p, i, j, k - 1) + TEFF_AT(p, i, j, k + 1));
}

/* The problem is made from its answer, u = g(x) g(y) g(z), which is 0 on the boundary. */
TEFF_FUNCTION double g(double t) { return t * (1 - t) * teff_exp(t); }

typedef struct {
  teff_index side, offset[3]; /* a block's index plus the offset is the grid's, from 1 to `side` */
  double h;
} geometry;

typedef struct {
  MPI_Comm comm;
  int dims[3];
  geometry grid;
  field x, r, p, q;
  teff_mpi_exchange *halo[3][2];
} solver;

TEFF_KERNEL double coordinate(geometry grid, int d, teff_index i) { return (double)(grid.offset[d] + i) * grid.h; }

/* solver.c. The caller zeroes the solver, and all ranks make each call. */
void solver_create(solver *s, teff_index side, int ranks);
void solver_destroy(solver *s);

/* Starts from x = 0, and gives r . r. */
double solver_begin(solver *s);

/* Takes r . r, and gives the next. */
double solver_iterate(solver *s, double rr);

#endif
