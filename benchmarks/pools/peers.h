/* Kokkos's side of the pools' benchmark. */
#ifndef TEFF_BENCHMARKS_POOLS_PEERS_H
#define TEFF_BENCHMARKS_POOLS_PEERS_H

#include <teff/base/compiler.h>

enum { SEED = 5 };

TEFF_IMPL_BEGIN_C

/* Sums over `items`, each of which takes a state from an XorShift64 pool, draws, and frees it. */
void kokkos_start(void);
void kokkos_stop(void);
double kokkos_sum_normals(teff_index items);  /* 64 normals */
double kokkos_sum_uniforms(teff_index items); /* the product of two uniforms */

TEFF_IMPL_END_C

#endif
