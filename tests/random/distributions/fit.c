/* Goodness of fit with fixed seeds, and the hashes that hold every backend to TEFF_BITS_VERSION 2. */
#include "harness.h"
#include "reference.h"
#include "sampler.h"

#include <inttypes.h>
#include <math.h>

#define ENGINE_ID(type, id, quasi) id,
#define ENGINE_IS_QUASI(type, id, quasi) quasi,
static const teff_engine engines[] = {SAMPLED_ENGINES(ENGINE_ID)};
static const bool is_quasi[] = {SAMPLED_ENGINES(ENGINE_IS_QUASI)};
enum { ENGINES = sizeof engines / sizeof *engines };

static const double weights[] = {0, 3, 1e-3, 0, 0, 12, 0.5, 7, 7, 0.04, 0};
enum { WEIGHTS = sizeof weights / sizeof *weights };

#define E18 1000000000000000000u

/* A DISCRETE law is the Poisson table of mean `a`, or the weights if that is 0. The bounds of 3 * 2^n are those that
   show the bias of a multiplication or a remainder without rejection, in their high or in their low digits. */
static const law laws[] = {
    {NORMAL_F32, 0, 0, 0, 0, 0},
    {NORMAL2_F32, 0, 0, 0, 0, 0},
    {NORMAL4_F32, 0, 0, 0, 0, 0},
    {NORMAL_F64, 0, 0, 0, 0, 0},
    {NORMAL2_F64, 0, 0, 0, 0, 0},
    {NORMAL4_F64, 0, 0, 0, 0, 0},
    {LOGNORMAL_F32, 1, 0.5, 0, 0, 0},
    {LOGNORMAL_F64, -2, 3, 0, 0, 0},
    {INTERVAL_F32, -3, 5, 0, 0, 0},
    {INTERVAL_F64, -1.5e308, 1e308, 0, 0, 0},
    {EXPONENTIAL_F32, 2, 0, 0, 0, 0},
    {EXPONENTIAL_F64, 0.25, 0, 0, 0, 0},
    {GAMMA_F64, 0.05, 1, 0, 0, 0},
    {GAMMA_F64, 1, 2, 0, 0, 0},
    {GAMMA_F64, 7.5, 0.1, 0, 0, 0},
    {GAMMA_F64, 9000, 1, 0, 0, 0},
    {BELOW, 0, 0, 7, 0, 0},
    {BELOW, 0, 0, 3u << 29, 0, 0},
    {BELOW, 0, 0, 3u << 29, 0, 12},
    {BELOW, 0, 0, 3u << 30, 0, 12},
    {BELOW, 0, 0, (uint64_t)1 << 32, 0, 16},
    {BELOW, 0, 0, (uint64_t)3 << 62, 0, 0},
    {BELOW, 0, 0, (uint64_t)3 << 62, 0, 12},
    {POISSON, 0.02, 0, 0, 0, 0},
    {POISSON, 9.5, 0, 0, 0, 0},
    {POISSON, 20, 0, 0, 0, 0},
    {POISSON, 5000, 0, 0, 0, 0},
    {POISSON, 1e18, 0, 0, E18, 0},
    {POISSON, 1e18, 0, 0, 0, 16},
    {BINOMIAL, 0.3, 0, 10, 0, 0},
    {BINOMIAL, 0.8, 0, 200, 0, 0},
    {BINOMIAL, 0.25, 0, 4 * E18, E18, 0},
    {DISCRETE, 0, 0, 0, 0, 0},
    {DISCRETE, 20, 0, 0, 0, 0},
    {DISCRETE, 5000, 0, 0, 0, 0},
};
enum { LAWS = sizeof laws / sizeof *laws };

static double *sample_law(teff_engine engine, law what, teff_index runs) {
  teff_discrete table;
  if (what.kind == DISCRETE && what.a > 0)
    assert_ok(teff_discrete_create_poisson(&table, what.a));
  else
    assert_ok(teff_discrete_create(&table, weights, WEIGHTS));
  double *x = sample(engine, what, table, runs);
  assert_ok(teff_discrete_destroy(&table));
  return x;
}

static double clamp(double p) { return fmin(fmax(p, 0), 1); }

static double weight_up_to(double x) {
  double sum = 0;
  for (int k = 0; k < WEIGHTS && k <= x; k++) sum += weights[k];
  return sum;
}

/* P(X <= x). With an origin the mean is so large that a count is normal to nine digits. */
static double probability(law what, double x) {
  if (what.modulus) return clamp((floor(x) + 1) / (double)what.modulus);
  switch (what.kind) {
  case LOGNORMAL_F32:
  case LOGNORMAL_F64: return x > 0 ? normal_tails((log(x) - what.a) / what.b).lower : 0;
  case INTERVAL_F32:
  case INTERVAL_F64: return clamp((x / 2 - what.a / 2) / (what.b / 2 - what.a / 2));
  case EXPONENTIAL_F32:
  case EXPONENTIAL_F64: return clamp(-expm1(-x / what.a));
  case GAMMA_F64: return gamma_tails(what.a, x / what.b).lower;
  case BELOW: return clamp((floor(x) + 1) / (double)what.n);
  case POISSON: return (what.origin ? normal_tails(x / sqrt(what.a)) : poisson_tails(what.a, x)).lower;
  case BINOMIAL:
    if (what.origin) return normal_tails(x / sqrt((double)what.n * what.a * (1 - what.a))).lower;
    return binomial_tails((double)what.n, what.a, x).lower;
  case DISCRETE: return what.a > 0 ? poisson_tails(what.a, x).lower : weight_up_to(x) / weight_up_to(WEIGHTS);
  default: return normal_tails(x).lower;
  }
}

/* Doubles, numbered in their order. */
static double nth_double(uint64_t n) { return teff_u64_as_f64(n >> 63 ? n ^ (uint64_t)1 << 63 : ~n); }

static double quantile(law what, double p) {
  uint64_t low = (uint64_t)1 << 52, high = ~low;
  while (low < high) {
    const uint64_t middle = low + (high - low) / 2;
    if (probability(what, nth_double(middle)) >= p)
      high = middle;
    else
      low = middle + 1;
  }
  return nth_double(low);
}

enum { MOST_BINS = 64 };

/* Bin b ends at edge[b], and holds chance[b] of the distribution. */
typedef struct {
  int count;
  double edge[MOST_BINS], chance[MOST_BINS];
} bins;

/* Sixteenths in the middle, and halves of halves in each tail for as long as eight values are expected there. */
static bins make_bins(law what, double values) {
  bins b = {0, {0}, {0}};
  double done = 0, p = 8 / values;
  while (p < 1 - 4 / values) {
    const double edge = quantile(what, p), reached = probability(what, edge);
    if ((reached - done) * values > 7 && (1 - reached) * values > 7) {
      b.edge[b.count] = edge;
      b.chance[b.count++] = reached - done;
      done = reached;
    }
    p += fmin(1.0 / 16, fmin(p, (1 - p) / 2));
  }
  b.edge[b.count] = INFINITY;
  b.chance[b.count++] = 1 - done;
  return b;
}

static int find_bin(const bins *b, double x) {
  int bin = 0;
  for (int step = MOST_BINS / 2; step; step /= 2)
    bin += bin + step < b->count && x > b->edge[bin + step - 1] ? step : 0;
  return bin;
}

/* Pearson's test at a level of 1e-5, which some 250 cases pass together by chance 399 times in 400. An inversion of
   evenly spread points has to do much better: each bin is right to within two values. */
static void check_fit(int engine, law what, const bins *b, teff_index runs) {
  const teff_index values = runs * RUN;
  double *x = sample_law(engines[engine], what, runs), seen[MOST_BINS] = {0}, chi2 = 0, worst = 0;
  for (teff_index i = 0; i < values; i++) {
    if (!isfinite(x[i])) ck_abort_msg("value %" PRId64 " is %g", i, x[i]);
    seen[find_bin(b, x[i])]++;
  }
  for (int bin = 0; bin < b->count; bin++) {
    const double expected = b->chance[bin] * (double)values, miss = seen[bin] - expected;
    chi2 += miss * miss / expected;
    worst = fmax(worst, fabs(miss));
  }
  ck_assert_int_ge(b->count, 2);
  ck_assert_msg(is_quasi[engine] ? worst <= 2 : gamma_tails((b->count - 1) / 2.0, chi2 / 2).upper > 1e-5,
                "%s: chi-squared is %g in %d bins, and one is off by %g", teff_engine_name(engines[engine]), chi2,
                b->count, worst);
  teff_free(x);
}

TEST_EACH(samples_fit, 0, LAWS) {
  const law what = laws[_i];
  const bins fine = make_bins(what, 2048 * RUN), coarse = make_bins(what, 128 * RUN);
  check_fit(0, what, &fine, 2048);
  for (int engine = 1; engine < ENGINES; engine++)
    if (!is_quasi[engine] || !what.modulus) check_fit(engine, what, &coarse, 128);
}

/* The two values of a pair share a radius and a sign, and are independent all the same. */
TEST_EACH(normal_pairs_fill_the_plane, 0, 2) {
  enum { SIDE = 12, RUNS = 2048, PAIRS = RUNS * RUN / 2 };
  double *x = sample_law(TEFF_PHILOX4X32_10, laws[_i ? NORMAL2_F64 : NORMAL2_F32], RUNS);
  double seen[SIDE][SIDE] = {{0}}, chi2 = 0;
  for (teff_index i = 0; i < PAIRS; i++)
    seen[(int)(SIDE * normal_tails(x[2 * i]).lower)][(int)(SIDE * normal_tails(x[2 * i + 1]).lower)]++;
  const double expected = (double)PAIRS / (SIDE * SIDE);
  for (int cell = 0; cell < SIDE * SIDE; cell++) chi2 += pow(seen[cell / SIDE][cell % SIDE] - expected, 2) / expected;
  ck_assert_double_gt(gamma_tails((SIDE * SIDE - 1) / 2.0, chi2 / 2).upper, 1e-4);
  teff_free(x);
}

TEST_EACH(weights_of_zero_are_never_drawn, 0, ENGINES) {
  const law what = {DISCRETE, 0, 0, 0, 0, 0};
  double *x = sample_law(engines[_i], what, 256);
  for (int i = 0; i < 256 * RUN; i++)
    if (!(x[i] < WEIGHTS && weights[(int)x[i]] > 0)) ck_abort_msg("value %d is %g", i, x[i]);
  teff_free(x);
}

TEST_EACH(bits_are_those_of_version_2, 0, ENGINES) {
  static const uint64_t pinned[ENGINES] = {0xEDE002FDC79EF0D8u, 0xEED14C9C5B8EA565u, 0x14383070FACD0F3Eu,
                                           0x44909DCC1A1C16D8u, 0xB19151074CA6AF51u, 0x33861ABC1B2E2C04u,
                                           0xDB333320B9A57B55u};
  uint64_t hashes[LAWS];
  for (int i = 0; i < LAWS; i++) {
    double *x = sample_law(engines[_i], laws[i], 16);
    hashes[i] = hash_bytes(x, sizeof *x * 16 * RUN);
    teff_free(x);
  }
  const uint64_t hash = hash_bytes(hashes, sizeof hashes);
  ck_assert_msg(hash == pinned[_i], "%s hashes to 0x%016" PRIX64, teff_engine_name(engines[_i]), hash);
}
