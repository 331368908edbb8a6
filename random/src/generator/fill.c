/* The fills: their checks, and how each moves the generator on. */
#include "state.h"

#include <teff/core/array.h>
#include <teff/core/backend.h>
#include <teff/core/node.h>
#include <teff/core/step.h>

#include <inttypes.h>
#include <string.h>

/* Runs the job from the generator's place, and moves that past it. */
static teff_status run(generator_state *g, fill_job *job) {
  const teff_index row = row_units(g->engine) * unit_values(g->engine, job->kind), end = job->first + job->count;
  job->engine = g->engine;
  job->seed = g->seed;
  job->quad = g->at.quad;
  job->phase = g->at.phase;
  job->lanes = g->lanes;
  job->next = order_is_narrow(g->engine) ? g->spare : g->lanes;
  job->rows = row == 1 ? end : end / row;
  job->stream = g->last;
  if (teff_impl_is_sobol(g->engine)) job->lanes.end = g->dimensions;

  const bool has_state = !teff_impl_is_counter_based(g->engine) && !teff_impl_is_sobol(g->engine);
  const teff_index rest = end - job->rows * row;
  job->ahead = g->ahead;
  job->next_ahead = has_state ? teff_impl_generator_ahead(job, rest) : 0;
  const teff_status status = job->count || has_state ? teff_impl_generator_run(job) : TEFF_OK;
  if (status) return status;
  if (job->rows && order_is_narrow(g->engine)) {
    g->spare = job->lanes;
    g->lanes = job->next;
  }
  const uint64_t outputs = job->phase + (uint64_t)job->rows * order_chunk(g->engine) * unit_width(g->engine, job->kind);
  g->at = (place){job->quad + outputs / 4, outputs % 4, job->kind, rest};
  g->ahead = job->next_ahead;
  return TEFF_OK;
}

/* Another kind drops what is left of the unit, and another width what is left of the row. */
static teff_status change_kind(generator_state *g, fill_kind kind) {
  const teff_engine engine = g->engine;
  const fill_kind old = g->at.kind == FILL_NONE ? FILL_UNIFORM_F32 : g->at.kind; /* an offset counts outputs */
  const teff_index values = unit_values(engine, old), units = (g->at.first + values - 1) / values;
  if (units == 0 || (units < row_units(engine) && unit_width(engine, old) == unit_width(engine, kind))) {
    g->at.first = units * unit_values(engine, kind);
    g->at.kind = kind;
    return TEFF_OK;
  }
  const fill_kind plain[] = {FILL_UNIFORM_F32, FILL_NORMAL_F32, FILL_NORMAL_F64}; /* by width; these need no table */
  const fill_kind stand_in = plain[unit_width(engine, old) / 2];
  return run(g, &(fill_job){.kind = stand_in, .first = row_units(engine) * unit_values(engine, stand_in)});
}

/* A fill's arguments. */
typedef struct {
  const char *call;
  teff_generator *generator;
  fill_kind kind;
  void *out;
  teff_index count;
  fill_parameters parameters;
} request;

static teff_status check_output(const request *r, const teff_impl_stream *stream) {
  const size_t bytes = value_bytes(r->kind);
  if ((uintptr_t)r->out % bytes)
    return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: the output array at %p is not aligned to %zu bytes", r->call,
                           r->out, bytes);
  return teff_impl_check_array(r->call, (teff_impl_array){"output", r->out, r->count, bytes}, stream);
}

static teff_status check_table(const char *call, teff_discrete table, const teff_impl_stream *stream) {
  teff_impl_allocation owner;
  const teff_status status = teff_impl_refuse_stale(call, "distribution", table.impl_table, table.impl_serial);
  if (status || !teff_impl_find_allocation(table.impl_table, &owner)) return status;
  return teff_impl_check_device(call, "distribution", owner.device, stream);
}

/* What may change between a recording and its replay. */
static teff_status check_fit(const request *r, const generator_state *g, const teff_impl_stream *stream) {
  if (g->dimensions > 1 && r->count % g->dimensions)
    return teff_impl_error(TEFF_ERROR_ARGUMENT,
                           "%s: the count %" PRId64 " is not a multiple of the %" PRId64 " dimensions", r->call,
                           r->count, g->dimensions);
  return r->kind == FILL_DISCRETE ? check_table(r->call, r->parameters.discrete, stream) : TEFF_OK;
}

static teff_status serve(const request *r, generator_state *g, teff_impl_stream *stream) {
  fill_job job; /* `run` sets the rest, and zeroing it first would show in a short fill */
  job.kind = r->kind;
  job.out = r->out;
  job.count = g->dimensions > 1 ? r->count / g->dimensions : r->count;
  job.parameters = r->parameters;
  teff_status status = teff_impl_generator_start(r->call, g, stream);
  if (!status && r->kind == FILL_POISSON) status = teff_impl_generator_poisson(g, r->count, &job.parameters);
  if (!status && r->kind != g->at.kind) status = change_kind(g, r->kind);
  job.first = g->at.first;
  return status ? status : run(g, &job);
}

static teff_status replay(void *state, teff_impl_stream *stream) {
  const request *const r = state;
  generator_state *const g = teff_impl_generator_find_recorded(r->call, r->generator);
  const teff_status status = g ? check_fit(r, g, stream) : TEFF_ERROR_ARGUMENT;
  return status ? status : TEFF_IMPL_STEP_OF(TEFF_IMPL_STEP_CALL, r->call, stream->handle, serve(r, g, stream));
}

/* Field by field, as a graph compares the padding too. */
static teff_status record(const request *r, teff_impl_stream *stream) {
  request kept;
  memset(&kept, 0, sizeof kept);
  kept.call = r->call, kept.generator = r->generator, kept.kind = r->kind, kept.out = r->out, kept.count = r->count;
  kept.parameters.mean = r->parameters.mean, kept.parameters.deviation = r->parameters.deviation;
  const teff_discrete *const from = &r->parameters.discrete;
  teff_discrete *const to = &kept.parameters.discrete;
  to->first = from->first, to->count = from->count, to->impl_serial = from->impl_serial,
  to->impl_table = from->impl_table;
  return teff_impl_record_call(r->call, replay, &kept, sizeof kept, stream);
}

/* A user's capture is refused, as each of its replays would repeat the numbers. */
static teff_status fill(const char *call, teff_generator *generator, fill_kind kind, void *out, teff_index count,
                        fill_parameters parameters) {
  generator_state *const g = teff_impl_generator_find(call, generator);
  if (!g) return TEFF_ERROR_ARGUMENT;
  const request r = {call, generator, kind, out, count, parameters};
  teff_impl_stream *stream = NULL;
  teff_status status = teff_impl_enter_stream(call, g->stream, &stream);
  if (!status) status = teff_impl_refuse_capture(call, stream);
  if (!status) status = check_output(&r, stream);
  if (!status) status = check_fit(&r, g, stream);
  if (status || count == 0) return status;
  if (stream->recording) return record(&r, stream);
  return TEFF_IMPL_STEP_OF(TEFF_IMPL_STEP_CALL, call, g->stream, serve(&r, g, stream));
}

static teff_status fill_plain(const char *call, teff_generator *g, fill_kind kind, void *out, teff_index count) {
  return fill(call, g, kind, out, count, (fill_parameters){0});
}

static teff_status fill_gaussian(const char *call, teff_generator *g, fill_kind kind, void *out, teff_index count,
                                 double mean, double deviation) {
  const bool logarithms = kind == FILL_LOGNORMAL_F32 || kind == FILL_LOGNORMAL_F64;
  if (!teff_impl_is_finite(mean))
    return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: %s must be finite, but is %g", call,
                           logarithms ? "mu" : "the mean", mean);
  if (!teff_impl_is_scale(deviation))
    return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: %s must be finite and at least 0, but is %g", call,
                           logarithms ? "sigma" : "the standard deviation", deviation);
  return fill(call, g, kind, out, count, (fill_parameters){.mean = mean, .deviation = deviation});
}

teff_status teff_generate_u8(teff_generator *generator, uint8_t *out, teff_index count) {
  return fill_plain(__func__, generator, FILL_U8, out, count);
}

teff_status teff_generate_u16(teff_generator *generator, uint16_t *out, teff_index count) {
  return fill_plain(__func__, generator, FILL_U16, out, count);
}

teff_status(teff_generate_u32)(teff_generator *generator, uint32_t *out, teff_index count) {
  return fill_plain(__func__, generator, FILL_U32, out, count);
}

teff_status(teff_generate_u64)(teff_generator *generator, uint64_t *out, teff_index count) {
  return fill_plain(__func__, generator, FILL_U64, out, count);
}

teff_status teff_generate_uniform_f16(teff_generator *generator, teff_f16 *out, teff_index count) {
  return fill_plain(__func__, generator, FILL_UNIFORM_F16, out, count);
}

teff_status teff_generate_uniform_f32(teff_generator *generator, float *out, teff_index count) {
  return fill_plain(__func__, generator, FILL_UNIFORM_F32, out, count);
}

teff_status teff_generate_uniform_f64(teff_generator *generator, double *out, teff_index count) {
  return fill_plain(__func__, generator, FILL_UNIFORM_F64, out, count);
}

teff_status teff_generate_normal_f32(teff_generator *generator, float *out, teff_index count, float mean,
                                     float stddev) {
  return fill_gaussian(__func__, generator, FILL_NORMAL_F32, out, count, mean, stddev);
}

teff_status teff_generate_normal_f64(teff_generator *generator, double *out, teff_index count, double mean,
                                     double stddev) {
  return fill_gaussian(__func__, generator, FILL_NORMAL_F64, out, count, mean, stddev);
}

teff_status teff_generate_lognormal_f32(teff_generator *generator, float *out, teff_index count, float mu,
                                        float sigma) {
  return fill_gaussian(__func__, generator, FILL_LOGNORMAL_F32, out, count, mu, sigma);
}

teff_status teff_generate_lognormal_f64(teff_generator *generator, double *out, teff_index count, double mu,
                                        double sigma) {
  return fill_gaussian(__func__, generator, FILL_LOGNORMAL_F64, out, count, mu, sigma);
}

teff_status teff_impl_generate_poisson(bool ints, teff_generator *generator, uint32_t *out, teff_index count,
                                       double mean) {
  static const char call[] = "teff_generate_poisson";
  if (!(mean >= 0 && mean <= TEFF_GENERATOR_MAX_POISSON_MEAN - (ints ? 0x1p31 : 0)))
    return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: the mean must lie in %s, but is %.17g", call,
                           ints ? "[0, 2^31 - 2^20] for an array of int" : "[0, 2^32 - 2^20]", mean);
  return fill(call, generator, FILL_POISSON, out, count, (fill_parameters){.mean = mean});
}

teff_status teff_impl_generate_discrete(bool ints, teff_generator *generator, uint32_t *out, teff_index count,
                                        teff_discrete discrete) {
  static const char call[] = "teff_generate_discrete";
  if (!discrete.impl_table)
    return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: the distribution is destroyed or was never created", call);
  const uint64_t last = discrete.first + (uint64_t)discrete.count - 1;
  if (last > (ints ? INT32_MAX : UINT32_MAX))
    return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: the distribution reaches %" PRIu64 ", which does not fit in %s",
                           call, last, ints ? "an int" : "32 bits");
  return fill(call, generator, FILL_DISCRETE, out, count, (fill_parameters){.discrete = discrete});
}

teff_status(teff_generate_poisson)(teff_generator *generator, uint32_t *out, teff_index count, double mean) {
  return teff_generate_poisson(generator, out, count, mean);
}

teff_status(teff_generate_discrete)(teff_generator *generator, uint32_t *out, teff_index count,
                                    teff_discrete discrete) {
  return teff_generate_discrete(generator, out, count, discrete);
}
