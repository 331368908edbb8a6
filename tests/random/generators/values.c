/* The numbers that generators give: the vendors' own, the model's, and the same however a fill is cut. */
#include "model.h"

#include <inttypes.h>

static const struct {
  teff_engine engine;
  kind kind;
  uint64_t seed, offset;
  teff_index index;
  uint64_t values[4];
} answers[] = {
#include "answers.inc"
};

TEST_EACH(the_vendors_values, 0, sizeof answers / sizeof *answers) {
  const bool sobol = teff_impl_is_sobol(answers[_i].engine);
  teff_generator *g =
      generator_of(answers[_i].engine, sobol ? 0 : answers[_i].seed, answers[_i].offset, sobol ? answers[_i].seed : 1);
  void *found = fill_and_fetch(g, answers[_i].kind, sobol ? 24 : answers[_i].index + 4, 0);
  for (int i = 0; i < 4; i++)
    ck_assert_uint_eq(value_at(found, answers[_i].kind, answers[_i].index + i), answers[_i].values[i]);
  assert_ok(teff_free(found));
  assert_ok(teff_generator_destroy(g));
}

static uint64_t dimensions_for(teff_engine engine, uint64_t wanted) { return teff_impl_is_sobol(engine) ? wanted : 1; }

/* Mostly short, and sometimes up to the end of a row or well past it. */
static teff_index some_count(const model *m, kind k, uint64_t random) {
  const uint64_t row = row_values(m->engine, k), choice = random % 16;
  random /= 16;
  if (choice == 0 && k == m->last) return (teff_index)((row - m->used + random % 3 - 1) * m->dimensions);
  return (teff_index)(random %
                      (choice < 8                    ? 12
                       : choice < 14 || k == POISSON ? 3000
                                                     : 2 * row + 20000) *
                      m->dimensions);
}

TEST_EACH_ENGINE(any_sequence_of_fills_follows_the_model) {
  const teff_engine engine = engines[_i];
  const uint64_t offsets[] = {0, UINT32_MAX - 700, UINT64_MAX - 701}, dimensions[] = {1, 3, 35};
  teff_generator *g = generator_of(engine, 1, 0, 1);
  for (uint64_t round = 0, n = 1000 * (uint64_t)engine; round < 3; round++) {
    if (is_brief() && round != engine % 3) continue;
    const uint64_t seed = round ? scramble(n) : 0, offset = steps(engine) ? 0 : offsets[round];
    model m = model_of(engine, seed, offset, dimensions_for(engine, dimensions[round]));
    assert_ok(teff_generator_set_seed(g, seed));
    assert_ok(teff_generator_set_dimensions(g, (teff_index)m.dimensions));
    assert_ok(teff_generator_set_offset(g, offset));
    kind k = U32;
    for (int step = 0; step < 20; step++, n += 4) {
      if (scramble(n) % 3) k = (kind)(1 + scramble(n + 1) % (KINDS - 1));
      assert_fill_follows(g, &m, k, some_count(&m, k, scramble(n + 2)), (int)(scramble(n + 3) % 17));
    }
  }
  assert_ok(teff_generator_destroy(g));
}

/* The hashes of the fills below. */
static const uint64_t pinned[ENGINES] = {
    0x629dd99d9045e9f2u, 0x6c7d5c9b33c2710du, 0xce230a23c38f9b9bu, 0x5a4324a0ef042af6u, 0x792b0a575dbe8ca7u,
    0xa47c423622b9f88cu, 0x477e37c2d572833cu, 0x6f0ac0382c0edde4u, 0x76ba7ebe6a7ce46eu, 0xddc2e03a96fbab42u,
    0x7a1c98a17aa247c8u, 0x23503ce70b1f7af3u, 0xea48452e04d7d1dcu, 0xa2367a8ac995b97eu, 0x3c415ba807a8de56u,
    0x196e3dd3168d3634u, 0x6ebf6822b46d6f0fu, 0x3368fdc642ca670bu, 0xc4144a6dfeb46d41u, 0x7e21c2872eb3e5c9u,
    0xbae451c8a817bdbfu, 0x1cc1315e70e6f83bu, 0xab500142cf11e208u};

TEST_EACH_ENGINE(a_split_fill_equals_the_whole_on_every_backend) {
  const teff_engine engine = engines[_i];
  teff_generator *whole = generator_of(engine, SEED, 0, 1), *split = generator_of(engine, SEED, 0, 1);
  model m = model_of(engine, SEED, 0, 1);
  uint64_t hashes[KINDS] = {0}, n = 1000 * (uint64_t)engine;
  for (kind k = U8; k < KINDS; k++) {
    const teff_index count = (k == POISSON ? 0 : (teff_index)row_values(engine, k)) + 5003;
    char *all = fill_and_fetch(whole, k, count, 0);
    hashes[k] = hash_bytes(all, count * bytes_of(k));
    for (teff_index done = 0, part = 0; done < count; done += part, n += 2) {
      part = done < 8 ? done % 3 + 1 : (teff_index)(scramble(n) % (uint64_t)(2 * count));
      if (part > count - done) part = count - done;
      void *found = fill_and_fetch(split, k, part, (int)(scramble(n + 1) % 17));
      ck_assert_msg(memcmp(found, all + done * bytes_of(k), part * bytes_of(k)) == 0,
                    "%s, kind %d: %" PRId64 " values from %" PRId64, teff_engine_name(engine), k, part, done);
      assert_ok(teff_free(found));
    }
    assert_ok(teff_free(all));
  }
  const uint64_t hash = hash_bytes(hashes, sizeof hashes);
  ck_assert_msg(hash == pinned[_i], "%s has the hash %#" PRIx64, teff_engine_name(engine), hash);

  assert_ok(teff_generator_set_seed(whole, SEED));
  for (kind k = U8; k < KINDS; k++) assert_fill_follows(whole, &m, k, 1001, 0);
  assert_ok(teff_generator_destroy(whole));
  assert_ok(teff_generator_destroy(split));
}

/* Long enough for a GPU's threads to loop, and to share the lanes of xorwow_curand. */
TEST_EACH_ENGINE(long_fills_follow_the_model) {
  const teff_engine engine = engines[_i];
  const uint64_t dimensions = dimensions_for(engine, 3);
  teff_generator *g = generator_of(engine, SEED, 0, dimensions);
  model m = model_of(engine, SEED, 0, dimensions);
  assert_fill_follows(g, &m, F32, 2200002, 0);
  if (engine == TEFF_XORWOW_CURAND) {
    assert_fill_follows(g, &m, U32, (teff_index)(1024 * row_values(engine, U32) - m.used), 1);
    assert_fill_follows(g, &m, NORMAL64, 4300001, 0);
  }
  if (engine == TEFF_PHILOX4X32_10) { /* units then straddle blocks */
    assert_fill_follows(g, &m, U32, 1, 0);
    assert_fill_follows(g, &m, F64, 1100001, 0);
    assert_fill_follows(g, &m, U64, 1001, 1);
  }
  assert_fill_follows(g, &m, F64, 30000, 1);
  assert_ok(teff_generator_destroy(g));
}

TEST_EACH_ENGINE(normal_fills_of_one_and_three_write_just_those) {
  teff_generator *g = generator_of(engines[_i], 0, 0, 1);
  model m = model_of(engines[_i], 0, 0, 1);
  for (kind k = NORMAL32; k <= LOGNORMAL64; k++)
    for (int step = 0; step < 8; step++) assert_fill_follows(g, &m, k, step % 4 < 2 ? 1 : 3, step / 2);
  assert_ok(teff_generator_destroy(g));
}

/* One engine for each of a GPU's kernels. */
static const struct {
  teff_engine engine;
  uint64_t offset, hash;
} set_aside[] = {{TEFF_PHILOX4X32_10, 1, 0x35dc6a28a52f7fb6u},
                 {TEFF_PHILOX4X32_10_CURAND, 0, 0x46484f45b91f438au},
                 {TEFF_THREEFRY2X32_20, 0, 0x2fe862c77d28715bu},
                 {TEFF_THREEFRY4X64_20, 2, 0xf2e30fa5a89829afu},
                 {TEFF_XORWOW_CURAND, 5, 0x5cade441d775d67du},
                 {TEFF_MRG31K3P, 3, 0x223450277b2055cau},
                 {TEFF_MTGP32, 0, 0xafbc3d806a98271u}};

static uint32_t *poisson_fill(teff_engine engine, uint64_t offset, teff_index first, teff_index count) {
  teff_generator *g = generator_of(engine, SEED, offset, 1);
  uint32_t *out = TEFF_NEW_UNINIT(uint32_t, count, TEFF_DEVICE);
  assert_ok(teff_generate_poisson(g, out, first, 65536) || teff_generate_poisson(g, out + first, count - first, 65536));
  uint32_t *values = download(out, count * sizeof *out);
  assert_ok(teff_free(out) || teff_generator_destroy(g));
  return values;
}

/* This mean's table has 4096 columns, so a word is set aside if its low 20 bits are 0. */
TEST_EACH(words_that_are_set_aside_keep_their_values_however_they_are_reached, 0,
          sizeof set_aside / sizeof *set_aside) {
  enum { COUNT = 3 << 20 };
  const teff_engine engine = set_aside[_i].engine;
  if (is_brief() && engine != TEFF_PHILOX4X32_10 && engine != TEFF_XORWOW_CURAND) return;
  const uint64_t offset = set_aside[_i].offset;
  const teff_index step = teff_impl_raw_bits(engine) == 64 ? 2 : 1;
  teff_generator *g = generator_of(engine, SEED, offset, 1);
  uint32_t *words = fill_and_fetch(g, U32, step * COUNT, 0), *whole = poisson_fill(engine, offset, 0, COUNT);
  teff_index at = 0;
  while (at < COUNT && words[step * at + step - 1] << 12) at++;
  ck_assert_int_lt(at, COUNT);
  for (teff_index first = at; first < at + 2; first++) {
    uint32_t *split = poisson_fill(engine, offset, first, at + 9);
    ck_assert(memcmp(split, whole, (at + 9) * sizeof *whole) == 0);
    assert_ok(teff_free(split));
  }
  if (engine != TEFF_MTGP32) {
    uint32_t *alone = poisson_fill(engine, offset + at, 0, 1);
    ck_assert_uint_eq(*alone, whole[at]);
    assert_ok(teff_free(alone));
  }
  const uint64_t hash = hash_bytes(whole, COUNT * sizeof *whole);
  ck_assert_msg(hash == set_aside[_i].hash, "%s has the hash %#" PRIx64, teff_engine_name(engine), hash);
  assert_ok(teff_free(words) || teff_free(whole) || teff_generator_destroy(g));
}

/* The first fill is too short for a table, and the others have one. */
TEST_EACH(sobol_poisson_values_are_quantiles_with_or_without_a_table, 0, 2) {
  enum { DIMENSIONS = 3 };
  const teff_engine engine = _i ? TEFF_SCRAMBLED_SOBOL64 : TEFF_SOBOL32_CURAND;
  const teff_index counts[] = {333, 1001, 22001}, step = 1 + _i;
  const double means[] = {20, 20, 3000.5};
  teff_generator *g = generator_of(engine, 0, 0, DIMENSIONS), *plain = generator_of(engine, 0, 0, DIMENSIONS);
  for (int f = 0; f < 3; f++) {
    const teff_index count = DIMENSIONS * counts[f];
    uint32_t *out = TEFF_NEW_UNINIT(uint32_t, count, TEFF_DEVICE);
    assert_ok(teff_generate_poisson(g, out, count, means[f]));
    uint32_t *values = download(out, count * sizeof *out), *words = fill_and_fetch(plain, _i ? U64 : U32, count, 0);
    for (teff_index i = 0; i < count; i++)
      if (values[i] != teff_impl_poisson_quantile((words[step * i + _i] + 0.5) * 0x1p-32, means[f]))
        ck_abort_msg("value %" PRId64 " of fill %d is %u", i, f, values[i]);
    assert_ok(teff_free(out) || teff_free(values) || teff_free(words));
  }
  assert_ok(teff_generator_destroy(g) || teff_generator_destroy(plain));
}

/* A mean that keeps coming gets a table, and the first fill has none. A few of these words are near a step. */
TEST_EACH_ENGINE(large_poisson_values_are_the_same_with_or_without_a_table) {
  enum { COUNT = 200003, REPEATS = 40 };
  const teff_engine engine = engines[_i];
  if (is_brief() && _i % 4) return;
  const double mean = _i % 3 ? 300000.5 : 70000;
  teff_generator *g = generator_of(engine, SEED, steps(engine) ? 0 : 1, 1);
  uint32_t *out = TEFF_NEW_UNINIT(uint32_t, COUNT, TEFF_DEVICE);
  assert_ok(teff_generate_poisson(g, out, 1, 20) || teff_generator_set_seed(g, SEED));
  assert_ok(teff_generate_poisson(g, out, COUNT, mean));
  uint32_t *inverted = download(out, COUNT * sizeof *out);
  for (int repeat = 0; repeat < REPEATS; repeat++) assert_ok(teff_generate_poisson(g, out, 1, mean));
  assert_ok(teff_generator_set_seed(g, SEED) || teff_generate_poisson(g, out, COUNT, mean));
  uint32_t *stepped = download(out, COUNT * sizeof *out);
  ck_assert_msg(memcmp(inverted, stepped, COUNT * sizeof *out) == 0, "%s", teff_engine_name(engine));
  assert_ok(teff_free(out) || teff_free(inverted) || teff_free(stepped) || teff_generator_destroy(g));
}

void prepare_suite(TCase *tests) { tcase_add_checked_fixture(tests, make_tables, free_tables); }
