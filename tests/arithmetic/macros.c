/* The names of <math.h> may be macros by the time that Teff's header is read, and one outside C11 may be a table. */
#define logb own_logb
#include <math.h>
#undef logb
#include <tgmath.h>
#undef fmax
#define fmax(a, b) ((a) > (b) ? (a) : (b))

/* Teff's headers expand none of them, and leave them as they were. */
#undef fma
#undef fmin
#undef fabs
#undef floor
#undef sqrt
#define fma(a, b, c) OWN
#define fmin(a, b) OWN
#define fabs(a) OWN
#define floor(a) OWN
#define sqrt(a) OWN

#include "harness.h"

enum { OWN = 7 };
_Static_assert(fma(0, 0, 0) + fmin(0, 0) + fabs(0) + floor(0) + sqrt(0) == 5 * OWN, "the macros are back");

static const double sincos[] = {1, 10, 100};

TEST(type_generic_calls_reach_teff) {
  const volatile double x = 5.875; /* at which the C library's exp differs */
  ck_assert_double_eq(exp(x), teff_exp(x));
  ck_assert_float_eq(exp((float)x), teff_expf((float)x));
  ck_assert_double_eq(fmax(x, sincos[1]), 10);
}
