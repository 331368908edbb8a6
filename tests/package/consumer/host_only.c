#include <teff/teff.h>

#if defined(TEFF_BACKEND_OPENMP) + defined(TEFF_BACKEND_CUDA) + defined(TEFF_BACKEND_HIP) != 1
#error "exactly one backend must be defined"
#endif

int main(void) {
  int *const x = TEFF_NEW(int, 3, TEFF_HOST);
  return !x || teff_fill(x, 7, 3) || x[2] != 7 || teff_free(x);
}
