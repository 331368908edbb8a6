/* Fills from xorwow, the MRGs and lfsr113. A thread keeps one lane in registers and writes its unit of each row, so
   that a warp's stores join up. */
#include "kernels.h"

/* A narrow order's rows are cut into segments, which a thread jumps to. A jump costs as much as 200 rows. */
enum { MOST_SEGMENTS = 32, LEAST_SEGMENT_ROWS = 512 };

/* Small blocks spread one wave of threads evenly over the multiprocessors. */
enum { LANE_BLOCK = 128 };

typedef struct {
  teff_pool from, to;
  teff_index rows, segment_rows; /* whole rows, after which there may be part of one */
  int64_t at;                    /* where the first row starts in the output */
} plan;

SPECIALISED unit next_unit(fill_kind kind, teff_impl_rng rng, const sink *s) {
  return make_unit(rng.engine, kind, &s->parameters, teff_impl_rng_outputs(rng, unit_width(rng.engine, kind)));
}

/* How many rows of a cheap kind go together: after these, each word of the state is back in its register. */
TEFF_IMPL_INLINE uint32_t batch_rows(teff_engine engine, fill_kind kind) {
  if (kind > FILL_UNIFORM_F64) return 0;
  return order_is_narrow(engine) ? 15 : teff_impl_is_xorwow(engine) ? 5 : 3;
}

SPECIALISED void lane_loop(fill_kind kind, teff_impl_rng rng, teff_index segment, teff_index lane, const plan *p,
                           const sink *s) {
  if (!is_compiled(rng.engine, kind)) return;
  const uint32_t bytes = unit_bytes(rng.engine, kind);
  const uint32_t pitch = (order_is_narrow(rng.engine) ? order_lanes(rng.engine) : (uint32_t)p->from.end) * bytes;
  const uint32_t batch = batch_rows(rng.engine, kind);
  teff_index row = segment * p->segment_rows;
  int64_t at = p->at + row * pitch + lane * bytes;
  const uint64_t limit = whole_limit(s, at, bytes);
  const bool last = row + p->segment_rows >= p->rows;
  const teff_index whole_end = last ? p->rows : row + p->segment_rows;
  TEFF_IMPL_NO_UNROLL
  for (; row < whole_end + last; ++row, at += pitch) {
    /* Whole rows lie in the output, but for the first. Lanes that entered at that one would split their warp. */
    if (batch && row && (uint64_t)at < limit) {
      const uint32_t before = (uint32_t)(whole_end - row);
      uint32_t left = before;
      char *to = s->out + at;
      TEFF_IMPL_NO_UNROLL
      for (; left > batch; left -= batch) {
        TEFF_IMPL_UNROLL
        for (uint32_t k = 0; k < batch; ++k, to += pitch) store_whole(to, bytes, next_unit(kind, rng, s));
      }
      TEFF_IMPL_NO_UNROLL
      for (; left > 1; --left, to += pitch) store_whole(to, bytes, next_unit(kind, rng, s));
      row += before - left;
      at = to - s->out;
    }
    if (row == whole_end && row) rng.store(rng.state, rng.engine, teff_impl_pool_slot(p->to, rng.engine, lane));
    store_unit(kind, rng.engine, s, limit, at, teff_impl_rng_outputs(rng, unit_width(rng.engine, kind)));
  }
}

SPECIALISED void fill_lane(teff_impl_rng rng, teff_index segment, teff_index lane, const plan *p, const sink *s) {
  rng.load(rng.state, rng.engine, teff_impl_pool_slot(p->from, rng.engine, lane));
  if (teff_impl_is_xorwow(rng.engine) && segment)
    teff_impl_rng_skip(rng, (uint64_t)(segment * p->segment_rows) * unit_width(rng.engine, s->kind));
  WITH_KIND(s->kind, lane_loop, rng, segment, lane, p, s)
}

#define LANE_KERNEL(name)                                                             \
  TEFF_KERNEL void fill_##name(teff_index segment, teff_index lane, plan p, sink s) { \
    teff_##name g;                                                                    \
    fill_lane(TEFF_IMPL_RNG(&g), segment, lane, &p, &s);                              \
  }

LANE_KERNEL(xorwow)
LANE_KERNEL(xorwow_curand)
LANE_KERNEL(mrg32k3a)
LANE_KERNEL(mrg32k3a_curand)
LANE_KERNEL(mrg31k3p)
LANE_KERNEL(lfsr113)

teff_status teff_impl_fill_from_lanes(const fill_job *job) {
  teff_index length = LEAST_SEGMENT_ROWS;
  while (length * (order_is_narrow(job->engine) ? MOST_SEGMENTS : 1) < job->rows) length *= 2;
  const plan p = {job->lanes, job->next, job->rows, length, -job->first * value_bytes(job->kind)};
  const sink s = sink_of(job);
  const teff_range1 lanes = lanes_at_work(job);
  const teff_range1 segments =
      teff_with_block(teff_on(teff_range(0, (job->rows - 1) / length + 1), job->stream), LANE_BLOCK);
  switch (shared_engine(job->engine, job->kind)) {
  case TEFF_XORWOW: return teff_parallel_for_2d(fill_xorwow, segments, lanes, p, s);
  case TEFF_XORWOW_CURAND: return teff_parallel_for_2d(fill_xorwow_curand, segments, lanes, p, s);
  case TEFF_MRG32K3A: return teff_parallel_for_2d(fill_mrg32k3a, segments, lanes, p, s);
  case TEFF_MRG32K3A_CURAND: return teff_parallel_for_2d(fill_mrg32k3a_curand, segments, lanes, p, s);
  case TEFF_MRG31K3P: return teff_parallel_for_2d(fill_mrg31k3p, segments, lanes, p, s);
  default: return teff_parallel_for_2d(fill_lfsr113, segments, lanes, p, s);
  }
}
