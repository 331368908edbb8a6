/* Checkpoints: the stored samples, restarts on other ranges, and damaged buffers. */
#include "runner.h"
#include "seal.h"

#include <stdio.h>
#include <stdlib.h>

/* A sample holds the streams 5 and 6 of this seed, after this many outputs. */
#define SEED 0x0123456789ABCDEFu
enum { DRAWN = 37 };

typedef struct {
  uint8_t *data;
  size_t bytes;
} buffer;

static buffer save(teff_pool pool) {
  const buffer saved = {malloc(teff_pool_bytes(pool)), teff_pool_bytes(pool)};
  assert_ok(teff_pool_save(pool, saved.data, saved.bytes));
  return saved;
}

static draws *draw_all(teff_pool pool, uint64_t skip) {
  draws *found = calloc((size_t)(pool.end - pool.begin) + 1, sizeof *found);
  request r = raw_at(0, 0, 0);
  r.skip = skip;
  assert_ok(draw_from_pool(pool.engine, pool, teff_range(pool.begin, pool.end), r, found));
  return found;
}

static buffer checkpoint_of(teff_engine engine, uint64_t seed, teff_index begin, teff_index end) {
  teff_pool pool;
  assert_ok(teff_pool_create(&pool, engine, seed, teff_range(begin, end)));
  free(draw_all(pool, DRAWN - DRAWS));
  const buffer saved = save(pool);
  assert_ok(teff_pool_destroy(&pool));
  return saved;
}

static void assert_resumes_and_destroy(teff_pool pool, teff_engine engine, teff_index begin, teff_index end) {
  ck_assert(pool.engine == engine && pool.seed == SEED && pool.begin == begin && pool.end == end);
  draws *found = draw_all(pool, 0);
  for (teff_index i = begin; i < end; ++i)
    assert_same_draws(found[i - begin], draw_on_host(engine, raw_at(SEED, (uint64_t)i, DRAWN)), engine);
  free(found);
  assert_ok(teff_pool_destroy(&pool));
}

TEST_EACH_ENGINE(the_version_1_sample_loads_and_is_what_saving_writes) {
  const teff_engine engine = (teff_engine)_i;
  char path[4096];
  snprintf(path, sizeof path, "%s/%s.pool", SAMPLES, teff_engine_name(engine));
  FILE *file = fopen(path, "rb");
  ck_assert_msg(file != NULL, "cannot open %s", path);
  uint8_t sample[8192];
  const size_t bytes = fread(sample, 1, sizeof sample, file);
  fclose(file);

  teff_pool pool;
  assert_ok(teff_pool_load(&pool, sample, bytes));
  assert_resumes_and_destroy(pool, engine, 5, 7);
  const buffer saved = checkpoint_of(engine, SEED, 5, 7);
  ck_assert_uint_eq(saved.bytes, bytes);
  seal(sample, bytes);
  ck_assert_mem_eq(saved.data, sample, bytes);
  free(saved.data);
}

TEST_EACH_ENGINE(three_ranks_restart_from_the_files_of_four) {
  const teff_engine engine = (teff_engine)_i;
  static const teff_index cuts[] = {0, 35, 35, 101, 140}, order[] = {2, 0, 3, 1};
  buffer files[4];
  teff_checkpoint parts[4];
  for (int n = 0; n < 4; ++n) {
    files[n] = checkpoint_of(engine, SEED, cuts[n], cuts[n + 1]);
    parts[order[n]] = (teff_checkpoint){files[n].data, files[n].bytes};
  }
  teff_pool pool;
  for (teff_index rank = 0; rank < 3; ++rank) {
    const teff_range1 mine = teff_range(140 * rank / 3, 140 * (rank + 1) / 3);
    assert_ok(teff_pool_load_parts(&pool, parts, 4, mine));
    assert_resumes_and_destroy(pool, engine, mine.begin, mine.end);
  }
  assert_ok(teff_pool_load_range(&pool, files[2].data, files[2].bytes, teff_range(40, 99)));
  assert_resumes_and_destroy(pool, engine, 40, 99);
  assert_ok(teff_pool_load(&pool, files[1].data, files[1].bytes));
  assert_resumes_and_destroy(pool, engine, 35, 35);
  for (int n = 0; n < 4; ++n) free(files[n].data);
}

TEST(a_pool_that_takes_several_copies_survives) {
  const teff_index count = 400001;
  const buffer saved = checkpoint_of(TEFF_MRG31K3P, SEED, 0, count);
  teff_pool pool;
  assert_ok(teff_pool_load(&pool, saved.data, saved.bytes));
  const buffer again = save(pool);
  ck_assert(memcmp(saved.data, again.data, saved.bytes) == 0);
  assert_ok(teff_pool_destroy(&pool));
  assert_ok(teff_pool_load_range(&pool, saved.data, saved.bytes, teff_range(count - 40, count)));
  assert_resumes_and_destroy(pool, TEFF_MRG31K3P, count - 40, count);
  free(saved.data);
  free(again.data);
}

TEST(the_header_alone_tells_the_range_and_size) {
  const buffer saved = checkpoint_of(TEFF_PHILOX4X32_10, SEED, -2, 8);
  teff_pool_info info;
  assert_ok(teff_pool_inspect(&info, saved.data, TEFF_POOL_HEADER_BYTES));
  ck_assert(info.engine == TEFF_PHILOX4X32_10 && info.seed == SEED && info.begin == -2 && info.end == 8);
  ck_assert_uint_eq(info.bytes, 52 + 10 * 8);
  ck_assert_uint_eq(saved.bytes, info.bytes);
  ck_assert_mem_eq(saved.data + 52, "\x25\0\0\0\0\0\0\0", 8);
  free(saved.data);
}

static void assert_not_loaded(buffer damaged, const char *text) {
  teff_pool pool = {.engine = TEFF_XORWOW, .seed = 1, .begin = 2, .end = 3};
  assert_error(teff_pool_load(&pool, damaged.data, damaged.bytes), TEFF_ERROR_FORMAT, text);
  ck_assert(pool.engine == TEFF_XORWOW && pool.seed == 1 && pool.begin == 2 && pool.end == 3);
}

TEST(every_truncation_and_every_flipped_bit_is_refused) {
  const buffer saved = checkpoint_of(TEFF_XORWOW, SEED, 0, 3);
  for (size_t bytes = 0; bytes < saved.bytes; ++bytes) assert_not_loaded((buffer){saved.data, bytes}, "truncated");
  for (size_t bit = 0; bit < 8 * saved.bytes; ++bit) {
    saved.data[bit / 8] ^= (uint8_t)(1 << bit % 8);
    assert_not_loaded(saved, bit < 64 ? "not a pool checkpoint" : bit < 96 ? "version" : "damaged");
    saved.data[bit / 8] ^= (uint8_t)(1 << bit % 8);
  }
  free(saved.data);
}

TEST(lies_under_a_right_checksum_are_refused) {
  static const struct {
    teff_engine engine;
    int at, bytes;
    uint64_t value;
    const char *text;
  } lies[] = {{TEFF_XORWOW, 8, 4, 2, "version 2"},
              {TEFF_XORWOW, 12, 4, 77, "unknown engine, 77"},
              {TEFF_XORWOW, 12, 4, TEFF_LFSR113, "records of 24 bytes"},
              {TEFF_XORWOW, 32, 8, (uint64_t)1 << 50, "claims 27021597764223028 bytes"},
              {TEFF_XORWOW, 32, 8, INT64_MAX, "impossible range"},
              {TEFF_XORWOW, 24, 8, 2, "impossible range [2, 1)"},
              {TEFF_SOBOL32, 32, 8, 20001, "impossible range"},
              {TEFF_MTGP32, 24, 8, UINT64_MAX, "impossible range"},
              {TEFF_XORSHIFT64, 52, 8, 0, "stream 0 is not a state"},
              {TEFF_MRG32K3A, 64, 4, 4294944443, "not a state"},
              {TEFF_RANLUX24, 52, 4, 1 << 24, "not a state"},
              {TEFF_RANLUX24, 148, 1, 24, "not a state"},
              {TEFF_RANLUX48_BASE, 148, 1, 23, "not a state"},
              {TEFF_RANLUX24_BASE, 150, 1, 1, "not a state"},
              {TEFF_RANLUX_JAMES, 151, 1, 1, "not a state"},
              {TEFF_LFSR113, 64, 4, 128 + 64, "not a state"},
              {TEFF_RANLUXCL, 149, 1, 2, "not a state"},
              {TEFF_RANLUXCL, 150, 1, 5, "not a state"}};
  for (size_t n = 0; n < sizeof lies / sizeof *lies; ++n) {
    const buffer saved = checkpoint_of(lies[n].engine, SEED, 0, 1);
    put_little_endian(saved.data + lies[n].at, lies[n].value, lies[n].bytes);
    seal(saved.data, saved.bytes);
    assert_not_loaded(saved, lies[n].text);
    free(saved.data);
  }
}

/* Their outputs would be constant, or a plain counter. Only positions and Sobol points may be 0. */
TEST_EACH_ENGINE(a_record_of_zeros_is_refused_where_it_would_be_dead) {
  const teff_engine engine = (teff_engine)_i;
  const buffer saved = checkpoint_of(engine, SEED, 0, 1);
  memset(saved.data + TEFF_POOL_HEADER_BYTES, 0, saved.bytes - TEFF_POOL_HEADER_BYTES);
  seal(saved.data, saved.bytes);
  if (engine < TEFF_XORWOW || strstr(teff_engine_name(engine), "sobol")) {
    teff_pool pool;
    assert_ok(teff_pool_load(&pool, saved.data, saved.bytes));
    assert_ok(teff_pool_destroy(&pool));
  } else {
    assert_not_loaded(saved, "stream 0 is not a state");
  }
  free(saved.data);
}

/* A twister's recurrence reads only the top bits of its oldest term, and xorwow's last word is its counter. */
TEST_EACH(bits_that_reach_no_later_term_keep_no_record_alive, 0, 3) {
  static const struct {
    teff_engine engine;
    size_t at;
    uint32_t idle;
  } cases[] = {{TEFF_MT19937, 0, 0x7FFFFFFF}, {TEFF_MTGP32, 0, 0x7FFFF}, {TEFF_XORWOW, 20, UINT32_MAX}};
  const buffer saved = checkpoint_of(cases[_i].engine, SEED, 0, 1);
  uint8_t *const record = memset(saved.data + TEFF_POOL_HEADER_BYTES, 0, saved.bytes - TEFF_POOL_HEADER_BYTES);
  put_little_endian(record + cases[_i].at, cases[_i].idle, 4);
  seal(saved.data, saved.bytes);
  assert_not_loaded(saved, "stream 0 is not a state");
  put_little_endian(record, cases[_i].at ? 1 : cases[_i].idle + 1, 4);
  seal(saved.data, saved.bytes);
  teff_pool pool;
  assert_ok(teff_pool_load(&pool, saved.data, saved.bytes));
  assert_ok(teff_pool_destroy(&pool));
  free(saved.data);
}

static teff_status load_two(buffer a, buffer b, teff_index begin, teff_index end) {
  const teff_checkpoint parts[] = {{a.data, a.bytes}, {b.data, b.bytes}};
  teff_pool pool;
  return teff_pool_load_parts(&pool, parts, 2, teff_range(begin, end));
}

TEST(parts_must_agree_and_hold_each_stream_once) {
  const buffer low = checkpoint_of(TEFF_XORWOW, 1, 0, 10), high = checkpoint_of(TEFF_XORWOW, 1, 11, 20);
  const buffer seed = checkpoint_of(TEFF_XORWOW, 2, 10, 20), engine = checkpoint_of(TEFF_LFSR113, 1, 10, 20);
  assert_error(load_two(low, high, 5, 15), TEFF_ERROR_ARGUMENT, "no checkpoint holds the stream 10");
  assert_error(load_two(low, high, -1, 5), TEFF_ERROR_ARGUMENT, "no checkpoint holds the stream -1");
  assert_error(load_two(low, high, 15, INT64_MAX), TEFF_ERROR_ARGUMENT, "no checkpoint holds the stream 20");
  assert_error(load_two(low, low, 5, 10), TEFF_ERROR_ARGUMENT, "two checkpoints hold the stream 5");
  assert_error(load_two(low, seed, 5, 15), TEFF_ERROR_ARGUMENT, "part 1: it is xorwow with seed 2");
  assert_error(load_two(low, engine, 5, 15), TEFF_ERROR_ARGUMENT, "part 1: it is lfsr113");
  assert_error(load_two(low, (buffer){high.data, 60}, 0, 5), TEFF_ERROR_FORMAT, "part 1: the checkpoint is truncated");
  assert_error(load_two(low, high, 5, 4), TEFF_ERROR_ARGUMENT, "[5, 4)");
  free(low.data);
  free(high.data);
  free(seed.data);
  free(engine.data);
}

TEST(bad_arguments_are_refused) {
  teff_pool pool;
  uint8_t room[68] = {0};
  assert_ok(teff_pool_create(&pool, TEFF_PHILOX4X32_10, 1, teff_range(0, 2)));
  assert_error(teff_pool_save(pool, room, 67), TEFF_ERROR_ARGUMENT, "67 bytes, but the pool needs 68");
  ck_assert_uint_eq(room[0], 0);
  assert_error(teff_pool_save(pool, NULL, 68), TEFF_ERROR_ARGUMENT, "NULL");
  assert_ok(teff_pool_save(pool, room, 68));
  assert_ok(teff_pool_destroy(&pool));
  ck_assert_uint_eq(teff_pool_bytes(pool), 0);
  assert_error(teff_pool_save(pool, room, 68), TEFF_ERROR_ARGUMENT, "destroyed");
  assert_error(teff_pool_load(NULL, room, 68), TEFF_ERROR_ARGUMENT, "NULL");
  assert_error(teff_pool_load(&pool, NULL, 68), TEFF_ERROR_ARGUMENT, "NULL");
  assert_error(teff_pool_load_parts(&pool, NULL, 1, teff_range(0, 2)), TEFF_ERROR_ARGUMENT, "NULL");
  assert_error(teff_pool_inspect(NULL, room, 68), TEFF_ERROR_ARGUMENT, "NULL");
}
