/* Vigna's xorshift64* and xorshift1024*, as Kokkos draws from them and seeds its pools. */
#ifndef TEFF_RANDOM_ENGINES_XORSHIFT_H
#define TEFF_RANDOM_ENGINES_XORSHIFT_H

#include <teff/random/algorithm.h>
#include <teff/random/engines/jumps.h>

typedef struct {
  uint64_t x;
} teff_impl_xorshift64;

typedef struct {
  uint64_t ring[16];
  uint32_t newest;
} teff_impl_xorshift1024;

TEFF_IMPL_INLINE uint64_t teff_impl_xorshift64_step(uint64_t x) {
  x ^= x >> 12;
  x ^= x << 25;
  return x ^ x >> 27;
}

/* Moves on by count * 2^power steps. The period is 2^64 - 1, so powers count modulo 64. */
TEFF_FUNCTION uint64_t teff_impl_xorshift64_pass(uint64_t x, int power, uint64_t count) {
  for (; count; count >>= 1, ++power) {
    if (!(count & 1)) continue;
    uint64_t sum = 0;
    for (uint64_t terms = teff_impl_xorshift64_jumps[power % 64]; terms; terms >>= 1) {
      sum ^= x & (0 - (terms & 1));
      x = teff_impl_xorshift64_step(x);
    }
    x = sum;
  }
  return x;
}

TEFF_IMPL_METHOD uint64_t teff_impl_xorshift64_next(void *state, teff_engine engine) {
  (void)engine;
  teff_impl_xorshift64 *g = (teff_impl_xorshift64 *)state;
  g->x = teff_impl_xorshift64_step(g->x);
  return g->x * 2685821657736338717u - 1;
}

TEFF_IMPL_INLINE uint64_t teff_impl_xorshift_alive(uint64_t x) { return x ? x : 1318319; }

/* Kokkos fills all the states of a pool in turn from one xorshift64, with four draws for each 64-bit word. */
TEFF_IMPL_INLINE uint64_t teff_impl_xorshift_pass_streams(uint64_t seeder, teff_engine engine, uint64_t count) {
  return teff_impl_xorshift64_pass(seeder, engine == TEFF_XORSHIFT64 ? 2 : 6, count);
}

TEFF_IMPL_INLINE uint64_t teff_impl_xorshift_seeder(teff_engine engine, uint64_t seed, uint64_t stream) {
  return teff_impl_xorshift_pass_streams(teff_impl_xorshift64_pass(teff_impl_xorshift_alive(seed), 0, 17), engine,
                                         stream);
}

TEFF_IMPL_INLINE uint64_t teff_impl_xorshift_seed_word(teff_impl_xorshift64 *seeder) {
  uint64_t word = 0;
  for (int shift = 0; shift < 64; shift += 16)
    word |= ((teff_impl_xorshift64_next(seeder, TEFF_XORSHIFT64) + 1) >> 17 & 0xFFFF) << shift;
  return word;
}

TEFF_IMPL_INLINE void teff_impl_xorshift64_seed(teff_impl_xorshift64 *g, uint64_t seeder) {
  teff_impl_xorshift64 source = {seeder};
  g->x = teff_impl_xorshift_alive(teff_impl_xorshift_seed_word(&source));
}

TEFF_IMPL_METHOD teff_status teff_impl_xorshift64_init(void *state, teff_engine engine, uint64_t seed,
                                                       uint64_t subsequence) {
  teff_impl_xorshift64_seed((teff_impl_xorshift64 *)state, teff_impl_xorshift_seeder(engine, seed, subsequence));
  return TEFF_OK;
}

TEFF_IMPL_METHOD void teff_impl_xorshift64_skip(void *state, teff_engine engine, uint64_t count) {
  (void)engine;
  teff_impl_xorshift64 *g = (teff_impl_xorshift64 *)state;
  g->x = teff_impl_xorshift64_pass(g->x, 0, count);
}

TEFF_IMPL_METHOD void teff_impl_xorshift64_load(void *state, teff_engine engine, teff_impl_slot slot) {
  (void)engine;
  ((teff_impl_xorshift64 *)state)->x = teff_impl_slot_read64(slot, 0);
}

TEFF_IMPL_METHOD bool teff_impl_xorshift64_store(const void *state, teff_engine engine, teff_impl_slot slot) {
  (void)engine;
  teff_impl_slot_write64(slot, 0, ((const teff_impl_xorshift64 *)state)->x);
  return true;
}

TEFF_IMPL_INLINE void teff_impl_xorshift1024_seed(teff_impl_xorshift1024 *g, uint64_t seeder) {
  teff_impl_xorshift64 source = {seeder};
  for (int i = 0; i < 16; ++i) g->ring[i] = teff_impl_xorshift_seed_word(&source);
  g->newest = 0;
}

TEFF_IMPL_OUTLINED teff_status teff_impl_xorshift1024_init(void *state, teff_engine engine, uint64_t seed,
                                                           uint64_t subsequence) {
  teff_impl_xorshift1024_seed((teff_impl_xorshift1024 *)state, teff_impl_xorshift_seeder(engine, seed, subsequence));
  return TEFF_OK;
}

TEFF_IMPL_METHOD uint64_t teff_impl_xorshift1024_next(void *state, teff_engine engine) {
  (void)engine;
  teff_impl_xorshift1024 *g = (teff_impl_xorshift1024 *)state;
  const uint32_t place = (g->newest + 1) % 16;
  const uint64_t a = g->ring[g->newest], b = g->ring[place] ^ g->ring[place] << 31;
  g->ring[place] = b ^ b >> 11 ^ a ^ a >> 30;
  g->newest = place;
  return g->ring[place] * 1181783497276652981u - 1;
}

TEFF_FUNCTION void teff_impl_xorshift1024_skip(void *state, teff_engine engine, uint64_t count) {
  for (; count; --count) teff_impl_xorshift1024_next(state, engine);
}

/* A slot holds the ring from its newest word on, and so needs no index. */
TEFF_IMPL_METHOD void teff_impl_xorshift1024_load(void *state, teff_engine engine, teff_impl_slot slot) {
  (void)engine;
  teff_impl_xorshift1024 *g = (teff_impl_xorshift1024 *)state;
  for (int i = 0; i < 16; ++i) g->ring[i] = teff_impl_slot_read64(slot, 2 * i);
  g->newest = 0;
}

TEFF_IMPL_METHOD bool teff_impl_xorshift1024_store(const void *state, teff_engine engine, teff_impl_slot slot) {
  (void)engine;
  const teff_impl_xorshift1024 *g = (const teff_impl_xorshift1024 *)state;
  for (int i = 0; i < 16; ++i) teff_impl_slot_write64(slot, 2 * i, g->ring[(g->newest + (uint32_t)i) % 16]);
  return true;
}

#endif
