/* examples/conjugate_gradients. The outer layers of q and r are zero, so all but the stencil run over whole arrays. */
#ifndef TEFF_BENCHMARKS_PHYSICS_CUBE_H
#define TEFF_BENCHMARKS_PHYSICS_CUBE_H

enum { PLANES = 8 };

/* For a GPU's thread: q = A p through some planes, with its own column in registers. It gives its part of p . q. */
PEER_FUNCTION double multiply_column(int side, int layer, int j, int k, double *__restrict__ q,
                                     const double *__restrict__ p) {
  const int row = side + 2, plane = row * row;
  int at = (1 + layer * PLANES) * plane + (1 + j) * row + 1 + k;
  double sum = 0, before = p[at - plane], here = p[at];
  for (int d = 0; d < PLANES; d++, at += plane) {
    const double after = p[at + plane];
    const double product = 6 * here - (before + after) - (p[at - row] + p[at + row]) - (p[at - 1] + p[at + 1]);
    q[at] = product;
    sum += here * product;
    before = here;
    here = after;
  }
  return sum;
}

/* The same for a CPU's, along a row. */
PEER_FUNCTION double multiply_row(int side, int i, int j, double *__restrict__ q, const double *__restrict__ p) {
  const teff_index row = side + 2, plane = row * row, start = (1 + i) * plane + (1 + j) * row + 1;
  double sum = 0;
  for (teff_index at = start; at < start + side; at++) {
    q[at] = 6 * p[at] - (p[at - plane] + p[at + plane]) - (p[at - row] + p[at + row]) - (p[at - 1] + p[at + 1]);
    sum += p[at] * q[at];
  }
  return sum;
}

#endif
