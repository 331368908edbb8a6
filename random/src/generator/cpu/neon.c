/* The tuned path for 64-bit Arm's NEON. Those cores notice a run of stores and stream it by themselves. */
#include "path.h"

#include <arm_neon.h>

typedef uint32x4_t block_words, term_words;
enum { BLOCKS = 4, WAYS = 4, TERMS = 4, CAN_STREAM = 0 };

TEFF_IMPL_INLINE block_words load_words(const uint32_t *from) { return vld1q_u32(from); }
TEFF_IMPL_INLINE block_words same_words(uint32_t word) { return vdupq_n_u32(word); }

TEFF_IMPL_INLINE void multiply(block_words a, uint32_t factor, block_words *high, block_words *low) {
  const block_words first = vreinterpretq_u32_u64(vmull_n_u32(vget_low_u32(a), factor));
  const block_words second = vreinterpretq_u32_u64(vmull_high_n_u32(a, factor));
  *high = vuzp2q_u32(first, second);
  *low = vuzp1q_u32(first, second);
}

TEFF_IMPL_INLINE block_words mix_last(block_words high, block_words old, block_words key) { return high ^ (old ^ key); }

TEFF_IMPL_INLINE void store_blocks(word32 *to, block_words x, block_words y, block_words z, block_words w) {
  vst4q_u32(to, ((uint32x4x4_t){{x, y, z, w}}));
}

/* The instruction picks bytes, so each index becomes those of its entry's four. */
TEFF_IMPL_INLINE term_words look_up(const uint32_t table[16], term_words index) {
  const term_words bytes = (index & 15) * 0x04040404u + 0x03020100u;
  return vreinterpretq_u32_u8(vqtbl4q_u8(vld1q_u8_x4((const uint8_t *)table), vreinterpretq_u8_u32(bytes)));
}

TEFF_IMPL_INLINE void stream_line(void *to, const void *from) { __builtin_memcpy(to, from, LINE_BYTES); }
static inline void stream_fence(void) {}

#define PATH teff_impl_path_neon
#include "path.inc"
