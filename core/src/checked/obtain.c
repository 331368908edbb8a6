/* Making blocks, holding freed ones back, and listing those that are left. */
#include "../heap/heap.h"
#include "blocks.h"

#include <teff/core/checked_guards.h>

#include <stdio.h>
#include <stdlib.h>

/* While a freed block is held back no other gets its address, so a stale pointer to it is recognised. */
enum { MOST_HELD_BYTES = 256 * 1024, MOST_LEAKS_LISTED = 32 };

static int64_t serial;
static teff_impl_checked_block *held[REMEMBERED];
static bool holding;

static void discard(teff_impl_checked_block *block) {
  if (!block) return;
  teff_impl_lock_blocks();
  if (teff_impl_find_block(block->base) == block) {
    teff_impl_unlist_block(block);
    teff_impl_keep_from_libc(block->start, false);
  }
  teff_impl_unlock_blocks();
  if (block->pooled)
    teff_impl_pool_give(block->pooled);
  else if (block->base)
    teff_impl_backend_release_block(block);
  free(block);
}

static bool discard_held(void) {
  bool found = false;
  teff_impl_lock_blocks();
  for (size_t n = 0; n < REMEMBERED; n++) {
    found |= held[n] != NULL;
    discard(held[n]);
    held[n] = NULL;
  }
  teff_impl_unlock_blocks();
  return found;
}

void teff_impl_write_guards(const teff_impl_checked_block *block) {
  const teff_impl_guards guards = teff_impl_guards_of(block);
  for (int side = 0; side < 2; side++) {
    unsigned char guard[TEFF_IMPL_GUARD_BYTES];
    for (int n = 0; n < TEFF_IMPL_GUARD_BYTES; n++) guard[n] = teff_impl_guard_byte(&guards, side, n);
    teff_impl_backend_peek(guards.side[side], guard, sizeof guard, block->pooled ? TEFF_HOST : block->space);
  }
}

bool teff_impl_block_is_whole(const teff_impl_checked_block *block) {
  const teff_impl_guards guards = teff_impl_guards_of(block);
  return teff_impl_guards_are_whole(&guards);
}

size_t teff_impl_guarded_bytes(size_t bytes) {
  const size_t guard = TEFF_IMPL_GUARD_BYTES;
  return (bytes + 3 * guard - 1) / guard * guard;
}

void teff_impl_lay_out_block(teff_impl_checked_block *block, size_t bytes, size_t size, teff_space space) {
  *block = (teff_impl_checked_block){
      .total = teff_impl_guarded_bytes(bytes), .bytes = bytes, .space = space, .device = TEFF_IMPL_ANY_DEVICE};
  block->unit = size % 8 == 0 ? 8 : size % 4 == 0 ? 4 : 1;
  block->serial = __atomic_fetch_add(&serial, 1, __ATOMIC_RELAXED);
}

void *teff_impl_add_block(teff_impl_checked_block *block) {
  block->start = block->base + TEFF_IMPL_GUARD_BYTES;
  teff_impl_write_guards(block);
  teff_impl_lock_blocks();
  const bool listed = teff_impl_list_block(block);
  if (listed) {
    if (!block->pooled) teff_impl_keep_from_libc(block->start, true);
    holding = true;
    teff_impl_backend_protect(block);
  }
  teff_impl_unlock_blocks();
  if (listed) return block->start;
  discard(block);
  return NULL;
}

teff_status teff_impl_obtain_block(const char *call, size_t bytes, size_t size, teff_space space, bool zeroed,
                                   teff_impl_stream *stream, void **pointer) {
  const char *const complaint = teff_impl_checked_settings()->complaint;
  if (*complaint) return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: %s", call, complaint);
  *pointer = NULL;
  teff_impl_checked_block *const block = malloc(sizeof *block);
  if (!block) return TEFF_OK;
  teff_impl_lay_out_block(block, bytes, size, space);

  /* A view's `call` goes on to describe it. */
  const char *const view = strstr(call, ": ");
  snprintf(block->name, sizeof block->name, "%s%s", view ? "" : "the array from ", view ? view + 2 : call);

  teff_status status;
  do {
    status = teff_impl_backend_obtain_block(call, block, zeroed, stream);
  } while (!status && !block->base && discard_held());
  if (status) block->base = NULL;
  if (!status && space == TEFF_DEVICE) block->device = stream->device;
  if (block->base)
    *pointer = teff_impl_add_block(block);
  else
    discard(block);
  return status;
}

/* Finds the writes that no launch has been blamed for. */
static void inspect_at_last(const teff_impl_checked_block *block) {
  unsigned char copies[2][TEFF_IMPL_GUARD_BYTES];
  teff_impl_inspection inspection = teff_impl_plan_inspection(block);
  for (int side = 0; side < 2; side++) {
    if (!teff_impl_backend_peek(copies[side], inspection.guards.side[side], sizeof *copies, block->space)) return;
    inspection.guards.side[side] = copies[side];
  }
  snprintf(inspection.culprit, sizeof inspection.culprit, "the last check of an allocation");
  teff_impl_inspect(&inspection);
}

void teff_impl_release_block(void *pointer, teff_space space) {
  (void)space;
  teff_impl_lock_blocks();
  teff_impl_checked_block *const block = teff_impl_find_block(pointer);
  if (!block->pooled || !teff_impl_block_is_whole(block)) inspect_at_last(block);
  block->freed = true;
  block->loans = 0;
  const bool hold = holding && block->bytes <= MOST_HELD_BYTES;
  if (hold) teff_impl_backend_protect(block);
  const size_t slot = teff_impl_remember_freed(block);
  teff_impl_checked_block *const expired = held[slot];
  held[slot] = hold ? block : NULL;
  teff_impl_unlock_blocks();
  discard(expired);
  if (!hold) discard(block);
}

void teff_impl_list_leaks(void) {
  teff_impl_lock_blocks();
  holding = false;
  discard_held();
  /* The heap's blocks are the code's own affair, and may well outlive Teff. */
  size_t bytes = 0, leaks = 0, listed = 0;
  for (const teff_impl_checked_block *block = teff_impl_oldest_block(); block; block = block->newer)
    if (!block->pooled) bytes += block->bytes, leaks++;
  if (leaks)
    fprintf(stderr, "teff_finalize: %zu bytes in %zu %s not been freed:\n", bytes, leaks,
            leaks == 1 ? "allocation has" : "allocations have");
  for (const teff_impl_checked_block *block = teff_impl_oldest_block(); block && listed < MOST_LEAKS_LISTED;
       block = block->newer)
    if (!block->pooled) fprintf(stderr, "  %s\n", teff_impl_describe_block(block).text), listed++;
  if (listed < leaks) fprintf(stderr, "  and %zu more\n", leaks - listed);
  teff_impl_unlock_blocks();
}
