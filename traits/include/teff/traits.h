/* Numeric traits, casts, 16-bit floats and same-bits maths. These are pure headers, for host code and kernels. */
#ifndef TEFF_TRAITS_H
#define TEFF_TRAITS_H

#include <teff/traits/bits.h>
#include <teff/traits/cast.h>
#include <teff/traits/complex.h>
#include <teff/traits/float16.h>
#include <teff/traits/math.h>
#include <teff/traits/numeric.h>

#endif
