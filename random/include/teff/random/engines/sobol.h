/* One dimension of the Sobol sequence, in Gray code order, with Joe and Kuo's direction numbers. An engine carries its
   own direction vectors, so it can be copied between host and device. */
#ifndef TEFF_RANDOM_ENGINES_SOBOL_H
#define TEFF_RANDOM_ENGINES_SOBOL_H

#include <teff/random/algorithm.h>

/* The number of subsequences, each of which is a dimension. */
#define TEFF_SOBOL_DIMENSIONS 20000

/* `point` is the next output, and `index` its number. */
typedef struct {
  uint32_t index, point, vectors[32], dimension;
} teff_impl_sobol32;

typedef struct {
  uint64_t index, point, vectors[64], dimension;
} teff_impl_sobol64;

TEFF_IMPL_BEGIN_C
/* Writes the slot's index and point, and then its vectors, for the dimension `slot.subsequence`, which must exist. */
void teff_impl_sobol_start(teff_engine engine, teff_impl_slot slot);
TEFF_IMPL_END_C

TEFF_IMPL_INLINE bool teff_impl_is_sobol(teff_engine engine) {
  return engine >= TEFF_SOBOL32 && engine <= TEFF_SCRAMBLED_SOBOL64;
}

/* The rest serves both widths. `state` points to the type that `wide` names. */

TEFF_IMPL_INLINE uint64_t teff_impl_sobol_index(const void *state, bool wide) {
  return wide ? ((const teff_impl_sobol64 *)state)->index : ((const teff_impl_sobol32 *)state)->index;
}

TEFF_IMPL_INLINE uint64_t teff_impl_sobol_point(const void *state, bool wide) {
  return wide ? ((const teff_impl_sobol64 *)state)->point : ((const teff_impl_sobol32 *)state)->point;
}

TEFF_IMPL_INLINE uint64_t teff_impl_sobol_vector(const void *state, bool wide, int j) {
  return wide ? ((const teff_impl_sobol64 *)state)->vectors[j] : ((const teff_impl_sobol32 *)state)->vectors[j];
}

TEFF_IMPL_INLINE void teff_impl_sobol_set(void *state, bool wide, uint64_t index, uint64_t point) {
  if (wide) {
    ((teff_impl_sobol64 *)state)->index = index;
    ((teff_impl_sobol64 *)state)->point = point;
  } else {
    ((teff_impl_sobol32 *)state)->index = (uint32_t)index;
    ((teff_impl_sobol32 *)state)->point = (uint32_t)point;
  }
}

/* The lowest set bit, or for 0 the top bit, whose vector takes the last point back to the first. Counting from the top
   spares a GPU a bit reversal. */
TEFF_IMPL_INLINE int teff_impl_sobol_lowest_bit(bool wide, uint64_t x) {
  const uint64_t run = x ^ (x - 1);
#ifdef TEFF_IMPL_NVIDIA_PASS
  return wide ? 63 - __clzll((long long)run) : 31 - __clz((int)run);
#else
  return wide ? 63 - __builtin_clzll(run) : 31 - __builtin_clz((uint32_t)run);
#endif
}

/* The point at `index`, before the scrambling constant. It is linear in the bits of the index. */
TEFF_IMPL_INLINE uint64_t teff_impl_sobol_at(const void *state, bool wide, uint64_t index) {
  if (!wide) index = (uint32_t)index;
  uint64_t point = 0;
  for (uint64_t gray = index ^ index >> 1; gray; gray &= gray - 1)
    point ^= teff_impl_sobol_vector(state, wide, teff_impl_sobol_lowest_bit(wide, gray));
  return point;
}

TEFF_IMPL_METHOD uint64_t teff_impl_sobol_next(void *state, teff_engine engine) {
  const bool wide = teff_impl_raw_bits(engine) == 64;
  const uint64_t index = teff_impl_sobol_index(state, wide) + 1, point = teff_impl_sobol_point(state, wide);
  const int j = teff_impl_sobol_lowest_bit(wide, index);
  teff_impl_sobol_set(state, wide, index, point ^ teff_impl_sobol_vector(state, wide, j));
  return point;
}

TEFF_IMPL_METHOD void teff_impl_sobol_skip(void *state, teff_engine engine, uint64_t count) {
  const bool wide = teff_impl_raw_bits(engine) == 64;
  const uint64_t from = teff_impl_sobol_index(state, wide), to = from + count;
  teff_impl_sobol_set(state, wide, to, teff_impl_sobol_point(state, wide) ^ teff_impl_sobol_at(state, wide, from ^ to));
}

TEFF_IMPL_METHOD void teff_impl_sobol_load(void *state, teff_engine engine, teff_impl_slot slot) {
  if (teff_impl_raw_bits(engine) == 64) {
    teff_impl_sobol64 *g = (teff_impl_sobol64 *)state;
    teff_impl_sobol_set(state, true, teff_impl_slot_read64(slot, 0), teff_impl_slot_read64(slot, 2));
    for (int j = 0; j < 64; ++j) g->vectors[j] = teff_impl_slot_read64(slot, 4 + 2 * j);
    g->dimension = slot.subsequence;
  } else {
    teff_impl_sobol32 *g = (teff_impl_sobol32 *)state;
    teff_impl_sobol_set(state, false, *teff_impl_slot_word(slot, 0), *teff_impl_slot_word(slot, 1));
    for (int j = 0; j < 32; ++j) g->vectors[j] = *teff_impl_slot_word(slot, 2 + j);
    g->dimension = (uint32_t)slot.subsequence;
  }
}

TEFF_IMPL_METHOD bool teff_impl_sobol_store(const void *state, teff_engine engine, teff_impl_slot slot) {
  if (teff_impl_raw_bits(engine) == 64) {
    const teff_impl_sobol64 *g = (const teff_impl_sobol64 *)state;
    if (g->dimension != slot.subsequence) return false;
    teff_impl_slot_write64(slot, 0, g->index);
    teff_impl_slot_write64(slot, 2, g->point);
  } else {
    const teff_impl_sobol32 *g = (const teff_impl_sobol32 *)state;
    if (g->dimension != slot.subsequence) return false;
    teff_impl_slot_write64(slot, 0, teff_impl_join_words(g->index, g->point));
  }
  return true;
}

TEFF_IMPL_METHOD teff_status teff_impl_sobol_init(void *state, teff_engine engine, uint64_t seed,
                                                  uint64_t subsequence) {
#ifndef TEFF_IMPL_DEVICE_PASS
  if (subsequence < TEFF_SOBOL_DIMENSIONS) {
    uint32_t words[4 + 2 * 64];
    const teff_impl_slot slot = {words, 1, seed, subsequence};
    teff_impl_sobol_start(engine, slot);
    teff_impl_sobol_load(state, engine, slot);
    return TEFF_OK;
  }
#endif
  teff_impl_sobol_load(state, engine, teff_impl_blank_slot(seed));
  return teff_impl_rng_refuse("teff_rng_init", TEFF_IMPL_WHY_NO_TABLE("there is no Sobol dimension"),
                              teff_impl_unsigned(subsequence));
}

TEFF_IMPL_ON_HOST void teff_impl_sobol_pooling(teff_engine engine, teff_impl_pooling *pooling) {
  pooling->streams = TEFF_SOBOL_DIMENSIONS;
  pooling->saved_words = teff_impl_raw_bits(engine) / 16;
  pooling->start = teff_impl_sobol_start;
}

/* Replaces the constant that a Sobol engine xors into its points, which starts as 0 unless the engine is scrambled, and
   keeps its position. Other engines have no vectors, so they do not compile. */
#define teff_sobol_set_constant(g, constant) \
  ((void)sizeof((g)->impl.vectors), teff_impl_sobol_set_constant(TEFF_IMPL_RNG(g), constant))

TEFF_IMPL_INLINE void teff_impl_sobol_set_constant(teff_impl_rng rng, uint64_t constant) {
  const bool wide = teff_impl_raw_bits(rng.engine) == 64;
  const uint64_t index = teff_impl_sobol_index(rng.state, wide);
  teff_impl_sobol_set(rng.state, wide, index, constant ^ teff_impl_sobol_at(rng.state, wide, index));
}

#endif
