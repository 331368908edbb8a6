/* Reads C++'s <cmath> so that std::exp of a float or an integer, and its kin, call Teff's functions. */
#ifndef TEFF_LIBM_BUILTINS_H
#define TEFF_LIBM_BUILTINS_H

#include <teff/base/compiler.h>
#include <teff/traits/libm/list.h>

/* The overloads are constexpr, and a template is the only way from one of those to a function that is not. */
#define TEFF_IMPL_LIBM_BRIDGE(Result, name, own, parameters, arguments)                                           \
  TEFF_FUNCTION Result own parameters;                                                                            \
  template <class... A> static constexpr __attribute__((always_inline)) Result teff_impl_builtin_##name(A... a) { \
    return own(a...);                                                                                             \
  }

TEFF_IMPL_LIBM_BOTH(TEFF_IMPL_LIBM_ROUNDED, TEFF_IMPL_LIBM_BRIDGE)
TEFF_IMPL_LIBM_BOTH(TEFF_IMPL_LIBM_EXACT, TEFF_IMPL_LIBM_BRIDGE)

#define __builtin_acos teff_impl_builtin_acos
#define __builtin_acosf teff_impl_builtin_acosf
#define __builtin_acosh teff_impl_builtin_acosh
#define __builtin_acoshf teff_impl_builtin_acoshf
#define __builtin_asin teff_impl_builtin_asin
#define __builtin_asinf teff_impl_builtin_asinf
#define __builtin_asinh teff_impl_builtin_asinh
#define __builtin_asinhf teff_impl_builtin_asinhf
#define __builtin_atan teff_impl_builtin_atan
#define __builtin_atanf teff_impl_builtin_atanf
#define __builtin_atan2 teff_impl_builtin_atan2
#define __builtin_atan2f teff_impl_builtin_atan2f
#define __builtin_atanh teff_impl_builtin_atanh
#define __builtin_atanhf teff_impl_builtin_atanhf
#define __builtin_cbrt teff_impl_builtin_cbrt
#define __builtin_cbrtf teff_impl_builtin_cbrtf
#define __builtin_cos teff_impl_builtin_cos
#define __builtin_cosf teff_impl_builtin_cosf
#define __builtin_cosh teff_impl_builtin_cosh
#define __builtin_coshf teff_impl_builtin_coshf
#define __builtin_erf teff_impl_builtin_erf
#define __builtin_erff teff_impl_builtin_erff
#define __builtin_erfc teff_impl_builtin_erfc
#define __builtin_erfcf teff_impl_builtin_erfcf
#define __builtin_exp teff_impl_builtin_exp
#define __builtin_expf teff_impl_builtin_expf
#define __builtin_exp2 teff_impl_builtin_exp2
#define __builtin_exp2f teff_impl_builtin_exp2f
#define __builtin_expm1 teff_impl_builtin_expm1
#define __builtin_expm1f teff_impl_builtin_expm1f
#define __builtin_fmax teff_impl_builtin_fmax
#define __builtin_fmaxf teff_impl_builtin_fmaxf
#define __builtin_fmin teff_impl_builtin_fmin
#define __builtin_fminf teff_impl_builtin_fminf
#define __builtin_hypot teff_impl_builtin_hypot
#define __builtin_hypotf teff_impl_builtin_hypotf
#define __builtin_ilogb teff_impl_builtin_ilogb
#define __builtin_ilogbf teff_impl_builtin_ilogbf
#define __builtin_lgamma teff_impl_builtin_lgamma
#define __builtin_lgammaf teff_impl_builtin_lgammaf
#define __builtin_llrint teff_impl_builtin_llrint
#define __builtin_llrintf teff_impl_builtin_llrintf
#define __builtin_llround teff_impl_builtin_llround
#define __builtin_llroundf teff_impl_builtin_llroundf
#define __builtin_log teff_impl_builtin_log
#define __builtin_logf teff_impl_builtin_logf
#define __builtin_log10 teff_impl_builtin_log10
#define __builtin_log10f teff_impl_builtin_log10f
#define __builtin_log1p teff_impl_builtin_log1p
#define __builtin_log1pf teff_impl_builtin_log1pf
#define __builtin_log2 teff_impl_builtin_log2
#define __builtin_log2f teff_impl_builtin_log2f
#define __builtin_lrint teff_impl_builtin_lrint
#define __builtin_lrintf teff_impl_builtin_lrintf
#define __builtin_lround teff_impl_builtin_lround
#define __builtin_lroundf teff_impl_builtin_lroundf
#define __builtin_pow teff_impl_builtin_pow
#define __builtin_powf teff_impl_builtin_powf
#define __builtin_remquo teff_impl_builtin_remquo
#define __builtin_remquof teff_impl_builtin_remquof
#define __builtin_scalbln teff_impl_builtin_scalbln
#define __builtin_scalblnf teff_impl_builtin_scalblnf
#define __builtin_sin teff_impl_builtin_sin
#define __builtin_sinf teff_impl_builtin_sinf
#define __builtin_sinh teff_impl_builtin_sinh
#define __builtin_sinhf teff_impl_builtin_sinhf
#define __builtin_tan teff_impl_builtin_tan
#define __builtin_tanf teff_impl_builtin_tanf
#define __builtin_tanh teff_impl_builtin_tanh
#define __builtin_tanhf teff_impl_builtin_tanhf
#define __builtin_tgamma teff_impl_builtin_tgamma
#define __builtin_tgammaf teff_impl_builtin_tgammaf

/* The overloads must be inlined, or the linker may take a host-only file's copy of one. libstdc++ marks each constexpr,
   and the headers that it needs for them are read beforehand. */
#include <limits>
#include <type_traits>
#ifdef __GLIBCXX__
#include <bits/stl_algobase.h>
#define constexpr constexpr __attribute__((always_inline))
#endif

#include_next <cmath>

#undef constexpr
#undef __builtin_acos
#undef __builtin_acosf
#undef __builtin_acosh
#undef __builtin_acoshf
#undef __builtin_asin
#undef __builtin_asinf
#undef __builtin_asinh
#undef __builtin_asinhf
#undef __builtin_atan
#undef __builtin_atanf
#undef __builtin_atan2
#undef __builtin_atan2f
#undef __builtin_atanh
#undef __builtin_atanhf
#undef __builtin_cbrt
#undef __builtin_cbrtf
#undef __builtin_cos
#undef __builtin_cosf
#undef __builtin_cosh
#undef __builtin_coshf
#undef __builtin_erf
#undef __builtin_erff
#undef __builtin_erfc
#undef __builtin_erfcf
#undef __builtin_exp
#undef __builtin_expf
#undef __builtin_exp2
#undef __builtin_exp2f
#undef __builtin_expm1
#undef __builtin_expm1f
#undef __builtin_fmax
#undef __builtin_fmaxf
#undef __builtin_fmin
#undef __builtin_fminf
#undef __builtin_hypot
#undef __builtin_hypotf
#undef __builtin_ilogb
#undef __builtin_ilogbf
#undef __builtin_lgamma
#undef __builtin_lgammaf
#undef __builtin_llrint
#undef __builtin_llrintf
#undef __builtin_llround
#undef __builtin_llroundf
#undef __builtin_log
#undef __builtin_logf
#undef __builtin_log10
#undef __builtin_log10f
#undef __builtin_log1p
#undef __builtin_log1pf
#undef __builtin_log2
#undef __builtin_log2f
#undef __builtin_lrint
#undef __builtin_lrintf
#undef __builtin_lround
#undef __builtin_lroundf
#undef __builtin_pow
#undef __builtin_powf
#undef __builtin_remquo
#undef __builtin_remquof
#undef __builtin_scalbln
#undef __builtin_scalblnf
#undef __builtin_sin
#undef __builtin_sinf
#undef __builtin_sinh
#undef __builtin_sinhf
#undef __builtin_tan
#undef __builtin_tanf
#undef __builtin_tanh
#undef __builtin_tanhf
#undef __builtin_tgamma
#undef __builtin_tgammaf

#endif
