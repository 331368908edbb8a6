/* The checks of host calls, and what those calls note about a block. */
#define _XOPEN_SOURCE 700
#include <teff/core/checked_backend.h>
#include <teff/core/host_access.h>
#include <teff/core/view_type.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* A copy, so that the error handler runs outside the lock. Its `base` is NULL if there is no block. */
static teff_impl_checked_block look_up(const void *pointer, bool among_freed) {
  teff_impl_lock_blocks();
  const teff_impl_checked_block *block = teff_impl_find_block(pointer);
  if (!block && among_freed) block = teff_impl_find_freed_block(pointer);
  const teff_impl_checked_block copy = block ? *block : (teff_impl_checked_block){0};
  teff_impl_unlock_blocks();
  return copy;
}

void *teff_impl_note_origin(void *pointer, const char *file, int line) {
  const char *const slash = strrchr(file, '/');
  teff_impl_lock_blocks();
  teff_impl_checked_block *const block = teff_impl_find_block(pointer);
  if (block) {
    const size_t used = strlen(block->name);
    snprintf(block->name + used, sizeof block->name - used, " at %s:%d", slash ? slash + 1 : file, line);
  }
  teff_impl_unlock_blocks();
  return pointer;
}

void teff_impl_label_block(const void *pointer, const char *label) {
  teff_impl_lock_blocks();
  teff_impl_checked_block *const block = teff_impl_find_block(pointer);
  if (block) {
    snprintf(block->name, sizeof block->name, "the array \"%s\"", label);
    block->callers[0] = NULL;
  }
  teff_impl_unlock_blocks();
}

teff_status teff_impl_check_free(const void *pointer) {
  const teff_impl_checked_block block = look_up(pointer, true);
  if (block.start == pointer && !block.freed && !block.pooled) return TEFF_OK;
  char reason[256] = "Teff did not allocate it, or freed it long ago";
  if (block.pooled)
    snprintf(reason, sizeof reason, "it is in %s, which the C library's free takes",
             teff_impl_describe_block(&block).text);
  else if (block.start == pointer)
    snprintf(reason, sizeof reason, "%s has been freed already", teff_impl_describe_block(&block).text);
  else if (block.base && !block.freed)
    snprintf(reason, sizeof reason, "it is byte %td of %s", (const char *)pointer - block.start,
             teff_impl_describe_block(&block).text);
  return teff_impl_error(TEFF_ERROR_ARGUMENT, "teff_free: %p is not a live allocation from TEFF_NEW: %s", pointer,
                         reason);
}

static void note_copy_to(const void *pointer, size_t bytes) {
  teff_impl_lock_blocks();
  teff_impl_checked_block *const block = teff_impl_find_block(pointer);
  if (block) block->credit += bytes;
  teff_impl_unlock_blocks();
}

teff_status teff_impl_check_span(const char *call, const char *role, const void *pointer, size_t bytes) {
  const teff_impl_checked_block block = look_up(pointer, false);
  if (!block.base) return TEFF_OK;
  if (block.freed)
    return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: the %s is in %s, which has been freed", call, role,
                           teff_impl_describe_block(&block).text);
  const ptrdiff_t offset = (const char *)pointer - block.start;
  const size_t room = (size_t)offset < block.bytes ? block.bytes - (size_t)offset : 0;
  if (bytes <= room && strcmp(role, "destination") == 0) note_copy_to(pointer, bytes);
  if (bytes <= room) return TEFF_OK;
  return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: %zu bytes overrun the %s, which has %zu from byte %td of %s", call,
                         bytes, role, room, offset, teff_impl_describe_block(&block).text);
}

teff_status teff_impl_check_objects(const char *call, size_t bytes, size_t destination_room, size_t source_room) {
  const bool source = source_room < destination_room;
  const size_t room = source ? source_room : destination_room;
  if (bytes <= room || bytes > PTRDIFF_MAX) return TEFF_OK;
  return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: %zu bytes overrun the %s, which has %zu of host memory", call, bytes,
                         source ? "source" : "destination", room);
}

static teff_status lend(const char *call, const void *pointer, int change) {
  teff_impl_lock_blocks();
  teff_impl_checked_block *const block = teff_impl_find_block(pointer);
  const bool freed = block && block->freed, unpaired = block && block->loans + change < 0;
  const teff_impl_block_name name = freed || unpaired ? teff_impl_describe_block(block) : (teff_impl_block_name){""};
  if (block && !freed && !unpaired) {
    block->loans += change;
    teff_impl_backend_protect(block);
  }
  teff_impl_unlock_blocks();
  if (!freed && !unpaired) return TEFF_OK;
  return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: %s %s", call, name.text,
                         freed ? "has been freed" : "has no teff_host_access_begin to end");
}

teff_status teff_host_access_begin(const void *pointer) { return lend("teff_host_access_begin", pointer, 1); }
teff_status teff_host_access_end(const void *pointer) { return lend("teff_host_access_end", pointer, -1); }

void teff_impl_refuse_index(const char *function, teff_impl_view_tag tag, int dimension, teff_index first,
                            teff_index extent, teff_index index) {
  const teff_impl_launch *const launch = *teff_impl_current_launch();
  flockfile(stderr); /* for good, so that only one thread speaks */
  if (launch) fprintf(stderr, "%s(%s): ", launch->call, launch->kernel);
  fprintf(stderr, "%s failed: view \"%.28s\" has the extent %" PRId64, function, tag.label, extent);
  if (first) fprintf(stderr, " from the index %" PRId64, first);
  fprintf(stderr, " in dimension %d, and no index: %" PRId64 "\n", dimension, index);
  fflush(stderr);
  abort();
}
