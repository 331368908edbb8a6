/* xorwow (Marsaglia, 2003): a 160-bit xorshift plus a counter, with subsequences 2^67 outputs apart. */
#ifndef TEFF_RANDOM_ENGINES_XORWOW_H
#define TEFF_RANDOM_ENGINES_XORWOW_H

#include <teff/random/algorithm.h>
#include <teff/random/engines/jumps.h>

typedef struct {
  uint32_t x0, x1, x2, x3, x4, d;
} teff_impl_xorwow;

TEFF_IMPL_INLINE bool teff_impl_is_xorwow(teff_engine engine) {
  return engine == TEFF_XORWOW || engine == TEFF_XORWOW_CURAND;
}

TEFF_IMPL_INLINE void teff_impl_xorwow_shift(teff_impl_xorwow *g) {
  const uint32_t t = g->x0 ^ g->x0 >> 2;
  g->x0 = g->x1;
  g->x1 = g->x2;
  g->x2 = g->x3;
  g->x3 = g->x4;
  g->x4 ^= g->x4 << 4 ^ (t ^ t << 1);
}

/* Moves the xorshift on by 2^power steps. */
TEFF_FUNCTION teff_impl_xorwow teff_impl_xorwow_jump(teff_impl_xorwow g, int power) {
  teff_impl_xorwow sum = {0, 0, 0, 0, 0, g.d};
  for (int part = 0; part < 8; ++part) {
    const uint32_t terms = teff_impl_xorwow_jumps[power][part];
    TEFF_IMPL_UNROLL
    for (int bit = 0; bit < 20; ++bit) { /* a multiple of five, after which each word is back in its register */
      const uint32_t mask = 0 - (terms >> bit & 1);
      sum.x0 ^= g.x0 & mask;
      sum.x1 ^= g.x1 & mask;
      sum.x2 ^= g.x2 & mask;
      sum.x3 ^= g.x3 & mask;
      sum.x4 ^= g.x4 & mask;
      teff_impl_xorwow_shift(&g);
    }
  }
  return sum;
}

TEFF_FUNCTION teff_impl_xorwow teff_impl_xorwow_pass_subsequences(teff_impl_xorwow g, uint64_t count) {
  for (int power = 67; count; count >>= 1, ++power)
    if (count & 1) g = teff_impl_xorwow_jump(g, power);
  return g;
}

TEFF_IMPL_METHOD teff_status teff_impl_xorwow_init(void *state, teff_engine engine, uint64_t seed,
                                                   uint64_t subsequence) {
  const bool curand = engine == TEFF_XORWOW_CURAND;
  const uint32_t low = (uint32_t)seed, high = (uint32_t)(seed >> 32);
  const uint32_t u = curand ? 1099087573u * (low ^ 0xAAD26B49u) : 1228688033u * (low ^ 0x2C7F967Fu);
  const uint32_t v = curand ? 2591861531u * (high ^ 0xF7DCEFDDu) : 2073658381u * (high ^ 0xA03697CBu);
  const teff_impl_xorwow start = {123456789 + u, 362436069 ^ u, 521288629 + v,
                                  88675123 ^ v,  5783321 + u,   6615241 + u + v};
  *(teff_impl_xorwow *)state = teff_impl_xorwow_pass_subsequences(start, subsequence);
  return TEFF_OK;
}

TEFF_IMPL_METHOD uint64_t teff_impl_xorwow_next(void *state, TEFF_IMPL_ANY_ENGINE) {
  teff_impl_xorwow *g = (teff_impl_xorwow *)state;
  teff_impl_xorwow_shift(g);
  g->d += 362437;
  return g->x4 + g->d;
}

TEFF_IMPL_METHOD void teff_impl_xorwow_skip(void *state, TEFF_IMPL_ANY_ENGINE, uint64_t count) {
  teff_impl_xorwow *g = (teff_impl_xorwow *)state;
  g->d += 362437 * (uint32_t)count;
  for (; count % 256; --count) teff_impl_xorwow_shift(g); /* cheaper than a jump */
  for (int power = 0; count; count >>= 1, ++power)
    if (count & 1) *g = teff_impl_xorwow_jump(*g, power);
}

TEFF_IMPL_METHOD void teff_impl_xorwow_load(void *state, TEFF_IMPL_ANY_ENGINE, teff_impl_slot slot) {
  const teff_impl_xorwow g = {*teff_impl_slot_word(slot, 0), *teff_impl_slot_word(slot, 1),
                              *teff_impl_slot_word(slot, 2), *teff_impl_slot_word(slot, 3),
                              *teff_impl_slot_word(slot, 4), *teff_impl_slot_word(slot, 5)};
  *(teff_impl_xorwow *)state = g;
}

TEFF_IMPL_METHOD bool teff_impl_xorwow_store(const void *state, TEFF_IMPL_ANY_ENGINE, teff_impl_slot slot) {
  const teff_impl_xorwow *g = (const teff_impl_xorwow *)state;
  *teff_impl_slot_word(slot, 0) = g->x0;
  *teff_impl_slot_word(slot, 1) = g->x1;
  *teff_impl_slot_word(slot, 2) = g->x2;
  *teff_impl_slot_word(slot, 3) = g->x3;
  *teff_impl_slot_word(slot, 4) = g->x4;
  *teff_impl_slot_word(slot, 5) = g->d;
  return true;
}

TEFF_IMPL_INLINE void teff_impl_xorwow_leap(teff_impl_xorwow *g, teff_engine engine, uint64_t count,
                                            teff_impl_slot slot) {
  *g = teff_impl_xorwow_pass_subsequences(*g, count);
  teff_impl_xorwow_store(g, engine, slot);
}

TEFF_IMPL_ON_HOST void teff_impl_xorwow_pooling(TEFF_IMPL_ANY_ENGINE, teff_impl_pooling *pooling) {
  pooling->live_words = 5;
}

#endif
