/* Read first by the wrapper around a kernel file. A GPU compiler ignores or refuses a new definition of exp, so the
   name is changed instead. Macros without parameters change fields and variables of that name alike, so they mean the
   same.

   A C file is renamed in both passes, which also hides C++'s overloads for float. A C++ file is renamed only for the
   device, as its host code may link to a member named log. */
#ifndef TEFF_LIBM_RENAMED_H
#define TEFF_LIBM_RENAMED_H
#pragma GCC system_header

#include <teff/base/compiler.h>
#include <teff_libm/mode.h>

#ifdef TEFF_IMPL_DEVICE_PASS
#include <teff_libm/classify.h>
#endif

#if defined(TEFF_IMPL_LIBM_RENAMED) || defined(TEFF_IMPL_LIBM_REPLACED)
#include <teff/traits.h>
#include <teff/traits/libm/exact.h>
#include <teff/traits/libm/list.h>
#include <teff_libm/signgam.h>

#include <cmath>
#include <type_traits>
#include <utility>

/* At -O1, gcc fails on a pointer to a function that it must inline. */
#ifdef TEFF_IMPL_DEVICE_PASS
#define TEFF_IMPL_LIBM_INLINE __attribute__((always_inline))
#else
#define TEFF_IMPL_LIBM_INLINE
#endif

/* A file may declare the function again, for the host. clang allows that only if each side has a definition. */
#define TEFF_IMPL_LIBM_SIDE(side, Result, name, own, parameters, arguments) \
  static inline TEFF_IMPL_LIBM_INLINE side Result name parameters { return own arguments; }
#if defined(__HIP__) || defined(__CUDA__)
#define TEFF_IMPL_LIBM_DEFINE(Result, name, ...)                 \
  TEFF_IMPL_LIBM_SIDE(, Result, teff_impl_c_##name, __VA_ARGS__) \
  TEFF_IMPL_LIBM_SIDE(TEFF_IMPL_DEVICE, Result, teff_impl_c_##name, __VA_ARGS__)
#else
#define TEFF_IMPL_LIBM_DEFINE(Result, name, ...) \
  TEFF_IMPL_LIBM_SIDE(TEFF_IMPL_HOST_DEVICE, Result, teff_impl_c_##name, __VA_ARGS__)
#endif

extern "C" {
TEFF_IMPL_LIBM_ALL(TEFF_IMPL_LIBM_DEFINE)
}

/* C++ has no overloads of these, whatever a vendor adds. */
#define exp10 teff_impl_c_exp10
#define exp10f teff_impl_c_exp10f
#define j0 teff_impl_c_j0
#define j0f teff_impl_c_j0f
#define j1 teff_impl_c_j1
#define j1f teff_impl_c_j1f
#define sincos teff_impl_c_sincos
#define sincosf teff_impl_c_sincosf

#if defined(TEFF_IMPL_LIBM_RENAMED) || defined(TEFF_IMPL_DEVICE_PASS)
template <class Function, class... A>
constexpr bool teff_impl_libm_takes = std::is_invocable_v<Function, A...> && !(std::is_same_v<A, long double> || ...);

/* C++'s overloads. Those for long double and for classes stay the platform's. */
#define TEFF_IMPL_LIBM_OVERLOAD(Result, name, own, parameters, arguments)                        \
  namespace std {                                                                                \
  using ::teff_impl_c_##name;                                                                    \
  using ::teff_impl_c_##name##f;                                                                 \
  template <class... A, class R = decltype(std::name(declval<A>()...)),                          \
            enable_if_t<teff_impl_libm_takes<Result(*) parameters, A...>, int> = 0>              \
  TEFF_IMPL_INLINE R teff_impl_c_##name(A... a) {                                                \
    if constexpr (is_same_v<R, float>)                                                           \
      return own##f(a...);                                                                       \
    else                                                                                         \
      return own(a...);                                                                          \
  }                                                                                              \
  template <class... A, enable_if_t<!teff_impl_libm_takes<Result(*) parameters, A...>, int> = 0> \
  static inline auto teff_impl_c_##name(const A &...a) -> decltype(std::name(a...)) {            \
    return std::name(a...);                                                                      \
  }                                                                                              \
  }
TEFF_IMPL_LIBM_ROUNDED(TEFF_IMPL_LIBM_OVERLOAD, double, )
TEFF_IMPL_LIBM_EXACT(TEFF_IMPL_LIBM_OVERLOAD, double, )

#ifdef TEFF_IMPL_LIBM_REPLACED
#define TEFF_IMPL_LIBM_USING(Result, name, ...) using std::teff_impl_c_##name;
TEFF_IMPL_LIBM_ROUNDED(TEFF_IMPL_LIBM_USING, double, )
TEFF_IMPL_LIBM_EXACT(TEFF_IMPL_LIBM_USING, double, )
#endif

#define acos teff_impl_c_acos
#define acosf teff_impl_c_acosf
#define acosh teff_impl_c_acosh
#define acoshf teff_impl_c_acoshf
#define asin teff_impl_c_asin
#define asinf teff_impl_c_asinf
#define asinh teff_impl_c_asinh
#define asinhf teff_impl_c_asinhf
#define atan teff_impl_c_atan
#define atanf teff_impl_c_atanf
#define atan2 teff_impl_c_atan2
#define atan2f teff_impl_c_atan2f
#define atanh teff_impl_c_atanh
#define atanhf teff_impl_c_atanhf
#define cbrt teff_impl_c_cbrt
#define cbrtf teff_impl_c_cbrtf
#define cos teff_impl_c_cos
#define cosf teff_impl_c_cosf
#define cosh teff_impl_c_cosh
#define coshf teff_impl_c_coshf
#define erf teff_impl_c_erf
#define erff teff_impl_c_erff
#define erfc teff_impl_c_erfc
#define erfcf teff_impl_c_erfcf
#define exp teff_impl_c_exp
#define expf teff_impl_c_expf
#define exp2 teff_impl_c_exp2
#define exp2f teff_impl_c_exp2f
#define expm1 teff_impl_c_expm1
#define expm1f teff_impl_c_expm1f
#define fmax teff_impl_c_fmax
#define fmaxf teff_impl_c_fmaxf
#define fmin teff_impl_c_fmin
#define fminf teff_impl_c_fminf
#define hypot teff_impl_c_hypot
#define hypotf teff_impl_c_hypotf
#define ilogb teff_impl_c_ilogb
#define ilogbf teff_impl_c_ilogbf
#define lgamma teff_impl_c_lgamma
#define lgammaf teff_impl_c_lgammaf
#define llrint teff_impl_c_llrint
#define llrintf teff_impl_c_llrintf
#define llround teff_impl_c_llround
#define llroundf teff_impl_c_llroundf
#define log teff_impl_c_log
#define logf teff_impl_c_logf
#define log10 teff_impl_c_log10
#define log10f teff_impl_c_log10f
#define log1p teff_impl_c_log1p
#define log1pf teff_impl_c_log1pf
#define log2 teff_impl_c_log2
#define log2f teff_impl_c_log2f
#define lrint teff_impl_c_lrint
#define lrintf teff_impl_c_lrintf
#define lround teff_impl_c_lround
#define lroundf teff_impl_c_lroundf
#define pow teff_impl_c_pow
#define powf teff_impl_c_powf
#define remquo teff_impl_c_remquo
#define remquof teff_impl_c_remquof
#define scalbln teff_impl_c_scalbln
#define scalblnf teff_impl_c_scalblnf
#define sin teff_impl_c_sin
#define sinf teff_impl_c_sinf
#define sinh teff_impl_c_sinh
#define sinhf teff_impl_c_sinhf
#define tan teff_impl_c_tan
#define tanf teff_impl_c_tanf
#define tanh teff_impl_c_tanh
#define tanhf teff_impl_c_tanhf
#define tgamma teff_impl_c_tgamma
#define tgammaf teff_impl_c_tgammaf
#endif
#endif

#endif
