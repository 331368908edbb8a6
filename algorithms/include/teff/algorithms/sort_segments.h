/* Stable sorts of each segment of a device array. Host-only files may call them. */
#ifndef TEFF_ALGORITHMS_SORT_SEGMENTS_H
#define TEFF_ALGORITHMS_SORT_SEGMENTS_H

#include <teff/algorithms/keys.h>
#include <teff/core/stream.h>

/* As teff_sort and teff_sort_by_key, for each of `segments` parts of the `count` keys. Part s goes from offsets[s] up
   to but not including offsets[s + 1], in a device array of teff_index that never falls. These wait. */
#define teff_sort_segments(keys, count, offsets, segments) \
  TEFF_IMPL_SORT_SEGMENTS("teff_sort_segments", keys, NULL, 0, count, offsets, segments, true, NULL)
#define teff_sort_segments_by_key(keys, values, count, offsets, segments)                                          \
  TEFF_IMPL_SORT_SEGMENTS("teff_sort_segments_by_key", keys, values, TEFF_IMPL_ITEM_BYTES(values), count, offsets, \
                          segments, true, NULL)

/* These do not, and report a bad offset at the next wait. */
#define teff_sort_segments_async(keys, count, offsets, segments, stream) \
  TEFF_IMPL_SORT_SEGMENTS("teff_sort_segments_async", keys, NULL, 0, count, offsets, segments, false, stream)
#define teff_sort_segments_by_key_async(keys, values, count, offsets, segments, stream)                         \
  TEFF_IMPL_SORT_SEGMENTS("teff_sort_segments_by_key_async", keys, values, TEFF_IMPL_ITEM_BYTES(values), count, \
                          offsets, segments, false, stream)

#define TEFF_IMPL_SORT_SEGMENTS(call, keys, values, value_bytes, count, offsets, segments, wait, stream)             \
  __extension__({                                                                                                    \
    TEFF_IMPL_STATIC_ASSERT(TEFF_IMPL_ALIKE(offsets, (const teff_index *)NULL), "offsets have the type teff_index"); \
    teff_impl_sort_segments(call, TEFF_IMPL_KEY_TYPE(keys), keys, values, value_bytes, count,                        \
                            (const teff_index *)(offsets), segments, wait, stream);                                  \
  })

TEFF_IMPL_BEGIN_C
teff_status teff_impl_sort_segments(const char *call, teff_impl_key_type type, void *keys, void *values,
                                    size_t value_bytes, teff_index count, const teff_index *offsets,
                                    teff_index segments, bool wait, teff_stream *stream);
TEFF_IMPL_END_C

#endif
