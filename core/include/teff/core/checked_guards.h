/* For backend authors: the bytes that the checked build keeps on each side of an allocation, and their test. */
#ifndef TEFF_CORE_CHECKED_GUARDS_H
#define TEFF_CORE_CHECKED_GUARDS_H

#include <teff/core/checked_backend.h>

#include <string.h>

#ifdef TEFF_CHECKED

TEFF_IMPL_BEGIN_C

typedef struct {
  unsigned char *side[2]; /* before the array, and after it */
  int64_t serial;
  int unit;
} teff_impl_guards;

/* What a kernel needs to test a block's guards. */
typedef struct {
  teff_impl_guards guards;
  teff_index bytes;
  char culprit[TEFF_IMPL_FAIL_FUNCTION_BYTES], complaint[TEFF_IMPL_FAIL_TEXT_BYTES];
} teff_impl_inspection;

teff_impl_guards teff_impl_guards_of(const teff_impl_checked_block *block);
teff_impl_inspection teff_impl_plan_inspection(const teff_impl_checked_block *block);

TEFF_IMPL_END_C

/* Signalling NaNs, so that reading one shows and adding to it changes it. The upper half of a double's is a quiet
   float, so arrays of floats need their own. The payloads differ by block and by place, or else a copy that overruns
   both of its arrays would change nothing. */
TEFF_IMPL_INLINE uint64_t teff_impl_guard_word(const teff_impl_guards *guards, int side, int byte) {
  const uint64_t place = (uint64_t)(side * TEFF_IMPL_GUARD_BYTES + byte) / 8;
  const uint64_t payload = (uint64_t)guards->serial * 0x9E3779B97F4A7C15u + place * 0xD1B54A32D192ED03u;
  return (guards->unit == 8 ? 0xFFF48080FFA08080u : 0xFFA08080FFA08080u) | (payload & 0x00037F7F001F7F7Fu);
}

TEFF_IMPL_INLINE unsigned char teff_impl_guard_byte(const teff_impl_guards *guards, int side, int byte) {
  return (unsigned char)(teff_impl_guard_word(guards, side, byte) >> byte % 8 * 8);
}

TEFF_IMPL_INLINE bool teff_impl_guards_are_whole(const teff_impl_guards *guards) {
  uint64_t changes = 0;
  for (int side = 0; side < 2; side++)
    for (int byte = 0; byte < TEFF_IMPL_GUARD_BYTES; byte += 8) {
      uint64_t word;
      memcpy(&word, guards->side[side] + byte, sizeof word);
      changes |= word ^ teff_impl_guard_word(guards, side, byte);
    }
  return changes == 0;
}

/* Fails with the place of the first changed unit, in bytes from the array's start, and mends the guards. */
TEFF_FUNCTION void teff_impl_inspect(const teff_impl_inspection *inspection) {
  const teff_impl_guards *const guards = &inspection->guards;
  if (teff_impl_guards_are_whole(guards)) return;
  for (int side = 0; side < 2; side++)
    for (int n = 0; n < TEFF_IMPL_GUARD_BYTES; n++) {
      const unsigned char right = teff_impl_guard_byte(guards, side, n);
      if (guards->side[side][n] == right) continue;
      const teff_index place = n - n % guards->unit + (side ? inspection->bytes : -(teff_index)TEFF_IMPL_GUARD_BYTES);
      teff_impl_fail(inspection->culprit, inspection->complaint, teff_impl_signed(place));
      guards->side[side][n] = right;
    }
}

#endif
#endif
