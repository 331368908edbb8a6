#include "fill.h"

#include <teff/teff.h>

#define DEFINE_KERNEL(type, id, ...)                                                                        \
  TEFF_KERNEL void fill_##type(teff_index i, teff_pool pool, teff_index rows, bool wide, uint32_t *words) { \
    const teff_index streams = pool.end - pool.begin;                                                       \
    type g;                                                                                                 \
    teff_pool_get(pool, i, &g);                                                                             \
    for (teff_index row = 0; row < rows; row += 1 + wide) {                                                 \
      const uint64_t x = wide ? teff_rng_u64(&g) : teff_rng_u32(&g);                                        \
      words[row * streams + (i - pool.begin)] = (uint32_t)x;                                                \
      if (wide) words[(row + 1) * streams + (i - pool.begin)] = (uint32_t)(x >> 32);                        \
    }                                                                                                       \
    teff_pool_put(pool, i, &g);                                                                             \
  }

TEFF_IMPL_ENGINES(DEFINE_KERNEL)

#define LAUNCH(type, id, ...) \
  case id: return teff_parallel_for(fill_##type, teff_range(pool.begin, pool.end), pool, rows, wide, words);

teff_status fill_rows(teff_pool pool, teff_index rows, bool wide, uint32_t *words) {
  switch (pool.engine) {
    TEFF_IMPL_ENGINES(LAUNCH)
  default: return TEFF_ERROR_ARGUMENT;
  }
}
