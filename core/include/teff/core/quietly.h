/* TEFF_IMPL_QUIETLY(call) is a statement that makes the call, with no warning about its arguments' conversions. */
#ifndef TEFF_CORE_QUIETLY_H
#define TEFF_CORE_QUIETLY_H

#include <teff/base/compiler.h>

#if defined(TEFF_IMPL_MOVES_PRAGMAS) && !defined(__cplusplus)
/* gcc does not warn about the operand of sizeof, which is evaluated if it is an array of variable length. The struct's
   tag places -Wvla's remark in this header, whose warnings are dropped. */
#pragma GCC system_header
#define TEFF_IMPL_QUIETLY(...) \
  { (void)sizeof(struct teff_impl_quiet * [((__VA_ARGS__), 1)]); }
#else
/* clang checks a statement once it has read the next token, which without the braces would come after the pop. */
#define TEFF_IMPL_QUIETLY(...)                                                                               \
  TEFF_IMPL_LAUNCH_PRAGMA(GCC diagnostic push)                                                               \
  TEFF_IMPL_LAUNCH_PRAGMA(GCC diagnostic ignored "-Wconversion")                                             \
  TEFF_IMPL_LAUNCH_PRAGMA(GCC diagnostic ignored "-Wsign-conversion")                                        \
  TEFF_IMPL_LAUNCH_PRAGMA(GCC diagnostic ignored "-Wfloat-conversion") { TEFF_IMPL_FROM_VOID(__VA_ARGS__); } \
  TEFF_IMPL_LAUNCH_PRAGMA(GCC diagnostic pop)
#endif

#endif
