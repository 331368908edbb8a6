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

/* The divider is slow, so most roots come from Newton's method. Its last correction is within 2^-26 of the true one.
   If a somewhat smaller and a somewhat larger one round alike, then so does the true root. */
TEFF_IMPL_INLINE __m512d root_by_newton(__m512d x, __mmask8 *sure) {
  const __m512d estimate = _mm512_rsqrt14_pd(x), half = _mm512_set1_pd(0.5);
  __m512d root = x * estimate, slope = half * estimate;
  const __m512d error = _mm512_fnmadd_pd(root, slope, half);
  root = _mm512_fmadd_pd(root, error, root);
  slope = _mm512_fmadd_pd(slope, error, slope);
  root = _mm512_fmadd_pd(_mm512_fnmadd_pd(root, root, x), slope, root);
  const __m512d correction = _mm512_fnmadd_pd(root, root, x) * slope;
  const __m512d less = _mm512_fmadd_pd(correction, _mm512_set1_pd(1 - 0x1p-20), root);
  *sure = _mm512_mask_cmpeq_pd_mask(*sure, less, _mm512_fmadd_pd(correction, _mm512_set1_pd(1 + 0x1p-20), root));
  return less;
}

/* The divider takes as many as it can meanwhile, and all of them if one is in doubt. */
TEFF_IMPL_INLINE void take_roots(double x[BATCH]) {
  __m512d roots[BATCH / 8];
  __mmask8 sure = 0xFF;
  TEFF_IMPL_UNROLL
  for (size_t i = 0; i < BATCH / 8; ++i) {
    const __m512d square = _mm512_loadu_pd(x + 8 * i);
    roots[i] = i % 4 ? root_by_newton(square, &sure) : _mm512_sqrt_pd(square);
  }
  TEFF_IMPL_UNROLL
  for (size_t i = 0; i < BATCH / 8; ++i)
    _mm512_storeu_pd(x + 8 * i,
                     __builtin_expect(sure == 0xFF, 1) ? roots[i] : _mm512_sqrt_pd(_mm512_loadu_pd(x + 8 * i)));
}

#define TAKE_ROOTS take_roots
#define PATH teff_impl_path_avx512
#include "path.inc"
