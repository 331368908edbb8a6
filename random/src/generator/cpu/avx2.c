/* The tuned path for AVX2 with FMA. */
#include "path.h"

#include <immintrin.h>

/* Products take 64 bits, so each word lies in the low half of that many, under bits that do not count. The blocks lie
   in the order 0, 2, 1, 3, from which store_blocks needs no shuffle across the vector's halves. */
typedef uint32_t block_words __attribute__((vector_size(32)));
typedef block_words term_words;
enum { BLOCKS = 4, WAYS = 3, TERMS = 8 };

TEFF_IMPL_INLINE block_words load_words(const uint32_t *from) {
  const __m256i four = _mm256_cvtepu32_epi64(_mm_loadu_si128((const __m128i *)from));
  return (block_words)_mm256_permute4x64_epi64(four, _MM_SHUFFLE(3, 1, 2, 0));
}

TEFF_IMPL_INLINE block_words same_words(uint32_t word) { return (block_words)_mm256_set1_epi32((int)word); }

TEFF_IMPL_INLINE block_words swap_halves(block_words a) {
  return (block_words)_mm256_shuffle_epi32((__m256i)a, _MM_SHUFFLE(2, 3, 0, 1));
}

TEFF_IMPL_INLINE void multiply(block_words a, uint32_t factor, block_words *high, block_words *low) {
  *low = (block_words)_mm256_mul_epu32((__m256i)a, _mm256_set1_epi64x(factor));
  *high = swap_halves(*low);
}

TEFF_IMPL_INLINE void store_blocks(word32 *to, block_words x, block_words y, block_words z, block_words w) {
  const __m256i xy = _mm256_blend_epi32((__m256i)x, (__m256i)swap_halves(y), 0xAA);
  const __m256i zw = _mm256_blend_epi32((__m256i)z, (__m256i)swap_halves(w), 0xAA);
  _mm256_storeu_si256((__m256i *)to, _mm256_unpacklo_epi64(xy, zw));
  _mm256_storeu_si256((__m256i *)to + 1, _mm256_unpackhi_epi64(xy, zw));
}

TEFF_IMPL_INLINE term_words look_up(const uint32_t table[16], term_words index) {
  const __m256 lower = _mm256_permutevar8x32_ps(_mm256_loadu_ps((const float *)table), (__m256i)index);
  const __m256 upper = _mm256_permutevar8x32_ps(_mm256_loadu_ps((const float *)table + 8), (__m256i)index);
  return (term_words)_mm256_blendv_ps(lower, upper, (__m256)(index << 28));
}

static void stream(void *to, const void *from, size_t lines) {
  for (size_t i = 0; i < 2 * lines; ++i)
    _mm256_stream_si256((__m256i *)to + i, _mm256_loadu_si256((const __m256i *)from + i));
}

#define PATH teff_impl_path_avx2
#define STREAM stream
#include "path.inc"
