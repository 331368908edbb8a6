/* The sparse matrix-vector product with three levels, which the Kokkos peer does too. */
#ifndef TEFF_BENCHMARKS_SPMV_H
#define TEFF_BENCHMARKS_SPMV_H

#include <teff/base/compiler.h>

TEFF_IMPL_BEGIN_C

typedef struct {
  int team_size, vector_length;
  int team_rows;
} spmv_shape;

/* y = A x, in compressed rows. */
typedef struct {
  teff_index rows, entries;
  int32_t *starts, *column;
  double *value, *x, *y;
  double *dot; /* of x and y */
  spmv_shape teff, kokkos;
} spmv;

void kokkos_prepare(void *context);
void kokkos_finish(void *context);
void kokkos_spmv(void *context);
void kokkos_spmv_dot(void *context);

TEFF_IMPL_END_C

#endif
