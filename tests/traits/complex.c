/* Complex arithmetic against the C library's, and the same bits in kernels and host code. */
#include "complex_reference.h"
#include "facts.h"

#include <math.h>

typedef struct {
  teff_c64 a, b;
} operands;

/* Those of teff_c32 are widened. */
typedef struct {
  teff_c64 product, quotient, exponential;
  double modulus;
} results;

TEFF_IMPL_INLINE double one_nan(double x) { return x == x ? x : teff_quiet_NaN(double); }
TEFF_IMPL_INLINE teff_c64 keep(teff_c64 z) { return teff_c64_make(one_nan(z.re), one_nan(z.im)); }
TEFF_IMPL_INLINE teff_c64 widen(teff_c32 z) { return keep(teff_c64_make((double)z.re, (double)z.im)); }
TEFF_IMPL_INLINE teff_c32 narrow(teff_c64 z) { return teff_c32_make((float)z.re, (float)z.im); }

TEFF_FUNCTION void compute(teff_index i, bool single, const operands *in, results *out) {
  const teff_c64 a = in[i].a, b = in[i].b;
  out[i].product = single ? widen(teff_c32_mul(narrow(a), narrow(b))) : keep(teff_c64_mul(a, b));
  out[i].quotient = single ? widen(teff_c32_div(narrow(a), narrow(b))) : keep(teff_c64_div(a, b));
  out[i].exponential = single ? widen(teff_c32_exp(narrow(a))) : keep(teff_c64_exp(a));
  out[i].modulus = one_nan(single ? (double)teff_c32_abs(narrow(a)) : teff_c64_abs(a));
}

typedef struct {
  long double epsilon, tiny, max;
  double largest_power; /* past the real part at which every exponential overflows */
  uint64_t hash;        /* of the products and quotients */
} format;

static const format formats[] = {{0x1p-52L, 0x1p-1074L, 0x1.fffffffffffffp1023L, 1500, 0x24BFD5E5E8F7ED37},
                                 {0x1p-23L, 0x1p-149L, 0x1.fffffep127L, 200, 0xEB0FC63703584DF8}};

enum { SPECIALS = 9, GRID = SPECIALS * SPECIALS * SPECIALS * SPECIALS, COUNT = GRID + (1 << 16) };

/* First comes every combination of special values. Then parts are in turn near 1, of any size, and of any size beside a
   real part whose exponential is near the ends of the range. */
static double make_part(teff_index i, int part, bool single) {
  const double specials[SPECIALS] = {
      0, -0.0, 1, -3, (double)formats[single].tiny, (double)-formats[single].max, HUGE_VAL, -HUGE_VAL, (double)NAN};
  const int places[] = {1, SPECIALS, SPECIALS * SPECIALS, GRID / SPECIALS};
  if (i < GRID) return specials[i / places[part] % SPECIALS];
  const uint64_t noise = scramble((uint64_t)(4 * i + part));
  const double near_one = (double)(int64_t)noise * 0x1p-62;
  const int exponent = single ? (int)(noise % 276) - 149 : (int)(noise % 2097) - 1074;
  const double x = i % 3 == 0                ? near_one
                   : i % 3 == 2 && part == 0 ? near_one / 2 * formats[single].largest_power
                                             : ldexp(near_one, exponent);
  return single ? (double)(float)x : x;
}

/* `units` of epsilon are allowed relative to the exact value, and `slack` besides. */
static bool is_close(double x, long double exact, const format *f, int units, long double slack) {
  if (isnan(exact) || isinf(exact)) return isnan(exact) ? isnan(x) : x == exact;
  const long double error = units * f->epsilon * fabsl(exact) + f->tiny + slack;
  return isinf(x) ? (x > 0 ? exact : -exact) + error > f->max : fabsl(x - exact) <= error;
}

static bool is_finite(teff_c64 z) { return isfinite(z.re) && isfinite(z.im); }

static const char *first_wrong(operands in, results out, const format *f) {
  complex_answers exact;
  complex_by_libm(in.a, in.b, &exact);
  const long double a = fabsl(in.a.re), b = fabsl(in.a.im), c = fabsl(in.b.re), d = fabsl(in.b.im);
  if (is_finite(in.a) && is_finite(in.b) && (a + b) * (c + d) < f->max) {
    if (!is_close(out.product.re, exact.product[0], f, 0, f->epsilon * (a * c + b * d))) return "product";
    if (!is_close(out.product.im, exact.product[1], f, 0, f->epsilon * (a * d + b * c))) return "product";
  }
  /* The reference itself loses this much where terms cancel. */
  const long double loss = is_finite(in.a) && is_finite(in.b) ? 4 * teff_epsilon(long double) / (c * c + d * d) : 0;
  if (isinf(exact.quotient[0]) || isinf(exact.quotient[1])) {
    if (!isinf(out.quotient.re) && !isinf(out.quotient.im)) return "quotient";
  } else {
    if (!is_close(out.quotient.re, exact.quotient[0], f, 3, loss > 0 ? loss * (a * c + b * d) : 0)) return "quotient";
    if (!is_close(out.quotient.im, exact.quotient[1], f, 3, loss > 0 ? loss * (a * d + b * c) : 0)) return "quotient";
  }
  if (!is_close(out.exponential.re, exact.exponential[0], f, 4, 0)) return "exponential";
  if (!is_close(out.exponential.im, exact.exponential[1], f, 4, 0)) return "exponential";
  return is_close(out.modulus, exact.modulus, f, 1, 0) ? NULL : "modulus";
}

TEST_EACH(results_are_accurate_and_have_the_same_bits, 0, 2) {
  const bool single = _i;
  operands *in = TEFF_NEW(operands, COUNT, TEFF_HOST);
  for (teff_index i = 0; i < COUNT; i++) {
    in[i].a = teff_c64_make(make_part(i, 0, single), make_part(i, 1, single));
    in[i].b = teff_c64_make(make_part(i, 2, single), make_part(i, 3, single));
  }
  operands *device_in = (operands *)upload(in, COUNT * sizeof *in);
  results *device_out = TEFF_NEW(results, COUNT, TEFF_DEVICE);
  assert_ok(teff_parallel_for(compute, teff_range(0, COUNT), single, device_in, device_out));
  results *out = (results *)download(device_out, COUNT * sizeof *out);
  uint64_t hash = 0;
  for (teff_index i = 0; i < COUNT; i++) {
    results on_host;
    compute(0, single, &in[i], &on_host);
    const bool same = hash_bytes(&on_host, sizeof on_host) == hash_bytes(&out[i], sizeof on_host);
    const char *wrong = same ? first_wrong(in[i], out[i], &formats[single]) : "bits";
    if (wrong)
      ck_abort_msg("wrong %s for (%a, %a) and (%a, %a)", wrong, in[i].a.re, in[i].a.im, in[i].b.re, in[i].b.im);
    hash = scramble(hash ^ hash_bytes(&out[i], offsetof(results, exponential)));
  }
  ck_assert_msg(hash == formats[single].hash, "the hash is 0x%016llX", (unsigned long long)hash);
  teff_free(out);
  teff_free(device_out);
  teff_free(device_in);
  teff_free(in);
}

TEFF_FUNCTION bool equals(teff_c64 z, double re, double im) {
  return teff_f64_as_u64(z.re) == teff_f64_as_u64(re) && teff_f64_as_u64(z.im) == teff_f64_as_u64(im);
}

TEFF_FUNCTION void exact_results(teff_index i, int64_t *line) {
  const double one = (double)(i < 2), max = teff_finite_max(double);
  const teff_c64 a = {3 * one, -4}, b = {1, 2};
  FACT(equals(teff_c64_add(a, b), 4, -2) && equals(widen(teff_c32_add(narrow(a), narrow(b))), 4, -2));
  FACT(equals(teff_c64_sub(a, b), 2, -6) && equals(widen(teff_c32_sub(narrow(a), narrow(b))), 2, -6));
  FACT(equals(teff_c64_neg(a), -3, 4) && equals(widen(teff_c32_neg(narrow(a))), -3, 4));
  FACT(equals(teff_c64_conj(a), 3, 4) && equals(widen(teff_c32_conj(narrow(a))), 3, 4));
  FACT(equals(teff_c64_scale(a, 0.5), 1.5, -2) && equals(widen(teff_c32_scale(narrow(a), 0.5f)), 1.5, -2));
  FACT(equals(teff_c64_exp(teff_c64_make(0, -0.0)), 1, -0.0));
  /* The textbook quotient overflows or underflows on the first two, and Smith's method on the others. */
  FACT(equals(teff_c64_div(teff_c64_scale(a, 0x1p600), teff_c64_scale(b, 0x1p600)), -1, -2));
  FACT(equals(teff_c64_div(teff_c64_scale(a, 0x1p-1074), teff_c64_scale(b, 0x1p-1074)), -1, -2));
  FACT(equals(teff_c64_div(teff_c64_make(max, max), teff_c64_make(one, 1)), max, 0));
  FACT(equals(teff_c64_div(teff_c64_make(0x1p1023, 0x1p-1023), teff_c64_make(0x1p677 * one, 0x1p-677)), 0x1p346,
              -0x1p-1008));
}
TEST_FACTS(exact_results, 2)

/* A fused multiply-add would leave a rounding error in place of 0. */
TEFF_FUNCTION void times_conjugate(teff_index i, const teff_c64 *z, const teff_c64 *conjugate, teff_c64 *product) {
  product[i] = teff_c64_mul(z[i], conjugate[i]);
}

TEST(a_vectorised_product_is_not_fused) {
  enum { N = 64 };
  teff_c64 z[3 * N] = {{0, 0}};
  for (int i = 0; i < N; i++) {
    z[i] = teff_c64_make(1.0 / (i + 3), 0.1 * (i + 1));
    z[N + i] = teff_c64_conj(z[i]);
  }
  teff_c64 *device = (teff_c64 *)upload(z, sizeof z);
  assert_ok(teff_parallel_for(times_conjugate, teff_range(0, N), device, device + N, device + N + N));
  assert_ok(teff_copy(z, device, sizeof z));
  teff_c64 on_host[N];
  for (int i = 0; i < N; i++) times_conjugate(i, z, z + N, on_host);
  for (int i = 0; i < N; i++) ck_assert(z[2 * N + i].re > 0 && z[2 * N + i].im == 0 && on_host[i].im == 0);
  teff_free(device);
}

TEFF_KERNEL void add_c64(teff_index i, teff_c64 *sum) { *sum = teff_c64_add(*sum, teff_c64_make((double)i, -0.5)); }
TEFF_KERNEL void add_c32(teff_index i, teff_c32 *sum) { *sum = teff_c32_add(*sum, teff_c32_make((float)i, -0.5f)); }

TEST_EACH(sums_reduce, 0, 2) {
  const teff_index n = _i ? 5000 : 0;
  teff_c64 wide = {7, 7};
  teff_c32 single = {7, 7};
  assert_ok(teff_parallel_reduce(add_c64, teff_sum_c64, teff_range(0, n), &wide));
  assert_ok(teff_parallel_reduce(add_c32, teff_sum_c32, teff_range(0, n), &single));
  ck_assert(equals(wide, n ? 12497500 : 0, n ? -2500 : 0) && equals(widen(single), wide.re, wide.im));
}
