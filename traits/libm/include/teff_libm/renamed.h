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

/* C++ has no overloads of the functions that C11 lacks, whatever a vendor adds. */
#include <teff_libm/rename_extensions.inc>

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

#include <teff_libm/rename_c11.inc>
#endif
#endif

#endif
