/* LFSR113 (L'Ecuyer, 1999): four shift registers of 31, 29, 28 and 25 bits, each at the top of a word, with
   subsequences 2^55 outputs apart. */
#ifndef TEFF_RANDOM_ENGINES_LFSR113_H
#define TEFF_RANDOM_ENGINES_LFSR113_H

#include <teff/random/algorithm.h>
#include <teff/random/engines/jumps.h>

typedef struct {
  uint32_t z1, z2, z3, z4;
} teff_impl_lfsr113;

TEFF_IMPL_INLINE void teff_impl_lfsr113_step(teff_impl_lfsr113 *g) {
  g->z1 = (g->z1 & ~1u) << 18 ^ (g->z1 << 6 ^ g->z1) >> 13;
  g->z2 = (g->z2 & ~7u) << 2 ^ (g->z2 << 2 ^ g->z2) >> 27;
  g->z3 = (g->z3 & ~15u) << 7 ^ (g->z3 << 13 ^ g->z3) >> 21;
  g->z4 = (g->z4 & ~127u) << 13 ^ (g->z4 << 3 ^ g->z4) >> 12;
}

/* Moves on by count * 2^power steps. A register of k bits has the period 2^k - 1, so powers count modulo k. */
TEFF_FUNCTION teff_impl_lfsr113 teff_impl_lfsr113_pass(teff_impl_lfsr113 g, int power, uint64_t count) {
  for (; count; count >>= 1, ++power) {
    if (!(count & 1)) continue;
    const uint32_t p1 = teff_impl_lfsr113_jumps[power % 31][0], p2 = teff_impl_lfsr113_jumps[power % 29][1];
    const uint32_t p3 = teff_impl_lfsr113_jumps[power % 28][2], p4 = teff_impl_lfsr113_jumps[power % 25][3];
    teff_impl_lfsr113 sum = {0, 0, 0, 0};
    for (int bit = 0; bit < 31; ++bit) {
      sum.z1 ^= g.z1 & (0 - (p1 >> bit & 1));
      sum.z2 ^= g.z2 & (0 - (p2 >> bit & 1));
      sum.z3 ^= g.z3 & (0 - (p3 >> bit & 1));
      sum.z4 ^= g.z4 & (0 - (p4 >> bit & 1));
      teff_impl_lfsr113_step(&g);
    }
    g = sum;
  }
  return g;
}

TEFF_IMPL_INLINE teff_impl_lfsr113 teff_impl_lfsr113_pass_subsequences(teff_impl_lfsr113 g, uint64_t count) {
  return teff_impl_lfsr113_pass(g, 55, (uint32_t)count);
}

TEFF_IMPL_INLINE bool teff_impl_lfsr113_dead(teff_impl_lfsr113 g) {
  return g.z1 < 2 && g.z2 < 8 && g.z3 < 16 && g.z4 < 128;
}

/* rocRAND's bulk seeding, which makes sure of only the first two registers. */
TEFF_IMPL_METHOD teff_status teff_impl_lfsr113_init(void *state, TEFF_IMPL_ANY_ENGINE, uint64_t seed,
                                                    uint64_t subsequence) {
  teff_impl_lfsr113 g = {(uint32_t)seed, (uint32_t)(seed >> 16), (uint32_t)(seed >> 32), (uint32_t)(seed >> 48)};
  if (g.z1 < 2) g.z1 += 2;
  if (g.z2 < 8) g.z2 += 8;
  *(teff_impl_lfsr113 *)state = teff_impl_lfsr113_pass_subsequences(g, subsequence);
  return TEFF_OK;
}

TEFF_IMPL_METHOD uint64_t teff_impl_lfsr113_next(void *state, TEFF_IMPL_ANY_ENGINE) {
  teff_impl_lfsr113 *g = (teff_impl_lfsr113 *)state;
  teff_impl_lfsr113_step(g);
  return g->z1 ^ g->z2 ^ g->z3 ^ g->z4;
}

TEFF_IMPL_METHOD void teff_impl_lfsr113_skip(void *state, TEFF_IMPL_ANY_ENGINE, uint64_t count) {
  teff_impl_lfsr113 *g = (teff_impl_lfsr113 *)state;
  for (; count % 64; --count) teff_impl_lfsr113_step(g); /* cheaper than a jump */
  *g = teff_impl_lfsr113_pass(*g, 0, count);
}

TEFF_IMPL_METHOD void teff_impl_lfsr113_load(void *state, TEFF_IMPL_ANY_ENGINE, teff_impl_slot slot) {
  const teff_impl_lfsr113 g = {*teff_impl_slot_word(slot, 0), *teff_impl_slot_word(slot, 1),
                               *teff_impl_slot_word(slot, 2), *teff_impl_slot_word(slot, 3)};
  *(teff_impl_lfsr113 *)state = g;
}

/* The bits below a register reach no later output. Clearing them makes equal streams store equal words. */
TEFF_IMPL_METHOD bool teff_impl_lfsr113_store(const void *state, TEFF_IMPL_ANY_ENGINE, teff_impl_slot slot) {
  const teff_impl_lfsr113 *g = (const teff_impl_lfsr113 *)state;
  *teff_impl_slot_word(slot, 0) = g->z1 & ~1u;
  *teff_impl_slot_word(slot, 1) = g->z2 & ~7u;
  *teff_impl_slot_word(slot, 2) = g->z3 & ~15u;
  *teff_impl_slot_word(slot, 3) = g->z4 & ~127u;
  return true;
}

TEFF_IMPL_INLINE void teff_impl_lfsr113_leap(teff_impl_lfsr113 *g, teff_engine engine, uint64_t count,
                                             teff_impl_slot slot) {
  *g = teff_impl_lfsr113_pass_subsequences(*g, count);
  teff_impl_lfsr113_store(g, engine, slot);
}

TEFF_FUNCTION bool teff_impl_lfsr113_is_state(TEFF_IMPL_ANY_ENGINE, const uint32_t *words) {
  const teff_impl_lfsr113 g = {words[0], words[1], words[2], words[3]};
  return !((g.z1 & 1) | (g.z2 & 7) | (g.z3 & 15) | (g.z4 & 127)) && !teff_impl_lfsr113_dead(g);
}

TEFF_IMPL_ON_HOST void teff_impl_lfsr113_pooling(TEFF_IMPL_ANY_ENGINE, teff_impl_pooling *pooling) {
  pooling->streams = (teff_index)1 << 32;
  pooling->is_state = teff_impl_lfsr113_is_state;
}

struct teff_lfsr113;

/* Starts from four words, unchanged, as rocRAND's device API does. A word below 2, 8, 16 or 128 respectively leaves
   its register at zero, and four such words are refused. */
TEFF_FUNCTION teff_status teff_lfsr113_init(struct teff_lfsr113 *g, uint32_t z1, uint32_t z2, uint32_t z3, uint32_t z4,
                                            uint64_t subsequence, uint64_t offset) {
  const teff_impl_lfsr113 start = {z1, z2, z3, z4};
  if (teff_impl_lfsr113_dead(start)) {
    teff_impl_lfsr113_load(g, TEFF_LFSR113, teff_impl_blank_slot(0));
    return teff_impl_rng_refuse("teff_lfsr113_init", "the words are below 2, 8, 16 and 128, and z1 is",
                                teff_impl_unsigned(z1));
  }
  *(teff_impl_lfsr113 *)(void *)g = teff_impl_lfsr113_pass_subsequences(start, subsequence);
  teff_impl_lfsr113_skip(g, TEFF_LFSR113, offset);
  return TEFF_OK;
}

#endif
