/* Comes before the C library's <complex.h> in a file with kernels, and leads its names to Teff's functions. Without
   this header they stay the file's own, as old codes have a cabs or a csqrt for a struct. */
#pragma GCC system_header

#include_next <complex.h>

#if !defined(TEFF_LIBM_COMPLEX_H) && !defined(__cplusplus)
#define TEFF_LIBM_COMPLEX_H
#include <teff_libm/mode.h>

/* glibc keeps these from clang, which reads each device source for the GPU. */
#if !defined(CMPLX) && __STDC_VERSION__ >= 201112L
#define CMPLX(x, y) __builtin_complex((double)(x), (double)(y))
#define CMPLXF(x, y) __builtin_complex((float)(x), (float)(y))
#define CMPLXL(x, y) __builtin_complex((long double)(x), (long double)(y))
#endif

#ifdef TEFF_IMPL_LIBM_REPLACED
#include <teff/traits/libm/complex_list.h>

#define TEFF_IMPL_LIBM_LEAD(Result, name, ...) \
  extern __attribute__((__const__)) Result(name)(__VA_ARGS__) __asm__(TEFF_IMPL_LIBM_QUOTE(TEFF_IMPL_LIBM_COPY(name)));
#define TEFF_IMPL_LIBM_LEAD_UNARY(Real, f, name) TEFF_IMPL_LIBM_LEAD(Real _Complex, name##f, Real _Complex)
#define TEFF_IMPL_LIBM_LEAD_ALL(Real, f)                     \
  TEFF_IMPL_LIBM_COMPLEX(TEFF_IMPL_LIBM_LEAD_UNARY, Real, f) \
  TEFF_IMPL_LIBM_LEAD(Real, cabs##f, Real _Complex)          \
  TEFF_IMPL_LIBM_LEAD(Real, carg##f, Real _Complex)          \
  TEFF_IMPL_LIBM_LEAD(Real _Complex, cpow##f, Real _Complex, Real _Complex)
TEFF_IMPL_LIBM_LEAD_ALL(double, )
TEFF_IMPL_LIBM_LEAD_ALL(float, f)
#endif

#endif
