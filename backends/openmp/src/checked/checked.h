/* What the source files of the checked OpenMP build share. */
#ifndef TEFF_OPENMP_SRC_CHECKED_H
#define TEFF_OPENMP_SRC_CHECKED_H

#include <teff/core/checked_backend.h>

#ifdef TEFF_CHECKED

#include <unistd.h>

/* All ones are a NaN in every floating-point type. */
enum { TEFF_IMPL_POISON = 0xFF };

/* An array that grows, in pages of its own, so that the checks leave the program's heap alone. It starts as zeros. */
typedef struct {
  void *items;
  size_t count, bytes;
} teff_impl_list;

/* Call both under the blocks' lock. The first is false if there is no memory for the item. */
bool teff_impl_append(teff_impl_list *list, const void *item, size_t size);
void teff_impl_end_list(teff_impl_list list);

/* Puts the handler that explains memory faults in front of any other. */
void teff_impl_watch_faults(void);

/* The live block whose closed last page holds this address, which is in no block. Call it under the lock. */
const teff_impl_checked_block *teff_impl_find_wall(const char *address);

/* Without a key, lets the threads that are in the device touch a block. Call it under the lock. */
void teff_impl_open_block(teff_impl_checked_block *block);

/* The same for a fault of the calling thread's. True if the access is worth repeating. */
bool teff_impl_open_after_fault(const void *address);

static inline size_t page_bytes(void) { return (size_t)sysconf(_SC_PAGESIZE); }

/* Whether host code is kept out of the space; and, once that has been asked, whether there is no key to do it with. */
bool teff_impl_is_guarded(teff_space space);
bool teff_impl_guards_by_pages(void);

/* False if the process has no room for one more mapping. */
bool teff_impl_set_access(char *pages, size_t bytes, bool closed);

/* As teff_impl_enter_device. True if the caller must then have faults watched, as they will tell what to open. */
bool teff_impl_open_device(const teff_impl_launch *launch);

/* The search for pointers is to take words that lead there for addresses. */
void teff_impl_note_mapped(const void *start, size_t bytes);

/* The host has waited for one stream, or for all. */
void teff_impl_finish_stream(const teff_stream *stream);
void teff_impl_finish_streams(void);

/* A wait for `stream` now also finishes the work that `other` has been given. */
void teff_impl_chain_streams(const teff_stream *stream, const teff_stream *other);

/* The block is about to go. */
void teff_impl_forget_uses(const teff_impl_checked_block *block);

#endif
#endif
