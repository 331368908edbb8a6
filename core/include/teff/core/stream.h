/* Streams: queues of work that run in order, and beside each other. NULL is the calling thread's default
   stream. */
#ifndef TEFF_CORE_STREAM_H
#define TEFF_CORE_STREAM_H

#include <teff/core/error.h>

TEFF_IMPL_BEGIN_C

/* A handle, which any host thread may use. */
typedef struct teff_stream teff_stream;

/* Makes a stream that is ordered against no other, on the default stream's device or on another. */
teff_status teff_stream_create(teff_stream **stream);
teff_status teff_stream_create_on(teff_stream **stream, int device);

/* Makes a stream of a cudaStream_t or hipStream_t of the default stream's device, which stays its owner's. OpenMP takes
   any handle, NULL included. */
teff_status teff_stream_wrap(teff_stream **stream, void *native);

/* Waits for the stream's work and frees it. NULL does nothing. Safe after teff_finalize. */
teff_status teff_stream_destroy(teff_stream *stream);

/* Makes `stream` the calling thread's default, for every call that names none. NULL goes back to the process's. */
teff_status teff_stream_use(teff_stream *stream);

/* A handle, never NULL, of the calling thread's default stream. */
teff_stream *teff_stream_current(void);

/* The number of the stream's device, or -1 on failure. */
int teff_stream_device(teff_stream *stream);

/* The cudaStream_t or hipStream_t; on OpenMP, what was wrapped. NULL on failure. */
void *teff_stream_native(teff_stream *stream);

/* Waits for the stream's work, and returns any failure that its kernels reported. */
teff_status teff_stream_fence(teff_stream *stream);

/* Later work on `stream` waits for the work that `other` has been given so far. The host does not wait. */
teff_status teff_stream_wait(teff_stream *stream, teff_stream *other);

/* As teff_copy, in the stream's order. It may return at once, so both regions must stay as they are until a wait. */
teff_status teff_copy_async(void *destination, const void *source, size_t bytes, teff_stream *stream);

TEFF_IMPL_END_C

#endif
