/* One kernel of each kind, for machine_code.py, which knows them by name. None writes a fused operation, and each has
   sums of products that a compiler could fuse. It is built as a kernel file and as a device source, and never run. */
#include <teff/teff.h>

#include <math.h>

TEFF_KERNEL void probe_loop(teff_index i, double *x, float *y) {
  x[i] = x[i] * x[i + 1] + x[i + 2];
  y[i] = y[i] * y[i + 1] - y[i + 2];
}

TEFF_KERNEL void probe_rounding(teff_index i, double *x, float *y) {
  x[i] = sqrt(x[i] / x[i + 1]) + 1 / x[i + 2];
  y[i] = sqrtf(y[i] / y[i + 1]) + 1 / y[i + 2];
}

TEFF_KERNEL void probe_failure(teff_index i, const double *x) {
  if (x[i] < 0) teff_kernel_fail("negative at", i);
}

TEFF_KERNEL void probe_fence(teff_index i, int32_t *data, uint32_t *ready) {
  teff_atomic_store(&data[i], 1);
  teff_memory_fence();
  teff_atomic_add(&ready[i], 1u);
}

/* Its 80 doubles are all live at once, which is more than a thread may have in a block of 1024. */
TEFF_KERNEL void probe_heavy(teff_index i, double *x, int steps) {
  enum { HELD = 80 };
  double held[HELD];
  TEFF_IMPL_UNROLL
  for (int n = 0; n < HELD; n++) held[n] = x[i * HELD + n];
  for (int step = 0; step < steps; step++) {
    TEFF_IMPL_UNROLL
    for (int n = 0; n < HELD; n++) held[n] *= held[(n + 1) % HELD];
  }
  TEFF_IMPL_UNROLL
  for (int n = 0; n < HELD; n++) x[i * HELD + n] = held[n];
}

TEFF_KERNEL void probe_dot(teff_index i, double *acc, const double *x) { *acc += x[i] * x[i + 1]; }

TEFF_KERNEL void probe_exact(teff_index i, teff_exact_f64 *acc, const double *x) {
  teff_exact_add(acc, x[i] * x[i + 1] + 1);
}

TEFF_KERNEL void probe_scan(teff_index i, double *acc, bool final, const double *x, double *before) {
  if (final) before[i] = *acc;
  *acc += x[i] * x[i + 1];
}

TEFF_KERNEL void probe_team(teff_team team, double *acc, const double *x) {
  double sum = 0;
  teff_team_reduce(team, probe_dot, teff_sum_f64, teff_range(0, teff_team_index(team)), &sum, x);
  *acc += sum * x[0];
}

int main(void) {
  const teff_range1 range = teff_range(0, 0);
  double *const x = NULL, sum = 0;
  float *const y = NULL;
  teff_exact_f64 exact;
  teff_parallel_for(probe_loop, range, x, y);
  teff_parallel_for(probe_rounding, range, x, y);
  teff_parallel_for(probe_failure, range, x);
  teff_parallel_for(probe_fence, range, (int32_t *)NULL, (uint32_t *)NULL);
  teff_parallel_for(probe_heavy, range, x, 0);
  teff_parallel_reduce(probe_dot, teff_sum_f64, range, &sum, x);
  teff_parallel_reduce(probe_exact, teff_sum_exact_f64, range, &exact, x);
  teff_parallel_scan(probe_scan, teff_sum_f64, range, &sum, x, x);
  teff_parallel_teams_reduce(probe_team, teff_sum_f64, range, &sum, x);
  return 0;
}
