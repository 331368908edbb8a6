/* What an algorithm supplies, so that draws, distributions and pools are written once for all engines.

   An algorithm `a` serves one or more rows of engine_list.h. Its header under engines/ defines a state and these
   functions, each with the prefix `teff_impl_a_`, and each told which engine it is working for.

     init, next, skip, load, store     as in teff_impl_rng; an init that refuses leaves a state that is safe to use
     pooling(engine, pooling)          sets those fields of a teff_impl_pooling that it needs
     leap(state, engine, count, slot)  if a row LEAPS: moves a new stream `count` subsequences on, and stores it
     seed(engine, slot)                if a row SEEDS: writes a new stream
     to_u32, to_f32, to_f64            if a row has its OWN rule: as in outputs.h */
#ifndef TEFF_RANDOM_ALGORITHM_H
#define TEFF_RANDOM_ALGORITHM_H

#include <teff/core/failure.h>
#include <teff/random/engine_id.h>

typedef struct {
  uint64_t x, y, z, w;
} teff_impl_outputs;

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

/* What the library asks of an engine when it creates, saves and loads a pool. Any function may be NULL. */
typedef struct {
  teff_index streams; /* those that exist are in [0, streams), or all do if it is 0 */
  int saved_words;    /* a checkpoint has a slot's first words, or all unless this is set */
  void (*start)(teff_engine engine, teff_impl_slot slot); /* writes a new stream, with the tables that are not saved */
  bool (*is_dead)(teff_engine engine, uint64_t seed, bool with_stream_0);
  /* A checksum stops accidents. These keep a faulty writer's words from indexing out of bounds or never ending a
     rejection loop. If there are `live_words`, that many have a set bit, besides the first's lowest `idle_bits`. */
  int live_words, idle_bits;
  bool (*is_state)(teff_engine engine, const uint32_t *words);
} teff_impl_pooling;

/* The parameter of a function that is the same for all of its algorithm's engines. */
#define TEFF_IMPL_ANY_ENGINE __attribute__((unused)) teff_engine engine

/* Marks the function that sets a teff_impl_pooling. */
#define TEFF_IMPL_ON_HOST static inline __attribute__((unused))

/* Marks a teff_impl_rng's functions. At -Og, gcc refuses a call through a pointer to an always-inlined one. */
#if defined(__clang__) || defined(TEFF_IMPL_DEVICE_PASS)
#define TEFF_IMPL_METHOD TEFF_IMPL_INLINE
#else
#define TEFF_IMPL_METHOD TEFF_FUNCTION
#endif

/* Marks long, rare work on a state that is in memory anyway, which would only bloat each draw. */
#define TEFF_IMPL_OUTLINED static __attribute__((noinline, unused)) TEFF_IMPL_HOST_DEVICE

// NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): the analyser overlooks the cast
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

TEFF_CONSTANT uint32_t teff_impl_blank_word[1] = {0x01010101};

/* What is loaded in place of a stream that does not exist. Every algorithm makes a live state of it. */
TEFF_IMPL_INLINE teff_impl_slot teff_impl_blank_slot(uint64_t seed) {
  const teff_impl_slot slot = {(uint32_t *)teff_impl_blank_word, 0, seed, UINT64_MAX};
  return slot;
}

/* nvcc would widen the factors first, and then spend an addition on their zero upper halves. */
TEFF_IMPL_INLINE uint64_t teff_impl_mul_wide(uint32_t a, uint32_t b) {
#ifdef TEFF_IMPL_NVIDIA_PASS
  uint64_t product;
  asm("mul.wide.u32 %0, %1, %2;" : "=l"(product) : "r"(a), "r"(b));
  return product;
#else
  return (uint64_t)a * b;
#endif
}

TEFF_IMPL_BEGIN_C
void teff_impl_rng_refuse_on_host(const char *call, const char *text, teff_impl_fail_value value) __attribute__((cold));
TEFF_IMPL_END_C

/* Refuses an argument of a call that both kernels and host code make: a kernel fails, and host code hears at once. */
TEFF_IMPL_INLINE teff_status teff_impl_rng_refuse(const char *call, const char *text, teff_impl_fail_value value) {
#ifdef TEFF_IMPL_DEVICE_PASS
  teff_impl_fail(call, text, value);
#else
  teff_impl_rng_refuse_on_host(call, text, value);
#endif
  return TEFF_ERROR_ARGUMENT;
}

/* An engine's tables are in the compiled library, which a GPU cannot read. */
#ifdef TEFF_IMPL_DEVICE_PASS
#define TEFF_IMPL_WHY_NO_TABLE(text) "a kernel must take this engine from a pool, which has its stream"
#else
#define TEFF_IMPL_WHY_NO_TABLE(text) text
#endif

#endif
