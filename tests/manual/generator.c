#include <stdio.h>
#include <teff/teff.h>

int main(void) {
  const teff_index n = 1 << 20;
  double *x = TEFF_NEW(double, n, TEFF_DEVICE), first = 0;
  teff_generator *generator;
  if (!x || teff_generator_create(&generator, TEFF_PHILOX4X32_10)) return 1;
  teff_generator_set_seed(generator, 42);
  teff_generate_normal_f64(generator, x, n, 0.0, 1.0);
  teff_copy(&first, x, sizeof first);
  printf("%a\n", first);
  teff_generator_destroy(generator);
  teff_free(x);
}
