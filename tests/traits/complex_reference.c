#include "complex_reference.h"

#include <complex.h>
#include <string.h>

_Static_assert(sizeof(teff_c32) == sizeof(float complex) && sizeof(teff_c64) == sizeof(double complex), "sizes");
enum { C32_ALIGNMENT = _Alignof(float complex), C64_ALIGNMENT = _Alignof(double complex) };
_Static_assert(_Alignof(teff_c32) == C32_ALIGNMENT && _Alignof(teff_c64) == C64_ALIGNMENT, "alignments");

static long double complex from_teff(teff_c64 z) {
  double complex same;
  memcpy(&same, &z, sizeof same);
  return same;
}

static void split(long double complex z, long double parts[2]) {
  parts[0] = creall(z);
  parts[1] = cimagl(z);
}

void complex_by_libm(teff_c64 a, teff_c64 b, complex_answers *answers) {
  split(from_teff(a) * from_teff(b), answers->product);
  split(from_teff(a) / from_teff(b), answers->quotient);
  split(cexpl(from_teff(a)), answers->exponential);
  answers->modulus = cabsl(from_teff(a));
}
