/* A pool's device memory, as creating, saving and loading use it. `call` names the caller in error messages. */
#ifndef TEFF_RANDOM_POOL_STORAGE_H
#define TEFF_RANDOM_POOL_STORAGE_H

#include <teff/core/context.h>
#include <teff/random/pool.h>

TEFF_IMPL_BEGIN_C

/* The engine exists. */
teff_impl_pooling teff_impl_pooling_of(teff_engine engine);
bool teff_impl_seed_is_dead(teff_engine engine, uint64_t seed, bool with_stream_0);

/* Pools are allocated, started and copied on the thread's default stream. This makes `stream` that, unless it is NULL,
   and gives what to put back in teff_impl_thread_stream. */
static inline teff_stream *teff_impl_work_on(teff_stream *stream) {
  teff_stream *const before = teff_impl_thread_stream;
  if (stream) teff_impl_thread_stream = stream;
  return before;
}

/* Gives zeroed memory to a pool whose other fields are set and valid. */
teff_status teff_impl_pool_allocate(const char *call, teff_pool *pool);

/* Starts the streams on the host, if their slots end in tables. */
teff_status teff_impl_pool_start_with_tables(const char *call, teff_pool pool);

/* Both call `visit` on a host copy of each slot in order, and copy from the device before or to it after. */
typedef void (*teff_impl_slot_visitor)(teff_engine engine, teff_impl_slot slot, void *context);
teff_status teff_impl_pool_read(const char *call, teff_pool pool, teff_impl_slot_visitor visit, void *context);
teff_status teff_impl_pool_write(const char *call, teff_pool pool, teff_impl_slot_visitor visit, void *context);

/* Sets a user's pool to `made`, on the stream's device. `visit` writes its slots, or is NULL for new streams. */
teff_status teff_impl_pool_make(const char *call, teff_pool *pool, teff_pool made, teff_stream *handle,
                                teff_impl_slot_visitor visit, void *context);

/* Starts the streams of an engine that LEAPS or SEEDS, and does not wait. Slots have any tables already. `offset` is 0
   unless the engine leaps from stream 0 to the others, which then start that many outputs in. */
teff_status teff_impl_pool_launch_start(teff_pool pool, uint64_t offset, teff_stream *stream);

/* Copies the pool to the default stream's device, in that stream's order, and frees the old memory. */
teff_status teff_impl_pool_move(const char *call, teff_pool *pool);

teff_status teff_impl_pool_load(const char *call, teff_pool *pool, const void *buffer, size_t bytes);

TEFF_IMPL_END_C

#endif
