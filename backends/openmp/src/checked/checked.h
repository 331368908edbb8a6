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

/* Without a key, lets the threads that are in the device touch a block. Call it under the lock. */
void teff_impl_open_block(teff_impl_checked_block *block);

/* The same for a fault of the calling thread's. True if the access is worth repeating. */
bool teff_impl_open_after_fault(const void *address);

/* Sets a new mapping, or part of one, to the state in which a space's unused memory rests. */
void teff_impl_rest_pages(char *pages, size_t bytes, teff_space space);

/* Larger blocks have mappings of their own. */
enum { TEFF_IMPL_MOST_SLOT_BYTES = 4 << 20 };

/* Whole pages at rest for a block, or NULL; and their return. Call them under the lock. */
char *teff_impl_take_slot(size_t bytes, teff_space space);
void teff_impl_return_slot(char *pages, size_t bytes, teff_space space);

/* The host has waited for one stream, or for all. */
void teff_impl_finish_stream(const teff_stream *stream);
void teff_impl_finish_streams(void);

/* A wait for `stream` now also finishes the work that `other` has been given. */
void teff_impl_chain_streams(const teff_stream *stream, const teff_stream *other);

/* The block is about to go. */
void teff_impl_forget_uses(const teff_impl_checked_block *block);

#endif
#endif
