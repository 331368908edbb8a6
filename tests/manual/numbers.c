/* The fragments of the pages on traits, maths, exact sums and random numbers. */
#include "suite.h"

#include <math.h>
#include <stdlib.h>

static const teff_index n = 100;
static const uint64_t seed = 42;

typedef float real;

TEFF_CONSTANT real tolerance = 8 * teff_epsilon(real);

TEFF_KERNEL void invert(teff_index i, real *x) {
  x[i] = x[i] < teff_reciprocal_overflow_threshold(real) ? teff_finite_max(real) : 1 / x[i];
}

TEST(traits) {
  real *x = SHARED(real, 2);
  x[1] = 4;
  teff_parallel_for(invert, teff_range(0, 2), x);
  assert_ok(teff_fence());
  ck_assert(x[0] == FLT_MAX && x[1] == 0.25f && tolerance == 0x1p-20f);
  FREE(x);
}

TEFF_KERNEL void locate(teff_index i, double per_cell, const double *x, int32_t *cell, teff_f16 *offset) {
  const double scaled = x[i] * per_cell;
  cell[i] = teff_f64_to_i32_rd(scaled);
  offset[i] = teff_f64_to_f16_rn(scaled - cell[i]);
}

TEST(casts) {
  double *x = ramp(n);
  int32_t *cell = SHARED(int32_t, n);
  teff_f16 *offset = SHARED(teff_f16, n);
  teff_parallel_for(locate, teff_range(0, n), -0.25, x, cell, offset);
  assert_ok(teff_fence());
  ck_assert(cell[6] == -2 && offset[6].bits == 0x3800);
  FREE(x, cell, offset);
}

TEFF_KERNEL void add_term(teff_index j, teff_c64 *sum, double angle, const teff_c64 *x) {
  const teff_c64 turn = teff_c64_exp(teff_c64_make(0, angle * (double)j));
  *sum = teff_c64_add(*sum, teff_c64_mul(x[j], turn));
}

TEST(complex_numbers) {
  const double angle = 0.25;
  teff_c64 *x = SHARED(teff_c64, n);
  x[4].re = 2;
  teff_c64 coefficient;
  teff_parallel_reduce(add_term, teff_sum_c64, teff_range(0, n), &coefficient, angle, x);
  ck_assert(hypot(coefficient.re - 2 * cos(1), coefficient.im - 2 * sin(1)) < 1e-15);
  FREE(x);
}

TEFF_KERNEL void add_product(teff_index i, teff_exact_f64 *sum, const double *x, const double *y) {
  teff_exact_add(sum, x[i] * y[i]);
}

TEFF_KERNEL void score(teff_index i, teff_exact_f64 *tallies, const int32_t *cell, const double *weight) {
  teff_exact_atomic_add(&tallies[cell[i]], weight[i]);
}

TEST(exact_sums) {
  const teff_index cells = 2;
  double *x = ramp(n), *y = ramp(n), *weight = x;
  int32_t *cell = SHARED(int32_t, n);
  cell[50] = 1;
  teff_exact_f64 sum;
  teff_parallel_reduce(add_product, teff_sum_exact_f64, teff_range(0, n), &sum, x, y);
  const double dot = teff_exact_round(&sum);
  teff_exact_f64 *tallies = TEFF_NEW(teff_exact_f64, cells, TEFF_DEVICE);
  teff_parallel_for(score, teff_range(0, n), tallies, cell, weight);
  assert_ok(teff_copy(&sum, tallies, sizeof sum));
  ck_assert(dot == 328350 && teff_exact_round(&sum) == 4900);
  FREE(x, y, cell, tallies);
}

TEFF_KERNEL void draw(teff_index i, uint64_t seed, double *x) {
  teff_philox4x32_10 g;
  teff_rng_init(&g, seed, i, 0);
  const teff_f64x2 u = teff_rng_uniform2_f64(&g);
  x[i] = u.x * u.y;
}

TEST(engines) {
  double *x = SHARED(double, n);
  teff_parallel_for(draw, teff_range(0, n), 0, x);
  assert_ok(teff_fence());
  /* rocRAND's uniforms from Philox's published answer to a zero key and counter. */
  ck_assert(x[0] == 0x1C2D386627E8D6p-53 * 0x13601BBC57AC4Dp-53);
  FREE(x);
}

TEFF_KERNEL void step(teff_index i, teff_pool pool, double *x) {
  teff_xorwow g;
  teff_pool_get(pool, i, &g);
  x[i] += teff_rng_uniform_f64(&g);
  teff_pool_put(pool, i, &g);
}

static double replay_steps(teff_index stream, int steps) {
  teff_xorwow g;
  teff_rng_init(&g, seed, stream, 0);
  double sum = 0;
  while (steps--) sum += teff_rng_uniform_f64(&g);
  return sum;
}

TEST(pools) {
  const int steps = 3;
  double *x = SHARED(double, n);
  teff_pool pool;
  teff_pool_create(&pool, TEFF_XORWOW, seed, teff_range(0, n));
  for (int t = 0; t < steps; ++t) teff_parallel_for(step, teff_range(0, n), pool, x);
  teff_pool_destroy(&pool);
  assert_ok(teff_fence());
  ck_assert(x[77] == replay_steps(77, steps));
  FREE(x);
}

/* The checkpoint of a pool that has taken one step, which then goes on in a pool that is loaded from it. */
static void *step_and_save(teff_range1 range, double *x, size_t *size) {
  teff_pool pool;
  assert_ok(teff_pool_create(&pool, TEFF_XORWOW, seed, range));
  teff_parallel_for(step, range, pool, x);
  const size_t bytes = teff_pool_bytes(pool);
  char *buffer = (char *)malloc(bytes);
  teff_pool_save(pool, buffer, bytes);
  teff_pool_destroy(&pool);
  teff_pool_load(&pool, buffer, bytes);
  ck_assert(pool.begin == range.begin && pool.end == range.end);
  teff_pool_destroy(&pool);
  *size = bytes;
  return buffer;
}

TEST(checkpoints) {
  const teff_index my_begin = 40, my_end = 60;
  double *x = SHARED(double, n);
  size_t first_bytes, second_bytes;
  void *first = step_and_save(teff_range(0, 50), x, &first_bytes);
  void *second = step_and_save(teff_range(50, n), x, &second_bytes);
  teff_pool pool;
  const teff_checkpoint parts[] = {{first, first_bytes}, {second, second_bytes}};
  teff_pool_load_parts(&pool, parts, 2, teff_range(my_begin, my_end));
  teff_parallel_for(step, teff_range(my_begin, my_end), pool, x);
  assert_ok(teff_fence());
  ck_assert(x[45] == replay_steps(45, 2) && x[55] == replay_steps(55, 2));
  teff_pool_destroy(&pool);
  free(first);
  free(second);
  FREE(x);
}

TEFF_KERNEL void decay(teff_index i, teff_pool pool, double dt, uint64_t *atoms, double *x, double *y) {
  teff_philox4x32_10 g;
  teff_pool_get(pool, i, &g);
  atoms[i] -= teff_rng_binomial(&g, atoms[i], -teff_expm1(-dt));
  const teff_f64x2 kick = teff_rng_normal2_f64(&g);
  x[i] += sqrt(dt) * kick.x;
  y[i] += sqrt(dt) * kick.y;
  teff_pool_put(pool, i, &g);
}

/* Both are within five standard deviations. */
TEST(distributions) {
  uint64_t *atoms = SHARED(uint64_t, n);
  double *x = SHARED(double, n), *y = SHARED(double, n), squares = 0;
  atoms[0] = 1000000;
  teff_pool pool;
  assert_ok(teff_pool_create(&pool, TEFF_PHILOX4X32_10, seed, teff_range(0, n)));
  teff_parallel_for(decay, teff_range(0, n), pool, 1.0, atoms, x, y);
  assert_ok(teff_fence());
  for (teff_index i = 0; i < n; i++) squares += x[i] * x[i] + y[i] * y[i];
  ck_assert_double_eq_tol((double)atoms[0], 367879, 2400);
  ck_assert_double_eq_tol(squares, 200, 100);
  teff_pool_destroy(&pool);
  FREE(atoms, x, y);
}

TEFF_KERNEL void pick(teff_index i, teff_discrete table, int64_t *counts) {
  teff_philox4x32_10 g;
  teff_rng_init(&g, 42, i, 0);
  teff_atomic_add(&counts[teff_rng_discrete(&g, table)], 1);
}

TEST(a_discrete_distribution) {
  int64_t *counts = SHARED(int64_t, 3);
  const double weights[] = {3, 0, 1.5};
  teff_discrete table;
  teff_discrete_create(&table, weights, 3);
  teff_parallel_for(pick, teff_range(0, n), table, counts);
  teff_discrete_destroy(&table);
  assert_ok(teff_fence());
  ck_assert(counts[0] > counts[2] && counts[1] == 0 && counts[0] + counts[2] == n);
  FREE(counts);
}
