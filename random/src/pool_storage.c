#include "pool_storage.h"

#include <teff/core/backend.h>
#include <teff/core/memory.h>
#include <teff/core/step.h>

#include <stdlib.h>

/* Copies pass through a host buffer of at most this size, however large the pool. */
enum { BATCH_BYTES = 4 << 20 };

#define POOLING(T, id, n, a, ...) [id] = teff_impl_##a##_pooling,

teff_impl_pooling teff_impl_pooling_of(teff_engine engine) {
  static void (*const setters[])(teff_engine, teff_impl_pooling *) = {TEFF_IMPL_ENGINE_LIST(POOLING)};
  teff_impl_pooling pooling = {.saved_words = teff_impl_slot_words(engine)};
  setters[engine](engine, &pooling);
  return pooling;
}

bool teff_impl_seed_is_dead(teff_engine engine, uint64_t seed, bool with_stream_0) {
  const teff_impl_pooling pooling = teff_impl_pooling_of(engine);
  return pooling.is_dead && pooling.is_dead(engine, seed, with_stream_0);
}

static size_t tile_bytes(teff_engine engine) {
  return TEFF_IMPL_POOL_TILE * sizeof(uint32_t) * (size_t)teff_impl_slot_words(engine);
}

static teff_index tiles_for(teff_index streams) {
  return streams / TEFF_IMPL_POOL_TILE + (streams % TEFF_IMPL_POOL_TILE != 0);
}

/* Starting and loading write in orders of their own, so it is the zeroing that puts each page of a CPU's pool near the
   thread that will use it. */
teff_status teff_impl_pool_allocate(const char *call, teff_pool *pool) {
  teff_status status = teff_impl_refuse_in_graph(call, NULL);
  if (status) return status;
  void *words = NULL;
  TEFF_IMPL_HOOK(teff_impl_label_allocations("pool"));
  status =
      teff_impl_allocate(call, tiles_for(pool->end - pool->begin), tile_bytes(pool->engine), TEFF_DEVICE, true, &words);
  TEFF_IMPL_HOOK(teff_impl_label_allocations(""));
  pool->impl_words = words;
  if (!status) pool->impl_serial = teff_impl_serial_of(words);
  return status;
}

teff_status teff_impl_pool_move(const char *call, teff_pool *pool) {
  teff_impl_allocation owner;
  if (!teff_impl_find_allocation(pool->impl_words, &owner) || owner.device == teff_impl_find_stream(NULL)->device)
    return TEFF_OK;
  teff_pool moved = *pool;
  teff_status status = teff_impl_pool_allocate(call, &moved);
  if (status) return status;
  status = teff_copy_async(moved.impl_words, pool->impl_words, owner.bytes, NULL);
  teff_impl_discard(status ? moved.impl_words : pool->impl_words);
  if (!status) *pool = moved;
  return status;
}

static teff_status transfer(const char *call, teff_pool pool, bool write, teff_impl_slot_visitor visit, void *context) {
  if (pool.begin == pool.end) return TEFF_OK;
  const size_t tile = tile_bytes(pool.engine);
  const teff_index most = (teff_index)(BATCH_BYTES / tile) * TEFF_IMPL_POOL_TILE;
  const teff_index capacity = pool.end - pool.begin < most ? pool.end - pool.begin : most;
  teff_pool batch = pool;
  batch.impl_words = calloc((size_t)tiles_for(capacity), tile);
  if (!batch.impl_words) return teff_impl_error(TEFF_ERROR_MEMORY, "%s: out of host memory", call);

  teff_status status = TEFF_OK;
  for (; !status && batch.begin < pool.end; batch.begin = batch.end) {
    batch.end = pool.end - batch.begin < capacity ? pool.end : batch.begin + capacity;
    uint32_t *const device = teff_impl_pool_slot(pool, pool.engine, batch.begin).words;
    const size_t bytes = (size_t)tiles_for(batch.end - batch.begin) * tile;
    if (!write) status = teff_copy(batch.impl_words, device, bytes);
    for (teff_index i = batch.begin; i < batch.end && !status; ++i)
      visit(pool.engine, teff_impl_pool_slot(batch, pool.engine, i), context);
    if (write) status = teff_copy(device, batch.impl_words, bytes);
  }
  free(batch.impl_words);
  return status;
}

teff_status teff_impl_pool_read(const char *call, teff_pool pool, teff_impl_slot_visitor visit, void *context) {
  return transfer(call, pool, false, visit, context);
}

teff_status teff_impl_pool_write(const char *call, teff_pool pool, teff_impl_slot_visitor visit, void *context) {
  return transfer(call, pool, true, visit, context);
}

static void start_slot(teff_engine engine, teff_impl_slot slot, void *pooling) {
  ((const teff_impl_pooling *)pooling)->start(engine, slot);
}

teff_status teff_impl_pool_start_with_tables(const char *call, teff_pool pool) {
  teff_impl_pooling pooling = teff_impl_pooling_of(pool.engine);
  return pooling.start ? transfer(call, pool, true, start_slot, &pooling) : TEFF_OK;
}
