/* Kokkos's side of the benchmark of binning. The cells are in device memory. */
#ifndef TEFF_BENCHMARKS_GROUPING_PEERS_H
#define TEFF_BENCHMARKS_GROUPING_PEERS_H

#include <teff/base/compiler.h>

TEFF_IMPL_BEGIN_C

void kokkos_start(void);
void kokkos_stop(void);

/* The first allocates what the second fills: counts, offsets and a permutation, which is not stable. */
void kokkos_plan_bins(const int32_t *cells, int32_t count, int32_t cell_count);
void kokkos_bin(void);

TEFF_IMPL_END_C

#endif
