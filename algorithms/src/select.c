/* Partitions and runs are one count and one scan, which are slow to compile for a GPU. Each chooses some elements:
   those with a flag, or those that start a run. */
#include "items.h"
#include "job.h"

#include <teff/algorithms/select.h>
#include <teff/core.h>

#include <inttypes.h>

typedef struct {
  teff_impl_keys source; /* of any type if there are flags */
  const void *flags;
  size_t flag_bytes; /* 0 for runs */
  char *to;          /* or NULL */
  size_t bytes, word_bytes;
  teff_index *offsets; /* or NULL */
  teff_index count, room;
  teff_index *chosen; /* in the workspace */
} selection;

typedef struct {
  job_state job;
  selection s;
} select_job;

/* Called, and not inlined, for the reason in items.h. */
OUTLINED_KERNEL bool starts_run(teff_impl_keys keys, teff_index i) {
  return i == 0 || rank_at(keys, i) != rank_at(keys, i - 1);
}

TEFF_KERNEL bool is_chosen(selection s, teff_index i) {
  switch (s.flag_bytes) {
  case 0: return starts_run(s.source, i);
  case 1: return ((const uint8_t *)s.flags)[i] != 0;
  case 2: return ((const uint16_t *)s.flags)[i] != 0;
  case 4: return ((const word32 *)s.flags)[i] != 0;
  default: return ((const word64 *)s.flags)[i] != 0;
  }
}

TEFF_KERNEL void count_chosen(teff_index i, int64_t *chosen, selection s) { *chosen += is_chosen(s, i); }

TEFF_KERNEL void move_chosen(teff_index i, int64_t *before, bool final, selection s) {
  const bool chosen = is_chosen(s, i);
  if (final && (chosen || s.flag_bytes) && *s.chosen <= s.room) {
    const teff_index place = chosen ? *before : *s.chosen + i - *before;
    if (s.to) copy_item(s.to, place, (const char *)s.source.start, i, s.bytes, s.word_bytes);
    if (s.offsets) s.offsets[place] = i;
  }
  *before += chosen;
}

TEFF_KERNEL void finish(teff_index r, selection s, teff_index *result) {
  if (*s.chosen > s.room) return;
  if (r == 0 && result) *result = *s.chosen;
  if (s.offsets && r >= *s.chosen) s.offsets[r] = s.count;
}

static void choose(job_state *job) {
  selection s = ((const select_job *)job)->s;
  s.word_bytes = widest_word(s.bytes, s.to, s.source.start);
  s.chosen = JOB_ROOM(job, teff_index, 1);
  teff_index *const result = job->waits ? NULL : job->result;
  JOB_TRY(job, teff_parallel_reduce_async(count_chosen, teff_sum_i64, job_range(job, s.count), s.chosen, s));
  if (s.to || s.offsets)
    JOB_TRY(job, teff_parallel_scan_async(move_chosen, teff_sum_i64, job_range(job, s.count), NULL, s));
  if (s.offsets || result)
    JOB_TRY(job, teff_parallel_for(finish, job_range(job, s.offsets ? s.room + 1 : 1), s, result));
  if (s.room < s.count) teff_impl_job_limit(job, s.chosen, s.room, "runs");
  teff_impl_job_deliver(job, s.chosen);
}

static void open_selection(select_job *j, const char *call, teff_impl_keys source, size_t bytes, teff_index count,
                           bool wait, teff_stream *stream) {
  memset(j, 0, sizeof *j);
  j->s.source = source, j->s.bytes = bytes, j->s.count = j->s.room = count;
  teff_impl_job_open(&j->job, call, wait, stream);
}

teff_status teff_impl_partition(void *destination, const void *source, size_t bytes, const void *flags,
                                size_t flag_bytes, teff_index count, teff_index *flagged, bool wait,
                                teff_stream *stream) {
  select_job j;
  const teff_impl_keys items = teff_impl_keys_at(source, TEFF_IMPL_KEY_U32);
  open_selection(&j, wait ? "teff_partition" : "teff_partition_async", items, bytes, count, wait, stream);
  j.s.to = (char *)destination, j.s.flags = flags, j.s.flag_bytes = flag_bytes;
  teff_impl_job_reads(&j.job, "source", source, count, bytes);
  teff_impl_job_reads(&j.job, "flag", flags, count, flag_bytes);
  teff_impl_job_writes(&j.job, "destination", destination, count, bytes);
  teff_impl_job_counts(&j.job, flagged);
  return teff_impl_job_submit(&j.job, choose, sizeof j);
}

/* As for a compaction, the destination needs room only for what is kept. */
teff_status teff_impl_unique(void *destination, teff_impl_keys keys, teff_index count, teff_index *runs, bool wait,
                             teff_stream *stream) {
  select_job j;
  open_selection(&j, wait ? "teff_unique" : "teff_unique_async", keys, key_bytes(keys), count, wait, stream);
  const teff_impl_array to = {"destination", destination, count, j.s.bytes};
  const teff_index room = teff_impl_array_room(to);
  j.s.to = (char *)destination, j.s.room = room < count ? room : count;
  teff_impl_job_reads(&j.job, "key", keys.start, count, j.s.bytes);
  teff_impl_job_writes(&j.job, to.role, destination, j.s.room, j.s.bytes);
  teff_impl_job_counts(&j.job, runs);
  return teff_impl_job_submit(&j.job, choose, sizeof j);
}

teff_status teff_impl_find_runs(teff_impl_keys keys, teff_index count, teff_index room, void *unique,
                                teff_index *offsets, teff_index *runs, bool wait, teff_stream *stream) {
  select_job j;
  open_selection(&j, wait ? "teff_find_runs" : "teff_find_runs_async", keys, key_bytes(keys), count, wait, stream);
  j.s.to = (char *)unique, j.s.offsets = offsets, j.s.room = room;
  if (room < 0 || room == INT64_MAX) JOB_REFUSE(&j.job, "there can be no room for %" PRId64 " runs", room);
  if (j.job.status) return j.job.status;
  teff_impl_job_reads(&j.job, "key", keys.start, count, j.s.bytes);
  if (unique) teff_impl_job_writes(&j.job, "unique", unique, room, j.s.bytes);
  if (offsets) teff_impl_job_writes(&j.job, "offset", offsets, room + 1, sizeof *offsets);
  teff_impl_job_counts(&j.job, runs);
  return teff_impl_job_submit(&j.job, choose, sizeof j);
}
