/* Leads the C library's names to the copies of Teff's functions in its library, for the host. No macro is involved, so
   a field named log or a second declaration of exp means what it did. The build passes -fno-builtin-exp and so on, or
   the compiler would work out exp(1.0) and pow(x, 2) in its own way. */
#ifndef TEFF_LIBM_DECLARED_H
#define TEFF_LIBM_DECLARED_H

#include <teff/traits/libm/list.h>
#include <teff_libm/signgam.h>

/* Where the C library has not declared these names, they are the file's to use. */
#if defined(_DEFAULT_SOURCE) || defined(_XOPEN_SOURCE)
#define TEFF_IMPL_LIBM_POSIX(X) TEFF_IMPL_LIBM_BOTH(TEFF_IMPL_LIBM_BESSEL, X)
#else
#define TEFF_IMPL_LIBM_POSIX(X)
#endif
#ifdef _GNU_SOURCE
#define TEFF_IMPL_LIBM_GNU(X) TEFF_IMPL_LIBM_BOTH(TEFF_IMPL_LIBM_SINCOS, X)
#else
#define TEFF_IMPL_LIBM_GNU(X)
#endif
#if defined(_GNU_SOURCE) || __STDC_VERSION__ > 201710L || defined(__STDC_WANT_IEC_60559_FUNCS_EXT__)
#define TEFF_IMPL_LIBM_C23(X) TEFF_IMPL_LIBM_BOTH(TEFF_IMPL_LIBM_EXP10, X)
#else
#define TEFF_IMPL_LIBM_C23(X)
#endif
#define TEFF_IMPL_LIBM_VISIBLE_BUT_POW(X)        \
  TEFF_IMPL_LIBM_BOTH(TEFF_IMPL_LIBM_BUT_POW, X) \
  TEFF_IMPL_LIBM_BOTH(TEFF_IMPL_LIBM_EXACT, X)   \
  TEFF_IMPL_LIBM_C23(X) TEFF_IMPL_LIBM_POSIX(X) TEFF_IMPL_LIBM_GNU(X)

#ifdef __cplusplus
#define TEFF_IMPL_LIBM_NOEXCEPT noexcept
#else
#define TEFF_IMPL_LIBM_NOEXCEPT

/* C allows any true value, and a GPU's is 1. */
#undef isinf
#undef signbit
#define isinf(x) (__builtin_isinf(x) != 0)
#define signbit(x) (__builtin_signbit(x) != 0)
#endif

#define TEFF_IMPL_LIBM_REDIRECT(Result, name, own, parameters, arguments) \
  TEFF_IMPL_LIBM_EXTERN Result(name)                                      \
  parameters TEFF_IMPL_LIBM_NOEXCEPT __asm__(TEFF_IMPL_LIBM_QUOTE(TEFF_IMPL_LIBM_COPY(name)));
TEFF_IMPL_LIBM_VISIBLE_BUT_POW(TEFF_IMPL_LIBM_REDIRECT)
TEFF_IMPL_LIBM_BINARY(TEFF_IMPL_LIBM_REDIRECT, double, pow)
TEFF_IMPL_LIBM_BINARY(TEFF_IMPL_LIBM_REDIRECT, float, powf)
TEFF_IMPL_LIBM_BOTH(TEFF_IMPL_LIBM_POWER, TEFF_IMPL_LIBM_REDIRECT)

/* The parentheses are for a file in which the name is also a macro, as after <tgmath.h>. */
#define TEFF_IMPL_LIBM_REPLACE(Result, name, own, parameters, arguments)                           \
  TEFF_IMPL_LIBM_EXTERN __inline__ __attribute__((__gnu_inline__, __always_inline__)) Result(name) \
      parameters TEFF_IMPL_LIBM_NOEXCEPT {                                                         \
    return own arguments;                                                                          \
  }

#include <teff_libm/calls.h>

#endif
