/* The activity left in a mixture of sources. It is also built with FP_MODEL FAST, which changes the last bits, and
   docs/how-to/debugging.md finds where. */
#include <math.h>
#include <stdio.h>
#include <teff/teff.h>

TEFF_KERNEL void draw_rate(teff_index i, teff_view1_f64 rate) {
  teff_philox4x32_10 rng;
  teff_rng_init(&rng, 42, (uint64_t)i, 0);
  TEFF_AT(rate, i) = teff_rng_uniform_f64(&rng);
}

TEFF_KERNEL void decay(teff_index i, teff_view1_f64 amount, teff_view1_f64 rate) {
  TEFF_AT(amount, i) *= exp(-TEFF_AT(rate, i));
}

TEFF_KERNEL void add_activity(teff_index i, double *sum, teff_view1_f64 amount, teff_view1_f64 rate) {
  *sum += TEFF_AT(amount, i) * TEFF_AT(rate, i);
}

int main(void) {
  const teff_range1 sources = teff_range(0, 100000);
  teff_view1_f64 rate, amount;
  teff_view_create(&rate, "rate", TEFF_DEVICE, TEFF_LAYOUT_RIGHT, sources.end);
  teff_view_create(&amount, "amount", TEFF_DEVICE, TEFF_LAYOUT_RIGHT, sources.end);
  teff_parallel_for(draw_rate, sources, rate);
  teff_view_fill(amount, 1.0);

  double activity = 0;
  for (int year = 0; year < 3; year++) {
    teff_region_push("year");
    teff_parallel_for(decay, sources, amount, rate);
    teff_parallel_reduce(add_activity, teff_sum_f64, sources, &activity, amount, rate);
    teff_region_pop();
  }
  printf("activity %.4f per source, %a in all\n", activity / (double)sources.end, activity);
  teff_view_destroy(&rate);
  teff_view_destroy(&amount);
}
