/* Version 1 of the generator checkpoint, which these tests write by hand from the manual and the model. Since every
   backend saves those bytes and resumes from them, a generator goes from any backend to any other. */
#include "../engines/seal.h"
#include "model.h"

#include <stdio.h>
#include <stdlib.h>

enum { HEADER = 60, MOST = HEADER + TEFF_POOL_HEADER_BYTES + 1024 * 624 * 4 };

static void seal_header(uint8_t *header) { put_little_endian(header + 56, bitwise_crc32(header, 56), 4); }

static uint8_t *write_ring(uint8_t *next, const uint32_t *ring, uint32_t oldest, uint32_t words) {
  for (uint32_t i = 0; i < words; i++, next += 4) put_little_endian(next, ring[(oldest + i) % words], 4);
  return next;
}

/* The pool of the lanes at the model's row. Returns its size. */
static size_t write_lanes(uint8_t *pool, const model *m) {
  const uint32_t lanes = m->engine == TEFF_MTGP32 ? 512 : 1024, words = m->engine == TEFF_MTGP32 ? 351 : 624;
  memcpy(pool, "TEFFPOOL\1\0\0", 12);
  put_little_endian(pool + 12, m->engine, 4);
  put_little_endian(pool + 16, m->seed, 8);
  put_little_endian(pool + 32, lanes, 8);
  put_little_endian(pool + 40, sizeof(uint32_t) * words, 4);
  uint8_t *next = pool + TEFF_POOL_HEADER_BYTES;
  for (uint32_t lane = 0; lane < lanes; lane++) {
    teff_mtgp32 g;
    teff_mt19937 twister;
    teff_impl_rng rng = m->engine == TEFF_MTGP32 ? TEFF_IMPL_RNG(&g) : TEFF_IMPL_RNG(&twister);
    rng.engine = m->engine;
    teff_impl_rng_init(rng, m->seed, lane, (uint64_t)m->row_start);
    next = m->engine == TEFF_MTGP32 ? write_ring(next, g.impl.ring, g.impl.oldest, words)
                                    : write_ring(next, twister.impl.ring, twister.impl.oldest, words);
  }
  seal(pool, (size_t)(next - pool));
  return (size_t)(next - pool);
}

static size_t write_checkpoint(uint8_t *checkpoint, const model *m, uint64_t offset) {
  memcpy(checkpoint, "TEFFGENR\1\0\0", 12);
  put_little_endian(checkpoint + 12, m->engine, 4);
  put_little_endian(checkpoint + 16, m->seed, 8);
  put_little_endian(checkpoint + 24, offset, 8);
  put_little_endian(checkpoint + 32, (uint64_t)(m->row_start / 4), 8);
  put_little_endian(checkpoint + 40, (uint64_t)(m->row_start % 4), 4);
  put_little_endian(checkpoint + 44, m->last, 4);
  put_little_endian(checkpoint + 48, m->used, 4);
  put_little_endian(checkpoint + 52, m->dimensions, 4);
  seal_header(checkpoint);
  return HEADER + (steps(m->engine) ? write_lanes(checkpoint + HEADER, m) : 0);
}

TEST_EACH_ENGINE(saving_writes_version_1_and_loading_goes_on_from_it) {
  const teff_engine engine = engines[_i];
  const uint64_t offset = steps(engine) ? 0 : 1000003, dimensions = teff_impl_is_sobol(engine) ? 3 : 1;
  teff_generator *g = generator_of(engine, SEED, offset, dimensions);
  model m = model_of(engine, SEED, offset, dimensions);
  uint8_t *saved = calloc(2, MOST + 64), *by_hand = saved + MOST + 64;
  for (uint64_t step = 0; step < 3; step++) {
    const size_t bytes = write_checkpoint(by_hand, &m, offset);
    ck_assert_uint_eq(teff_generator_bytes(g), bytes);
    assert_ok(teff_generator_save(g, saved, bytes));
    ck_assert(memcmp(saved, by_hand, bytes + 64) == 0);
    assert_ok(teff_generator_destroy(g));
    assert_ok(teff_generator_load(&g, by_hand, MOST));

    const kind k = (kind)(U8 + scramble(100 * (uint64_t)engine + step) % DISCRETE);
    if (m.last) assert_fill_follows(g, &m, m.last, 3, 0); /* resumes a half-used unit */
    assert_fill_follows(g, &m, k,
                        (teff_index)((step == 1 && k != POISSON ? row_values(engine, k) + 11 : 11) * dimensions), 0);
  }
  assert_ok(teff_generator_set_seed(g, 7));
  m = model_of(engine, 7, offset, dimensions);
  assert_fill_follows(g, &m, U32, 6, 0);
  assert_ok(teff_generator_destroy(g));
  free(saved);
}

/* A CPU moves the lanes that it has used on to the next row, and must take them back. */
TEST_EACH(a_twister_saves_its_lanes_at_the_start_of_a_later_row, 0, is_brief() ? 1 : 6) {
  const teff_engine engine = _i % 2 ? TEFF_MT19937_64 : TEFF_MT19937;
  const kind kinds[] = {U32, NORMAL32, NORMAL64}, k = kinds[_i / 2];
  teff_generator *g = generator_of(engine, SEED, 0, 1);
  model m = model_of(engine, SEED, 0, 1);
  uint8_t *saved = calloc(2, MOST + 64), *by_hand = saved + MOST + 64;
  assert_fill_follows(g, &m, k, (teff_index)row_values(engine, k) + 2001, 0);
  const size_t bytes = write_checkpoint(by_hand, &m, 0);
  assert_ok(teff_generator_save(g, saved, bytes));
  ck_assert(memcmp(saved, by_hand, bytes) == 0);
  assert_fill_follows(g, &m, k, (teff_index)row_values(engine, k), 0);
  assert_ok(teff_generator_destroy(g));
  free(saved);
}

/* Teff wrote these under TEFF_BITS_VERSION 1, part way through a fill, for each engine but those whose lanes are in
   the pools' samples. Each is followed by its next six Poisson or normal values, and then by six words. */
TEST(stored_checkpoints_go_on_as_they_did) {
  FILE *file = fopen(SAMPLES "/version1.generators", "rb");
  ck_assert_ptr_nonnull(file);
  uint32_t *out = TEFF_NEW(uint32_t, 12, TEFF_DEVICE);
  for (int i = 0; i < ENGINES; i++) {
    if (steps(engines[i])) continue;
    struct {
      uint8_t header[HEADER];
      union {
        float normals[6];
        uint32_t counts[6];
      };
      uint32_t words[6];
    } stored, now;
    ck_assert_uint_eq(fread(&stored, sizeof stored, 1, file), 1);
    teff_generator *g;
    assert_ok(teff_generator_load(&g, stored.header, HEADER));
    assert_ok(teff_generator_save(g, now.header, HEADER));
    assert_ok(i % 2 ? teff_generate_poisson(g, out, 6, 20) : teff_generate_normal_f32(g, (float *)out, 6, 0, 1));
    assert_ok(teff_generate_u32(g, out + 6, 6) || teff_copy((char *)&now + HEADER, out, 48) ||
              teff_generator_destroy(g));
    /* Version 2 gives a float's radius more bits. */
    for (int k = 0; k < 6 && i % 2 == 0; k++) {
      ck_assert_float_eq_tol(now.normals[k], stored.normals[k], 1e-6f);
      now.normals[k] = stored.normals[k];
    }
    ck_assert_mem_eq(&now, &stored, sizeof stored);
  }
  assert_ok(teff_free(out));
  fclose(file);
}

static void assert_not_loaded(const uint8_t *checkpoint, size_t bytes, const char *text) {
  uint8_t *exact = memcpy(malloc(bytes + !bytes), checkpoint, bytes); /* so that a sanitizer sees a read past it */
  teff_generator *g = NULL;
  assert_error(teff_generator_load(&g, exact, bytes), TEFF_ERROR_FORMAT, text);
  ck_assert_ptr_null(g);
  free(exact);
}

TEST_EACH(damaged_checkpoints_are_refused, 0, 2) {
  const model m = model_of(_i ? TEFF_MTGP32 : TEFF_MRG32K3A, SEED, 0, 1);
  uint8_t *checkpoint = calloc(1, MOST);
  const size_t bytes = write_checkpoint(checkpoint, &m, 0);
  for (size_t at = 0; at < bytes; at += at < 120 ? 1 : 70001) {
    assert_not_loaded(checkpoint, at, "teff_generator_load: the checkpoint is truncated");
    checkpoint[at] ^= 1 << at % 8;
    assert_not_loaded(checkpoint, bytes, "teff_generator_load: ");
    checkpoint[at] ^= 1 << at % 8;
  }

  const struct {
    int at;
    uint32_t value;
    const char *text;
  } edits[] = {{0, 0, "not a generator checkpoint"},
               {8, 2, "has version 2, and this Teff reads version 1"},
               {12, 99, "no engine 99"},
               {12, TEFF_RANLUX24, "no bulk order"},
               {40, _i ? 1 : 4, "impossible place"},
               {44, 14, "kind 14"},
               {48, 131072, "value 131072"},
               {52, 2, "cannot have 2 dimensions"},
               {16, 1, "those of another generator"},
               {24, 1, "the offset 1"}};
  for (int i = 0; i < (_i ? 10 : 8); i++) {
    uint8_t header[HEADER];
    memcpy(header, checkpoint, HEADER);
    put_little_endian(checkpoint + edits[i].at, edits[i].value, 4);
    seal_header(checkpoint);
    assert_not_loaded(checkpoint, bytes, edits[i].text);
    memcpy(checkpoint, header, HEADER);
  }
  free(checkpoint);
}

/* A faulty writer's header, with a right checksum, is refused or gives a generator that keeps within its output. */
TEST(any_sealed_header_is_safe) {
  int loaded = 0;
  for (uint64_t n = 0; n < 4000; n += 8) {
    const teff_engine chosen[] = {TEFF_PHILOX4X32_10, TEFF_PHILOX4X32_10_CURAND, TEFF_THREEFRY2X64_20,
                                  TEFF_XORWOW_CURAND, TEFF_SOBOL32};
    const model m = model_of(chosen[scramble(n) % 5], SEED, 0, 1);
    uint8_t header[HEADER];
    write_checkpoint(header, &m, 0);
    for (uint64_t i = 1; i < 7; i += 2)
      put_little_endian(header + 16 + 4 * (scramble(n + i) % 9), scramble(n + i + 1) >> (32 + scramble(n + i) / 9 % 32),
                        4);
    seal_header(header);
    teff_generator *g = NULL;
    if (teff_generator_load(&g, header, HEADER) != TEFF_OK) continue;
    if (loaded++ < 40) assert_ok(teff_free(fill_and_fetch(g, (kind)(U8 + scramble(n + 7) % DISCRETE), 37, 1)));
    assert_ok(teff_generator_destroy(g));
  }
  ck_assert(loaded > 40 && loaded < 500);
}

TEST(bad_buffers_are_refused) {
  teff_generator *g = generator_of(TEFF_PHILOX4X32_10, 0, 0, 1), *loaded = NULL;
  uint8_t buffer[HEADER] = {0};
  ck_assert_uint_eq(teff_generator_bytes(NULL), 0);
  assert_error(teff_generator_save(NULL, buffer, HEADER), TEFF_ERROR_ARGUMENT,
               "teff_generator_save: the generator is NULL");
  assert_error(teff_generator_save(g, NULL, HEADER), TEFF_ERROR_ARGUMENT, "the buffer is NULL");
  assert_error(teff_generator_save(g, buffer, HEADER - 1), TEFF_ERROR_ARGUMENT,
               "has 59 bytes, but the generator needs 60");
  ck_assert_uint_eq(buffer[0], 0);
  assert_error(teff_generator_load(NULL, buffer, HEADER), TEFF_ERROR_ARGUMENT, "teff_generator_load: the pointer");
  assert_error(teff_generator_load(&loaded, NULL, HEADER), TEFF_ERROR_ARGUMENT, "the buffer is NULL");
  assert_ok(teff_generator_destroy(g));
}
