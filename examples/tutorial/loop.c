#include <stdio.h>
#include <teff/teff.h>

TEFF_KERNEL void square(teff_index i, double step, double *y) {
  const double x = step * (double)i;
  y[i] = x * x;
}

int main(void) {
  const teff_index n = 1000;
  double *y = TEFF_NEW(double, n, TEFF_DEVICE), first[4];

  teff_parallel_for(square, teff_range(0, n), 0.5, y);

  teff_copy(first, y, sizeof first);
  printf("%g %g %g %g\n", first[0], first[1], first[2], first[3]);
  teff_free(y);
}
