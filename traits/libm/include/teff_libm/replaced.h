/* Gives the C library's functions Teff's definitions, under their own names, for the host. No macro is involved, so a
   field named log or a second declaration of exp means what it did. The build passes -fno-builtin-exp and so on, or the
   compiler would work out exp(1.0) and pow(x, 2) in its own way. */
#ifndef TEFF_LIBM_REPLACED_H
#define TEFF_LIBM_REPLACED_H

#include <teff/base/compiler.h>
#include <teff/traits/libm/list.h>

#ifdef __cplusplus
#define TEFF_IMPL_LIBM_NOEXCEPT noexcept
#define TEFF_IMPL_LIBM_BEGIN_OWN extern "C++" { /* a file may include <math.h> inside extern "C" */
#else
#define TEFF_IMPL_LIBM_NOEXCEPT
#define TEFF_IMPL_LIBM_BEGIN_OWN
#endif

/* Teff's headers include <math.h> too, so they may be only part read by now. */
#define TEFF_IMPL_LIBM_DECLARE(Result, name, own, parameters, arguments) TEFF_FUNCTION Result own parameters;
TEFF_IMPL_LIBM_BEGIN_OWN
TEFF_IMPL_LIBM_ALL(TEFF_IMPL_LIBM_DECLARE)
TEFF_IMPL_END_C

/* Every call is inlined, and the label leads the function's address to the library's copy. */
#define TEFF_IMPL_LIBM_REPLACE(Result, name, own, parameters, arguments)                                          \
  extern Result name parameters TEFF_IMPL_LIBM_NOEXCEPT __asm__(TEFF_IMPL_LIBM_QUOTE(TEFF_IMPL_LIBM_COPY(name))); \
  extern __inline__ __attribute__((gnu_inline, always_inline)) Result name parameters TEFF_IMPL_LIBM_NOEXCEPT {   \
    return own arguments;                                                                                         \
  }

TEFF_IMPL_BEGIN_C
TEFF_IMPL_LIBM_BOTH(TEFF_IMPL_LIBM_ROUNDED, TEFF_IMPL_LIBM_REPLACE)
TEFF_IMPL_LIBM_BOTH(TEFF_IMPL_LIBM_EXACT, TEFF_IMPL_LIBM_REPLACE)
TEFF_IMPL_LIBM_BOTH(TEFF_IMPL_LIBM_EXP10, TEFF_IMPL_LIBM_REPLACE)
/* Where the C library has not declared these names, they are the file's to use. */
#if defined(_DEFAULT_SOURCE) || defined(_XOPEN_SOURCE)
TEFF_IMPL_LIBM_BOTH(TEFF_IMPL_LIBM_BESSEL, TEFF_IMPL_LIBM_REPLACE)
#endif
#ifdef _GNU_SOURCE
TEFF_IMPL_LIBM_BOTH(TEFF_IMPL_LIBM_SINCOS, TEFF_IMPL_LIBM_REPLACE)
#endif
#include <teff_libm/signgam.h>
TEFF_IMPL_END_C

/* C allows any true value, and a GPU's is 1. */
#ifndef __cplusplus
#undef isinf
#undef signbit
#define isinf(x) (__builtin_isinf(x) != 0)
#define signbit(x) (__builtin_signbit(x) != 0)
#endif

/* A GPU compiler has not yet declared what these need, so its wrapper includes them. */
#ifndef TEFF_IMPL_GPU_COMPILER
TEFF_IMPL_LIBM_BEGIN_OWN
#include <teff/traits/libm/exact.h>
#include <teff/traits/math.h>
TEFF_IMPL_END_C
#endif

#endif
