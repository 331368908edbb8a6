/* The jobs of the core benchmark, which the OpenMP, CUDA and Kokkos peers each do too. */
#ifndef TEFF_BENCHMARKS_PEERS_H
#define TEFF_BENCHMARKS_PEERS_H

#include <teff/base/compiler.h>

TEFF_IMPL_BEGIN_C

typedef struct {
  double xx, xy, yy;
} moments;

typedef struct {
  teff_index n;     /* items */
  teff_index side;  /* of the stencil's cube */
  teff_index steps; /* in an expensive item */
  double *a, *b, *c;
  double *device_result; /* room for `moments` */
  moments result;
} problem;

/* A chain that no compiler can shorten. */
TEFF_FUNCTION double expensive_item(teff_index i, teff_index steps) {
  double x = 1 / (double)(i + 2);
  for (teff_index step = 0; step < steps; step++) x = 3.9 * x * (1 - x);
  return x;
}

TEFF_FUNCTION double stencil_at(const double *u, teff_index at, teff_index side) {
  return u[at - 1] + u[at + 1] + u[at - side] + u[at + side] + u[at - side * side] + u[at + side * side] - 6 * u[at];
}

/* Each takes a `problem`. Those that end in _to_host wait for their result. */
void peer_prepare(void *context);
void peer_triad(void *context);
void peer_stencil(void *context);
void peer_dot(void *context);
void peer_dot_to_host(void *context);
void peer_expensive_to_host(void *context);
void peer_moments(void *context);
void peer_scan(void *context);
void peer_launch(void *context);
void peer_uniform(void *context);

void kokkos_prepare(void *context);
void kokkos_finish(void *context);
void kokkos_triad(void *context);
void kokkos_stencil(void *context);
void kokkos_dot(void *context);
void kokkos_dot_to_host(void *context);
void kokkos_expensive_to_host(void *context);
void kokkos_moments(void *context);
void kokkos_scan(void *context);
void kokkos_launch(void *context);
void kokkos_uniform(void *context);

TEFF_IMPL_END_C

#endif
