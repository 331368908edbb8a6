/* The GPU compiler can build this, and the other files' kernels call into it. */
#include "mixed.h"

const double offset = 100;
static double weight;

void set_weight(double value) { weight = value; }
double square(double x) { return weight * x * x; }

TEFF_KERNEL void add_one(teff_index i, double *sum) { *sum += i >= 0; }

double count(teff_index n) {
  double sum = 0;
  teff_parallel_reduce(add_one, teff_sum_f64, teff_range(0, n), &sum);
  return sum;
}
