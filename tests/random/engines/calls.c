/* The calls that are written once for all engines, on an engine of each shape, and those that only some engines have.
   It is built with contraction on, which must change nothing. */
#include "harness.h"

enum { COLUMNS = 7 };

#include "conversions.inc"

#define COUNT(array) ((teff_index)(sizeof(array) / sizeof *(array)))

/* `function` is a TEFF_FUNCTION that counts mismatches, and runs in host code and then as a kernel. */
#define ASSERT_NO_MISMATCH(function, count, host_data, device_data)                                                \
  do {                                                                                                             \
    int32_t on_host = 0, in_kernel = -1;                                                                           \
    for (teff_index i = 0; i < (count); ++i) function(i, &on_host, host_data);                                     \
    assert_ok(teff_parallel_reduce(function, teff_sum_i32, teff_range(0, count), &in_kernel, device_data));        \
    ck_assert_msg(!on_host && !in_kernel, #function ": %d wrong on the host, %d in a kernel", on_host, in_kernel); \
  } while (0)

#define ASSERT_TABLE(function, table)                                            \
  do {                                                                           \
    const uint64_t *device = (const uint64_t *)upload(table, sizeof(table));     \
    ASSERT_NO_MISMATCH(function, COUNT(table), (const uint64_t *)table, device); \
    assert_ok(teff_free(device));                                                \
  } while (0)

TEFF_FUNCTION void convert_u32(teff_index i, int32_t *wrong, const uint64_t *table) {
  const uint64_t *row = table + i * COLUMNS;
  const uint32_t x = (uint32_t)row[0];
  *wrong += teff_f32_as_u32(teff_uniform_f32_from_u32(x)) != row[1];
  *wrong += teff_f32_as_u32(teff_uniform_f32_from_u32_curand(x)) != row[2];
  *wrong += teff_f64_as_u64(teff_uniform_f64_from_u32(x)) != row[3];
  *wrong += teff_uniform_f16_from_u16((uint16_t)x).bits != row[4];
  *wrong += teff_uniform_f16_from_u16((uint16_t)(x >> 16)).bits != row[5];
}

TEFF_FUNCTION void convert_u64(teff_index i, int32_t *wrong, const uint64_t *table) {
  const uint64_t *row = table + i * COLUMNS, x = row[0];
  *wrong += teff_f32_as_u32(teff_uniform_f32_from_u64(x)) != row[1];
  *wrong += teff_f32_as_u32(teff_uniform_f32_from_u64_curand(x)) != row[2];
  *wrong += teff_f64_as_u64(teff_uniform_f64_from_u64(x)) != row[3];
  *wrong += teff_f64_as_u64(teff_uniform_f64_from_u64_curand(x)) != row[4];
  *wrong += teff_f64_as_u64(teff_uniform_f64_from_pair((uint32_t)x, (uint32_t)(x >> 32))) != row[5];
  *wrong += teff_f64_as_u64(teff_uniform_f64_from_pair_curand((uint32_t)x, (uint32_t)(x >> 32))) != row[6];
}

TEFF_FUNCTION void convert_mrg32k3a(teff_index i, int32_t *wrong, const uint64_t *table) {
  const uint64_t *row = table + i * COLUMNS;
  const uint32_t z = (uint32_t)row[0];
  *wrong += teff_u32_from_mrg32k3a(z) != row[1];
  *wrong += teff_f32_as_u32((float)teff_uniform_f64_from_mrg32k3a(z)) != row[2];
  *wrong += teff_f64_as_u64(teff_uniform_f64_from_mrg32k3a(z)) != row[3];
  *wrong += teff_u32_from_mrg32k3a_curand(z) != row[4];
}

TEFF_FUNCTION void convert_mrg31k3p(teff_index i, int32_t *wrong, const uint64_t *table) {
  const uint64_t *row = table + i * COLUMNS;
  const uint32_t z = (uint32_t)row[0];
  *wrong += teff_u32_from_mrg31k3p(z) != row[1];
  *wrong += teff_f32_as_u32((float)teff_uniform_f64_from_mrg31k3p(z)) != row[2];
  *wrong += teff_f64_as_u64(teff_uniform_f64_from_mrg31k3p(z)) != row[3];
}

TEST(conversions_equal_the_vendors) {
  ASSERT_TABLE(convert_u32, from_u32);
  ASSERT_TABLE(convert_u64, from_u64);
  ASSERT_TABLE(convert_mrg32k3a, from_mrg32k3a);
  ASSERT_TABLE(convert_mrg31k3p, from_mrg31k3p);
}

TEFF_FUNCTION int outside_unit_interval(double u) { return !(u > 0 && u <= 1); }

/* No seed is known to give these outputs, so they go straight to the rule that the draws use. */
TEFF_FUNCTION void convert_extremes(teff_index i, int32_t *wrong, teff_index first) {
  const teff_engine engine = (teff_engine)(first + i);
  const bool mrg = teff_impl_is_mrg(engine);
  uint64_t largest = mrg ? teff_impl_mrg_modulus(engine, 0) : UINT64_MAX >> (64 - teff_impl_raw_bits(engine));
  if (engine == TEFF_RANLUXCL) largest |= largest << 32;
  for (int pair = 0; pair < 4; ++pair) {
    const uint64_t x = pair & 1 ? largest : mrg, y = pair & 2 ? largest : mrg;
    *wrong += outside_unit_interval(teff_f16_to_f32(teff_impl_output_to_f16(engine, x)));
    *wrong += outside_unit_interval(teff_impl_output_to_f32(engine, x));
    *wrong += outside_unit_interval(teff_impl_output_to_f64(engine, false, x, y));
    *wrong += outside_unit_interval(teff_impl_output_to_f64(engine, true, x, y));
  }
}

TEST(the_smallest_and_largest_outputs_give_uniforms_in_range) {
  teff_index engines = 0;
  while (teff_engine_name((teff_engine)(engines + 1))) ++engines;
  ASSERT_NO_MISMATCH(convert_extremes, engines, 1, 1);
}

/* `value` makes a double of the type. Each item starts at its own offset. */
#define DEFINE_WIDE_CHECK(name, engine, type, value)                                                                \
  TEFF_FUNCTION void name(teff_index i, int32_t *wrong, int count) {                                                \
    engine g;                                                                                                       \
    teff_rng_init(&g, 11, 3, (uint64_t)i);                                                                          \
    engine single = g;                                                                                              \
    const teff_##type##x2 two = teff_rng_uniform2_##type(&g);                                                       \
    const teff_##type##x4 four = teff_rng_uniform4_##type(&g);                                                      \
    const double wide[] = {value(two.x), value(two.y), value(four.x), value(four.y), value(four.z), value(four.w)}; \
    for (int n = 0; n < count; ++n) *wrong += wide[n] != value(teff_rng_uniform_##type(&single));                   \
    *wrong += teff_rng_raw(&g) != teff_rng_raw(&single);                                                            \
  }

DEFINE_WIDE_CHECK(philox_f16, teff_philox4x32_10, f16, teff_f16_to_f32)
DEFINE_WIDE_CHECK(philox_f32, teff_philox4x32_10, f32, (double))
DEFINE_WIDE_CHECK(philox_f64, teff_philox4x32_10, f64, (double))
DEFINE_WIDE_CHECK(xorwow_f64, teff_xorwow_curand, f64, (double))
DEFINE_WIDE_CHECK(lfsr113_f32, teff_lfsr113, f32, (double))
DEFINE_WIDE_CHECK(lfsr113_f64, teff_lfsr113, f64, (double))

TEST(wide_draws_equal_single_ones) {
  ASSERT_NO_MISMATCH(philox_f16, 9, 6, 6);
  ASSERT_NO_MISMATCH(philox_f32, 9, 6, 6);
  ASSERT_NO_MISMATCH(philox_f64, 9, 6, 6);
  ASSERT_NO_MISMATCH(xorwow_f64, 9, 6, 6);
  ASSERT_NO_MISMATCH(lfsr113_f32, 9, 6, 6);
  ASSERT_NO_MISMATCH(lfsr113_f64, 9, 6, 6);
}

TEFF_FUNCTION void curand_philox_f64(teff_index i, int32_t *wrong, uint64_t seed) {
  teff_philox4x32_10_curand g;
  teff_rng_init(&g, seed, 3, (uint64_t)i);
  teff_philox4x32_10_curand words = g;
  const teff_f64x2 u = teff_rng_uniform2_f64(&g);
  for (int n = 0; n < 2; ++n) {
    const uint64_t first = teff_rng_raw(&words), second = teff_rng_raw(&words);
    *wrong += (n ? u.y : u.x) != (double)(first ^ second << 21) * 0x1p-53 + 0x1p-54;
  }
}

TEST(the_wide_doubles_of_curands_philox_take_two_words) { ASSERT_NO_MISMATCH(curand_philox_f64, 9, 1, 1); }

/* From rocRAND 3.2.0: four words, subsequence, offset and the eighth output. */
static const uint64_t lfsr113_starts[][COLUMNS] = {
    {2, 8, 16, 128, 0, 0, 1085851671},
    {12345, 12345, 12345, 12345, 0, 0, 1174257319},
    {987654321, 987654321, 987654321, 987654321, 1, 0, 3315010910},
    {123456, 654321, 2147483648, 4294967295, 4294967295, 4294967301, 19004643}};

TEFF_FUNCTION void start_lfsr113(teff_index i, int32_t *wrong, const uint64_t *table) {
  const uint64_t *row = table + i * COLUMNS;
  teff_lfsr113 g;
  *wrong += teff_lfsr113_init(&g, (uint32_t)row[0], (uint32_t)row[1], (uint32_t)row[2], (uint32_t)row[3], row[4],
                              row[5]) != TEFF_OK;
  for (int n = 0; n < 7; ++n) teff_rng_raw(&g);
  *wrong += teff_rng_raw(&g) != row[6];
}

TEST(lfsr113_starts_from_four_words) {
  ASSERT_TABLE(start_lfsr113, lfsr113_starts);
  teff_lfsr113 g;
  assert_error(teff_lfsr113_init(&g, 1, 7, 15, 127, 0, 0), TEFF_ERROR_ARGUMENT, "teff_lfsr113_init");
}

/* The first point is the usual constant. */
#define DEFINE_CONSTANT_CHECK(name, engine, word)                                  \
  TEFF_FUNCTION void name(teff_index i, int32_t *wrong, engine g) {                \
    const uint64_t usual = teff_rng_raw(&g), mine = scramble((uint64_t)i);         \
    teff_rng_skip(&g, mine >> i);                                                  \
    engine changed = g;                                                            \
    teff_sobol_set_constant(&changed, mine);                                       \
    *wrong += (teff_rng_raw(&changed) ^ teff_rng_raw(&g)) != (word)(usual ^ mine); \
  }

DEFINE_CONSTANT_CHECK(constant32, teff_scrambled_sobol32, uint32_t)
DEFINE_CONSTANT_CHECK(constant64, teff_scrambled_sobol64, uint64_t)
DEFINE_CONSTANT_CHECK(constant_plain, teff_sobol32, uint32_t)

TEST(a_sobol_engine_goes_to_a_kernel_by_value_and_takes_a_constant) {
  teff_scrambled_sobol32 narrow;
  teff_scrambled_sobol64 wide;
  assert_ok(teff_rng_init(&narrow, 0, 19999, 0));
  assert_ok(teff_rng_init(&wide, 0, 19999, 0));
  ASSERT_NO_MISMATCH(constant32, 64, narrow, narrow);
  ASSERT_NO_MISMATCH(constant64, 64, wide, wide);
  teff_sobol32 plain;
  assert_ok(teff_rng_init(&plain, 0, 19999, 0));
  ASSERT_NO_MISMATCH(constant_plain, 64, plain, plain);
}

TEFF_KERNEL void put_next_door(teff_index i, teff_pool pool) {
  if (pool.engine == TEFF_SOBOL32) {
    teff_sobol32 g;
    teff_pool_get(pool, i, &g);
    teff_pool_put(pool, i + 1, &g);
  } else {
    teff_philox4x32_10 g;
    teff_pool_get(pool, i, &g);
    teff_pool_put(pool, i + 1, &g);
  }
}

TEST_EACH(a_slot_that_holds_a_position_refuses_another_stream, 0, 2) {
  teff_pool pool;
  assert_ok(teff_pool_create(&pool, _i ? TEFF_SOBOL32 : TEFF_PHILOX4X32_10, 1, teff_range(0, 2)));
  assert_ok(teff_parallel_for(put_next_door, teff_range(0, 1), pool));
  assert_error(teff_fence(), TEFF_ERROR_KERNEL, "teff_pool_put failed: the engine is from another stream");
  assert_ok(teff_parallel_for(put_next_door, teff_range(1, 2), pool));
  assert_error(teff_fence(), TEFF_ERROR_KERNEL, "teff_pool_put failed: the pool has no stream: 2");
  assert_ok(teff_pool_destroy(&pool));
}

TEFF_KERNEL void add_raw_and_value(teff_index i, uint64_t *sum, teff_pool pool, teff_discrete table) {
  teff_xorwow g;
  teff_pool_get(pool, i, &g);
  *sum += teff_rng_raw(&g);
  *sum += teff_rng_discrete(&g, table);
}

/* The last stream is the last to be written, and the table has one possible value. */
static void assert_ready(teff_pool pool, teff_discrete table, teff_stream *stream) {
  uint64_t sum = 0;
  const teff_range1 last = teff_on(teff_range(pool.end - 1, pool.end), stream);
  assert_ok(teff_parallel_reduce(add_raw_and_value, teff_sum_u64, last, &sum, pool, table));
  teff_xorwow g;
  teff_rng_init(&g, pool.seed, pool.end - 1, 0);
  ck_assert_uint_eq(sum, teff_rng_raw(&g) + 2);
}

/* A GPU waits while it loads a kernel for the first time, so there are several rounds. */
TEST(new_pools_and_tables_are_ready_on_every_stream) {
  const double weights[] = {0, 0, 1};
  teff_stream *const stream = new_stream();
  for (uint64_t seed = 1; seed <= 3; ++seed) {
    teff_discrete table, newer;
    teff_pool pool, loaded;
    assert_ok(teff_discrete_create(&table, weights, 3));
    assert_ok(teff_pool_create(&pool, TEFF_XORWOW, seed, teff_range(0, 1 << 17)));
    assert_ready(pool, table, stream);
    const size_t bytes = teff_pool_bytes(pool);
    char *buffer = TEFF_NEW_UNINIT(char, (teff_index)bytes, TEFF_HOST);
    assert_ok(teff_pool_save(pool, buffer, bytes));
    assert_ok(teff_pool_load(&loaded, buffer, bytes));
    assert_ready(loaded, table, stream);
    assert_ok(teff_discrete_create(&newer, weights, 3));
    assert_ready(loaded, newer, stream);
    assert_ok(teff_free(buffer));
    assert_ok(teff_pool_destroy(&pool));
    assert_ok(teff_pool_destroy(&loaded));
    assert_ok(teff_discrete_destroy(&table));
    assert_ok(teff_discrete_destroy(&newer));
  }
  assert_ok(teff_stream_destroy(stream));
}

TEST(arguments_are_evaluated_once) {
  teff_xorwow engines[4], *next = engines;
  uint64_t seed = 0;
  for (int n = 0; n < 4; ++n) teff_rng_init(next++, seed++, 0, 0);
  ck_assert(next == engines + 4 && seed == 4);
  teff_rng_skip(--next, seed++);
  teff_rng_u64(--next);
  teff_rng_uniform4_f32(--next);
  ck_assert(next == engines + 1 && seed == 5);
}
