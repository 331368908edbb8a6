/* The kernels that go round the backend's radix sort. All run on the items' stream, and none waits. */
#ifndef TEFF_ALGORITHMS_SORT_STEPS_H
#define TEFF_ALGORITHMS_SORT_STEPS_H

#include <teff/core/stream.h>

/* `value_bytes` is 0 without values. */
typedef struct {
  char *keys, *values;
  size_t key_bytes, value_bytes;
  teff_index count;
  teff_stream *stream;
} teff_impl_sort_items;

/* Encoding maps signed or floating-point keys, one to one, to unsigned ones in the sort's order, with the NaNs highest.
   It counts the NaNs in device memory, unless `nans` is NULL. */
teff_status teff_impl_sort_recode(teff_impl_sort_items items, bool floating, bool decode, int64_t *nans);

/* Copies the items to `to` in their order, but with those of the `nans` encoded NaNs last. */
teff_status teff_impl_sort_split_nans(teff_impl_sort_items items, teff_impl_sort_items to, teff_index nans);

/* For a sort that cannot wait to learn the number of NaNs, which is in device memory. Stashing copies the encoded NaNs
   out in their order, and gives them all the highest code. Restoring puts them back at the end of the sorted keys. */
teff_status teff_impl_sort_stash_nans(teff_impl_sort_items items, const int64_t *nans, char *stash);
teff_status teff_impl_sort_restore_nans(teff_impl_sort_items items, const int64_t *nans, const char *stash);

/* Merges sorted runs of `run` items with unsigned keys into `to`. The last run may be shorter. */
teff_status teff_impl_sort_merge(teff_impl_sort_items items, teff_impl_sort_items to, teff_index run);

/* Sets order[i] to i. */
teff_status teff_impl_sort_number(teff_impl_sort_items items, uint32_t *order);

/* Copies value order[i] to place i of `to`. */
teff_status teff_impl_sort_gather(teff_impl_sort_items items, const uint32_t *order, char *to);

#endif
