/* Comes before the C library's <math.h> in a kernel file. The file thus gets Teff's functions wherever it first asks
   for that header, after its own feature-test macros. For C++, cmath beside this does the work. */
#pragma GCC system_header

#include_next <math.h>

#include <teff_libm/mode.h>

/* In strict C89 most of the names are the file's own, and labels.h has seen to the rest. */
#if defined(TEFF_IMPL_LIBM_REPLACED) && !defined(__cplusplus) && defined(FP_ILOGB0)
#include <teff_libm/declared.h>
/* Only once one of Teff's headers is being read, as a file without them may be C89, or have a bool of its own. */
#ifdef TEFF_BASE_COMPILER_H
#include <teff_libm/replaced.h>
#endif
#endif
