/* The tuned paths of the maths: where CPUs and GPUs take different routes to the same bits. */
#ifndef TEFF_TRAITS_MATH_TUNING_H
#define TEFF_TRAITS_MATH_TUNING_H

#include <teff/base/compiler.h>

#ifdef TEFF_IMPL_DEVICE_PASS
#define TEFF_IMPL_ON_GPU true
#else
#define TEFF_IMPL_ON_GPU false
#endif

/* Guards code that changes nothing unless the condition holds. A GPU branches around it, and a CPU always runs it. */
#define TEFF_IMPL_RARELY(condition) (!TEFF_IMPL_ON_GPU || __builtin_expect(condition, 0))

/* Guards the code for a special case, on every processor. Scalar code jumps over it, and a vectoriser runs both sides
   and blends them. For that, the condition is one comparison that no earlier branch decides, and the code selects
   instead of branching again and reads no table. gcc gives up on `&` or `|` of conditions if the caller has clamped
   one argument. */
#define TEFF_IMPL_SPECIAL(condition) __builtin_expect(condition, 0)

/* Where the library works out these functions of huge angles, as huge_angle.inc explains. The first two are the
   quadrants to add to a sine. */
typedef enum { TEFF_IMPL_SIN, TEFF_IMPL_COS, TEFF_IMPL_TAN } teff_impl_trig;
#if defined(__x86_64__) && defined(__LP64__) && defined(__AVX2__) && defined(__FMA__) && __GNUC__ >= 11 && \
    !defined(__clang__) && !defined(TEFF_IMPL_GPU_COMPILER) && !defined(TEFF_IMPL_DEVICE_PASS)
#define TEFF_IMPL_HUGE_ANGLES_APART
#endif

/* A function for rare arguments. On NVIDIA's GPUs it is a call, so that the loop round it unrolls further. */
#ifdef TEFF_IMPL_NVIDIA_PASS
#define TEFF_IMPL_FOR_RARE static __attribute__((unused, noinline)) TEFF_IMPL_HOST_DEVICE
#else
#define TEFF_IMPL_FOR_RARE TEFF_IMPL_INLINE
#endif

/* An array of double coefficients. NVIDIA's GPUs spend two instructions on each double literal, but read constant
   memory almost for free. Without `const`, the compiler cannot turn the array back into literals. */
#ifdef TEFF_IMPL_NVIDIA_PASS
#define TEFF_IMPL_TERMS static __attribute__((unused, aligned(16))) __constant__
#else
#define TEFF_IMPL_TERMS static __attribute__((unused)) const
#endif

#endif
