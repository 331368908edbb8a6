/* The matrix-vector products that the OpenMP and the CUDA peers each do by hand. */
#ifndef TEFF_BENCHMARKS_PRODUCTS_H
#define TEFF_BENCHMARKS_PRODUCTS_H

#include <teff/base/compiler.h>

TEFF_IMPL_BEGIN_C

/* y = A x. A sparse matrix is in compressed rows; a dense one has no `starts`. */
typedef struct {
  teff_index rows, columns;
  int32_t *starts, *column;
  double *value, *x, *y;
  int team_size; /* 0 leaves it to Teff */
  int variant;   /* of the peer */
} product;

/* The peer has this many variants, of which the benchmark takes the fastest. */
int peer_variants(void);

void peer_product(void *context);

TEFF_IMPL_END_C

#endif
