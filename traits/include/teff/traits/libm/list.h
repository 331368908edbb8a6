/* The functions of <math.h> whose results differ between platforms, and which kernel files therefore take from Teff.
   cmake/Libm.cmake reads the names from these lists too. */
#ifndef TEFF_TRAITS_LIBM_LIST_H
#define TEFF_TRAITS_LIBM_LIST_H

/* Each list calls X(Result, name, own, parameters, arguments), where `own` is Teff's function. `f` ends each name.
   The parameters have the prefix, as a file may have a macro named x. */
#define TEFF_IMPL_LIBM_UNARY(X, Real, name) X(Real, name, teff_##name, (Real teff_x), (teff_x))
#define TEFF_IMPL_LIBM_BINARY(X, Real, name) X(Real, name, teff_##name, (Real teff_x, Real teff_y), (teff_x, teff_y))

/* C11's that round. */
#define TEFF_IMPL_LIBM_ROUNDED(X, Real, f) TEFF_IMPL_LIBM_BUT_POW(X, Real, f) TEFF_IMPL_LIBM_BINARY(X, Real, pow##f)
#define TEFF_IMPL_LIBM_BUT_POW(X, Real, f) \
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
  TEFF_IMPL_LIBM_BINARY(X, Real, hypot##f)

/* C11's that are exact, but for the cases that it leaves open. */
#define TEFF_IMPL_LIBM_EXACT(X, Real, f)                                                  \
  X(Real, fmax##f, teff_impl_fmax##f, (Real teff_x, Real teff_y), (teff_x, teff_y))       \
  X(Real, fmin##f, teff_impl_fmin##f, (Real teff_x, Real teff_y), (teff_x, teff_y))       \
  X(int, ilogb##f, teff_impl_ilogb##f, (Real teff_x), (teff_x))                           \
  X(long, lrint##f, teff_impl_lrint##f, (Real teff_x), (teff_x))                          \
  X(long, lround##f, teff_impl_lround##f, (Real teff_x), (teff_x))                        \
  X(long long, llrint##f, teff_impl_llrint##f, (Real teff_x), (teff_x))                   \
  X(long long, llround##f, teff_impl_llround##f, (Real teff_x), (teff_x))                 \
  X(Real, remquo##f, teff_impl_remquo##f, (Real teff_x, Real teff_y, int *teff_quotient), \
    (teff_x, teff_y, teff_quotient))                                                      \
  X(Real, scalbln##f, teff_impl_scalbln##f, (Real teff_x, long teff_n), (teff_x, teff_n))

/* Those of C23, POSIX and GNU. */
#define TEFF_IMPL_LIBM_EXP10(X, Real, f) TEFF_IMPL_LIBM_UNARY(X, Real, exp10##f)
#define TEFF_IMPL_LIBM_BESSEL(X, Real, f) TEFF_IMPL_LIBM_UNARY(X, Real, j0##f) TEFF_IMPL_LIBM_UNARY(X, Real, j1##f)
#define TEFF_IMPL_LIBM_SINCOS(X, Real, f)                                                 \
  X(void, sincos##f, teff_sincos##f, (Real teff_x, Real * teff_sine, Real * teff_cosine), \
    (teff_x, teff_sine, teff_cosine))

/* What pow calls, once it has seen to a square. */
#define TEFF_IMPL_LIBM_POWER(X, Real, f) \
  X(Real, teff_impl_power##f, teff_pow##f, (Real teff_x, Real teff_y), (teff_x, teff_y))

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
