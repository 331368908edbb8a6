/* What the GPU's fills share: their launchers, a loop for each kind, and the stores. */
#ifndef TEFF_RANDOM_GENERATOR_GPU_KERNELS_H
#define TEFF_RANDOM_GENERATOR_GPU_KERNELS_H

#include "../values.h"

#include <teff/core/launch.h>

#include <assert.h>
#include <string.h>

TEFF_IMPL_BEGIN_C
teff_status teff_impl_fill_from_counters(const fill_job *job);
teff_status teff_impl_fill_from_lanes(const fill_job *job);
teff_status teff_impl_fill_from_mtgp32(const fill_job *job);
teff_status teff_impl_fill_from_sobol(const fill_job *job);
teff_status teff_impl_fill_from_twister(const fill_job *job);
TEFF_IMPL_END_C

/* A helper whose engine and kind are constants once it is inlined. */
#define SPECIALISED TEFF_KERNEL __attribute__((always_inline))

/* Calls body(constant, ...) with the constant that equals `kind`. */
#define WITH_KIND(kind, body, ...)                                             \
  switch (kind) {                                                              \
  case FILL_U8: body(FILL_U8, __VA_ARGS__); break;                             \
  case FILL_U16: body(FILL_U16, __VA_ARGS__); break;                           \
  case FILL_U32: body(FILL_U32, __VA_ARGS__); break;                           \
  case FILL_U64: body(FILL_U64, __VA_ARGS__); break;                           \
  case FILL_UNIFORM_F16: body(FILL_UNIFORM_F16, __VA_ARGS__); break;           \
  case FILL_UNIFORM_F32: body(FILL_UNIFORM_F32, __VA_ARGS__); break;           \
  case FILL_UNIFORM_F64: body(FILL_UNIFORM_F64, __VA_ARGS__); break;           \
  case FILL_NORMAL_F32: body(FILL_NORMAL_F32, __VA_ARGS__); break;             \
  case FILL_NORMAL_F64: body(FILL_NORMAL_F64, __VA_ARGS__); break;             \
  case FILL_LOGNORMAL_F32: body(FILL_LOGNORMAL_F32, __VA_ARGS__); break;       \
  case FILL_LOGNORMAL_F64: body(FILL_LOGNORMAL_F64, __VA_ARGS__); break;       \
  case FILL_POISSON: body(FILL_POISSON, __VA_ARGS__); break;                   \
  case FILL_POISSON_BY_STEPS: body(FILL_POISSON_BY_STEPS, __VA_ARGS__); break; \
  default: body(FILL_DISCRETE, __VA_ARGS__); break;                            \
  }

/* Fills that write the same bytes from the same outputs share their code. These two give the one that stands for the
   others, and only such a pair is compiled. */
TEFF_IMPL_INLINE fill_kind shared_kind(teff_engine engine, fill_kind kind) {
  if (teff_impl_is_sobol(engine)) return kind == FILL_POISSON_BY_STEPS ? FILL_POISSON : kind;
  return kind < FILL_U32 ? FILL_U32 : kind;
}

TEFF_IMPL_INLINE teff_engine shared_engine(teff_engine engine, fill_kind kind) {
  const bool uniform = kind == FILL_UNIFORM_F32 || kind == FILL_UNIFORM_F64;
  switch (engine) {
  case TEFF_XORWOW_CURAND: return kind <= FILL_UNIFORM_F64 ? engine : TEFF_XORWOW; /* for their constant pitch */
  case TEFF_MRG32K3A_CURAND: return uniform || is_gaussian(kind) ? TEFF_MRG32K3A : engine;
  case TEFF_SOBOL32_CURAND: return kind == FILL_UNIFORM_F32 ? engine : TEFF_SOBOL32;
  case TEFF_SOBOL64_CURAND: return uniform ? engine : TEFF_SOBOL64;
  case TEFF_SCRAMBLED_SOBOL32: return TEFF_SOBOL32;
  case TEFF_SCRAMBLED_SOBOL64: return TEFF_SOBOL64;
  default: return engine;
  }
}

TEFF_IMPL_INLINE bool is_compiled(teff_engine engine, fill_kind kind) {
  if (ONLY_SOBOL_HAS_STEPS && kind == FILL_POISSON_BY_STEPS) return false;
  return shared_kind(engine, kind) == kind && shared_engine(engine, kind) == engine;
}

/* The output, and the rest of a job that every kernel needs. */
typedef struct {
  char *out;
  int64_t bytes;
  fill_kind kind;
  fill_parameters parameters;
  uint64_t key; /* of the further bits */
} sink;

/* nvcc 13.0 reads some larger arguments from local memory, where they are not. */
static_assert(sizeof(sink) <= 128, "the sink is too large");

static inline sink sink_of(const fill_job *job) {
  const fill_kind kind = job->parameters.poisson.steps ? FILL_POISSON_BY_STEPS : job->kind;
  const sink made = {(char *)job->out, job->count * value_bytes(kind), shared_kind(job->engine, kind), job->parameters,
                     further_key(job)};
  return made;
}

typedef struct __attribute__((aligned(16))) {
  uint64_t low, high;
} wide_word;

/* Units side by side, in up to 16 bytes. */
SPECIALISED unit with_unit(unit packed, uint32_t at, uint32_t bytes, unit next) {
  if (bytes == 16) return next;
  const uint64_t bits = (bytes == 8 ? next.low : next.low & (((uint64_t)1 << 8 * bytes) - 1)) << at % 8 * 8;
  if (at < 8)
    packed.low |= bits;
  else
    packed.high |= bits;
  return packed;
}

/* One store of 4, 8 or 16 bytes, to an address that is a multiple of that. */
SPECIALISED void store_whole(char *to, uint32_t bytes, unit packed) {
  const wide_word both = {packed.low, packed.high};
  if (bytes == 16)
    *(wide_word *)to = both;
  else if (bytes == 8)
    *(uint64_t *)to = packed.low;
  else
    *(uint32_t *)to = (uint32_t)packed.low;
}

/* Pieces that start in [0, limit) of the output can be stored whole, if the one at `at` is aligned. */
SPECIALISED uint64_t whole_limit(const sink *s, int64_t at, uint32_t bytes) {
  const bool aligned = ((uintptr_t)s->out + (uint64_t)at) % bytes == 0;
  return aligned && s->bytes >= bytes ? (uint64_t)s->bytes - bytes + 1 : 0;
}

SPECIALISED uint32_t word_at(unit packed, uint32_t at) {
  return (uint32_t)((at < 8 ? packed.low : packed.high) >> at % 8 * 8);
}

/* The ends of the output, and all of one that is out of step with the pieces. */
SPECIALISED void store_part(const sink *s, int64_t at, uint32_t bytes, unit packed) {
  if (bytes > 4 && (uint64_t)at < whole_limit(s, at, 4) && at + bytes <= s->bytes) {
    TEFF_IMPL_UNROLL
    for (uint32_t done = 0; done < bytes; done += 4) *(uint32_t *)(s->out + at + done) = word_at(packed, done);
    return;
  }
  TEFF_IMPL_NO_UNROLL
  for (uint32_t done = 0; done < bytes; ++done)
    if ((uint64_t)(at + done) < (uint64_t)s->bytes) s->out[at + done] = (char)word_at(packed, done);
}

/* Stores what lies in the output of a piece that starts `at` bytes into it, perhaps before it. */
SPECIALISED void store(const sink *s, uint64_t limit, int64_t at, uint32_t bytes, unit packed) {
  if (__builtin_expect((uint64_t)at < limit, 1))
    store_whole(s->out + at, bytes, packed);
  else
    store_part(s, at, bytes, packed);
}

SPECIALISED bool is_unfinished(fill_kind kind, teff_engine engine, const sink *s, uint64_t output) {
  const uint32_t word = teff_impl_output_to_u32(engine, output, 0);
  if (kind == FILL_POISSON_BY_STEPS) return poisson_is_near_step(s->parameters.poisson, word);
  return kind == FILL_POISSON && poisson_is_aside(s->parameters.poisson, word);
}

/* Replaces the Poisson value that this thread has stored `at` bytes into the output, if it has. */
SPECIALISED void finish_poisson(fill_kind kind, teff_engine engine, const sink *s, int64_t at, uint64_t output) {
  if ((uint64_t)at >= (uint64_t)s->bytes) return;
  const uint64_t further = further_bits(s->key, at / 4);
  const uint32_t x = teff_impl_is_mrg(engine) ? (uint32_t)output : teff_impl_output_to_u32(engine, output, 0);
  const uint32_t value = kind == FILL_POISSON ? poisson_rest(s->parameters.poisson, further)
                                              : poisson_large_inverse(engine, s->parameters.mean, x, further);
  memcpy(__builtin_assume_aligned(s->out + at, 4), &value, sizeof value); /* the first store may have another type */
}

/* Stores the unit of the outputs in `raw` as a piece of its own. */
SPECIALISED void store_unit(fill_kind kind, teff_engine engine, const sink *s, uint64_t limit, int64_t at,
                            teff_impl_outputs raw) {
  const bool unfinished = is_unfinished(kind, engine, s, raw.x);
  store(s, limit, at, unit_bytes(engine, kind), make_unit(engine, kind, &s->parameters, raw));
  if (__builtin_expect(unfinished, 0)) finish_poisson(kind, engine, s, at, raw.x);
}

TEFF_IMPL_INLINE uint32_t piece_bytes(teff_engine engine, fill_kind kind) {
  return 4 / unit_width(engine, kind) * unit_bytes(engine, kind);
}

/* Stores the units of four outputs as a piece of 8, 16 or 32 bytes. Piece 0 starts `first` bytes into the output. */
SPECIALISED void store_quad(fill_kind kind, teff_engine engine, const sink *s, int64_t first, teff_index piece,
                            teff_impl_outputs raw) {
  if (!is_compiled(engine, kind)) return;
  const uint32_t width = unit_width(engine, kind), bytes = unit_bytes(engine, kind), all = piece_bytes(engine, kind);
  const uint32_t each = all < 16 ? all : 16;
  const uint64_t limit = whole_limit(s, first, each), outputs[7] = {raw.x, raw.y, raw.z, raw.w, 0, 0, 0};
  const bool x = is_unfinished(kind, engine, s, raw.x), y = is_unfinished(kind, engine, s, raw.y),
             z = is_unfinished(kind, engine, s, raw.z), w = is_unfinished(kind, engine, s, raw.w);
  unit packed = {0, 0};
  TEFF_IMPL_UNROLL
  for (uint32_t k = 0; k < 4 / width; ++k) {
    const uint64_t *const from = outputs + k * width;
    const teff_impl_outputs own = {from[0], from[1], from[2], from[3]};
    packed = with_unit(packed, k * bytes % each, bytes, make_unit(engine, kind, &s->parameters, own));
    if ((k + 1) * bytes % each) continue;
    store(s, limit, first + piece * all + k * bytes / each * each, each, packed);
    packed.low = packed.high = 0;
  }
  /* One branch for all four keeps their table reads together. */
  if (__builtin_expect(!(x | y | z | w), 1)) return;
  TEFF_IMPL_NO_UNROLL
  for (int64_t k = 0; k < 4; ++k, raw.x = raw.y, raw.y = raw.z, raw.z = raw.w)
    if (is_unfinished(kind, engine, s, raw.x)) finish_poisson(kind, engine, s, first + piece * all + 4 * k, raw.x);
}

/* The lanes that a job has work for: all if it ends a row, and otherwise those of its own chunks. */
static inline teff_range1 lanes_at_work(const fill_job *job) {
  const teff_index chunk = (teff_index)order_chunk(job->engine) * unit_values(job->engine, job->kind);
  const teff_range1 some = teff_range(job->first / chunk, (job->first + job->count + chunk - 1) / chunk);
  return teff_on(job->rows ? teff_range(0, order_lanes(job->engine)) : some, job->stream);
}

#endif
