/* The least that an algorithm supplies: Marsaglia's 32-bit xorshift, with the seed plus the subsequence as its state.
 */
#ifndef TEFF_TESTS_TOY_H
#define TEFF_TESTS_TOY_H

#include <teff/random/algorithm.h>

typedef uint32_t teff_impl_toy;

TEFF_IMPL_METHOD teff_status teff_impl_toy_init(void *state, TEFF_IMPL_ANY_ENGINE, uint64_t seed,
                                                uint64_t subsequence) {
  *(teff_impl_toy *)state = (uint32_t)(seed + subsequence);
  return TEFF_OK;
}

TEFF_IMPL_METHOD uint64_t teff_impl_toy_next(void *state, TEFF_IMPL_ANY_ENGINE) {
  teff_impl_toy *x = (teff_impl_toy *)state;
  *x ^= *x << 13;
  *x ^= *x >> 17;
  return *x ^= *x << 5;
}

TEFF_IMPL_METHOD void teff_impl_toy_skip(void *state, teff_engine engine, uint64_t count) {
  for (; count; --count) teff_impl_toy_next(state, engine);
}

TEFF_IMPL_METHOD void teff_impl_toy_load(void *state, TEFF_IMPL_ANY_ENGINE, teff_impl_slot slot) {
  *(teff_impl_toy *)state = *slot.words;
}

TEFF_IMPL_METHOD bool teff_impl_toy_store(const void *state, TEFF_IMPL_ANY_ENGINE, teff_impl_slot slot) {
  *slot.words = *(const teff_impl_toy *)state;
  return true;
}

TEFF_FUNCTION void teff_impl_toy_seed(teff_engine engine, teff_impl_slot slot) {
  teff_impl_toy_init(slot.words, engine, slot.seed, slot.subsequence);
}

TEFF_IMPL_ON_HOST void teff_impl_toy_pooling(TEFF_IMPL_ANY_ENGINE, teff_impl_pooling *pooling) {
  pooling->streams = 1000;
  pooling->live_words = 1;
}

#endif
