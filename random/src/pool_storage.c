#include "pool_storage.h"

#include <teff/core/backend.h>
#include <teff/core/memory.h>
#include <teff/core/step.h>
#include <teff/random/checkpoint.h>

#include <stdlib.h>

/* Copies pass through a host buffer of at most this size, however large the pool. */
enum { BATCH_BYTES = 4 << 20 };

teff_index teff_impl_stream_limit(teff_engine engine) {
  if (teff_impl_is_sobol(engine)) return TEFF_SOBOL_DIMENSIONS;
  switch (engine) {
  case TEFF_MTGP32: return TEFF_MTGP32_PARAMETER_SETS;
  case TEFF_THREEFRY2X32_20:
  case TEFF_LFSR113:
  case TEFF_RANLUXCL: return (teff_index)1 << 32;
  case TEFF_MRG32K3A_CURAND: return (teff_index)1 << 51;
  /* From here on the seeding generator has come round. */
  case TEFF_XORSHIFT64: return ((teff_index)1 << 62) - 1;
  case TEFF_XORSHIFT1024: return ((teff_index)1 << 58) - 1;
  default: return 0;
  }
}

bool teff_impl_seed_is_dead(teff_engine engine, uint64_t seed) {
  if (!teff_impl_is_mrg(engine)) return false;
  const teff_impl_mrg g = teff_impl_mrg_seed(engine, seed);
  return teff_impl_mrg_dead(g.x) || teff_impl_mrg_dead(g.y);
}

static size_t tile_bytes(teff_engine engine) {
  return TEFF_IMPL_POOL_TILE * sizeof(uint32_t) * (size_t)teff_impl_slot_words(engine);
}

static teff_index tiles_for(teff_index streams) {
  return streams / TEFF_IMPL_POOL_TILE + (streams % TEFF_IMPL_POOL_TILE != 0);
}

/* The layout of a pool's memory depends on the backend, and that of its checkpoint does not. */
static teff_status save_for_trace(const void *pool, void *buffer, size_t bytes) {
  _Static_assert(sizeof(teff_pool) <= TEFF_IMPL_HANDLE_BYTES, "a trace keeps a copy of the handle");
  return teff_pool_save(*(const teff_pool *)pool, buffer, bytes);
}

void teff_impl_pool_trace(teff_pool pool) {
  TEFF_IMPL_HOOK(teff_impl_trace_as(pool.impl_words, save_for_trace, teff_pool_bytes(pool), &pool, sizeof pool));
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

bool teff_impl_has_tables(teff_engine engine) { return teff_impl_is_sobol(engine) || engine == TEFF_MTGP32; }

void teff_impl_start_with_tables(teff_engine engine, teff_impl_slot slot) {
  if (engine == TEFF_MTGP32)
    teff_impl_mtgp32_start(slot);
  else
    teff_impl_sobol_start(engine, slot);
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

static void start_slot(teff_engine engine, teff_impl_slot slot, void *unused) {
  (void)unused;
  teff_impl_start_with_tables(engine, slot);
}

teff_status teff_impl_pool_start_with_tables(const char *call, teff_pool pool) {
  return transfer(call, pool, true, start_slot, NULL);
}
