/* A program whose kernel reaches physics/host_only.c. */
#include <teff/teff.h>

double helper(int i);

TEFF_KERNEL void kernel(teff_index i, double *sum) { *sum += helper((int)i); }

int main(void) {
  double sum;
  return (int)teff_parallel_reduce(kernel, teff_sum_f64, teff_range(0, 10), &sum);
}
