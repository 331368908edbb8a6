/* Finds the order of the items, and then gathers the keys and values by it. In a short segment an item counts those
   that go before it. Otherwise all items are sorted by key, and then, stably, by segment. */
#include "faults.h"
#include "keys.h"

#include <teff/algorithms/sort_segments.h>
#include <teff/core.h>
#include <teff/core/backend.h>

#include <inttypes.h>

/* Counting costs about as much as the two sorts at these lengths. */
enum { SHORT_ON_GPU = 128, SHORT_ON_CPU = 64 };

typedef struct {
  teff_impl_keys keys;
  teff_index count, segments;
  const teff_index *offsets;
  teff_index *fault;
  uint32_t *order; /* the item that goes to each place */
} segmented;

typedef struct {
  job_state job;
  segmented s;
  void *keys, *values;
  size_t value_bytes;
} segments_job;

TEFF_KERNEL void check_offset(teff_index k, segmented s, teff_index short_length, teff_index *first_long) {
  const teff_index offset = s.offsets[k], previous = k ? s.offsets[k - 1] : 0;
  if (offset < previous || offset < 0 || offset > s.count)
    teff_atomic_min(s.fault, k);
  else if (k && offset - short_length > previous && teff_atomic_load(first_long) == NO_FAULT)
    teff_atomic_store(first_long, k);
}

/* From 1. Items before the first segment have 0, and those after the last a number of their own too. */
TEFF_KERNEL teff_index segment_of(segmented s, teff_index i) { return teff_upper_bound(s.offsets, s.segments + 1, i); }

TEFF_KERNEL bool is_inside(segmented s, teff_index i) { return s.offsets[0] <= i && i < s.offsets[s.segments]; }

/* Equal ranks keep the items outside the segments where they are. */
TEFF_KERNEL void rank_item(teff_index i, segmented s, void *ranks) {
  const uint64_t rank = is_inside(s, i) ? rank_at(s.keys, i) : 0;
  if (key_bytes(s.keys) == 8)
    ((word64 *)ranks)[i] = rank;
  else
    ((word32 *)ranks)[i] = (uint32_t)rank;
  s.order[i] = (uint32_t)i;
}

#define DEFINE_COUNT_BEFORE(name, Rank)                                                                            \
  TEFF_KERNEL uint32_t name(const Rank *ranks, teff_index first, teff_index i, teff_index end) {                   \
    uint32_t before = 0;                                                                                           \
    for (teff_index j = first; j < end; j++) before += (ranks[j] < ranks[i]) | ((ranks[j] == ranks[i]) & (j < i)); \
    return before;                                                                                                 \
  }
DEFINE_COUNT_BEFORE(count_narrow, word32)
DEFINE_COUNT_BEFORE(count_wide, word64)

TEFF_KERNEL void place_by_counting(teff_index i, segmented s, const void *ranks) {
  if (*s.fault != NO_FAULT || !is_inside(s, i)) return;
  const teff_index k = segment_of(s, i), first = s.offsets[k - 1], end = s.offsets[k];
  const uint32_t before = key_bytes(s.keys) == 8 ? count_wide((const word64 *)ranks, first, i, end)
                                                 : count_narrow((const word32 *)ranks, first, i, end);
  s.order[first + before] = (uint32_t)i;
}

TEFF_KERNEL void name_segment(teff_index place, segmented s, void *segments) {
  ((word32 *)segments)[place] = (uint32_t)segment_of(s, s.order[place]);
}

/* Without an order it copies. */
TEFF_KERNEL void move_item(teff_index place, char *to, const char *from, const uint32_t *order, size_t bytes,
                           size_t word_bytes, const teff_index *fault) {
  if (*fault != NO_FAULT) return;
  const size_t i = order ? order[place] : (size_t)place;
  for (size_t b = 0; b < bytes; b += word_bytes)
    copy_word(to + (size_t)place * bytes + b, from + i * bytes + b, word_bytes);
}

static void move_items(job_state *job, segmented s, void *to, const void *from, const uint32_t *order, size_t bytes) {
  JOB_TRY(job, teff_parallel_for(move_item, job_range(job, s.count), (char *)to, (const char *)from, order, bytes,
                                 widest_word(bytes, to, from), s.fault));
}

static void permute(job_state *job, segmented s, void *items, size_t bytes, void *spare) {
  move_items(job, s, spare, items, s.order, bytes);
  move_items(job, s, items, spare, NULL, bytes);
}

/* Checks the offsets too. The host can learn their lengths only if it may wait, or never has to. */
static bool has_only_short_segments(job_state *job, segmented s) {
  const bool gpu = teff_impl_backend_gpu_count() > 0;
  teff_index *const first_long = teff_impl_job_watch(job), found = 0;
  const teff_index short_length = gpu ? SHORT_ON_GPU : SHORT_ON_CPU;
  JOB_TRY(job, teff_parallel_for(check_offset, job_range(job, s.segments + 1), s, short_length, first_long));
  teff_impl_job_report(job, s.fault, "offset", teff_impl_keys_at(s.offsets, TEFF_IMPL_KEY_I64),
                       "is below the one before it, or outside [0, %" PRId64 "]", s.count);
  if (job->waits || !gpu) teff_impl_job_fetch(job, &found, first_long, sizeof found);
  return found == NO_FAULT;
}

static void sort_segments(job_state *job) {
  const segments_job *const j = (const segments_job *)job;
  segmented s = j->s;
  const size_t bytes = key_bytes(s.keys);
  s.fault = teff_impl_job_watch(job);
  s.order = JOB_ROOM(job, uint32_t, s.count);
  void *const spare = teff_impl_job_room(job, s.count, bytes > j->value_bytes ? bytes : j->value_bytes);
  const bool counts = has_only_short_segments(job, s);
  JOB_TRY(job, teff_parallel_for(rank_item, job_range(job, s.count), s, spare));
  if (counts) {
    JOB_TRY(job, teff_parallel_for(place_by_counting, job_range(job, s.count), s, (const void *)spare));
  } else {
    teff_impl_job_sort(job, bytes == 8 ? TEFF_IMPL_KEY_U64 : TEFF_IMPL_KEY_U32, spare, s.order, s.count);
    JOB_TRY(job, teff_parallel_for(name_segment, job_range(job, s.count), s, spare));
    teff_impl_job_sort(job, TEFF_IMPL_KEY_U32, spare, s.order, s.count);
  }
  permute(job, s, j->keys, bytes, spare);
  if (j->value_bytes) permute(job, s, j->values, j->value_bytes, spare);
}

teff_status teff_impl_sort_segments(const char *call, teff_impl_key_type type, void *keys, void *values,
                                    size_t value_bytes, teff_index count, const teff_index *offsets,
                                    teff_index segments, bool wait, teff_stream *stream) {
  segments_job j;
  const segmented s = {teff_impl_keys_at(keys, type), count, segments, offsets, NULL, NULL};
  j.s = s, j.keys = keys, j.values = values, j.value_bytes = value_bytes;
  teff_impl_job_open(&j.job, call, wait, stream);
  teff_impl_job_needs_32_bits(&j.job, "keys", count);
  teff_impl_job_needs_32_bits(&j.job, "segments", segments);
  if (j.job.status) return j.job.status;
  teff_impl_job_reads(&j.job, "offset", offsets, segments + 1, sizeof *offsets);
  teff_impl_job_writes(&j.job, "key", keys, count, key_bytes(s.keys));
  if (value_bytes) teff_impl_job_writes(&j.job, "value", values, count, value_bytes);
  return teff_impl_job_submit(&j.job, sort_segments, sizeof j);
}
