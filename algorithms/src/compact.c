#include "items.h"

#include <teff/algorithms/compact.h>
#include <teff/core.h>
#include <teff/core/backend.h>
#include <teff/core/node.h>

/* Checked arguments. A graph compares these bytes, so there is no padding. */
typedef struct {
  const char *call;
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

#define SCAN(launch, c, total, stream)                                                                                \
  launch(copy_flagged, teff_sum_i64, teff_on(teff_range(0, (c)->count), (stream)->handle), total, (c)->to, (c)->from, \
         (c)->bytes, widest_word((c)->bytes, (c)->to, (c)->from), (c)->flags, (c)->flag_bytes, (c)->room)

static teff_status run_without_waiting(const compaction *c, teff_impl_stream *stream) {
  const bool is_short = c->room < c->count;
  teff_impl_loan *spare = NULL;
  teff_status status =
      is_short && !c->kept ? teff_impl_borrow_workspace(c->call, sizeof *c->kept, stream, &spare) : TEFF_OK;
  teff_index *const kept = spare ? (teff_index *)spare->memory : c->kept;
  if (!status) status = SCAN(teff_parallel_scan_async, c, kept, stream);
  if (!status && is_short)
    status = teff_parallel_for(compaction_count, teff_on(teff_range(0, 1), stream->handle), kept, c->room);
  teff_impl_give_back(spare, stream);
  return status;
}

static teff_status replay(void *state, teff_impl_stream *stream) {
  const compaction *const c = (const compaction *)state;
  return TEFF_IMPL_STEP_OF(TEFF_IMPL_STEP_CALL, c->call, stream->handle, run_without_waiting(c, stream));
}

static teff_impl_array source_of(const compaction *c) {
  const teff_impl_array array = {"source", c->from, c->count, c->bytes};
  return array;
}

static teff_impl_array flags_of(const compaction *c) {
  const teff_impl_array array = {"flag", c->flags, c->count, c->flag_bytes};
  return array;
}

static teff_impl_array destination_of(const compaction *c, teff_index count) {
  const teff_impl_array array = {"destination", c->to, count, c->bytes};
  return array;
}

/* How many elements the destination has before `other`. */
static teff_index room_before(teff_impl_array to, teff_impl_array other) {
  if (!teff_impl_arrays_overlap(to, other)) return to.count;
  const uintptr_t start = (uintptr_t)to.start, end = (uintptr_t)other.start;
  return end > start ? (teff_index)((end - start) / to.item_bytes) : 0;
}

static teff_index room_of(const compaction *c) {
  if (!c->to) return 0;
  teff_impl_array to = destination_of(c, teff_impl_lesser(c->count, teff_impl_array_room(destination_of(c, 0))));
  to.count = room_before(to, source_of(c));
  return room_before(to, flags_of(c));
}

static teff_status check_destination(const compaction *c, teff_index count, const teff_impl_stream *stream) {
  const teff_impl_array to = destination_of(c, count);
  teff_status status = teff_impl_check_array(c->call, to, stream);
  if (!status) status = teff_impl_check_apart(c->call, to, source_of(c));
  return status ? status : teff_impl_check_apart(c->call, to, flags_of(c));
}

/* The destination needs room only for what is kept, so that is counted first if all of the source would not fit. */
static teff_status count_and_run(const compaction *c, teff_impl_stream *stream) {
  teff_index needed = c->count;
  teff_status status = TEFF_OK;
  if (c->room < c->count)
    status = teff_parallel_reduce(count_flags, teff_sum_i64, teff_range(0, c->count), &needed, c->flags, c->flag_bytes);
  if (!status) status = check_destination(c, needed, stream);
  return status ? status : SCAN(teff_parallel_scan, c, c->kept, stream);
}

static teff_status check_and_submit(const compaction *c, teff_impl_stream *stream) {
  /* An empty allocation is a destination like any other, but NULL or a place inside an input is a mistake. */
  const bool is_mistake = c->room == 0 && c->count > 0 && teff_impl_array_room(destination_of(c, 0)) > 0;
  const teff_impl_array kept = {"count", c->kept, c->kept != NULL, sizeof *c->kept};
  teff_status status = check_destination(c, is_mistake ? 1 : c->room, stream);
  if (!status) status = teff_impl_check_array(c->call, kept, stream);
  if (status) return status;
  return stream->recording ? teff_impl_record_call(c->call, replay, c, sizeof *c, stream)
                           : run_without_waiting(c, stream);
}

static teff_status compact(compaction c, bool plain, teff_stream *handle) {
  teff_impl_stream *stream = NULL;
  teff_status status = teff_impl_enter_stream(c.call, handle, &stream);
  if (!status) status = teff_impl_check_array(c.call, source_of(&c), stream);
  if (!status) status = teff_impl_check_array(c.call, flags_of(&c), stream);
  if (status) return status;
  c.room = room_of(&c);
  if (plain && !teff_impl_is_deferring(stream)) return count_and_run(&c, stream);
  if (plain && c.kept)
    return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: %s; use teff_compact_async, which leaves the count on the device",
                           c.call, stream->recording ? TEFF_IMPL_RECORDING_REFUSAL : TEFF_IMPL_CAPTURE_REFUSAL);
  return check_and_submit(&c, stream);
}

teff_status teff_impl_compact(void *destination, const void *source, size_t bytes, const void *flags, size_t flag_bytes,
                              teff_index count, teff_index *kept, bool plain, teff_stream *stream) {
  const char *const call = plain ? "teff_compact" : "teff_compact_async";
  const compaction c = {call, (char *)destination, (const char *)source, flags, bytes, flag_bytes, count, 0, kept};
  return TEFF_IMPL_STEP_OF(TEFF_IMPL_STEP_CALL, call, stream, compact(c, plain, stream));
}
