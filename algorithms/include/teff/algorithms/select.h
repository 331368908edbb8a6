/* Partitions, and runs of equal keys. Host-only files may call them.

   Each plain form waits, and gives its count to a teff_index on the host. Each _async form leaves it in memory that
   kernels can reach, and reports too little room at the next wait. The count may be NULL. */
#ifndef TEFF_ALGORITHMS_SELECT_H
#define TEFF_ALGORITHMS_SELECT_H

#include <teff/algorithms/keys.h>
#include <teff/core/stream.h>

/* As teff_compact, and then copies the elements whose flags are 0 after the others, also in order. */
#define teff_partition(destination, source, flags, count, flagged) \
  TEFF_IMPL_PARTITION(destination, source, flags, count, flagged, true, NULL)
#define teff_partition_async(destination, source, flags, count, flagged, stream) \
  TEFF_IMPL_PARTITION(destination, source, flags, count, flagged, false, stream)

/* Copies the first key of each run of keys that are level in teff_sort's order. */
#define teff_unique(destination, keys, count, runs) TEFF_IMPL_UNIQUE(destination, keys, count, runs, true, NULL)
#define teff_unique_async(destination, keys, count, runs, stream) \
  TEFF_IMPL_UNIQUE(destination, keys, count, runs, false, stream)

/* Turns at most `room` such runs into segments. Run r has the key unique[r], and starts at offsets[r]; the rest of the
   room + 1 offsets are `count`. Either array may be NULL. */
#define teff_find_runs(keys, count, room, unique, offsets, runs) \
  TEFF_IMPL_FIND_RUNS(keys, count, room, unique, offsets, runs, true, NULL)
#define teff_find_runs_async(keys, count, room, unique, offsets, runs, stream) \
  TEFF_IMPL_FIND_RUNS(keys, count, room, unique, offsets, runs, false, stream)

#define TEFF_IMPL_PARTITION(destination, source, flags, count, flagged, wait, stream)                        \
  __extension__({                                                                                            \
    TEFF_IMPL_STATIC_ASSERT(TEFF_IMPL_ALIKE(destination, source),                                            \
                            "teff_partition needs a source and a destination of one type");                  \
    TEFF_IMPL_STATIC_ASSERT(sizeof(__typeof__(*(flags) % 2)) <= 8, "flags are integers of at most 64 bits"); \
    teff_impl_partition(destination, source, TEFF_IMPL_ITEM_BYTES(source), flags, sizeof *(flags), count,    \
                        TEFF_IMPL_AS_i64(flagged), wait, stream);                                            \
  })

#define TEFF_IMPL_UNIQUE(destination, keys, count, runs, wait, stream)                                \
  __extension__({                                                                                     \
    TEFF_IMPL_STATIC_ASSERT(TEFF_IMPL_ALIKE(destination, keys),                                       \
                            "teff_unique needs keys and a destination of one type");                  \
    teff_impl_unique(destination, TEFF_IMPL_KEYS(keys), count, TEFF_IMPL_AS_i64(runs), wait, stream); \
  })

/* Initialising a pointer checks the type of `unique`, and lets it be NULL. */
#define TEFF_IMPL_FIND_RUNS(keys, count, room, unique, offsets, runs, wait, stream)                     \
  __extension__({                                                                                       \
    __typeof__(+*(keys)) *const teff_impl_firsts = (unique);                                            \
    teff_impl_find_runs(TEFF_IMPL_KEYS(keys), count, room, teff_impl_firsts, TEFF_IMPL_AS_i64(offsets), \
                        TEFF_IMPL_AS_i64(runs), wait, stream);                                          \
  })

TEFF_IMPL_BEGIN_C
teff_status teff_impl_partition(void *destination, const void *source, size_t bytes, const void *flags,
                                size_t flag_bytes, teff_index count, teff_index *flagged, bool wait,
                                teff_stream *stream);
teff_status teff_impl_unique(void *destination, teff_impl_keys keys, teff_index count, teff_index *runs, bool wait,
                             teff_stream *stream);
teff_status teff_impl_find_runs(teff_impl_keys keys, teff_index count, teff_index room, void *unique,
                                teff_index *offsets, teff_index *runs, bool wait, teff_stream *stream);
TEFF_IMPL_END_C

#endif
