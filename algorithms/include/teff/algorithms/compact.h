/* Stable compaction of a device array. Host-only files may call it. */
#ifndef TEFF_ALGORITHMS_COMPACT_H
#define TEFF_ALGORITHMS_COMPACT_H

#include <teff/algorithms/types.h>
#include <teff/base/twins.h>
#include <teff/core/error.h>

/* Copies the elements of `source` whose flags are not 0 to the start of `destination`, in order. Elements have any
   type, and flags any integer type or bool. The call returns with their number in the teff_index *kept; if `kept` is
   NULL it may return before the work is done. */
#define teff_compact(destination, source, flags, count, kept)                                                \
  __extension__({                                                                                            \
    TEFF_IMPL_STATIC_ASSERT(TEFF_IMPL_ALIKE(destination, source),                                            \
                            "teff_compact needs a source and a destination of one type");                    \
    TEFF_IMPL_STATIC_ASSERT(sizeof(__typeof__(*(flags) % 2)) <= 8, "flags are integers of at most 64 bits"); \
    teff_impl_compact(destination, source, TEFF_IMPL_ITEM_BYTES(source), flags, sizeof *(flags), count,      \
                      TEFF_IMPL_AS_i64(kept));                                                               \
  })

TEFF_IMPL_BEGIN_C
teff_status teff_impl_compact(void *destination, const void *source, size_t bytes, const void *flags, size_t flag_bytes,
                              teff_index count, teff_index *kept);
TEFF_IMPL_END_C

#endif
