/* Stable compaction of a device array. Host-only files may call it. */
#ifndef TEFF_ALGORITHMS_COMPACT_H
#define TEFF_ALGORITHMS_COMPACT_H

#include <teff/algorithms/types.h>
#include <teff/base/twins.h>
#include <teff/core/stream.h>

/* Copies the elements of `source` whose flags are not 0 to the start of `destination`, in order. Elements have any
   type, and flags any integer type or bool. The call returns with their number in the teff_index *kept; if `kept` is
   NULL it may return before the work is done. */
#define teff_compact(destination, source, flags, count, kept) \
  TEFF_IMPL_COMPACT(destination, source, flags, count, kept, true, NULL)

/* The same on a stream, with no wait. `kept` is NULL or in memory that kernels can reach. A destination that proves too
   short is filled, its room goes to *kept, and the next wait reports TEFF_ERROR_KERNEL. */
#define teff_compact_async(destination, source, flags, count, kept, stream) \
  TEFF_IMPL_COMPACT(destination, source, flags, count, kept, false, stream)

#define TEFF_IMPL_COMPACT(destination, source, flags, count, kept, plain, stream)                            \
  __extension__({                                                                                            \
    TEFF_IMPL_STATIC_ASSERT(TEFF_IMPL_ALIKE(destination, source),                                            \
                            "teff_compact needs a source and a destination of one type");                    \
    TEFF_IMPL_STATIC_ASSERT(sizeof(__typeof__(*(flags) % 2)) <= 8, "flags are integers of at most 64 bits"); \
    teff_impl_compact(destination, source, TEFF_IMPL_ITEM_BYTES(source), flags, sizeof *(flags), count,      \
                      TEFF_IMPL_AS_i64(kept), plain, stream);                                                \
  })

TEFF_IMPL_BEGIN_C
teff_status teff_impl_compact(void *destination, const void *source, size_t bytes, const void *flags, size_t flag_bytes,
                              teff_index count, teff_index *kept, bool plain, teff_stream *stream);
TEFF_IMPL_END_C

#endif
