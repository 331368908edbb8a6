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

#define TEFF_IMPL_MATH_OF_ONE(name)                          \
  TEFF_IMPL_MATH_CALL(return, double, name, (double x), (x)) \
  TEFF_IMPL_MATH_CALL(return, float, name##f, (float x), (x))
#define TEFF_IMPL_MATH_OF_TWO(name)                                       \
  TEFF_IMPL_MATH_CALL(return, double, name, (double x, double y), (x, y)) \
  TEFF_IMPL_MATH_CALL(return, float, name##f, (float x, float y), (x, y))
#define TEFF_IMPL_MATH_GIVING_TWO(name)                                                          \
  TEFF_IMPL_MATH_CALL(, void, name, (double x, double *sine, double *cosine), (x, sine, cosine)) \
  TEFF_IMPL_MATH_CALL(, void, name##f, (float x, float *sine, float *cosine), (x, sine, cosine))

TEFF_IMPL_MATH_OF_ONE(teff_exp)
TEFF_IMPL_MATH_OF_ONE(teff_exp2)
TEFF_IMPL_MATH_OF_ONE(teff_exp10)
TEFF_IMPL_MATH_OF_ONE(teff_expm1)
TEFF_IMPL_MATH_OF_ONE(teff_log)
TEFF_IMPL_MATH_OF_ONE(teff_log2)
TEFF_IMPL_MATH_OF_ONE(teff_log10)
TEFF_IMPL_MATH_OF_ONE(teff_log1p)
TEFF_IMPL_MATH_OF_TWO(teff_pow)
TEFF_IMPL_MATH_OF_ONE(teff_sin)
TEFF_IMPL_MATH_OF_ONE(teff_cos)
TEFF_IMPL_MATH_GIVING_TWO(teff_sincos)
TEFF_IMPL_MATH_GIVING_TWO(teff_sincospi)
TEFF_IMPL_MATH_OF_ONE(teff_tan)
TEFF_IMPL_MATH_OF_ONE(teff_asin)
TEFF_IMPL_MATH_OF_ONE(teff_acos)
TEFF_IMPL_MATH_OF_ONE(teff_atan)
TEFF_IMPL_MATH_OF_TWO(teff_atan2)
TEFF_IMPL_MATH_OF_ONE(teff_sinh)
TEFF_IMPL_MATH_OF_ONE(teff_cosh)
TEFF_IMPL_MATH_OF_ONE(teff_tanh)
TEFF_IMPL_MATH_OF_ONE(teff_asinh)
TEFF_IMPL_MATH_OF_ONE(teff_acosh)
TEFF_IMPL_MATH_OF_ONE(teff_atanh)
TEFF_IMPL_MATH_OF_ONE(teff_cbrt)
TEFF_IMPL_MATH_OF_TWO(teff_hypot)
TEFF_IMPL_MATH_OF_ONE(teff_erf)
TEFF_IMPL_MATH_OF_ONE(teff_erfc)
TEFF_IMPL_MATH_OF_ONE(teff_lgamma)
TEFF_IMPL_MATH_OF_ONE(teff_tgamma)
TEFF_IMPL_MATH_OF_ONE(teff_j0)
TEFF_IMPL_MATH_OF_ONE(teff_j1)
TEFF_IMPL_MATH_OF_ONE(teff_normcdfinv)

#endif
