/* BabelStream's five kernels: c = a, b = s c, c = a + b, a = b + s c, and the dot product of a and b. */
#ifndef TEFF_BENCHMARKS_BABELSTREAM_PEERS_H
#define TEFF_BENCHMARKS_BABELSTREAM_PEERS_H

#include <teff/base/compiler.h>

#define SCALAR 0.4

typedef struct {
  teff_index n;
  double *a, *b, *c;
  double dot; /* on the host */
} arrays;

TEFF_IMPL_BEGIN_C

/* The jobs take `arrays`. */
void peer_copy(void *context), peer_mul(void *context), peer_add(void *context), peer_triad(void *context);
void peer_dot(void *context);

void kokkos_start(void), kokkos_stop(void);
void kokkos_copy(void *context), kokkos_mul(void *context), kokkos_add(void *context), kokkos_triad(void *context);
void kokkos_dot(void *context);

TEFF_IMPL_END_C

#endif
