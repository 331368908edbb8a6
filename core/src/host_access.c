/* The checked build has its own, in checked/. */
#include <teff/base/config.h>
#include <teff/core/host_access.h>

#ifndef TEFF_CHECKED
teff_status teff_host_access_begin(const void *pointer) {
  (void)pointer;
  return TEFF_OK;
}

teff_status teff_host_access_end(const void *pointer) {
  (void)pointer;
  return TEFF_OK;
}
#endif
