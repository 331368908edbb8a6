#include "archived.h"
#include "physics/opacity.h"

#include <teff/teff.h>

TEFF_KERNEL void add_opacity(teff_index i, double *sum) { *sum += opacity((int)i); }

double total_opacity(int count) {
  double sum = -1;
  teff_parallel_reduce(add_opacity, teff_sum_f64, teff_range(0, count), &sum);
  return sum;
}
