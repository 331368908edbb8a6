#include <math.h>
#include <stdio.h>
#include <teff/teff.h>

TEFF_KERNEL double curve(teff_index i, double step) {
  const double x = step * ((double)i + 0.5);
  return x * exp(-x);
}

TEFF_KERNEL void add_area(teff_index i, double *area, double step) { *area += step * curve(i, step); }

TEFF_KERNEL void find_peak(teff_index i, teff_loc_f64 *peak, double step) {
  teff_maxloc_f64_update(peak, curve(i, step), i);
}

int main(void) {
  const teff_range1 strips = teff_range(0, 1000000);
  const double step = 4e-5;
  double area = 0;
  teff_loc_f64 peak = {0, 0};

  teff_parallel_reduce(add_area, teff_sum_f64, strips, &area, step);
  teff_parallel_reduce(find_peak, teff_maxloc_f64, strips, &peak, step);

  printf("area %.17g, peak %.6f at %.3f\n", area, peak.value, step * (double)peak.index);
}
