/* Saving pools to host memory and loading them, in one format for all backends. docs/reference/pools.md describes
   it. */
#ifndef TEFF_RANDOM_CHECKPOINT_H
#define TEFF_RANDOM_CHECKPOINT_H

#include <teff/random/pool.h>

/* How much of a checkpoint teff_pool_inspect needs. */
#define TEFF_POOL_HEADER_BYTES 52

/* A checkpoint in host memory. */
typedef struct teff_checkpoint {
  const void *buffer;
  size_t bytes;
} teff_checkpoint;

/* What a checkpoint's header says. `bytes` is the size of the whole checkpoint. */
typedef struct teff_pool_info {
  teff_engine engine;
  uint64_t seed;
  teff_index begin, end;
  size_t bytes;
} teff_pool_info;

TEFF_IMPL_BEGIN_C

/* The size of the pool's checkpoint, or 0 for a zeroed handle. */
size_t teff_pool_bytes(teff_pool pool);

/* Waits for all work, then writes the checkpoint. `bytes` is the buffer's size. */
teff_status teff_pool_save(teff_pool pool, void *buffer, size_t bytes);

/* Creates a pool of all the streams in the checkpoint. Bytes past its end are ignored. */
teff_status teff_pool_load(teff_pool *pool, const void *buffer, size_t bytes);

/* Creates a pool of some of them. */
teff_status teff_pool_load_range(teff_pool *pool, const void *buffer, size_t bytes, teff_range1 range);

/* Creates a pool from checkpoints of one engine and seed, given in any order, that together hold each stream of the
   range once. */
teff_status teff_pool_load_parts(teff_pool *pool, const teff_checkpoint *parts, size_t count, teff_range1 range);

/* Checks and reads only the header, so that a rank can find the files that it needs. */
teff_status teff_pool_inspect(teff_pool_info *info, const void *buffer, size_t bytes);

TEFF_IMPL_END_C

#endif
