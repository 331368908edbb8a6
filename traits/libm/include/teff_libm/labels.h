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

/* A compiler calls its runtime for a complex quotient, or a product that came out as NaN, and runtimes round
   differently. Those calls take no label, so the assembler gets an alias that holds in this file. A GPU's library has
   both names. */
#ifndef TEFF_IMPL_DEVICE_PASS
__asm__(".set __muldc3, teff_impl_libm_muldc3\n.set __divdc3, teff_impl_libm_divdc3\n"
        ".set __mulsc3, teff_impl_libm_mulsc3\n.set __divsc3, teff_impl_libm_divsc3");
#endif
#endif

#endif
