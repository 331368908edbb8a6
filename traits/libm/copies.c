/* What a kernel file gets when it takes the address of a function of <math.h>, or calls one without Teff's headers. */
#include <teff/traits/libm/exact.h>
#include <teff/traits/libm/list.h>
#include <teff/traits/math.h>

/* The library is baseline code, in which each fma is a call. */
#if defined(__x86_64__) && !defined(__FMA__)
#define WITH_FMA __attribute__((target("fma"), flatten))
#define HAS_FMA __builtin_cpu_supports("fma")
#else
#define WITH_FMA
#define HAS_FMA true
#endif

/* Weak, as an old code may define an erf or a hypot of its own, which gets the same name. */
#define COPY(Result, name, own, parameters, arguments)                                                  \
  static WITH_FMA Result name##_with_fma parameters { return own arguments; }                           \
  static __attribute__((cold, noinline)) Result name##_without_fma parameters { return own arguments; } \
  __attribute__((weak)) Result TEFF_IMPL_LIBM_COPY(name) parameters;                                    \
  Result TEFF_IMPL_LIBM_COPY(name) parameters {                                                         \
    return HAS_FMA ? name##_with_fma arguments : name##_without_fma arguments;                          \
  }

/* For sincos, which returns nothing. */
#pragma GCC diagnostic ignored "-Wpedantic"
TEFF_IMPL_LIBM_ALL(COPY)
TEFF_IMPL_LIBM_BOTH(TEFF_IMPL_LIBM_POWER, COPY)
