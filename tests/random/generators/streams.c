/* Generators in graphs, on the thread's default stream, and on a second device. */
#include "model.h"

#include <stdlib.h>
#include <string.h>

#define REFUSED(call, text) assert_error(call, TEFF_ERROR_ARGUMENT, text)

/* Poisson's table is rebuilt between the means, and the widths of the units differ. */
enum { PART = 1001, PARTS = 4, BYTES = PARTS * PART * 8 };

static void step(teff_generator *g, uint64_t *out) {
  assert_ok(generate(g, U8, out, PART));
  assert_ok(generate(g, NORMAL64, out + PART, PART));
  assert_ok(generate(g, SMALL_POISSON, out + 2 * (size_t)PART, PART));
  assert_ok(teff_generate_poisson(g, (uint32_t *)(out + 3 * (size_t)PART), PART, 2));
}

static void assert_same(const void *a, const void *b, size_t bytes) {
  assert_ok(teff_fence());
  ck_assert(memcmp(a, b, bytes) == 0);
}

static uint64_t *expected, *found;

static void set_up(void) {
  expected = TEFF_NEW(uint64_t, BYTES / 8, TEFF_PINNED);
  found = TEFF_NEW(uint64_t, BYTES / 8, TEFF_PINNED);
  ck_assert(expected && found);
}

static void tear_down(void) {
  assert_ok(teff_free(expected));
  assert_ok(teff_free(found));
}

/* One engine of each kind of state, as the others are slow to start on a simulated GPU. */
static const teff_engine few[] = {TEFF_PHILOX4X32_10, TEFF_SOBOL32, TEFF_XORWOW_CURAND, TEFF_MTGP32, TEFF_MT19937_64};
enum { FEW = sizeof few / sizeof *few };

static void short_step(teff_generator *g, uint64_t *out) { assert_ok(generate(g, U32, out, PART)); }

/* The graph runs on another stream than the generator's, with a plain fill between the runs and no wait. */
TEST_EACH(a_replay_moves_the_generator_on, 0, is_brief() ? (int)FEW : (int)ENGINES) {
  const teff_engine engine = is_brief() ? few[_i] : engines[_i];
  void (*const work)(teff_generator *, uint64_t *) = is_brief() && steps(engine) ? short_step : step;
  teff_generator *const plain = generator_of(engine, SEED, 0, 1), *const g = generator_of(engine, SEED, 0, 1);
  teff_graph *graph;
  teff_stream *const other = new_stream();
  assert_ok(teff_graph_begin(NULL));
  work(g, found);
  assert_ok(teff_graph_end(NULL, &graph));
  assert_same(found, expected, BYTES);
  for (int round = 0; round < 2; round++) {
    work(plain, expected);
    assert_ok(generate(plain, U16, expected, 5));
    assert_ok(teff_graph_launch(graph, other));
    assert_ok(generate(g, U16, found, 5));
    assert_same(found, expected, BYTES);
  }
  assert_ok(teff_generator_destroy(g));
  REFUSED(teff_graph_launch(graph, NULL), "has been destroyed since the graph recorded this call");
  assert_ok(teff_graph_destroy(graph));
  assert_ok(teff_stream_destroy(other));
  assert_ok(teff_generator_destroy(plain));
}

TEST(seeds_and_offsets_are_recorded) {
  teff_generator *const g = generator_of(TEFF_XORWOW_CURAND, SEED, 0, 1);
  teff_graph *graph = NULL;
  for (uint64_t seed = 1; seed < 3; seed++) {
    char before[60], after[60];
    assert_ok(teff_generator_save(g, before, sizeof before));
    assert_ok(teff_graph_begin_again(NULL, graph));
    assert_ok(teff_generator_set_seed(g, seed));
    assert_ok(teff_generator_set_offset(g, 7 * seed));
    assert_ok(generate(g, U64, found, PART));
    assert_ok(teff_graph_end(NULL, &graph));
    assert_ok(teff_generator_save(g, after, sizeof after));
    ck_assert_mem_eq(before, after, sizeof after);
    for (int run = 0; run < 2; run++) assert_ok(teff_graph_launch(graph, NULL));
    assert_ok(teff_fence());
    const model m = model_of(TEFF_XORWOW_CURAND, seed, 7 * seed, 1);
    for (int i = 0; i < PART; i += 100) ck_assert_uint_eq(found[i], model_value(m, U64, i, PART));
  }
  assert_ok(teff_graph_destroy(graph));
  assert_ok(teff_generator_destroy(g));
}

#define RECORDING ": a graph is recording the stream"

TEST(what_cannot_be_recorded_is_refused) {
  teff_generator *const g = generator_of(TEFF_SOBOL32, 0, 0, 1), *const dead_seeds =
                                                                     generator_of(TEFF_MRG32K3A, 1, 0, 1);
  teff_graph *graph;
  teff_pool pool, unmade;
  teff_discrete table, unbuilt;
  char saved[256];
  teff_stream *const other = new_stream();
  assert_ok(teff_pool_create(&pool, TEFF_PHILOX4X32_10, 1, teff_range(0, 2)));
  assert_ok(teff_discrete_create_poisson(&table, 3));
  assert_ok(teff_generator_init(g));

  assert_ok(teff_graph_begin(NULL));
  REFUSED(teff_generator_set_dimensions(g, 2), "teff_generator_set_dimensions" RECORDING);
  REFUSED(teff_generator_set_stream(g, other), "teff_generator_set_stream" RECORDING);
  REFUSED(teff_generator_save(g, saved, sizeof saved), "teff_generator_save" RECORDING);
  REFUSED(teff_generator_init(g), "teff_generator_init" RECORDING);
  REFUSED(teff_generator_destroy(g), "teff_generator_destroy" RECORDING);
  REFUSED(teff_generator_set_seed(dead_seeds, 4294967087), "teff_generator_set_seed: the seed");
  REFUSED(teff_generate_u64(g, found, BYTES), "overrun the output array");
  REFUSED(teff_pool_create(&unmade, TEFF_XORWOW, 1, teff_range(0, 2)), "teff_pool_create" RECORDING);
  REFUSED(teff_discrete_create_poisson(&unbuilt, 3), "teff_discrete_create_poisson" RECORDING);
  assert_ok(teff_generate_discrete(g, (uint32_t *)found, 3, table));
  assert_ok(teff_graph_end(NULL, &graph));

  teff_graph *empty;
  assert_ok(teff_graph_begin(other));
  REFUSED(teff_generator_destroy(g), "teff_generator_destroy: this thread is recording");
  REFUSED(teff_pool_destroy(&pool), "teff_pool_destroy: this thread is recording");
  REFUSED(teff_pool_save(pool, saved, sizeof saved), "teff_pool_save: this thread is recording");
  REFUSED(teff_discrete_destroy(&table), "teff_discrete_destroy: this thread is recording");
  assert_ok(teff_graph_end(other, &empty));

  assert_ok(teff_graph_launch(graph, NULL));
  assert_ok(teff_generator_set_dimensions(g, 2));
  REFUSED(teff_graph_launch(graph, NULL), "the count 3 is not a multiple of the 2 dimensions");
  assert_ok(teff_generator_set_dimensions(g, 3));
  assert_ok(teff_discrete_destroy(&table));
  REFUSED(teff_graph_launch(graph, NULL), "teff_generate_discrete: the distribution at");
  assert_ok(teff_graph_destroy(graph));
  assert_ok(teff_graph_destroy(empty));
  assert_ok(teff_pool_destroy(&pool));
  assert_ok(teff_stream_destroy(other));
  assert_ok(teff_generator_destroy(g));
  assert_ok(teff_generator_destroy(dead_seeds));
}

/* The fills go to and fro between the first device and the last, with whole rows between them where that is cheap. */
TEST_EACH(a_generator_follows_the_default_stream_to_any_device, 0, FEW) {
  const teff_engine engine = few[_i];
  void (*const work)(teff_generator *, uint64_t *) = is_brief() && steps(engine) ? short_step : step;
  teff_generator *const plain = generator_of(engine, SEED, 0, 1), *g = generator_of(engine, SEED, 0, 1);
  teff_stream *far;
  assert_ok(teff_stream_create_on(&far, teff_device_count() - 1));
  for (int round = 0; round < 3; round++) {
    work(plain, expected);
    assert_ok(teff_stream_use(round % 2 ? NULL : far));
    work(g, found);
    assert_ok(teff_stream_use(NULL));
    assert_same(found, expected, BYTES);
  }
  const size_t bytes = teff_generator_bytes(g);
  char *const saved = malloc(bytes);
  assert_ok(teff_generator_save(g, saved, bytes));
  assert_ok(teff_generator_destroy(g));
  assert_ok(teff_generator_load(&g, saved, bytes));
  assert_ok(teff_generator_set_stream(g, far));
  work(plain, expected);
  work(g, found);
  assert_same(found, expected, BYTES);
  free(saved);
  assert_ok(teff_generator_destroy(g));
  assert_ok(teff_generator_destroy(plain));
  assert_ok(teff_stream_destroy(far));
}

TEST_EACH(pools_and_tables_belong_to_a_device, 0, FEW) {
  teff_stream *far;
  teff_pool pools[3];
  teff_discrete table;
  assert_ok(teff_stream_create_on(&far, teff_device_count() - 1));
  const teff_range1 range = teff_range(0, 3);
  assert_ok(teff_pool_create(&pools[0], few[_i], 1, range));
  assert_ok(teff_pool_save(pools[0], expected, BYTES));
  assert_ok(teff_pool_create(&pools[1], few[_i], 1, teff_on(range, far)));
  assert_ok(teff_pool_load_range(&pools[2], expected, BYTES, teff_on(range, far)));
  for (int n = 1; n < 3; n++) {
    assert_ok(teff_pool_save(pools[n], found, BYTES));
    assert_same(found, expected, BYTES);
    if (teff_device_count() > 1) REFUSED(teff_sort(pools[n].impl_words, 2), "the key array is on device");
  }

  teff_generator *const g = generator_of(TEFF_PHILOX4X32_10, SEED, 0, 1);
  assert_ok(teff_stream_use(far));
  assert_ok(teff_discrete_create_poisson(&table, 3));
  assert_ok(teff_generate_discrete(g, (uint32_t *)found, 3, table));
  assert_ok(teff_stream_destroy(far));
  if (teff_device_count() > 1)
    REFUSED(teff_generate_discrete(g, (uint32_t *)found, 3, table), "the distribution is on device");
  assert_ok(teff_discrete_destroy(&table));
  assert_ok(teff_generator_destroy(g));
  for (int n = 0; n < 3; n++) assert_ok(teff_pool_destroy(&pools[n]));
}

void prepare_suite(TCase *tests) { tcase_add_checked_fixture(tests, set_up, tear_down); }
