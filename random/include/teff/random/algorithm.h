/* What an algorithm supplies, so that draws, distributions and pools are written once for all engines.

   An algorithm `a` serves one or more engines, and its header under engines/ defines the state `teff_impl_a` and the
   functions `teff_impl_a_init`, `_next`, `_skip`, `_load` and `_store`. Each is told which engine it is working for. */
#ifndef TEFF_RANDOM_ALGORITHM_H
#define TEFF_RANDOM_ALGORITHM_H

#include <teff/core/failure.h>
#include <teff/random/engine_id.h>

/* One stream of a pool: 32-bit words that lie `stride` words apart. */
typedef struct {
  uint32_t *words;
  int stride;
  uint64_t seed, subsequence;
} teff_impl_slot;

/* A reference to an engine of any type. It is made by TEFF_IMPL_RNG and passed by value to always-inlined functions,
   so everything but `state` is a constant: the calls become direct and are inlined, and engines that a file does not
   use cost it only their parsing. */
typedef struct {
  void *state;
  teff_engine engine;
  teff_status (*init)(void *state, teff_engine engine, uint64_t seed, uint64_t subsequence);
  uint64_t (*next)(void *state, teff_engine engine);
  void (*skip)(void *state, teff_engine engine, uint64_t count);
  void (*load)(void *state, teff_engine engine, teff_impl_slot slot);
  bool (*store)(const void *state, teff_engine engine, teff_impl_slot slot); /* false if the slot cannot hold it */
} teff_impl_rng;

/* Marks those five functions. At -Og, gcc refuses to compile a call through a pointer to an always-inlined function. */
#if defined(__clang__) || defined(TEFF_IMPL_DEVICE_PASS)
#define TEFF_IMPL_METHOD TEFF_IMPL_INLINE
#else
#define TEFF_IMPL_METHOD TEFF_FUNCTION
#endif

TEFF_IMPL_INLINE uint64_t teff_impl_join_words(uint32_t low, uint32_t high) { return (uint64_t)high << 32 | low; }

TEFF_IMPL_INLINE uint32_t *teff_impl_slot_word(teff_impl_slot slot, int word) {
  return slot.words + (ptrdiff_t)word * slot.stride;
}

/* A 64-bit value takes two words, low first. */
TEFF_IMPL_INLINE uint64_t teff_impl_slot_read64(teff_impl_slot slot, int word) {
  return teff_impl_join_words(*teff_impl_slot_word(slot, word), *teff_impl_slot_word(slot, word + 1));
}

TEFF_IMPL_INLINE void teff_impl_slot_write64(teff_impl_slot slot, int word, uint64_t value) {
  *teff_impl_slot_word(slot, word) = (uint32_t)value;
  *teff_impl_slot_word(slot, word + 1) = (uint32_t)(value >> 32);
}

#endif
