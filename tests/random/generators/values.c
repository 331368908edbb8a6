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

START_TEST(the_vendors_values) {
  const bool sobol = teff_impl_is_sobol(answers[_i].engine);
  teff_generator *g =
      generator_of(answers[_i].engine, sobol ? 0 : answers[_i].seed, answers[_i].offset, sobol ? answers[_i].seed : 1);
  void *found = fill_and_fetch(g, answers[_i].kind, sobol ? 24 : answers[_i].index + 4, 0);
  for (int i = 0; i < 4; i++)
    ck_assert_uint_eq(value_at(found, answers[_i].kind, answers[_i].index + i), answers[_i].values[i]);
  assert_ok(teff_free(found));
  assert_ok(teff_generator_destroy(g));
}
END_TEST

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

START_TEST(any_sequence_of_fills_follows_the_model) {
  const teff_engine engine = engines[_i];
  const uint64_t offsets[] = {0, UINT32_MAX - 700, UINT64_MAX - 701}, dimensions[] = {1, 3, 35};
  teff_generator *g = generator_of(engine, 1, 0, 1);
  for (uint64_t round = 0, n = 1000 * (uint64_t)engine; round < 3; round++) {
    if (is_brief() && round != engine % 3) continue;
    const uint64_t seed = round ? scramble(n) : 0, offset = engine == TEFF_MTGP32 ? 0 : offsets[round];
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
END_TEST

/* The hashes of the fills below. */
static const uint64_t pinned[ENGINES] = {
    0x629dd99d9045e9f2u, 0xc7c7364a4d339c0au, 0x28c37d179da28b0fu, 0x4160f29f2e5bf0f7u, 0x716ff40f8e2619bdu,
    0x9513312256fce93cu, 0xf5a9367aa059b947u, 0x9154814cdf1f3705u, 0x48d7d3b140b9e8d4u, 0x1c73d955ab30298cu,
    0x801feb5272fd9a4bu, 0xc5c4b103bf50591bu, 0x5a3a77f6b8700cc0u, 0x111052573a42bdeau, 0xc7884d3c5e967cedu,
    0x196e3dd3168d3634u, 0x6ebf6822b46d6f0fu, 0x3368fdc642ca670bu, 0xc4144a6dfeb46d41u, 0x7e21c2872eb3e5c9u,
    0xbae451c8a817bdbfu};

START_TEST(a_split_fill_equals_the_whole_on_every_backend) {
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
END_TEST

/* Long enough for a GPU's threads to loop, and to share the lanes of xorwow_curand. */
START_TEST(long_fills_follow_the_model) {
  const teff_engine engine = engines[_i];
  const uint64_t dimensions = dimensions_for(engine, 3);
  teff_generator *g = generator_of(engine, SEED, 0, dimensions);
  model m = model_of(engine, SEED, 0, dimensions);
  assert_fill_follows(g, &m, F32, 2200002, 0);
  if (engine == TEFF_XORWOW_CURAND) {
    assert_fill_follows(g, &m, U32, (teff_index)(1024 * row_values(engine, U32) - m.used), 1);
    assert_fill_follows(g, &m, NORMAL64, 4300001, 0);
  }
  assert_fill_follows(g, &m, F64, 30000, 1);
  assert_ok(teff_generator_destroy(g));
}
END_TEST

START_TEST(normal_fills_of_one_and_three_write_just_those) {
  teff_generator *g = generator_of(engines[_i], 0, 0, 1);
  model m = model_of(engines[_i], 0, 0, 1);
  for (kind k = NORMAL32; k <= LOGNORMAL64; k++)
    for (int step = 0; step < 8; step++) assert_fill_follows(g, &m, k, step % 4 < 2 ? 1 : 3, step / 2);
  assert_ok(teff_generator_destroy(g));
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_checked_fixture(tests, make_tables, free_tables);
  tcase_add_loop_test(tests, the_vendors_values, 0, sizeof answers / sizeof *answers);
  FOR_EACH_ENGINE(tests, any_sequence_of_fills_follows_the_model);
  FOR_EACH_ENGINE(tests, a_split_fill_equals_the_whole_on_every_backend);
  FOR_EACH_ENGINE(tests, long_fills_follow_the_model);
  FOR_EACH_ENGINE(tests, normal_fills_of_one_and_three_write_just_those);
}
