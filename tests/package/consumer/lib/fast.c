#include <teff/teff.h>

double sum_of_halves(int count);

TEFF_KERNEL void add_half(teff_index i, double *sum) { *sum += 0.5 * (double)i; }

double sum_of_halves(int count) {
  double sum = -1;
  teff_parallel_reduce(add_half, teff_sum_f64, teff_range(0, count), &sum);
  return sum;
}
