/* What the files of this folder share. */
#ifndef TEFF_CORE_SRC_CHECKED_BLOCKS_H
#define TEFF_CORE_SRC_CHECKED_BLOCKS_H

#include <teff/core/checked_backend.h>

/* In a new block of the heap, as a number NaN or -1. */
enum { TEFF_IMPL_UNWRITTEN = 0xFF };

/* These need the lock. The first is false if there is no memory. The last gives the block's place among the latest. */
enum { REMEMBERED = 64 };
bool teff_impl_list_block(teff_impl_checked_block *block);
void teff_impl_unlist_block(const teff_impl_checked_block *block);
size_t teff_impl_remember_freed(const teff_impl_checked_block *block);

/* Says whether free and realloc are to refuse a block's start. Call it under the lock. */
void teff_impl_keep_from_libc(const void *start, bool keep);

/* A block's `total`. */
size_t teff_impl_guarded_bytes(size_t bytes);

/* Starts the record of a block of elements of `size` bytes. */
void teff_impl_lay_out_block(teff_impl_checked_block *block, size_t bytes, size_t size, teff_space space);

/* Takes a block from malloc whose `base` is set, and gives its start. If that is NULL, the block is gone. */
void *teff_impl_add_block(teff_impl_checked_block *block);

void teff_impl_write_guards(const teff_impl_checked_block *block);

/* For the heap's blocks, whose guards the host can read. */
bool teff_impl_block_is_whole(const teff_impl_checked_block *block);

#endif
