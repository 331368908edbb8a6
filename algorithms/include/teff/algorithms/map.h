/* A hash map from 64-bit keys to indices, which kernels fill and search. docs/reference/algorithms.md has the rules.

   Where a key lies in the table depends on scheduling, so no call tells. A key keeps the least index that it is given,
   which does not. */
#ifndef TEFF_ALGORITHMS_MAP_H
#define TEFF_ALGORITHMS_MAP_H

#include <teff/base/config.h>
#include <teff/base/twins.h>
#include <teff/core/atomic.h>
#include <teff/core/failure.h>
#include <teff/core/stream.h>

/* Either field is all ones while it is vacant. */
typedef struct __attribute__((aligned(16))) {
  uint64_t key, index;
} teff_impl_map_entry;

/* A handle, which kernels take by value. Only `capacity` is public: the map has room for at least that many keys. */
typedef struct teff_map {
  teff_index capacity;
  teff_impl_map_entry *impl_entries;
  uint32_t impl_buckets, impl_serial;
} teff_map;

/* The size of a map that has refused a key. */
enum { TEFF_MAP_FULL = -1 };

TEFF_IMPL_BEGIN_C

/* Makes an empty map on the default stream's device. */
teff_status teff_map_create(teff_map *map, teff_index capacity);

/* Frees the map as teff_free does, and zeroes the handle. A zeroed handle does nothing. */
teff_status teff_map_destroy(teff_map *map);

/* Moves the keys to a new table with at least this capacity, and no less than before. A full map's capacity at least
   doubles, and it is no longer full. It waits, and copies of the handle are then stale. */
teff_status teff_map_reserve(teff_map *map, teff_index capacity);

/* Empties the map, which is then not full. May return before the work is done. */
teff_status teff_map_clear(teff_map map);
teff_status teff_map_clear_async(teff_map map, teff_stream *stream);

/* Counts the keys, or gives TEFF_MAP_FULL. The first waits; the second writes to device memory, and does not. */
#define teff_map_size(map, size) teff_impl_map_size(map, TEFF_IMPL_AS_i64(size), true, NULL)
#define teff_map_size_async(map, size, stream) teff_impl_map_size(map, TEFF_IMPL_AS_i64(size), false, stream)

/* Writes the keys in ascending order, and their indices, to device arrays of `room` elements, and counts them as
   teff_map_size does. Any of the three outputs may be NULL. A full map, and too little room, are errors. */
#define teff_map_list(map, keys, indices, room, size) TEFF_IMPL_MAP_LIST(map, keys, indices, room, size, true, NULL)
#define teff_map_list_async(map, keys, indices, room, size, stream) \
  TEFF_IMPL_MAP_LIST(map, keys, indices, room, size, false, stream)

#define TEFF_IMPL_MAP_LIST(map, keys, indices, room, size, wait, stream) \
  teff_impl_map_list(map, TEFF_IMPL_AS_i64(keys), TEFF_IMPL_AS_i64(indices), room, TEFF_IMPL_AS_i64(size), wait, stream)

teff_status teff_impl_map_size(teff_map map, teff_index *size, bool wait, teff_stream *stream);
teff_status teff_impl_map_list(teff_map map, int64_t *keys, teff_index *indices, teff_index room, teff_index *size,
                               bool wait, teff_stream *stream);

/* A launch may use a map in only one of these ways. The checked build fails one that tries two, on a CPU. */
enum { TEFF_IMPL_MAP_INSERT = 1, TEFF_IMPL_MAP_FIND = 2, TEFF_IMPL_MAP_ERASE = 4 };
#if defined(TEFF_CHECKED) && defined(TEFF_BACKEND_OPENMP)
void teff_impl_map_note_use(teff_map map, uint32_t use);
#else
#define teff_impl_map_note_use(map, use) ((void)(use))
#endif

TEFF_IMPL_END_C

/* A key is probed for in its own bucket alone, so a map overflows just when more keys hash to a bucket than it holds,
   in whatever order they come. At its capacity a bucket is half full, and the odds of that are below 10^-85.

   Two entries follow the buckets. The first is that of the key which looks vacant, and the second's key says whether
   the map is full. Searches read that now and then, or each would cross a whole bucket. */
enum { TEFF_IMPL_MAP_BUCKET = 1024, TEFF_IMPL_MAP_EXTRAS = 2, TEFF_IMPL_MAP_PATIENCE = 32 };
#define TEFF_IMPL_MAP_VACANT UINT64_MAX

TEFF_IMPL_INLINE teff_impl_map_entry *teff_impl_map_extras(teff_map map) {
  return map.impl_entries + (size_t)map.impl_buckets * TEFF_IMPL_MAP_BUCKET;
}

TEFF_IMPL_INLINE uint64_t teff_impl_map_hash(uint64_t key) {
  key = (key ^ key >> 32) * 0xD6E8FEB86659FD93u;
  key = (key ^ key >> 32) * 0xD6E8FEB86659FD93u;
  return key ^ key >> 32;
}

TEFF_IMPL_INLINE teff_impl_map_entry *teff_impl_map_bucket(teff_map map, uint64_t hash) {
  return map.impl_entries + ((hash >> 32) * map.impl_buckets >> 32) * TEFF_IMPL_MAP_BUCKET;
}

/* Probing starts at an even entry, as a GPU fetches two at a time. */
TEFF_IMPL_INLINE teff_impl_map_entry *teff_impl_map_probe(teff_impl_map_entry *bucket, uint64_t hash, uint32_t probes) {
  return bucket + (2 * (uint32_t)hash + probes) % TEFF_IMPL_MAP_BUCKET;
}

TEFF_KERNEL bool teff_impl_map_is_full(teff_map map) {
  return teff_atomic_load(&teff_impl_map_extras(map)[1].key) != TEFF_IMPL_MAP_VACANT;
}

TEFF_KERNEL bool teff_impl_map_gives_up(teff_map map, uint32_t probes) {
  return probes % TEFF_IMPL_MAP_PATIENCE == 0 && (probes == TEFF_IMPL_MAP_BUCKET || teff_impl_map_is_full(map));
}

/* The key's entry, which it may just have taken, or NULL if the map is full. */
TEFF_KERNEL teff_impl_map_entry *teff_impl_map_claim(teff_map map, uint64_t key) {
  if (key == TEFF_IMPL_MAP_VACANT) return teff_impl_map_extras(map);
  const uint64_t hash = teff_impl_map_hash(key);
  teff_impl_map_entry *const bucket = teff_impl_map_bucket(map, hash);
  uint32_t probes = 0;
  do {
    teff_impl_map_entry *const entry = teff_impl_map_probe(bucket, hash, probes);
    uint64_t held = teff_atomic_load(&entry->key);
    if (held == TEFF_IMPL_MAP_VACANT) held = teff_atomic_compare_exchange(&entry->key, TEFF_IMPL_MAP_VACANT, key);
    if (held == TEFF_IMPL_MAP_VACANT || held == key) return entry;
  } while (!teff_impl_map_gives_up(map, ++probes));
  if (probes == TEFF_IMPL_MAP_BUCKET) teff_atomic_store(&teff_impl_map_extras(map)[1].key, 0);
  return NULL;
}

/* The key's entry, or else one whose index is vacant. Keys do not change during a launch that searches. */
TEFF_KERNEL teff_impl_map_entry *teff_impl_map_seek(teff_map map, uint64_t key) {
  if (key == TEFF_IMPL_MAP_VACANT) return teff_impl_map_extras(map);
  const uint64_t hash = teff_impl_map_hash(key);
  teff_impl_map_entry *const bucket = teff_impl_map_bucket(map, hash);
  uint32_t probes = 0;
  do {
    teff_impl_map_entry *const entry = teff_impl_map_probe(bucket, hash, probes);
    if (entry->key == key || entry->key == TEFF_IMPL_MAP_VACANT) return entry;
  } while (!teff_impl_map_gives_up(map, ++probes));
  if (teff_impl_map_is_full(map))
    teff_impl_fail("teff_map", "a full map is searched; its capacity is", teff_impl_signed(map.capacity));
  return teff_impl_map_extras(map) + 1;
}

TEFF_KERNEL bool teff_impl_map_exists(teff_map map, uint32_t use) {
  if (!map.impl_entries) teff_impl_fail("teff_map", "the map is not created; its capacity is", teff_impl_signed(0));
  if (map.impl_entries) teff_impl_map_note_use(map, use);
  return map.impl_entries != NULL;
}

/* As teff_map_insert, but if there is no room it gives false, and the kernel does not fail. */
TEFF_KERNEL bool teff_map_try_insert(teff_map map, int64_t key, teff_index index) {
  if (index < 0) teff_impl_fail("teff_map_insert", "the index is negative", teff_impl_signed(index));
  if (index < 0 || !teff_impl_map_exists(map, TEFF_IMPL_MAP_INSERT)) return true;
  teff_impl_map_entry *const entry = teff_impl_map_claim(map, (uint64_t)key);
  if (entry) teff_atomic_min(&entry->index, (uint64_t)index);
  return entry != NULL;
}

/* Gives the key this index, which is not negative, unless it has a lower one. A full map fails the kernel. */
TEFF_KERNEL void teff_map_insert(teff_map map, int64_t key, teff_index index) {
  if (!teff_map_try_insert(map, key, index))
    teff_impl_fail("teff_map_insert", "the map is full; its capacity is", teff_impl_signed(map.capacity));
}

/* The key's index, or -1. The launch must not also insert into this map, or erase from it. */
TEFF_KERNEL teff_index teff_map_find(teff_map map, int64_t key) {
  return teff_impl_map_exists(map, TEFF_IMPL_MAP_FIND) ? (teff_index)teff_impl_map_seek(map, (uint64_t)key)->index : -1;
}

/* Removes the key, if it is there. It takes up room until the map is cleared or reserved. The launch must not also
   insert into this map. */
TEFF_KERNEL void teff_map_erase(teff_map map, int64_t key) {
  if (!teff_impl_map_exists(map, TEFF_IMPL_MAP_ERASE)) return;
  teff_atomic_store(&teff_impl_map_seek(map, (uint64_t)key)->index, TEFF_IMPL_MAP_VACANT);
}

#endif
