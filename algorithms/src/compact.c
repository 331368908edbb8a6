#include "items.h"
#include "job.h"

#include <teff/algorithms/compact.h>
#include <teff/core.h>

typedef struct {
  job_state job; /* its arrays are the source and the flags */
  char *to;
  const char *from;
  const void *flags;
  size_t bytes, flag_bytes;
  teff_index count, room; /* of the source and of the destination */
  teff_index *kept;
} compaction;

TEFF_KERNEL bool is_set(const void *flags, size_t flag_bytes, teff_index i) {
  switch (flag_bytes) {
  case 1: return ((const uint8_t *)flags)[i] != 0;
  case 2: return ((const uint16_t *)flags)[i] != 0;
  case 4: return ((const word32 *)flags)[i] != 0;
  default: return ((const word64 *)flags)[i] != 0;
  }
}

TEFF_KERNEL void count_flags(teff_index i, int64_t *count, const void *flags, size_t flag_bytes) {
  *count += is_set(flags, flag_bytes, i);
}

TEFF_KERNEL void copy_flagged(teff_index i, int64_t *place, bool final, char *to, const char *from, size_t bytes,
                              size_t word_bytes, const void *flags, size_t flag_bytes, teff_index room) {
  const bool keep = is_set(flags, flag_bytes, i), writes = final && keep && *place < room;
  if (writes && bytes == word_bytes)
    copy_word(to + (size_t)*place * bytes, from + (size_t)i * bytes, bytes);
  else if (writes)
    copy_item(to, *place, from, i, bytes, word_bytes);
  *place += keep;
}

/* Later kernels go by the number, so it must not take them past the destination's end. */
TEFF_KERNEL void compaction_count(teff_index i, teff_index *kept, teff_index room) {
  if (kept[i] <= room) return;
  teff_kernel_fail("the destination of teff_compact has no room for all the flagged elements, which number", kept[i]);
  kept[i] = room;
}

#define SCAN(launch, c, total)                                                                                \
  launch(copy_flagged, teff_sum_i64, job_range(&(c)->job, (c)->count), total, (c)->to, (c)->from, (c)->bytes, \
         widest_word((c)->bytes, (c)->to, (c)->from), (c)->flags, (c)->flag_bytes, (c)->room)

static void run_without_waiting(job_state *job) {
  const compaction *const c = (const compaction *)job;
  const bool is_short = c->room < c->count;
  teff_index *const kept = is_short && !c->kept ? JOB_ROOM(job, teff_index, 1) : c->kept;
  JOB_TRY(job, SCAN(teff_parallel_scan_async, c, kept));
  if (is_short) JOB_TRY(job, teff_parallel_for(compaction_count, job_range(job, 1), kept, c->room));
}

static teff_impl_array destination_of(const compaction *c, teff_index count) {
  const teff_impl_array array = {"destination", c->to, count, c->bytes};
  return array;
}

/* How many elements the destination has before its allocation ends or an input starts. */
static teff_index room_of(const compaction *c) {
  if (!c->to) return 0;
  teff_impl_array to = destination_of(c, teff_impl_lesser(c->count, teff_impl_array_room(destination_of(c, 0))));
  for (int a = 0; a < c->job.array_count; a++) {
    const uintptr_t start = (uintptr_t)to.start, end = (uintptr_t)c->job.arrays[a].start;
    if (teff_impl_arrays_overlap(to, c->job.arrays[a]))
      to.count = end > start ? (teff_index)((end - start) / to.item_bytes) : 0;
  }
  return to.count;
}

static void check_destination(job_state *job, teff_impl_array to) {
  JOB_TRY(job, teff_impl_check_array(job->call, to, job->stream));
  for (int a = 0; a < job->array_count; a++) JOB_TRY(job, teff_impl_check_apart(job->call, to, job->arrays[a]));
}

/* The destination needs room only for what is kept, so that is counted first if all of the source would not fit. */
static void count_and_run(job_state *job) {
  const compaction *const c = (const compaction *)job;
  teff_index needed = c->count;
  if (c->room < c->count)
    JOB_TRY(job,
            teff_parallel_reduce(count_flags, teff_sum_i64, teff_range(0, c->count), &needed, c->flags, c->flag_bytes));
  check_destination(job, destination_of(c, needed));
  JOB_TRY(job, SCAN(teff_parallel_scan, c, c->kept));
}

teff_status teff_impl_compact(void *destination, const void *source, size_t bytes, const void *flags, size_t flag_bytes,
                              teff_index count, teff_index *kept, bool plain, teff_stream *stream) {
  compaction c;
  c.to = (char *)destination, c.from = (const char *)source, c.bytes = bytes, c.count = count;
  c.flags = flags, c.flag_bytes = flag_bytes, c.kept = kept;
  job_state *const job = &c.job;
  teff_impl_job_open(job, plain ? "teff_compact" : "teff_compact_async", false, stream);
  teff_impl_job_reads(job, "source", source, count, bytes);
  teff_impl_job_reads(job, "flag", flags, count, flag_bytes);
  if (job->status) return job->status;
  c.room = room_of(&c);
  if (plain && !teff_impl_is_deferring(job->stream)) return teff_impl_job_submit(job, count_and_run, sizeof c);
  if (plain && kept)
    JOB_REFUSE(job, "%s; use teff_compact_async, which leaves the count on the device",
               job->stream->recording ? TEFF_IMPL_RECORDING_REFUSAL : TEFF_IMPL_CAPTURE_REFUSAL);

  /* An empty allocation is a destination like any other, but NULL or a place inside an input is a mistake. */
  const bool is_mistake = c.room == 0 && count > 0 && teff_impl_array_room(destination_of(&c, 0)) > 0;
  const teff_impl_array total = {"count", kept, kept != NULL, sizeof *kept};
  check_destination(job, destination_of(&c, is_mistake ? 1 : c.room));
  JOB_TRY(job, teff_impl_check_array(job->call, total, job->stream));
  return teff_impl_job_submit(job, run_without_waiting, sizeof c);
}
