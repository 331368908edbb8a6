/* What the source files of the checked OpenMP build share. */
#ifndef TEFF_OPENMP_SRC_CHECKED_H
#define TEFF_OPENMP_SRC_CHECKED_H

#include <teff/core/checked_backend.h>

#ifdef TEFF_CHECKED

/* All ones are a NaN in every floating-point type. */
enum { TEFF_IMPL_POISON = 0xFF };

/* Puts the handler that explains memory faults in front of any other. */
void teff_impl_watch_faults(void);

/* The live block whose closed last page holds this address, which is in no block. Call it under the lock. */
const teff_impl_checked_block *teff_impl_find_wall(const char *address);

/* The host has waited for one stream, or for all. */
void teff_impl_finish_stream(const teff_stream *stream);
void teff_impl_finish_streams(void);

/* A wait for `stream` now also finishes the work that `other` has been given. */
void teff_impl_chain_streams(const teff_stream *stream, const teff_stream *other);

/* The block is about to go. */
void teff_impl_forget_uses(const teff_impl_checked_block *block);

#endif
#endif
