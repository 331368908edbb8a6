/* Every one-argument float function on all 2^32 inputs: its worst error, and a checksum of all its results.

   On a GPU the reference is the vendor's double function. The C library's is too slow for that, so a CPU takes it for
   one input in 61, and for the rest Teff's own, which math_accuracy.c holds to MPFR. The checksums show that the CPU's
   results are the GPU's. */
#define _GNU_SOURCE /* exp10 */
#include "math_cases.h"

#include "harness.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

enum { CHUNK = 1 << 20 }; /* stays in a CPU's caches */

/* TEFF_BITS_VERSION 2, in the order of MATH_UNARY. */
static const uint64_t pinned[MATH_UNARY_FUNCTIONS] = {
    0x855D47B8611AD1E3u, /* exp */
    0xD03346D61944C2CEu, /* exp2 */
    0x9EE953A31671D4ECu, /* expm1 */
    0x258F90BA5C5A0E1Du, /* log */
    0x6C64579B9E596ED2u, /* log2 */
    0x3CCF2FCA45399045u, /* log10 */
    0x782F1A62C49D7DE5u, /* log1p */
    0x72D6B3CCFE8AFE00u, /* sin */
    0x410C516D183E4AF2u, /* cos */
    0x72D6B3CCFE8AFE00u, /* sincos_sin */
    0x410C516D183E4AF2u, /* sincos_cos */
    0x71EFEDBD47E8E60Au, /* sincospi_sin */
    0x8906A1A267AC30CEu, /* sincospi_cos */
    0x557B10E0C15D33C8u, /* tan */
    0x88EE6B19FE57DFC0u, /* asin */
    0x3AB70F4B222E64EBu, /* acos */
    0x48F24261F9A1A386u, /* atan */
    0x4FDD4F44A752944Cu, /* sinh */
    0x1994574AAEDA6F38u, /* cosh */
    0x118509010488B2B0u, /* tanh */
    0x91FAEFFD2CB913C4u, /* cbrt */
    0xEAB715DED1069406u, /* erf */
    0x9367DFCB7B388597u, /* erfc */
    0x678B5C5FF19687E3u, /* normcdfinv */
    0xC4F32A155DF0E410u, /* asinh */
    0xF096251C919AB668u, /* acosh */
    0x239E4D028E82A644u, /* atanh */
    0x6B69469FB43A62C4u, /* exp10 */
    0xD3AFDD4F164AB22Cu, /* lgamma */
    0xA7C912C422ADA59Du, /* tgamma */
    0xA5AA3C34B87DC2F6u, /* j0 */
    0x89DE028A2DF978E6u, /* j1 */
};

TEFF_KERNEL void enumerate(teff_index i, uint32_t first, float *x, double *wide) {
  const float value = teff_u32_as_f32(first + (uint32_t)i);
  x[i] = value;
  wide[i] = value;
}

#ifdef TEFF_BACKEND_OPENMP
enum { PLATFORM_STRIDE = 61 };
#else
enum { PLATFORM_STRIDE = 1 };
#endif

TEFF_KERNEL double platform_value(int function, double x, double otherwise) {
  switch (function) {
  case MATH_exp: return exp(x);
  case MATH_exp2: return exp2(x);
  case MATH_expm1: return expm1(x);
  case MATH_log: return log(x);
  case MATH_log2: return log2(x);
  case MATH_log10: return log10(x);
  case MATH_log1p: return log1p(x);
  case MATH_tan: return tan(x);
  case MATH_asin: return asin(x);
  case MATH_acos: return acos(x);
  case MATH_atan: return atan(x);
  case MATH_sinh: return sinh(x);
  case MATH_cosh: return cosh(x);
  case MATH_tanh: return tanh(x);
  case MATH_cbrt: return cbrt(x);
  case MATH_erf: return erf(x);
  case MATH_erfc: return erfc(x);
  case MATH_asinh: return asinh(x);
  case MATH_acosh: return acosh(x);
  case MATH_atanh: return atanh(x);
  case MATH_exp10: return exp10(x);
  case MATH_tgamma: return tgamma(x);
  case MATH_sin:
  case MATH_sincos_sin: return sin(x);
  case MATH_cos:
  case MATH_sincos_cos: return cos(x);
#ifdef TEFF_BACKEND_OPENMP /* beside their zeros, a GPU vendor's are less accurate than a float */
  case MATH_lgamma: return lgamma(x);
  case MATH_j0: return j0(x);
  case MATH_j1: return j1(x);
#else
  case MATH_sincospi_sin: return sinpi(x);
  case MATH_sincospi_cos: return cospi(x);
  case MATH_normcdfinv: return normcdfinv(x);
#endif
  default: return otherwise;
  }
}

/* Vendors differ on the signs of some zeros, which math_accuracy.c checks. */
TEFF_KERNEL void use_platform(teff_index n, int function, const double *wide, double *exact) {
  const teff_index i = n * PLATFORM_STRIDE;
  const double value = platform_value(function, wide[i], exact[i]);
  if (value != exact[i]) exact[i] = value;
}

/* In ulps; infinite for a wrong NaN or a wrong sign. Magnitudes stop at 2^128, which stands for overflow. */
TEFF_IMPL_INLINE float error_of(double result, double exact) {
  const double got = fabs(result) < 0x1p128 ? fabs(result) : 0x1p128;
  const double want = fabs(exact) < 0x1p128 ? fabs(exact) : 0x1p128;
  const uint64_t exponent = teff_f64_as_u64(want > 0x1p-126 ? want : 0x1p-126) >> 52;
  const double ulps = fabs(got - want) * teff_u64_as_f64((2 * 1023 + 23 - exponent) << 52);
  const bool got_nan = result != result, want_nan = exact != exact;
  const bool same_sign = (teff_f64_as_i64(result) ^ teff_f64_as_i64(exact)) >= 0;
  return (got_nan & want_nan) | (!got_nan & !want_nan & same_sign) ? (float)ulps : INFINITY;
}

/* The error's bits lie above the input's, so that the maximum carries its place. */
TEFF_KERNEL void find_worst(teff_index i, uint64_t *worst, const float *x, const float *results, const double *exact) {
  const uint64_t error = teff_f32_as_u32(error_of(results[i], exact[i]));
  teff_max_u64_update(worst, error << 32 | teff_f32_as_u32(x[i]));
}

/* An odd multiplier lets no changed result go unseen. */
TEFF_KERNEL void add_checksum(teff_index i, uint64_t *sum, const float *x, const float *results) {
  // NOLINTNEXTLINE(misc-redundant-expression)
  const uint32_t bits = results[i] != results[i] ? UINT32_MAX : teff_f32_as_u32(results[i]);
  *sum += (uint64_t)bits * (teff_f32_as_u32(x[i]) * 0x9E3779B9u | 1);
}

TEST_EACH(all_floats, 0, MATH_UNARY_FUNCTIONS) {
  float *x = TEFF_NEW(float, CHUNK, TEFF_DEVICE), *results = TEFF_NEW(float, CHUNK, TEFF_DEVICE);
  double *wide = TEFF_NEW(double, CHUNK, TEFF_DEVICE), *exact = TEFF_NEW(double, CHUNK, TEFF_DEVICE);
  ck_assert(x && results && wide && exact);
  uint64_t worst = 0, checksum = 0;
  for (uint64_t first = 0; first <= UINT32_MAX; first += CHUNK) {
    uint64_t chunk_worst = 0, chunk_sum = 0;
    assert_ok(teff_parallel_for(enumerate, teff_range(0, CHUNK), (uint32_t)first, x, wide));
    assert_ok(math_apply_f32(_i, CHUNK, x, x, results));
    assert_ok(math_apply_f64(_i, CHUNK, wide, wide, exact));
    assert_ok(teff_parallel_for(use_platform, teff_range(0, CHUNK / PLATFORM_STRIDE), _i, wide, exact));
    assert_ok(teff_parallel_reduce(find_worst, teff_max_u64, teff_range(0, CHUNK), &chunk_worst, x, results, exact));
    assert_ok(teff_parallel_reduce(add_checksum, teff_sum_u64, teff_range(0, CHUNK), &chunk_sum, x, results));
    if (chunk_worst > worst) worst = chunk_worst;
    checksum += chunk_sum;
  }
  teff_free(x);
  teff_free(results);
  teff_free(wide);
  teff_free(exact);

  const double error = teff_u32_as_f32((uint32_t)(worst >> 32)), at = teff_u32_as_f32((uint32_t)worst);
  printf("%-12s %.4f ulp at %-16a checksum 0x%016" PRIX64 "\n", math_name(_i), error, at, checksum);
  fflush(stdout);
  ck_assert_double_lt(error, math_bound(_i));
  ck_assert_uint_eq(checksum, pinned[_i]);
}

TEFF_KERNEL void count_misrounded(teff_index i, uint64_t *count) {
  const float x = teff_u32_as_f32((uint32_t)i);
  *count += (fabsf(x) >= 0x1p-126f) & (fabsf(x) <= 0x1p126f) & (teff_impl_reciprocalf(x) != 1 / x);
  *count += (x >= 0x1p-100f) & (x < INFINITY) & (teff_impl_rootf(x) != sqrtf(x));
}

/* NVIDIA's start from approximate instructions. */
TEST(reciprocals_and_roots_round_correctly) {
  uint64_t count = 0;
  assert_ok(teff_parallel_reduce(count_misrounded, teff_sum_u64, teff_range(0, INT64_C(1) << 32), &count));
  ck_assert_uint_eq(count, 0);
}
