#include "job.h"

#include <teff/algorithms/map.h>
#include <teff/core.h>
#include <teff/core/backend.h>
#include <teff/core/checked.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { KEYS_PER_BUCKET = TEFF_IMPL_MAP_BUCKET / 2 };
#define MOST_KEYS ((teff_index)1 << 40)

static teff_index entries_of(teff_map map) {
  return (teff_index)map.impl_buckets * TEFF_IMPL_MAP_BUCKET + TEFF_IMPL_MAP_EXTRAS;
}

static teff_status check_handle(const char *call, teff_map map) {
  teff_impl_allocation owner;
  if (!map.impl_entries) return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: the map is not created", call);
  if (teff_impl_find_allocation(map.impl_entries, &owner) && (uint32_t)owner.serial == map.impl_serial) return TEFF_OK;
  return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: the map at %p is destroyed or has grown, and this is an old handle",
                         call, (void *)map.impl_entries);
}

static teff_status refuse_null(const char *call) {
  return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: the pointer to the map is NULL", call);
}

static teff_status check_capacity(const char *call, teff_index capacity) {
  if (capacity >= 0 && capacity <= MOST_KEYS) return TEFF_OK;
  return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: the capacity %" PRId64 " is not from 0 to 2^40", call, capacity);
}

#if defined(TEFF_CHECKED) && defined(TEFF_BACKEND_OPENMP)
/* A word holds the last launch's number, the map's, and the use. Maps that share a word, and other threads' launches,
   can only hide a fault. */
void teff_impl_map_note_use(teff_map map, uint32_t use) {
  static uint64_t words[256];
  uint64_t *const word = &words[map.impl_serial % 256];
  const uint64_t now = teff_impl_launch_count() << 27 | map.impl_serial / 256 << 3 | use;
  if (teff_atomic_load(word) == now) return;
  const uint64_t before = teff_atomic_exchange(word, now), both = (before | now) & 7;
  if (before == now || before >> 3 != now >> 3) return;
  const char *const text = !(both & TEFF_IMPL_MAP_ERASE) ? "one launch both inserts into a map and searches it"
                           : both & TEFF_IMPL_MAP_INSERT ? "one launch both inserts into a map and erases from it"
                                                         : "one launch both searches a map and erases from it";
  char message[96];
  snprintf(message, sizeof message, "%s; its capacity is", text);
  teff_impl_fail("teff_map", message, teff_impl_signed(map.capacity));
}
#endif

/* A trace gets a sum over the entries, in which their places play no part. */
static teff_status save_for_trace(const void *handle, void *buffer, size_t bytes) {
  const teff_map map = *(const teff_map *)handle;
  const size_t count = (size_t)entries_of(map);
  teff_impl_map_entry *const entries = (teff_impl_map_entry *)calloc(count, sizeof *entries);
  if (!entries) return teff_impl_error(TEFF_ERROR_MEMORY, "teff_map: out of host memory for the trace");
  const teff_status status = teff_copy(entries, map.impl_entries, count * sizeof *entries);
  const bool full = entries[count - 1].key != TEFF_IMPL_MAP_VACANT;
  uint64_t sum = full;
  for (size_t e = 0; e < count && !full; e++)
    if (entries[e].index != TEFF_IMPL_MAP_VACANT)
      sum += teff_impl_map_hash(teff_impl_map_hash(entries[e].key) + entries[e].index + 1);
  free(entries);
  memcpy(buffer, &sum, bytes);
  return status;
}

static teff_status clear(const char *call, teff_map map, teff_stream *stream) {
  const uint64_t vacant = TEFF_IMPL_MAP_VACANT;
  const teff_status status = check_handle(call, map);
  return status ? status : teff_impl_fill(call, map.impl_entries, &vacant, sizeof vacant, 2 * entries_of(map), stream);
}

teff_status teff_map_clear(teff_map map) { return clear(__func__, map, NULL); }
teff_status teff_map_clear_async(teff_map map, teff_stream *stream) { return clear(__func__, map, stream); }

/* The table is ready for every stream, as new memory is. */
static teff_status create(const char *call, teff_map *made, teff_index capacity) {
  teff_map map = {capacity, NULL, (uint32_t)(capacity / KEYS_PER_BUCKET + 1), 0};
  void *memory = NULL;
  teff_impl_allocation owner;
  teff_status status = check_capacity(call, capacity);
  if (!status) status = teff_impl_refuse_in_graph(call, NULL);
  TEFF_IMPL_HOOK(teff_impl_label_allocations("map"));
  if (!status)
    status = teff_impl_allocate(call, entries_of(map), sizeof *map.impl_entries, TEFF_DEVICE, false, &memory);
  TEFF_IMPL_HOOK(teff_impl_label_allocations(""));
  if (status) return status;
  teff_impl_find_allocation(memory, &owner);
  map.impl_entries = (teff_impl_map_entry *)memory;
  map.impl_serial = (uint32_t)owner.serial;
  TEFF_IMPL_HOOK(teff_impl_trace_as(memory, save_for_trace, sizeof(uint64_t), &map, sizeof map));
  status = clear(call, map, NULL);
  if (!status) status = teff_impl_backend_fence_stream(call, teff_impl_find_stream(NULL));
  if (status)
    teff_impl_discard(memory);
  else
    *made = map;
  return status;
}

teff_status teff_map_create(teff_map *map, teff_index capacity) {
  return map ? create(__func__, map, capacity) : refuse_null(__func__);
}

teff_status teff_map_destroy(teff_map *map) {
  if (!map) return refuse_null(__func__);
  const void *const memory = map->impl_entries;
  teff_status status = memory ? check_handle(__func__, *map) : TEFF_OK;
  if (!status && memory) status = teff_impl_check_release(__func__, memory);
  if (status) return status;
  memset(map, 0, sizeof *map);
  return teff_impl_free(__func__, memory);
}

typedef struct {
  job_state job;
  teff_map map, larger;
  int64_t *keys;
  teff_index *indices, room;
} map_job;

static void open_job(map_job *m, const char *call, teff_map map, bool waits, teff_stream *stream) {
  memset(m, 0, sizeof *m);
  m->map = map;
  teff_impl_job_open(&m->job, call, waits, stream);
  JOB_TRY(&m->job, check_handle(call, map));
  teff_impl_job_reads(&m->job, "map's", map.impl_entries, entries_of(map), sizeof *map.impl_entries);
}

TEFF_KERNEL void move_entry(teff_index e, teff_map from, teff_map to) {
  const teff_impl_map_entry entry = from.impl_entries[e];
  if (entry.index != TEFF_IMPL_MAP_VACANT) teff_map_insert(to, (int64_t)entry.key, (teff_index)entry.index);
}

static void move_entries(job_state *job) {
  const map_job *const m = (const map_job *)job;
  JOB_TRY(job, teff_parallel_for(move_entry, job_range(job, entries_of(m->map)), m->map, m->larger));
}

teff_status teff_map_reserve(teff_map *map, teff_index capacity) {
  if (!map) return refuse_null(__func__);
  teff_status status = teff_impl_refuse_in_graph(__func__, NULL);
  if (!status) status = check_capacity(__func__, capacity);
  if (status) return status;
  map_job m;
  uint64_t flag = TEFF_IMPL_MAP_VACANT;
  open_job(&m, __func__, *map, true, NULL);
  JOB_TRY(&m.job, teff_impl_check_release(__func__, map->impl_entries));
  JOB_TRY(&m.job, teff_impl_backend_wait(__func__)); /* other streams' insertions would be lost */
  if (m.job.status) return m.job.status;
  teff_impl_job_fetch(&m.job, &flag, &teff_impl_map_extras(*map)[1].key, sizeof flag);
  const teff_index least = flag == TEFF_IMPL_MAP_VACANT ? map->capacity : entries_of(*map);
  JOB_TRY(&m.job, create(__func__, &m.larger, capacity > least ? capacity : least));
  status = teff_impl_job_submit(&m.job, move_entries, sizeof m);
  const void *const unused = status ? m.larger.impl_entries : map->impl_entries;
  if (unused) teff_impl_discard(unused);
  if (!status) *map = m.larger;
  return status;
}

TEFF_KERNEL void count_entry(teff_index e, int64_t *size, const teff_impl_map_entry *entries, const uint64_t *flag) {
  const bool held = entries[e].index != TEFF_IMPL_MAP_VACANT;
  *size += *flag == TEFF_IMPL_MAP_VACANT ? held : e == 0 ? TEFF_MAP_FULL : 0;
}

static void count_entries(job_state *job, teff_map map, teff_index *size) {
  JOB_TRY(job, teff_parallel_reduce_async(count_entry, teff_sum_i64, job_range(job, entries_of(map)), size,
                                          map.impl_entries, &teff_impl_map_extras(map)[1].key));
}

static void measure(job_state *job) {
  teff_index *const size = teff_impl_job_counter(job);
  count_entries(job, ((const map_job *)job)->map, size);
  teff_impl_job_deliver(job, size);
}

teff_status teff_impl_map_size(teff_map map, teff_index *size, bool wait, teff_stream *stream) {
  map_job m;
  open_job(&m, wait ? "teff_map_size" : "teff_map_size_async", map, wait, stream);
  if (!size) JOB_REFUSE(&m.job, "the pointer to the size is %s", "NULL");
  teff_impl_job_counts(&m.job, size);
  return teff_impl_job_submit(&m.job, measure, sizeof m);
}

TEFF_KERNEL void gather_key(teff_index e, int64_t *place, bool final, const teff_impl_map_entry *entries, int64_t *keys,
                            teff_index room) {
  const bool held = entries[e].index != TEFF_IMPL_MAP_VACANT;
  if (final && held && *place < room) keys[*place] = (int64_t)entries[e].key;
  *place += held;
}

TEFF_KERNEL void list_key(teff_index i, teff_map map, const int64_t *sorted, const teff_index *size, teff_index room,
                          int64_t *keys, int64_t *indices, int64_t *result) {
  if (i == 0 && *size == TEFF_MAP_FULL)
    teff_impl_fail("teff_map_list_async", "the map is full; its capacity is", teff_impl_signed(map.capacity));
  if (i == 0 && *size > room)
    teff_impl_fail("teff_map_list_async", "there is no room for the keys, which number", teff_impl_signed(*size));
  if (*size == TEFF_MAP_FULL || *size > room) return;
  if (i == 0 && result) *result = *size;
  if (i < *size && keys) keys[i] = sorted[i];
  if (i < *size && indices) indices[i] = teff_map_find(map, sorted[i]);
}

/* Unless the host learns the size, it sorts all the room, with the greatest key for padding. */
static void list(job_state *job) {
  const map_job *const m = (const map_job *)job;
  teff_index room = m->room < entries_of(m->map) ? m->room : entries_of(m->map);
  teff_index *const size = JOB_ROOM(job, teff_index, 1);
  count_entries(job, m->map, size);
  if (job->waits) {
    teff_impl_job_fetch(job, &room, size, sizeof room);
    if (room == TEFF_MAP_FULL) JOB_REFUSE(job, "the map is full; its capacity is %" PRId64, m->map.capacity);
    if (room > m->room) JOB_REFUSE(job, "the map has %" PRId64 " keys, and there is room for %" PRId64, room, m->room);
  }
  int64_t *const sorted = JOB_ROOM(job, int64_t, room);
  if (!job->waits) JOB_TRY(job, teff_fill_async(sorted, INT64_MAX, room, job->stream->handle));
  JOB_TRY(job, teff_parallel_scan_async(gather_key, teff_sum_i64, job_range(job, entries_of(m->map)), NULL,
                                        m->map.impl_entries, sorted, room));
  teff_impl_job_sort(job, TEFF_IMPL_KEY_I64, sorted, NULL, room);
  JOB_TRY(job, teff_parallel_for(list_key, job_range(job, room + 1), m->map, sorted, size, room, m->keys, m->indices,
                                 job->waits ? NULL : job->result));
  teff_impl_job_deliver(job, size);
}

teff_status teff_impl_map_list(teff_map map, int64_t *keys, teff_index *indices, teff_index room, teff_index *size,
                               bool wait, teff_stream *stream) {
  map_job m;
  open_job(&m, wait ? "teff_map_list" : "teff_map_list_async", map, wait, stream);
  m.keys = keys, m.indices = indices, m.room = room;
  if (room < 0) JOB_REFUSE(&m.job, "the room %" PRId64 " is negative", room);
  if (keys) teff_impl_job_writes(&m.job, "key", keys, room, sizeof *keys);
  if (indices) teff_impl_job_writes(&m.job, "index", indices, room, sizeof *indices);
  teff_impl_job_counts(&m.job, size);
  return teff_impl_job_submit(&m.job, list, sizeof m);
}
