#include "peers.h"

#include <stdio.h>
#include <stdlib.h>

void peer_step(const chain *c) {
  const teff_index count = c->count;
  for (int k = 0; k < KERNELS; k++) {
    double *restrict const y = c->arrays[(k + 1) % ARRAYS];
    const double *restrict const x = c->arrays[k % ARRAYS];
    const double weight = c->weights[k];
#pragma omp parallel for simd
    for (teff_index i = 0; i < count; i++) y[i] += weight * (x[i] - y[i]);
  }
}

double *peer_take(teff_index count) {
  double *const x = (double *)malloc((size_t)count * sizeof *x);
  if (x) return x;
  perror("a peer's malloc");
  exit(1);
}

void peer_write(double *x, teff_index count) {
#pragma omp parallel for simd
  for (teff_index i = 0; i < count; i++) x[i] = (double)i;
}

void peer_give(double *x) { free(x); }
