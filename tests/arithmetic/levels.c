/* Every kind of launch, maths and draws. It is only compiled, at each level of optimisation, and must draw no warning.
 */
#include <math.h>
#include <teff/teff.h>

TEFF_KERNEL void draw(teff_index i, double *x) {
  teff_philox4x32_10 rng;
  teff_rng_init(&rng, 1, (uint64_t)i, 0);
  x[i] = exp(teff_rng_normal_f64(&rng));
}

TEFF_KERNEL void set_2d(teff_index i, teff_index j, double *x) { x[i] = (double)j; }
TEFF_KERNEL void set_3d(teff_index i, teff_index j, teff_index k, double *x) { x[i + j] = (double)k; }
TEFF_KERNEL void add(teff_index i, double *sum, const double *x) { *sum += x[i]; }
TEFF_KERNEL void add_2d(teff_index i, teff_index j, int32_t *sum) { *sum += i < j; }
TEFF_KERNEL void add_exactly(teff_index i, teff_exact_f64 *sum, const double *x) { teff_exact_add(sum, x[i]); }

TEFF_KERNEL void find_3d(teff_index i, teff_index j, teff_index k, teff_loc_f64 *peak, const double *x) {
  teff_maxloc_f64_update(peak, x[i + j], k);
}

TEFF_KERNEL void accumulate(teff_index i, double *sum, bool final, double *x) {
  *sum += x[i];
  if (final) x[i] = *sum;
}

TEFF_KERNEL void in_a_team(teff_team team, teff_index n, double *x) {
  double sum, total;
  teff_team_reduce(team, add, teff_sum_f64, teff_range(0, n), &sum, x);
  teff_team_scan(team, accumulate, teff_sum_f64, teff_range(0, n), &total, x);
  TEFF_TEAM_FOR(team, i, 0, n) { teff_team_add(team, x, 1.0); }
  if (teff_team_leader(team)) teff_atomic_add(x, sum + total);
}

double launch_each_kind(teff_index n, double *x);

double launch_each_kind(teff_index n, double *x) {
  const teff_range1 all = teff_range(0, n);
  double sum = 0, total = 0;
  int32_t count = 0;
  teff_loc_f64 peak = {0, 0};
  teff_exact_f64 exact = {0};
  teff_parallel_for(draw, all, x);
  teff_parallel_for_2d(set_2d, all, all, x);
  teff_parallel_for_3d(set_3d, all, all, all, x);
  teff_parallel_reduce(add, teff_sum_f64, all, &sum, x);
  teff_parallel_reduce_2d(add_2d, teff_sum_i32, all, all, &count);
  teff_parallel_reduce_3d(find_3d, teff_maxloc_f64, all, all, all, &peak, x);
  teff_parallel_reduce(add_exactly, teff_sum_exact_f64, all, &exact, x);
  teff_parallel_scan(accumulate, teff_sum_f64, all, &total, x);
  teff_parallel_teams(in_a_team, all, n, x);
  return sum + total + count + peak.value + teff_exact_round(&exact);
}
