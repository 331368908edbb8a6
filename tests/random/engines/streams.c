/* Every engine's stream: known answers, jumps, and the draws that are built on raw outputs. */
#include "runner.h"

#include <stdlib.h>

typedef struct {
  teff_engine engine;
  draw_kind kind;
  int luxury;
  uint64_t seed, subsequence, offset, value[DRAWS];
} known_answer;

#include "answers.inc"

static draws from_new_pool(teff_engine engine, request r) {
  const teff_range1 range = teff_range((teff_index)r.subsequence, (teff_index)r.subsequence + 1);
  teff_pool pool;
  draws found;
  assert_ok(teff_pool_create(&pool, engine, r.seed, range));
  r.skip += r.offset;
  assert_ok(draw_from_pool(engine, pool, range, r, &found));
  assert_ok(teff_pool_destroy(&pool));
  return found;
}

static draws on_device(teff_engine engine, request r) {
  if (needs_pool(engine)) return from_new_pool(engine, r);
  draws found;
  assert_ok(draw_in_kernel(engine, r, &found));
  return found;
}

TEST_EACH_ENGINE(known_answers_hold_on_the_host_in_kernels_and_through_pools) {
  const teff_engine engine = (teff_engine)_i;
  int rows = 0;
  for (size_t n = 0; n < sizeof known_answers / sizeof *known_answers; ++n) {
    const known_answer *row = &known_answers[n];
    if (row->engine != engine) continue;
    ++rows;
    const request r = {row->kind, row->seed, row->subsequence, row->offset, 0, row->luxury};
    draws expected = {{0}, 0};
    memcpy(expected.value, row->value, sizeof row->value);
    assert_same_draws(draw_on_host(engine, r), expected, engine);
    /* One GPU thread would take millions of steps to get there. */
    if (is_brief() && strcmp(teff_backend_name(), "openmp") != 0 && engine == TEFF_RANLUX_JAMES && row->luxury > 0 &&
        row->offset > 100000)
      continue;
    assert_same_draws(on_device(engine, r), expected, engine);
    if (row->luxury == USUAL_LUXURY && row->subsequence >> 32 == 0 && row->offset >> 63 == 0)
      assert_same_draws(from_new_pool(engine, r), expected, engine);
  }
  ck_assert_int_ge(rows, 4);
}

/* Each offset's draws must be those of the one before, shifted, so jumps are held to single steps. */
TEST_EACH_ENGINE(an_offset_shifts_the_stream) {
  const teff_engine engine = (teff_engine)_i;
  draws before = draw_on_host(engine, raw_at(scramble(1), 3, 0));
  for (uint64_t offset = 1; offset < 1100; ++offset) {
    request split = raw_at(scramble(1), 3, offset % 7);
    split.skip = offset - split.offset;
    const draws after = draw_on_host(engine, raw_at(scramble(1), 3, offset));
    ck_assert_mem_eq(after.value, before.value + 1, (DRAWS - 1) * sizeof(uint64_t));
    assert_same_draws(draw_on_host(engine, split), after, engine);
    before = after;
  }
}

/* By induction, this checks every row of the jump tables. */
TEST_EACH_ENGINE(two_jumps_equal_one_of_twice_the_length) {
  const teff_engine engine = (teff_engine)_i;
  const bool steps = engine == TEFF_MTGP32 || engine >= TEFF_XORSHIFT1024 || strstr(teff_engine_name(engine), "ranlux");
  for (int power = 0; power < (steps ? 12 : 63); ++power) {
    request twice = raw_at(scramble(2), 1, (uint64_t)1 << power);
    twice.skip = twice.offset;
    assert_same_draws(draw_on_host(engine, twice), draw_on_host(engine, raw_at(scramble(2), 1, 2 * twice.offset)),
                      engine);
  }
}

TEST(a_stream_runs_on_into_the_next_subsequence) {
  teff_philox4x32_10 g, next;
  teff_rng_init(&g, 9, 4, 2);
  for (int n = 0; n < 4; ++n) teff_rng_skip(&g, UINT64_MAX);
  teff_rng_init(&next, 9, 5, 0);
  teff_rng_u64(&g);
  ck_assert_uint_eq(teff_rng_u64(&g), teff_rng_u64(&next));

  teff_threefry2x64_20 h, after;
  teff_rng_init(&h, 9, 4, UINT64_MAX);
  teff_rng_skip(&h, UINT64_MAX);
  teff_rng_skip(&h, 3);
  teff_rng_init(&after, 9, 5, 1);
  ck_assert_uint_eq(teff_rng_raw(&h), teff_rng_raw(&after));
}

TEST(sobol_indices_wrap_at_their_width) {
  for (teff_engine engine = TEFF_SOBOL32; engine <= TEFF_SCRAMBLED_SOBOL64; ++engine) {
    const draws start = draw_on_host(engine, raw_at(0, 77, 0));
    const draws across = on_device(engine, raw_at(0, 77, UINT64_MAX - 2));
    ck_assert_mem_eq(across.value + 3, start.value, (DRAWS - 3) * sizeof(uint64_t));
    if (engine < TEFF_SOBOL64) assert_same_draws(draw_on_host(engine, raw_at(0, 77, (uint64_t)1 << 32)), start, engine);
  }
}

/* The first value of a kind, by the manual's rules in plain arithmetic. */
static double first_f64(teff_engine engine, const uint64_t *raw) {
  const char *name = teff_engine_name(engine);
  const double step = strstr(name, "curand") ? 0x1p-54 : 0x1p-53;
  if (engine == TEFF_XORWOW_CURAND) return (double)(raw[0] ^ raw[1] << 21) * 0x1p-53 + step;
  if (engine == TEFF_XORWOW || engine == TEFF_PHILOX4X32_10 || engine == TEFF_MT19937)
    return (double)(raw[0] + (raw[1] >> 11 << 32)) * 0x1p-53 + step;
  if (strstr(name, "mrg"))
    return (double)raw[0] * (engine == TEFF_MRG31K3P ? 4.656612875245796923e-10 : 2.3283065498378288e-10);
  if (strstr(name, "ranlux48")) return (double)raw[0] * 0x1p-48;
  if (strstr(name, "ranlux")) return (double)raw[0] * 0x1p-24 + (double)raw[1] * 0x1p-48;
  if (strstr(name, "xorshift")) return (double)raw[0] * 0x1p-64;
  return strstr(name, "64") ? (double)(raw[0] >> 11) * 0x1p-53 + step : (double)(raw[0] + 1) * 0x1p-32;
}

static uint64_t first_u32(teff_engine engine, const uint64_t *raw) {
  const char *name = teff_engine_name(engine);
  if (engine == TEFF_MRG32K3A_CURAND) return (uint64_t)((double)raw[0] * 1.000000048662);
  if (strstr(name, "mrg"))
    return (uint64_t)((double)(raw[0] - 1) * (engine == TEFF_MRG31K3P ? 2.000000001396983862 : 1.000000048661607));
  if (strstr(name, "ranlux48")) return raw[0] >> 16;
  if (strstr(name, "ranlux")) return raw[0] * 256 + raw[1] / 65536;
  if (strstr(name, "xorshift")) return (uint32_t)((raw[0] + 1) >> 16);
  return strstr(name, "64") ? raw[0] >> 32 : raw[0];
}

static float first_f32(teff_engine engine, const uint64_t *raw) {
  const char *name = teff_engine_name(engine);
  if (strstr(name, "mrg") || strstr(name, "xorshift")) return (float)first_f64(engine, raw);
  if (strstr(name, "ranlux")) return (float)(first_u32(engine, raw) >> 8) * 0x1p-24f;
  return (float)first_u32(engine, raw) * 0x1p-32f + (strstr(name, "curand") ? 0x1p-33f : 0x1p-32f);
}

TEST_EACH_ENGINE(draws_are_made_from_raw_outputs_by_the_documented_rules) {
  const teff_engine engine = (teff_engine)_i;
  const bool wide = strstr(teff_engine_name(engine), "64") || engine == TEFF_XORSHIFT1024;
  for (uint64_t offset = 100; offset < 104; ++offset) {
    draws of[DRAW_KINDS];
    request r = raw_at(scramble(3), 2, offset);
    for (r.kind = DRAW_RAW; r.kind < DRAW_KINDS; ++r.kind) {
      of[r.kind] = draw_on_host(engine, r);
      if (kernels_draw(engine, r.kind)) assert_same_draws(on_device(engine, r), of[r.kind], engine);
    }
    const uint64_t *raw = of[DRAW_RAW].value, *u32 = of[DRAW_U32].value;
    ck_assert_uint_eq(u32[0], first_u32(engine, raw));
    ck_assert_uint_eq(of[DRAW_U64].value[1], wide ? raw[1] : u32[2] + (u32[3] << 32));
    ck_assert_uint_eq(of[DRAW_F16].value[0], teff_f64_to_f16_rn((double)((u32[0] >> 16) + 1) / 65536).bits);
    ck_assert_uint_eq(of[DRAW_F32].value[0], teff_f32_as_u32(first_f32(engine, raw)));
    ck_assert_uint_eq(of[DRAW_F64].value[0], teff_f64_as_u64(first_f64(engine, raw)));
  }
}

/* The count has a standard deviation of 16. */
TEST(philox_is_even_handed_over_small_seeds) {
  int odd = 0;
  for (uint64_t seed = 0; seed < 1000; ++seed)
    odd += (int)(draw_on_host(TEFF_PHILOX4X32_10, raw_at(seed, 0, 0)).value[1] & 1);
  ck_assert_int_le(abs(odd - 500), 48);
}

/* A serial replay of the manual's hash and of the recurrence. */
TEST(ranlux_seeds_later_subsequences_from_philox) {
  int64_t x[24 + DRAWS];
  teff_philox4x32_10 hash;
  teff_rng_init(&hash, 77, 5, (uint64_t)1 << 63);
  for (int n = 0; n < 24; ++n) x[n] = teff_rng_u32(&hash) >> 8;
  draws expected = {{0}, 0};
  for (int n = 24, borrow = 0; n < 24 + DRAWS; ++n) {
    x[n] = x[n - 10] - x[n - 24] - borrow;
    borrow = x[n] < 0;
    x[n] += borrow << 24;
    expected.value[n - 24] = (uint64_t)x[n];
  }
  assert_same_draws(on_device(TEFF_RANLUX24, raw_at(77, 5, 0)), expected, TEFF_RANLUX24);
  assert_same_draws(on_device(TEFF_RANLUX_JAMES, raw_at(77, 5, 0)), expected, TEFF_RANLUX_JAMES);
  ck_assert_uint_eq(on_device(TEFF_RANLUX48, raw_at(77, 5, 0)).value[0], expected.value[0] + (expected.value[1] << 24));
}

/* The C++ standard requires these of default-constructed engines. */
TEST(the_twisters_10000th_values_are_the_standard_ones) {
  ck_assert_uint_eq(on_device(TEFF_MT19937, raw_at(5489, 0, 9999)).value[0], 4123659995u);
  ck_assert_uint_eq(on_device(TEFF_MT19937_64, raw_at(5489, 0, 9999)).value[0], 9981545732273789042u);
}

/* The manual's hash, against the words of a checkpoint. */
TEST_EACH(the_twisters_seed_later_subsequences_from_philox, TEFF_MT19937, TEFF_MT19937_64 + 1) {
  teff_pool pool;
  uint32_t saved[TEFF_POOL_HEADER_BYTES / 4 + 3 * 624];
  assert_ok(teff_pool_create(&pool, (teff_engine)_i, scramble(6), teff_range(5, 8)));
  assert_ok(teff_pool_save(pool, saved, sizeof saved));
  const uint32_t *word = saved + TEFF_POOL_HEADER_BYTES / 4;
  for (int stream = 5; stream < 8; ++stream) {
    teff_philox4x32_10 hash;
    teff_rng_init(&hash, scramble(6), stream, (uint64_t)1 << 63);
    for (int n = 0; n < 624; ++n) ck_assert_uint_eq(*word++, teff_rng_u32(&hash) | (n == 1 ? 1u << 31 : 0));
  }
  assert_ok(teff_pool_destroy(&pool));
}

/* Host code hears at once and a kernel at the next wait, and neither is left with an engine that is stuck. */
static void assert_refused(teff_engine engine, request r, const char *text) {
  draws found = draw_on_host(engine, r);
  assert_error((teff_status)found.status, TEFF_ERROR_ARGUMENT, text);
  assert_ok(teff_fence());
  const uint64_t early = found.value[0];
  r.skip = 50001;
  assert_error(draw_in_kernel(engine, r, &found), TEFF_ERROR_KERNEL, text);
  ck_assert_uint_eq(found.status, TEFF_ERROR_ARGUMENT);
  ck_assert_uint_ne(found.value[0], early);
}

TEST(a_bad_start_is_an_error_that_names_the_value) {
  assert_refused(TEFF_SOBOL32, raw_at(0, 20000, 0), ": 20000");
  assert_refused(TEFF_SCRAMBLED_SOBOL64, raw_at(0, UINT64_MAX, 0), ": 18446744073709551615");
  assert_refused(TEFF_MTGP32, raw_at(0, 512, 0), ": 512");
  assert_refused(TEFF_RANLUX_JAMES, raw_at(2147483563, 0, 0), "seed: 2147483563");
  for (teff_engine engine = TEFF_MRG32K3A; engine <= TEFF_MRG31K3P; ++engine)
    assert_refused(engine, raw_at(0xAAAAAAAA55555555u, 0, 0), "seed: 12297829381041378645");
  request r = raw_at(1, 0, 0);
  r.luxury = 5;
  assert_refused(TEFF_RANLUX_JAMES, r, "luxury must be from 0 to 4, and is: 5");
  r.luxury = -3;
  assert_refused(TEFF_RANLUXCL, r, ": -3");
}

static uint64_t next_in_turn(void *state, teff_engine engine) {
  (void)engine;
  uint64_t *outputs = state;
  const uint64_t next = outputs[0];
  outputs[0] = outputs[1];
  return outputs[1] = next;
}

/* No seed is known to give these outputs, so a stand-in takes the algorithm's place. Philox cannot take one, and
   treats its words as xorwow does. */
TEST_EACH(the_smallest_and_largest_outputs_give_finite_draws, TEFF_THREEFRY2X32_20, LAST_ENGINE + 1) {
  const teff_engine engine = (teff_engine)_i;
  if (teff_impl_is_philox(engine)) return;
  const bool mrg = teff_impl_is_mrg(engine);
  const uint64_t largest = mrg ? teff_impl_mrg_modulus(engine, 0) : UINT64_MAX >> (64 - teff_impl_raw_bits(engine));
  for (int pair = 0; pair < 4; ++pair) {
    uint64_t outputs[] = {pair & 1 ? largest : mrg, pair & 2 ? largest : mrg};
    const teff_impl_rng rng = {.state = outputs, .engine = engine, .next = next_in_turn};
    const teff_f32x2 narrow = teff_impl_rng_normal2_f32(rng);
    const teff_f64x2 wide = teff_impl_rng_normal2_f64(rng);
    ck_assert(fabsf(narrow.x) < 9.43f && fabsf(narrow.y) < 9.43f && fabs(wide.x) < 8.58 && fabs(wide.y) < 8.58);
    const float narrow_wait = teff_impl_rng_exponential_f32(rng, 1);
    const double wide_wait = teff_impl_rng_exponential_f64(rng, 1);
    ck_assert(narrow_wait > 0 && narrow_wait < 44.4f && wide_wait > 0 && wide_wait < 37);
    const double gamma = teff_impl_rng_unit_gamma(rng, 0.5);
    ck_assert(gamma >= 0 && gamma < 100);
    ck_assert_uint_lt(teff_impl_rng_below(rng, teff_impl_signed(7)), 7);
    ck_assert_uint_lt(teff_impl_rng_poisson(rng, 3), 30);
  }
}

TEST(engines_have_names) {
  ck_assert_str_eq(teff_engine_name(TEFF_PHILOX4X32_10), "philox4x32_10");
  ck_assert_str_eq(teff_engine_name(TEFF_XORSHIFT1024), "xorshift1024");
  ck_assert_ptr_null(teff_engine_name(TEFF_NO_ENGINE));
  ck_assert_ptr_null(teff_engine_name((teff_engine)(LAST_ENGINE + 1)));
}
