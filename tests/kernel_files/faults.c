/* Each CASE but 0 is a kernel file that builds for OpenMP, and is wrong on a GPU. */
#include <teff/teff.h>

#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  double x, y;
} point;

#if CASE == 0
static int launches;
static const double gravity = 9.81, hosts_own[] = {1, 2};
TEFF_CONSTANT double weights[] = {1, 4, 1};

TEFF_KERNEL double helper(teff_index i) {
  static const double steps[] = {0.5, 0.25};
  const point start = {.x = gravity, .y = weights[i % 3]};
  point copy;
  memcpy(&copy, &start, sizeof copy);
  assert(i >= 0);
  if (isnan(copy.y)) printf("%d\n", abs((int)i));
  return exp(copy.x) + sqrtf((float)copy.y) + fmod(steps[i % 2], 3);
}

long double on_the_host(void);
long double on_the_host(void) { return hosts_own[launches++ % 2] * rand(); }
#elif CASE == 1
TEFF_KERNEL double helper(teff_index i) {
  void *const anything = &i;
  double *const real = anything;
  return real != NULL;
}
#elif CASE == 2
TEFF_KERNEL double helper(teff_index i) {
  const double new = (double)i;
  return new;
}
#elif CASE == 3
TEFF_KERNEL double helper(teff_index i) { return _Generic(i, int : 1, default : 2); }
#elif CASE == 4
double trace(int n, double matrix[n][n]);
#define helper(i) 0
#elif CASE == 5
TEFF_KERNEL double helper(teff_index i) {
  const point p = {.y = 1, .x = (double)i};
  return p.x;
}
#elif CASE == 6
typedef struct {
  double x, y, z;
} double3;
#define helper(i) 0
#elif CASE == 7
static double helper(teff_index i) { return (double)i; }
#elif CASE == 8
#define helper(i) rand()
#elif CASE == 9
TEFF_FUNCTION double helper(teff_index i) { return (double)(i + rand()); }
#elif CASE == 10
double scale = 2;
#define helper(i) scale
#elif CASE == 11
static const double weights[] = {1, 4, 1};
#define helper(i) weights[i % 3]
#elif CASE == 12
TEFF_KERNEL double helper(teff_index i) {
  const long double third = (long double)i / 3;
  return (double)third;
}
#elif CASE == 13
TEFF_KERNEL double helper(teff_index i) {
  const double _Complex z = (double)i;
  return __real__(z * z);
}
#elif CASE == 14
#define TABLE(name) const double name[]
TABLE(by_macro) = {1, 2};
#define helper(i) 0
#endif

TEFF_KERNEL void fill(teff_index i, double *x) { x[i] = helper(i); }

teff_status launch(double *x);
teff_status launch(double *x) { return teff_parallel_for(fill, teff_range(0, 8), x); }
