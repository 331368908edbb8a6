/* The tuned path for AVX-512 with its extensions DQ, BW and VL. */
#include "path.h"

#include <immintrin.h>

/* Products take 64 bits, so each word lies in the low half of that many, under bits that do not count. The blocks lie
   in the order 0, 4, 1, 5, 2, 6, 3, 7, from which store_blocks needs no shuffle across the vector's quarters. */
typedef uint32_t block_words __attribute__((vector_size(64)));
typedef block_words term_words;
enum { BLOCKS = 8, WAYS = 4, TERMS = 16, CAN_STREAM = 1 };

TEFF_IMPL_INLINE block_words load_words(const uint32_t *from) {
  const __m512i eight = _mm512_zextsi256_si512(_mm256_loadu_si256((const __m256i *)from));
  return (block_words)_mm512_permutexvar_epi32(_mm512_setr_epi64(0, 4, 1, 5, 2, 6, 3, 7), eight);
}

TEFF_IMPL_INLINE block_words same_words(uint32_t word) { return (block_words)_mm512_set1_epi32((int)word); }

TEFF_IMPL_INLINE void multiply(block_words a, uint32_t factor, block_words *high, block_words *low) {
  *low = (block_words)_mm512_mul_epu32((__m512i)a, _mm512_set1_epi64(factor));
  *high = (block_words)_mm512_shuffle_epi32((__m512i)*low, _MM_PERM_CDAB);
}

/* The product's low half stays above the result, so x now holds y too, and z holds w. */
TEFF_IMPL_INLINE block_words mix_last(block_words high, block_words old, block_words key) {
  return (block_words)_mm512_mask_ternarylogic_epi32((__m512i)high, 0x5555, (__m512i)old, (__m512i)key, 0x96);
}

TEFF_IMPL_INLINE void store_blocks(word32 *to, block_words x, block_words y, block_words z, block_words w) {
  (void)y, (void)w;
  _mm512_storeu_si512(to, _mm512_unpacklo_epi64((__m512i)x, (__m512i)z));
  _mm512_storeu_si512(to + 16, _mm512_unpackhi_epi64((__m512i)x, (__m512i)z));
}

TEFF_IMPL_INLINE term_words look_up(const uint32_t table[16], term_words index) {
  return (term_words)_mm512_permutexvar_epi32((__m512i)index, _mm512_loadu_si512(table));
}

TEFF_IMPL_INLINE void stream_line(void *to, const void *from) { _mm512_stream_si512(to, _mm512_loadu_si512(from)); }

static void stream_fence(void) { _mm_sfence(); }

#define PATH teff_impl_path_avx512
#include "path.inc"
