/* Elementary functions that give the same bits on every backend, in kernels and host code. Their error is below 1 ulp
   (2 for erfc, normcdfinv, j0 and j1, whose error beside a zero above 24 is absolute), and their special values follow
   C's Annex F. They never set errno or signgam. */
#ifndef TEFF_TRAITS_MATH_H
#define TEFF_TRAITS_MATH_H

#include <teff/traits/hide_macros.inc>

#include <teff/traits/bits.h>
#include <teff/traits/math/coefficients.h>

/* As their namesakes in <math.h>. */
TEFF_IMPL_INLINE double teff_exp(double x);
TEFF_IMPL_INLINE double teff_exp2(double x);
TEFF_IMPL_INLINE double teff_exp10(double x);
TEFF_IMPL_INLINE double teff_expm1(double x);
TEFF_IMPL_INLINE double teff_log(double x);
TEFF_IMPL_INLINE double teff_log2(double x);
TEFF_IMPL_INLINE double teff_log10(double x);
TEFF_IMPL_INLINE double teff_log1p(double x);
TEFF_IMPL_INLINE double teff_pow(double x, double y);
TEFF_IMPL_INLINE double teff_sin(double x);
TEFF_IMPL_INLINE double teff_cos(double x);
TEFF_IMPL_INLINE void teff_sincos(double x, double *sine, double *cosine);
TEFF_IMPL_INLINE void teff_sincospi(double x, double *sine, double *cosine); /* of pi * x */
TEFF_IMPL_INLINE double teff_tan(double x);
TEFF_IMPL_INLINE double teff_asin(double x);
TEFF_IMPL_INLINE double teff_acos(double x);
TEFF_IMPL_INLINE double teff_atan(double x);
TEFF_IMPL_INLINE double teff_atan2(double y, double x);
TEFF_IMPL_INLINE double teff_sinh(double x);
TEFF_IMPL_INLINE double teff_cosh(double x);
TEFF_IMPL_INLINE double teff_tanh(double x);
TEFF_IMPL_INLINE double teff_asinh(double x);
TEFF_IMPL_INLINE double teff_acosh(double x);
TEFF_IMPL_INLINE double teff_atanh(double x);
TEFF_IMPL_INLINE double teff_cbrt(double x);
TEFF_IMPL_INLINE double teff_hypot(double x, double y);
TEFF_IMPL_INLINE double teff_erf(double x);
TEFF_IMPL_INLINE double teff_erfc(double x);
TEFF_FUNCTION double teff_lgamma(double x);
TEFF_FUNCTION double teff_tgamma(double x);
TEFF_FUNCTION double teff_j0(double x);
TEFF_FUNCTION double teff_j1(double x);
TEFF_IMPL_INLINE double teff_normcdfinv(double p); /* the inverse of the standard normal distribution function */

TEFF_IMPL_INLINE float teff_expf(float x);
TEFF_IMPL_INLINE float teff_exp2f(float x);
TEFF_IMPL_INLINE float teff_exp10f(float x);
TEFF_IMPL_INLINE float teff_expm1f(float x);
TEFF_IMPL_INLINE float teff_logf(float x);
TEFF_IMPL_INLINE float teff_log2f(float x);
TEFF_IMPL_INLINE float teff_log10f(float x);
TEFF_IMPL_INLINE float teff_log1pf(float x);
TEFF_IMPL_INLINE float teff_powf(float x, float y);
TEFF_IMPL_INLINE float teff_sinf(float x);
TEFF_IMPL_INLINE float teff_cosf(float x);
TEFF_IMPL_INLINE void teff_sincosf(float x, float *sine, float *cosine);
TEFF_IMPL_INLINE void teff_sincospif(float x, float *sine, float *cosine);
TEFF_IMPL_INLINE float teff_tanf(float x);
TEFF_IMPL_INLINE float teff_asinf(float x);
TEFF_IMPL_INLINE float teff_acosf(float x);
TEFF_IMPL_INLINE float teff_atanf(float x);
TEFF_IMPL_INLINE float teff_atan2f(float y, float x);
TEFF_IMPL_INLINE float teff_sinhf(float x);
TEFF_IMPL_INLINE float teff_coshf(float x);
TEFF_IMPL_INLINE float teff_tanhf(float x);
TEFF_IMPL_INLINE float teff_asinhf(float x);
TEFF_IMPL_INLINE float teff_acoshf(float x);
TEFF_IMPL_INLINE float teff_atanhf(float x);
TEFF_IMPL_INLINE float teff_cbrtf(float x);
TEFF_IMPL_INLINE float teff_hypotf(float x, float y);
TEFF_IMPL_INLINE float teff_erff(float x);
TEFF_IMPL_INLINE float teff_erfcf(float x);
TEFF_FUNCTION float teff_lgammaf(float x);
TEFF_FUNCTION float teff_tgammaf(float x);
TEFF_FUNCTION float teff_j0f(float x);
TEFF_FUNCTION float teff_j1f(float x);
TEFF_IMPL_INLINE float teff_normcdfinvf(float p);

#include <teff/traits/math/out_of_line.inc>

/* The files under math/ are read here once for each width. */
#define TEFF_PICK(for_double, for_float) for_double
#include <teff/traits/math/width.inc>
#undef TEFF_PICK

#define TEFF_PICK(for_double, for_float) for_float
#include <teff/traits/math/width.inc>
#undef TEFF_PICK

#include <teff/traits/restore_macros.inc>

#endif
