/* The managed heap's blocks in the checked build. Each has guards and a name, like any allocation, but is never closed
   to host code. */
#define _GNU_SOURCE
#include "../heap/heap.h"
#include "blocks.h"

#include <teff/core/checked_guards.h>

#include <execinfo.h>
#include <stdio.h>
#include <stdlib.h>

enum { GUARD = TEFF_IMPL_GUARD_BYTES, MOST_FRAMES = 8 };

/* Two callers, since the first may be the code's one wrapper. They become text only when a message needs it. */
static void note_callers(teff_impl_checked_block *block, const void *caller) {
  void *frames[MOST_FRAMES];
  const int count = backtrace(frames, MOST_FRAMES);
  block->callers[0] = caller;
  for (int n = 0; n + 1 < count; n++)
    if (frames[n] == caller) block->callers[1] = frames[n + 1];
}

void *teff_impl_heap_take(const char *call, size_t bytes, size_t room, size_t alignment, const void *caller) {
  const size_t lead = alignment > GUARD ? alignment : GUARD;
  if (room > PTRDIFF_MAX / 4 || lead > PTRDIFF_MAX / 4) return NULL;
  teff_impl_checked_block *const block = malloc(sizeof *block);
  char *const pooled = block ? teff_impl_pool_take(lead - GUARD + teff_impl_guarded_bytes(room), lead) : NULL;
  if (!pooled) {
    free(block);
    return NULL;
  }
  /* The space is the one that both sides reach without a guard. */
  teff_impl_lay_out_block(block, bytes, bytes, TEFF_PINNED);
  block->pooled = pooled;
  block->base = pooled + lead - GUARD;
  snprintf(block->name, sizeof block->name, "the array from %s", call);
  note_callers(block, caller);
  memset(block->base, TEFF_IMPL_UNWRITTEN, block->total);
  return teff_impl_add_block(block);
}

static teff_impl_checked_block *find_live(const void *pointer) {
  teff_impl_checked_block *const block = teff_impl_find_block(pointer);
  const bool live = block && block->pooled && !block->freed;
  return live && (uintptr_t)pointer - (uintptr_t)block->start < block->bytes + !block->bytes ? block : NULL;
}

bool teff_impl_heap_give(void *pointer) {
  teff_impl_lock_blocks();
  const teff_impl_checked_block *const block = find_live(pointer);
  const bool live = block && block->start == pointer, whole = live && teff_impl_block_is_whole(block);
  if (live) teff_impl_release_block(pointer, TEFF_PINNED);
  teff_impl_unlock_blocks();
  if (live && !whole) teff_impl_take_failure("free", NULL);
  return live;
}

bool teff_impl_heap_find(const void *pointer, teff_impl_allocation *found) {
  teff_impl_lock_blocks();
  const teff_impl_checked_block *const block = find_live(pointer);
  if (block)
    *found = (teff_impl_allocation){block->start, block->bytes, TEFF_MANAGED, 1ull << 63 | (uint64_t)block->serial,
                                    .device = TEFF_IMPL_ANY_DEVICE};
  teff_impl_unlock_blocks();
  return block != NULL;
}

/* A block that shrinks, or has been overrun, moves. */
bool teff_impl_heap_resize(const teff_impl_allocation *live, size_t bytes) {
  teff_impl_lock_blocks();
  teff_impl_checked_block *const block = teff_impl_find_block(live->start);
  teff_impl_allocation room;
  const bool stays = teff_impl_pool_find(block->pooled, &room) && bytes >= block->bytes && bytes < room.bytes &&
                     teff_impl_guarded_bytes(bytes) <= (size_t)(room.start + room.bytes - block->base) &&
                     teff_impl_block_is_whole(block);
  if (stays) {
    memset(block->start + block->bytes, TEFF_IMPL_UNWRITTEN, bytes - block->bytes);
    block->bytes = bytes;
    block->total = teff_impl_guarded_bytes(bytes);
    teff_impl_write_guards(block);
  }
  teff_impl_unlock_blocks();
  return stays;
}
