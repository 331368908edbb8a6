/* RANLUX (Luescher, 1994): the recurrence x[n] = x[n-10] - x[n-24] - borrow on 24-bit terms, of which a few are
   delivered and then many dropped. C++'s 48-bit engines are the same recurrence read two terms at a time. */
#ifndef TEFF_RANDOM_ENGINES_RANLUX_H
#define TEFF_RANDOM_ENGINES_RANLUX_H

#include <teff/random/convert.h>
#include <teff/random/engines/philox.h>

typedef struct {
  uint32_t x[24];  /* a ring, whose oldest term is at `index` % 24 */
  uint32_t index;  /* how many terms of this block have been delivered */
  uint32_t borrow; /* 0 or 1 */
  uint32_t luxury; /* 0 to 4, and 0 for C++'s engines */
} teff_impl_ranlux;

#define TEFF_IMPL_RANLUX_MASK 0xFFFFFFu

TEFF_IMPL_INLINE uint32_t teff_impl_ranlux_delivered(teff_engine engine) {
  return engine == TEFF_RANLUX24 ? 23 : engine == TEFF_RANLUX48 ? 22 : 24;
}

/* The terms of a block, delivered or not. */
TEFF_IMPL_INLINE uint32_t teff_impl_ranlux_block(teff_engine engine, uint32_t luxury) {
  if (engine == TEFF_RANLUX24) return 223;
  if (engine == TEFF_RANLUX48) return 2 * 389;
  if (luxury < 2) return luxury ? 48 : 24;
  if (engine == TEFF_RANLUXCL) return luxury == 2 ? 100 : luxury == 3 ? 224 : 404;
  return luxury == 2 ? 97 : luxury == 3 ? 223 : 389;
}

TEFF_IMPL_INLINE uint32_t teff_impl_ranlux_term(uint32_t newer, uint32_t older, uint32_t *borrow) {
  const uint32_t difference = newer - older - *borrow;
  *borrow = difference >> 31;
  return difference & TEFF_IMPL_RANLUX_MASK;
}

TEFF_IMPL_INLINE uint32_t teff_impl_ranlux_step(teff_impl_ranlux *g) {
  const uint32_t i = g->index++;
  return g->x[i] = teff_impl_ranlux_term(g->x[i < 10 ? i + 14 : i - 10], g->x[i], &g->borrow);
}

/* Drops terms until `total`, at least 24, have passed since the start of the block, and starts the next block. Nearly
   all the time goes here, so whole turns of the ring run on a copy that has constant indices and stays in registers. */
TEFF_IMPL_OUTLINED void teff_impl_ranlux_drop(teff_impl_ranlux *g, uint32_t total) {
  while (g->index < 24) teff_impl_ranlux_step(g);
  g->index = 0;
  if (total == 24) return;
  const uint32_t rest = total % 24;
  while (g->index < rest) teff_impl_ranlux_step(g);
  uint32_t x[24], borrow = g->borrow;
  TEFF_IMPL_UNROLL
  for (uint32_t i = 0; i < 24; ++i) x[i] = g->x[i + rest < 24 ? i + rest : i + rest - 24];
  for (uint32_t turn = 1; turn < total / 24; ++turn) {
    TEFF_IMPL_UNROLL
    for (int i = 0; i < 24; ++i) x[i] = teff_impl_ranlux_term(x[(i + 14) % 24], x[i], &borrow);
  }
  TEFF_IMPL_UNROLL
  for (int i = 0; i < 24; ++i) g->x[i] = x[i];
  g->borrow = borrow;
  g->index = 0;
}

#define TEFF_IMPL_RANLUX_LCG_MODULUS 2147483563u

TEFF_IMPL_INLINE uint32_t teff_impl_ranlux_lcg(uint64_t *u) {
  *u = *u * 40014 % TEFF_IMPL_RANLUX_LCG_MODULUS;
  return (uint32_t)*u;
}

TEFF_IMPL_INLINE void teff_impl_ranlux_seed_cxx(teff_impl_ranlux *g, bool pairs, uint64_t seed) {
  uint64_t u = seed ? seed % TEFF_IMPL_RANLUX_LCG_MODULUS : 19780503;
  if (u == 0) u = 1;
  for (int i = 0; i < 24; i += 2) {
    const uint32_t first = teff_impl_ranlux_lcg(&u), second = teff_impl_ranlux_lcg(&u);
    g->x[i] = first & TEFF_IMPL_RANLUX_MASK;
    g->x[i + 1] = (pairs ? first >> 24 | second << 8 : second) & TEFF_IMPL_RANLUX_MASK;
  }
  g->borrow = g->x[23] == 0 && (!pairs || g->x[22] == 0);
}

TEFF_IMPL_INLINE void teff_impl_ranlux_seed_james(teff_impl_ranlux *g, uint64_t seed) {
  uint64_t u = seed ? seed % TEFF_IMPL_RANLUX_LCG_MODULUS : 314159265;
  for (int i = 23; i >= 0; --i) g->x[i] = teff_impl_ranlux_lcg(&u) & TEFF_IMPL_RANLUX_MASK;
  g->borrow = 0;
}

/* Nine xorshift outputs, read as bytes from the top, make the terms from the newest to the oldest. */
TEFF_IMPL_INLINE void teff_impl_ranlux_seed_cl(teff_impl_ranlux *g, uint64_t seed, uint64_t work_item) {
  uint64_t u = (seed << 32) + work_item;
  uint32_t window = 0;
  for (int byte = 0; byte < 72; ++byte) {
    if (byte % 8 == 0) {
      u ^= u << 13;
      u ^= u >> 7;
      u ^= u << 17;
    }
    window = window << 8 | (uint8_t)(u >> (56 - byte % 8 * 8));
    g->x[23 - byte / 3] = window & TEFF_IMPL_RANLUX_MASK;
  }
  g->borrow = g->x[0] == 0;
  teff_impl_ranlux_drop(g, 768);
}

/* The sources have no subsequences. The offset keeps these terms apart from what a Philox engine would draw. */
TEFF_IMPL_INLINE void teff_impl_ranlux_seed_hashed(teff_impl_ranlux *g, uint64_t seed, uint64_t subsequence) {
  teff_impl_philox hash;
  teff_impl_philox_start(&hash, seed, subsequence, (uint64_t)1 << 63, false);
  for (int i = 0; i < 24; ++i) g->x[i] = teff_impl_philox_take(&hash, 1).x >> 8;
  g->borrow = g->x[23] == 0;
}

TEFF_FUNCTION bool teff_impl_ranlux_is_dead(teff_engine engine, uint64_t seed, bool with_stream_0) {
  return engine == TEFF_RANLUX_JAMES && with_stream_0 && seed != 0 && seed % TEFF_IMPL_RANLUX_LCG_MODULUS == 0;
}

TEFF_IMPL_OUTLINED teff_status teff_impl_ranlux_init(void *state, teff_engine engine, uint64_t seed,
                                                     uint64_t subsequence) {
  teff_impl_ranlux *g = (teff_impl_ranlux *)state;
  const bool dead = teff_impl_ranlux_is_dead(engine, seed, subsequence == 0);
  g->index = 0;
  g->luxury = engine == TEFF_RANLUXCL ? 4 : engine == TEFF_RANLUX_JAMES ? 3 : 0;
  if (engine == TEFF_RANLUXCL)
    teff_impl_ranlux_seed_cl(g, seed, subsequence);
  else if (subsequence || dead)
    teff_impl_ranlux_seed_hashed(g, seed, subsequence);
  else if (engine == TEFF_RANLUX_JAMES)
    teff_impl_ranlux_seed_james(g, seed);
  else
    teff_impl_ranlux_seed_cxx(g, teff_impl_raw_bits(engine) == 48, seed);
  return dead ? teff_impl_rng_refuse("teff_rng_init", "the stream would be constant for the seed",
                                     teff_impl_unsigned(seed))
              : TEFF_OK;
}

TEFF_IMPL_METHOD uint64_t teff_impl_ranlux_next(void *state, teff_engine engine) {
  teff_impl_ranlux *g = (teff_impl_ranlux *)state;
  if (g->index >= teff_impl_ranlux_delivered(engine))
    teff_impl_ranlux_drop(g, teff_impl_ranlux_block(engine, g->luxury));
  const uint32_t i = g->index, term = teff_impl_ranlux_step(g);
  if (teff_impl_raw_bits(engine) == 48) return (uint64_t)teff_impl_ranlux_step(g) << 24 | term;
  return engine == TEFF_RANLUXCL ? teff_impl_join_words(term, g->x[i < 9 ? i + 15 : i - 9]) : term;
}

TEFF_FUNCTION void teff_impl_ranlux_skip(void *state, teff_engine engine, uint64_t count) {
  for (; count; --count) teff_impl_ranlux_next(state, engine);
}

/* A slot holds the ring, and then a word whose bytes are the index, the borrow and the luxury. The terms are masked for
   the sake of the blank slot. */
TEFF_IMPL_METHOD void teff_impl_ranlux_load(void *state, teff_engine engine, teff_impl_slot slot) {
  teff_impl_ranlux *g = (teff_impl_ranlux *)state;
  for (int i = 0; i < 24; ++i) g->x[i] = *teff_impl_slot_word(slot, i) & TEFF_IMPL_RANLUX_MASK;
  const uint32_t control = *teff_impl_slot_word(slot, 24);
  g->index = control & (teff_impl_raw_bits(engine) == 48 ? 0xFE : 0xFF);
  g->borrow = control >> 8 & 0xFF;
  g->luxury = control >> 16 & 0xFF;
}

TEFF_IMPL_METHOD bool teff_impl_ranlux_store(const void *state, TEFF_IMPL_ANY_ENGINE, teff_impl_slot slot) {
  const teff_impl_ranlux *g = (const teff_impl_ranlux *)state;
  for (int i = 0; i < 24; ++i) *teff_impl_slot_word(slot, i) = g->x[i];
  *teff_impl_slot_word(slot, 24) = g->index | g->borrow << 8 | g->luxury << 16;
  return true;
}

TEFF_IMPL_OUTLINED void teff_impl_ranlux_seed(teff_engine engine, teff_impl_slot slot) {
  teff_impl_ranlux g;
  teff_impl_ranlux_init(&g, engine, slot.seed, slot.subsequence);
  teff_impl_ranlux_store(&g, engine, slot);
}

TEFF_FUNCTION bool teff_impl_ranlux_is_state(teff_engine engine, const uint32_t *words) {
  const uint32_t index = words[24] & 0xFF, borrow = words[24] >> 8 & 0xFF, luxury = words[24] >> 16;
  bool stuck = true;
  for (int i = 0; i < 24; ++i) {
    if (words[i] >> 24) return false;
    stuck &= words[i] == (borrow ? TEFF_IMPL_RANLUX_MASK : 0);
  }
  return index <= teff_impl_ranlux_delivered(engine) && (teff_impl_raw_bits(engine) == 24 || index % 2 == 0) &&
         borrow <= 1 && luxury <= (engine == TEFF_RANLUX_JAMES || engine == TEFF_RANLUXCL ? 4u : 0u) && !stuck;
}

TEFF_IMPL_ON_HOST void teff_impl_ranlux_pooling(teff_engine engine, teff_impl_pooling *pooling) {
  if (engine == TEFF_RANLUXCL) pooling->streams = (teff_index)1 << 32;
  pooling->is_dead = teff_impl_ranlux_is_dead;
  pooling->is_state = teff_impl_ranlux_is_state;
}

/* Only RANLUXCL has a rule of its own. It fills the low bits of a small value from an older term. */
TEFF_IMPL_INLINE float teff_impl_ranlux_to_f32(TEFF_IMPL_ANY_ENGINE, uint64_t x) {
  const uint32_t term = (uint32_t)x & 0xFFFFFF, older = (uint32_t)(x >> 32);
  const float u = (float)term * 0x1p-24f;
  return term >= 4096 ? u : x == 0 ? 0x1p-48f : u + (float)older * 0x1p-48f;
}

TEFF_IMPL_INLINE double teff_impl_ranlux_to_f64(teff_engine engine, uint64_t x, uint64_t y) {
  const float first = teff_impl_ranlux_to_f32(engine, x);
  return (first == 0x1p-48f ? 0.0 : (double)first) + (double)teff_impl_ranlux_to_f32(engine, y) * 0x1p-24;
}

TEFF_IMPL_INLINE uint32_t teff_impl_ranlux_to_u32(teff_engine engine, uint64_t x, uint64_t y) {
  return teff_impl_shared_u32(teff_impl_raw_bits(engine), x, y);
}

/* Starts a teff_ranlux_james or a teff_ranluxcl at a luxury level from 0 to 4. Returns a teff_status. */
#define teff_ranlux_init(g, luxury, seed, subsequence, offset)                                     \
  teff_impl_ranlux_init_at(TEFF_IMPL_RNG_AMONG(g, teff_ranlux_james, teff_ranluxcl), luxury, seed, \
                           TEFF_IMPL_PLACE(subsequence), TEFF_IMPL_PLACE(offset))

TEFF_IMPL_INLINE teff_status teff_impl_ranlux_init_at(teff_impl_rng rng, int luxury, uint64_t seed,
                                                      uint64_t subsequence, uint64_t offset) {
  const teff_status status = teff_impl_ranlux_init(rng.state, rng.engine, seed, subsequence);
  if (status != TEFF_OK) return status;
  if (luxury < 0 || luxury > 4)
    return teff_impl_rng_refuse("teff_ranlux_init", "the luxury must be from 0 to 4, and is", teff_impl_signed(luxury));
  ((teff_impl_ranlux *)rng.state)->luxury = (uint32_t)luxury;
  teff_impl_ranlux_skip(rng.state, rng.engine, offset);
  return TEFF_OK;
}

#endif
