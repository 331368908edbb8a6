#include <teff/teff.h>

#if defined(TEFF_BACKEND_OPENMP) + defined(TEFF_BACKEND_CUDA) + defined(TEFF_BACKEND_HIP) > 1
#error "only one backend may be defined"
#endif

#if TEFF_VERSION < 100 || TEFF_VERSION % 100 != TEFF_VERSION_PATCH || TEFF_VERSION / 100 % 100 != TEFF_VERSION_MINOR
#error "the version must be 0.1.0 or later, and usable here"
#endif

int main(void) {
  int *const x = TEFF_NEW(int, 3, TEFF_HOST);
  return !x || teff_fill(x, 7, 3) || x[2] != 7 || teff_free(x);
}
