/* Makes the calls of a file without Teff's headers cheap. Inlining the functions there would take names from the file,
   and expose their code to its macros. */
#ifndef TEFF_LIBM_CALLS_H
#define TEFF_LIBM_CALLS_H

/* The compiler may share and hoist calls, as it would those of its own built-in functions. */
#define TEFF_IMPL_LIBM_PURE(Result, name, own, parameters, arguments) \
  TEFF_IMPL_LIBM_EXTERN __attribute__((__const__)) Result(name) parameters TEFF_IMPL_LIBM_NOEXCEPT;
TEFF_IMPL_LIBM_BOTH(TEFF_IMPL_LIBM_ROUNDED, TEFF_IMPL_LIBM_PURE)
TEFF_IMPL_LIBM_BOTH(TEFF_IMPL_LIBM_POWER, TEFF_IMPL_LIBM_PURE)

/* gcc vectorises a loop round these, through the library's copies for vectors. */
#if !defined(__clang__) && !defined(__cplusplus) && !defined(TEFF_BASE_COMPILER_H) && defined(__x86_64__) && \
    defined(__AVX2__) && defined(__FMA__)
#define TEFF_IMPL_LIBM_VECTORS(Real, f)                               \
  extern __attribute__((__simd__("notinbranch"))) Real(exp##f)(Real); \
  extern __attribute__((__simd__("notinbranch"))) Real(log##f)(Real); \
  extern __attribute__((__simd__("notinbranch"))) Real teff_impl_power##f(Real, Real);
TEFF_IMPL_LIBM_VECTORS(double, )
TEFF_IMPL_LIBM_VECTORS(float, f)
#endif

/* A square costs no call. */
#define TEFF_IMPL_LIBM_SQUARE(f, x, y) (__builtin_constant_p(y) && y == 2 ? x * x : teff_impl_power##f(x, y))
TEFF_IMPL_LIBM_REPLACE(double, pow, , (double teff_x, double teff_y), TEFF_IMPL_LIBM_SQUARE(, teff_x, teff_y))
TEFF_IMPL_LIBM_REPLACE(float, powf, , (float teff_x, float teff_y), TEFF_IMPL_LIBM_SQUARE(f, teff_x, teff_y))

#endif
