#include "replay.h"

#include "generator/values.h"

#include <string.h>

typedef union {
  teff_impl_philox philox;
  teff_impl_threefry threefry;
  teff_impl_sobol64 sobol;
  teff_impl_mtgp32 mtgp32;
  teff_impl_twister twister;
} any_state;

static teff_impl_rng rng_for(teff_engine engine, any_state *state) {
  if (teff_impl_is_philox(engine)) return (teff_impl_rng){state, engine, TEFF_IMPL_METHODS(philox)};
  if (teff_impl_is_counter_based(engine)) return (teff_impl_rng){state, engine, TEFF_IMPL_METHODS(threefry)};
  if (teff_impl_is_xorwow(engine)) return (teff_impl_rng){state, engine, TEFF_IMPL_METHODS(xorwow)};
  if (teff_impl_is_mrg(engine)) return (teff_impl_rng){state, engine, TEFF_IMPL_METHODS(mrg)};
  if (teff_impl_is_sobol(engine)) return (teff_impl_rng){state, engine, TEFF_IMPL_METHODS(sobol)};
  if (teff_impl_is_twister(engine)) return (teff_impl_rng){state, engine, TEFF_IMPL_METHODS(twister)};
  if (engine == TEFF_MTGP32) return (teff_impl_rng){state, engine, TEFF_IMPL_METHODS(mtgp32)};
  return (teff_impl_rng){state, engine, TEFF_IMPL_METHODS(lfsr113)};
}

void replay_unit(const fill_job *job, teff_index place, teff_impl_outputs raw, void *bytes) {
  unit made = make_unit(job->engine, job->kind, &job->parameters, raw);
  if (job->kind == FILL_POISSON) {
    const poisson_table table = job->parameters.poisson;
    const uint64_t further = further_bits(further_key(job), place - job->first);
    if (inverts_poisson(job))
      made.low = poisson_inverse(job->engine, job->parameters.mean, (uint32_t)made.low, further);
    if (poisson_is_aside(table, teff_impl_output_to_u32(job->engine, raw.x, 0)))
      made.low = poisson_rest(table, further);
  }
  memcpy(bytes, &made, unit_bytes(job->engine, job->kind));
}

static void start(const fill_job *job, teff_impl_rng rng, teff_index lane) {
  if (teff_impl_is_counter_based(job->engine))
    rng.init(rng.state, job->engine, job->seed, (uint64_t)lane);
  else
    rng.load(rng.state, job->engine, teff_impl_pool_slot(job->lanes, job->engine, lane));
  if (teff_impl_is_counter_based(job->engine) || teff_impl_is_sobol(job->engine))
    rng.skip(rng.state, job->engine, 4 * job->quad + job->phase);
}

static void replay_chunk(const fill_job *job, teff_impl_rng rng, teff_index first_unit) {
  const teff_index chunk = order_chunk(job->engine), width = unit_width(job->engine, job->kind);
  const teff_index values = unit_values(job->engine, job->kind), size = value_bytes(job->kind);
  uint64_t outputs[4 * 256];
  for (teff_index i = 0; i < chunk * width; ++i) outputs[i] = rng.next(rng.state, job->engine);
  for (teff_index j = 0; j < chunk; ++j) {
    uint64_t own[4] = {0};
    for (teff_index k = 0; k < width; ++k) own[k] = outputs[job->engine == TEFF_MTGP32 ? j + 256 * k : j * width + k];
    char bytes[16];
    replay_unit(job, first_unit + j, (teff_impl_outputs){own[0], own[1], own[2], own[3]}, bytes);
    for (teff_index v = 0; v < values; ++v) {
      const teff_index place = (first_unit + j) * values + v - job->first;
      if (place >= 0 && place < job->count) memcpy((char *)job->out + place * size, bytes + v * size, (size_t)size);
    }
  }
}

void replay(const fill_job *job) {
  any_state state;
  const teff_impl_rng rng = rng_for(job->engine, &state);
  if (teff_impl_is_sobol(job->engine)) {
    for (teff_index dimension = 0; dimension < job->lanes.end; ++dimension) {
      start(job, rng, dimension);
      for (teff_index i = 0; i < job->count; ++i)
        replay_unit(job, i, (teff_impl_outputs){rng.next(&state, job->engine), 0, 0, 0},
                    (char *)job->out + (dimension * job->count + i) * value_bytes(job->kind));
    }
    return;
  }
  const teff_index lanes = order_lanes(job->engine), chunk = order_chunk(job->engine);
  const teff_index chunk_values = chunk * unit_values(job->engine, job->kind), end = job->first + job->count;
  for (teff_index lane = 0; lane < lanes; ++lane) {
    if (!job->rows && ((lane + 1) * chunk_values <= job->first || lane * chunk_values >= end)) continue;
    start(job, rng, lane);
    for (teff_index row = 0; row <= job->rows; ++row) {
      if (row && row == job->rows && !teff_impl_is_counter_based(job->engine))
        rng.store(&state, job->engine, teff_impl_pool_slot(job->next, job->engine, lane));
      if (row < job->rows || (row * lanes + lane) * chunk_values < end)
        replay_chunk(job, rng, (row * lanes + lane) * chunk);
    }
  }
}
