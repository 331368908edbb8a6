/* Compiled with _FORTIFY_SOURCE=3, which must leave no checked copy in a launch's loops. */
#include <teff/teff.h>

TEFF_KERNEL void add(teff_index i, double *sum, const double *x) { *sum += x[i]; }
TEFF_KERNEL void add_row(teff_index i, teff_index j, double *sum, const double *x) { *sum += x[i * 100 + j]; }

TEFF_KERNEL void prefix(teff_index i, double *sum, bool final, double *x) {
  *sum += x[i];
  if (final) x[i] = *sum;
}

void launch_each_kind(double *x, teff_index n, double *sums) {
  teff_parallel_reduce(add, teff_sum_f64, teff_range(0, n), sums, x);
  teff_parallel_reduce_array(add_row, teff_sum_f64, teff_range(0, n), teff_range(0, 100), sums, x);
  teff_parallel_scan(prefix, teff_sum_f64, teff_range(0, n), sums, x);
}
