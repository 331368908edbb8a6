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

#include <teff_libm/rename_builtins.inc>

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
#include <teff_libm/restore_builtins.inc>

#endif
