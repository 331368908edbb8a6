#ifndef TEFF_TOOLS_STREAM_FILL_H
#define TEFF_TOOLS_STREAM_FILL_H

#include <teff/random/pool.h>

TEFF_IMPL_BEGIN_C

/* Writes `rows` rows to device memory, each holding the next 32-bit word of every stream of the pool. If `wide`, rows
   come in pairs: the low and the high halves of teff_rng_u64. */
teff_status fill_rows(teff_pool pool, teff_index rows, bool wide, uint32_t *words);

TEFF_IMPL_END_C

#endif
