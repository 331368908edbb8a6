/* MTGP with the period 2^11213 - 1 (Saito and Matsumoto, 2013), and rocRAND's parameter sets and seeding. */
#ifndef TEFF_RANDOM_ENGINES_MTGP32_H
#define TEFF_RANDOM_ENGINES_MTGP32_H

#include <teff/random/algorithm.h>

/* The number of subsequences, and so of streams in a pool. */
#define TEFF_MTGP32_PARAMETER_SETS 512

/* A slot holds the ring, oldest first, then the two tables, then a word whose bytes are `pick`, `left` and `right`. */
enum {
  TEFF_IMPL_MTGP32_RING = 351,
  TEFF_IMPL_MTGP32_RECURSION = TEFF_IMPL_MTGP32_RING,
  TEFF_IMPL_MTGP32_TEMPERING = TEFF_IMPL_MTGP32_RECURSION + 16,
  TEFF_IMPL_MTGP32_SHAPE = TEFF_IMPL_MTGP32_TEMPERING + 16,
  TEFF_IMPL_MTGP32_WORDS
};

typedef struct {
  uint32_t ring[TEFF_IMPL_MTGP32_RING], recursion[16], tempering[16];
  uint32_t pick, left, right; /* the middle term's place, and the two shifts */
  uint32_t oldest, set;
} teff_impl_mtgp32;

TEFF_IMPL_BEGIN_C
/* Writes a whole slot for its seed and the parameter set `slot.subsequence`, which must exist. */
void teff_impl_mtgp32_start(teff_engine engine, teff_impl_slot slot);
TEFF_IMPL_END_C

/* Seeds the ring, as rocRAND does, of a slot that has its tables. */
TEFF_FUNCTION void teff_impl_mtgp32_seed(TEFF_IMPL_ANY_ENGINE, teff_impl_slot slot) {
  const uint32_t hidden = *teff_impl_slot_word(slot, TEFF_IMPL_MTGP32_RECURSION + 4) ^
                          *teff_impl_slot_word(slot, TEFF_IMPL_MTGP32_RECURSION + 8) << 16;
  const uint32_t folded = hidden + (hidden >> 16);
  const uint32_t filler = ((folded + (folded >> 8)) & 0xFF) * 0x01010101;
  uint32_t word = (uint32_t)((slot.seed ^ slot.seed >> 32) + slot.subsequence + 1);
  *teff_impl_slot_word(slot, 0) = word;
  for (int i = 1; i < TEFF_IMPL_MTGP32_RING; ++i) {
    word = (i == 1 ? hidden : filler) ^ (1812433253 * (word ^ word >> 30) + (uint32_t)i);
    *teff_impl_slot_word(slot, i) = word;
  }
}

/* Where the term lies that is `age`, at most a whole turn, places after the oldest. */
TEFF_IMPL_INLINE uint32_t teff_impl_mtgp32_place(const teff_impl_mtgp32 *g, uint32_t age) {
  const uint32_t place = g->oldest + age;
  return place < TEFF_IMPL_MTGP32_RING ? place : place - TEFF_IMPL_MTGP32_RING;
}

/* A new term, from the two oldest and the one `pick` after the oldest. */
TEFF_IMPL_INLINE uint32_t teff_impl_mtgp32_recur(uint32_t oldest, uint32_t next, uint32_t picked, uint32_t left,
                                                 uint32_t right, const uint32_t *recursion) {
  const uint32_t x = (oldest & 0xFFF80000u) ^ next, y = x ^ x << left ^ picked >> right;
  return y ^ recursion[y & 15];
}

/* Its output, given the term before the picked one. */
TEFF_IMPL_INLINE uint32_t teff_impl_mtgp32_mask(uint32_t term, uint32_t before, const uint32_t *tempering) {
  const uint32_t t = before ^ before >> 16;
  return term ^ tempering[(t ^ t >> 8) & 15];
}

/* The new term that is `ahead` after the next one. Every parameter set lets 256 be computed from one state. */
TEFF_IMPL_INLINE uint32_t teff_impl_mtgp32_term(const teff_impl_mtgp32 *g, uint32_t ahead) {
  return teff_impl_mtgp32_recur(g->ring[teff_impl_mtgp32_place(g, ahead)],
                                g->ring[teff_impl_mtgp32_place(g, ahead + 1)],
                                g->ring[teff_impl_mtgp32_place(g, ahead + g->pick)], g->left, g->right, g->recursion);
}

TEFF_IMPL_INLINE uint32_t teff_impl_mtgp32_temper(const teff_impl_mtgp32 *g, uint32_t ahead, uint32_t term) {
  return teff_impl_mtgp32_mask(term, g->ring[teff_impl_mtgp32_place(g, ahead + g->pick - 1)], g->tempering);
}

TEFF_IMPL_METHOD uint64_t teff_impl_mtgp32_next(void *state, TEFF_IMPL_ANY_ENGINE) {
  teff_impl_mtgp32 *g = (teff_impl_mtgp32 *)state;
  const uint32_t term = teff_impl_mtgp32_term(g, 0), output = teff_impl_mtgp32_temper(g, 0, term);
  g->ring[g->oldest] = term;
  g->oldest = teff_impl_mtgp32_place(g, 1);
  return output;
}

TEFF_FUNCTION void teff_impl_mtgp32_skip(void *state, teff_engine engine, uint64_t count) {
  for (; count; --count) teff_impl_mtgp32_next(state, engine);
}

/* Loads everything but the ring. */
TEFF_IMPL_INLINE void teff_impl_mtgp32_load_parameters(teff_impl_mtgp32 *g, teff_impl_slot slot) {
  for (int i = 0; i < 16; ++i) {
    g->recursion[i] = *teff_impl_slot_word(slot, TEFF_IMPL_MTGP32_RECURSION + i);
    g->tempering[i] = *teff_impl_slot_word(slot, TEFF_IMPL_MTGP32_TEMPERING + i);
  }
  const uint32_t shape = *teff_impl_slot_word(slot, TEFF_IMPL_MTGP32_SHAPE);
  g->pick = shape & 0xFF;
  g->left = shape >> 8 & 0xFF;
  g->right = shape >> 16 & 0xFF;
  g->oldest = 0;
  g->set = (uint32_t)slot.subsequence;
}

TEFF_IMPL_METHOD void teff_impl_mtgp32_load(void *state, TEFF_IMPL_ANY_ENGINE, teff_impl_slot slot) {
  teff_impl_mtgp32 *g = (teff_impl_mtgp32 *)state;
  for (int i = 0; i < TEFF_IMPL_MTGP32_RING; ++i) g->ring[i] = *teff_impl_slot_word(slot, i);
  teff_impl_mtgp32_load_parameters(g, slot);
}

TEFF_IMPL_METHOD bool teff_impl_mtgp32_store(const void *state, TEFF_IMPL_ANY_ENGINE, teff_impl_slot slot) {
  const teff_impl_mtgp32 *g = (const teff_impl_mtgp32 *)state;
  if (g->set != slot.subsequence) return false;
  for (int i = 0; i < TEFF_IMPL_MTGP32_RING; ++i)
    *teff_impl_slot_word(slot, i) = g->ring[teff_impl_mtgp32_place(g, (uint32_t)i)];
  return true;
}

TEFF_FUNCTION teff_status teff_impl_mtgp32_init(void *state, teff_engine engine, uint64_t seed, uint64_t subsequence) {
#ifndef TEFF_IMPL_DEVICE_PASS
  if (subsequence < TEFF_MTGP32_PARAMETER_SETS) {
    uint32_t words[TEFF_IMPL_MTGP32_WORDS];
    const teff_impl_slot slot = {words, 1, seed, subsequence};
    teff_impl_mtgp32_start(engine, slot);
    teff_impl_mtgp32_load(state, engine, slot);
    return TEFF_OK;
  }
#endif
  teff_impl_mtgp32_load(state, engine, teff_impl_blank_slot(seed));
  return teff_impl_rng_refuse("teff_rng_init", TEFF_IMPL_WHY_NO_TABLE("there is no mtgp32 parameter set"),
                              teff_impl_unsigned(subsequence));
}

TEFF_IMPL_ON_HOST void teff_impl_mtgp32_pooling(TEFF_IMPL_ANY_ENGINE, teff_impl_pooling *pooling) {
  pooling->streams = TEFF_MTGP32_PARAMETER_SETS;
  pooling->saved_words = TEFF_IMPL_MTGP32_RING;
  pooling->start = teff_impl_mtgp32_start;
  pooling->live_words = TEFF_IMPL_MTGP32_RING;
  pooling->idle_bits = 19;
}

#endif
