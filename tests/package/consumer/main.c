#include "first.h"

#include <teff/teff.h>

void report(int count, const double *values);
double sum_of_halves(int count);

TEFF_KERNEL void add_square(teff_index i, double *sum) { *sum += (double)(i * i); }

int main(void) {
  double values[2];
  if (teff_parallel_reduce(add_square, teff_sum_f64, teff_range(0, 100), &values[0])) return 1;
  values[1] = sum_of_halves(100);
  report(2, values);
  return 0;
}
