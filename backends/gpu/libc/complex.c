/* The functions of <complex.h>, and those that clang calls for a complex product or quotient. */
#include <teff/traits/libm/complex_copies.inc>

#define OWN_NAME(Result, name, parameters, result) \
  Result name parameters;                          \
  Result name parameters { return result; }

/* Under FP_MODEL FAST a device source calls these by their own names. */
#define FORWARD(Result, name, parameters, arguments) \
  OWN_NAME(Result, name, parameters, TEFF_IMPL_LIBM_COPY(name) arguments)
#define FORWARD_UNARY(Real, f, name) FORWARD(Real _Complex, name##f, (Real _Complex z), (z))
#define ROUNDED(Real, f)                         \
  TEFF_IMPL_LIBM_COMPLEX(FORWARD_UNARY, Real, f) \
  FORWARD(Real, cabs##f, (Real _Complex z), (z)) \
  FORWARD(Real, carg##f, (Real _Complex z), (z)) \
  FORWARD(Real _Complex, cpow##f, (Real _Complex z, Real _Complex w), (z, w))

#define EXACT(Real, f)                                                                              \
  OWN_NAME(Real, creal##f, (Real _Complex z), __real__(z))                                          \
  OWN_NAME(Real, cimag##f, (Real _Complex z), __imag__(z))                                          \
  OWN_NAME(Real _Complex, conj##f, (Real _Complex z), __builtin_complex(__real__(z), -__imag__(z))) \
  OWN_NAME(Real _Complex, cproj##f, (Real _Complex z),                                              \
           teff_impl_larger_part(TEFF_IMPL_WIDE(z)) == HUGE_VAL                                     \
               ? __builtin_complex((Real)INFINITY, copysign##f(0, __imag__(z)))                     \
               : z)

#define OPERATOR(Real, name) \
  OWN_NAME(Real _Complex, __##name, (Real a, Real b, Real c, Real d), TEFF_IMPL_LIBM_COPY(name)(a, b, c, d))

ROUNDED(double, )
ROUNDED(float, f)
EXACT(double, )
EXACT(float, f)

// NOLINTBEGIN(bugprone-reserved-identifier)
OPERATOR(double, muldc3)
OPERATOR(double, divdc3)
OPERATOR(float, mulsc3)
OPERATOR(float, divsc3)
// NOLINTEND(bugprone-reserved-identifier)
