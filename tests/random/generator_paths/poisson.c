/* The exact probabilities of a Poisson fill's table, found by bisecting its look-ups, against long double ones. */
#include "generator/poisson.h"
#include "generator/state.h"

#include <harness.h>
#include <teff/core/checked.h>

#include <math.h>
#include <stdlib.h>

#define BISECT(found, first, end, is_past)         \
  uint64_t found = first;                          \
  for (uint64_t last = end; found < last;) {       \
    const uint64_t x = found + (last - found) / 2; \
    if (is_past)                                   \
      last = x;                                    \
    else                                           \
      found = x + 1;                               \
  }

static long double chance_of_words(teff_engine engine, uint64_t first, uint64_t end) {
  if (!teff_impl_is_mrg(engine)) return (long double)(end - first) * 0x1p-32L;
  const uint64_t range = teff_impl_digit_range(engine);
  BISECT(from, 1, range + 1, teff_impl_output_to_u32(engine, x, 0) >= first)
  BISECT(to, 1, range + 1, teff_impl_output_to_u32(engine, x, 0) >= end)
  return (long double)(to - from) / (long double)range;
}

/* A column is the words that are set aside, and then at most two runs of one value. */
static void add_up_chances(teff_engine engine, poisson_table table, long double *chances) {
  const uint64_t words = (uint64_t)1 << (32 - table.bits);
  long double aside = 0;
  for (uint64_t start = 0, end = words; start >> 32 == 0; start = end, end += words) {
    const uint32_t last_value = poisson_alias(table, (uint32_t)(end - 1));
    BISECT(kept, start, end, !poisson_is_aside(table, (uint32_t)x))
    BISECT(split, kept, end, poisson_alias(table, (uint32_t)x) == last_value)
    aside += chance_of_words(engine, start, kept);
    chances[poisson_alias(table, (uint32_t)kept)] += chance_of_words(engine, kept, split);
    chances[last_value] += chance_of_words(engine, split, end);
  }
  uint64_t before = 0;
  for (uint32_t k = table.least; k <= table.most; k++) {
    BISECT(after, before, UINT64_MAX, poisson_rest(table, x) > k)
    chances[k] += aside * (long double)(after - before) * 0x1p-64L;
    before = after;
  }
}

static const teff_engine engines[] = {TEFF_PHILOX4X32_10, TEFF_MRG32K3A, TEFF_MRG32K3A_CURAND, TEFF_MRG31K3P};
static const double means[] = {1e-16, 1e-10, 1e-4, 0.7, 20, 161, 3333.3, 65536};

/* No value's count in 10^15 draws is off by a twentieth of its deviation, or of one draw. */
TEST_EACH(tables_give_each_value_its_probability, 0, 4 * sizeof means / sizeof *means) {
  const teff_engine engine = engines[_i % 4];
  const long double mean = means[_i / 4];
  generator_state g = {.engine = engine};
  fill_parameters p = {.mean = (double)mean};
  assert_ok(teff_impl_generator_poisson(&g, 1, &p));
  const uint32_t values = (uint32_t)(mean + 20 * sqrtl(mean)) + 100;
  long double *const chances = calloc(values, sizeof *chances);
  TEFF_IMPL_AS_DEVICE { add_up_chances(engine, p.poisson, chances); }
  for (uint32_t k = 0; k < values; k++) {
    const long double expected = 1e15L * expl(k * logl(mean) - mean - lgammal(k + 1.0L)), found = 1e15L * chances[k];
    if (!(fabsl(found - expected) < 0.05L * sqrtl(expected + 1)))
      ck_abort_msg("%s with mean %Lg gives %u in %Lg draws, not %Lg", teff_engine_name(engine), mean, k, found,
                   expected);
  }
  free(chances);
  assert_ok(teff_free(g.table));
}

/* Neither ever falls within a column, so they agree everywhere if they do at each end of every run of one value. */
static void assert_steps_invert(double mean, poisson_table steps) {
  for (uint64_t start = 0; start >> 32 == 0;) {
    const int32_t column = poisson_column(steps.bits, (uint32_t)start);
    const uint32_t value = poisson_step(steps, (uint32_t)start);
    BISECT(end, start, (uint64_t)1 << 32,
           poisson_column(steps.bits, (uint32_t)x) != column || poisson_step(steps, (uint32_t)x) != value)
    if (value != poisson_inverse(TEFF_SOBOL32, mean, (uint32_t)start, 0) ||
        value != poisson_inverse(TEFF_SOBOL32, mean, (uint32_t)(end - 1), 0))
      ck_abort_msg("the mean %.17g gives %u for the words from %u to %u", mean, value, (uint32_t)start,
                   (uint32_t)(end - 1));
    start = end;
  }
}

/* A power of four is the largest mean for its columns. The last twenty have a step at the middle of a cell. */
TEST(steps_give_what_inversion_does) {
  const double special[] = {0, 1e-16, 1e-10, 1e-4, 0.7, 20, 16, 64, 256, 1024, 4096, 65536, 0x1p18, 3e5, 0x1p20};
  const int specials = sizeof special / sizeof *special;
  generator_state g = {.engine = TEFF_SOBOL32};
  for (int m = 0; m < specials + 120; m++) {
    const int n = m - specials;
    fill_parameters p = {.mean = n < 0 ? special[m] : n < 100 ? 0.643 * (n + 1) : log(0x1p33 / (2 * n - 199))};
    assert_ok(teff_impl_generator_poisson(&g, 1 << 25, &p));
    ck_assert_ptr_nonnull(p.poisson.steps);
    TEFF_IMPL_AS_DEVICE { assert_steps_invert(p.mean, p.poisson); }
  }
  assert_ok(teff_free(g.table));
}

/* Values grow with the output and with its further bits, so only the outputs around each step could differ. */
TEST_EACH(a_word_far_from_a_step_gives_what_inversion_does, 0, 12) {
  const teff_engine engine = engines[_i % 4];
  const double stepped[] = {65537, 3e5, 0x1p20}, mean = stepped[_i / 4];
  const uint64_t outputs = teff_impl_is_mrg(engine) ? teff_impl_digit_range(engine) : UINT32_MAX;
  generator_state g = {.engine = engine};
  fill_parameters p = {.mean = mean};
  assert_ok(teff_impl_generator_poisson(&g, 1 << 25, &p));
  ck_assert_ptr_nonnull(p.poisson.steps);
  int checked = 0;
  TEFF_IMPL_AS_DEVICE {
    for (uint64_t start = 1; start < outputs;) {
      const uint32_t value = poisson_step(p.poisson, teff_impl_output_to_u32(engine, start, 0));
      BISECT(step, start, outputs, poisson_step(p.poisson, teff_impl_output_to_u32(engine, x, 0)) > value)
      for (uint64_t x = step > 12 ? step - 12 : 1; x < step + 12 && x <= outputs; x++) {
        const uint32_t word = teff_impl_output_to_u32(engine, x, 0), found = poisson_step(p.poisson, word);
        if (poisson_is_near_step(p.poisson, word)) continue;
        if (found != poisson_inverse(engine, mean, (uint32_t)x, 0) ||
            found != poisson_inverse(engine, mean, (uint32_t)x, UINT64_MAX))
          ck_abort_msg("%s with the mean %g gives %u for the word %u", teff_engine_name(engine), mean, found, word);
        checked++;
      }
      start = step > start ? step : start + 1;
    }
  }
  ck_assert_int_gt(checked, 10000);
  assert_ok(teff_free(g.table));
}

/* Values grow with the word and with its further bits, so the hardest cases are the ends of each run of one guess. */
TEST_EACH(a_sure_guess_is_what_inversion_gives, 0, 16) {
  const double guessed[] = {16, 20.5, 300.99, 65537, 3e5, 1234567.89, 1e9, TEFF_GENERATOR_MAX_POISSON_MEAN};
  const teff_engine engine = _i % 2 ? TEFF_MRG31K3P : TEFF_PHILOX4X32_10;
  const double mean = guessed[_i / 2];
  const poisson_series series = poisson_series_of(mean);
  const uint64_t outputs = _i % 2 ? teff_impl_digit_range(engine) : UINT32_MAX;
  int sure = 0;
  for (uint64_t trial = 0; trial < 4000; trial++) {
    const uint64_t distance = scramble(trial) % (outputs >> (1 + trial / 2 % 10)) + 1;
    const uint64_t start = trial % 2 ? distance : outputs - distance;
    const uint32_t guess = poisson_guess(&series, teff_impl_normal_word(engine, start, 0));
    if (guess == UINT32_MAX) continue;
    BISECT(first, 1, start, poisson_guess(&series, teff_impl_normal_word(engine, x, 0)) == guess)
    BISECT(end, start, outputs, poisson_guess(&series, teff_impl_normal_word(engine, x, 0)) != guess)
    if (poisson_inverse(engine, mean, (uint32_t)first, 0) != guess ||
        poisson_inverse(engine, mean, (uint32_t)(end - 1), UINT64_MAX) != guess)
      ck_abort_msg("the guess %u for the mean %g is wrong", guess, mean);
    sure++;
  }
  ck_assert_int_gt(sure, 1000);
}
