#include <stdio.h>
#include <teff/teff.h>

TEFF_KERNEL void draw(teff_index i, uint64_t seed, double *x) {
  teff_philox4x32_10 rng;
  teff_rng_init(&rng, seed, (uint64_t)i, 0); /* seed, subsequence, offset */
  x[i] = teff_rng_uniform_f64(&rng);
}

TEFF_KERNEL void add_square(teff_index i, double *sum, const double *x) { *sum += x[i] * x[i]; }

int main(void) {
  const teff_index n = 1 << 24;
  double *x = TEFF_NEW(double, n, TEFF_DEVICE), sum = 0;
  teff_parallel_for(draw, teff_range(0, n), 42, x);
  teff_parallel_reduce(add_square, teff_sum_f64, teff_range(0, n), &sum, x);
  printf("%s %a\n", teff_backend_name(), sum / (double)n);
  teff_free(x);
}
