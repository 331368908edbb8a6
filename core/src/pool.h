/* What the pool tells, and is told by, the rest of the core. */
#ifndef TEFF_CORE_SRC_POOL_H
#define TEFF_CORE_SRC_POOL_H

#include <teff/core/loan.h>

TEFF_IMPL_BEGIN_C

/* The list of streams starts at teff_impl_first_stream. One that leaves it has no work left. */
void teff_impl_enlist_stream(teff_impl_stream *stream);
void teff_impl_strike_stream(teff_impl_stream *stream);

/* As teff_impl_backend_order_streams. `stream` may then borrow what `other` has given back. */
teff_status teff_impl_follow(const char *call, teff_impl_stream *stream, teff_impl_stream *other);

/* TEFF_DEVICE memory, lent or not. */
uint64_t teff_impl_pool_bytes(int device);

/* Takes back the scratch that the stream keeps. */
void teff_impl_reclaim_scratch(teff_impl_stream *stream);

TEFF_IMPL_END_C

#endif
