/* Seeding a generator's lanes, which waits until a fill needs them. */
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
  if (!status && teff_impl_has_tables(g->engine)) status = teff_impl_pool_start_with_tables(call, larger);
  teff_impl_discard(status ? larger.impl_words : pool->impl_words);
  if (!status) *pool = larger;
  return status;
}

static teff_status start_lanes(const char *call, generator_state *g) {
  if (teff_impl_is_sobol(g->engine)) return reserve(call, g, g->dimensions, &g->lanes);
  teff_status status = reserve(call, g, order_lanes(g->engine), &g->lanes);
  if (!status && order_is_narrow(g->engine)) status = reserve(call, g, order_lanes(g->engine), &g->spare);
  return status ? status : teff_impl_pool_launch_start(g->lanes, 4 * g->at.quad + g->at.phase, g->stream);
}

teff_status teff_impl_generator_start(const char *call, generator_state *generator) {
  if (generator->started || teff_impl_is_counter_based(generator->engine)) return TEFF_OK;
  const teff_status status =
      TEFF_IMPL_STEP_OF(TEFF_IMPL_STEP_CALL, call, generator->stream, start_lanes(call, generator));
  generator->started = status == TEFF_OK;
  return status;
}

teff_status teff_generator_init(teff_generator *generator) {
  generator_state *const g = teff_impl_generator_find(__func__, generator);
  if (!g) return TEFF_ERROR_ARGUMENT;
  teff_status status = teff_impl_generator_ready(__func__, g);
  if (!status) status = teff_impl_generator_start(__func__, g);
  return status ? status : teff_stream_fence(g->stream);
}
