#include "peers.h"

#include <omp.h>

void peer_triad(void *context) {
  const problem *const p = (const problem *)context;
  double *restrict const a = p->a;
  const double *restrict const b = p->b, *restrict const c = p->c;
  const teff_index n = p->n;
#pragma omp parallel for simd schedule(static)
  for (teff_index i = 0; i < n; i++) a[i] = b[i] + 0.4 * c[i];
}

void peer_stencil(void *context) {
  const problem *const p = (const problem *)context;
  double *restrict const out = p->a;
  const double *restrict const u = p->b;
  const teff_index side = p->side;
#pragma omp parallel for collapse(2) schedule(static)
  for (teff_index i = 1; i < side - 1; i++)
    for (teff_index j = 1; j < side - 1; j++) {
      const teff_index row = (i * side + j) * side;
#pragma omp simd
      for (teff_index k = 1; k < side - 1; k++) out[row + k] = stencil_at(u, row + k, side);
    }
}

void peer_dot_to_host(void *context) {
  problem *const p = (problem *)context;
  const double *const b = p->b, *const c = p->c;
  const teff_index n = p->n;
  double sum = 0;
#pragma omp parallel for simd reduction(+ : sum) schedule(static)
  for (teff_index i = 0; i < n; i++) sum += b[i] * c[i];
  p->result.xy = sum;
}

void peer_dot(void *context) { peer_dot_to_host(context); }

void peer_expensive_to_host(void *context) {
  problem *const p = (problem *)context;
  const teff_index n = p->n, steps = p->steps;
  double sum = 0;
#pragma omp parallel for reduction(+ : sum) schedule(static)
  for (teff_index i = 0; i < n; i++) sum += expensive_item(i, steps);
  p->result.xy = sum;
}

void peer_moments(void *context) {
  problem *const p = (problem *)context;
  const double *const b = p->b, *const c = p->c;
  const teff_index n = p->n;
  double xx = 0, xy = 0, yy = 0;
#pragma omp parallel for simd reduction(+ : xx, xy, yy) schedule(static)
  for (teff_index i = 0; i < n; i++) {
    xx += b[i] * b[i];
    xy += b[i] * c[i];
    yy += c[i] * c[i];
  }
  p->result = (moments){xx, xy, yy};
}

void peer_scan(void *context) {
  const problem *const p = (const problem *)context;
  double *restrict const a = p->a;
  const double *restrict const b = p->b;
  double totals[omp_get_max_threads()];
#pragma omp parallel
  {
    const int thread = omp_get_thread_num(), threads = omp_get_num_threads();
    const teff_index first = p->n * thread / threads, last = p->n * (thread + 1) / threads;
    double total = 0, sum = 0;
#pragma omp simd reduction(+ : total)
    for (teff_index i = first; i < last; i++) total += b[i];
    totals[thread] = total;
#pragma omp barrier
    for (int t = 0; t < thread; t++) sum += totals[t];
    for (teff_index i = first; i < last; i++) {
      a[i] = sum;
      sum += b[i];
    }
  }
}

void peer_launch(void *context) {
  const problem *const p = (const problem *)context;
  double *const a = p->a;
  const teff_index n = p->n;
#pragma omp parallel for schedule(static)
  for (teff_index i = 0; i < n; i++) a[i] = 1;
}
