#include "items.h"

#include <teff/algorithms/compact.h>
#include <teff/core.h>
#include <teff/core/backend.h>

static const char call[] = "teff_compact";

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
                              size_t word_bytes, const void *flags, size_t flag_bytes) {
  const bool keep = is_set(flags, flag_bytes, i);
  if (final && keep && bytes == word_bytes)
    copy_word(to + (size_t)*place * bytes, from + (size_t)i * bytes, bytes);
  else if (final && keep)
    copy_item(to, *place, from, i, bytes, word_bytes);
  *place += keep;
}

/* The destination needs room only for what is kept, so that is counted first if all of the source would not fit. */
static teff_status check_destination(teff_impl_array to, teff_impl_array from, teff_impl_array flags,
                                     const teff_impl_stream *stream) {
  teff_status status = TEFF_OK;
  if (!to.start || teff_impl_array_room(to) < to.count || teff_impl_arrays_overlap(to, from) ||
      teff_impl_arrays_overlap(to, flags))
    status = teff_parallel_reduce(count_flags, teff_sum_i64, teff_range(0, flags.count), &to.count, flags.start,
                                  flags.item_bytes);
  if (!status) status = teff_impl_check_array(call, to, stream);
  if (!status) status = teff_impl_check_apart(call, to, from);
  return status ? status : teff_impl_check_apart(call, to, flags);
}

static teff_status compact(void *destination, const void *source, size_t bytes, const void *flags, size_t flag_bytes,
                           teff_index count, teff_index *kept) {
  const teff_impl_array to = {"destination", destination, count, bytes}, from = {"source", source, count, bytes};
  const teff_impl_array marks = {"flag", flags, count, flag_bytes};
  teff_impl_stream *stream = NULL;
  teff_status status = teff_impl_enter_stream(call, NULL, &stream);
  if (!status) status = teff_impl_check_array(call, from, stream);
  if (!status) status = teff_impl_check_array(call, marks, stream);
  if (!status) status = teff_impl_refuse_in_graph(call, NULL);
  if (!status) status = check_destination(to, from, marks, stream);
  if (status) return status;
  return teff_parallel_scan(copy_flagged, teff_sum_i64, teff_range(0, count), kept, (char *)destination,
                            (const char *)source, bytes, widest_word(bytes, destination, source), flags, flag_bytes);
}

teff_status teff_impl_compact(void *destination, const void *source, size_t bytes, const void *flags, size_t flag_bytes,
                              teff_index count, teff_index *kept) {
  return TEFF_IMPL_STEP(call, compact(destination, source, bytes, flags, flag_bytes, count, kept));
}
