#include "process.h"

#include <teff/core/backend.h>
#include <teff/core/checked.h>
#include <teff/core/lifetime.h>
#include <teff/core/step.h>

#include <stdatomic.h>
#include <stdio.h>

static atomic_bool running;
static int64_t init_count;

static teff_status start(const char *call, int device, bool counted) {
  char why[320];
  teff_status status = TEFF_OK;
  if (counted) TEFF_IMPL_HOOK(teff_impl_note_init());
  teff_impl_lock_lifetime();
  /* It outlives teff_finalize, so that a restart on first use finds the allocations that are still live. */
  const int current_device = teff_impl_first_stream.device;
  if (device == TEFF_IMPL_ANY_DEVICE) device = current_device;
  if (!atomic_load(&running)) {
    status = teff_impl_backend_start(&teff_impl_first_stream, device, why, sizeof why);
  } else if (device != current_device) {
    status = TEFF_ERROR_ARGUMENT;
    snprintf(why, sizeof why, "device %d conflicts with device %d, on which Teff is running", device, current_device);
  }
  if (!status) {
    init_count += counted;
    atomic_store(&running, true);
  }
  teff_impl_unlock_lifetime();
  if (status) return teff_impl_error(status, "%s: %s", call, why);
  teff_impl_watch_exit(); /* after the GPU's runtime has registered its own end, and so runs before it */
  return TEFF_OK;
}

bool teff_impl_running(void) { return atomic_load(&running); }

teff_status teff_impl_start(const char *call) {
  const teff_status status = teff_impl_is_forked() ? teff_impl_backend_enter_child(call) : TEFF_OK;
  return status || atomic_load(&running) ? status : start(call, TEFF_IMPL_ANY_DEVICE, false);
}

teff_status teff_impl_init(const char *call, int device) { return start(call, device, true); }

teff_status teff_init(int device) {
  if (device < 0) return teff_impl_error(TEFF_ERROR_ARGUMENT, "teff_init: device %d is negative", device);
  return start("teff_init", device, true);
}

static teff_status wait_for_all(const char *call) {
  teff_status status = teff_impl_start(call);
  if (!status) status = teff_impl_backend_wait(call);
  return status ? status : teff_impl_take_failure(call, NULL);
}

teff_status teff_fence(void) {
  static const char call[] = "teff_fence";
  teff_status status = teff_impl_refuse_while_recording(call);
  if (!status) status = teff_impl_refuse_capture(call, teff_impl_find_stream(NULL));
  return status ? status : TEFF_IMPL_STEP_OF(TEFF_IMPL_STEP_FENCE, call, NULL, wait_for_all(call));
}

teff_status teff_finalize(void) {
  const teff_status refused = teff_impl_refuse_while_recording("teff_finalize");
  if (refused) return refused;
  teff_impl_lock_lifetime();
  const bool last = init_count > 0 && --init_count == 0;
  teff_impl_unlock_lifetime();
  if (!last) return TEFF_OK;

  /* Outside the lock, because the error handler may call Teff. */
  const teff_status status = wait_for_all("teff_finalize");
  teff_release_workspace();
  TEFF_IMPL_IF_CHECKED(teff_impl_list_leaks());
  TEFF_IMPL_HOOK(teff_impl_note_finalize());

  teff_impl_lock_lifetime();
  if (init_count == 0) atomic_store(&running, false);
  teff_impl_unlock_lifetime();
  return status;
}
