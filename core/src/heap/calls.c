/* The C library's calls, over the pool. Here malloc and free are the C library's own. */
#define _GNU_SOURCE
#include "heap.h"

#include <errno.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define CALLER __builtin_return_address(0)

static void *fail_with(int error) {
  errno = error;
  return NULL;
}

static bool is_power_of_two(size_t n) { return n && !(n & (n - 1)); }

/* `room` is what the block may grow to where it lies. */
static void *take(const char *call, size_t bytes, size_t room, size_t alignment, const void *caller) {
  void *pointer = heap_is_closed() ? NULL : teff_impl_heap_take(call, bytes, room, alignment, caller);
  for (int tries = 0;
       !pointer && !heap_is_closed() && !teff_impl_backend_in_kernel() && teff_impl_make_room(call, &tries);)
    pointer = teff_impl_heap_take(call, bytes, room, alignment, caller);
  if (pointer) return pointer;
  if (!heap_is_closed()) return fail_with(ENOMEM);
  const int error = posix_memalign(&pointer, alignment > LEAST_ALIGNMENT ? alignment : LEAST_ALIGNMENT, bytes);
  return error ? fail_with(error) : pointer;
}

static __attribute__((cold)) void refuse(const char *call, const void *pointer) {
  teff_impl_allocation block;
  if (teff_impl_heap_find(pointer, &block))
    teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: %p is byte %td of a block of the managed heap, and not its start", call,
                    pointer, (const char *)pointer - block.start);
  else
    teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: %p is no live block of the managed heap; it may have been freed already",
                    call, pointer);
}

static bool find_start(const char *call, const void *pointer, teff_impl_allocation *block) {
  const bool found = teff_impl_heap_find(pointer, block) && block->start == pointer;
  if (!found) refuse(call, pointer);
  return found;
}

void *teff_impl_heap_malloc(size_t bytes) { return take("malloc", bytes, bytes, LEAST_ALIGNMENT, CALLER); }

void *teff_impl_heap_calloc(size_t count, size_t size) {
  size_t bytes;
  if (__builtin_mul_overflow(count, size, &bytes)) return fail_with(ENOMEM);
  void *const pointer = take("calloc", bytes, bytes, LEAST_ALIGNMENT, CALLER);
  return pointer ? memset(pointer, 0, bytes) : NULL;
}

void *teff_impl_heap_aligned_alloc(size_t alignment, size_t bytes) {
  return is_power_of_two(alignment) ? take("aligned_alloc", bytes, bytes, alignment, CALLER) : fail_with(EINVAL);
}

int teff_impl_heap_posix_memalign(void **pointer, size_t alignment, size_t bytes) {
  if (!is_power_of_two(alignment) || alignment < sizeof(void *)) return EINVAL;
  void *const block = take("posix_memalign", bytes, bytes, alignment, CALLER);
  if (block) *pointer = block;
  return block ? 0 : ENOMEM;
}

/* glibc's rounds the alignment up. */
void *teff_impl_heap_memalign(size_t alignment, size_t bytes) {
  size_t power = LEAST_ALIGNMENT;
  while (power && power < alignment) power *= 2;
  return power ? take("memalign", bytes, bytes, power, CALLER) : fail_with(EINVAL);
}

void *teff_impl_heap_valloc(size_t bytes) {
  return take("valloc", bytes, bytes, (size_t)sysconf(_SC_PAGESIZE), CALLER);
}

void teff_impl_heap_free(void *pointer) {
  if (!segment_of(pointer))
    free(pointer);
  else if (!teff_impl_heap_give(pointer))
    refuse("free", pointer);
}

size_t teff_impl_heap_usable_size(void *pointer) {
  if (!segment_of(pointer)) return malloc_usable_size(pointer);
  teff_impl_allocation block;
  return find_start("malloc_usable_size", pointer, &block) ? block.bytes : 0;
}

/* A library's block moves into the heap, as the code may hand the result to a kernel. */
static void *reallocate(const char *call, void *pointer, size_t bytes, const void *caller) {
  if (!pointer) return take(call, bytes, bytes, LEAST_ALIGNMENT, caller);
  teff_impl_allocation old;
  const bool own = segment_of(pointer) != NULL;
  if (own && !find_start(call, pointer, &old)) return fail_with(EINVAL);
  if (!own && teff_impl_find_allocation(pointer, &old)) {
    teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: %p is not from malloc; Teff must free it", call, pointer);
    return fail_with(EINVAL);
  }
  if (!own) old.bytes = malloc_usable_size(pointer);
  if (bytes == 0) { /* as in glibc */
    teff_impl_heap_free(pointer);
    return NULL;
  }
  if (own && teff_impl_heap_resize(&old, bytes)) return pointer;

  /* A block that grows little by little is copied only a few times. */
  const size_t ample = old.bytes + old.bytes / 2;
  void *moved = bytes > old.bytes && bytes < ample ? take(call, bytes, ample, LEAST_ALIGNMENT, caller) : NULL;
  if (!moved) moved = take(call, bytes, bytes, LEAST_ALIGNMENT, caller);
  if (!moved) return NULL;
  memcpy(moved, pointer, bytes < old.bytes ? bytes : old.bytes);
  teff_impl_heap_free(pointer);
  return moved;
}

void *teff_impl_heap_realloc(void *pointer, size_t bytes) { return reallocate("realloc", pointer, bytes, CALLER); }

void *teff_impl_heap_reallocarray(void *pointer, size_t count, size_t size) {
  size_t bytes;
  if (__builtin_mul_overflow(count, size, &bytes)) return fail_with(ENOMEM);
  return reallocate("reallocarray", pointer, bytes, CALLER);
}
