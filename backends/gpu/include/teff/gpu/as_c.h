/* Read by the wrapper around a kernel file, just before it: makes C++ give the file the meaning that it has in C. */
#ifndef TEFF_GPU_AS_C_H
#define TEFF_GPU_AS_C_H

#include <teff/backend/vendor.h>

/* These hold C++, so they must be read before the wrapper's extern "C". */
#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#ifdef _OPENMP
#include <omp.h>
#endif

/* The C library has made its choice by now, of everything, and the file may define these as it likes. */
#undef _DEFAULT_SOURCE
#undef _GNU_SOURCE
#undef _POSIX_C_SOURCE
#undef _XOPEN_SOURCE

// NOLINTBEGIN(bugprone-reserved-identifier)
#define restrict __restrict__
#define _Alignas alignas
#define _Alignof alignof
#define _Noreturn __attribute__((noreturn))
#define _Static_assert static_assert
#define _Thread_local thread_local
#ifndef _Bool
#define _Bool bool
#endif
// NOLINTEND(bugprone-reserved-identifier)

/* What constants.awk puts before a constant. HIP would give the device a copy of each, and of what it points to. */
#ifdef TEFF_IMPL_AMD_PASS
#define TEFF_IMPL_EXTERN
#else
#define TEFF_IMPL_EXTERN extern
#endif

/* In C these take doubles. C++ would pick a float overload for a float, and round differently. */
#define ceil(...) ceil((double)(__VA_ARGS__))
#define fabs(...) fabs((double)(__VA_ARGS__))
#define floor(...) floor((double)(__VA_ARGS__))
#define logb(...) logb((double)(__VA_ARGS__))
#define nearbyint(...) nearbyint((double)(__VA_ARGS__))
#define rint(...) rint((double)(__VA_ARGS__))
#define round(...) round((double)(__VA_ARGS__))
#define sqrt(...) sqrt((double)(__VA_ARGS__))
#define trunc(...) trunc((double)(__VA_ARGS__))
#define copysign(x, y) copysign((double)(x), (double)(y))
#define fdim(x, y) fdim((double)(x), (double)(y))
#define fmod(x, y) fmod((double)(x), (double)(y))
#define nextafter(x, y) nextafter((double)(x), (double)(y))
#define remainder(x, y) remainder((double)(x), (double)(y))
#define frexp(x, y) frexp((double)(x), y)
#define ldexp(x, y) ldexp((double)(x), y)
#define modf(x, y) modf((double)(x), y)
#define scalbn(x, y) scalbn((double)(x), y)
#define fma(x, y, z) fma((double)(x), (double)(y), (double)(z))
#define nexttoward(x, y) nexttoward((double)(x), y)
#define abs(...) abs((int)(__VA_ARGS__))

/* So do these, where they are the platform's. */
#ifndef TEFF_IMPL_LIBM_RENAMED
#define acos(...) acos((double)(__VA_ARGS__))
#define acosh(...) acosh((double)(__VA_ARGS__))
#define asin(...) asin((double)(__VA_ARGS__))
#define asinh(...) asinh((double)(__VA_ARGS__))
#define atan(...) atan((double)(__VA_ARGS__))
#define atanh(...) atanh((double)(__VA_ARGS__))
#define cbrt(...) cbrt((double)(__VA_ARGS__))
#define cos(...) cos((double)(__VA_ARGS__))
#define cosh(...) cosh((double)(__VA_ARGS__))
#define erf(...) erf((double)(__VA_ARGS__))
#define erfc(...) erfc((double)(__VA_ARGS__))
#define exp(...) exp((double)(__VA_ARGS__))
#define exp2(...) exp2((double)(__VA_ARGS__))
#define expm1(...) expm1((double)(__VA_ARGS__))
#define ilogb(...) ilogb((double)(__VA_ARGS__))
#define lgamma(...) lgamma((double)(__VA_ARGS__))
#define llrint(...) llrint((double)(__VA_ARGS__))
#define llround(...) llround((double)(__VA_ARGS__))
#define log(...) log((double)(__VA_ARGS__))
#define log10(...) log10((double)(__VA_ARGS__))
#define log1p(...) log1p((double)(__VA_ARGS__))
#define log2(...) log2((double)(__VA_ARGS__))
#define lrint(...) lrint((double)(__VA_ARGS__))
#define lround(...) lround((double)(__VA_ARGS__))
#define sin(...) sin((double)(__VA_ARGS__))
#define sinh(...) sinh((double)(__VA_ARGS__))
#define tan(...) tan((double)(__VA_ARGS__))
#define tanh(...) tanh((double)(__VA_ARGS__))
#define tgamma(...) tgamma((double)(__VA_ARGS__))
#define atan2(x, y) atan2((double)(x), (double)(y))
#define fmax(x, y) fmax((double)(x), (double)(y))
#define fmin(x, y) fmin((double)(x), (double)(y))
#define hypot(x, y) hypot((double)(x), (double)(y))
#define pow(x, y) pow((double)(x), (double)(y))
#define scalbln(x, y) scalbln((double)(x), y)
#define remquo(x, y, q) remquo((double)(x), (double)(y), q)
#define exp10(...) exp10((double)(__VA_ARGS__))
#define j0(...) j0((double)(__VA_ARGS__))
#define j1(...) j1((double)(__VA_ARGS__))
#endif

#endif
