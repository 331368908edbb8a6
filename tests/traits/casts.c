/* Every cast with a mode, in kernels and host code, on the boundaries of its rounding and a seeded sample. */
#include "cast_mpfr.h"
#include "harness.h"

#include <stdlib.h>

/* Fractions are cut after each bit. Above the cut come zeros, ones or noise; below it, a tie, its two neighbours, zeros
   or noise. */
enum { UPPERS = 3, LOWERS = 5, MOST_ARGUMENTS = 1 << 19 };

static uint64_t boundary_fraction(int width, int pattern, uint64_t noise) {
  const int cut = pattern / (UPPERS * LOWERS) + 1;
  const uint64_t tie = (uint64_t)1 << (cut - 1), below = 2 * tie - 1;
  const uint64_t uppers[UPPERS] = {0, UINT64_MAX, noise}, lowers[LOWERS] = {tie - 1, tie, tie + 1, 0, noise};
  const uint64_t fraction = (uppers[pattern % UPPERS] & ~below) | (lowers[pattern / UPPERS % LOWERS] & below);
  return fraction & (((uint64_t)1 << width) - 1);
}

static teff_index float_arguments(uint64_t *bits, int fraction_bits, int exponent_bits) {
  const int fields = 1 << exponent_bits;
  teff_index n = 0;
  for (int field = 0; field < fields; field++) {
    /* Far outside the range of a float, the ends stand for the rest. */
    if (abs(field - fields / 2) > 155 && field > 1 && field < fields - 2) continue;
    for (int pattern = 0; pattern < fraction_bits * UPPERS * LOWERS; pattern++, n += 2) {
      bits[n] = (uint64_t)field << fraction_bits | boundary_fraction(fraction_bits, pattern, scramble((uint64_t)n));
      bits[n + 1] = bits[n] | (uint64_t)1 << (fraction_bits + exponent_bits);
    }
  }
  return n;
}

static teff_index integer_arguments(uint64_t *bits, int width) {
  teff_index n = 0;
  for (; n < 3; n++) bits[n] = (uint64_t)(n - 1);
  for (int top = 1; top < width; top++)
    for (int pattern = 0; pattern < top * UPPERS * LOWERS; pattern++, n += 2) {
      bits[n] = (uint64_t)1 << top | boundary_fraction(top, pattern, scramble((uint64_t)n));
      bits[n + 1] = 0 - bits[n];
    }
  return n;
}

static teff_index make_arguments(number_type type, uint64_t *bits) {
  if (type == TYPE_f32) return float_arguments(bits, 23, 8);
  if (type == TYPE_f64) return float_arguments(bits, 52, 11);
  return integer_arguments(bits, type == TYPE_i32 || type == TYPE_u32 ? 32 : 64);
}

/* The reference for integers that a double may not hold: long division by the format's step. */
static uint64_t expect_from_integer(number_type from, number_type to, rounding mode, uint64_t bits) {
  const bool negative = from == TYPE_i64 && bits >> 63;
  const uint64_t magnitude = negative ? 0 - bits : bits;
  uint64_t step = 1;
  while (magnitude / step >> (to == TYPE_f32 ? 24 : 53)) step *= 2;
  const uint64_t steps = magnitude / step, rest = magnitude % step;
  const bool nearer_above = 2 * rest > step || (2 * rest == step && steps % 2);
  const bool up = mode == RN ? nearer_above : rest && mode == (negative ? RD : RU);
  return code_f64((double)(steps + up) * (negative ? -(double)step : (double)step));
}

static uint64_t expect(number_type from, number_type to, rounding mode, uint64_t bits) {
  if (from == TYPE_i64 || from == TYPE_u64) return expect_from_integer(from, to, mode, bits);
  const double x = from == TYPE_f64   ? ARGUMENT_f64(bits)
                   : from == TYPE_f32 ? (double)ARGUMENT_f32(bits)
                   : from == TYPE_i32 ? (double)ARGUMENT_i32(bits)
                                      : (double)ARGUMENT_u32(bits);
  switch (to) {
  case TYPE_i32: return EXPECT_i32(x, mode);
  case TYPE_u32: return EXPECT_u32(x, mode);
  case TYPE_i64: return EXPECT_i64(x, mode);
  case TYPE_u64: return EXPECT_u64(x, mode);
  case TYPE_f16: return EXPECT_f16(x, mode);
  case TYPE_bf16: return EXPECT_bf16(x, mode);
  default: return EXPECT_f32(x, mode);
  }
}

/* One pair of types. Both functions write the code for argument i and a mode to codes[mode * n + i]. */
typedef struct {
  const char *name;
  number_type from, to;
  void (*on_host)(teff_index i, teff_index n, const uint64_t *bits, uint64_t *codes);
  teff_status (*in_kernel)(teff_index n, const uint64_t *bits, uint64_t *codes);
} cast_pair;

#define DEFINE_PAIR(from, to)                                                                               \
  TEFF_IMPL_INLINE void from##_to_##to(teff_index i, teff_index n, const uint64_t *bits, uint64_t *codes) { \
    const uint64_t x = bits[i];                                                                             \
    codes[RN * n + i] = code_##to(teff_##from##_to_##to##_rn(ARGUMENT_##from(x)));                          \
    codes[RZ * n + i] = code_##to(teff_##from##_to_##to##_rz(ARGUMENT_##from(x)));                          \
    codes[RD * n + i] = code_##to(teff_##from##_to_##to##_rd(ARGUMENT_##from(x)));                          \
    codes[RU * n + i] = code_##to(teff_##from##_to_##to##_ru(ARGUMENT_##from(x)));                          \
  }                                                                                                         \
  static teff_status launch_##from##_to_##to(teff_index n, const uint64_t *bits, uint64_t *codes) {         \
    return teff_parallel_for(from##_to_##to, teff_range(0, n), n, bits, codes);                             \
  }
#define LIST_PAIR(from, to) {#from " to " #to, TYPE_##from, TYPE_##to, from##_to_##to, launch_##from##_to_##to},
#define ALL_CASTS(X) CASTS_FROM_32_BITS(X) CASTS_FROM_F64(X) CASTS_FROM_64_BIT_INTEGERS(X)

ALL_CASTS(DEFINE_PAIR)
static const cast_pair pairs[] = {ALL_CASTS(LIST_PAIR)};
enum { PAIRS = sizeof pairs / sizeof *pairs };

/* Of the kernels' codes, in the order of `pairs`. They were recorded from a build that agreed with MPFR. */
static const uint64_t pinned[PAIRS] = {0x64F2B232375E07A5, 0x118ED25B672E31CC, 0x72FDCA1649D0348D, 0xBEC543B517E41ECC,
                                       0xDD3039F900BA363D, 0x3BD372D509980C51, 0x43E066835A0ABD61, 0xB151E45CFFFF81B8,
                                       0x0B4F978BBCFF574F, 0x91FB1967CCCE7AA7, 0x29C3AB08871A10BD, 0xB5B34A36201CD18F,
                                       0x312B69092E21F985, 0x991305E7E1589E85, 0xB0871BDC2177466D, 0xB80CCF8E29EB1ACD,
                                       0x3FB6CC8774038F97, 0x91A07DAFD2AAFF95, 0xB980181850FD0819};

static void compare(const cast_pair *pair, const char *source, rounding mode, uint64_t bits, uint64_t code,
                    uint64_t other) {
  if (code != other)
    ck_abort_msg("%s in mode %d of %#llx: %#llx in a kernel, %#llx from %s", pair->name, (int)mode,
                 (unsigned long long)bits, (unsigned long long)code, (unsigned long long)other, source);
}

TEST_EACH(boundaries_round_as_the_references_do, 0, PAIRS) {
  const cast_pair *pair = &pairs[_i];
  uint64_t *bits = TEFF_NEW(uint64_t, MOST_ARGUMENTS, TEFF_HOST);
  const teff_index n = make_arguments(pair->from, bits);
  const size_t bytes = (size_t)n * sizeof *bits;
  uint64_t *device_bits = (uint64_t *)upload(bits, bytes), *device_codes = TEFF_NEW(uint64_t, MODES * n, TEFF_DEVICE);
  assert_ok(pair->in_kernel(n, device_bits, device_codes));
  uint64_t *codes = (uint64_t *)download(device_codes, MODES * bytes);
  for (teff_index i = 0; i < n; i++) {
    uint64_t on_host[MODES];
    pair->on_host(0, 1, &bits[i], on_host);
    for (int m = 0; m < MODES; m++) {
      const rounding mode = (rounding)m;
      const uint64_t code = codes[m * n + i];
      compare(pair, "the reference", mode, bits[i], code, expect(pair->from, pair->to, mode, bits[i]));
      compare(pair, "host code", mode, bits[i], code, on_host[m]);
#ifdef HAVE_MPFR
      compare(pair, "MPFR", mode, bits[i], code, cast_by_mpfr(pair->from, pair->to, mode, bits[i]));
#endif
    }
  }
  const uint64_t hash = hash_bytes(codes, MODES * bytes);
  ck_assert_msg(hash == pinned[_i], "%s has the hash 0x%016llX", pair->name, (unsigned long long)hash);
  teff_free(codes);
  teff_free(device_codes);
  teff_free(device_bits);
  teff_free(bits);
}

/* (1 + 2^-23)(1 + 2^-11 - 2^-23) rounds to a float that is a tie of halves, though the product itself lies above it.
   The doubles' product rounds to 2.5, from above. A cast fused with the multiplication would round both up. */
TEFF_KERNEL void cast_products(teff_index i, float a, float b, double c, double d, uint64_t *results) {
  results[i] = i ? teff_f64_to_u64_rn(c * d) : teff_f32_to_f16_rn(a * b).bits;
}

TEST(a_cast_is_not_fused_with_its_argument) {
  uint64_t *device = TEFF_NEW(uint64_t, 2, TEFF_DEVICE), results[2];
  assert_ok(
      teff_parallel_for(cast_products, teff_range(0, 2), 1 + 0x1p-23f, 1 + 0x1p-11f - 0x1p-23f, 0.1, 25.0, device));
  assert_ok(teff_copy(results, device, sizeof results));
  ck_assert_uint_eq(results[0], 0x3C00);
  ck_assert_uint_eq(results[1], 2);
  teff_free(device);
}

/* Adjacent narrowings that are widened again are what gcc 12's vectoriser drops. */
TEFF_KERNEL void narrow_and_widen(teff_index i, double *x) {
  double *pair = x + 2 * i;
  pair[0] = teff_f32_to_f64(teff_f64_to_f32_rn(pair[0]));
  pair[1] = teff_f32_to_f64(teff_f64_to_f32_rn(pair[1]));
}

TEST(a_narrowing_survives_a_widening) {
  double x[2] = {0.1, 0.2}, *device = (double *)upload(x, sizeof x);
  assert_ok(teff_parallel_for(narrow_and_widen, teff_range(0, 1), device));
  assert_ok(teff_copy(x, device, sizeof x));
  ck_assert(x[0] == 0x1.99999ap-4 && x[1] == 0x1.99999ap-3);
  teff_free(device);
}
