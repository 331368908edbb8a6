/* The combined multiple recursive generators MRG32k3a (L'Ecuyer, 1999) and MRG31k3p (L'Ecuyer and Touzin, 2000), with
   subsequences 2^76 and 2^72 outputs apart. */
#ifndef TEFF_RANDOM_ENGINES_MRG_H
#define TEFF_RANDOM_ENGINES_MRG_H

#include <teff/random/algorithm.h>
#include <teff/random/engines/jumps.h>

/* The last three terms of one recurrence, oldest first. */
typedef struct {
  uint32_t a, b, c;
} teff_impl_terms;

typedef struct {
  teff_impl_terms x, y;
} teff_impl_mrg;

TEFF_IMPL_INLINE bool teff_impl_is_mrg(teff_engine engine) {
  return engine >= TEFF_MRG32K3A && engine <= TEFF_MRG31K3P;
}

/* `part` is 0 for the recurrence x and 1 for y. */
TEFF_IMPL_INLINE uint32_t teff_impl_mrg_modulus(teff_engine engine, int part) {
  if (engine == TEFF_MRG31K3P) return part ? 2147462579u : 2147483647u;
  return part ? 4294944443u : 4294967087u;
}

/* A smaller number that equals p modulo an m just below 2^32. */
TEFF_IMPL_INLINE uint64_t teff_impl_mrg_fold(uint64_t p, uint32_t m) {
  return teff_impl_mul_wide((uint32_t)(p >> 32), 0 - m) + (uint32_t)p;
}

/* p modulo m, if its fold is below 2m. The sum carries exactly when that fold is at least m. */
TEFF_IMPL_INLINE uint32_t teff_impl_mrg_reduce(uint64_t p, uint32_t m) {
  const uint32_t gap = 0 - m, excess = (uint32_t)(p >> 32) * gap + gap, sum = (uint32_t)p + excess;
  return sum < excess ? sum : sum - gap;
}

TEFF_IMPL_INLINE uint32_t teff_impl_mrg31_reduce(uint64_t p, uint32_t m) {
  const uint32_t sum = (uint32_t)(p >> 31) * (0x80000000u - m) + ((uint32_t)p & 0x7FFFFFFFu);
  return sum < m ? sum : sum - m;
}

TEFF_IMPL_INLINE teff_impl_terms teff_impl_mrg_step(teff_engine engine, int part, teff_impl_terms t) {
  const uint32_t m = teff_impl_mrg_modulus(engine, part);
  teff_impl_terms next = {t.b, t.c, 0};
  if (engine == TEFF_MRG31K3P && part)
    next.c = teff_impl_mrg31_reduce(teff_impl_mul_wide(t.c, 32768) + teff_impl_mul_wide(t.a, 32769), m);
  else if (engine == TEFF_MRG31K3P)
    next.c = teff_impl_mrg31_reduce(teff_impl_mul_wide(t.b, 4194304) + teff_impl_mul_wide(t.a, 129), m);
  else if (part)
    next.c = teff_impl_mrg_reduce(
        teff_impl_mrg_fold(teff_impl_mul_wide(t.c, 527612) + teff_impl_mul_wide(m - t.a, 1370589), m), m);
  else
    next.c = teff_impl_mrg_reduce(teff_impl_mul_wide(t.b, 1403580) + teff_impl_mul_wide(m - t.a, 810728), m);
  return next;
}

TEFF_IMPL_INLINE uint32_t teff_impl_mrg_dot(teff_engine engine, int part, int row, teff_impl_terms t) {
  const uint32_t m = teff_impl_mrg_modulus(engine, part);
  const uint32_t *c =
      engine == TEFF_MRG31K3P ? teff_impl_mrg31k3p_jumps[row][part] : teff_impl_mrg32k3a_jumps[row][part];
  const uint64_t p = teff_impl_mul_wide(c[0], t.a), q = teff_impl_mul_wide(c[1], t.b),
                 r = teff_impl_mul_wide(c[2], t.c);
  if (engine == TEFF_MRG31K3P) return (uint32_t)((p + q + r) % m);
  const uint64_t sum = teff_impl_mrg_fold(p, m) + teff_impl_mrg_fold(q, m) + teff_impl_mrg_fold(r, m);
  return teff_impl_mrg_reduce(sum, m);
}

TEFF_IMPL_INLINE teff_impl_terms teff_impl_mrg_jump(teff_engine engine, int part, int row, teff_impl_terms t) {
  const teff_impl_terms u = teff_impl_mrg_step(engine, part, t), v = teff_impl_mrg_step(engine, part, u);
  const teff_impl_terms far = {teff_impl_mrg_dot(engine, part, row, t), teff_impl_mrg_dot(engine, part, row, u),
                               teff_impl_mrg_dot(engine, part, row, v)};
  return far;
}

/* Passes over `count` outputs if `row` is 0, or subsequences if it is 64. */
TEFF_FUNCTION teff_impl_mrg teff_impl_mrg_pass(teff_impl_mrg g, teff_engine engine, int row, uint64_t count) {
  for (; count; count >>= 1, ++row) {
    if (!(count & 1)) continue;
    g.x = teff_impl_mrg_jump(engine, 0, row, g.x);
    g.y = teff_impl_mrg_jump(engine, 1, row, g.y);
  }
  return g;
}

/* rocRAND's reduction, which leaves too much when p is large. Its seeding depends on that. */
TEFF_IMPL_INLINE uint64_t teff_impl_mrg_reduce_rocrand(uint64_t p, uint32_t m, int part) {
  p = teff_impl_mrg_fold(part ? teff_impl_mrg_fold(p, m) : p, m);
  return p < m ? p : p - m;
}

TEFF_IMPL_INLINE uint32_t teff_impl_mrg_seed_term(teff_engine engine, int part, uint64_t seed, uint32_t word) {
  const uint32_t m = teff_impl_mrg_modulus(engine, part);
  if (engine == TEFF_MRG32K3A_CURAND) return seed ? (uint32_t)((uint64_t)word * 12345 % m) : 12345;
  if (engine == TEFF_MRG31K3P) return (uint32_t)(word * seed % m);
  const uint64_t upper = teff_impl_mrg_reduce_rocrand((word >> 17) * seed, m, part);
  const uint64_t lower = teff_impl_mrg_reduce_rocrand((word & 0x1FFFF) * seed, m, part);
  return (uint32_t)teff_impl_mrg_reduce_rocrand((upper << 17) + lower, m, part) % m;
}

/* Some seeds leave a recurrence at zero, where it stays. */
TEFF_FUNCTION teff_impl_mrg teff_impl_mrg_seed(teff_engine engine, uint64_t seed) {
  if (seed == 0 && engine != TEFF_MRG32K3A_CURAND) seed = 12345;
  const uint32_t a = (uint32_t)seed ^ 0x55555555u, b = (uint32_t)(seed >> 32) ^ 0xAAAAAAAAu;
  const uint32_t xa = teff_impl_mrg_seed_term(engine, 0, seed, a), xb = teff_impl_mrg_seed_term(engine, 0, seed, b);
  const uint32_t ya = teff_impl_mrg_seed_term(engine, 1, seed, a), yb = teff_impl_mrg_seed_term(engine, 1, seed, b);
  const teff_impl_mrg g = {{xa, xb, xa}, {yb, ya, yb}};
  return g;
}

TEFF_IMPL_INLINE bool teff_impl_mrg_dead(teff_impl_terms t) { return (t.a | t.b | t.c) == 0; }

TEFF_IMPL_METHOD teff_status teff_impl_mrg_init(void *state, teff_engine engine, uint64_t seed, uint64_t subsequence) {
  teff_impl_mrg start = teff_impl_mrg_seed(engine, seed);
  const bool dead = teff_impl_mrg_dead(start.x) && teff_impl_mrg_dead(start.y);
  if (dead) start.x.a = start.y.a = 1;
  *(teff_impl_mrg *)state = teff_impl_mrg_pass(start, engine, 64, subsequence);
  return dead ? teff_impl_rng_refuse("teff_rng_init", "the stream would be constant for the seed",
                                     teff_impl_unsigned(seed))
              : TEFF_OK;
}

TEFF_IMPL_METHOD uint64_t teff_impl_mrg_next(void *state, teff_engine engine) {
  teff_impl_mrg *g = (teff_impl_mrg *)state;
  g->x = teff_impl_mrg_step(engine, 0, g->x);
  g->y = teff_impl_mrg_step(engine, 1, g->y);
  return g->x.c - g->y.c + (g->x.c > g->y.c ? 0 : teff_impl_mrg_modulus(engine, 0));
}

TEFF_IMPL_METHOD void teff_impl_mrg_skip(void *state, teff_engine engine, uint64_t count) {
  *(teff_impl_mrg *)state = teff_impl_mrg_pass(*(teff_impl_mrg *)state, engine, 0, count);
}

TEFF_IMPL_METHOD void teff_impl_mrg_load(void *state, TEFF_IMPL_ANY_ENGINE, teff_impl_slot slot) {
  const teff_impl_mrg g = {
      {*teff_impl_slot_word(slot, 0), *teff_impl_slot_word(slot, 1), *teff_impl_slot_word(slot, 2)},
      {*teff_impl_slot_word(slot, 3), *teff_impl_slot_word(slot, 4), *teff_impl_slot_word(slot, 5)}};
  *(teff_impl_mrg *)state = g;
}

TEFF_IMPL_METHOD bool teff_impl_mrg_store(const void *state, TEFF_IMPL_ANY_ENGINE, teff_impl_slot slot) {
  const teff_impl_mrg *g = (const teff_impl_mrg *)state;
  *teff_impl_slot_word(slot, 0) = g->x.a;
  *teff_impl_slot_word(slot, 1) = g->x.b;
  *teff_impl_slot_word(slot, 2) = g->x.c;
  *teff_impl_slot_word(slot, 3) = g->y.a;
  *teff_impl_slot_word(slot, 4) = g->y.b;
  *teff_impl_slot_word(slot, 5) = g->y.c;
  return true;
}

TEFF_IMPL_INLINE void teff_impl_mrg_leap(teff_impl_mrg *g, teff_engine engine, uint64_t count, teff_impl_slot slot) {
  *g = teff_impl_mrg_pass(*g, engine, 64, count);
  teff_impl_mrg_store(g, engine, slot);
}

TEFF_FUNCTION bool teff_impl_mrg_is_state(teff_engine engine, const uint32_t *words) {
  for (int i = 0; i < 6; ++i)
    if (words[i] >= teff_impl_mrg_modulus(engine, i >= 3)) return false;
  return true;
}

/* Pools and generators also refuse a seed that leaves only one recurrence. */
TEFF_FUNCTION bool teff_impl_mrg_is_dead(teff_engine engine, uint64_t seed, bool with_stream_0) {
  (void)with_stream_0;
  const teff_impl_mrg g = teff_impl_mrg_seed(engine, seed);
  return teff_impl_mrg_dead(g.x) || teff_impl_mrg_dead(g.y);
}

TEFF_IMPL_ON_HOST void teff_impl_mrg_pooling(teff_engine engine, teff_impl_pooling *pooling) {
  if (engine == TEFF_MRG32K3A_CURAND) pooling->streams = (teff_index)1 << 51;
  pooling->is_dead = teff_impl_mrg_is_dead;
  pooling->live_words = 6;
  pooling->is_state = teff_impl_mrg_is_state;
}

/* An MRG's z in [1, m1]. Both vendors round this to get a float. */

TEFF_IMPL_INLINE double teff_uniform_f64_from_mrg32k3a(uint32_t z) { return z * 2.3283065498378288e-10; }

TEFF_IMPL_INLINE double teff_uniform_f64_from_mrg31k3p(uint32_t z) { return z * 4.656612875245796923e-10; }

/* An MRG's z stretched over 32 bits. Some values never occur: 209 for mrg32k3a, and half for mrg31k3p. */

TEFF_IMPL_INLINE uint32_t teff_u32_from_mrg32k3a(uint32_t z) { return (uint32_t)((z - 1) * 1.000000048661607); }

TEFF_IMPL_INLINE uint32_t teff_u32_from_mrg31k3p(uint32_t z) { return (uint32_t)((z - 1) * 2.000000001396983862); }

/* The product passes 2^32 at z = m1, where cuRAND leaves it to the GPU's conversion to saturate. */
TEFF_IMPL_INLINE uint32_t teff_u32_from_mrg32k3a_curand(uint32_t z) {
  return z == 4294967087u ? UINT32_MAX : (uint32_t)(z * 1.000000048662);
}

TEFF_IMPL_INLINE uint32_t teff_impl_mrg_to_u32(teff_engine engine, uint64_t x, uint64_t y) {
  (void)y;
  if (engine == TEFF_MRG31K3P) return teff_u32_from_mrg31k3p((uint32_t)x);
  return engine == TEFF_MRG32K3A ? teff_u32_from_mrg32k3a((uint32_t)x) : teff_u32_from_mrg32k3a_curand((uint32_t)x);
}

TEFF_IMPL_INLINE double teff_impl_mrg_to_f64(teff_engine engine, uint64_t x, uint64_t y) {
  (void)y;
  return engine == TEFF_MRG31K3P ? teff_uniform_f64_from_mrg31k3p((uint32_t)x)
                                 : teff_uniform_f64_from_mrg32k3a((uint32_t)x);
}

TEFF_IMPL_INLINE float teff_impl_mrg_to_f32(teff_engine engine, uint64_t x) {
  return (float)teff_impl_mrg_to_f64(engine, x, 0);
}

#endif
