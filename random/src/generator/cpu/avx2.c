/* The tuned path for AVX2 with FMA. */
#include "path.h"

#include <immintrin.h>

/* Products take 64 bits, so each word lies in the low half of that many, under bits that do not count. The blocks lie
   in the order 0, 2, 1, 3, from which store_blocks needs no shuffle across the vector's halves. */
typedef uint32_t block_words __attribute__((vector_size(32)));
typedef block_words term_words;
enum { BLOCKS = 4, WAYS = 3, TERMS = 8, CAN_STREAM = 1 };

TEFF_IMPL_INLINE block_words load_words(const uint32_t *from) {
  const __m256i four = _mm256_cvtepu32_epi64(_mm_loadu_si128((const __m128i *)from));
  return (block_words)_mm256_permute4x64_epi64(four, _MM_SHUFFLE(3, 1, 2, 0));
}

TEFF_IMPL_INLINE block_words same_words(uint32_t word) { return (block_words)_mm256_set1_epi32((int)word); }

TEFF_IMPL_INLINE void multiply(block_words a, uint32_t factor, block_words *high, block_words *low) {
  *low = (block_words)_mm256_mul_epu32((__m256i)a, _mm256_set1_epi64x(factor));
  *high = (block_words)_mm256_shuffle_epi32((__m256i)*low, _MM_SHUFFLE(2, 3, 0, 1));
}

/* The product's low half stays above the result, so x now holds y too, and z holds w. */
TEFF_IMPL_INLINE block_words mix_last(block_words high, block_words old, block_words key) {
  return (block_words)_mm256_blend_epi32((__m256i)(high ^ (old ^ key)), (__m256i)high, 0xAA);
}

TEFF_IMPL_INLINE void store_blocks(word32 *to, block_words x, block_words y, block_words z, block_words w) {
  (void)y, (void)w;
  _mm256_storeu_si256((__m256i *)to, _mm256_unpacklo_epi64((__m256i)x, (__m256i)z));
  _mm256_storeu_si256((__m256i *)to + 1, _mm256_unpackhi_epi64((__m256i)x, (__m256i)z));
}

TEFF_IMPL_INLINE term_words look_up(const uint32_t table[16], term_words index) {
  const __m256 lower = _mm256_permutevar8x32_ps(_mm256_loadu_ps((const float *)table), (__m256i)index);
  const __m256 upper = _mm256_permutevar8x32_ps(_mm256_loadu_ps((const float *)table + 8), (__m256i)index);
  return (term_words)_mm256_blendv_ps(lower, upper, (__m256)(index << 28));
}

TEFF_IMPL_INLINE void stream_line(void *to, const void *from) {
  _mm256_stream_si256((__m256i *)to, _mm256_loadu_si256((const __m256i *)from));
  _mm256_stream_si256((__m256i *)to + 1, _mm256_loadu_si256((const __m256i *)from + 1));
}

static void stream_fence(void) { _mm_sfence(); }

#define PATH teff_impl_path_avx2
#include "path.inc"
