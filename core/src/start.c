/* Starting the backend, which any call may be the first to need. */
#include "process.h"

#include <teff/core/backend.h>

#include <stdio.h>

teff_status teff_impl_start_on(const char *call, int device, int64_t *count) {
  char why[320];
  teff_status status = TEFF_OK;
  teff_impl_lock_lifetime();
  /* It outlives teff_finalize, so that a restart on first use finds the allocations that are still live. */
  const int current_device = teff_impl_first_stream.device;
  if (device == TEFF_IMPL_ANY_DEVICE) device = current_device;
  if (!atomic_load(&teff_impl_is_running)) {
    status = teff_impl_backend_start(&teff_impl_first_stream, device, why, sizeof why);
  } else if (device != current_device) {
    status = TEFF_ERROR_ARGUMENT;
    snprintf(why, sizeof why, "device %d conflicts with device %d, on which Teff is running", device, current_device);
  }
  if (!status) {
    if (count) ++*count;
    atomic_store(&teff_impl_is_running, true);
  }
  teff_impl_unlock_lifetime();
  if (status) return teff_impl_error(status, "%s: %s", call, why);
  /* After the GPU's runtime has registered its own end, so that this runs before it. */
  teff_impl_watch_exit(teff_impl_backend_wait_at_exit);
  return TEFF_OK;
}

teff_status teff_impl_start(const char *call) {
  const teff_status status = teff_impl_is_forked() ? teff_impl_backend_enter_child(call) : TEFF_OK;
  return status || atomic_load(&teff_impl_is_running) ? status : teff_impl_start_on(call, TEFF_IMPL_ANY_DEVICE, NULL);
}
