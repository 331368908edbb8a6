/* The problems of bench_arrays, and the peers' sides of them. All arrays are in device memory. */
#ifndef TEFF_BENCHMARKS_ARRAYS_PEERS_H
#define TEFF_BENCHMARKS_ARRAYS_PEERS_H

#include <teff/base/compiler.h>

TEFF_IMPL_BEGIN_C

/* A lattice, or with the first two extents a table by rows, or as many segments as the first says. */
typedef struct {
  teff_index extent[4];
  const double *in;
  double *out;
  const int32_t *offsets;
  int way;       /* Kokkos's */
  int teff_way;  /* 0 has no tiles */
  void *storage; /* CUB's */
  size_t storage_bytes;
} problem;

/* Tiles that both sides try. The first stands for their defaults. */
enum { TILINGS = 12 };
extern const int lattice_tiles[TILINGS][4], table_tiles[TILINGS][2];

/* Kokkos's ways to reduce, which kokkos.cpp describes. */
enum { SEGMENT_WAYS = 7, COLUMN_WAYS = 5 };

void kokkos_start(void);
void kokkos_stop(void);
void kokkos_stencil(void *context);
void kokkos_transpose(void *context);
void kokkos_column_sums(void *context);
void kokkos_column_maxima(void *context);
void kokkos_segment_sums(void *context);

/* With no storage, it only sets storage_bytes. */
void cub_segment_sums(void *context);

TEFF_IMPL_END_C

#endif
