/* The Mersenne Twisters MT19937 (Matsumoto and Nishimura, 1998) and MT19937-64 (Nishimura, 2000), as C++ has them. */
#ifndef TEFF_RANDOM_ENGINES_TWISTER_H
#define TEFF_RANDOM_ENGINES_TWISTER_H

#include <teff/random/engines/philox.h>

/* In 32-bit words, of which a 64-bit term takes two. A slot holds the ring, oldest first. */
enum { TEFF_IMPL_TWISTER_WORDS = 624, TEFF_IMPL_TWISTER_MIDDLE_32 = 397, TEFF_IMPL_TWISTER_MIDDLE_64 = 312 };

/* Each output replaces one term, so that the threads of a warp never wait for one of them to renew its whole ring. */
typedef struct {
  uint32_t ring[TEFF_IMPL_TWISTER_WORDS];
  uint32_t oldest;
} teff_impl_twister;

TEFF_IMPL_INLINE bool teff_impl_is_twister(teff_engine engine) {
  return engine == TEFF_MT19937 || engine == TEFF_MT19937_64;
}

/* A new term, from the two oldest and the middle one. */
/* nvcc would spend six logical instructions, whose units limit a bulk fill. NVIDIA's tuned path has four. */
TEFF_IMPL_INLINE uint32_t teff_impl_twist32(uint32_t oldest, uint32_t next, uint32_t middle) {
#ifdef TEFF_IMPL_NVIDIA_PASS
  uint32_t joined, row;
  asm("lop3.b32 %0, %1, %2, 0x80000000, 0xE4;" : "=r"(joined) : "r"(oldest), "r"(next));
  asm("mul.lo.u32 %0, %1, 0x9908B0DF;" : "=r"(row) : "r"(next & 1));
  return middle ^ joined >> 1 ^ row;
#else
  return middle ^ ((oldest & 0x80000000u) | (next & 0x7FFFFFFFu)) >> 1 ^ ((0 - (next & 1)) & 0x9908B0DFu);
#endif
}

TEFF_IMPL_INLINE uint64_t teff_impl_twist64(uint64_t oldest, uint64_t next, uint64_t middle) {
  return middle ^ ((oldest & 0xFFFFFFFF80000000u) | (next & 0x7FFFFFFFu)) >> 1 ^
         ((0 - (next & 1)) & 0xB5026F5AA96619E9u);
}

/* A term's output. */
TEFF_IMPL_INLINE uint32_t teff_impl_temper32(uint32_t y) {
  y ^= y >> 11;
  y ^= y << 7 & 0x9D2C5680u;
  y ^= y << 15 & 0xEFC60000u;
  return y ^ y >> 18;
}

TEFF_IMPL_INLINE uint64_t teff_impl_temper64(uint64_t y) {
  y ^= y >> 29 & 0x5555555555555555u;
  y ^= y << 17 & 0x71D67FFFEDA60000u;
  y ^= y << 37 & 0xFFF7EEE000000000u;
  return y ^ y >> 43;
}

/* Subsequence 0 is the standard's seeding. A jump would take millions of operations for each later stream, so those
   start at random points of the cycle, which is far too long for two to meet. The offset keeps their terms apart from
   what a Philox engine would draw, and the bit that is set keeps the state alive. */
TEFF_IMPL_OUTLINED void teff_impl_twister_seed(teff_engine engine, teff_impl_slot slot) {
  uint64_t term = slot.seed;
  if (slot.subsequence) {
    for (int i = 0; i < TEFF_IMPL_TWISTER_WORDS; i += 4) {
      const teff_impl_block block =
          teff_impl_philox_block(slot.seed, ((uint64_t)1 << 61) + (uint64_t)i / 4, slot.subsequence);
      teff_impl_slot_write64(slot, i, teff_impl_join_words(block.x, i ? block.y : block.y | 0x80000000u));
      teff_impl_slot_write64(slot, i + 2, teff_impl_join_words(block.z, block.w));
    }
  } else if (engine == TEFF_MT19937_64) {
    for (int i = 0; i < TEFF_IMPL_TWISTER_WORDS / 2; term = 6364136223846793005u * (term ^ term >> 62) + (uint64_t)++i)
      teff_impl_slot_write64(slot, 2 * i, term);
  } else {
    uint32_t word = (uint32_t)term;
    for (int i = 0; i < TEFF_IMPL_TWISTER_WORDS; word = 1812433253u * (word ^ word >> 30) + (uint32_t)++i)
      *teff_impl_slot_word(slot, i) = word;
  }
}

TEFF_IMPL_METHOD teff_status teff_impl_twister_init(void *state, teff_engine engine, uint64_t seed,
                                                    uint64_t subsequence) {
  teff_impl_twister *g = (teff_impl_twister *)state;
  const teff_impl_slot slot = {g->ring, 1, seed, subsequence};
  teff_impl_twister_seed(engine, slot);
  g->oldest = 0;
  return TEFF_OK;
}

/* Where the word lies that is `age`, less than a whole turn, places after the oldest. */
TEFF_IMPL_INLINE uint32_t teff_impl_twister_place(uint32_t oldest, uint32_t age) {
  return oldest + age < TEFF_IMPL_TWISTER_WORDS ? oldest + age : oldest + age - TEFF_IMPL_TWISTER_WORDS;
}

TEFF_IMPL_METHOD uint64_t teff_impl_twister_next(void *state, teff_engine engine) {
  teff_impl_twister *g = (teff_impl_twister *)state;
  const bool wide = engine == TEFF_MT19937_64;
  const uint32_t at = g->oldest, next = teff_impl_twister_place(at, wide ? 2 : 1);
  const uint32_t middle = teff_impl_twister_place(at, wide ? TEFF_IMPL_TWISTER_MIDDLE_64 : TEFF_IMPL_TWISTER_MIDDLE_32);
  g->oldest = next;
  if (!wide) return teff_impl_temper32(g->ring[at] = teff_impl_twist32(g->ring[at], g->ring[next], g->ring[middle]));
  const teff_impl_slot ring = {g->ring, 1, 0, 0};
  const uint64_t term = teff_impl_twist64(teff_impl_slot_read64(ring, (int)at), teff_impl_slot_read64(ring, (int)next),
                                          teff_impl_slot_read64(ring, (int)middle));
  teff_impl_slot_write64(ring, (int)at, term);
  return teff_impl_temper64(term);
}

TEFF_FUNCTION void teff_impl_twister_skip(void *state, teff_engine engine, uint64_t count) {
  for (; count; --count) teff_impl_twister_next(state, engine);
}

TEFF_IMPL_METHOD void teff_impl_twister_load(void *state, TEFF_IMPL_ANY_ENGINE, teff_impl_slot slot) {
  teff_impl_twister *g = (teff_impl_twister *)state;
  for (int i = 0; i < TEFF_IMPL_TWISTER_WORDS; ++i) g->ring[i] = *teff_impl_slot_word(slot, i);
  g->oldest = 0;
}

TEFF_IMPL_METHOD bool teff_impl_twister_store(const void *state, TEFF_IMPL_ANY_ENGINE, teff_impl_slot slot) {
  const teff_impl_twister *g = (const teff_impl_twister *)state;
  const int oldest = (int)g->oldest, older = TEFF_IMPL_TWISTER_WORDS - oldest;
  for (int i = 0; i < older; ++i) *teff_impl_slot_word(slot, i) = g->ring[oldest + i];
  for (int i = 0; i < oldest; ++i) *teff_impl_slot_word(slot, older + i) = g->ring[i];
  return true;
}

TEFF_IMPL_ON_HOST void teff_impl_twister_pooling(TEFF_IMPL_ANY_ENGINE, teff_impl_pooling *pooling) {
  pooling->live_words = TEFF_IMPL_TWISTER_WORDS;
  pooling->idle_bits = 31;
}

#endif
