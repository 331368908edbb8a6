/* Kokkos's side of the map's benchmark. The arrays are in device memory. */
#ifndef TEFF_BENCHMARKS_MAP_PEERS_H
#define TEFF_BENCHMARKS_MAP_PEERS_H

#include <teff/base/compiler.h>

TEFF_IMPL_BEGIN_C

void kokkos_start(teff_index capacity);
void kokkos_stop(void);
void kokkos_clear(void);
void kokkos_insert(const int64_t *keys, teff_index count);
void kokkos_find(const int64_t *keys, teff_index *found, teff_index count);

TEFF_IMPL_END_C

#endif
