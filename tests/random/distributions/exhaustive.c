/* The float transform at every word, and the normals' far tails in 2^31 draws. */
#include "harness.h"

#include <math.h>

#define ALL_WORDS teff_range(0, (teff_index)1 << 32)

/* NaN counts as an infinite error. */
TEFF_KERNEL void note_error(double *worst, double error) {
  teff_max_f64_update(worst, isnan(error) ? INFINITY : error);
}

TEFF_KERNEL void radius_error(teff_index i, double *worst) {
  const float squared = teff_impl_radius_squared_f32((uint32_t)i, 1u << 31), root = teff_impl_sqrt_moderate(squared);
  const double exact = sqrt(0x1p-25 - 2 * teff_log(((float)(uint32_t)i + 0.5f) * 0x1p-32));
  note_error(worst, root == sqrtf(squared) ? fabs(root / exact - 1) : INFINITY);
}

TEFF_KERNEL void angle_error(teff_index i, double *worst) {
  const uint32_t radius = 0x9B4597E3u; /* r is 1 to within a rounding */
  const double r = teff_impl_sqrt_moderate(teff_impl_radius_squared_f32(radius, 1)) * (i >> 31 ? -1.0 : 1.0);
  const teff_f32x2 pair = teff_impl_box_muller_f32(radius, (uint32_t)i);
  double sine, cosine;
  teff_sincospi(((int32_t)((uint32_t)i << 1) + 1) * 0x1p-32, &sine, &cosine);
  note_error(worst, fabs(pair.x / r - sine));
  note_error(worst, fabs(pair.y / r - cosine));
}

TEFF_KERNEL void quantile_error(teff_index i, double *worst) {
  const double exact = teff_normcdfinv(((double)i + 0.5) * 0x1p-32);
  note_error(worst, fabs(teff_impl_normal_quantile_f32((uint32_t)i) - exact) / fmax(fabs(exact), 1.0));
}

TEST(every_word_gives_an_accurate_radius_angle_and_quantile) {
  double worst;
  assert_ok(teff_parallel_reduce(radius_error, teff_max_f64, ALL_WORDS, &worst));
  ck_assert_double_lt(worst, 2.5e-7);
  assert_ok(teff_parallel_reduce(angle_error, teff_max_f64, ALL_WORDS, &worst));
  ck_assert_double_lt(worst, 3e-7);
  assert_ok(teff_parallel_reduce(quantile_error, teff_max_f64, ALL_WORDS, &worst));
  ck_assert_double_lt(worst, 4e-7);
}

/* Counts the values beyond `limit`, on its side of 0, among four floats and four doubles. */
TEFF_KERNEL void count_beyond(teff_index i, int64_t *count, double limit) {
  teff_philox4x32_10 g;
  teff_rng_init(&g, 31415, (uint64_t)i, 0);
  const teff_f32x4 a = teff_rng_normal4_f32(&g);
  const teff_f64x4 b = teff_rng_normal4_f64(&g);
  const double x[] = {a.x, a.y, a.z, a.w, b.x, b.y, b.z, b.w};
  for (int k = 0; k < 8; k++) *count += x[k] * limit > limit * limit;
}

static const double limits[] = {-5.5, -4.5, 4, 5};

TEST_EACH(far_tails_hold_their_share, 0, sizeof limits / sizeof *limits) {
  int64_t count;
  assert_ok(teff_parallel_reduce(count_beyond, teff_sum_i64, teff_range(0, 1 << 28), &count, limits[_i]));
  const double expected = 0x1p31 * erfc(fabs(limits[_i]) / sqrt(2.0)) / 2;
  ck_assert_double_eq_tol((double)count, expected, 4 * sqrt(expected));
}
