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

/* An array of double coefficients. NVIDIA's GPUs spend two instructions on each double literal, but read constant
   memory almost for free. Without `const`, the compiler cannot turn the array back into literals. */
#ifdef TEFF_IMPL_NVIDIA_PASS
#define TEFF_IMPL_TERMS static __attribute__((unused, aligned(16))) __constant__
#else
#define TEFF_IMPL_TERMS static __attribute__((unused)) const
#endif

#endif
