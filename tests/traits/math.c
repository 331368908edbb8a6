/* The same-bits maths: pinned results, kernels against host code, special values and exact cases. */
#define _GNU_SOURCE /* exp10 */

/* Host code then branches as a GPU does, so that a machine without one checks those routes too. */
#ifdef MATH_GPU_ROUTES
#include <teff/traits/math/tuning.h>
#undef TEFF_IMPL_ON_GPU
#define TEFF_IMPL_ON_GPU true
#endif

#include "math_cases.h"

#include "harness.h"

#include <float.h>
#include <inttypes.h>

enum { SAMPLES = 1 << 15 };
static double xs[SAMPLES], ys[SAMPLES], results[SAMPLES];

#define HOST_F64(name, arguments) \
  if (function == MATH_##name) return teff_##name arguments;
#define HOST_F32(name, arguments) \
  if (function == MATH_##name) return teff_##name##f arguments;

static float on_host_f32(int function, float x, float y) {
  MATH_ALL(HOST_F32)
  return 0;
}

static double on_host(int function, bool single, double x, double y) {
  if (single) return on_host_f32(function, (float)x, (float)y);
  MATH_ALL(HOST_F64)
  return 0;
}

/* A NaN's sign and payload are not promised. */
static uint64_t canonical(double x) { return isnan(x) ? UINT64_MAX : teff_f64_as_u64(x); }

static void check_same(int function, bool single, double x, double y, double result, double expected) {
  if (canonical(result) == canonical(expected)) return;
  ck_abort_msg("%s%s(%a, %a) is %a, not %a", math_name(function), single ? "f" : "", x, y, result, expected);
}

/* TEFF_BITS_VERSION 2, for double and float, in the order of MATH_ALL. */
static const uint64_t pinned[MATH_FUNCTIONS][2] = {
    {0x9DF36E177D283276u, 0x61DFD8DE7F528A47u}, /* exp */
    {0x2FF3303708A824C7u, 0xCDFE6C476D58E377u}, /* exp2 */
    {0x40C1DFD19D554A61u, 0x0A1B6416C0DA9249u}, /* expm1 */
    {0x23E24D391B0EAD70u, 0x5E520EB9EC6B1DCDu}, /* log */
    {0x7F935252962673ECu, 0x7514C5CD3BA0E1CAu}, /* log2 */
    {0x4E28421E819BB377u, 0xFEC84E618C3CBB22u}, /* log10 */
    {0x98BE366522208DC5u, 0x00E2B3143A35F181u}, /* log1p */
    {0xDC248D7C1AD919F1u, 0x78AD1D699DF556ADu}, /* sin */
    {0xE156732EAF7528E1u, 0xBA47E423D3B6AB83u}, /* cos */
    {0xDC248D7C1AD919F1u, 0x78AD1D699DF556ADu}, /* sincos_sin */
    {0xE156732EAF7528E1u, 0xBA47E423D3B6AB83u}, /* sincos_cos */
    {0x934860E788CF40F7u, 0x0923D9D53E1FBBE5u}, /* sincospi_sin */
    {0x246066976E39D135u, 0x06E3587A876A0063u}, /* sincospi_cos */
    {0x486C9857C1DED6D7u, 0x976685B4970AAFC3u}, /* tan */
    {0xBB96F1717D1C02A1u, 0xD16D65DB91246796u}, /* asin */
    {0x2DF16160CD55FB04u, 0xB64E7D74FB08C819u}, /* acos */
    {0x86DA659483F94929u, 0xC35144AD1C9B6087u}, /* atan */
    {0x25AFBE3ECCFC9613u, 0xBD5159C524B1E37Eu}, /* sinh */
    {0xF7F3821989817963u, 0x4EB9A7BEFAC1DC6Au}, /* cosh */
    {0xB3A2AA95811047C7u, 0x477B0C99B4934E55u}, /* tanh */
    {0xE7399B9F9883F953u, 0x57B8C22091208EA0u}, /* cbrt */
    {0x4A31044319409BDDu, 0x702041BFBFAD8FB6u}, /* erf */
    {0x4DE00D0917049C42u, 0x8A0A876CA033E88Du}, /* erfc */
    {0xB1AF8933B6784394u, 0x5A8592AE7CBEA35Bu}, /* normcdfinv */
    {0x2DDD2B0F7FC5F742u, 0x6FBE70717605C07Au}, /* asinh */
    {0x7EA8F6BCF70187AAu, 0x11DB5247B68EF05Du}, /* acosh */
    {0x3539BDC04BE22EA8u, 0xBCC8E661E7876DB5u}, /* atanh */
    {0x7E8BB8CB5321D3A1u, 0x98F06F22D09185F3u}, /* exp10 */
    {0xBB5D41C9EB9F5EE9u, 0x0828230B9906BFBDu}, /* lgamma */
    {0xA9AA14AB493583F4u, 0x740736F58AE89BB5u}, /* tgamma */
    {0x81C7070D352C7E43u, 0x04B9CD74D0269943u}, /* j0 */
    {0x98C48B3222A2A85Du, 0x455325E29E9F6179u}, /* j1 */
    {0x0BBF455FB4B4C290u, 0x7E44A91C22F603BDu}, /* pow */
    {0xE023A3C765976CCBu, 0x19363CF39C5CFE71u}, /* atan2 */
    {0xEBB6F634F1E8D5B5u, 0xACEA765D22A7E98Bu}, /* hypot */
};

TEST_EACH(kernels_and_host_code_give_the_pinned_bits, 0, 2 * MATH_FUNCTIONS) {
  static uint64_t bits[SAMPLES];
  const int function = _i / 2;
  const bool single = _i % 2;
  math_sample(function, single, SAMPLES, xs, ys, results);
  for (int i = 0; i < SAMPLES; i++) {
    check_same(function, single, xs[i], ys[i], results[i], on_host(function, single, xs[i], ys[i]));
    bits[i] = canonical(results[i]);
  }
  const uint64_t hash = hash_bytes(bits, sizeof bits);
  ck_assert_msg(hash == pinned[function][single], "%s%s hashes to 0x%016" PRIX64, math_name(function),
                single ? "f" : "", hash);
}

/* What C23 says of sinpi and cospi. The quantile needs only to be rough away from its special values. */
static double sinpi_by_libm(double x) {
  return isfinite(x) && x == trunc(x) ? copysign(0, x) : (double)sinl(acosl(-1) * fmodl(x, 2));
}

static double cospi_by_libm(double x) { return fabs(fmod(x, 1)) == 0.5 ? 0 : (double)cosl(acosl(-1) * fmodl(x, 2)); }

static double quantile_by_libm(double p) {
  if (!(p > 0 && p < 1)) return p == 0 ? -INFINITY : p == 1 ? INFINITY : NAN;
  long double x = 0;
  for (int bit = 5; bit > -60 && p != 0.5; bit--) x += ldexpl(erfcl(-x / sqrtl(2)) / 2 < p ? 1 : -1, bit);
  return (double)x;
}

#define sincos_sin sin
#define sincos_cos cos
#define sincospi_sin sinpi_by_libm
#define sincospi_cos cospi_by_libm
#define normcdfinv quantile_by_libm
#define LIBM(name, arguments) \
  if (function == MATH_##name) return name arguments;

static double by_libm(int function, double x, double y) {
  MATH_ALL(LIBM)
  return 0;
}

TEST_EACH(special_values_are_the_c_librarys, 0, 2 * MATH_FUNCTIONS) {
  const int function = _i / 2;
  const bool single = _i % 2;
  math_sample(function, single, MATH_SPECIAL_PAIRS, xs, ys, results);
  for (int i = 0; i < MATH_SPECIAL_PAIRS; i++) {
    const double wide = by_libm(function, xs[i], ys[i]), expected = single ? (float)wide : wide;
    const double ulp = single ? FLT_EPSILON * fmax(fabs(expected), FLT_MIN) : DBL_EPSILON * fmax(fabs(wide), DBL_MIN);
    const bool special = expected == 0 || fabs(expected) == 1 || !isfinite(expected);
    if (special || !(fabs(results[i] - expected) <= 4 * ulp))
      check_same(function, single, xs[i], ys[i], results[i], expected);
  }
}

static void check_exact(int function, bool single, double x, double y, double expected) {
  check_same(function, single, x, y, on_host(function, single, x, y), expected);
}

TEST_EACH(representable_results_are_exact, 0, 2) {
  const bool single = _i;
  for (int n = single ? -149 : -1074; n < (single ? 128 : 1024); n++) {
    const double power = ldexp(1, n);
    check_exact(MATH_exp2, single, n, 0, power);
    check_exact(MATH_pow, single, 2, n, power);
    check_exact(MATH_log2, single, power, 0, n);
    if (n % 3 == 0) check_exact(MATH_cbrt, single, -power, 0, -ldexp(1, n / 3));
  }
  double power = 1;
  for (int n = 0; n <= (single ? 10 : 22); n++) {
    check_exact(MATH_log10, single, power, 0, n);
    check_exact(MATH_pow, single, 10, n, power);
    check_exact(MATH_exp10, single, n, 0, power);
    power *= 10;
  }
  double factorial = 1;
  for (int n = 1; n <= (single ? 14 : 23); n++) {
    check_exact(MATH_tgamma, single, n, 0, factorial);
    factorial *= n;
  }
  for (int i = 1; i < 256; i++) {
    const double n = i;
    check_exact(MATH_pow, single, -n, 3, -n * n * n);
    check_exact(MATH_pow, single, n * n, 0.5, n);
    check_exact(MATH_cbrt, single, n * n * n, 0, n);
    check_exact(MATH_hypot, single, n * n - 1, -2 * n, n * n + 1);
  }
}

/* The algorithms add integers to a number's bits, which could carry a NaN's payload out of its exponent. */
TEST_EACH(a_nan_with_any_payload_gives_a_nan, 0, MATH_FUNCTIONS) {
  enum { N = 256 };
  for (int i = 0; i < N; i++) {
    const uint64_t payload = i < 104 ? (UINT64_C(1) << i % 52) ^ (i < 52 ? 0 : UINT64_MAX) : scramble((uint64_t)i);
    xs[i] = teff_u64_as_f64(payload | teff_f64_as_u64(INFINITY));
    xs[N + i] = 1.5;
  }
  double *device = (double *)upload(xs, sizeof *xs * 3 * N), *other = device + N, *out = other + N;
  for (int second = 0; second <= (_i >= MATH_UNARY_FUNCTIONS); second++) {
    assert_ok(math_apply_f64(_i, N, second ? other : device, second ? device : other, out));
    assert_ok(teff_copy(results, out, N * sizeof *out));
    for (int i = 0; i < N; i++) {
      const double x = second ? 1.5 : xs[i], y = second ? xs[i] : 1.5;
      check_same(_i, false, x, y, results[i], NAN);
      check_exact(_i, false, x, y, NAN);
    }
  }
  teff_free(device);
}

TEST(huge_angles_are_reduced_exactly) {
  ck_assert_double_eq_tol(teff_sin(1e22), -0.8522008497671888, DBL_EPSILON);
  ck_assert_double_eq_tol(teff_cos(0x1.6ac5b262ca1ffp+849), -4.687165924254628e-19, 2e-34);
}
