/* Copying elements, and reading keys, whose size or type is known only at run time. */
#ifndef TEFF_ALGORITHMS_ITEMS_H
#define TEFF_ALGORITHMS_ITEMS_H

#include <teff/algorithms/keys.h>
#include <teff/algorithms/search.h>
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

TEFF_FUNCTION size_t key_bytes(teff_impl_keys keys) {
  return keys.type == TEFF_IMPL_KEY_I64 || keys.type == TEFF_IMPL_KEY_U64 || keys.type == TEFF_IMPL_KEY_F64 ? 8 : 4;
}

TEFF_FUNCTION bool is_signed_key(teff_impl_keys keys) {
  return keys.type == TEFF_IMPL_KEY_I32 || keys.type == TEFF_IMPL_KEY_I64;
}

/* An integer key, as C would convert it. */
TEFF_FUNCTION uint64_t integer_at(teff_impl_keys keys, teff_index i) {
  if (key_bytes(keys) == 8) return ((const word64 *)keys.start)[i];
  const uint32_t word = ((const word32 *)keys.start)[i];
  return is_signed_key(keys) ? (uint64_t)(int32_t)word : word;
}

/* An unsigned integer of the key's width. These are ordered, and equal, as teff_sort has the keys. */
TEFF_KERNEL uint64_t rank_at(teff_impl_keys keys, teff_index i) {
  if (key_bytes(keys) == 8) {
    uint64_t word = ((const word64 *)keys.start)[i];
    if (keys.type == TEFF_IMPL_KEY_F64) word = (uint64_t)teff_impl_sort_rank_f64(teff_u64_as_f64(word));
    return keys.type == TEFF_IMPL_KEY_U64 ? word : word ^ (uint64_t)1 << 63;
  }
  uint32_t word = ((const word32 *)keys.start)[i];
  if (keys.type == TEFF_IMPL_KEY_F32) word = (uint32_t)teff_impl_sort_rank_f32(teff_u32_as_f32(word));
  return keys.type == TEFF_IMPL_KEY_U32 ? word : word ^ 1u << 31;
}

#endif
