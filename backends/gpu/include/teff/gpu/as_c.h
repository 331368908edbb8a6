/* Read by the wrapper around a kernel file, just before it: makes C++ give the file the meaning that it has in C. */
#ifndef TEFF_GPU_AS_C_H
#define TEFF_GPU_AS_C_H

#include <teff/backend/vendor.h>
#include <teff/teff.h>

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

/* In C these take doubles. C++ would pick a float overload for a float, and round differently. */
#define acos(x) acos((double)(x))
#define acosh(x) acosh((double)(x))
#define asin(x) asin((double)(x))
#define asinh(x) asinh((double)(x))
#define atan(x) atan((double)(x))
#define atanh(x) atanh((double)(x))
#define cbrt(x) cbrt((double)(x))
#define ceil(x) ceil((double)(x))
#define cos(x) cos((double)(x))
#define cosh(x) cosh((double)(x))
#define erf(x) erf((double)(x))
#define erfc(x) erfc((double)(x))
#define exp(x) exp((double)(x))
#define exp2(x) exp2((double)(x))
#define expm1(x) expm1((double)(x))
#define fabs(x) fabs((double)(x))
#define floor(x) floor((double)(x))
#define ilogb(x) ilogb((double)(x))
#define lgamma(x) lgamma((double)(x))
#define llrint(x) llrint((double)(x))
#define llround(x) llround((double)(x))
#define log(x) log((double)(x))
#define log10(x) log10((double)(x))
#define log1p(x) log1p((double)(x))
#define log2(x) log2((double)(x))
#define logb(x) logb((double)(x))
#define lrint(x) lrint((double)(x))
#define lround(x) lround((double)(x))
#define nearbyint(x) nearbyint((double)(x))
#define rint(x) rint((double)(x))
#define round(x) round((double)(x))
#define sin(x) sin((double)(x))
#define sinh(x) sinh((double)(x))
#define sqrt(x) sqrt((double)(x))
#define tan(x) tan((double)(x))
#define tanh(x) tanh((double)(x))
#define tgamma(x) tgamma((double)(x))
#define trunc(x) trunc((double)(x))
#define atan2(x, y) atan2((double)(x), (double)(y))
#define copysign(x, y) copysign((double)(x), (double)(y))
#define fdim(x, y) fdim((double)(x), (double)(y))
#define fmax(x, y) fmax((double)(x), (double)(y))
#define fmin(x, y) fmin((double)(x), (double)(y))
#define fmod(x, y) fmod((double)(x), (double)(y))
#define hypot(x, y) hypot((double)(x), (double)(y))
#define nextafter(x, y) nextafter((double)(x), (double)(y))
#define pow(x, y) pow((double)(x), (double)(y))
#define remainder(x, y) remainder((double)(x), (double)(y))
#define frexp(x, y) frexp((double)(x), y)
#define ldexp(x, y) ldexp((double)(x), y)
#define modf(x, y) modf((double)(x), y)
#define scalbln(x, y) scalbln((double)(x), y)
#define scalbn(x, y) scalbn((double)(x), y)
#define fma(x, y, z) fma((double)(x), (double)(y), (double)(z))
#define remquo(x, y, q) remquo((double)(x), (double)(y), q)
#define abs(x) abs((int)(x))

#endif
