/* The functions of <math.h> whose results differ between platforms, and which kernel files therefore take from Teff. */
#ifndef TEFF_TRAITS_LIBM_LIST_H
#define TEFF_TRAITS_LIBM_LIST_H

/* Each list calls X(Result, name, own, parameters, arguments), where `own` is Teff's function. `f` ends each name. */
#define TEFF_IMPL_LIBM_UNARY(X, Real, name) X(Real, name, teff_##name, (Real x), (x))
#define TEFF_IMPL_LIBM_BINARY(X, Real, name) X(Real, name, teff_##name, (Real x, Real y), (x, y))

/* C11's that round. */
#define TEFF_IMPL_LIBM_ROUNDED(X, Real, f) \
  TEFF_IMPL_LIBM_UNARY(X, Real, acos##f)   \
  TEFF_IMPL_LIBM_UNARY(X, Real, acosh##f)  \
  TEFF_IMPL_LIBM_UNARY(X, Real, asin##f)   \
  TEFF_IMPL_LIBM_UNARY(X, Real, asinh##f)  \
  TEFF_IMPL_LIBM_UNARY(X, Real, atan##f)   \
  TEFF_IMPL_LIBM_UNARY(X, Real, atanh##f)  \
  TEFF_IMPL_LIBM_UNARY(X, Real, cbrt##f)   \
  TEFF_IMPL_LIBM_UNARY(X, Real, cos##f)    \
  TEFF_IMPL_LIBM_UNARY(X, Real, cosh##f)   \
  TEFF_IMPL_LIBM_UNARY(X, Real, erf##f)    \
  TEFF_IMPL_LIBM_UNARY(X, Real, erfc##f)   \
  TEFF_IMPL_LIBM_UNARY(X, Real, exp##f)    \
  TEFF_IMPL_LIBM_UNARY(X, Real, exp2##f)   \
  TEFF_IMPL_LIBM_UNARY(X, Real, expm1##f)  \
  TEFF_IMPL_LIBM_UNARY(X, Real, lgamma##f) \
  TEFF_IMPL_LIBM_UNARY(X, Real, log##f)    \
  TEFF_IMPL_LIBM_UNARY(X, Real, log10##f)  \
  TEFF_IMPL_LIBM_UNARY(X, Real, log1p##f)  \
  TEFF_IMPL_LIBM_UNARY(X, Real, log2##f)   \
  TEFF_IMPL_LIBM_UNARY(X, Real, sin##f)    \
  TEFF_IMPL_LIBM_UNARY(X, Real, sinh##f)   \
  TEFF_IMPL_LIBM_UNARY(X, Real, tan##f)    \
  TEFF_IMPL_LIBM_UNARY(X, Real, tanh##f)   \
  TEFF_IMPL_LIBM_UNARY(X, Real, tgamma##f) \
  TEFF_IMPL_LIBM_BINARY(X, Real, atan2##f) \
  TEFF_IMPL_LIBM_BINARY(X, Real, hypot##f) \
  TEFF_IMPL_LIBM_BINARY(X, Real, pow##f)

/* C11's that are exact, but for the cases that it leaves open. */
#define TEFF_IMPL_LIBM_EXACT(X, Real, f)                                                     \
  X(Real, fmax##f, teff_impl_fmax##f, (Real x, Real y), (x, y))                              \
  X(Real, fmin##f, teff_impl_fmin##f, (Real x, Real y), (x, y))                              \
  X(int, ilogb##f, teff_impl_ilogb##f, (Real x), (x))                                        \
  X(long, lrint##f, teff_impl_lrint##f, (Real x), (x))                                       \
  X(long, lround##f, teff_impl_lround##f, (Real x), (x))                                     \
  X(long long, llrint##f, teff_impl_llrint##f, (Real x), (x))                                \
  X(long long, llround##f, teff_impl_llround##f, (Real x), (x))                              \
  X(Real, remquo##f, teff_impl_remquo##f, (Real x, Real y, int *quotient), (x, y, quotient)) \
  X(Real, scalbln##f, teff_impl_scalbln##f, (Real x, long n), (x, n))

/* Those of C23, POSIX and GNU. */
#define TEFF_IMPL_LIBM_EXP10(X, Real, f) TEFF_IMPL_LIBM_UNARY(X, Real, exp10##f)
#define TEFF_IMPL_LIBM_BESSEL(X, Real, f) TEFF_IMPL_LIBM_UNARY(X, Real, j0##f) TEFF_IMPL_LIBM_UNARY(X, Real, j1##f)
#define TEFF_IMPL_LIBM_SINCOS(X, Real, f) \
  X(void, sincos##f, teff_sincos##f, (Real x, Real * sine, Real * cosine), (x, sine, cosine))

/* One list, or all, in both widths. */
#define TEFF_IMPL_LIBM_BOTH(list, X) list(X, double, ) list(X, float, f)
#define TEFF_IMPL_LIBM_ALL(X)                    \
  TEFF_IMPL_LIBM_BOTH(TEFF_IMPL_LIBM_ROUNDED, X) \
  TEFF_IMPL_LIBM_BOTH(TEFF_IMPL_LIBM_EXACT, X)   \
  TEFF_IMPL_LIBM_BOTH(TEFF_IMPL_LIBM_EXP10, X)   \
  TEFF_IMPL_LIBM_BOTH(TEFF_IMPL_LIBM_BESSEL, X)  \
  TEFF_IMPL_LIBM_BOTH(TEFF_IMPL_LIBM_SINCOS, X)

/* The library's copy of a function, which is what a pointer to it points at. */
#define TEFF_IMPL_LIBM_COPY(name) teff_impl_libm_##name
#define TEFF_IMPL_LIBM_QUOTE(name) TEFF_IMPL_LIBM_QUOTE_(name)
#define TEFF_IMPL_LIBM_QUOTE_(name) #name

#endif
