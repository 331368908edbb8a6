/* Fills from Sobol's engines. A thread has a few successive points of one dimension, which make one wide store, and
   strides by a power of two: a point then changes by two of its vectors. */
#include "kernels.h"

#include <teff/core/box.h>

enum { WARP = 32, BUSY_THREADS = 1 << 17, MOST_THREADS = 1 << 22, PIECES_A_THREAD = 32 };

typedef struct {
  teff_pool dimensions;
  uint64_t point; /* the index of the first */
  teff_index threads;
} plan;

TEFF_IMPL_INLINE uint32_t piece_points(fill_kind kind) { return value_bytes(kind) == 8 ? 2 : 4; }

/* Word 1 of a narrow slot, or words 2 and 3 of a wide one, are point 0, and the vectors follow it. */
SPECIALISED uint64_t vector(teff_impl_slot slot, bool wide, int j) {
  return wide ? teff_impl_slot_read64(slot, 4 + 2 * j) : *teff_impl_slot_word(slot, 2 + j);
}

/* Reading all of the first 32 vectors at once spares a short fill a chain of misses. */
SPECIALISED uint64_t point_at(teff_impl_slot slot, bool wide, uint64_t index) {
  if (!wide) index = (uint32_t)index;
  const uint64_t gray = index ^ index >> 1;
  uint64_t point = vector(slot, wide, -1);
  TEFF_IMPL_UNROLL
  for (int j = 0; j < 32; ++j) point ^= vector(slot, wide, j) & (0 - (gray >> j & 1));
  TEFF_IMPL_NO_UNROLL
  for (uint64_t rest = gray >> 32 << 32; rest; rest &= rest - 1)
    point ^= vector(slot, wide, teff_impl_sobol_lowest_bit(wide, rest));
  return point;
}

/* A test for each value's tail would be predicated, and cost as much as taking it. One test for all four is a branch.
 */
SPECIALISED void four_quantiles(teff_engine engine, const uint64_t *points, float *normals) {
  teff_impl_quantile centres[4];
  float farthest = 0;
  TEFF_IMPL_UNROLL
  for (int k = 0; k < 4; ++k) {
    centres[k] = teff_impl_quantile_centre(teff_impl_output_to_u32(engine, points[k], 0));
    farthest = fmaxf(farthest, centres[k].y);
  }
  if (__builtin_expect(farthest > TEFF_IMPL_QUANTILE_TAIL, 0)) {
    TEFF_IMPL_UNROLL
    for (int k = 0; k < 4; ++k) centres[k].size = teff_impl_quantile_size(centres[k]);
  }
  TEFF_IMPL_UNROLL
  for (int k = 0; k < 4; ++k)
    normals[k] = teff_impl_quantile_signed(centres[k].size, teff_impl_output_to_u32(engine, points[k], 0));
}

SPECIALISED unit piece_of(fill_kind kind, teff_engine engine, const fill_parameters *parameters,
                          const uint64_t *points) {
  const uint32_t size = value_bytes(kind);
  const bool floats = is_gaussian(kind) && size == 4;
  float normals[4] = {0, 0, 0, 0};
  if (floats) four_quantiles(engine, points, normals);
  unit packed = {0, 0};
  TEFF_IMPL_UNROLL
  for (uint32_t k = 0; k < piece_points(kind); ++k) {
    const uint64_t point = teff_impl_raw_bits(engine) == 64 ? points[k] : (uint32_t)points[k];
    const unit value = {floats ? shape_f32(kind, parameters, normals[k]) : quasi_value(engine, kind, parameters, point),
                        0};
    packed = with_unit(packed, k * size, size, value);
  }
  return packed;
}

SPECIALISED void point_loop(fill_kind kind, teff_engine engine, teff_impl_slot slot, uint64_t index, uint64_t point,
                            int64_t at, const plan *p, const sink *s) {
  if (!is_compiled(engine, kind)) return;
  if (kind == FILL_POISSON && !s->parameters.poisson.steps) return; /* which takes that test out of the loop */
  const bool wide = teff_impl_raw_bits(engine) == 64;
  const uint32_t count = piece_points(kind), size = value_bytes(kind), bytes = count * size,
                 stride = (uint32_t)p->threads * count;
  const uint64_t limit = whole_limit(s, at, bytes),
                 below = vector(slot, wide, teff_impl_sobol_lowest_bit(false, stride) - 1);
  uint64_t points[4] = {point, 0, 0, 0};
  TEFF_IMPL_UNROLL
  for (uint32_t k = 1; k < count; ++k)
    points[k] = points[k - 1] ^ vector(slot, wide, teff_impl_sobol_lowest_bit(wide, index + k));
  /* The last point leads. One that lies before a multiple of the stride makes the same changes a step later. */
  const uint32_t ahead = (uint32_t)(index + count - 1) & (stride - 1);
  uint64_t start = index + count - 1 - ahead,
           change = below ^ vector(slot, wide, teff_impl_sobol_lowest_bit(wide, start));
  TEFF_IMPL_NO_UNROLL
  for (; at < s->bytes; at += stride * size) {
    const uint64_t before = change;
    start += stride;
    change = below ^ vector(slot, wide, teff_impl_sobol_lowest_bit(wide, start));
    store(s, limit, at, bytes, piece_of(kind, engine, &s->parameters, points));
    TEFF_IMPL_UNROLL
    for (uint32_t k = 0; k < count; ++k) points[k] ^= count - 1 - k > ahead ? before : change;
  }
}

/* Each dimension's pieces start as many points early as aligns their stores. */
SPECIALISED void fill_points(teff_engine engine, teff_index dimension, teff_index i, const plan *p, sink s) {
  const teff_impl_slot slot = teff_impl_pool_slot(p->dimensions, engine, dimension);
  const uint32_t count = piece_points(s.kind), size = value_bytes(s.kind);
  s.out += dimension * s.bytes;
  const int64_t first = i * count - (int64_t)((uint32_t)(uintptr_t)s.out / size & (count - 1));
  const uint64_t index = p->point + (uint64_t)first, point = point_at(slot, teff_impl_raw_bits(engine) == 64, index);
  WITH_KIND(s.kind, point_loop, engine, slot, index, point, first * size, p, &s)
}

#define SOBOL_KERNEL(name, engine)                                            \
  TEFF_KERNEL void name(teff_index dimension, teff_index i, plan p, sink s) { \
    fill_points(engine, dimension, i, &p, s);                                 \
  }

SOBOL_KERNEL(fill_sobol32, TEFF_SOBOL32)
SOBOL_KERNEL(fill_sobol32_curand, TEFF_SOBOL32_CURAND)
SOBOL_KERNEL(fill_sobol64, TEFF_SOBOL64)
SOBOL_KERNEL(fill_sobol64_curand, TEFF_SOBOL64_CURAND)

teff_status teff_impl_fill_from_sobol(const fill_job *job) {
  const teff_index pieces = job->count / piece_points(job->kind) + 1, dimensions = job->lanes.end;
  plan p = {job->lanes, 4 * job->quad + job->phase, 1};
  while (p.threads < teff_impl_lesser(pieces, MOST_THREADS) &&
         (p.threads < WARP || p.threads * dimensions < BUSY_THREADS || p.threads < pieces / PIECES_A_THREAD))
    p.threads *= 2;
  sink s = sink_of(job);
  if (inverts_poisson(job)) s.kind = FILL_U32;
  const teff_range1 rows = teff_on(teff_range(0, dimensions), job->stream), threads = teff_range(0, p.threads);
  switch (shared_engine(job->engine, job->kind)) {
  case TEFF_SOBOL32: return teff_parallel_for_2d(fill_sobol32, rows, threads, p, s);
  case TEFF_SOBOL32_CURAND: return teff_parallel_for_2d(fill_sobol32_curand, rows, threads, p, s);
  case TEFF_SOBOL64: return teff_parallel_for_2d(fill_sobol64, rows, threads, p, s);
  default: return teff_parallel_for_2d(fill_sobol64_curand, rows, threads, p, s);
  }
}
