/* Creating and destroying pools. */
#include "pool_storage.h"

#include <teff/core/backend.h>
#include <teff/core/step.h>
#include <teff/core/stream.h>
#include <teff/random/checkpoint.h>

#include <inttypes.h>

static teff_status check_range(teff_pool pool) {
  const teff_index limit = teff_impl_pooling_of(pool.engine).streams;
  teff_index count;
  if (pool.end < pool.begin || __builtin_sub_overflow(pool.end, pool.begin, &count))
    return teff_impl_error(TEFF_ERROR_ARGUMENT, "teff_pool_create: the range [%" PRId64 ", %" PRId64 ") %s", pool.begin,
                           pool.end, pool.end < pool.begin ? "ends before it begins" : "is too long");
  if (limit && count && (pool.begin < 0 || pool.end > limit))
    return teff_impl_error(TEFF_ERROR_ARGUMENT,
                           "teff_pool_create: the range [%" PRId64 ", %" PRId64 ") has the stream %" PRId64
                           ", but the streams of %s are 0 to %" PRId64,
                           pool.begin, pool.end, pool.begin < 0 ? pool.begin : pool.end - 1,
                           teff_engine_name(pool.engine), limit - 1);
  return TEFF_OK;
}

/* Like new memory, a new pool is ready for work on any stream. */
static teff_status start(teff_pool pool) {
  if (teff_impl_is_counter_based(pool.engine)) return TEFF_OK;
  if (teff_impl_pooling_of(pool.engine).start) return teff_impl_pool_start_with_tables("teff_pool_create", pool);
  const teff_status status = teff_impl_pool_launch_start(pool, 0, NULL);
  return status ? status : teff_stream_fence(NULL);
}

/* The layout of a pool's memory depends on the backend, and that of its checkpoint does not. */
static teff_status save_for_trace(const void *pool, void *buffer, size_t bytes) {
  _Static_assert(sizeof(teff_pool) <= TEFF_IMPL_HANDLE_BYTES, "a trace keeps a copy of the handle");
  return teff_pool_save(*(const teff_pool *)pool, buffer, bytes);
}

teff_status teff_impl_pool_make(const char *call, teff_pool *pool, teff_pool made, teff_stream *handle,
                                teff_impl_slot_visitor visit, void *context) {
  teff_impl_stream *stream = NULL;
  teff_status status = teff_impl_name_stream(call, handle, &stream);
  if (status) return status;
  TEFF_IMPL_HOOK(teff_impl_step_begin(TEFF_IMPL_STEP_CALL, call, handle));
  teff_stream *const before = teff_impl_work_on(handle);
  status = teff_impl_pool_allocate(call, &made);
  if (!status) status = visit ? teff_impl_pool_write(call, made, visit, context) : start(made);
  teff_impl_thread_stream = before;
  if (status) {
    teff_impl_discard(made.impl_words);
  } else {
    TEFF_IMPL_HOOK(teff_impl_trace_as(made.impl_words, save_for_trace, teff_pool_bytes(made), &made, sizeof made));
    *pool = made;
  }
  return teff_impl_step_done(status);
}

teff_status teff_pool_create(teff_pool *pool, teff_engine engine, uint64_t seed, teff_range1 range) {
  if (!pool) return teff_impl_error(TEFF_ERROR_ARGUMENT, "teff_pool_create: the pool's pointer is NULL");
  if (!teff_engine_name(engine))
    return teff_impl_error(TEFF_ERROR_ARGUMENT, "teff_pool_create: there is no engine %d", (int)engine);
  const teff_pool created = {.engine = engine, .seed = seed, .begin = range.begin, .end = range.end};
  const teff_status status = check_range(created);
  if (status) return status;
  if (teff_impl_seed_is_dead(engine, seed, range.begin <= 0 && range.end > 0))
    return teff_impl_error(TEFF_ERROR_ARGUMENT, "teff_pool_create: the seed %" PRIu64 " leaves a recurrence of %s dead",
                           seed, teff_engine_name(engine));
  return teff_impl_pool_make(__func__, pool, created, range.stream, NULL, NULL);
}

teff_status teff_pool_destroy(teff_pool *pool) {
  if (!pool) return teff_impl_error(TEFF_ERROR_ARGUMENT, "teff_pool_destroy: the pool's pointer is NULL");
  return teff_impl_destroy_handle(__func__, "pool", pool->impl_words, pool->impl_serial, pool, sizeof *pool);
}
