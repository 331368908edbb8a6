// In a C++ kernel file the overloads of <cmath> are Teff's too, and the rest of the library goes on working.
extern "C" {
#include <math.h>
}

#include <cmath>
#include <complex>
#include <valarray>

#include "harness.h"

struct logger {
  int log(int level) const; // defined in a host-only file, under this name
};

TEFF_FUNCTION void count_differences(teff_index i, int64_t *count) {
  const double x = 1 + static_cast<double>(i) / 64;
  const float narrow = static_cast<float>(x);
  const int whole = static_cast<int>(i % 700);
  static_assert(sizeof(std::exp(narrow) + exp(narrow)) == 4 && sizeof(std::exp(whole)) == 8);
  *count += (std::exp(x) != teff_exp(x)) + (std::exp(narrow) != teff_expf(narrow));
  *count += (exp(narrow) != teff_expf(narrow)) + (std::exp(whole) != teff_exp(whole));
  *count += (std::pow(x, 3) != teff_pow(x, 3)) + (std::pow(narrow, 0.3f) != teff_powf(narrow, 0.3f));
  *count += (exp10(narrow) != teff_exp10(x)) + std::signbit(std::fmax(-0.0f * narrow, 0.0f));
  *count += !std::isnormal(narrow) + !std::isgreater(x, 0) + (std::fpclassify(x) != FP_NORMAL);
}

TEST(each_overload_is_teffs) {
  int64_t in_kernel = 0, on_host = 0;
  assert_ok(teff_parallel_reduce(count_differences, teff_sum_i64, teff_range(0, 2000), &in_kernel));
  for (teff_index i = 0; i < 2000; i++) count_differences(i, &on_host);
  ck_assert_int_eq(in_kernel, 0);
  ck_assert_int_eq(on_host, 0);
}

TEST(other_types_and_members_keep_their_functions) {
  ck_assert(std::exp(std::complex<double>(0, 0)) == 1.0);
  ck_assert(std::exp(1.0L) != static_cast<double>(std::exp(1.0L)));
  ck_assert(std::log2(std::exp(std::valarray<double>(0.0, 8)).sum()) == 3);
  ck_assert(std::hypot(2.0, 0.0, 0.0) == 2);
  ck_assert_int_eq(logger().log(0), 1);
}
