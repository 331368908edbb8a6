/* Vigna's xorshift64* and xorshift1024*, as Kokkos draws from them and seeds its pools. */
#ifndef TEFF_RANDOM_ENGINES_XORSHIFT_H
#define TEFF_RANDOM_ENGINES_XORSHIFT_H

#include <teff/random/convert.h>
#include <teff/random/engines/jumps.h>

typedef uint64_t teff_impl_xorshift64;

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

TEFF_IMPL_INLINE uint64_t teff_impl_xorshift64_next(uint64_t *x) {
  *x = teff_impl_xorshift64_step(*x);
  return *x * 2685821657736338717u - 1;
}

TEFF_IMPL_INLINE uint64_t teff_impl_xorshift_alive(uint64_t x) { return x ? x : 1318319; }

/* Kokkos fills all the states of a pool in turn from one xorshift64, the seeder, with four draws for each word. */
TEFF_IMPL_INLINE uint64_t teff_impl_xorshift_seeder(uint64_t seed) {
  return teff_impl_xorshift64_pass(teff_impl_xorshift_alive(seed), 0, 17);
}

TEFF_IMPL_INLINE uint64_t teff_impl_xorshift_seed_word(uint64_t *seeder) {
  uint64_t word = 0;
  for (int shift = 0; shift < 64; shift += 16)
    word |= ((teff_impl_xorshift64_next(seeder) + 1) >> 17 & 0xFFFF) << shift;
  return word;
}

/* Makes the stream that is `count` after the seeder's, and returns that one's seeder. */
TEFF_IMPL_INLINE uint64_t teff_impl_xorshift_fill(void *state, teff_engine engine, uint64_t seeder, uint64_t count) {
  uint64_t source = seeder = teff_impl_xorshift64_pass(seeder, engine == TEFF_XORSHIFT64 ? 2 : 6, count);
  if (engine == TEFF_XORSHIFT64) {
    *(uint64_t *)state = teff_impl_xorshift_alive(teff_impl_xorshift_seed_word(&source));
  } else {
    teff_impl_xorshift1024 *g = (teff_impl_xorshift1024 *)state;
    for (int i = 0; i < 16; ++i) g->ring[i] = teff_impl_xorshift_seed_word(&source);
    g->newest = 0;
  }
  return seeder;
}

TEFF_IMPL_OUTLINED void teff_impl_xorshift1024_init(void *state, uint64_t seed, uint64_t subsequence) {
  teff_impl_xorshift_fill(state, TEFF_XORSHIFT1024, teff_impl_xorshift_seeder(seed), subsequence);
}

TEFF_IMPL_METHOD teff_status teff_impl_xorshift_init(void *state, teff_engine engine, uint64_t seed,
                                                     uint64_t subsequence) {
  if (engine == TEFF_XORSHIFT64)
    teff_impl_xorshift_fill(state, engine, teff_impl_xorshift_seeder(seed), subsequence);
  else
    teff_impl_xorshift1024_init(state, seed, subsequence);
  return TEFF_OK;
}

TEFF_IMPL_METHOD uint64_t teff_impl_xorshift_next(void *state, teff_engine engine) {
  if (engine == TEFF_XORSHIFT64) return teff_impl_xorshift64_next((uint64_t *)state);
  teff_impl_xorshift1024 *g = (teff_impl_xorshift1024 *)state;
  const uint32_t place = (g->newest + 1) % 16;
  const uint64_t a = g->ring[g->newest], b = g->ring[place] ^ g->ring[place] << 31;
  g->ring[place] = b ^ b >> 11 ^ a ^ a >> 30;
  g->newest = place;
  return g->ring[place] * 1181783497276652981u - 1;
}

TEFF_IMPL_METHOD void teff_impl_xorshift_skip(void *state, teff_engine engine, uint64_t count) {
  if (engine == TEFF_XORSHIFT64)
    *(uint64_t *)state = teff_impl_xorshift64_pass(*(uint64_t *)state, 0, count);
  else
    for (; count; --count) teff_impl_xorshift_next(state, engine);
}

/* A slot holds the ring from its newest word on, and so needs no index. */
TEFF_IMPL_METHOD void teff_impl_xorshift_load(void *state, teff_engine engine, teff_impl_slot slot) {
  if (engine == TEFF_XORSHIFT64) {
    *(uint64_t *)state = teff_impl_slot_read64(slot, 0);
  } else {
    teff_impl_xorshift1024 *g = (teff_impl_xorshift1024 *)state;
    for (int i = 0; i < 16; ++i) g->ring[i] = teff_impl_slot_read64(slot, 2 * i);
    g->newest = 0;
  }
}

TEFF_IMPL_METHOD bool teff_impl_xorshift_store(const void *state, teff_engine engine, teff_impl_slot slot) {
  const teff_impl_xorshift1024 *g = (const teff_impl_xorshift1024 *)state;
  if (engine == TEFF_XORSHIFT64)
    teff_impl_slot_write64(slot, 0, *(const uint64_t *)state);
  else
    for (int i = 0; i < 16; ++i) teff_impl_slot_write64(slot, 2 * i, g->ring[(g->newest + (uint32_t)i) % 16]);
  return true;
}

/* No stream follows from an earlier one, so between leaps the state's first word holds the seeder. */
TEFF_IMPL_INLINE void teff_impl_xorshift_leap(void *state, teff_engine engine, uint64_t count, teff_impl_slot slot) {
  const uint64_t from = count == slot.subsequence ? teff_impl_xorshift_seeder(slot.seed) : *(uint64_t *)state;
  const uint64_t seeder = teff_impl_xorshift_fill(state, engine, from, count);
  teff_impl_xorshift_store(state, engine, slot);
  *(uint64_t *)state = seeder;
}

TEFF_IMPL_ON_HOST void teff_impl_xorshift_pooling(teff_engine engine, teff_impl_pooling *pooling) {
  pooling->streams = ((teff_index)1 << (engine == TEFF_XORSHIFT64 ? 62 : 58)) - 1; /* the seeder then comes round */
  pooling->live_words = pooling->saved_words;
}

/* x / 2^64 is rounded as `signed_part` * `scale` is. x86 converts only signed integers without a branch on the top bit,
   and halving loses nothing if the last bit is kept and lies below those that decide the rounding. */
typedef struct {
  int64_t signed_part;
  float scale;
} teff_impl_fraction;

TEFF_IMPL_INLINE teff_impl_fraction teff_impl_xorshift_fraction(uint64_t x) {
  const bool large = __builtin_expect(x >> 55 != 0, 1);
  const teff_impl_fraction f = {(int64_t)(large ? x >> 1 | (x & 1) : teff_impl_nonzero(x)),
                                large ? 0x1p-63f : 0x1p-64f};
  return f;
}

TEFF_IMPL_INLINE uint32_t teff_impl_xorshift_to_u32(TEFF_IMPL_ANY_ENGINE, uint64_t x, uint64_t y) {
  (void)y;
  return (uint32_t)((x + 1) >> 16);
}

TEFF_IMPL_INLINE float teff_impl_xorshift_to_f32(TEFF_IMPL_ANY_ENGINE, uint64_t x) {
  const teff_impl_fraction f = teff_impl_xorshift_fraction(x);
  return (float)f.signed_part * f.scale;
}

TEFF_IMPL_INLINE double teff_impl_xorshift_to_f64(TEFF_IMPL_ANY_ENGINE, uint64_t x, uint64_t y) {
  (void)y;
  const teff_impl_fraction f = teff_impl_xorshift_fraction(x);
  return (double)f.signed_part * f.scale;
}

#endif
