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

START_TEST(inlined_scalar_code_has_the_kernels_bits) { compare_with_kernels(inlined_route, _i); }
END_TEST

START_TEST(unoptimised_code_has_the_kernels_bits) { compare_with_kernels(unoptimised_route, _i); }
END_TEST

void add_tests(TCase *tests) {
  tcase_add_loop_test(tests, inlined_scalar_code_has_the_kernels_bits, 0, MATH_FUNCTIONS);
  tcase_add_loop_test(tests, unoptimised_code_has_the_kernels_bits, 0, MATH_FUNCTIONS);
}
