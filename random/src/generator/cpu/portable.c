/* The path for any processor: its vectors have one word. */
#include "path.h"

typedef uint32_t block_words, term_words;
enum { BLOCKS = 1, WAYS = 4, TERMS = 1, CAN_STREAM = 0 };

TEFF_IMPL_INLINE block_words load_words(const uint32_t *from) { return *from; }
TEFF_IMPL_INLINE block_words same_words(uint32_t word) { return word; }

TEFF_IMPL_INLINE void multiply(block_words a, uint32_t factor, block_words *high, block_words *low) {
  const uint64_t product = teff_impl_mul_wide(a, factor);
  *high = (uint32_t)(product >> 32);
  *low = (uint32_t)product;
}

TEFF_IMPL_INLINE block_words mix_last(block_words high, block_words old, block_words key) { return high ^ (old ^ key); }

TEFF_IMPL_INLINE void store_blocks(word32 *to, block_words x, block_words y, block_words z, block_words w) {
  to[0] = x;
  to[1] = y;
  to[2] = z;
  to[3] = w;
}

TEFF_IMPL_INLINE term_words look_up(const uint32_t table[16], term_words index) { return table[index & 15]; }

TEFF_IMPL_INLINE void stream_line(void *to, const void *from) { __builtin_memcpy(to, from, LINE_BYTES); }
static inline void stream_fence(void) {}

#define PATH teff_impl_path_portable
#include "path.inc"
