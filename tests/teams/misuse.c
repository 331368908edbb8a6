/* Each case must fail to compile. Without CASE the file is correct. */
#include <teff/teff.h>

TEFF_KERNEL void clear(teff_index i, double *x) { x[i] = 0; }
TEFF_KERNEL void add(teff_index i, double *sum, const double *x) { *sum += x[i]; }
TEFF_KERNEL void add_before(teff_index i, double *sum, bool final, double *x) {
  if (final) x[i] = *sum;
  *sum += 1;
}

TEFF_KERNEL void total(teff_team team, double *x) {
#if CASE == 2
  float sum;
  teff_team_reduce(team, add, teff_sum_f32, teff_range(1, 9), &sum, x);
#elif CASE == 4
  double sum;
  teff_team_reduce(team, add, teff_sum_f64, 9, &sum, x);
#elif CASE == 5
  double sum;
  teff_team_scan(team, add_before, teff_sum_f64, 9, &sum, x);
#elif CASE == 6
  double sum = 0;
  TEFF_TEAM_FOR(team, i, 0, 3) TEFF_TEAM_FOR(team, j, 0, 3) x[3 * i + j] = 1;
#elif CASE == 7
  double sum = 0;
  TEFF_TEAM_FOR(team, i, 0, 3) teff_team_reduce(team, add, teff_sum_f64, teff_range(1, 9), &sum, x + i);
#elif CASE == 8
  double sum = 0;
  TEFF_VECTOR_FOR(team, i, 0, 3) teff_vector_reduce(team, add, teff_sum_f64, teff_range(1, 9), &sum, x + i);
#elif CASE == 9
  double sum = 0;
  TEFF_VECTOR_FOR(team, i, 0, 3) TEFF_TEAM_FOR(team, j, 0, 3) x[3 * i + j] = 1;
#elif CASE == 10
  double sum = 0, many[129] = {0};
  teff_team_broadcast(team, &many, 0);
#else
  double sum;
  teff_team_reduce(team, add, teff_sum_f64, teff_range(1, 9), &sum, x);
#endif
  if (teff_team_leader(team)) x[0] = sum;
}

void misuse(double *x);
void misuse(double *x) {
  teff_parallel_teams(total, teff_range(0, 1), x);
#if CASE == 1
  teff_parallel_teams(clear, teff_range(0, 1), x);
#elif CASE == 3
  teff_parallel_teams(total, 1, x);
#endif
}
