/* The functions of <complex.h> that round, and which C files with kernels therefore take from Teff. */
#ifndef TEFF_TRAITS_LIBM_COMPLEX_LIST_H
#define TEFF_TRAITS_LIBM_COMPLEX_LIST_H

#include <teff/traits/libm/list.h>

/* Calls X(Real, f, name) for each that takes one complex number and gives one. cabs, carg and cpow are the others. */
#define TEFF_IMPL_LIBM_COMPLEX(X, Real, f) \
  X(Real, f, cacos)                        \
  X(Real, f, cacosh)                       \
  X(Real, f, casin)                        \
  X(Real, f, casinh)                       \
  X(Real, f, catan)                        \
  X(Real, f, catanh)                       \
  X(Real, f, ccos)                         \
  X(Real, f, ccosh)                        \
  X(Real, f, cexp)                         \
  X(Real, f, clog)                         \
  X(Real, f, csin)                         \
  X(Real, f, csinh)                        \
  X(Real, f, csqrt)                        \
  X(Real, f, ctan)                         \
  X(Real, f, ctanh)

#endif
