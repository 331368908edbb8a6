/* Moving managed memory in one go, where it would otherwise move page by page as it is touched. */
#ifndef TEFF_CORE_PREFETCH_H
#define TEFF_CORE_PREFETCH_H

#include <teff/core/memory.h>
#include <teff/core/stream.h>

TEFF_IMPL_BEGIN_C

/* Moves `bytes` of TEFF_MANAGED memory, or of a block of the managed heap, to TEFF_DEVICE or TEFF_HOST in the stream's
   order. It changes no value, and does nothing for other memory or where pages do not move. */
teff_status teff_prefetch(const void *pointer, size_t bytes, teff_space to, teff_stream *stream) TEFF_IMPL_UNREAD;

/* The same for all that the managed heap has in use. */
teff_status teff_prefetch_heap(teff_space to, teff_stream *stream);

TEFF_IMPL_END_C

#endif
