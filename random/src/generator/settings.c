/* Creating, setting and destroying generators. */
#include "../pool_storage.h"
#include "state.h"

#include <teff/core/backend.h>
#include <teff/core/handle.h>
#include <teff/core/node.h>

#include <inttypes.h>
#include <stdlib.h>

/* The engines that the paths serve. */
static bool has_order(teff_engine engine) {
  return engine <= TEFF_LFSR113 || teff_impl_is_sobol(engine) || order_has_rings(engine);
}

teff_status teff_impl_generator_check(const char *call, teff_status refusal, const generator_state *g) {
  const char *const name = teff_engine_name(g->engine);
  if (!name) return teff_impl_error(refusal, "%s: there is no engine %d", call, (int)g->engine);
  if (!has_order(g->engine))
    return teff_impl_error(refusal, "%s: %s has no bulk order; draw from it in a kernel", call, name);
  if (teff_impl_seed_is_dead(g->engine, g->seed, true))
    return teff_impl_error(refusal, "%s: the seed %" PRIu64 " leaves a recurrence of %s dead", call, g->seed, name);
  if (order_has_rings(g->engine) && g->offset)
    return teff_impl_error(refusal, "%s: %s cannot jump to the offset %" PRIu64, call, name, g->offset);
  const teff_index most = teff_impl_is_sobol(g->engine) ? TEFF_SOBOL_DIMENSIONS : 1;
  if (g->dimensions < 1 || g->dimensions > most)
    return teff_impl_error(refusal, "%s: %s cannot have %" PRId64 " dimensions; the least is 1 and the most %" PRId64,
                           call, name, g->dimensions, most);
  return TEFF_OK;
}

generator_state *teff_impl_generator_find(const char *call, const teff_generator *generator) {
  generator_state *const g = teff_impl_handle_find(TEFF_IMPL_HANDLE_GENERATOR, generator);
  if (!generator)
    teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: the generator is NULL", call);
  else if (!g)
    teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: %p is not a live generator", call, (const void *)generator);
  return g;
}

generator_state *teff_impl_generator_find_recorded(const char *call, const teff_generator *generator) {
  generator_state *const g = teff_impl_handle_find(TEFF_IMPL_HANDLE_GENERATOR, generator);
  if (!g)
    teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: the generator %p has been destroyed since the graph recorded this call",
                    call, (const void *)generator);
  return g;
}

teff_status teff_impl_generator_ready(const char *call, const generator_state *g, teff_impl_stream **stream) {
  const teff_status status = teff_impl_enter_stream(call, g->stream, stream);
  return status ? status : teff_impl_refuse_in_graph(call, g->stream);
}

teff_impl_stream *teff_impl_generator_recorder(const generator_state *g) {
  teff_impl_stream *const stream = teff_impl_find_stream(g->stream);
  return stream && stream->recording ? stream : NULL;
}

teff_status teff_impl_generator_refuse_recording(const char *call, const generator_state *g) {
  return teff_impl_generator_recorder(g) ? teff_impl_refuse_in_graph(call, g->stream) : TEFF_OK;
}

teff_status teff_impl_generator_new(const char *call, generator_state fields, teff_generator **generator) {
  const char *path = NULL;
  const teff_status status = teff_impl_generator_path(call, &path);
  if (status) return status;
  generator_state *const made = malloc(sizeof *made);
  teff_generator *const handle = made ? teff_impl_handle_open(TEFF_IMPL_HANDLE_GENERATOR, made) : NULL;
  if (!handle) {
    free(made);
    return teff_impl_error(TEFF_ERROR_MEMORY, "%s: out of host memory", call);
  }
  *made = fields;
  made->device = TEFF_IMPL_ANY_DEVICE;
  *generator = handle;
  return TEFF_OK;
}

teff_status teff_generator_create(teff_generator **generator, teff_engine engine) {
  if (!generator) return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: the pointer to the generator is NULL", __func__);
  const generator_state fields = {.engine = engine, .dimensions = 1};
  const teff_status status = teff_impl_generator_check(__func__, TEFF_ERROR_ARGUMENT, &fields);
  return status ? status : teff_impl_generator_new(__func__, fields, generator);
}

static teff_status check_destruction(const char *call, const generator_state *g) {
  const void *const memory = g->lanes.impl_words ? (const void *)g->lanes.impl_words : g->table;
  teff_status status = teff_impl_generator_refuse_recording(call, g);
  if (!status) status = teff_impl_refuse_while_recording(call);
  if (!status && memory) status = teff_impl_refuse_in_graph(call, g->stream);
  return status || !memory ? status : teff_impl_check_release(call, memory);
}

teff_status teff_generator_destroy(teff_generator *generator) {
  if (!generator) return TEFF_OK;
  generator_state *const g = teff_impl_generator_find(__func__, generator);
  if (!g) return TEFF_ERROR_ARGUMENT;
  teff_status status = check_destruction(__func__, g);
  if (status) return status;
  const void *const owned[] = {g->lanes.impl_words, g->spare.impl_words, g->table};
  free(teff_impl_handle_close(TEFF_IMPL_HANDLE_GENERATOR, generator));
  for (size_t i = 0; i < sizeof owned / sizeof *owned; ++i) {
    if (status)
      teff_impl_discard(owned[i]);
    else
      status = teff_impl_free(__func__, owned[i]);
  }
  return status;
}

/* Takes on the changed settings if they are valid, and goes back to the offset. */
static teff_status restart(const char *call, generator_state *g, generator_state changed) {
  const teff_status status = teff_impl_generator_check(call, TEFF_ERROR_ARGUMENT, &changed);
  if (status) return status;
  const uint64_t row = (uint64_t)row_units(changed.engine),
                 outputs = changed.offset / row * order_chunk(changed.engine);
  changed.at = (place){outputs / 4, outputs % 4, FILL_NONE, (teff_index)(changed.offset % row)};
  changed.started = false;
  *g = changed;
  return TEFF_OK;
}

/* A new seed or offset. A graph compares these bytes, so there is no padding. */
typedef struct {
  const char *call;
  teff_generator *generator;
  uint64_t is_seed, value;
} setting;

static generator_state with_setting(const generator_state *g, const setting *s) {
  generator_state changed = *g;
  *(s->is_seed ? &changed.seed : &changed.offset) = s->value;
  return changed;
}

static teff_status replay_setting(void *state, teff_impl_stream *stream) {
  (void)stream;
  const setting *const s = state;
  generator_state *const g = teff_impl_generator_find_recorded(s->call, s->generator);
  return g ? restart(s->call, g, with_setting(g, s)) : TEFF_ERROR_ARGUMENT;
}

static teff_status set(setting s) {
  generator_state *const g = teff_impl_generator_find(s.call, s.generator);
  if (!g) return TEFF_ERROR_ARGUMENT;
  const generator_state changed = with_setting(g, &s);
  teff_impl_stream *const recorder = teff_impl_generator_recorder(g);
  if (!recorder) return restart(s.call, g, changed);
  const teff_status status = teff_impl_generator_check(s.call, TEFF_ERROR_ARGUMENT, &changed);
  return status ? status : teff_impl_record_call(s.call, replay_setting, &s, sizeof s, recorder);
}

teff_status teff_generator_set_seed(teff_generator *generator, uint64_t seed) {
  return set((setting){__func__, generator, true, seed});
}

teff_status teff_generator_set_offset(teff_generator *generator, uint64_t offset) {
  return set((setting){__func__, generator, false, offset});
}

teff_status teff_generator_set_dimensions(teff_generator *generator, teff_index dimensions) {
  generator_state *const g = teff_impl_generator_find(__func__, generator);
  if (!g) return TEFF_ERROR_ARGUMENT;
  generator_state changed = *g;
  changed.dimensions = dimensions;
  const teff_status status = teff_impl_generator_refuse_recording(__func__, g);
  return status ? status : restart(__func__, g, changed);
}

teff_status teff_generator_set_stream(teff_generator *generator, teff_stream *stream) {
  generator_state *const g = teff_impl_generator_find(__func__, generator);
  if (!g) return TEFF_ERROR_ARGUMENT;
  teff_impl_stream *found = NULL;
  teff_status status = teff_impl_enter_stream(__func__, stream, &found);
  if (status || stream == g->stream) return status;
  status = teff_impl_refuse_in_graph(__func__, stream);
  if (!status) status = teff_impl_refuse_in_graph(__func__, g->stream);
  /* Now and not at the next fill, as the old stream may be captured by then. */
  if (!status) status = teff_impl_generator_precede(__func__, g, found);
  if (status) return status;
  g->stream = stream;
  if (g->last) g->last = found->handle;
  return TEFF_OK;
}

teff_status teff_generator_simd(const char **name) {
  if (!name) return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: the pointer to the name is NULL", __func__);
  return teff_impl_generator_path(__func__, name);
}

/* A stream that has been destroyed was waited for. One that is being captured would draw the other into its graph. */
teff_status teff_impl_generator_precede(const char *call, const generator_state *g, teff_impl_stream *stream) {
  teff_impl_stream *const last = g->last && g->last != stream->handle ? teff_impl_find_stream(g->last) : NULL;
  if (!last) return TEFF_OK;
  const teff_status status = teff_impl_refuse_capture(call, last);
  return status ? status : teff_impl_backend_order_streams(call, stream, last);
}
