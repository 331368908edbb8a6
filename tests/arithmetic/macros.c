/* The names of <math.h> may be macros by the time that Teff's header is read, and one outside C11 may be a table. */
#include <tgmath.h>
#undef fmax
#define fmax(a, b) ((a) > (b) ? (a) : (b))

#include "harness.h"

static const double sincos[] = {1, 10, 100};

START_TEST(type_generic_calls_reach_teff) {
  const volatile double x = 5.875; /* at which the C library's exp differs */
  ck_assert_double_eq(exp(x), teff_exp(x));
  ck_assert_float_eq(exp((float)x), teff_expf((float)x));
  ck_assert_double_eq(fmax(x, sincos[1]), 10);
}
END_TEST

void add_tests(TCase *tests) { tcase_add_test(tests, type_generic_calls_reach_teff); }
