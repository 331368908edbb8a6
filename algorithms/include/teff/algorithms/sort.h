/* Stable sorts of device arrays. Host-only files may call them. */
#ifndef TEFF_ALGORITHMS_SORT_H
#define TEFF_ALGORITHMS_SORT_H

#include <teff/algorithms/types.h>
#include <teff/core/error.h>

/* Sorts integers of 32 or 64 bits, floats or doubles upwards, with -0 before +0 and every NaN last. Equal
   keys, and NaNs, keep their order. It may return before the work is done. */
#define teff_sort(keys, count) teff_impl_sort("teff_sort", TEFF_IMPL_KEY_TYPE(keys), keys, NULL, 0, count)

/* As teff_sort, and moves each of `values`, which have any type, with its key. */
#define teff_sort_by_key(keys, values, count) \
  teff_impl_sort("teff_sort_by_key", TEFF_IMPL_KEY_TYPE(keys), keys, values, TEFF_IMPL_ITEM_BYTES(values), count)

TEFF_IMPL_BEGIN_C
teff_status teff_impl_sort(const char *call, teff_impl_key_type type, void *keys, void *values, size_t value_bytes,
                           teff_index count);
TEFF_IMPL_END_C

#endif
