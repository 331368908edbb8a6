/* Plain host memory, which every backend has a use for. */
#include <teff/core/backend.h>

#include <stdlib.h>
#include <string.h>

/* AddressSanitizer's, if the program has it. */
void poison(const void *start, size_t bytes) __asm__("__asan_poison_memory_region") __attribute__((weak));

/* Zeros come first, where free expects the size of a block. */
void *teff_impl_host_allocate(size_t bytes) {
  char *const block = aligned_alloc(TEFF_IMPL_ALIGNMENT, TEFF_IMPL_ALIGNMENT + bytes);
  if (!block) return NULL;
  memset(block, 0, TEFF_IMPL_ALIGNMENT);
  if (poison) poison(block, TEFF_IMPL_ALIGNMENT);
  return block + TEFF_IMPL_ALIGNMENT;
}

void teff_impl_host_release(void *pointer) { free((char *)pointer - TEFF_IMPL_ALIGNMENT); }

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
