/* Philox4x32-10 (Salmon, Moraes, Dror and Shaw, 2011). Output p of subsequence q is word p % 4 of the block whose
   counter is q * 2^64 + p / 4. */
#ifndef TEFF_RANDOM_ENGINES_PHILOX_H
#define TEFF_RANDOM_ENGINES_PHILOX_H

#include <teff/base/config.h>
#include <teff/random/algorithm.h>

TEFF_IMPL_INLINE bool teff_impl_is_philox(teff_engine engine) {
  return engine == TEFF_PHILOX4X32_10 || engine == TEFF_PHILOX4X32_10_CURAND;
}

/* Named words, because an array with a run-time index would leave the registers. */
typedef struct {
  uint32_t x, y, z, w;
} teff_impl_block;

/* A block is computed only when a draw needs it. The counter's first word is apart because gcc vectorises across the
   items of a kernel that draws in a loop only if what that loop counts with has 32 bits. */
typedef struct {
  uint64_t key;
  uint32_t c0, c1;       /* the counter of the next block to compute */
  uint64_t high;         /* its upper half */
  teff_impl_block block; /* the block before that one */
  uint32_t left;         /* how many of its words, 0 to 3, are still to be drawn */
  bool pooled;           /* whether it came from a pool, whose checks keep a loop from being vectorised */
  uint8_t since_get;     /* how many blocks it has computed since, modulo 256 */
} teff_impl_philox;

/* A tuned path: for AVX-512, gcc would widen and narrow the words in every round, so there they stay wide. */
#if defined(__AVX512DQ__) && !defined(__clang__) && !defined(TEFF_IMPL_DEVICE_PASS)
typedef uint64_t teff_impl_philox_word;
TEFF_IMPL_INLINE uint64_t teff_impl_philox_product(uint64_t word, uint32_t factor) { return word * factor; }
#else
typedef uint32_t teff_impl_philox_word;
TEFF_IMPL_INLINE uint64_t teff_impl_philox_product(uint32_t word, uint32_t factor) {
  return teff_impl_mul_wide(word, factor);
}
#endif

TEFF_IMPL_INLINE teff_impl_block teff_impl_philox_block(uint64_t key, uint64_t low, uint64_t high) {
  typedef teff_impl_philox_word word;
  word x = (word)low & UINT32_MAX, y = (word)(low >> 32), z = (word)high & UINT32_MAX, w = (word)(high >> 32);
  word k0 = (word)key & UINT32_MAX, k1 = (word)(key >> 32);
  TEFF_IMPL_UNROLL
  for (int round = 0; round < 10; ++round) {
    const uint64_t a = teff_impl_philox_product(x, 0xD2511F53u), b = teff_impl_philox_product(z, 0xCD9E8D57u);
    x = ((word)(b >> 32) ^ y ^ k0) & UINT32_MAX;
    y = (word)b;
    z = ((word)(a >> 32) ^ w ^ k1) & UINT32_MAX;
    w = (word)a;
    k0 += 0x9E3779B9u;
    k1 += 0xBB67AE85u;
  }
  const teff_impl_block block = {(uint32_t)x, (uint32_t)y, (uint32_t)z, (uint32_t)w};
  return block;
}

#if defined(TEFF_BACKEND_OPENMP) && !defined(TEFF_IMPL_DEVICE_PASS)
#include <teff/random/engines/philox_pooled.inc>
#endif

TEFF_IMPL_INLINE void teff_impl_philox_refill(teff_impl_philox *g) {
  const uint64_t low = teff_impl_join_words(g->c0, g->c1);
#if defined(TEFF_BACKEND_OPENMP) && !defined(TEFF_IMPL_DEVICE_PASS)
  if (g->pooled) { /* scalar code counts faster in 64 bits */
    g->block = teff_impl_philox_pooled_block(g->key, low, g->high, g->since_get++);
    g->c0 = (uint32_t)(low + 1);
    g->c1 = (uint32_t)((low + 1) >> 32);
    if (__builtin_expect(low == UINT64_MAX, 0)) ++g->high;
    return;
  }
#endif
  g->block = teff_impl_philox_block(g->key, low, g->high);
  g->high += (g->c0 & g->c1) == UINT32_MAX;
  g->c0 += 1;
  g->c1 += g->c0 == 0;
}

/* The next 1, 2 or 4 outputs, with one test for a refill. */
TEFF_IMPL_INLINE teff_impl_block teff_impl_philox_take(teff_impl_philox *g, uint32_t count) {
  const teff_impl_block old = g->block;
  const uint32_t left = g->left;
  if (left < count) teff_impl_philox_refill(g);
  g->left = (left - count) & 3;
  /* Of the words old.y, old.z, old.w, x, y, z, w, four are wanted, from number 3 - left on. */
  const uint32_t x = g->block.x, y = g->block.y, z = g->block.z, w = g->block.w;
  const bool two = left & 2, one = left & 1;
  const uint32_t a = two ? old.y : old.w, b = two ? old.z : x, c = two ? old.w : y, d = two ? x : z, e = two ? y : w;
  const teff_impl_block words = {one ? a : b, one ? b : c, one ? c : d, one ? d : e};
  return words;
}

TEFF_IMPL_INLINE void teff_impl_philox_start(teff_impl_philox *g, uint64_t seed, uint64_t subsequence, uint64_t offset,
                                             bool pooled) {
  const uint32_t c0 = (uint32_t)(offset >> 2), c1 = (uint32_t)(offset >> 34);
  const teff_impl_philox start = {seed, c0, c1, subsequence, {0, 0, 0, 0}, (0 - (uint32_t)offset) & 3, pooled, 3};
  *g = start;
  if (g->left) teff_impl_philox_refill(g);
  g->since_get = 0; /* that block took the fourth one's place, so that the first draw's is a constant */
}

TEFF_IMPL_METHOD teff_status teff_impl_philox_init(void *state, TEFF_IMPL_ANY_ENGINE, uint64_t seed,
                                                   uint64_t subsequence) {
  teff_impl_philox_start((teff_impl_philox *)state, seed, subsequence, 0, false);
  return TEFF_OK;
}

TEFF_IMPL_METHOD uint64_t teff_impl_philox_next(void *state, TEFF_IMPL_ANY_ENGINE) {
  return teff_impl_philox_take((teff_impl_philox *)state, 1).x;
}

TEFF_IMPL_METHOD void teff_impl_philox_skip(void *state, TEFF_IMPL_ANY_ENGINE, uint64_t count) {
  teff_impl_philox *g = (teff_impl_philox *)state;
  const uint32_t left = g->left;
  g->left = (left - (uint32_t)count) & 3;
  if (count <= left) return;
  const uint64_t blocks = (count - left) / 4, low = teff_impl_join_words(g->c0, g->c1) + blocks;
  g->c0 = (uint32_t)low;
  g->c1 = (uint32_t)(low >> 32);
  g->high += low < blocks;
  if (g->left) teff_impl_philox_refill(g);
}

/* A slot holds the position alone. */
TEFF_IMPL_METHOD void teff_impl_philox_load(void *state, TEFF_IMPL_ANY_ENGINE, teff_impl_slot slot) {
  teff_impl_philox_start((teff_impl_philox *)state, slot.seed, slot.subsequence, teff_impl_slot_read64(slot, 0), true);
}

TEFF_IMPL_METHOD bool teff_impl_philox_store(const void *state, TEFF_IMPL_ANY_ENGINE, teff_impl_slot slot) {
  const teff_impl_philox *g = (const teff_impl_philox *)state;
  const uint64_t low = teff_impl_join_words(g->c0, g->c1);
  if (g->key != slot.seed || g->high != slot.subsequence || (low - (g->left != 0)) >> 62) return false;
  teff_impl_slot_write64(slot, 0, 4 * low - g->left);
  return true;
}

TEFF_IMPL_ON_HOST void teff_impl_philox_pooling(TEFF_IMPL_ANY_ENGINE, teff_impl_pooling *pooling) { (void)pooling; }

#endif
