/* Reading keys whose type is known only at run time. */
#ifndef TEFF_ALGORITHMS_SRC_KEYS_H
#define TEFF_ALGORITHMS_SRC_KEYS_H

#include "items.h"

#include <teff/algorithms/keys.h>
#include <teff/algorithms/search.h>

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
