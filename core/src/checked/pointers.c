/* One pointer that a launch or call is given: whether kernels reach it, and noting its use. */
#define _GNU_SOURCE
#include <teff/core/checked_backend.h>
#include <teff/core/heap.h>

#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

static bool is_mapped(const void *pointer) {
  const uintptr_t offset = (uintptr_t)pointer % (uintptr_t)sysconf(_SC_PAGESIZE);
  return msync((char *)pointer - offset, 1, MS_ASYNC) == 0;
}

bool teff_impl_find_obstacle(const char *call, const void *pointer, teff_impl_obstacle *why) {
  if (!pointer || teff_impl_checked_settings()->guard == TEFF_IMPL_GUARD_OFF) return false;
  teff_impl_lock_blocks();
  const teff_impl_checked_block *block = teff_impl_find_block(pointer);
  const bool kept = !block && (teff_impl_backend_keeps(pointer) || teff_impl_heap_owns(pointer));
  if (kept) block = teff_impl_find_freed_block(pointer);
  const bool bad = block && (block->freed || block->retired || block->space == TEFF_HOST);
  if (bad)
    snprintf(why->text, sizeof why->text, "%s, which %s", teff_impl_describe_block(block).text,
             block->space != TEFF_HOST || block->freed ? "has been freed" : "kernels cannot reach");
  teff_impl_unlock_blocks();
  if (block) return bad;
  snprintf(why->text, sizeof why->text,
           kept ? "memory at %p, which has been freed or lies between allocations"
                : "stack, malloc or static memory at %p, which kernels cannot reach",
           pointer);
  return is_mapped(pointer) && !teff_impl_backend_reaches(call, pointer);
}

teff_status teff_impl_check_reach(const char *call, const char *role, const void *pointer) {
  teff_impl_obstacle why;
  if (!teff_impl_find_obstacle(call, pointer, &why)) return TEFF_OK;
  return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: the %s array is in %s", call, role, why.text);
}

void teff_impl_hand_over(const char *call, const void *pointer, teff_stream *stream) {
  teff_impl_lock_blocks();
  teff_impl_checked_block *const block = teff_impl_find_block(pointer);
  if (block && !block->freed) {
    snprintf(block->user, sizeof block->user, "%s", call);
    if (block->space == TEFF_MANAGED) teff_impl_start(call); /* or else teff_free would see nothing to wait for */
    teff_impl_backend_hand_over(block, stream);
  }
  teff_impl_unlock_blocks();
}

void teff_impl_follow_up(const teff_impl_launch *launch, const void *pointer) {
  teff_impl_checked_block *const block = teff_impl_find_block(pointer);
  if (!block || block->freed || block->space == TEFF_HOST) return;
  snprintf(block->user, sizeof block->user, "%s(%s)", launch->call, launch->kernel);
  teff_impl_backend_hand_over(block, launch->ranges->stream);
  teff_impl_backend_inspect(block, launch->ranges->stream);
}
