#include "joined.h"

#include "physics/pieces.h"

#define ARRAYS double *restrict out, const double *restrict a, const double *restrict b

TEFF_KERNEL void plain_sum(teff_index i, ARRAYS) { out[i] = product(a[i], b[i]) + a[i]; }

/* gcc 12.2's vectoriser fuses these products with their sums, and drops the roundings below. */
TEFF_KERNEL void complex_product(teff_index i, ARRAYS) {
  out[2 * i] = product(a[2 * i], b[2 * i]) - product(a[2 * i + 1], b[2 * i + 1]);
  out[2 * i + 1] = product(a[2 * i], b[2 * i + 1]) + product(a[2 * i + 1], b[2 * i]);
}

TEFF_KERNEL void rounded_pair(teff_index i, double *restrict out, const double *restrict a) {
  out[2 * i] = widened(narrowed(a[2 * i]));
  out[2 * i + 1] = widened(narrowed(a[2 * i + 1]));
}

TEFF_KERNEL void grow(teff_index i, double *out, const double *a) { out[i] = growth(a[i]); }

teff_status apply(formula f, teff_index items, double *out, const double *a, const double *b) {
  switch (f) {
  case PLAIN_SUMS: return teff_parallel_for(plain_sum, teff_range(0, 2 * items), out, a, b);
  case COMPLEX_PRODUCTS: return teff_parallel_for(complex_product, teff_range(0, items), out, a, b);
  case ROUNDED_PAIRS: return teff_parallel_for(rounded_pair, teff_range(0, items), out, a);
  default: return teff_parallel_for(grow, teff_range(0, 2 * items), out, a);
  }
}

__attribute__((noinline)) bool inlines_across_files(void) { return return_address() == __builtin_return_address(0); }
