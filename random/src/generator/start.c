/* Bringing a generator to a stream, and seeding its lanes, which waits until a fill needs them. */
#include "../pool_storage.h"
#include "state.h"

#include <teff/core/backend.h>
#include <teff/core/step.h>

/* Replaces a pool that is too small by one that has its tables, which no seed changes. */
static teff_status reserve(const char *call, const generator_state *g, teff_index count, teff_pool *pool) {
  pool->seed = g->seed;
  if (pool->end >= count) return TEFF_OK;
  teff_pool larger = {.engine = g->engine, .seed = g->seed, .end = count};
  teff_status status = teff_impl_pool_allocate(call, &larger);
  if (!status) status = teff_impl_pool_start_with_tables(call, larger);
  teff_impl_discard(status ? larger.impl_words : pool->impl_words);
  if (!status) *pool = larger;
  return status;
}

static teff_status start_lanes(const char *call, generator_state *g) {
  if (teff_impl_is_sobol(g->engine)) return reserve(call, g, g->dimensions, &g->lanes);
  g->ahead = 0;
  teff_status status = reserve(call, g, order_lanes(g->engine), &g->lanes);
  if (!status && order_is_narrow(g->engine)) status = reserve(call, g, order_lanes(g->engine), &g->spare);
  return status ? status : teff_impl_pool_launch_start(g->lanes, 4 * g->at.quad + g->at.phase, NULL);
}

static teff_status move_to_device(const char *call, generator_state *g, int device) {
  teff_impl_discard(g->table);
  g->table = NULL;
  g->poisson = (poisson_table){0};
  g->device = TEFF_IMPL_ANY_DEVICE; /* while the two pools may be apart */
  teff_status status = teff_impl_pool_move(call, &g->lanes);
  if (!status) status = teff_impl_pool_move(call, &g->spare);
  if (!status) g->device = device;
  return status;
}

teff_status teff_impl_generator_start(const char *call, generator_state *g, teff_impl_stream *stream) {
  teff_status status = teff_impl_generator_precede(call, g, stream);
  if (status) return status;
  g->last = stream->handle;
  const bool seeds = !g->started && !teff_impl_is_counter_based(g->engine);
  if (!g->lanes.impl_words && !g->table) g->device = stream->device;
  if (!seeds && g->device == stream->device) return TEFF_OK;

  TEFF_IMPL_HOOK(teff_impl_step_begin(TEFF_IMPL_STEP_CALL, call, stream->handle));
  teff_stream *const before = teff_impl_work_on(stream->handle);
  if (g->device != stream->device) status = move_to_device(call, g, stream->device);
  if (!status && seeds) status = start_lanes(call, g);
  teff_impl_thread_stream = before;
  if (!status) g->started = true;
  return teff_impl_step_done(status);
}

teff_status teff_generator_init(teff_generator *generator) {
  generator_state *const g = teff_impl_generator_find(__func__, generator);
  if (!g) return TEFF_ERROR_ARGUMENT;
  teff_impl_stream *stream = NULL;
  teff_status status = teff_impl_generator_ready(__func__, g, &stream);
  if (!status) status = teff_impl_generator_start(__func__, g, stream);
  return status ? status : teff_stream_fence(g->stream);
}
