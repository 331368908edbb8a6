/* Threefry with 20 rounds (Salmon, Moraes, Dror and Shaw, 2011), on two or four words of 32 or 64 bits, keyed and
   counted as in rocRAND. */
#ifndef TEFF_RANDOM_ENGINES_THREEFRY_H
#define TEFF_RANDOM_ENGINES_THREEFRY_H

#include <teff/random/algorithm.h>

typedef struct {
  uint64_t seed, subsequence;
  uint64_t low, high;      /* how many blocks have been computed or skipped */
  teff_impl_outputs queue; /* what remains of the last one, from x on */
  uint32_t left;
} teff_impl_threefry;

TEFF_IMPL_INLINE uint32_t teff_impl_threefry_words(teff_engine engine) {
  return engine == TEFF_THREEFRY2X32_20 || engine == TEFF_THREEFRY2X64_20 ? 2 : 4;
}

TEFF_IMPL_INLINE uint64_t teff_impl_threefry_add(bool wide, uint64_t a, uint64_t b) {
  return wide ? a + b : (uint32_t)a + (uint32_t)b;
}

/* `rotations` holds a byte for each of eight rounds, lowest first. */
TEFF_IMPL_INLINE void teff_impl_threefry_mix(bool wide, uint64_t *a, uint64_t *b, uint64_t rotations, int round) {
  const unsigned r = (unsigned)(rotations >> round % 8 * 8) & 63;
  const uint32_t narrow = (uint32_t)*b;
  *a = teff_impl_threefry_add(wide, *a, *b);
  *b = *a ^ (wide ? *b << r | *b >> (64 - r) : narrow << r | narrow >> (32 - r));
}

TEFF_IMPL_INLINE teff_impl_outputs teff_impl_threefry2(bool wide, uint64_t seed, teff_impl_outputs c) {
  const uint64_t k0 = wide ? seed : (uint32_t)seed, k1 = seed >> 32;
  const uint64_t key[3] = {k0, k1, k0 ^ k1 ^ (wide ? 0x1BD11BDAA9FC1A22u : 0x1BD11BDAu)};
  TEFF_IMPL_UNROLL
  for (int round = 0; round <= 20; ++round) {
    if (round % 4 == 0) {
      const uint32_t j = (uint32_t)round / 4;
      c.x = teff_impl_threefry_add(wide, c.x, key[j % 3]);
      c.y = teff_impl_threefry_add(wide, c.y, key[(j + 1) % 3] + j);
    }
    if (round < 20) teff_impl_threefry_mix(wide, &c.x, &c.y, wide ? 0x151820101F0C2A10u : 0x18101D11061A0F0Du, round);
  }
  return c;
}

/* The published cipher changes how it pairs the words every round, and rocRAND's every second round. */
TEFF_IMPL_INLINE teff_impl_outputs teff_impl_threefry4(bool wide, bool rocrand, uint64_t seed, teff_impl_outputs c) {
  const uint64_t mask = wide ? UINT64_MAX : UINT32_MAX;
  const uint64_t k0 = seed & mask, k1 = seed >> 16 & mask, k2 = seed >> 32, k3 = seed >> 48;
  const uint64_t key[5] = {k0, k1, k2, k3, k0 ^ k1 ^ k2 ^ k3 ^ (wide ? 0x1BD11BDAA9FC1A22u : 0x1BD11BDAu)};
  const uint64_t first = wide ? 0x203A2E190517340Eu : 0x12191106170D0B0Au;
  const uint64_t second = wide ? 0x20160C2125283910u : 0x140A0B14051B151Au;
  TEFF_IMPL_UNROLL
  for (int round = 0; round <= 20; ++round) {
    if (round % 4 == 0) {
      const uint32_t j = (uint32_t)round / 4;
      c.x = teff_impl_threefry_add(wide, c.x, key[j % 5]);
      c.y = teff_impl_threefry_add(wide, c.y, key[(j + 1) % 5]);
      c.z = teff_impl_threefry_add(wide, c.z, key[(j + 2) % 5]);
      c.w = teff_impl_threefry_add(wide, c.w, key[(j + 3) % 5] + j);
    }
    if (round == 20) continue;
    const bool crossed = round & (rocrand ? 2 : 1);
    uint64_t p = crossed ? c.w : c.y, q = crossed ? c.y : c.w;
    teff_impl_threefry_mix(wide, &c.x, &p, first, round);
    teff_impl_threefry_mix(wide, &c.z, &q, second, round);
    c.y = crossed ? q : p;
    c.w = crossed ? p : q;
  }
  return c;
}

TEFF_IMPL_INLINE void teff_impl_threefry_refill(teff_impl_threefry *g, teff_engine engine) {
  const bool wide = teff_impl_raw_bits(engine) == 64, two = teff_impl_threefry_words(engine) == 2;
  const uint64_t low = g->low + (two && !wide ? g->subsequence << 32 : 0), high = g->high + g->subsequence;
  const teff_impl_outputs halves = {(uint32_t)low, low >> 32, (uint32_t)high, high >> 32};
  const teff_impl_outputs words = {low, two ? high : g->high, g->subsequence, 0};
  const bool rocrand = engine == TEFF_THREEFRY4X32_20_ROCRAND || engine == TEFF_THREEFRY4X64_20_ROCRAND;
  const teff_impl_outputs counter = wide ? words : halves;
  g->queue = two ? teff_impl_threefry2(wide, g->seed, counter) : teff_impl_threefry4(wide, rocrand, g->seed, counter);
  g->left = teff_impl_threefry_words(engine);
  g->low += 1;
  g->high += g->low == 0;
}

TEFF_IMPL_INLINE uint64_t teff_impl_threefry_pop(teff_impl_threefry *g) {
  const uint64_t x = g->queue.x;
  g->queue.x = g->queue.y;
  g->queue.y = g->queue.z;
  g->queue.z = g->queue.w;
  g->left -= 1;
  return x;
}

TEFF_IMPL_METHOD teff_status teff_impl_threefry_init(void *state, TEFF_IMPL_ANY_ENGINE, uint64_t seed,
                                                     uint64_t subsequence) {
  const teff_impl_threefry start = {seed, subsequence, 0, 0, {0, 0, 0, 0}, 0};
  *(teff_impl_threefry *)state = start;
  return TEFF_OK;
}

TEFF_IMPL_METHOD uint64_t teff_impl_threefry_next(void *state, teff_engine engine) {
  teff_impl_threefry *g = (teff_impl_threefry *)state;
  if (!g->left) teff_impl_threefry_refill(g, engine);
  return teff_impl_threefry_pop(g);
}

TEFF_IMPL_METHOD void teff_impl_threefry_skip(void *state, teff_engine engine, uint64_t count) {
  teff_impl_threefry *g = (teff_impl_threefry *)state;
  if (count > g->left) {
    const uint64_t beyond = count - g->left, blocks = beyond / teff_impl_threefry_words(engine);
    g->low += blocks;
    g->high += g->low < blocks;
    g->left = 0;
    count = beyond % teff_impl_threefry_words(engine);
    if (count) teff_impl_threefry_refill(g, engine);
  }
  for (; count; --count) teff_impl_threefry_pop(g);
}

/* A slot holds the position alone. */
TEFF_IMPL_METHOD void teff_impl_threefry_load(void *state, teff_engine engine, teff_impl_slot slot) {
  teff_impl_threefry_init(state, engine, slot.seed, slot.subsequence);
  teff_impl_threefry_skip(state, engine, teff_impl_slot_read64(slot, 0));
}

TEFF_IMPL_METHOD bool teff_impl_threefry_store(const void *state, teff_engine engine, teff_impl_slot slot) {
  const teff_impl_threefry *g = (const teff_impl_threefry *)state;
  const uint32_t words = teff_impl_threefry_words(engine);
  if (g->seed != slot.seed || g->subsequence != slot.subsequence) return false;
  if (g->high || g->low - (g->left != 0) > UINT64_MAX / words) return false;
  teff_impl_slot_write64(slot, 0, words * g->low - g->left);
  return true;
}

TEFF_IMPL_ON_HOST void teff_impl_threefry_pooling(teff_engine engine, teff_impl_pooling *pooling) {
  if (engine == TEFF_THREEFRY2X32_20) pooling->streams = (teff_index)1 << 32;
}

#endif
