/* Inlines each call of the functions that declared.h redirects, so that loops vectorise. */
#ifndef TEFF_LIBM_REPLACED_H
#define TEFF_LIBM_REPLACED_H

#include <teff/base/compiler.h>
#include <teff_libm/declared.h>

/* Teff's headers include <math.h> too, so they may be only part read by now. */
#define TEFF_IMPL_LIBM_DECLARE(Result, name, own, parameters, arguments) TEFF_FUNCTION Result own parameters;
TEFF_IMPL_LIBM_ALL(TEFF_IMPL_LIBM_DECLARE)

TEFF_IMPL_BEGIN_C
TEFF_IMPL_LIBM_VISIBLE_BUT_POW(TEFF_IMPL_LIBM_REPLACE)
TEFF_IMPL_LIBM_BOTH(TEFF_IMPL_LIBM_POWER, TEFF_IMPL_LIBM_REPLACE)
TEFF_IMPL_END_C

/* A GPU compiler has not yet declared what these need, so its wrapper includes them. */
#ifndef TEFF_IMPL_GPU_COMPILER
#include <teff/traits/libm/exact.h>
#include <teff/traits/math.h>
#endif

#endif
