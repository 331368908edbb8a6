/* The functions of <math.h>, as expressions in x and y that both a kernel file and a host-only file evaluate. */
#ifndef TEFF_TESTS_ARITHMETIC_FUNCTIONS_H
#define TEFF_TESTS_ARITHMETIC_FUNCTIONS_H

#include <teff/base/compiler.h>

// clang-format off
#define UNARY(X, f) \
  X(acos##f) X(acosh##f) X(asin##f) X(asinh##f) X(atan##f) X(atanh##f) X(cbrt##f) X(cos##f) X(cosh##f) X(erf##f) \
  X(erfc##f) X(exp##f) X(exp10##f) X(exp2##f) X(expm1##f) X(j0##f) X(j1##f) X(lgamma##f) X(log##f) X(log10##f) \
  X(log1p##f) X(log2##f) X(sin##f) X(sinh##f) X(tan##f) X(tanh##f) X(tgamma##f)
#define BINARY(X, f) X(atan2##f) X(hypot##f) X(pow##f)

/* Each gives a real or an integer, and some also store an integer `n` or a real `part`. */
#define EXACT(X, f) \
  X(ceil##f(x)) X(copysign##f(x, y == y ? y : 1)) X(fabs##f(x)) X(fdim##f(x, y)) X(floor##f(x)) X(fma##f(x, y, -x)) \
  X(fmod##f(x, y)) X(frexp##f(x, &n)) X(ldexp##f(x, (int)power)) X(logb##f(x)) X(modf##f(x, &part)) X(nan##f("")) \
  X(nearbyint##f(x)) X(nextafter##f(x, y)) X(remainder##f(x, y)) X(rint##f(x)) X(round##f(x)) \
  X(scalbn##f(x, (int)power)) X(scalbln##f(x, power)) X(scalbln##f(x, power * 0x100000001)) X(sqrt##f(x)) \
  X(trunc##f(x)) X(ilogb##f(x) == FP_ILOGB0) X(ilogb##f(x) == FP_ILOGBNAN) X(x != 0 && x == x ? ilogb##f(x) : 0) \
  X(fpclassify(x)) X(isfinite(x)) X(isnan(x)) X(isnormal(x)) X(isgreater(x, y)) X(isgreaterequal(x, y)) \
  X(isless(x, y)) X(islessequal(x, y)) X(islessgreater(x, y)) X(isunordered(x, y))

/* C leaves a case of each of these open. The second expression says how Teff settles it. */
#define SETTLED(X, f) \
  X(fmax##f(x, y), x == 0 && y == 0 ? (signbit(x) ? y : x) : fmax##f(x, y)) \
  X(fmin##f(x, y), x == 0 && y == 0 ? (signbit(x) ? x : y) : fmin##f(x, y)) \
  X(lrint##f(x), SATURATED(lrint##f)) X(llrint##f(x), SATURATED(llrint##f)) \
  X(lround##f(x), SATURATED(lround##f)) X(llround##f(x), SATURATED(llround##f)) \
  X(remquo##f(x, y, &n), (remquo##f(x, y, &n), n %= 8, remainder##f(x, y))) \
  X(isinf(x), isinf(x) != 0) X(x == x ? signbit(x) : 0, x == x && signbit(x))
// clang-format on

/* How many results each width has. sincos gives two, and a call of the last two lists gives three. */
#define ONE(...) +1
enum { ROUNDED = UNARY(ONE, ) BINARY(ONE, ) + 2, RESULTS = ROUNDED + 3 * (EXACT(ONE, ) SETTLED(ONE, )) };

#define STORE(call) n = 0, part = 0, *out++ = (double)(call), *out++ = n, *out++ = (double)part;

/* Writes the results for double, and then those for float: Teff's functions', or the C library's where they are exact.
 */
TEFF_IMPL_BEGIN_C
void expected_results(double x, double y, long power, double *out);
TEFF_IMPL_END_C

#endif
