/* The exact functions of <math.h> that have a case which C leaves open, and which the platforms settle differently. */
#ifndef TEFF_TRAITS_LIBM_EXACT_H
#define TEFF_TRAITS_LIBM_EXACT_H

#include <teff/traits/bits.h>

#include <limits.h>
#include <math.h>

#include <teff/traits/hide_macros.inc>

/* Both skip a NaN and order -0 below +0, as NVIDIA's instructions do. Its compiler does not, for constants. */
#ifdef TEFF_IMPL_NVIDIA_PASS
#define TEFF_IMPL_EXTREME(Real, bits, name, instruction, letter, beats, merge)  \
  TEFF_IMPL_INLINE Real name(Real x, Real y) {                                  \
    __asm__(instruction ".f" #bits " %0, %0, %1;" : "+" letter(x) : letter(y)); \
    return x;                                                                   \
  }
#else
#define TEFF_IMPL_EXTREME(Real, bits, name, instruction, letter, beats, merge)                                    \
  TEFF_IMPL_INLINE Real name(Real x, Real y) {                                                                    \
    const Real tied = teff_u##bits##_as_f##bits(teff_f##bits##_as_u##bits(x) merge teff_f##bits##_as_u##bits(y)); \
    const Real winner = x beats y ? x : y, number = y == y ? winner : x;                                          \
    return x == y ? tied : number;                                                                                \
  }
#endif

TEFF_IMPL_EXTREME(double, 64, teff_impl_fmax, "max", "d", >, &)
TEFF_IMPL_EXTREME(double, 64, teff_impl_fmin, "min", "d", <, |)
TEFF_IMPL_EXTREME(float, 32, teff_impl_fmaxf, "max", "f", >, &)
TEFF_IMPL_EXTREME(float, 32, teff_impl_fminf, "min", "f", <, |)

/* As with Teff's casts, a whole number out of range gives the nearer limit, and NaN gives 0. */
#define TEFF_IMPL_TO_LONG(Real, f)                                                                \
  TEFF_IMPL_INLINE long teff_impl_to_long##f(Real whole) {                                        \
    const Real end = -(Real)LONG_MIN;                                                             \
    const long inside = (long)(fabs##f(whole) < end ? whole : 0);                                 \
    return inside | (whole >= end ? LONG_MAX : 0) | (whole <= -end ? LONG_MIN : 0);               \
  }                                                                                               \
  TEFF_IMPL_INLINE long teff_impl_lrint##f(Real x) { return teff_impl_to_long##f(rint##f(x)); }   \
  TEFF_IMPL_INLINE long teff_impl_lround##f(Real x) { return teff_impl_to_long##f(round##f(x)); } \
  TEFF_IMPL_INLINE long long teff_impl_llrint##f(Real x) { return teff_impl_lrint##f(x); }        \
  TEFF_IMPL_INLINE long long teff_impl_llround##f(Real x) { return teff_impl_lround##f(x); }

/* The host's macros name the special values, whatever a GPU's library would give. HIP cuts a long exponent short. */
#define TEFF_IMPL_EXPONENTS(Real, f)                                                                             \
  TEFF_FUNCTION int teff_impl_ilogb##f(Real x) {                                                                 \
    return x == 0 ? FP_ILOGB0 : x != x ? FP_ILOGBNAN : fabs##f(x) == (Real)INFINITY ? INT_MAX : (int)logb##f(x); \
  }                                                                                                              \
  TEFF_FUNCTION Real teff_impl_scalbln##f(Real x, long n) {                                                      \
    return ldexp##f(x, n < -4000 ? -4000 : n > 4000 ? 4000 : (int)n);                                            \
  }

/* The quotient has the three bits that C promises and no more, and is 0 if there is none. */
#define TEFF_IMPL_REMQUO(Real, f)                                                                 \
  TEFF_FUNCTION Real teff_impl_remquo##f(Real x, Real y, int *quotient) {                         \
    const Real divisor = fabs##f(y), rest = remainder##f(x, y), overshoot = x < 0 ? rest : -rest; \
    const Real times = rint##f(fmod##f(fabs##f(x), 8 * divisor) / divisor + overshoot / divisor); \
    const int low_bits = times == times ? (int)times & 7 : 0;                                     \
    *quotient = (x < 0) == (y < 0) ? low_bits : -low_bits;                                        \
    return rest;                                                                                  \
  }

TEFF_IMPL_TO_LONG(double, )
TEFF_IMPL_TO_LONG(float, f)
TEFF_IMPL_EXPONENTS(double, )
TEFF_IMPL_EXPONENTS(float, f)
TEFF_IMPL_REMQUO(double, )
TEFF_IMPL_REMQUO(float, f)

#include <teff/traits/restore_macros.inc>

#endif
