#include "products.h"

#define EACH_ROW(pragma, first, last, term)                           \
  _Pragma("omp parallel for") for (teff_index i = 0; i < rows; i++) { \
    const teff_index begin = first, end = last;                       \
    double sum = 0;                                                   \
    pragma for (teff_index j = begin; j < end; j++) sum += term;      \
    y[i] = sum;                                                       \
  }
#define SIMD _Pragma("omp simd reduction(+ : sum)")
#define WIDE_SIMD _Pragma("omp simd reduction(+ : sum) simdlen(16)")

int peer_variants(void) { return 2; }

void peer_product(void *context) {
  const product *const p = (const product *)context;
  const teff_index rows = p->rows, columns = p->columns;
  const int32_t *restrict const starts = p->starts, *restrict const column = p->column;
  const double *restrict const value = p->value, *restrict const x = p->x;
  double *restrict const y = p->y;
  // NOLINTBEGIN(bugprone-branch-clone): the pragmas differ
  if (starts && p->variant) {
    EACH_ROW(SIMD, starts[i], starts[i + 1], value[j] * x[column[j]])
  } else if (starts) {
    EACH_ROW(, starts[i], starts[i + 1], value[j] * x[column[j]])
  } else if (p->variant) {
    EACH_ROW(WIDE_SIMD, 0, columns, value[i * columns + j] * x[j])
  } else {
    EACH_ROW(SIMD, 0, columns, value[i * columns + j] * x[j])
  }
  // NOLINTEND(bugprone-branch-clone)
}
