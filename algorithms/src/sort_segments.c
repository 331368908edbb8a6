/* Finds the order of the items, and then gathers the keys and values by it. Short segments are sorted apart. If any is
   long, all items are sorted by key, and then, stably, by segment. */
#include "items.h"
#include "job.h"

#include <teff/algorithms/sort_segments.h>
#include <teff/core.h>
#include <teff/core/backend.h>

#include <inttypes.h>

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

#ifdef TEFF_BACKEND_OPENMP
/* A thread merges a short segment on its stack. */
enum { SHORT = 2048 };

typedef struct {
  uint64_t rank;
  uint32_t item;
} ranked;

/* No branch depends on a comparison, as half would be mispredicted. */
TEFF_KERNEL void merge_runs(ranked *to, const ranked *left, teff_index run, teff_index count) {
  const ranked *const middle = left + (run < count ? run : count), *right = middle;
  const ranked *const end = left + (2 * run < count ? 2 * run : count);
  while (left < middle && right < end) {
    const bool takes_right = right->rank < left->rank;
    *to++ = *(takes_right ? right : left);
    right += takes_right, left += !takes_right;
  }
  while (left < middle) *to++ = *left++;
  while (right < end) *to++ = *right++;
}

TEFF_KERNEL void merge_segment(teff_index k, segmented s, const void *ranks) {
  if (*s.fault != NO_FAULT) return;
  const teff_index first = s.offsets[k], count = s.offsets[k + 1] - first;
  ranked sides[2][SHORT];
  int side = 0;
  for (teff_index i = 0; i < count; i++) {
    const uint64_t rank =
        key_bytes(s.keys) == 8 ? ((const word64 *)ranks)[first + i] : ((const word32 *)ranks)[first + i];
    sides[0][i] = (ranked){rank, (uint32_t)(first + i)};
  }
  for (teff_index run = 1; run < count; run *= 2, side = !side)
    for (teff_index i = 0; i < count; i += 2 * run) merge_runs(sides[!side] + i, sides[side] + i, run, count - i);
  // NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Assign): each round writes all `count`
  for (teff_index i = 0; i < count; i++) s.order[first + i] = sides[side][i].item;
}

static void order_short_segments(job_state *job, segmented s, const void *ranks) {
  const teff_index claim = s.segments / 1024 + 1;
  JOB_TRY(job, teff_parallel_for(merge_segment, teff_with_dynamic(job_range(job, s.segments), claim), s, ranks));
}
#else
/* In a short segment each item counts those that go before it. */
enum { SHORT = 128 };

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

static void order_short_segments(job_state *job, segmented s, const void *ranks) {
  JOB_TRY(job, teff_parallel_for(place_by_counting, job_range(job, s.count), s, ranks));
}
#endif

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
  JOB_TRY(job, teff_parallel_for(check_offset, job_range(job, s.segments + 1), s, (teff_index)SHORT, first_long));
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
  const bool all_short = has_only_short_segments(job, s);
  JOB_TRY(job, teff_parallel_for(rank_item, job_range(job, s.count), s, spare));
  if (all_short) {
    order_short_segments(job, s, spare);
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
