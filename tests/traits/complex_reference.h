/* The C library's complex arithmetic in long double, for kernel files, which cannot name C's complex types. */
#ifndef TEFF_TESTS_COMPLEX_REFERENCE_H
#define TEFF_TESTS_COMPLEX_REFERENCE_H

#include <teff/traits.h>

TEFF_IMPL_BEGIN_C

/* Real parts come first. */
typedef struct {
  long double product[2], quotient[2], exponential[2], modulus;
} complex_answers;

/* a * b, a / b, exp(a) and |a|. */
void complex_by_libm(teff_c64 a, teff_c64 b, complex_answers *answers);

TEFF_IMPL_END_C

#endif
