/* A GPU has no paths to choose from, and ignores TEFF_SIMD. */
#include "../job.h"

teff_status teff_impl_generator_path(const char *call, const char **name) {
  (void)call;
  *name = "none";
  return TEFF_OK;
}
