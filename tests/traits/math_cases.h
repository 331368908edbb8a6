/* The functions that the maths suites cover, and their inputs. */
#ifndef TEFF_TESTS_MATH_CASES_H
#define TEFF_TESTS_MATH_CASES_H

#include <teff/teff.h>

/* Each result of sincos and sincospi is tested as a function of its own. */
#define MATH_PART(name, whole, T, part) \
  TEFF_IMPL_INLINE T teff_##name(T x) { \
    T results[2];                       \
    whole(x, &results[0], &results[1]); \
    return results[part];               \
  }
MATH_PART(sincos_sin, teff_sincos, double, 0)
MATH_PART(sincos_cos, teff_sincos, double, 1)
MATH_PART(sincospi_sin, teff_sincospi, double, 0)
MATH_PART(sincospi_cos, teff_sincospi, double, 1)
MATH_PART(sincos_sinf, teff_sincosf, float, 0)
MATH_PART(sincos_cosf, teff_sincosf, float, 1)
MATH_PART(sincospi_sinf, teff_sincospif, float, 0)
MATH_PART(sincospi_cosf, teff_sincospif, float, 1)

/* X(name, arguments) */
// clang-format off
#define MATH_UNARY(X)                                                                                                  \
  X(exp, (x)) X(exp2, (x)) X(expm1, (x)) X(log, (x)) X(log2, (x)) X(log10, (x)) X(log1p, (x)) X(sin, (x)) X(cos, (x))  \
  X(sincos_sin, (x)) X(sincos_cos, (x)) X(sincospi_sin, (x)) X(sincospi_cos, (x)) X(tan, (x)) X(asin, (x))             \
  X(acos, (x)) X(atan, (x)) X(sinh, (x)) X(cosh, (x)) X(tanh, (x)) X(cbrt, (x)) X(erf, (x)) X(erfc, (x))               \
  X(normcdfinv, (x)) X(asinh, (x)) X(acosh, (x)) X(atanh, (x)) X(exp10, (x)) X(lgamma, (x)) X(tgamma, (x))             \
  X(j0, (x)) X(j1, (x))
#define MATH_ALL(X) MATH_UNARY(X) X(pow, (x, y)) X(atan2, (x, y)) X(hypot, (x, y))
// clang-format on

#define MATH_ENUMERATOR(name, arguments) MATH_##name,
enum { MATH_ALL(MATH_ENUMERATOR) MATH_FUNCTIONS, MATH_UNARY_FUNCTIONS = MATH_pow };

TEFF_IMPL_BEGIN_C

const char *math_name(int function);

/* The promised bound, in ulps. */
double math_bound(int function);

/* Sets argument pair number i of an endless sequence: special values, then hard cases, then a seeded sample. With
   `single`, both are floats. The sequence is the same on every machine. */
void math_arguments(int function, bool single, int64_t i, double *x, double *y);

/* Applies the function to device arrays, in a kernel. Functions of one argument ignore y. */
teff_status math_apply_f64(int function, teff_index n, const double *x, const double *y, double *results);
teff_status math_apply_f32(int function, teff_index n, const float *x, const float *y, float *results);

/* Fills host arrays with the first n argument pairs and a kernel's results for them. */
void math_sample(int function, bool single, teff_index n, double *x, double *y, double *results);

/* The error of `result` in ulps, by MPFR. It is infinite for a wrong NaN or a wrong sign. Beside a zero of the double
   j0 or j1 above 24, the ulp is that of 2^-13 / sqrt(|x|), as the manual says. */
double math_error(int function, bool single, double x, double y, double result);

TEFF_IMPL_END_C

/* The leading arguments, which pair each special value with each. */
enum { MATH_SPECIAL_VALUES = 28, MATH_SPECIAL_PAIRS = MATH_SPECIAL_VALUES * MATH_SPECIAL_VALUES };

#endif
