#include <stdio.h>
#include <teff/teff.h>

enum { WALKERS = 10000, SEED = 42 };

TEFF_KERNEL void move(teff_index i, teff_pool pool, double *x) {
  teff_philox4x32_10 rng;
  teff_pool_get(pool, i, &rng);
  x[i] += teff_rng_normal_f64(&rng);
  teff_pool_put(pool, i, &rng);
}

TEFF_KERNEL void add_square(teff_index i, teff_exact_f64 *sum, const double *x) { teff_exact_add(sum, x[i] * x[i]); }

int main(void) {
  const teff_range1 all = teff_range(0, WALKERS);
  double *x = TEFF_NEW(double, WALKERS, TEFF_DEVICE);
  teff_pool pool;
  teff_pool_create(&pool, TEFF_PHILOX4X32_10, SEED, all);

  for (int t = 0; t < 100; t++) teff_parallel_for(move, all, pool, x);

  teff_exact_f64 sum;
  teff_parallel_reduce(add_square, teff_sum_exact_f64, all, &sum, x);
  printf("step 100: mean square %.17g\n", teff_exact_round(&sum) / WALKERS);
  teff_pool_destroy(&pool);
  teff_free(x);
}
