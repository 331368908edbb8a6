/* Holds the CPU path that TEFF_SIMD forces to the scalar definitions, where the calls of a generator seldom reach: at
   every cut of a piece, at carries, with extreme outputs, and with streaming stores. */
#include "replay.h"

#include "../generators/engines.h"
#include "generator/cpu/path.h"

#include <harness.h>
#include <teff/core/checked.h>

#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { GUARD = 128, DIMENSIONS = 3 };

static const cpu_path *path;
static teff_discrete discrete;
static uint32_t aliases[256];
static const uint64_t rest[] = {5, 5, 9, 20, 21};

static uint64_t pick(uint64_t bound) {
  static uint64_t drawn;
  return scramble(drawn++) % bound;
}

static bool has_moving_lanes(teff_engine engine) {
  return !teff_impl_is_counter_based(engine) && !teff_impl_is_sobol(engine);
}

static size_t pool_bytes(teff_pool pool) {
  return sizeof(uint32_t) * (size_t)(pool.end * teff_impl_slot_words(pool.engine));
}

static teff_pool copy_of(teff_pool pool) {
  if (pool.impl_words) pool.impl_words = upload(pool.impl_words, pool_bytes(pool));
  return pool;
}

/* Any words make a state, and are much cheaper than jumps. Free the result's words. */
static teff_pool make_lanes(teff_engine engine) {
  if (teff_impl_is_counter_based(engine)) return (teff_pool){0};
  teff_pool pool = {.engine = engine, .end = teff_impl_is_sobol(engine) ? DIMENSIONS : order_lanes(engine)};
  if (teff_impl_is_sobol(engine) || engine == TEFF_MTGP32) {
    assert_ok(teff_pool_create(&pool, engine, 7, teff_range(0, pool.end)));
    return pool;
  }
  const size_t words = pool_bytes(pool) / sizeof(uint32_t);
  pool.impl_words = TEFF_NEW_UNINIT(uint32_t, (teff_index)words, TEFF_HOST);
  for (size_t i = 0; i < words; ++i) {
    const uint32_t modulus = teff_impl_mrg_modulus(engine, i % 6 >= 3);
    const uint64_t word = scramble(i), edge = word >> 32 & 1 ? modulus - 1 : 0;
    pool.impl_words[i] = (uint32_t)(!teff_impl_is_mrg(engine) ? word : word >> 61 ? (uint32_t)word % modulus : edge);
  }
  return pool;
}

static teff_index row_values(const fill_job *job) {
  return (teff_index)order_lanes(job->engine) * order_chunk(job->engine) * unit_values(job->engine, job->kind);
}

static fill_job make_job(teff_engine engine, fill_kind kind, teff_pool lanes) {
  const double poisson_means[] = {7.5, 16, 2e5, 3e6};
  fill_job job = {.engine = engine, .kind = kind, .seed = pick(UINT64_MAX), .lanes = lanes};
  job.parameters = (fill_parameters){kind == FILL_POISSON ? poisson_means[pick(4)] : 0.25, 1.75, .discrete = discrete};
  if (!teff_impl_is_sobol(engine) && pick(2))
    job.parameters.poisson = (poisson_table){aliases, 3, 8, 1u << (pick(2) ? 20 : 28), 300, 304, rest, NULL};
  /* Just short of a carry out of the counter's first word, or out of a 32-bit index. */
  job.quad = ((pick(1000) + 1) << 32) - pick(2) * pick(300) - 1;
  job.phase = order_chunk(engine) == 1 ? (uint32_t)pick(4) : 0;
  return job;
}

static void check_job(fill_job job, teff_index first, teff_index count) {
  const bool sobol = teff_impl_is_sobol(job.engine);
  job.first = sobol ? 0 : first % row_values(&job);
  if (!count && has_moving_lanes(job.engine)) job.first = first;
  job.count = count;
  job.rows = sobol ? 0 : (job.first + count) / row_values(&job);
  const size_t size = value_bytes(job.kind), offset = GUARD + size * pick(64 / size);
  const size_t bytes = offset + size * (size_t)(count * (sobol ? DIMENSIONS : 1)) + GUARD;
  char *const got = TEFF_NEW(char, (teff_index)bytes, TEFF_HOST), *const expected =
                                                                      TEFF_NEW(char, (teff_index)bytes, TEFF_HOST);
  const bool moves = has_moving_lanes(job.engine) && job.rows;

  fill_job serial = job;
  serial.out = expected + offset;
  if (moves) serial.next = copy_of(job.lanes);
  replay(&serial);
  job.out = got + offset;
  if (moves) job.next = copy_of(job.lanes);
  if (moves && pick(2)) job.lanes = job.next;
  assert_ok(teff_impl_generator_run(&job));

  ck_assert_msg(memcmp(got, expected, bytes) == 0, "%s, kind %d: wrong values for %lld after %lld",
                teff_engine_name(job.engine), job.kind, (long long)count, (long long)job.first);
  ck_assert_msg(!moves || memcmp(job.next.impl_words, serial.next.impl_words, pool_bytes(job.next)) == 0,
                "%s, kind %d: wrong lanes", teff_engine_name(job.engine), job.kind);
  teff_free(got);
  teff_free(expected);
  teff_free(job.next.impl_words);
  teff_free(serial.next.impl_words);
}

TEST_EACH(short_fills_of_every_kind, 0, ENGINES) {
  const teff_pool lanes = make_lanes(engines[_i]);
  for (fill_kind kind = FILL_U8; kind <= FILL_DISCRETE; ++kind) {
    const teff_index counts[] = {0, 1, 3, (teff_index)pick(300), 1024 + (teff_index)pick(3000)};
    for (size_t i = 0; i < sizeof counts / sizeof *counts; ++i)
      check_job(make_job(engines[_i], kind, lanes), (teff_index)pick(50), counts[i]);
  }
  teff_free(lanes.impl_words);
}

TEST_EACH(threads_share_rows, 0, ENGINES) {
  const teff_engine engine = engines[_i];
  const teff_pool lanes = make_lanes(engine);
  const fill_kind kinds[] = {FILL_U16, FILL_U64, FILL_NORMAL_F64}; /* units of one, two and four outputs */
  for (int i = 0; i < 3; ++i) {
    omp_set_num_threads(i == 0 ? 7 : i + 1);
    const fill_job job = make_job(engine, kinds[i], lanes);
    const teff_index row = row_values(&job);
    /* Over the end of a row, with a whole row between for the first kind. */
    check_job(job, row > 20000 ? row - 20001 : 1, 40003 + (i == 0 ? row : 0));
    if (i == 0 && has_moving_lanes(engine)) check_job(job, row, 0);
  }
  teff_free(lanes.impl_words);
}

TEST_EACH(fills_inside_a_region, 0, 2) {
  enum { COUNT = 50001, CALLERS = 3 };
  fill_job job = make_job(TEFF_PHILOX4X32_10, FILL_U32, (teff_pool){0});
  job.count = job.rows = COUNT;
  uint32_t *const values = TEFF_NEW(uint32_t, (teff_index)(CALLERS + 1) * COUNT, TEFF_HOST);
  job.out = values;
  replay(&job);
  omp_set_num_threads(2);
  omp_set_max_active_levels(1 + _i);
#pragma omp parallel for num_threads(CALLERS) firstprivate(job)
  for (teff_index caller = 1; caller <= CALLERS; ++caller) {
    job.out = values + caller * COUNT;
    teff_impl_generator_run(&job);
  }
  for (teff_index caller = 1; caller <= CALLERS; ++caller)
    ck_assert(memcmp(values, values + caller * COUNT, COUNT * sizeof *values) == 0);
  teff_free(values);
}

/* In one run, in runs of a group, and in runs of a dimension. Threads take over parts from each other. */
TEST_EACH(large_fills_stream, 0, path->stream_fence ? 3 : 0) {
  const teff_engine engine = _i == 0 ? TEFF_PHILOX4X32_10 : _i == 1 ? TEFF_XORWOW_CURAND : TEFF_SOBOL64;
  const teff_pool lanes = make_lanes(engine);
  omp_set_num_threads(3);
  check_job(make_job(engine, _i == 0 ? FILL_NORMAL_F64 : FILL_U64, lanes), 5,
            (4 << 20) / (_i == 2 ? DIMENSIONS : 1) + 6);
  teff_free(lanes.impl_words);
}

/* An output with a run of zeros or ones at either end. */
static uint64_t extreme_output(teff_engine engine) {
  const int bits = teff_impl_raw_bits(engine) == 64 ? 64 : 32;
  const uint64_t mask = UINT64_MAX >> (64 - bits), shift = pick(3) ? pick((uint64_t)bits + 1) : (uint64_t)bits;
  const uint64_t random = pick(UINT64_MAX) & mask, run = shift == 64 ? 0 : pick(2) ? random >> shift : random << shift;
  const uint64_t output = (pick(2) ? run : ~run) & mask;
  if (!teff_impl_is_mrg(engine)) return output ^ (pick(4) ? 0 : (mask >> 1) + 1);
  const uint64_t range = teff_impl_digit_range(engine), near = (run & mask) % range;
  return pick(2) ? 1 + near : range - near;
}

TEST_EACH(extreme_outputs_convert_alike, 0, ENGINES) {
  enum { UNITS = 2 * BATCH };
  const teff_engine engine = engines[_i];
  const size_t raw_bytes = teff_impl_raw_bits(engine) == 64 ? 8 : 4;
  for (int trial = 0; trial < 4 * FILL_DISCRETE; ++trial) {
    fill_job job = make_job(engine, (fill_kind)(1 + trial / 4), (teff_pool){0});
    if (trial % 4 == 0) job.parameters.deviation = 400; /* exponentials overflow and underflow */
    const size_t width = unit_width(engine, job.kind), size = unit_bytes(engine, job.kind);
    _Alignas(LINE_BYTES) char raw[PIECE_BYTES], spare[PIECE_BYTES], expected[PIECE_BYTES];
    for (size_t u = 0; u < UNITS; ++u) {
      uint64_t own[4] = {0};
      for (size_t k = 0; k < width; ++k) {
        own[k] = extreme_output(engine);
        memcpy(raw + (u * width + k) * raw_bytes, &own[k], raw_bytes);
      }
      replay_unit(&job, (teff_index)u, (teff_impl_outputs){own[0], own[1], own[2], own[3]}, expected + u * size);
    }
    ck_assert_msg(memcmp(path->convert(&job, 0, UNITS, raw, spare, NULL), expected, UNITS * size) == 0, "%s, kind %d",
                  teff_engine_name(engine), job.kind);
  }
}

static void make_tables(void) {
  const double weights[] = {3, 0, 1, 8, 0.5, 2, 2};
  assert_ok(teff_discrete_create(&discrete, weights, sizeof weights / sizeof *weights));
  for (size_t i = 0; i < 256; ++i) aliases[i] = (uint32_t)scramble(i);
}

static void free_tables(void) { teff_discrete_destroy(&discrete); }

void prepare_suite(TCase *tests) {
  const teff_status status = teff_impl_choose_path("test_generator_paths", &path);
  if (status) {
    fprintf(stderr, "%s\n", teff_last_error());
    exit(status == TEFF_ERROR_DEVICE ? 77 : 1);
  }
  TEFF_IMPL_IF_CHECKED(teff_impl_enter_device(NULL)); /* this thread replays the work of a device */
  tcase_add_checked_fixture(tests, make_tables, free_tables);
}
