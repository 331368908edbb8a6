/* Version 1 of the generator checkpoint: the settings and the place. Rings cannot jump to a place, so a checkpoint of
   their pool follows. */
#include "../format.h"
#include "../pool_storage.h"
#include "state.h"

#include <teff/core/backend.h>
#include <teff/core/step.h>
#include <teff/random/checkpoint.h>

#include <inttypes.h>

/* Where the header's fields start, after the magic and the version. */
enum {
  AT_ENGINE = 12,
  AT_SEED = 16,
  AT_OFFSET = 24,
  AT_QUAD = 32,
  AT_PHASE = 40,
  AT_KIND = 44,
  AT_FIRST = 48,
  AT_DIMENSIONS = 52,
  HEADER_BYTES = 60
};

static const teff_impl_format format = {"generator", "TEFFGENR", 1, HEADER_BYTES};

static size_t checkpoint_bytes(teff_engine engine) {
  if (!order_has_rings(engine)) return HEADER_BYTES;
  const size_t words = (size_t)teff_impl_pooling_of(engine).saved_words;
  return HEADER_BYTES + TEFF_POOL_HEADER_BYTES + sizeof(uint32_t) * words * order_lanes(engine);
}

size_t teff_generator_bytes(const teff_generator *generator) {
  const generator_state *const g = generator ? teff_impl_generator_find(__func__, generator) : NULL;
  return g ? checkpoint_bytes(g->engine) : 0;
}

/* Lanes that have been started outlast the generator's stream. */
static teff_status save_lanes(const char *call, generator_state *g, void *buffer, size_t bytes) {
  teff_impl_stream *stream = NULL;
  const bool needs_no_stream = g->started && !teff_impl_find_stream(g->stream);
  teff_status status = needs_no_stream ? TEFF_OK : teff_impl_generator_ready(call, g, &stream);
  if (!status) status = teff_impl_refuse_while_recording(call);
  if (!status && !g->started) status = teff_impl_generator_start(call, g, stream);
  if (!status) teff_impl_generator_rewind(g);
  return status ? status : TEFF_IMPL_STEP(call, teff_pool_save(g->lanes, buffer, bytes));
}

teff_status teff_generator_save(teff_generator *generator, void *buffer, size_t bytes) {
  generator_state *const g = teff_impl_generator_find(__func__, generator);
  if (!g) return TEFF_ERROR_ARGUMENT;
  if (!buffer) return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: the buffer is NULL", __func__);
  const size_t needed = checkpoint_bytes(g->engine);
  if (bytes < needed)
    return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: the buffer has %zu bytes, but the generator needs %zu", __func__,
                           bytes, needed);
  uint8_t *const header = buffer;
  teff_status status = teff_impl_generator_refuse_recording(__func__, g);
  if (!status && order_has_rings(g->engine))
    status = save_lanes(__func__, g, header + HEADER_BYTES, needed - HEADER_BYTES);
  if (status) return status;
  write32(header + AT_ENGINE, g->engine);
  write64(header + AT_SEED, g->seed);
  write64(header + AT_OFFSET, g->offset);
  write64(header + AT_QUAD, g->at.quad);
  write32(header + AT_PHASE, g->at.phase);
  write32(header + AT_KIND, g->at.kind);
  write32(header + AT_FIRST, (uint32_t)g->at.first);
  write32(header + AT_DIMENSIONS, (uint32_t)g->dimensions);
  teff_impl_seal_header(format, header);
  return TEFF_OK;
}

/* A checksum stops accidents. This keeps a faulty writer's place from sending a fill out of bounds. */
static teff_status check_place(const char *call, const generator_state *g) {
  const place at = g->at;
  if (at.kind <= FILL_DISCRETE && at.phase < (order_chunk(g->engine) > 1 ? 1 : 4) &&
      at.first < row_units(g->engine) * (at.kind == FILL_NONE ? 1 : unit_values(g->engine, at.kind)))
    return TEFF_OK;
  return teff_impl_error(TEFF_ERROR_FORMAT,
                         "%s: the checkpoint claims an impossible place: phase %" PRIu32 ", kind %u and value %" PRId64,
                         call, at.phase, (unsigned)at.kind, at.first);
}

static teff_status load_lanes(const char *call, generator_state *g, const uint8_t *buffer, size_t bytes) {
  const size_t needed = checkpoint_bytes(g->engine);
  if (bytes < needed)
    return teff_impl_error(TEFF_ERROR_FORMAT,
                           "%s: the checkpoint is truncated: %s has %zu bytes, but the buffer has %zu", call,
                           teff_engine_name(g->engine), needed, bytes);
  const teff_status status = teff_impl_pool_load(call, &g->lanes, buffer + HEADER_BYTES, needed - HEADER_BYTES);
  g->started = true;
  const teff_pool lanes = g->lanes;
  if (status ||
      (lanes.engine == g->engine && lanes.seed == g->seed && lanes.begin == 0 && lanes.end == order_lanes(g->engine)))
    return status;
  return teff_impl_error(TEFF_ERROR_FORMAT,
                         "%s: the checkpoint's lanes are those of another generator, %s with seed %" PRIu64, call,
                         teff_engine_name(lanes.engine), lanes.seed);
}

teff_status teff_generator_load(teff_generator **generator, const void *buffer, size_t bytes) {
  if (!generator) return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: the pointer to the generator is NULL", __func__);
  const uint8_t *const header = buffer;
  teff_status status = teff_impl_check_header(__func__, format, header, bytes);
  if (status) return status;
  generator_state fields = {.engine = (teff_engine)read32(header + AT_ENGINE),
                            .seed = read64(header + AT_SEED),
                            .offset = read64(header + AT_OFFSET),
                            .dimensions = read32(header + AT_DIMENSIONS),
                            .at = {read64(header + AT_QUAD), read32(header + AT_PHASE),
                                   (fill_kind)read32(header + AT_KIND), read32(header + AT_FIRST)}};
  status = teff_impl_generator_check(__func__, TEFF_ERROR_FORMAT, &fields);
  if (!status) status = check_place(__func__, &fields);
  if (!status && order_has_rings(fields.engine))
    status = TEFF_IMPL_STEP(__func__, load_lanes(__func__, &fields, header, bytes));
  if (!status) status = teff_impl_generator_new(__func__, fields, generator);
  if (status) teff_impl_discard(fields.lanes.impl_words);
  return status;
}
