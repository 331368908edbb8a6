/* The sums of complex numbers, teff_sum_c32 and teff_sum_c64. */
#ifndef TEFF_CORE_COMPLEX_REDUCERS_H
#define TEFF_CORE_COMPLEX_REDUCERS_H

#include <teff/core/reducer.h>
#include <teff/traits/complex.h>

/* A kernel folds with `*acc = teff_c32_add(*acc, z)`, or its twin. */
TEFF_FUNCTION void teff_impl_c32_zero(teff_c32 *sum) { *sum = teff_c32_make(0, 0); }
TEFF_FUNCTION void teff_impl_c32_join(teff_c32 *sum, const teff_c32 *later) { *sum = teff_c32_add(*sum, *later); }
TEFF_REDUCER(teff_sum_c32, teff_c32, teff_impl_c32_zero, teff_impl_c32_join);

TEFF_FUNCTION void teff_impl_c64_zero(teff_c64 *sum) { *sum = teff_c64_make(0, 0); }
TEFF_FUNCTION void teff_impl_c64_join(teff_c64 *sum, const teff_c64 *later) { *sum = teff_c64_add(*sum, *later); }
TEFF_REDUCER(teff_sum_c64, teff_c64, teff_impl_c64_zero, teff_impl_c64_join);

#endif
