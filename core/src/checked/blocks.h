/* What blocks.c and heap.c share. */
#ifndef TEFF_CORE_SRC_CHECKED_BLOCKS_H
#define TEFF_CORE_SRC_CHECKED_BLOCKS_H

#include <teff/core/checked_backend.h>

/* In a new block of the heap, as a number NaN or -1. */
enum { TEFF_IMPL_UNWRITTEN = 0xFF };

/* A block's `total`. */
size_t teff_impl_guarded_bytes(size_t bytes);

/* Starts the record of a block of elements of `size` bytes. */
void teff_impl_lay_out_block(teff_impl_checked_block *block, size_t bytes, size_t size, teff_space space);

/* Takes a block from malloc whose `base` is set, and gives its start. If that is NULL, the block is gone. */
void *teff_impl_add_block(teff_impl_checked_block *block);

void teff_impl_write_guards(const teff_impl_checked_block *block);

/* For the heap's blocks, whose guards the host can read. */
bool teff_impl_block_is_whole(const teff_impl_checked_block *block);

/* Appends the places that made a block of the heap, as offsets that addr2line takes. */
void teff_impl_name_callers(const teff_impl_checked_block *block, char *text, size_t bytes);

#endif
