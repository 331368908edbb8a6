/* The functions from words and uniforms to values, run in kernels and held to references down to the last tail. A
   sample of any practical size would not reach these arguments. */
#include "harness.h"
#include "reference.h"

#include <math.h>

enum { WORDS = 1 << 14 };

/* Both ends at every scale, and then scrambled words. */
TEFF_FUNCTION uint64_t test_word(teff_index i) {
  if (i >= 256) return scramble((uint64_t)i);
  const uint64_t small = (i & 2 ? scramble((uint64_t)i) : UINT64_MAX) >> (i / 4) >> 1;
  return i & 1 ? ~small : small;
}

TEFF_FUNCTION uint64_t test_angle(teff_index i) { return test_word(i < 512 ? (i * 37 + 5) % 256 : i + WORDS); }

typedef struct {
  teff_f64x2 wide;
  teff_f32x2 narrow;
  float quantile;
} normals;

TEFF_KERNEL void transform_words(teff_index i, normals *out) {
  const uint64_t radius = test_word(i), angle = test_angle(i);
  out[i].wide = teff_impl_box_muller_f64(radius, angle);
  out[i].narrow = teff_impl_box_muller_f32((uint32_t)(radius >> 32), (uint32_t)(angle >> 32));
  out[i].quantile = teff_impl_normal_quantile_f32((uint32_t)(radius >> 32));
}

static void check_pair(double x, double y, double u, double t, bool negative, double error) {
  double exact_x, exact_y;
  exact_box_muller(u, t, &exact_x, &exact_y);
  const double sign = negative ? -1 : 1, miss = hypot(sign * x - exact_x, sign * y - exact_y);
  if (!(miss <= error * hypot(exact_x, exact_y) && x != 0))
    ck_abort_msg("u = %a, t = %a give (%a, %a), not (%a, %a)", u, t, x, y, exact_x, exact_y);
}

TEST(normals_follow_their_formulas_at_every_scale_of_word) {
  normals *device = TEFF_NEW(normals, WORDS, TEFF_DEVICE);
  assert_ok(teff_parallel_for(transform_words, teff_range(0, WORDS), device));
  normals *out = (normals *)download(device, WORDS * sizeof *out);
  for (teff_index i = 0; i < WORDS; i++) {
    const uint64_t radius = test_word(i), angle = test_angle(i);
    check_pair(out[i].wide.x, out[i].wide.y, ((double)(radius >> 12) + 0.5) * 0x1p-52,
               (double)(angle << 1 >> 12 | 1) * 0x1p-52 - 0.5, angle >> 63, 1e-15);
    const float lower = (float)((uint32_t)(angle >> 32) * 0x9E3779BAu + 1) * 0x1p-32f;
    const double u = ((float)(uint32_t)(radius >> 32) + lower) * 0x1p-32 * exp(-0x1p-26);
    check_pair(out[i].narrow.x, out[i].narrow.y, u, ((int32_t)(angle >> 32 << 1) + 1) * 0x1p-32, angle >> 63, 5e-7);

    const double middle = ((double)(radius >> 32) + 0.5) * 0x1p-32;
    const tails got = normal_tails(out[i].quantile);
    const double ratio = middle < 0.5 ? got.lower / middle : got.upper / (1 - middle);
    if (!(fabs(ratio - 1) < 2e-5)) ck_abort_msg("the quantile of %a is not %a", middle, out[i].quantile);
  }
  teff_free(device);
  teff_free(out);
}

/* A Poisson distribution if `trials` is 0. */
typedef struct {
  uint64_t trials;
  double parameter;
} counting;

TEFF_KERNEL void invert_counts(teff_index i, counting law, const double *u, uint64_t *k) {
  k[i] = law.trials ? teff_impl_binomial_quantile(u[i], law.trials, law.parameter)
                    : teff_impl_poisson_quantile(u[i], law.parameter);
}

static uint64_t *count_quantiles(counting law, const double *u, int count) {
  double *in = (double *)upload(u, (size_t)count * sizeof *u);
  uint64_t *device = TEFF_NEW(uint64_t, count, TEFF_DEVICE);
  assert_ok(teff_parallel_for(invert_counts, teff_range(0, count), law, in, device));
  uint64_t *k = (uint64_t *)download(device, (size_t)count * sizeof *k);
  teff_free(in);
  teff_free(device);
  return k;
}

static tails count_tails(counting law, double k) {
  return law.trials ? binomial_tails((double)law.trials, law.parameter, k) : poisson_tails(law.parameter, k);
}

static const counting stepped[] = {
    {0, 2e-10},   {0, 0.3},    {0, 4},      {0, 15.999},  {0, 16},         {0, 20},        {0, 37.5},     {0, 161},
    {0, 1000.25}, {0, 262000}, {0, 3e5},    {0, 1e7},     {1, 0.3},        {5, 0.5},       {31, 0.5},     {32, 0.5},
    {33, 0.51},   {100, 0.17}, {100, 0.99}, {1000, 0.75}, {1000000, 2e-5}, {1000000, 0.5}, {9000000, 0.9}};

/* Probes each side of a step of the distribution function, from near enough to need the exact sum to far enough for
   the expansion. */
TEST_EACH(counts_step_where_their_distribution_functions_do, 0, sizeof stepped / sizeof *stepped) {
  enum { MOST = 2048 };
  const counting law = stepped[_i];
  const double mean = law.trials ? (double)law.trials * law.parameter : law.parameter;
  const double deviation = sqrt(law.trials ? mean * (1 - law.parameter) : mean);
  static const double gaps[] = {-0.3, -0.01, -1e-4, -1e-6, 1e-6, 1e-4, 0.01, 0.3};
  static double u[MOST], expected[MOST];
  int count = 0;
  for (int64_t k = (int64_t)fmax(0, mean - 8 * deviation); (double)k < mean + 8 * deviation + 20;
       k += 1 + (int64_t)(deviation / 8)) {
    const tails at = count_tails(law, (double)k), before = count_tails(law, (double)k - 1);
    const tails after = count_tails(law, (double)k + 1);
    const double step = at.lower < 0.5 ? fmin(at.lower - before.lower, after.lower - at.lower)
                                       : fmin(before.upper - at.upper, at.upper - after.upper);
    for (int g = 0; g < 8; g++) {
      if (fabs(gaps[g] * step) < 2e-15 + 1e-17 * mean * fmin(at.lower, at.upper)) continue;
      u[count] = nearbyint((at.lower + gaps[g] * step) * 0x1p53) * 0x1p-53;
      expected[count++] = (double)k + (gaps[g] > 0);
    }
  }
  ck_assert_int_ge(count, 4);
  uint64_t *k = count_quantiles(law, u, count);
  for (int i = 0; i < count; i++)
    if ((double)k[i] != expected[i]) ck_abort_msg("u = %a gives %.0f, not %.0f", u[i], (double)k[i], expected[i]);
  teff_free(k);
}

/* The smallest uniform, the median, one deviation up, and the largest uniform. */
static const double landmarks[] = {0x1p-53, 0.5, 0.8413447460685429, 1 - 0x1p-53};

static void check_landmarks(counting law, uint64_t first, uint64_t second, uint64_t third, uint64_t fourth) {
  uint64_t *k = count_quantiles(law, landmarks, 4);
  ck_assert_uint_eq(k[0], first);
  ck_assert_uint_eq(k[1], second);
  ck_assert_uint_eq(k[2], third);
  ck_assert_uint_eq(k[3], fourth);
  teff_free(k);
}

TEST(degenerate_counts_are_constant) {
  const counting nothing = {0, 0}, tiny = {0, 2e-19}, never = {UINT64_MAX, 0}, always = {UINT64_MAX, 1};
  check_landmarks(nothing, 0, 0, 0, 0);
  check_landmarks(tiny, 0, 0, 0, 0);
  check_landmarks(never, 0, 0, 0, 0);
  check_landmarks(always, UINT64_MAX, UINT64_MAX, UINT64_MAX, UINT64_MAX);
}

/* The normal quantile of 1 - 2^-53 is 8.2095361516013869, whose square is 67.4. The skew moves a Poisson's quantile w
   by (w^2 + 2) / 6 before it is rounded down, and a fair binomial's by 1/2. */
TEST(huge_counts_are_right_to_the_unit) {
  const counting poisson = {0, 1e18}, fair = {4000000000000000002u, 0.5}, largest = {0, TEFF_POISSON_MAX_MEAN};
  const uint64_t mean = 1000000000000000000u, half = 2000000000000000001u, most = UINT64_MAX - ((uint64_t)1 << 36) + 1;
  check_landmarks(poisson, mean - 8209536141u, mean, mean + 1000000000u, mean + 8209536163u);
  check_landmarks(fair, half - 8209536152u, half, half + 1000000000u, half + 8209536152u);
  uint64_t *k = count_quantiles(largest, landmarks, 4);
  ck_assert(k[0] < most && k[1] == most && k[3] > k[2] && k[2] > most);
  teff_free(k);
}

TEFF_KERNEL void invert_gamma(teff_index i, double shape, double *x) {
  x[i] = teff_impl_gamma_quantile(teff_impl_open_unit(test_word(i)), shape);
}

static const double shapes[] = {1e-300, 1e-17, 1e-9, 1e-3, 0.1, 0.5, 0.999, 1, 2.5, 17, 300, 8191, 8192, 1e6};

/* The true quantile lies within a relative 1e-11 of the value, or else the value is that of a u within 2e-14. */
TEST_EACH(gamma_quantiles_invert_the_distribution_function, 0, sizeof shapes / sizeof *shapes) {
  enum { COUNT = 600 };
  const double shape = shapes[_i], slack = shape < 0.01 ? 2e-14 : 0;
  double *device = TEFF_NEW(double, COUNT, TEFF_DEVICE);
  assert_ok(teff_parallel_for(invert_gamma, teff_range(0, COUNT), shape, device));
  double *x = (double *)download(device, COUNT * sizeof *x);
  for (int i = 0; i < COUNT; i++) {
    const double u = ((double)(test_word(i) >> 12) + 0.5) * 0x1p-52;
    const tails below = gamma_tails(shape, x[i] * (1 - 1e-11) - 1e-323);
    const tails above = gamma_tails(shape, x[i] * (1 + 1e-11) + 1e-323);
    const bool inside = u < 0.5 ? below.lower <= u + slack && u - slack <= above.lower
                                : above.upper <= 1 - u + slack && 1 - u - slack <= below.upper;
    if (!inside) ck_abort_msg("the quantile of %a at shape %g is not %.17g", u, shape, x[i]);
  }
  teff_free(device);
  teff_free(x);
}
