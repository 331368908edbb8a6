/* Defines the copies of <complex.h>'s functions and of the complex operators, for the host's library and for a GPU's.
   Nothing here may multiply or divide two of C's complex numbers. */
#include <teff/traits/libm/complex_functions.h>
#include <teff/traits/libm/complex_list.h>

#include <float.h>

#define TEFF_IMPL_COPY(Result, name, parameters) \
  Result TEFF_IMPL_LIBM_COPY(name) parameters;   \
  Result TEFF_IMPL_LIBM_COPY(name) parameters

/* The sign of a NaN differs between backends, and must not become that of a zero or an infinity. */
#define TEFF_IMPL_SETTLED(x) ((x) == (x) ? (x) : NAN)

/* Floats are worked out as doubles, and rounded once. */
#define TEFF_IMPL_WIDE(z) teff_c64_make((double)TEFF_IMPL_SETTLED(__real__(z)), (double)TEFF_IMPL_SETTLED(__imag__(z)))
#define TEFF_IMPL_NARROWED(Real, f) \
  static Real _Complex narrowed##f(teff_c64 z) { return __builtin_complex((Real)z.re, (Real)z.im); }
TEFF_IMPL_NARROWED(double, )
TEFF_IMPL_NARROWED(float, f)

#define TEFF_IMPL_COPY_UNARY(Real, f, name) \
  TEFF_IMPL_COPY(Real _Complex, name##f, (Real _Complex z)) { return narrowed##f(teff_impl_##name(TEFF_IMPL_WIDE(z))); }

#define TEFF_IMPL_COPY_PRODUCT(Real, f, name)                                                                \
  TEFF_IMPL_COPY(Real _Complex, name, (Real a, Real b, Real c, Real d)) {                                    \
    const Real ac = teff_impl_unfused##f(a, c), bd = teff_impl_unfused##f(b, d);                             \
    const Real ad = teff_impl_unfused##f(a, d), bc = teff_impl_unfused##f(b, c), re = ac - bd, im = ad + bc; \
    if (re == re || im == im) return __builtin_complex(re, im);                                              \
    return narrowed##f(teff_impl_recover_product(TEFF_IMPL_WIDE(__builtin_complex(a, b)),                    \
                                                 TEFF_IMPL_WIDE(__builtin_complex(c, d)),                    \
                                                 isinf(ac) || isinf(bd) || isinf(ad) || isinf(bc)));         \
  }

/* The formula of C's Annex G, as clang uses it for constants: the divisor is scaled by a power of two. Where that would
   overflow, or lose bits to underflow, Teff's own division takes over. A real divisor divides each part, since gcc does
   that for z / 3 and clang makes this call. */
#define TEFF_IMPL_COPY_QUOTIENT(Real, f, name, bits, complex_type, LIMITS)                                         \
  TEFF_IMPL_COPY(Real _Complex, name, (Real a, Real b, Real c, Real d)) {                                          \
    if (d == 0) return __builtin_complex(a / c, b / c);                                                            \
    const Real top = fabs##f(a) + fabs##f(b), bottom = fabs##f(c) > fabs##f(d) ? fabs##f(c) : fabs##f(d);          \
    const bool ordinary = (top == 0 || top > LIMITS##_MIN / LIMITS##_EPSILON) && top < LIMITS##_MAX / 4 &&         \
                          bottom >= LIMITS##_MIN && bottom < LIMITS##_MAX / 4 && c == c;                           \
    if (!ordinary) {                                                                                               \
      const complex_type z = complex_type##_div(complex_type##_make(TEFF_IMPL_SETTLED(a), TEFF_IMPL_SETTLED(b)),   \
                                                complex_type##_make(TEFF_IMPL_SETTLED(c), TEFF_IMPL_SETTLED(d)));  \
      return __builtin_complex(z.re, z.im);                                                                        \
    }                                                                                                              \
    const uint##bits##_t field = teff_f##bits##_as_u##bits(bottom) & teff_f##bits##_as_u##bits((Real)INFINITY);    \
    const Real scale = teff_u##bits##_as_f##bits(2 * teff_f##bits##_as_u##bits(1) - field);                        \
    const complex_type divisor = complex_type##_scale(complex_type##_make(c, d), scale);                           \
    const Real norm = teff_impl_unfused##f(divisor.re, divisor.re) + teff_impl_unfused##f(divisor.im, divisor.im); \
    const complex_type z = complex_type##_mul(complex_type##_make(a, b), complex_type##_conj(divisor));            \
    return __builtin_complex(z.re / norm * scale, z.im / norm * scale);                                            \
  }

TEFF_IMPL_COPY_PRODUCT(double, , muldc3)
TEFF_IMPL_COPY_PRODUCT(float, f, mulsc3)
TEFF_IMPL_COPY_QUOTIENT(double, , divdc3, 64, teff_c64, DBL)
TEFF_IMPL_COPY_QUOTIENT(float, f, divsc3, 32, teff_c32, FLT)

static teff_c64 power(teff_c64 z, teff_c64 w) {
  if (w.re == 0 && w.im == 0) return teff_c64_make(1, 0);
  const teff_c64 logarithm = teff_impl_clog(z);
  const double _Complex exponent = TEFF_IMPL_LIBM_COPY(muldc3)(w.re, w.im, logarithm.re, logarithm.im);
  return teff_impl_cexp(TEFF_IMPL_WIDE(exponent));
}

#define TEFF_IMPL_COPY_FUNCTIONS(Real, f)                                                              \
  TEFF_IMPL_LIBM_COMPLEX(TEFF_IMPL_COPY_UNARY, Real, f)                                                \
  TEFF_IMPL_COPY(Real, cabs##f, (Real _Complex z)) { return teff_hypot##f(__real__(z), __imag__(z)); } \
  TEFF_IMPL_COPY(Real, carg##f, (Real _Complex z)) { return teff_atan2##f(__imag__(z), __real__(z)); } \
  TEFF_IMPL_COPY(Real _Complex, cpow##f, (Real _Complex z, Real _Complex w)) {                         \
    return narrowed##f(power(TEFF_IMPL_WIDE(z), TEFF_IMPL_WIDE(w)));                                   \
  }

TEFF_IMPL_COPY_FUNCTIONS(double, )
TEFF_IMPL_COPY_FUNCTIONS(float, f)
