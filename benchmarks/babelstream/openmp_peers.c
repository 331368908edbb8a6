#include "peers.h"

void peer_copy(void *context) {
  const arrays *const p = (const arrays *)context;
  double *restrict const a = p->a, *restrict const c = p->c;
  const teff_index n = p->n;
#pragma omp parallel for simd schedule(static)
  for (teff_index i = 0; i < n; i++) c[i] = a[i];
}

void peer_mul(void *context) {
  const arrays *const p = (const arrays *)context;
  double *restrict const b = p->b, *restrict const c = p->c;
  const teff_index n = p->n;
#pragma omp parallel for simd schedule(static)
  for (teff_index i = 0; i < n; i++) b[i] = SCALAR * c[i];
}

void peer_add(void *context) {
  const arrays *const p = (const arrays *)context;
  double *restrict const a = p->a, *restrict const b = p->b, *restrict const c = p->c;
  const teff_index n = p->n;
#pragma omp parallel for simd schedule(static)
  for (teff_index i = 0; i < n; i++) c[i] = a[i] + b[i];
}

void peer_triad(void *context) {
  const arrays *const p = (const arrays *)context;
  double *restrict const a = p->a, *restrict const b = p->b, *restrict const c = p->c;
  const teff_index n = p->n;
#pragma omp parallel for simd schedule(static)
  for (teff_index i = 0; i < n; i++) a[i] = b[i] + SCALAR * c[i];
}

void peer_dot(void *context) {
  arrays *const p = (arrays *)context;
  double *restrict const a = p->a, *restrict const b = p->b;
  const teff_index n = p->n;
  double sum = 0;
#pragma omp parallel for simd schedule(static) reduction(+ : sum)
  for (teff_index i = 0; i < n; i++) sum += a[i] * b[i];
  p->dot = sum;
}
