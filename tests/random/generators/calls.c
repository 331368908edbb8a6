/* Settings, streams, and the calls that a generator refuses. */
#include "model.h"

#include <math.h>

TEST_EACH_ENGINE(a_new_generator_has_seed_0_and_starting_early_changes_nothing) {
  teff_generator *g;
  assert_ok(teff_generator_create(&g, engines[_i]));
  model m = model_of(engines[_i], 0, 0, 1);
  assert_ok(teff_generator_init(g));
  assert_fill_follows(g, &m, U16, 7, 0);
  assert_ok(teff_generator_init(g));
  assert_fill_follows(g, &m, F64, 0, 0); /* an empty fill of another kind drops nothing */
  assert_fill_follows(g, &m, U16, 7, 0);
  assert_ok(teff_generator_destroy(g));
}

TEST(a_setting_restarts_at_the_last_offset) {
  teff_generator *g = generator_of(TEFF_SCRAMBLED_SOBOL32, 0, 9, 1);
  const uint64_t dimensions[] = {1, TEFF_SOBOL_DIMENSIONS, 2, 2};
  for (int i = 0; i < 4; i++) {
    assert_ok(i < 3 ? teff_generator_set_dimensions(g, (teff_index)dimensions[i]) : teff_generator_set_seed(g, 5));
    model m = model_of(TEFF_SCRAMBLED_SOBOL32, 0, 9, dimensions[i]);
    assert_fill_follows(g, &m, U8, 3 * (teff_index)dimensions[i], 0);
  }
  assert_ok(teff_generator_destroy(g));
}

TEST_EACH(fills_keep_their_order_across_streams, 0, 2) {
  const teff_engine engine = _i ? TEFF_MTGP32 : TEFF_XORWOW_CURAND;
  enum { PARTS = 6, PART = 150001 };
  teff_stream *streams[3] = {NULL};
  for (int i = 1; i < 3; i++) assert_ok(teff_stream_create(&streams[i]));
  teff_generator *g = generator_of(engine, SEED, 0, 1);
  uint32_t *out = TEFF_NEW(uint32_t, (teff_index)PARTS * PART, TEFF_DEVICE);
  for (teff_index i = 0; i < PARTS; i++) {
    assert_ok(teff_generator_set_stream(g, streams[(i + 1) % 3]));
    assert_ok(generate(g, SMALL_POISSON, out + i * PART, PART));
  }
  void *found = download(out, sizeof *out * PARTS * PART); /* the last fill is on the default stream */

  assert_ok(teff_generator_set_stream(g, streams[1]));
  for (int i = 1; i < 3; i++) assert_ok(teff_stream_destroy(streams[i]));
  assert_error(generate(g, U32, out, 1), TEFF_ERROR_ARGUMENT, "is not a live stream");
  assert_error(teff_generator_set_stream(g, streams[2]), TEFF_ERROR_ARGUMENT, "teff_generator_set_stream: ");
  assert_ok(teff_generator_set_stream(g, NULL));
  assert_ok(teff_generator_set_seed(g, SEED));
  void *whole = fill_and_fetch(g, SMALL_POISSON, (teff_index)PARTS * PART, 0);
  ck_assert(memcmp(found, whole, sizeof *out * PARTS * PART) == 0);
  assert_ok(teff_free(whole) || teff_free(found) || teff_free(out) || teff_generator_destroy(g));
}

#define assert_refused(call, text) assert_error(call, TEFF_ERROR_ARGUMENT, text)

static void refuse_parameters(teff_generator *g, void *out) {
  assert_refused(teff_generate_normal_f32(g, out, 6, 0, -1),
                 "teff_generate_normal_f32: the standard deviation must be finite and at least 0, but is -1");
  assert_refused(teff_generate_normal_f64(g, out, 6, 0, NAN), "but is nan");
  assert_refused(teff_generate_normal_f64(g, out, 6, -INFINITY, 1), "the mean must be finite, but is -inf");
  assert_refused(teff_generate_lognormal_f32(g, out, 6, NAN, 1), "teff_generate_lognormal_f32: mu must");
  assert_refused(teff_generate_lognormal_f64(g, out, 6, 0, INFINITY), "teff_generate_lognormal_f64: sigma must");
  assert_refused(teff_generate_poisson(g, out, 6, -0.5),
                 "teff_generate_poisson: the mean must lie in [0, 2^32 - 2^20], but is -0.5");
  assert_refused(teff_generate_poisson(g, out, 6, NAN), "but is nan");
  assert_refused(teff_generate_poisson(g, out, 6, TEFF_GENERATOR_MAX_POISSON_MEAN + 1), "but is 4293918721");
  teff_discrete discrete = {0};
  assert_refused(teff_generate_discrete(g, out, 6, discrete), "teff_generate_discrete: the distribution is destroyed");
  assert_ok(teff_discrete_create_poisson(&discrete, 1));
  discrete.first = (uint64_t)UINT32_MAX + 2 - (uint64_t)discrete.count;
  assert_refused(teff_generate_discrete(g, out, 6, discrete), "reaches 4294967296");
  assert_ok(teff_discrete_destroy(&discrete));
}

TEST_EACH(a_refused_call_writes_nothing_and_does_not_advance, 0, 5) {
  const teff_engine chosen[] = {TEFF_PHILOX4X32_10, TEFF_MRG32K3A, TEFF_MTGP32, TEFF_SOBOL64, TEFF_MT19937},
                    engine = chosen[_i];
  const uint64_t dimensions = engine == TEFF_SOBOL64 ? 3 : 1;
  teff_generator *g = generator_of(engine, SEED, 0, dimensions);
  model m = model_of(engine, SEED, 0, dimensions);
  assert_fill_follows(g, &m, NORMAL32, 3, 0);

  char *out = TEFF_NEW(char, 64, TEFF_DEVICE), *host = TEFF_NEW(char, 64, TEFF_HOST);
  for (kind k = U8; k < KINDS; k++) {
    assert_refused(generate(NULL, k, out, 3), "the generator is NULL");
    assert_ok(generate(g, k, NULL, 0));
    assert_refused(generate(g, k, NULL, 3), "the output array is NULL");
    assert_refused(generate(g, k, out, -3), "the count -3 is negative");
    assert_refused(generate(g, k, out, 66), "66 elements overrun the output array");
    assert_refused(generate(g, k, out, INT64_MAX), "more than any memory holds");
    assert_refused(generate(g, k, host, 3), "TEFF_HOST memory");
    if (k != U8) assert_refused(generate(g, k, out + 1, 3), "is not aligned");
    if (dimensions > 1) assert_refused(generate(g, k, out, 4), "the count 4 is not a multiple of the 3 dimensions");
  }
  refuse_parameters(g, out);
  assert_refused(teff_generator_set_dimensions(g, 0), "cannot have 0 dimensions");
  assert_refused(teff_generator_set_dimensions(g, dimensions > 1 ? TEFF_SOBOL_DIMENSIONS + 1 : 2),
                 "teff_generator_set_dimensions: ");
  if (steps(engine))
    assert_refused(teff_generator_set_offset(g, 8),
                   engine == TEFF_MTGP32 ? "mtgp32 cannot jump to the offset 8" : "mt19937 cannot jump");
  if (engine == TEFF_MRG32K3A) assert_refused(teff_generator_set_seed(g, 4294967087), "the seed 4294967087 leaves");

  char *after = download(out, 64);
  ck_assert_mem_eq(after, host, 64);
  assert_fill_follows(g, &m, NORMAL32, 6, 0);
  assert_ok(teff_free(after) || teff_free(host) || teff_free(out) || teff_generator_destroy(g));
}

TEST(bad_generators_are_refused) {
  teff_generator *g = NULL;
  assert_refused(teff_generator_create(NULL, TEFF_XORWOW),
                 "teff_generator_create: the pointer to the generator is NULL");
  assert_refused(teff_generator_create(&g, (teff_engine)32), "there is no engine 32");
  assert_refused(teff_generator_create(&g, TEFF_RANLUX48), "ranlux48 has no bulk order");
  assert_refused(teff_generator_create(&g, TEFF_XORSHIFT64), "xorshift64 has no bulk order");
  ck_assert_ptr_null(g);
  assert_refused(teff_generator_init(g), "teff_generator_init: the generator is NULL");
  assert_refused(teff_generator_set_seed(g, 1), "teff_generator_set_seed: the generator is NULL");
  assert_refused(teff_generator_set_offset(g, 1), "teff_generator_set_offset: the generator is NULL");
  assert_refused(teff_generator_set_dimensions(g, 1), "teff_generator_set_dimensions: the generator is NULL");
  assert_refused(teff_generator_set_stream(g, NULL), "teff_generator_set_stream: the generator is NULL");
  assert_ok(teff_generator_destroy(g));
}

void prepare_suite(TCase *tests) { tcase_add_checked_fixture(tests, make_tables, free_tables); }
