/* The kernels of an iteration of conjugate gradients, where A is minus the 7-point Laplacian with a spacing of 1. */
#ifndef CONJUGATE_GRADIENTS_STEPS_H
#define CONJUGATE_GRADIENTS_STEPS_H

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

/* q = A p, and p . q */
TEFF_KERNEL void multiply(teff_index i, teff_index j, teff_index k, teff_exact_f64 *pq, field q, field p) {
  const double here = TEFF_AT(p, i, j, k), product = a_times(p, i, j, k);
  TEFF_AT(q, i, j, k) = product;
  teff_exact_add(pq, here * product);
}

/* r -= alpha q, and r . r */
TEFF_KERNEL void reduce_residual(teff_index i, teff_index j, teff_index k, teff_exact_f64 *rr, field r, double alpha,
                                 field q) {
  const double residual = TEFF_AT(r, i, j, k) - alpha * TEFF_AT(q, i, j, k);
  TEFF_AT(r, i, j, k) = residual;
  teff_exact_add(rr, residual * residual);
}

/* The other two steps treat whole blocks as vectors: x += alpha p, and p = r + beta p. */
TEFF_KERNEL void advance(teff_index n, double *x, double alpha, const double *p) { x[n] += alpha * p[n]; }
TEFF_KERNEL void turn(teff_index n, double *p, double beta, const double *r) { p[n] = r[n] + beta * p[n]; }

#endif
