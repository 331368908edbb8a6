/* Each case must fail to compile. Without CASE the file is correct. */
#include <teff/teff.h>

#ifndef CASE
#define CASE 0
#endif

typedef struct {
  char bytes[4001];
} too_large;

typedef struct {
  char bytes[CASE == 9 ? 4097 : 1025];
} wide;

TEFF_KERNEL void scale(teff_index i, double *x, double factor) { x[i] *= factor; }
TEFF_KERNEL void add(teff_index i, double *sum, const double *x) { *sum += x[i]; }
TEFF_KERNEL void look(teff_index i, char *out, too_large table) { out[i] = table.bytes[i]; }
TEFF_KERNEL void count(teff_index i, uint32_t *counts) { counts[i]++; }
TEFF_KERNEL void add_2d(teff_index i, teff_index j, double *sum) { *sum += (double)(i + j); }
TEFF_KERNEL void running(teff_index i, double *sum, bool final, double step) { *sum += final ? step : (double)i; }
TEFF_KERNEL void in_team(teff_team team, double *x) { x[teff_team_index(team)] = 0; }
TEFF_KERNEL teff_index twice(teff_index i) { return 2 * i; }
TEFF_FUNCTION void clear(wide *w) { w->bytes[0] = 0; }
TEFF_FUNCTION void merge(wide *w, const wide *later) { *w = *later; }

#if CASE == 9
TEFF_REDUCER(too_wide, wide, clear, merge);
#elif CASE == 19
TEFF_REDUCER(widely, wide, clear, merge);
TEFF_KERNEL void keep(teff_index i, wide *acc, bool final) { acc->bytes[i] = final; }
#endif

#define EIGHT(f, p) f(p##0), f(p##1), f(p##2), f(p##3), f(p##4), f(p##5), f(p##6), f(p##7)
#define SIXTY_FIVE(f) \
  f(9), EIGHT(f, 1), EIGHT(f, 2), EIGHT(f, 3), EIGHT(f, 4), EIGHT(f, 5), EIGHT(f, 6), EIGHT(f, 7), EIGHT(f, 8)
#define PARAMETER(n) int a##n
#define NUMBER(n) n

#if CASE == 15
TEFF_KERNEL void add_unsigned(teff_index i, unsigned long long *sum) { *sum += (unsigned long long)i; }
#elif CASE == 17
TEFF_KERNEL void extended(teff_index i, double *x) {
  const long double wide_value = x[i];
  x[i] = (double)(wide_value * wide_value);
}
#elif CASE == 16
TEFF_FUNCTION void launch_another(teff_index i, double *x) { teff_parallel_for(scale, teff_range(0, i), x, 2); }
#endif

#if CASE == 10
TEFF_KERNEL void many(teff_index i, SIXTY_FIVE(PARAMETER)) {}
#endif

void misuse(double *x, const double *fixed, float *single, int32_t *integers, char *text, const too_large *table);
void misuse(double *x, const double *fixed, float *single, int32_t *integers, char *text, const too_large *table) {
  const teff_range1 all = teff_range(0, 1);
  (void)fixed, (void)single, (void)integers, (void)text, (void)table;
  teff_parallel_for(scale, all, x, 2);
#if CASE == 1
  teff_parallel_for(scale, all, x);
#elif CASE == 19
  teff_parallel_scan(keep, widely, all, NULL);
#elif CASE == 2
  teff_parallel_for(scale, all, x, 2, 3);
#elif CASE == 3
  teff_parallel_for(scale, all, single, 2);
#elif CASE == 4
  teff_parallel_for(scale, all, fixed, 2);
#elif CASE == 5
  teff_parallel_for(look, all, text, *table);
#elif CASE == 6
  teff_parallel_reduce(add, teff_sum_f64, all, single, x);
#elif CASE == 7
  teff_parallel_reduce(add, teff_sum_f32, all, single, x);
#elif CASE == 8
  teff_parallel_for(count, all, integers);
#elif CASE == 10
  teff_parallel_for(many, all, SIXTY_FIVE(NUMBER));
#elif CASE == 11
  teff_atomic_xor(x, 1);
#elif CASE == 12
  teff_parallel_for(scale, 10, x, 2);
#elif CASE == 13
  teff_parallel_reduce_2d(add_2d, teff_sum_f64, 10, 10, x);
#elif CASE == 14
  teff_parallel_for(twice, all);
#elif CASE == 15
  teff_parallel_reduce(add_unsigned, teff_sum_i64, all, (unsigned long long *)x);
#elif CASE == 16
  teff_parallel_for(launch_another, all, x);
#elif CASE == 17
  teff_parallel_for(extended, all, x);
#elif CASE == 20
  teff_parallel_scan(running, teff_sum_f64, all, NULL, all);
#elif CASE == 21
  teff_parallel_teams(in_team, all, 7);
#elif CASE == 18
  __typeof__(scale) *const chosen = x ? scale : NULL;
  teff_parallel_for(chosen, all, x, 2);
#endif
}
