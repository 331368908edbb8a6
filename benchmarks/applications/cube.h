/* The problem that the replayed rows of conjugate gradients solve, and its stencil with a plain sum. */
#ifndef TEFF_BENCHMARKS_CUBE_H
#define TEFF_BENCHMARKS_CUBE_H

#include "jobs.h"

#include <conjugate_gradients/solver.h>

typedef struct {
  int side;
  field x, r, p, q;
  double rr;
} cube;

static inline cube create_cube(int side) {
  cube c;
  c.side = side;
  c.rr = 0;
  field *const fields[] = {&c.x, &c.r, &c.p, &c.q};
  for (int f = 0; f < 4; f++)
    teff_view_create(fields[f], "field", TEFF_DEVICE, TEFF_LAYOUT_RIGHT, side + 2, side + 2, side + 2);
  return c;
}

static inline void destroy_cube(cube *c) {
  field *const fields[] = {&c->x, &c->r, &c->p, &c->q};
  for (int f = 0; f < 4; f++) teff_view_destroy(fields[f]);
}

static inline double bytes_per_iteration(const cube *c) { return 11.0 * sizeof(double) * c->side * c->side * c->side; }

TEFF_KERNEL void pose(teff_index i, teff_index j, teff_index k, double *rr, field x, field r, field p, int side) {
  const double residual = 1 + (double)(i + 2 * j + 3 * k) / side;
  TEFF_AT(x, i, j, k) = 0;
  TEFF_AT(r, i, j, k) = TEFF_AT(p, i, j, k) = residual;
  *rr += residual * residual;
}

/* It waits on both sides, since a GPU's peer has a stream of its own. */
static inline void start_afresh(cube *c) {
  const teff_range1 n = inner(c->x, 0);
  teff_fence();
  teff_parallel_reduce_3d(pose, teff_sum_f64, n, n, n, &c->rr, c->x, c->r, c->p, c->side);
  teff_fence();
}

TEFF_KERNEL void multiply_plainly(teff_index i, teff_index j, teff_index k, double *pq, field q, field p) {
  const double here = TEFF_AT(p, i, j, k), product = a_times(p, i, j, k);
  TEFF_AT(q, i, j, k) = product;
  *pq += here * product;
}

/* The CUDA peer's blocking: an item goes through several planes. */
enum { PLANES = 8 };

TEFF_KERNEL void multiply_planes(teff_index layer, teff_index j, teff_index k, double *pq, field q, field p) {
  double products[PLANES];
  for (int n = 0; n < PLANES; n++) {
    products[n] = a_times(p, 1 + PLANES * layer + n, j, k);
    *pq += TEFF_AT(p, 1 + PLANES * layer + n, j, k) * products[n];
  }
  for (int n = 0; n < PLANES; n++) TEFF_AT(q, 1 + PLANES * layer + n, j, k) = products[n];
}

static inline void hand_iteration(void *context) {
  cube *const c = (cube *)context;
  const peer_cube system = {c->side, c->x.data, c->r.data, c->p.data, c->q.data};
  c->rr = peers[0]->iterate(&system, c->rr);
}

#endif
