/* Pools: one stream for each work item, kept on the device between launches. */
#ifndef TEFF_RANDOM_POOL_H
#define TEFF_RANDOM_POOL_H

#include <teff/base/config.h>
#include <teff/core/range.h>
#include <teff/random/engine.h>
#include <teff/random/serial.h>

/* A handle that kernels take by value. Its engine, seed, begin and end may be read. All zero bytes mean no pool. */
typedef struct teff_pool {
  teff_engine engine;
  uint32_t impl_serial;
  uint64_t seed;
  teff_index begin, end;
  uint32_t *impl_words;
} teff_pool;

TEFF_IMPL_BEGIN_C

/* Starts stream i at subsequence i of the seed, for each i of the range. Refuses streams that would repeat others or be
   dead. The pool is on the device of the range's teff_stream. */
teff_status teff_pool_create(teff_pool *pool, teff_engine engine, uint64_t seed, teff_range1 range);

/* Frees the streams and zeroes the handle. Destroying a zeroed handle does nothing, and host calls refuse any
   other copy from then on. */
teff_status teff_pool_destroy(teff_pool *pool);

TEFF_IMPL_END_C

/* In a kernel, copies stream `index` into the engine, or back. Both return a teff_status, and a wrong engine or index
   also fails the kernel. A refused get leaves an engine that is safe to draw from. */
#define teff_pool_get(pool, index, g) teff_impl_pool_get(pool, index, TEFF_IMPL_RNG(g))
#define teff_pool_put(pool, index, g) teff_impl_pool_put(pool, index, TEFF_IMPL_RNG(g))

/* A tuned path: streams are stored in tiles, word by word. On a GPU a tile is 32 streams, so that loads coalesce. On a
   CPU it is one, so that a thread's run of items is one run of memory. */
#ifdef TEFF_BACKEND_OPENMP
#define TEFF_IMPL_POOL_TILE 1
#else
#define TEFF_IMPL_POOL_TILE 32
#endif

#define TEFF_IMPL_WORDS_ROW(T, id, n, a, state, bits, most, words, ...) engine == id ? words:

TEFF_IMPL_INLINE int teff_impl_slot_words(teff_engine engine) { return TEFF_IMPL_ENGINE_LIST(TEFF_IMPL_WORDS_ROW) 1; }

/* `engine` is the pool's, and is passed apart because callers know it at compile time. */
TEFF_IMPL_INLINE teff_impl_slot teff_impl_pool_slot(teff_pool pool, teff_engine engine, teff_index index) {
  const uint64_t place = (uint64_t)index - (uint64_t)pool.begin, lane = place % TEFF_IMPL_POOL_TILE;
  const teff_impl_slot slot = {pool.impl_words + (place - lane) * (uint64_t)teff_impl_slot_words(engine) + lane,
                               TEFF_IMPL_POOL_TILE, pool.seed, (uint64_t)index};
  return slot;
}

TEFF_IMPL_INLINE bool teff_impl_pool_has(teff_pool pool, teff_engine engine, teff_index index) {
  if (TEFF_IMPL_SEEN_STALE(pool.impl_words, pool.impl_serial)) return false;
  const uint64_t streams = pool.engine == engine ? (uint64_t)pool.end - (uint64_t)pool.begin : 0;
  return __builtin_expect((uint64_t)index - (uint64_t)pool.begin < streams, 1);
}

TEFF_IMPL_INLINE teff_status teff_impl_pool_refuse(const char *call, teff_pool pool, teff_engine engine,
                                                   teff_index index) {
  const bool wrong_engine = pool.engine != engine;
  if (TEFF_IMPL_SEEN_STALE(pool.impl_words, pool.impl_serial))
    teff_impl_fail(call, "the pool is destroyed, and so has no stream", teff_impl_signed(index));
  teff_impl_fail(call, wrong_engine ? "wrong engine type for a pool whose teff_engine is" : "the pool has no stream",
                 teff_impl_signed(wrong_engine ? (teff_index)pool.engine : index));
  return TEFF_ERROR_ARGUMENT;
}

TEFF_IMPL_INLINE teff_status teff_impl_pool_get(teff_pool pool, teff_index index, teff_impl_rng rng) {
  const bool found = teff_impl_pool_has(pool, rng.engine, index);
  /* A small engine's blank is loaded by code of its own, so that the usual path has constant strides and no selects. */
  if (!found && teff_impl_slot_words(rng.engine) <= 6) {
    rng.load(rng.state, rng.engine, teff_impl_blank_slot(pool.seed));
    return teff_impl_pool_refuse("teff_pool_get", pool, rng.engine, index);
  }
  rng.load(rng.state, rng.engine,
           found ? teff_impl_pool_slot(pool, rng.engine, index) : teff_impl_blank_slot(pool.seed));
  return found ? TEFF_OK : teff_impl_pool_refuse("teff_pool_get", pool, rng.engine, index);
}

TEFF_IMPL_INLINE teff_status teff_impl_pool_put(teff_pool pool, teff_index index, teff_impl_rng rng) {
  if (!teff_impl_pool_has(pool, rng.engine, index))
    return teff_impl_pool_refuse("teff_pool_put", pool, rng.engine, index);
  if (rng.store(rng.state, rng.engine, teff_impl_pool_slot(pool, rng.engine, index))) return TEFF_OK;
  teff_impl_fail("teff_pool_put", "the engine is from another stream, or has passed 2^64 outputs of stream",
                 teff_impl_signed(index));
  return TEFF_ERROR_ARGUMENT;
}

#ifdef TEFF_CHECKED
#include <teff/random/checked_pool.h>
#endif

#endif
