/* The names that pick an engine at run time. */
#ifndef TEFF_RANDOM_ENGINE_ID_H
#define TEFF_RANDOM_ENGINE_ID_H

#include <teff/core/error.h>
#include <teff/random/engine_list.h>

#define TEFF_IMPL_ID_ROW(T, id, n, ...) id = n,

/* Checkpoints store these numbers, so they never change. */
typedef enum teff_engine {
  TEFF_NO_ENGINE = 0, /* of a zeroed handle */
  TEFF_IMPL_ENGINE_LIST(TEFF_IMPL_ID_ROW)
} teff_engine;

TEFF_IMPL_BEGIN_C

/* The engine's name without the prefix, such as "xorwow", or NULL if there is no such engine. Engines are numbered
   from 1 with no gaps. */
const char *teff_engine_name(teff_engine engine);

TEFF_IMPL_END_C

/* The rest reads the list's columns. A row that does not match folds away as it is parsed. */
enum { TEFF_IMPL_START_COUNTER, TEFF_IMPL_START_QUASI, TEFF_IMPL_START_LEAPS, TEFF_IMPL_START_SEEDS };
enum { TEFF_IMPL_RULE_PLAIN, TEFF_IMPL_RULE_CURAND, TEFF_IMPL_RULE_OWN };
enum { TEFF_IMPL_SPENDS_ONE, TEFF_IMPL_SPENDS_WIDE, TEFF_IMPL_SPENDS_TWO };

#define TEFF_IMPL_BITS_ROW(T, id, n, a, state, bits, ...) bits != 32 && engine == id ? bits:
#define TEFF_IMPL_MOST_ROW(T, id, n, a, state, bits, most, ...) most != 0 && engine == id ? most:
#define TEFF_IMPL_MODULAR_ROW(T, id, n, a, state, bits, most, ...) || (most != 0 && engine == id)
#define TEFF_IMPL_COUNTER_ROW(T, id, n, a, state, bits, most, words, start, ...) \
  || (TEFF_IMPL_START_##start == TEFF_IMPL_START_COUNTER && engine == id)
#define TEFF_IMPL_QUASI_ROW(T, id, n, a, state, bits, most, words, start, ...) \
  || (TEFF_IMPL_START_##start == TEFF_IMPL_START_QUASI && engine == id)
#define TEFF_IMPL_CURAND_ROW(T, id, n, a, state, bits, most, words, start, rule, spends) \
  || (TEFF_IMPL_RULE_##rule == TEFF_IMPL_RULE_CURAND && engine == id)
#define TEFF_IMPL_SPENDS_ROW(T, id, n, a, state, bits, most, words, start, rule, spends) \
  || (TEFF_IMPL_SPENDS_##spends != TEFF_IMPL_SPENDS_ONE && engine == id &&               \
      (TEFF_IMPL_SPENDS_##spends == TEFF_IMPL_SPENDS_TWO || wide))

TEFF_IMPL_INLINE int teff_impl_raw_bits(teff_engine engine) { return TEFF_IMPL_ENGINE_LIST(TEFF_IMPL_BITS_ROW) 32; }

/* How many equally likely values a digit has, which is a modular output less 1, or else a 32-bit word. */
TEFF_IMPL_INLINE uint64_t teff_impl_digit_range(teff_engine engine) {
  return TEFF_IMPL_ENGINE_LIST(TEFF_IMPL_MOST_ROW)(uint64_t) 1 << 32;
}

TEFF_IMPL_INLINE bool teff_impl_is_modular(teff_engine engine) {
  return false TEFF_IMPL_ENGINE_LIST(TEFF_IMPL_MODULAR_ROW);
}

TEFF_IMPL_INLINE bool teff_impl_is_counter_based(teff_engine engine) {
  return false TEFF_IMPL_ENGINE_LIST(TEFF_IMPL_COUNTER_ROW);
}

/* A quasi-random engine's outputs are the successive points of one dimension, so a distribution must make each value
   from one uniform, by inversion. */
TEFF_IMPL_INLINE bool teff_impl_is_quasi(teff_engine engine) {
  return false TEFF_IMPL_ENGINE_LIST(TEFF_IMPL_QUASI_ROW);
}

TEFF_IMPL_INLINE bool teff_impl_is_curand(teff_engine engine) {
  return false TEFF_IMPL_ENGINE_LIST(TEFF_IMPL_CURAND_ROW);
}

TEFF_IMPL_INLINE uint32_t teff_impl_outputs_per_f64(teff_engine engine, bool wide) {
  return false TEFF_IMPL_ENGINE_LIST(TEFF_IMPL_SPENDS_ROW) ? 2 : 1;
}

TEFF_IMPL_INLINE uint32_t teff_impl_outputs_per_u32(teff_engine engine) {
  return teff_impl_raw_bits(engine) == 24 ? 2 : 1;
}

#endif
