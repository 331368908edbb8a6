/* What a compiler may say of the calls in a launch. */
#ifndef TEFF_CORE_DIAGNOSTICS_H
#define TEFF_CORE_DIAGNOSTICS_H

#include <teff/base/compiler.h>

#ifdef TEFF_IMPL_HIDES_MACROS
#pragma GCC system_header
#endif

// clang-format off
/* A statement in which a wrong pointer is an error, however lax its device source is, and one in which it is not even a
   warning. */
#define TEFF_IMPL_STRICTLY(...) TEFF_IMPL_WITH_POINTERS(error, __VA_ARGS__;)
#define TEFF_IMPL_LAXLY(...) TEFF_IMPL_WITH_POINTERS(ignored, __VA_ARGS__;)
#define TEFF_IMPL_WITH_POINTERS(level, ...)                                                                            \
  TEFF_IMPL_LAUNCH_PRAGMA(GCC diagnostic push)                                                                         \
  TEFF_IMPL_WRONG_POINTERS(level)                                                                                      \
  __VA_ARGS__                                                                                                          \
  TEFF_IMPL_LAUNCH_PRAGMA(GCC diagnostic pop)

#ifdef __cplusplus
#define TEFF_IMPL_WRONG_POINTERS(level)
#else
#define TEFF_IMPL_WRONG_POINTERS(level)                                                                                \
  TEFF_IMPL_LAUNCH_PRAGMA(GCC diagnostic level "-Wincompatible-pointer-types")                                         \
  TEFF_IMPL_LAUNCH_PRAGMA(GCC diagnostic level "-Wint-conversion")                                                     \
  TEFF_IMPL_LAUNCH_PRAGMA(GCC diagnostic level "-Wpointer-sign")                                                       \
  TEFF_IMPL_DROPPED_CONST(level)
#endif

#ifdef __clang__
#define TEFF_IMPL_DROPPED_CONST(level) /* one of its incompatible pointer types */
#else
#define TEFF_IMPL_DROPPED_CONST(level)                                                                                 \
  TEFF_IMPL_LAUNCH_PRAGMA(GCC diagnostic level "-Wdiscarded-qualifiers")                                               \
  TEFF_IMPL_LAUNCH_PRAGMA(GCC diagnostic level "-Wdiscarded-array-qualifiers")
#endif

/* A statement that makes a call, with no warning about any of its arguments' conversions. */
#if defined(TEFF_IMPL_MOVES_PRAGMAS) && !defined(__cplusplus)
/* gcc does not warn about the operand of sizeof, which is evaluated if it is an array of variable length. The struct's
   tag places -Wvla's remark in this header, whose warnings are dropped. */
#define TEFF_IMPL_QUIETLY(...) { (void)sizeof(struct teff_impl_quiet *[((__VA_ARGS__), 1)]); }
#else
/* clang checks a statement once it has read the next token, which without the braces would come after the pop. */
#define TEFF_IMPL_QUIETLY(...)                                                                                         \
  TEFF_IMPL_WITH_POINTERS(ignored,                                                                                     \
    TEFF_IMPL_LAUNCH_PRAGMA(GCC diagnostic ignored "-Wconversion")                                                     \
    TEFF_IMPL_LAUNCH_PRAGMA(GCC diagnostic ignored "-Wsign-conversion")                                                \
    TEFF_IMPL_LAUNCH_PRAGMA(GCC diagnostic ignored "-Wfloat-conversion") { TEFF_IMPL_FROM_VOID(__VA_ARGS__); })
#endif
// clang-format on

#endif
