/* Scalar code jumps over the special cases that vector loops blend, and unoptimised code calls a copy of its own. All
   must give the bits of the kernels, which the suite `math` pins and compares with code built for no -march. */
#include "routes.h"

#include "harness.h"

/* The special values and hard cases come first. */
enum { SAMPLES = 8192 };

static void compare_with_kernels(math_route *route, int function) {
  static double x[SAMPLES], y[SAMPLES], wanted[SAMPLES];
  for (int single = 0; single < 2; single++) {
    math_sample(function, single, SAMPLES, x, y, wanted);
    for (int i = 0; i < SAMPLES; i++) {
      const double got = route(function, single, x[i], y[i]);
      if (isnan(got) ? isnan(wanted[i]) : teff_f64_as_u64(got) == teff_f64_as_u64(wanted[i])) continue;
      ck_abort_msg("%s%s(%a, %a) is %a, but %a in a kernel", math_name(function), single ? "f" : "", x[i], y[i], got,
                   wanted[i]);
    }
  }
}

TEST_EACH(inlined_scalar_code_has_the_kernels_bits, 0, MATH_FUNCTIONS) { compare_with_kernels(inlined_route, _i); }

TEST_EACH(unoptimised_code_has_the_kernels_bits, 0, MATH_FUNCTIONS) { compare_with_kernels(unoptimised_route, _i); }

static const int angular[] = {MATH_sin, MATH_cos, MATH_sincos_sin, MATH_sincos_cos, MATH_tan};

/* A vector skips the work for huge angles unless it has one. The length leaves a remainder for the narrower vectors. */
TEST_EACH(a_lone_huge_angle_is_seen_in_any_lane, 0, sizeof angular / sizeof *angular) {
  enum { LANES = 16 + 8 + 4 + 2 + 1 };
  const int function = angular[_i];
  double x[LANES], y[LANES];
  float u[LANES], v[LANES];
  for (int huge = 0; huge < 2 * LANES; huge++) {
    /* The least huge angles differ from the others in one bit of what the library is given. */
    const double factor = huge % 2 ? -0x1.23456p70 : 1;
    for (int i = 0; i < LANES; i++) {
      x[i] = i == huge / 2 ? 0x1p36 * factor : i;
      u[i] = (float)(i == huge / 2 ? 0x1p17 * factor : i);
    }
    assert_ok(math_apply_f64(function, LANES, x, x, y));
    assert_ok(math_apply_f32(function, LANES, u, u, v));
    for (int i = 0; i < LANES; i++) {
      ck_assert_double_eq(y[i], unoptimised_route(function, false, x[i], 0));
      ck_assert_double_eq(v[i], unoptimised_route(function, true, u[i], 0));
    }
  }
}
