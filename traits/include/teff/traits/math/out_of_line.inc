/* The maths of a file in which inlining gains nothing. Without optimisation an inlined function is slow and takes
   kilobytes for each call, and without FMA instructions it calls the C library dozens of times. There each public
   function calls one optimised copy of its algorithm, which has the instructions if the processor does. */

#if defined(__x86_64__) && !defined(__FMA__)
#define TEFF_IMPL_MATH_LACKS_FMA
#endif

#if defined(TEFF_IMPL_DEVICE_PASS) || (defined(__OPTIMIZE__) && !defined(TEFF_IMPL_MATH_LACKS_FMA))

/* The name under which the algorithm of a public function is defined. */
#define TEFF_IMPL_ALGORITHM(name) name

#else

#include <teff/traits/libm/list.h>

#define TEFF_IMPL_ALGORITHM(name) teff_impl_inlined_##name

/* Only gcc can optimise one function. Before version 12, it then forgets the command line's options. */
#if !defined(__OPTIMIZE__) && !defined(__clang__)
#define TEFF_IMPL_MATH_COPY static inline __attribute__((unused, optimize("O1", "fp-contract=off")))
#else
#define TEFF_IMPL_MATH_COPY static inline __attribute__((unused))
#endif

/* `give` is `return`, or nothing. Being cold keeps the copy for old processors out of the callers. */
#ifdef TEFF_IMPL_MATH_LACKS_FMA
#define TEFF_IMPL_MATH_CALL(give, type, name, parameters, arguments)                                        \
  TEFF_IMPL_INLINE type teff_impl_inlined_##name parameters;                                                \
  TEFF_IMPL_MATH_COPY __attribute__((cold)) type teff_impl_math_plain_##name parameters {                   \
    give teff_impl_inlined_##name arguments;                                                                \
  }                                                                                                         \
  TEFF_IMPL_MATH_COPY __attribute__((flatten, target("fma"))) type teff_impl_math_fused_##name parameters { \
    give teff_impl_inlined_##name arguments;                                                                \
  }                                                                                                         \
  TEFF_IMPL_INLINE type name parameters {                                                                   \
    give __builtin_cpu_supports("fma") ? teff_impl_math_fused_##name arguments                              \
                                       : teff_impl_math_plain_##name arguments;                             \
  }
#else
#define TEFF_IMPL_MATH_CALL(give, type, name, parameters, arguments)                                           \
  TEFF_IMPL_INLINE type teff_impl_inlined_##name parameters;                                                   \
  TEFF_IMPL_MATH_COPY type teff_impl_math_plain_##name parameters { give teff_impl_inlined_##name arguments; } \
  TEFF_IMPL_INLINE type name parameters { give teff_impl_math_plain_##name arguments; }
#endif

#define TEFF_IMPL_MATH_GIVING_ONE(Result, name, own, ...) TEFF_IMPL_MATH_CALL(return, Result, own, __VA_ARGS__)
#define TEFF_IMPL_MATH_GIVING_TWO(name)                                                          \
  TEFF_IMPL_MATH_CALL(, void, name, (double x, double *sine, double *cosine), (x, sine, cosine)) \
  TEFF_IMPL_MATH_CALL(, void, name##f, (float x, float *sine, float *cosine), (x, sine, cosine))

TEFF_IMPL_LIBM_BOTH(TEFF_IMPL_LIBM_ROUNDED, TEFF_IMPL_MATH_GIVING_ONE)
TEFF_IMPL_LIBM_BOTH(TEFF_IMPL_LIBM_EXP10, TEFF_IMPL_MATH_GIVING_ONE)
TEFF_IMPL_LIBM_BOTH(TEFF_IMPL_LIBM_BESSEL, TEFF_IMPL_MATH_GIVING_ONE)
TEFF_IMPL_LIBM_UNARY(TEFF_IMPL_MATH_GIVING_ONE, double, normcdfinv)
TEFF_IMPL_LIBM_UNARY(TEFF_IMPL_MATH_GIVING_ONE, float, normcdfinvf)
TEFF_IMPL_MATH_GIVING_TWO(teff_sincos)
TEFF_IMPL_MATH_GIVING_TWO(teff_sincospi)

#endif
