/* The GPU compiler would build this too, with a jump to the host's address. */
#include "mixed.h"

TEFF_KERNEL void add_value(teff_index i, double *sum, law *function) { *sum += function((double)i); }

double apply(law *function, teff_index n) {
  double sum = 0;
  teff_parallel_reduce(add_value, teff_sum_f64, teff_range(0, n), &sum, function);
  return sum;
}
