/* The GPU compiler would build this too, with a kernel that is given the host's memory. */
#include "mixed.h"

static double table[4] = {1, 2, 3, 4};

TEFF_KERNEL void add_entry(teff_index i, double *sum, const double *entries) { *sum += entries[i]; }

double sum_of_table(void) {
  double sum = 0;
  teff_parallel_reduce(add_entry, teff_sum_f64, teff_range(0, 3), &sum, table + 1);
  return sum;
}
