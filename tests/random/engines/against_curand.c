/* The _curand engines against cuRAND itself, in every Sobol dimension. */
#include "curand_peer.h"
#include "harness.h"

#define DEFINE_DRAW(name, type)                                                                \
  TEFF_KERNEL void name(teff_index i, teff_pool pool, start s, round_of_draws *rounds) {       \
    type g;                                                                                    \
    teff_pool_get(pool, pool.begin + i, &g);                                                   \
    teff_rng_skip(&g, s.offset + (uint64_t)i);                                                 \
    for (int n = 0; n < ROUNDS; ++n) {                                                         \
      round_of_draws *out = &rounds[i * ROUNDS + n];                                           \
      out->integer = pool.engine == TEFF_SOBOL64_CURAND ? teff_rng_u64(&g) : teff_rng_u32(&g); \
      out->f32 = teff_rng_uniform_f32(&g);                                                     \
      out->f64 = teff_rng_uniform_f64(&g);                                                     \
      if (pool.engine == TEFF_PHILOX4X32_10_CURAND) {                                          \
        const teff_f32x4 four = teff_rng_uniform4_f32(&g);                                     \
        record_wide(out, four, teff_rng_uniform2_f64(&g));                                     \
      }                                                                                        \
      if (n == 0) teff_rng_skip(&g, s.skip);                                                   \
    }                                                                                          \
  }

TEFF_KERNEL void record_wide(round_of_draws *out, teff_f32x4 four, teff_f64x2 two) {
  const round_of_draws all = {out->integer, out->f32, out->f64, {four.x, four.y, four.z, four.w}, {two.x, two.y}};
  *out = all;
}

DEFINE_DRAW(philox, teff_philox4x32_10_curand)
DEFINE_DRAW(xorwow, teff_xorwow_curand)
DEFINE_DRAW(mrg32k3a, teff_mrg32k3a_curand)
DEFINE_DRAW(sobol32, teff_sobol32_curand)
DEFINE_DRAW(sobol64, teff_sobol64_curand)

static teff_status draw_with_teff(teff_pool pool, start s, round_of_draws *rounds) {
  const teff_range1 items = teff_range(0, ITEMS);
  switch (pool.engine) {
  case TEFF_PHILOX4X32_10_CURAND: return teff_parallel_for(philox, items, pool, s, rounds);
  case TEFF_XORWOW_CURAND: return teff_parallel_for(xorwow, items, pool, s, rounds);
  case TEFF_MRG32K3A_CURAND: return teff_parallel_for(mrg32k3a, items, pool, s, rounds);
  case TEFF_SOBOL32_CURAND: return teff_parallel_for(sobol32, items, pool, s, rounds);
  default: return teff_parallel_for(sobol64, items, pool, s, rounds);
  }
}

static void compare(teff_engine engine, start s) {
  const size_t count = (size_t)ITEMS * ROUNDS;
  round_of_draws *device = TEFF_NEW(round_of_draws, (teff_index)(2 * count), TEFF_DEVICE);
  ck_assert_ptr_nonnull(device);
  const teff_index first = engine >= TEFF_SOBOL32 ? 0 : (teff_index)s.first_subsequence;
  teff_pool pool;
  assert_ok(teff_pool_create(&pool, engine, s.seed, teff_range(first, first + ITEMS)));
  assert_ok(draw_with_teff(pool, s, device));
  ck_assert(draw_with_curand(engine, s, device + count));

  const uint64_t *words = (const uint64_t *)download(device, 2 * count * sizeof *device);
  const size_t each = sizeof *device / sizeof *words;
  for (size_t n = 0; n < count * each; ++n)
    if (words[n] != words[count * each + n])
      ck_abort_msg("%s differs in item %zu, round %zu, field %zu", teff_engine_name(engine), n / each / ROUNDS,
                   n / each % ROUNDS, n % each);
  assert_ok(teff_free(words));
  assert_ok(teff_free(device));
  assert_ok(teff_pool_destroy(&pool));
}

static const teff_engine engines[] = {TEFF_PHILOX4X32_10_CURAND, TEFF_XORWOW_CURAND, TEFF_MRG32K3A_CURAND,
                                      TEFF_SOBOL32_CURAND, TEFF_SOBOL64_CURAND};

TEST_EACH(integers_and_uniforms_equal_curands, 0, 5) {
  const start near = {0, 0, 0, 1}, far = {scramble(1), scramble(2) >> 14, scramble(3) >> 1, scramble(4) >> 1};
  compare(engines[_i], near);
  compare(engines[_i], far);
}
