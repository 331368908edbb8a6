/* Plain host memory, which every backend has a use for. */
#include <teff/core/backend.h>

#include <stdlib.h>
#include <string.h>

/* AddressSanitizer's, if the program has it. */
void poison(const void *start, size_t bytes) __asm__("__asan_poison_memory_region") __attribute__((weak));

/* A header comes first: the block's address, and then zeros where free expects a size. glibc's aligned_alloc would not
   reuse a block that it has just freed, as it looks for one with room to align. */
void *teff_impl_host_allocate(size_t bytes) {
  char *const block = malloc((size_t)2 * TEFF_IMPL_ALIGNMENT + bytes);
  if (!block) return NULL;
  char *const header = block + -(uintptr_t)block % TEFF_IMPL_ALIGNMENT;
  memset(header, 0, TEFF_IMPL_ALIGNMENT);
  memcpy(header, &block, sizeof block);
  if (poison) poison(header + sizeof block, TEFF_IMPL_ALIGNMENT - sizeof block);
  char *const end = header + TEFF_IMPL_ALIGNMENT + bytes;
  if (poison) poison(end, TEFF_IMPL_ALIGNMENT - (size_t)(header - block));
  return header + TEFF_IMPL_ALIGNMENT;
}

void teff_impl_host_release(void *pointer) {
  void *block;
  memcpy(&block, (char *)pointer - TEFF_IMPL_ALIGNMENT, sizeof block);
  free(block);
}

void teff_impl_repeat(void *pointer, const void *value, size_t size, teff_index count) {
  if (count == 0) return;
  char *const start = pointer;
  const size_t bytes = size * (size_t)count;
  memcpy(start, value, size);
  /* The source doubles only while it fits the first-level cache. */
  for (size_t done = size, piece = size; done < bytes; done += piece) {
    if (done <= 16384) piece = done;
    memcpy(start + done, start, piece < bytes - done ? piece : bytes - done);
  }
}
