/* For library code: checking the arrays that a call hands to its kernels. */
#ifndef TEFF_CORE_ARRAY_H
#define TEFF_CORE_ARRAY_H

#include <teff/core/context.h>

TEFF_IMPL_BEGIN_C

typedef struct {
  const char *role; /* for messages */
  const void *start;
  teff_index count;
  size_t item_bytes;
} teff_impl_array;

/* How many elements lie between the start and the end of its allocation; INT64_MAX if Teff did not allocate it. */
teff_index teff_impl_array_room(teff_impl_array array);

/* For the stream's kernels. */
teff_status teff_impl_check_array(const char *call, teff_impl_array array, const teff_impl_stream *stream);

/* These take arrays that have been checked. */
bool teff_impl_arrays_overlap(teff_impl_array a, teff_impl_array b);
teff_status teff_impl_check_apart(const char *call, teff_impl_array a, teff_impl_array b);

TEFF_IMPL_END_C

#endif
