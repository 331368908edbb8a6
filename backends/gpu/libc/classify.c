/* The functions behind glibc's macros that classify a number, and those that older codes call by name. */
#include <math.h>

#undef isinf
#undef isnan

#define DEFINE(name, Real, result) \
  int name(Real x);                \
  int name(Real x) { return result; }

#define CLASSIFIERS(Real, f)                                                                                    \
  DEFINE(__fpclassify##f, Real, __builtin_fpclassify(FP_NAN, FP_INFINITE, FP_NORMAL, FP_SUBNORMAL, FP_ZERO, x)) \
  DEFINE(__signbit##f, Real, __builtin_signbit(x) != 0)                                                         \
  DEFINE(__finite##f, Real, __builtin_isfinite(x))                                                              \
  DEFINE(__isinf##f, Real, __builtin_isinf_sign(x))                                                             \
  DEFINE(__isnan##f, Real, __builtin_isnan(x))                                                                  \
  DEFINE(finite##f, Real, __builtin_isfinite(x))                                                                \
  DEFINE(isinf##f, Real, __builtin_isinf_sign(x))                                                               \
  DEFINE(isnan##f, Real, __builtin_isnan(x))

// NOLINTBEGIN(bugprone-reserved-identifier)
CLASSIFIERS(double, )
CLASSIFIERS(float, f)
// NOLINTEND(bugprone-reserved-identifier)
