/* The kernels that start a pool's streams. */
#include "pool_storage.h"

#include <teff/core/launch.h>

/* Reaching a subsequence takes a jump for each bit of its number. So only the first LEAP streams are reached that way,
   which is enough to fill the device, and each later one is a single jump from the stream LEAP before it. */
enum { LEAP = TEFF_IMPL_POOL_TILE << 10 };

/* Moves `*index` to the item's next stream, if there is one. */
TEFF_KERNEL bool leap(teff_pool pool, teff_index *index) {
  if (pool.end - *index <= LEAP) return false;
  *index += LEAP;
  return true;
}

TEFF_KERNEL void start_xorwow(teff_index i, teff_pool pool, teff_impl_xorwow zeroth) {
  teff_impl_xorwow g = teff_impl_xorwow_pass_subsequences(zeroth, (uint64_t)i);
  while (teff_impl_xorwow_store(&g, pool.engine, teff_impl_pool_slot(pool, TEFF_XORWOW, i)) && leap(pool, &i))
    g = teff_impl_xorwow_pass_subsequences(g, LEAP);
}

TEFF_KERNEL __attribute__((always_inline)) void start_mrg(teff_index i, teff_pool pool, teff_impl_mrg zeroth,
                                                          teff_engine engine) {
  teff_impl_mrg g = teff_impl_mrg_pass(zeroth, engine, 64, (uint64_t)i);
  while (teff_impl_mrg_store(&g, engine, teff_impl_pool_slot(pool, engine, i)) && leap(pool, &i))
    g = teff_impl_mrg_pass(g, engine, 64, LEAP);
}

TEFF_KERNEL void start_mrg32k3a(teff_index i, teff_pool pool, teff_impl_mrg zeroth) {
  start_mrg(i, pool, zeroth, TEFF_MRG32K3A);
}

TEFF_KERNEL void start_mrg31k3p(teff_index i, teff_pool pool, teff_impl_mrg zeroth) {
  start_mrg(i, pool, zeroth, TEFF_MRG31K3P);
}

TEFF_KERNEL void start_lfsr113(teff_index i, teff_pool pool, teff_impl_lfsr113 zeroth) {
  teff_impl_lfsr113 g = teff_impl_lfsr113_pass_subsequences(zeroth, (uint64_t)i);
  while (teff_impl_lfsr113_store(&g, TEFF_LFSR113, teff_impl_pool_slot(pool, TEFF_LFSR113, i)) && leap(pool, &i))
    g = teff_impl_lfsr113_pass_subsequences(g, LEAP);
}

TEFF_KERNEL void start_xorshift(teff_index i, teff_pool pool) {
  for (uint64_t seeder = teff_impl_xorshift_seeder(pool.engine, pool.seed, (uint64_t)i);;
       seeder = teff_impl_xorshift_pass_streams(seeder, pool.engine, LEAP)) {
    const teff_impl_slot slot = teff_impl_pool_slot(pool, pool.engine, i);
    if (pool.engine == TEFF_XORSHIFT64) {
      teff_impl_xorshift64 g;
      teff_impl_xorshift64_seed(&g, seeder);
      teff_impl_xorshift64_store(&g, pool.engine, slot);
    } else {
      teff_impl_xorshift1024 g;
      teff_impl_xorshift1024_seed(&g, seeder);
      teff_impl_xorshift1024_store(&g, pool.engine, slot);
    }
    if (!leap(pool, &i)) return;
  }
}

TEFF_KERNEL void start_ranlux(teff_index i, teff_pool pool) {
  teff_impl_ranlux g;
  teff_impl_ranlux_init(&g, pool.engine, pool.seed, (uint64_t)i);
  teff_impl_ranlux_store(&g, pool.engine, teff_impl_pool_slot(pool, TEFF_RANLUX24, i));
}

TEFF_KERNEL void start_mtgp32(teff_index i, teff_pool pool) {
  teff_impl_mtgp32_seed(teff_impl_pool_slot(pool, TEFF_MTGP32, i));
}

TEFF_KERNEL void start_twister(teff_index i, teff_pool pool) {
  teff_impl_twister_seed(pool.engine, teff_impl_pool_slot(pool, TEFF_MT19937, i));
}

/* Jumps commute, so the host takes stream 0 to the offset, and the kernels jump from there. */
static teff_status launch_leaps(teff_pool pool, teff_range1 range, uint64_t offset) {
  pool.end = range.end;
  if (range.end - range.begin > LEAP) range.end = range.begin + LEAP;
  if (teff_impl_is_xorwow(pool.engine)) {
    teff_impl_xorwow g;
    teff_impl_xorwow_init(&g, pool.engine, pool.seed, 0);
    teff_impl_xorwow_skip(&g, pool.engine, offset);
    return teff_parallel_for(start_xorwow, range, pool, g);
  }
  if (teff_impl_is_mrg(pool.engine)) {
    const teff_impl_mrg g = teff_impl_mrg_pass(teff_impl_mrg_seed(pool.engine, pool.seed), pool.engine, 0, offset);
    return pool.engine == TEFF_MRG31K3P ? teff_parallel_for(start_mrg31k3p, range, pool, g)
                                        : teff_parallel_for(start_mrg32k3a, range, pool, g);
  }
  if (pool.engine != TEFF_LFSR113) return teff_parallel_for(start_xorshift, range, pool);
  teff_impl_lfsr113 g;
  teff_impl_lfsr113_init(&g, pool.engine, pool.seed, 0);
  teff_impl_lfsr113_skip(&g, pool.engine, offset);
  return teff_parallel_for(start_lfsr113, range, pool, g);
}

teff_status teff_impl_pool_launch_start(teff_pool pool, uint64_t offset, teff_stream *stream) {
  const teff_range1 all = teff_on(teff_range(pool.begin, pool.end), stream);
  if (teff_impl_is_ranlux(pool.engine)) return teff_parallel_for(start_ranlux, all, pool);
  if (pool.engine == TEFF_MTGP32) return teff_parallel_for(start_mtgp32, teff_with_block(all, 32), pool);
  if (teff_impl_is_twister(pool.engine)) return teff_parallel_for(start_twister, teff_with_block(all, 32), pool);
  if (pool.begin >= 0 || pool.end <= 0) return launch_leaps(pool, all, offset);
  /* Subsequences are unsigned, so the step from stream -1 to stream 0 is not one that a jump can make. */
  const teff_status status = launch_leaps(pool, teff_on(teff_range(pool.begin, 0), stream), offset);
  return status ? status : launch_leaps(pool, teff_on(teff_range(0, pool.end), stream), offset);
}
