/* Copying elements whose size is known only at run time. */
#ifndef TEFF_ALGORITHMS_ITEMS_H
#define TEFF_ALGORITHMS_ITEMS_H

#include <teff/core/array.h>

typedef uint32_t __attribute__((may_alias)) word32;
typedef uint64_t __attribute__((may_alias)) word64;
typedef struct __attribute__((may_alias, aligned(16))) {
  uint64_t half[2];
} word128;

/* The widest of 1, 4, 8 and 16 bytes that divides the element's size and both addresses. */
static inline size_t widest_word(size_t item_bytes, const void *a, const void *b) {
  const uintptr_t all = item_bytes | (uintptr_t)a | (uintptr_t)b;
  return all % 16 == 0 ? 16 : all % 8 == 0 ? 8 : all % 4 == 0 ? 4 : 1;
}

TEFF_KERNEL void copy_word(char *to, const char *from, size_t word_bytes) {
  switch (word_bytes) {
  case 16: *(word128 *)to = *(const word128 *)from; break;
  case 8: *(word64 *)to = *(const word64 *)from; break;
  case 4: *(word32 *)to = *(const word32 *)from; break;
  default: *to = *from; break;
  }
}

/* A GPU's scans and reductions unroll their kernel many times, so loops that were inlined there compile slowly. */
#define OUTLINED_KERNEL static __attribute__((noinline, unused)) TEFF_IMPL_DEVICE

OUTLINED_KERNEL void copy_item(char *to, teff_index place, const char *from, teff_index i, size_t bytes,
                               size_t word_bytes) {
  for (size_t b = 0; b < bytes; b += word_bytes)
    copy_word(to + (size_t)place * bytes + b, from + (size_t)i * bytes + b, word_bytes);
}

#endif
