/* The sine, cosine and tangent of huge angles, which gcc calls as <teff/traits/math/huge_angle.inc> explains. The
   copies for vectors have the names that x86-64's vector ABI gives them, and each lane's code fills a 64-bit word. Only
   a file that is built for AVX2 and FMA calls any. */
#include <teff/traits/math.h>

#include <immintrin.h>
#include <string.h>

#define AVX2 __attribute__((target("avx2,fma")))
#define AVX512 __attribute__((target("avx512f,fma")))

/* The bits of a code that hold the angle. They are 0 in a lane that is not huge. */
enum { ANGLE_BITS = 62, ANGLE_BITSf = 30 };
#define ANGLE_MASK(f) ((INT64_C(1) << ANGLE_BITS##f) - 1)

/* Lanes may ask for different functions, as gcc can merge calls. */
#define SCALAR(Real, Word, f, width)                                                                 \
  TEFF_IMPL_INLINE Real of_code##f(uint64_t code) {                                                  \
    const Word function = (Word)code >> ANGLE_BITS##f,                                               \
               last = teff_f##width##_as_u##width(teff_impl_least_huge##f) - 1;                      \
    const Real a = teff_u##width##_as_f##width(last + (Word)(code & ANGLE_MASK(f)));                 \
    const teff_impl_huge_angle##f huge = teff_impl_reduce_huge##f(a);                                \
    const teff_impl_pair##f r = {huge.hi, huge.lo};                                                  \
    return function == TEFF_IMPL_TAN ? teff_impl_tan_in_quadrant##f(r, huge.quadrant, 0)             \
                                     : teff_impl_sin_in_quadrant##f(r, huge.quadrant + function, 0); \
  }                                                                                                  \
  Real teff_impl_libm_huge_trig##f(uint64_t code);                                                   \
  AVX2 Real teff_impl_libm_huge_trig##f(uint64_t code) { return of_code##f(code); }
SCALAR(double, uint64_t, , 64)
SCALAR(float, uint32_t, f, 32)

static inline AVX2 bool any_of_2(__m128i codes, int64_t mask) { return !_mm_testz_si128(codes, _mm_set1_epi64x(mask)); }

static inline AVX2 bool any_of_4(__m256i codes, int64_t mask) {
  return !_mm256_testz_si256(codes, _mm256_set1_epi64x(mask));
}

static inline AVX512 bool any_of_8(__m512i codes, int64_t mask) {
  const __mmask16 huge = _mm512_test_epi32_mask(codes, _mm512_set1_epi64(mask));
  return !_mm512_kortestz(huge, huge);
}

/* The caller uses only the lanes that are huge. Their work is out of line, so that the test needs no stack frame. */
#define VECTOR(symbol, isa, f, Real, Vector, parameters, any, ...)                             \
  static __attribute__((noinline, flatten)) isa Vector all##symbol parameters {                \
    enum { LANES = sizeof(Vector) / sizeof(Real) };                                            \
    const __typeof__(x) given[] = {__VA_ARGS__};                                               \
    uint64_t codes[LANES];                                                                     \
    Real results[LANES];                                                                       \
    Vector result;                                                                             \
    memcpy(codes, given, sizeof codes);                                                        \
    _Pragma("GCC unroll 1") for (int i = 0; i < LANES; i++) results[i] = of_code##f(codes[i]); \
    memcpy(&result, results, sizeof result);                                                   \
    return result;                                                                             \
  }                                                                                            \
  isa Vector symbol parameters;                                                                \
  isa Vector symbol parameters { return __builtin_expect(any, 0) ? all##symbol(__VA_ARGS__) : (Vector)x; }

#define BOTH_WIDTHS(abi, isa, vector, doubles, floats)                                                         \
  VECTOR(_ZGV##abi##N##doubles##v_teff_impl_libm_huge_trig, isa, , double, vector##d, (vector##i x),           \
         any_of_##doubles(x, ANGLE_MASK()), x)                                                                 \
  VECTOR(_ZGV##abi##N##floats##v_teff_impl_libm_huge_trigf, isa, f, float, vector, (vector##i x, vector##i y), \
         any_of_##doubles(x | y, ANGLE_MASK(f)), x, y)

/* Where it has AVX2, gcc never takes the copies for AVX, which the ABI calls c. */
// NOLINTBEGIN(bugprone-reserved-identifier)
BOTH_WIDTHS(b, AVX2, __m128, 2, 4)
BOTH_WIDTHS(d, AVX2, __m256, 4, 8)
BOTH_WIDTHS(e, AVX512, __m512, 8, 16)
// NOLINTEND(bugprone-reserved-identifier)
