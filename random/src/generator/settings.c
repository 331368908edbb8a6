/* Creating, setting and destroying generators. */
#include "../pool_storage.h"
#include "state.h"

#include <teff/core/backend.h>

#include <inttypes.h>
#include <stdlib.h>

static teff_status check_settings(const char *call, teff_status refusal, const teff_generator *g) {
  const char *const name = teff_engine_name(g->engine);
  if (!name) return teff_impl_error(refusal, "%s: there is no engine %d", call, (int)g->engine);
  if (teff_impl_is_ranlux(g->engine) || teff_impl_is_xorshift(g->engine))
    return teff_impl_error(refusal, "%s: %s has no bulk order; draw from it in a kernel", call, name);
  if (teff_impl_seed_is_dead(g->engine, g->seed))
    return teff_impl_error(refusal, "%s: the seed %" PRIu64 " leaves a recurrence of %s dead", call, g->seed, name);
  if (g->engine == TEFF_MTGP32 && g->offset)
    return teff_impl_error(refusal, "%s: mtgp32 cannot jump to the offset %" PRIu64, call, g->offset);
  const teff_index most = teff_impl_is_sobol(g->engine) ? TEFF_SOBOL_DIMENSIONS : 1;
  if (g->dimensions < 1 || g->dimensions > most)
    return teff_impl_error(refusal, "%s: %s cannot have %" PRId64 " dimensions; the least is 1 and the most %" PRId64,
                           call, name, g->dimensions, most);
  return TEFF_OK;
}

static teff_status refuse_null(const char *call) {
  return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: the generator is NULL", call);
}

teff_status teff_impl_generator_check(const char *call, const teff_generator *generator) {
  return generator ? teff_impl_check_stream(call, generator->stream) : refuse_null(call);
}

teff_status teff_impl_generator_new(const char *call, teff_status refusal, teff_generator fields,
                                    teff_generator **generator) {
  if (!generator) return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: the pointer to the generator is NULL", call);
  const char *path = NULL;
  teff_status status = check_settings(call, refusal, &fields);
  if (!status) status = teff_impl_generator_path(call, &path);
  if (status) return status;
  teff_generator *const made = malloc(sizeof *made);
  if (!made) return teff_impl_error(TEFF_ERROR_MEMORY, "%s: out of host memory", call);
  *made = fields;
  *generator = made;
  return TEFF_OK;
}

teff_status teff_generator_create(teff_generator **generator, teff_engine engine) {
  const teff_generator fields = {.engine = engine, .dimensions = 1};
  return teff_impl_generator_new(__func__, TEFF_ERROR_ARGUMENT, fields, generator);
}

teff_status teff_generator_destroy(teff_generator *generator) {
  if (!generator) return TEFF_OK;
  const void *const owned[] = {generator->lanes.impl_words, generator->spare.impl_words, generator->entries};
  teff_status status = TEFF_OK;
  for (size_t i = 0; i < sizeof owned / sizeof *owned; ++i) {
    const teff_status freed = teff_free(owned[i]);
    if (!status) status = freed;
  }
  free(generator);
  return status;
}

/* Takes on the changed settings if they are valid, and goes back to the offset. */
static teff_status restart(const char *call, teff_generator *generator, teff_generator changed) {
  const teff_status status = check_settings(call, TEFF_ERROR_ARGUMENT, &changed);
  if (status) return status;
  const uint64_t row = (uint64_t)row_units(changed.engine),
                 outputs = changed.offset / row * order_chunk(changed.engine);
  changed.at = (place){outputs / 4, outputs % 4, FILL_NONE, (teff_index)(changed.offset % row)};
  changed.started = false;
  *generator = changed;
  return TEFF_OK;
}

teff_status teff_generator_set_seed(teff_generator *generator, uint64_t seed) {
  if (!generator) return refuse_null(__func__);
  teff_generator changed = *generator;
  changed.seed = seed;
  return restart(__func__, generator, changed);
}

teff_status teff_generator_set_offset(teff_generator *generator, uint64_t offset) {
  if (!generator) return refuse_null(__func__);
  teff_generator changed = *generator;
  changed.offset = offset;
  return restart(__func__, generator, changed);
}

teff_status teff_generator_set_dimensions(teff_generator *generator, teff_index dimensions) {
  if (!generator) return refuse_null(__func__);
  teff_generator changed = *generator;
  changed.dimensions = dimensions;
  return restart(__func__, generator, changed);
}

teff_status teff_generator_set_stream(teff_generator *generator, teff_stream *stream) {
  if (!generator) return refuse_null(__func__);
  teff_status status = teff_impl_check_stream(__func__, stream);
  /* Destroying the old stream has waited for it. */
  if (!status && stream != generator->stream && teff_impl_stream_is_live(generator->stream))
    status = teff_stream_wait(stream, generator->stream);
  if (!status) generator->stream = stream;
  return status;
}

teff_status teff_generator_simd(const char **name) {
  if (!name) return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: the pointer to the name is NULL", __func__);
  return teff_impl_generator_path(__func__, name);
}
