/* The sums of complex numbers, teff_sum_c32 and teff_sum_c64. */
#ifndef TEFF_CORE_COMPLEX_REDUCERS_H
#define TEFF_CORE_COMPLEX_REDUCERS_H

#include <teff/core/reducers.h>
#include <teff/traits/complex.h>

/* These go by the parts, which may then be those of C's complex types too. */
#define TEFF_IMPL_COMPLEX_SUM(s, Real)                                               \
  TEFF_IMPL_BUILT_IN_AS(teff_sum_##s, teff_##s, teff_##s, Real, acc[0] = acc[1] = 0, \
                        (acc[0] += later[0], acc[1] += later[1]))

/* A kernel folds with `*acc = teff_c32_add(*acc, z)`, or its twin. */
TEFF_IMPL_COMPLEX_SUM(c32, float)
TEFF_IMPL_COMPLEX_SUM(c64, double)

#endif
