/* Handles that outlive their objects, failures that are pending, and the types of arrays. This is a kernel file, so a
   GPU backend compiles it as C++. */
#include "harness.h"

#include <stdlib.h>

#define assert_refused(call, text) assert_error(call, TEFF_ERROR_ARGUMENT, text)

enum { STREAMS = 4 };

TEST(a_destroyed_generator_is_refused_by_every_call) {
  teff_generator *dead = NULL, *live = NULL;
  assert_ok(teff_generator_create(&dead, TEFF_XORWOW));
  assert_ok(teff_generator_destroy(dead));
  assert_ok(teff_generator_create(&live, TEFF_XORWOW));
  char before[60], after[60];
  assert_ok(teff_generator_save(live, before, sizeof before));
  float *out = TEFF_NEW(float, 1, TEFF_DEVICE);
  assert_refused(teff_generate_uniform_f32(dead, out, 1), "is not a live generator");
  assert_refused(teff_generator_init(dead), "teff_generator_init: 0x");
  assert_refused(teff_generator_set_seed(dead, 1), "teff_generator_set_seed: 0x");
  assert_refused(teff_generator_set_offset(dead, 1), "teff_generator_set_offset: 0x");
  assert_refused(teff_generator_set_dimensions(dead, 1), "teff_generator_set_dimensions: 0x");
  assert_refused(teff_generator_set_stream(dead, NULL), "teff_generator_set_stream: 0x");
  assert_refused(teff_generator_save(dead, after, sizeof after), "teff_generator_save: 0x");
  assert_refused(teff_generator_bytes(dead) ? TEFF_OK : TEFF_ERROR_ARGUMENT, "teff_generator_bytes: 0x");
  assert_refused(teff_generator_destroy(dead), "teff_generator_destroy: 0x");
  assert_ok(teff_generator_save(live, after, sizeof after));
  ck_assert_mem_eq(before, after, sizeof after);
  assert_ok(teff_generator_destroy(live));
  assert_ok(teff_free(out));
}

TEFF_KERNEL void draw_from(teff_index i, teff_pool pool, teff_discrete table, uint32_t *out) {
  teff_philox4x32_10 g;
  teff_pool_get(pool, i, &g);
  out[i] = (uint32_t)teff_rng_discrete(&g, table);
}

/* No allocator promises to give an address again, so the second run moves the copies to the live objects' addresses. */
TEST_EACH(copies_of_destroyed_pools_and_tables_are_refused, 0, 2) {
  teff_pool pool;
  teff_discrete table;
  assert_ok(teff_pool_create(&pool, TEFF_PHILOX4X32_10, 1, teff_range(0, STREAMS)));
  assert_ok(teff_discrete_create_poisson(&table, 3));
  teff_pool dead_pool = pool;
  teff_discrete dead_table = table;
  char saved[256];
  assert_ok(teff_pool_save(dead_pool, saved, sizeof saved));
  assert_ok(teff_pool_destroy(&pool));
  assert_ok(teff_discrete_destroy(&table));
  assert_ok(teff_pool_create(&pool, TEFF_PHILOX4X32_10, 1, teff_range(0, STREAMS)));
  assert_ok(teff_discrete_create_poisson(&table, 3));
  if (_i) {
    dead_pool.impl_words = pool.impl_words;
    dead_table.impl_table = table.impl_table;
  }

  teff_generator *g = NULL;
  uint32_t *out = TEFF_NEW(uint32_t, STREAMS, TEFF_DEVICE);
  assert_ok(teff_generator_create(&g, TEFF_PHILOX4X32_10));
  assert_refused(teff_pool_save(dead_pool, saved, sizeof saved), "teff_pool_save: the pool at");
  assert_refused(teff_pool_bytes(dead_pool) ? TEFF_OK : TEFF_ERROR_ARGUMENT, "teff_pool_bytes: the pool at");
  assert_refused(teff_pool_destroy(&dead_pool), "teff_pool_destroy: the pool at");
  assert_refused(teff_generate_discrete(g, out, 1, dead_table), "teff_generate_discrete: the distribution at");
  assert_refused(teff_discrete_destroy(&dead_table), "teff_discrete_destroy: the distribution at");
#if defined(TEFF_CHECKED) && defined(TEFF_BACKEND_OPENMP)
  if (_i) {
    assert_ok(teff_parallel_for(draw_from, teff_range(0, STREAMS), dead_pool, table, out));
    assert_error(teff_fence(), TEFF_ERROR_KERNEL, "teff_pool_get failed: the pool is destroyed");
    assert_ok(teff_parallel_for(draw_from, teff_range(0, STREAMS), pool, dead_table, out));
    assert_error(teff_fence(), TEFF_ERROR_KERNEL, "teff_rng_discrete failed: the table is destroyed");
  }
#endif
  assert_ok(teff_parallel_for(draw_from, teff_range(0, STREAMS), pool, table, out));
  assert_ok(teff_pool_destroy(&pool));
  assert_ok(teff_discrete_destroy(&table));
  assert_ok(teff_generator_destroy(g));
  assert_ok(teff_free(out));
}

TEFF_KERNEL void fail_on_purpose(teff_index i) { teff_kernel_fail("on purpose", i); }

/* Each call either reports the failure or leaves it pending. */
TEST_EACH(no_call_swallows_a_failure, 0, 4) {
  teff_generator *g = NULL, *loaded = NULL;
  teff_pool pool = {TEFF_NO_ENGINE, 0, 0, 0, 0, NULL};
  teff_discrete table = {0, 0, 0, NULL};
  assert_ok(teff_generator_create(&g, _i == 0 ? TEFF_MTGP32 : TEFF_SOBOL32));
  const size_t bytes = teff_generator_bytes(g);
  char *saved = (char *)malloc(bytes);
  assert_ok(teff_generator_init(g));
  assert_ok(teff_generator_save(g, saved, bytes));
  assert_ok(teff_parallel_for(fail_on_purpose, teff_range(0, 1)));
  const teff_status status = _i == 0   ? teff_generator_load(&loaded, saved, bytes)
                             : _i == 1 ? (teff_generator_set_dimensions(g, 2), teff_generator_init(g))
                             : _i == 2 ? teff_pool_create(&pool, TEFF_XORWOW, 1, teff_range(0, STREAMS))
                                       : teff_discrete_create_poisson(&table, 3);
  assert_error(status ? status : teff_fence(), TEFF_ERROR_KERNEL, "on purpose");
  assert_ok(teff_parallel_for(fail_on_purpose, teff_range(0, 1)));
  assert_error(teff_generator_destroy(g), TEFF_ERROR_KERNEL, "on purpose");
  assert_ok(teff_generator_destroy(loaded));
  assert_ok(teff_pool_destroy(&pool));
  assert_ok(teff_discrete_destroy(&table));
  free(saved);
}

/* The array of T gets the bytes that the prototype's own type does. */
#define CHECK_TYPE(T, Word, fill, ...)                         \
  do {                                                         \
    T *typed = TEFF_NEW(T, 3, TEFF_DEVICE), found[3];          \
    Word *words = TEFF_NEW(Word, 3, TEFF_DEVICE), expected[3]; \
    assert_ok(teff_generator_set_seed(g, 1));                  \
    assert_ok(fill(g, typed, __VA_ARGS__));                    \
    assert_ok(fill(g, NULL, (teff_index)0 * __VA_ARGS__));     \
    assert_ok(teff_generator_set_seed(g, 1));                  \
    assert_ok((fill)(g, words, __VA_ARGS__));                  \
    assert_ok(teff_copy(found, typed, sizeof found));          \
    assert_ok(teff_copy(expected, words, sizeof expected));    \
    ck_assert_mem_eq(found, expected, sizeof found);           \
    assert_ok(teff_free(typed));                               \
    assert_ok(teff_free(words));                               \
  } while (0)

TEFF_KERNEL void fill_ints(teff_team team, teff_pool pool, int *out) {
  teff_mtgp32 *g = (teff_mtgp32 *)teff_team_scratch(team);
  teff_team_mtgp32_get(team, pool, 0, g);
  teff_team_mtgp32_fill(team, g, out, 1);
}

TEST(fills_take_every_integer_type_of_their_width) {
  teff_generator *g = NULL;
  teff_discrete table;
  assert_ok(teff_generator_create(&g, TEFF_PHILOX4X32_10));
  assert_ok(teff_discrete_create_poisson(&table, 3));
  CHECK_TYPE(long, uint64_t, teff_generate_u64, 3);
  CHECK_TYPE(unsigned long, uint64_t, teff_generate_u64, 3);
  CHECK_TYPE(long long, uint64_t, teff_generate_u64, 3);
  CHECK_TYPE(unsigned long long, uint64_t, teff_generate_u64, 3);
  CHECK_TYPE(int, uint32_t, teff_generate_u32, 3);
  CHECK_TYPE(int, uint32_t, teff_generate_poisson, 3, 0x1p31 - 0x1p20);
  CHECK_TYPE(unsigned, uint32_t, teff_generate_poisson, 3, 0x1p31);
  CHECK_TYPE(int, uint32_t, teff_generate_discrete, 3, table);

  int *out = TEFF_NEW(int, 1, TEFF_DEVICE), found = 0;
  assert_refused(teff_generate_poisson(g, out, 1, 0x1p31), "for an array of int, but is 2147483648");
  table.first = (uint64_t)INT32_MAX + 2 - (uint64_t)table.count;
  assert_refused(teff_generate_discrete(g, out, 1, table), "reaches 2147483648, which does not fit in an int");

  teff_pool pool;
  teff_mtgp32 engine;
  assert_ok(teff_pool_create(&pool, TEFF_MTGP32, 1, teff_range(0, 1)));
  assert_ok(teff_rng_init(&engine, 1, 0, 0));
  assert_ok(teff_parallel_teams(fill_ints, teff_with_scratch(teff_range(0, 1), sizeof engine), pool, out));
  assert_ok(teff_copy(&found, out, sizeof found));
  ck_assert_uint_eq((uint32_t)found, teff_rng_u32(&engine));
  assert_ok(teff_pool_destroy(&pool));
  assert_ok(teff_discrete_destroy(&table));
  assert_ok(teff_generator_destroy(g));
  assert_ok(teff_free(out));
}
