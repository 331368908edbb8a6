/* The far tails. One output is held among its most extreme values and the others are scrambled, so that a short run
   sees what one of 10^15 draws would, and the counts beyond each limit are held to long double distribution functions.
 */
#include "harness.h"
#include "reference.h"

#include <math.h>
#include <stdlib.h>

enum { DRAWS = 1 << 15, CELLS = 3 };

typedef enum { NORMAL_F32, NORMAL_F64, EXPONENTIAL_F32, EXPONENTIAL_F64, GAMMA, POISSON, BINOMIAL } family;

/* `held` is the place of the output that leads to the tail, and `high` its end. */
static const struct {
  family kind;
  double parameter;
  int held;
  bool high, upper;
} cases[] = {
    {NORMAL_F32, 0, 0, false, true},     {NORMAL_F32, 1, 0, false, false},      {NORMAL_F64, 0, 0, false, false},
    {NORMAL_F64, 1, 0, false, true},     {EXPONENTIAL_F32, 0, 0, true, true},   {EXPONENTIAL_F32, 0, 0, false, false},
    {EXPONENTIAL_F64, 0, 1, true, true}, {EXPONENTIAL_F64, 0, 1, false, false}, {GAMMA, 9000, 0, false, true},
    {POISSON, 3, 1, true, true},         {POISSON, 100, 1, false, false},       {BINOMIAL, 0.3, 1, true, true}};

static const teff_engine engines[] = {TEFF_XORWOW, TEFF_MRG32K3A, TEFF_MRG32K3A_CURAND, TEFF_MRG31K3P,
                                      TEFF_PHILOX4X32_10};
enum { CASES = sizeof cases / sizeof *cases, ENGINES = sizeof engines / sizeof *engines, TRIALS = 200 };

static uint64_t next_fed(void *state, teff_engine engine) {
  (void)engine;
  return *(*(const uint64_t **)state)++;
}

static double draw(teff_impl_rng rng, family kind, double parameter) {
  switch (kind) {
  case NORMAL_F32: return parameter ? teff_impl_rng_normal2_f32(rng).y : teff_impl_rng_normal_f32(rng);
  case NORMAL_F64: return parameter ? teff_impl_rng_normal2_f64(rng).y : teff_impl_rng_normal_f64(rng);
  case EXPONENTIAL_F32: return teff_impl_rng_exponential_f32(rng, 1);
  case EXPONENTIAL_F64: return teff_impl_rng_exponential_f64(rng, 1);
  case GAMMA: return teff_impl_rng_gamma_f32(rng, (float)parameter, 1);
  case POISSON: return (double)teff_impl_rng_poisson(rng, parameter);
  default: return (double)teff_impl_rng_binomial(rng, teff_impl_signed(TRIALS), parameter);
  }
}

/* Philox's are the words that are left in its block. */
static double draw_from(teff_engine engine, const uint64_t *outputs, family kind, double parameter) {
  teff_impl_philox philox = {
      .block = {(uint32_t)outputs[3], (uint32_t)outputs[0], (uint32_t)outputs[1], (uint32_t)outputs[2]},
      .c0 = (uint32_t)outputs[4],
      .left = 3};
  void *const state = teff_impl_is_philox(engine) ? (void *)&philox : (void *)&outputs;
  return draw((teff_impl_rng){.state = state, .engine = engine, .next = next_fed}, kind, parameter);
}

static tails tails_at(family kind, double parameter, double x) {
  if (kind <= NORMAL_F64) return normal_tails(x);
  if (kind <= GAMMA) return gamma_tails(kind == GAMMA ? parameter : 1, x);
  return kind == POISSON ? poisson_tails(parameter, x) : binomial_tails(TRIALS, parameter, x);
}

/* The innermost limit whose tail has at most the given chance. */
static double limit_for(family kind, double parameter, bool upper, double chance) {
  double low = kind <= NORMAL_F64 ? -10 : 0, high = 10000 + parameter;
  for (int step = 0; step < 64; step++) {
    const double middle = (low + high) / 2;
    const tails at = tails_at(kind, parameter, middle);
    *((upper ? at.upper > chance : at.lower <= chance) ? &low : &high) = middle;
  }
  return upper ? high : low;
}

TEST_EACH(extreme_outputs_give_each_tail_its_share, 0, ENGINES *CASES) {
  const teff_engine engine = engines[_i / CASES];
  const family kind = cases[_i % CASES].kind;
  const double parameter = cases[_i % CASES].parameter;
  const bool upper = cases[_i % CASES].upper, mrg = teff_impl_is_mrg(engine);
  const bool from_normal = kind <= NORMAL_F64 || kind == GAMMA;
  const int held = cases[_i % CASES].held + (from_normal && kind != NORMAL_F32 && !mrg);
  const uint64_t range = engine == TEFF_MRG31K3P ? 2147483647 : mrg ? 4294967087 : 4294967296;
  static double x[DRAWS];
  for (uint64_t i = 0; i < DRAWS; i++) {
    uint64_t outputs[5];
    for (uint64_t k = 0; k < 5; k++) outputs[k] = mrg + scramble(5 * i + k) % range;
    outputs[held] = mrg + (cases[_i % CASES].high ? range - 1 - i % CELLS : i % CELLS);
    x[i] = draw_from(engine, outputs, kind, parameter);
  }

  /* A normal's tail takes 1 part in 17 of the radii that reach it. */
  const double held_chance = CELLS / (double)range;
  for (int halvings = from_normal ? 5 : 1; halvings < 12; halvings++) {
    const double limit = limit_for(kind, parameter, upper, ldexp(held_chance, -halvings));
    const tails at = tails_at(kind, parameter, limit);
    const double expected = DRAWS * (upper ? at.upper : at.lower) / held_chance;
    int seen = 0;
    for (int i = 0; i < DRAWS; i++) seen += (x[i] > limit) == upper;
    ck_assert_msg(fabs(seen - expected) < 4.5 * sqrt(expected), "%s has %d beyond %g, not %g", teff_engine_name(engine),
                  seen, limit, expected);
  }
}

/* Each of these uniforms has a chance of 2^-52. */
TEST_EACH(the_last_uniforms_give_the_right_counts, 0, 13) {
  const double mean = 15.9 - 1.3 * _i;
  for (int step = 0; step < 200; step++) {
    const double tail = (step + 0.5) * 0x1p-52;
    const double k = (double)teff_impl_poisson_quantile(1 - tail, mean);
    ck_assert(poisson_tails(mean, k).upper <= tail && tail < poisson_tails(mean, k - 1).upper);
    const double j = (double)teff_impl_binomial_quantile(1 - tail, TRIALS, mean / TRIALS);
    ck_assert(binomial_tails(TRIALS, mean / TRIALS, j).upper <= tail &&
              tail < binomial_tails(TRIALS, mean / TRIALS, j - 1).upper);
  }
}

/* Each small weight is below half of the tables' unit. The alias of a column's first fraction shows whether it has any.
 */
TEST(many_tiny_weights_keep_their_total) {
  enum { BITS = 16, COUNT = 1 << BITS };
  double *weights = malloc(COUNT * sizeof *weights);
  for (int k = 0; k < COUNT; k++) weights[k] = k == 0 ? 1 : k % 2 ? 0x1p-65 : 0;
  teff_discrete table;
  assert_ok(teff_discrete_create(&table, weights, COUNT));
  teff_discrete on_host = table;
  on_host.impl_table = download(table.impl_table, COUNT * sizeof(uint64_t));
  int fractions = 0;
  for (uint64_t k = 1; k < COUNT; k++)
    for (uint64_t fraction = k << (64 - BITS); teff_impl_discrete_alias(on_host, fraction) == k; fraction++) {
      ck_assert(k % 2);
      fractions++;
    }
  ck_assert_int_eq(fractions, COUNT / 4);
  assert_ok(teff_free(on_host.impl_table) || teff_discrete_destroy(&table));
  free(weights);
}
