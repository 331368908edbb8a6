/* Pools of every engine against engines started on the host, and what they refuse. */
#include "runner.h"

#include <stdlib.h>

/* Draws from the whole pool, and compares every `step`-th stream and the last. */
static void assert_pool_at(teff_pool pool, uint64_t offset, uint64_t skip, teff_index step) {
  const teff_index count = pool.end - pool.begin;
  draws *found = calloc((size_t)count, sizeof *found);
  request r = raw_at(0, 0, 0);
  r.skip = skip;
  assert_ok(draw_from_pool(pool.engine, pool, teff_range(pool.begin, pool.end), r, found));
  for (teff_index n = 0; n < count; ++n)
    if (n % step == 0 || n == count - 1)
      assert_same_draws(found[n],
                        draw_on_host(pool.engine, raw_at(pool.seed, (uint64_t)(pool.begin + n), offset + skip)),
                        pool.engine);
  free(found);
}

/* The skips leave counter-based engines at each place in a block, and rings at several. */
TEST_EACH_ENGINE(streams_go_on_across_launches) {
  teff_pool pool;
  assert_ok(teff_pool_create(&pool, (teff_engine)_i, scramble(4), teff_range(13, 13 + 71)));
  static const uint64_t skips[] = {0, 1, 1, 1, 3, 0, 340, 0};
  uint64_t offset = 0;
  for (size_t n = 0; n < sizeof skips / sizeof *skips; ++n) {
    assert_pool_at(pool, offset, skips[n], 1);
    offset += skips[n] + DRAWS;
  }
  assert_ok(teff_pool_destroy(&pool));
}

/* A pool is left at each place in the block before the counter's first word carries. */
TEST_EACH(a_counter_carries_in_the_first_draw_after_a_get, 0, 4) {
  const uint64_t position = ((uint64_t)1 << 34) - 4 + (uint64_t)_i;
  teff_pool pool;
  assert_ok(teff_pool_create(&pool, TEFF_PHILOX4X32_10, scramble(5), teff_range(-2, 2)));
  assert_pool_at(pool, 0, position - DRAWS, 1);
  assert_pool_at(pool, position, 0, 1);
  assert_pool_at(pool, position + DRAWS, 0, 1);
  assert_ok(teff_pool_destroy(&pool));
}

/* A CPU's thread computes its next streams' blocks ahead, at its own stream's seed and position. */
TEST_EACH(neighbours_may_differ_in_seed_and_position, 0, 3) {
  enum { MOST = 700, AHEAD = 20 };
  const teff_index begin = _i == 2 ? (1LL << 31) - 300 : 5000, count = _i ? MOST : AHEAD + AHEAD;
  teff_pool first, second;
  draws found[MOST];
  assert_ok(teff_pool_create(&first, TEFF_PHILOX4X32_10, 1, teff_range(begin, begin + count)));
  assert_ok(teff_pool_create(&second, TEFF_PHILOX4X32_10, 2, teff_range(begin, begin + count)));
  assert_pool_at(first, 0, 0, 1);
  assert_pool_at(second, 0, 0, 1);
  assert_ok(draw_from_pool(first.engine, first, teff_range(begin, begin + AHEAD), raw_at(0, 0, 0), found));
  assert_ok(draw_from_pool(first.engine, first, teff_range(begin, begin + count), raw_at(0, 0, 0), found));
  for (teff_index n = 0; n < count; ++n)
    assert_same_draws(found[n],
                      draw_on_host(first.engine, raw_at(1, (uint64_t)(begin + n), n < AHEAD ? DRAWS + DRAWS : DRAWS)),
                      first.engine);
  assert_ok(teff_pool_destroy(&first) || teff_pool_destroy(&second));
}

/* Large enough for creation to leap, or to take several copies. */
TEST_EACH_ENGINE(large_pools_start_every_stream) {
  const teff_engine engine = (teff_engine)_i;
  const teff_index count = engine == TEFF_MTGP32 || teff_impl_is_twister(engine) ? 512
                           : needs_pool(engine)                                  ? 20000
                                                                                 : 70001;
  const teff_index begin = needs_pool(engine) ? 0 : 999;
  teff_pool pool;
  assert_ok(teff_pool_create(&pool, engine, scramble(5), teff_range(begin, begin + count)));
  assert_pool_at(pool, 0, 0, 251);
  assert_ok(teff_pool_destroy(&pool));
}

TEST(ranges_may_cross_zero_and_reach_the_ends) {
  static const teff_engine engines[] = {TEFF_PHILOX4X32_10, TEFF_XORWOW, TEFF_MRG32K3A, TEFF_RANLUX24};
  const teff_range1 ranges[] = {teff_range(-3, 40000), teff_range(INT64_MAX - 5, INT64_MAX),
                                teff_range(INT64_MIN, INT64_MIN + 5)};
  for (size_t e = 0; e < sizeof engines / sizeof *engines; ++e) {
    for (size_t r = 0; r < sizeof ranges / sizeof *ranges; ++r) {
      teff_pool pool;
      assert_ok(teff_pool_create(&pool, engines[e], 6, ranges[r]));
      assert_pool_at(pool, 0, 0, 1024);
      assert_ok(teff_pool_destroy(&pool));
    }
  }
}

static void assert_not_created(teff_engine engine, uint64_t seed, teff_range1 range, teff_status status,
                               const char *text) {
  teff_pool pool = {.engine = TEFF_XORWOW, .seed = 1, .begin = 2, .end = 3};
  assert_error(teff_pool_create(&pool, engine, seed, range), status, text);
  ck_assert(pool.engine == TEFF_XORWOW && pool.seed == 1 && pool.begin == 2 && pool.end == 3);
}

TEST(streams_that_repeat_or_do_not_exist_are_refused) {
  static const struct {
    teff_engine engine;
    teff_index limit;
    const char *text;
  } cases[] = {{TEFF_SOBOL64, 20000, "stream 20000"},
               {TEFF_MTGP32, 512, "stream 512"},
               {TEFF_THREEFRY2X32_20, (teff_index)1 << 32, "stream 4294967296"},
               {TEFF_LFSR113, (teff_index)1 << 32, "stream 4294967296"},
               {TEFF_RANLUXCL, (teff_index)1 << 32, "stream 4294967296"},
               {TEFF_MRG32K3A_CURAND, (teff_index)1 << 51, "stream 2251799813685248"},
               {TEFF_XORSHIFT64, ((teff_index)1 << 62) - 1, "stream 4611686018427387903"}};
  for (size_t n = 0; n < sizeof cases / sizeof *cases; ++n) {
    const teff_index limit = cases[n].limit;
    teff_pool pool;
    assert_ok(teff_pool_create(&pool, cases[n].engine, 1, teff_range(limit - 2, limit)));
    assert_pool_at(pool, 0, 0, 1);
    assert_ok(teff_pool_destroy(&pool));
    assert_not_created(cases[n].engine, 1, teff_range(limit - 2, limit + 1), TEFF_ERROR_ARGUMENT, cases[n].text);
    assert_not_created(cases[n].engine, 1, teff_range(-1, 1), TEFF_ERROR_ARGUMENT, "stream -1");
  }
}

TEST(dead_seeds_and_bad_arguments_are_refused) {
  const teff_range1 few = teff_range(0, 4);
  assert_not_created(TEFF_MRG32K3A, 4294967087, few, TEFF_ERROR_ARGUMENT, "seed 4294967087");
  assert_not_created(TEFF_MRG31K3P, 2147462579, few, TEFF_ERROR_ARGUMENT, "seed 2147462579");
  assert_not_created(TEFF_MRG32K3A_CURAND, 0xAAAAAAAA55555555u, few, TEFF_ERROR_ARGUMENT, "dead");
  assert_not_created(TEFF_RANLUX_JAMES, 2147483563, few, TEFF_ERROR_ARGUMENT, "seed 2147483563");
  assert_not_created(TEFF_NO_ENGINE, 1, few, TEFF_ERROR_ARGUMENT, "no engine 0");
  assert_not_created((teff_engine)99, 1, few, TEFF_ERROR_ARGUMENT, "no engine 99");
  assert_not_created(TEFF_XORWOW, 1, teff_range(5, 4), TEFF_ERROR_ARGUMENT, "[5, 4)");
  assert_not_created(TEFF_XORWOW, 1, teff_range(INT64_MIN, INT64_MAX), TEFF_ERROR_ARGUMENT, "too long");
  assert_not_created(TEFF_XORWOW, 1, teff_range(0, (teff_index)1 << 50), TEFF_ERROR_MEMORY, "teff_pool_create");
  assert_not_created(TEFF_XORWOW, 1, teff_range(0, INT64_MAX), TEFF_ERROR_ARGUMENT, "overflows");
  assert_error(teff_pool_create(NULL, TEFF_XORWOW, 1, few), TEFF_ERROR_ARGUMENT, "NULL");
  assert_error(teff_pool_destroy(NULL), TEFF_ERROR_ARGUMENT, "NULL");
}

TEST_EACH_ENGINE(a_wrong_engine_or_index_fails_the_kernel_and_changes_nothing) {
  const teff_engine engine = (teff_engine)_i, other = engine == TEFF_XORWOW ? TEFF_XORWOW_CURAND : TEFF_XORWOW;
  teff_pool pool;
  draws found;
  assert_ok(teff_pool_create(&pool, engine, 7, teff_range(10, 12)));
  assert_error(draw_from_pool(other, pool, teff_range(10, 11), raw_at(0, 0, 0), &found), TEFF_ERROR_KERNEL,
               "teff_pool_get failed: wrong engine");
  ck_assert_uint_eq(found.status, TEFF_ERROR_ARGUMENT);
  assert_error(draw_from_pool(engine, pool, teff_range(9, 10), raw_at(0, 0, 0), &found), TEFF_ERROR_KERNEL,
               "no stream: 9");
  const uint64_t early = found.value[0];
  request later = raw_at(0, 0, 0);
  later.skip = 50001;
  assert_error(draw_from_pool(engine, pool, teff_range(12, 13), later, &found), TEFF_ERROR_KERNEL, "no stream: 12");
  ck_assert_uint_eq(found.status, TEFF_ERROR_ARGUMENT);
  ck_assert_msg(found.value[0] != early, "%s is stuck", teff_engine_name(engine));
  assert_pool_at(pool, 0, 0, 1);
  assert_ok(teff_pool_destroy(&pool));
}

TEST_EACH(a_position_that_does_not_fit_is_not_put_back, TEFF_PHILOX4X32_10, TEFF_XORWOW) {
  teff_pool pool;
  draws found;
  assert_ok(teff_pool_create(&pool, (teff_engine)_i, 8, teff_range(3, 4)));
  assert_pool_at(pool, 0, UINT64_MAX - DRAWS, 1);
  assert_error(draw_from_pool(pool.engine, pool, teff_range(3, 4), raw_at(0, 0, 0), &found), TEFF_ERROR_KERNEL,
               "2^64 outputs of stream: 3");
  ck_assert_uint_eq(found.value[0], draw_on_host(pool.engine, raw_at(8, 3, UINT64_MAX)).value[0]);
  assert_ok(teff_pool_destroy(&pool));
}

TEST_EACH_ENGINE(empty_pools_work_and_destroying_twice_is_safe) {
  teff_pool pool;
  assert_ok(teff_pool_create(&pool, (teff_engine)_i, 1, teff_range(5, 5)));
  assert_ok(teff_pool_destroy(&pool));
  ck_assert_int_eq(pool.engine, TEFF_NO_ENGINE);
  assert_ok(teff_pool_destroy(&pool));
}
