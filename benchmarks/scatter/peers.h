/* Kokkos's side of the scatter-add benchmark. The arrays are Teff's, in device memory. */
#ifndef TEFF_BENCHMARKS_SCATTER_PEERS_H
#define TEFF_BENCHMARKS_SCATTER_PEERS_H

#include <teff/base/compiler.h>

TEFF_IMPL_BEGIN_C

void kokkos_start(void);
void kokkos_stop(void);

/* Makes a ScatterView of `sums`, with Kokkos's defaults: a copy for each thread of a CPU, and atomics on a GPU. */
void kokkos_open(double *sums, teff_index cells);
void kokkos_close(void);

/* Adds each weight to its cell, contributes, and resets the copies. */
void kokkos_scatter(const int32_t *cells, const double *weights, teff_index items);

TEFF_IMPL_END_C

#endif
