#include "mixed.h"

#include <stdio.h>

extern const double offset;

static void tally(teff_index i, double *total) {
#pragma omp atomic
  *total += scaled((double)i);
}

int main(void) {
  double *const total = TEFF_NEW(double, 1, TEFF_MANAGED);
  scale = 2;
  set_weight(1);
  teff_parallel_for(tally, teff_range(0, 10000), total);
  teff_fence();
  printf("%.0f %.0f %.0f %.0f %.0f\n", count(10), apply(square, 10), apply(scaled, 10), *total,
         offset + sum_of_table());
  teff_free(total);
}
