/* A debugger is to step from each launch into its kernel. */
#include <teff/teff.h>

TEFF_KERNEL void loop_kernel(teff_index i, teff_index j, double *x) { x[10 * i + j] = 1; }
TEFF_KERNEL void sum_kernel(teff_index i, double *sum, const double *x) { *sum += x[i]; }
TEFF_KERNEL void exact_kernel(teff_index i, teff_exact_f64 *sum, const double *x) { teff_exact_add(sum, x[i]); }
TEFF_KERNEL void scan_kernel(teff_index i, double *sum, bool final, const double *x) { *sum += x[i] + 0 * final; }
TEFF_KERNEL void array_kernel(teff_index i, teff_index j, double *sum, const double *x) { *sum += x[10 * i + j]; }
TEFF_KERNEL void team_kernel(teff_team team, double *x) { x[teff_team_index(team)] = 2; }

static void loop(double *x) { teff_parallel_for_2d(loop_kernel, teff_range(0, 10), teff_range(0, 10), x); }
static void sum(double *x, double *out) { teff_parallel_reduce(sum_kernel, teff_sum_f64, teff_range(0, 100), out, x); }
static void scan(double *x) { teff_parallel_scan(scan_kernel, teff_sum_f64, teff_range(0, 100), NULL, x); }
static void team(double *x) { teff_parallel_teams(team_kernel, teff_range(0, 100), x); }
static void exact(double *x, teff_exact_f64 *out) {
  teff_parallel_reduce(exact_kernel, teff_sum_exact_f64, teff_range(0, 100), out, x);
}
static void array(double *x) {
  double sums[2];
  teff_parallel_reduce_array(array_kernel, teff_sum_f64, teff_range(0, 10), teff_range(0, 2), sums, x);
}

int main(void) {
  double *const x = TEFF_NEW(double, 100, TEFF_DEVICE), total = 0;
  teff_exact_f64 exactly;
  loop(x);
  sum(x, &total);
  exact(x, &exactly);
  scan(x);
  array(x);
  team(x);
  teff_free(x);
  return total != 100;
}
