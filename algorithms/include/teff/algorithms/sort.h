/* Stable sorts of device arrays. Host-only files may call them. */
#ifndef TEFF_ALGORITHMS_SORT_H
#define TEFF_ALGORITHMS_SORT_H

#include <teff/algorithms/types.h>
#include <teff/core/stream.h>

/* Sorts integers of 32 or 64 bits, floats or doubles upwards, with -0 before +0 and every NaN last. Equal
   keys, and NaNs, keep their order. It may return before the work is done. */
#define teff_sort(keys, count) teff_impl_sort("teff_sort", TEFF_IMPL_KEY_TYPE(keys), keys, NULL, 0, count, true, NULL)

/* As teff_sort, and moves each of `values`, which have any type, with its key. */
#define teff_sort_by_key(keys, values, count)                                                                     \
  teff_impl_sort("teff_sort_by_key", TEFF_IMPL_KEY_TYPE(keys), keys, values, TEFF_IMPL_ITEM_BYTES(values), count, \
                 true, NULL)

/* The same on a stream. These never wait, and so floating-point keys need room for one more copy of themselves. */
#define teff_sort_async(keys, count, stream) \
  teff_impl_sort("teff_sort_async", TEFF_IMPL_KEY_TYPE(keys), keys, NULL, 0, count, false, stream)
#define teff_sort_by_key_async(keys, values, count, stream)                                                      \
  teff_impl_sort("teff_sort_by_key_async", TEFF_IMPL_KEY_TYPE(keys), keys, values, TEFF_IMPL_ITEM_BYTES(values), \
                 count, false, stream)

TEFF_IMPL_BEGIN_C

/* Library code sorts through this too, under its own name, which has static storage. `value_bytes` is 0 without values.
   Only floating-point keys make use of `may_wait`, and not in a graph. */
teff_status teff_impl_sort(const char *call, teff_impl_key_type type, void *keys, void *values, size_t value_bytes,
                           teff_index count, bool may_wait, teff_stream *handle);

TEFF_IMPL_END_C

#endif
