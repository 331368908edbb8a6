/* Read before a kernel file in C, which may declare and call a function of C11's without <math.h>, or ahead of it. This
   includes none of the C library's headers, so the file's feature-test macros still count. */
#ifndef TEFF_LIBM_LABELS_H
#define TEFF_LIBM_LABELS_H
#pragma GCC system_header

#include <teff/traits/libm/list.h>
#include <teff_libm/mode.h>

#ifdef TEFF_IMPL_LIBM_REPLACED
#ifdef __clang__
#pragma clang diagnostic ignored "-Wpragmas" /* it would remark on each local variable of such a name */
#endif
#define TEFF_IMPL_LIBM_PRAGMA(text) _Pragma(TEFF_IMPL_LIBM_QUOTE(text))
#define TEFF_IMPL_LIBM_LABEL(Result, name, ...) TEFF_IMPL_LIBM_PRAGMA(redefine_extname name TEFF_IMPL_LIBM_COPY(name))
TEFF_IMPL_LIBM_BOTH(TEFF_IMPL_LIBM_ROUNDED, TEFF_IMPL_LIBM_LABEL)
TEFF_IMPL_LIBM_BOTH(TEFF_IMPL_LIBM_EXACT, TEFF_IMPL_LIBM_LABEL)
#endif

#endif
