/* The kernels that start a pool's streams. */
#include "pool_storage.h"

#include <teff/core/launch.h>

/* Reaching a subsequence takes a jump for each bit of its number. So only the first LEAP streams are reached that way,
   which is enough to fill the device, and each later one is a single jump from the stream LEAP before it. */
enum { LEAP = TEFF_IMPL_POOL_TILE << 10 };

/* Each keeps its arguments for rows that start in its way, and drops them for the others. */
#define IF_LEAPS_LEAPS(...) __VA_ARGS__
#define IF_LEAPS_SEEDS(...)
#define IF_LEAPS_COUNTER(...)
#define IF_LEAPS_QUASI(...)
#define IF_SEEDS_SEEDS(...) __VA_ARGS__
#define IF_SEEDS_LEAPS(...)
#define IF_SEEDS_COUNTER(...)
#define IF_SEEDS_QUASI(...)

/* Jumps commute, so the host takes stream 0 to the offset, and the kernel jumps from there. */
#define DEFINE_LEAPS(T, id, a, state)                                                                         \
  TEFF_KERNEL void start_##T(teff_index i, teff_pool pool, teff_impl_##state g) {                             \
    teff_impl_##a##_leap(&g, id, (uint64_t)i, teff_impl_pool_slot(pool, id, i));                              \
    while (pool.end - i > LEAP) teff_impl_##a##_leap(&g, id, LEAP, teff_impl_pool_slot(pool, id, i += LEAP)); \
  }                                                                                                           \
  static teff_status launch_##T(teff_pool pool, teff_range1 range, uint64_t offset) {                         \
    teff_impl_##state g;                                                                                      \
    teff_impl_##a##_init(&g, id, pool.seed, 0);                                                               \
    teff_impl_##a##_skip(&g, id, offset);                                                                     \
    pool.end = range.end;                                                                                     \
    if (range.end - range.begin > LEAP) range.end = range.begin + LEAP;                                       \
    return teff_parallel_for(start_##T, range, pool, g);                                                      \
  }
#define LEAPS_ROW(T, id, n, a, state, bits, most, words, start, ...) IF_LEAPS_##start(DEFINE_LEAPS(T, id, a, state))
#define LAUNCH_ROW(T, id, n, a, state, bits, most, words, start, ...) \
  IF_LEAPS_##start(if (pool.engine == id) return launch_##T(pool, range, offset);)
#define SEEDS_ROW(T, id, n, a, state, bits, most, words, start, ...) \
  IF_SEEDS_##start(if (pool.engine == id) teff_impl_##a##_seed(pool.engine, teff_impl_pool_slot(pool, id, i));)

TEFF_IMPL_ENGINE_LIST(LEAPS_ROW)

TEFF_KERNEL void seed_streams(teff_index i, teff_pool pool) { TEFF_IMPL_ENGINE_LIST(SEEDS_ROW) }

static teff_status launch(teff_pool pool, teff_range1 range, uint64_t offset) {
  TEFF_IMPL_ENGINE_LIST(LAUNCH_ROW)
  /* Pools of long states have few streams, which small blocks spread over a GPU. */
  if (teff_impl_slot_words(pool.engine) > 256) range = teff_with_block(range, 32);
  return teff_parallel_for(seed_streams, range, pool);
}

teff_status teff_impl_pool_launch_start(teff_pool pool, uint64_t offset, teff_stream *stream) {
  if (pool.begin >= 0 || pool.end <= 0) return launch(pool, teff_on(teff_range(pool.begin, pool.end), stream), offset);
  /* Subsequences are unsigned, so the step from stream -1 to stream 0 is not one that a jump can make. */
  const teff_status status = launch(pool, teff_on(teff_range(pool.begin, 0), stream), offset);
  return status ? status : launch(pool, teff_on(teff_range(0, pool.end), stream), offset);
}
