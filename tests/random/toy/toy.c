/* An engine that the build adds by a header and a row alone. Pools are host memory here. */
#include "../engines/seal.h"
#include "harness.h"

/* Marsaglia's seed, and its first outputs. */
static const uint32_t seed = 2463534242, outputs[] = {723471715, 2497366906, 2064144800};

TEST(it_draws) {
  teff_toy g;
  assert_ok(teff_rng_init(&g, seed, 0, 1));
  ck_assert_uint_eq(teff_rng_u32(&g), outputs[1]);
  ck_assert(teff_rng_uniform_f64(&g) == (outputs[2] + 1.0) * 0x1p-32);
  ck_assert_str_eq(teff_engine_name(TEFF_TOY), "toy");
  teff_generator *generator = NULL;
  assert_error(teff_generator_create(&generator, TEFF_TOY), TEFF_ERROR_ARGUMENT, "toy has no bulk order");
}

static uint32_t draw(teff_pool pool, teff_index i) {
  teff_toy g;
  assert_ok(teff_pool_get(pool, i, &g));
  const uint32_t word = teff_rng_u32(&g);
  assert_ok(teff_pool_put(pool, i, &g));
  return word;
}

TEST(it_has_pools_and_checkpoints) {
  teff_pool pool;
  assert_error(teff_pool_create(&pool, TEFF_TOY, 1, teff_range(0, 1001)), TEFF_ERROR_ARGUMENT, "toy are 0 to 999");
  assert_ok(teff_pool_create(&pool, TEFF_TOY, seed - 2, teff_range(0, 3)));
  ck_assert_uint_eq(draw(pool, 2), outputs[0]);
  uint8_t saved[TEFF_POOL_HEADER_BYTES + 3 * 4];
  ck_assert_uint_eq(teff_pool_bytes(pool), sizeof saved);
  assert_ok(teff_pool_save(pool, saved, sizeof saved));
  assert_ok(teff_pool_destroy(&pool));
  assert_ok(teff_pool_load(&pool, saved, sizeof saved));
  ck_assert_uint_eq(draw(pool, 2), outputs[1]);
  assert_ok(teff_pool_destroy(&pool));
  put_little_endian(saved + TEFF_POOL_HEADER_BYTES + 4, 0, 4);
  seal(saved, sizeof saved);
  assert_error(teff_pool_load(&pool, saved, sizeof saved), TEFF_ERROR_FORMAT, "stream 1 is not a state of toy");
}
