/* The calls that start Teff, wait for all of its work, and stop it. */
#include "pool.h"
#include "process.h"

#include <teff/core/backend.h>
#include <teff/core/checked.h>
#include <teff/core/lifetime.h>
#include <teff/core/step.h>

static int64_t init_count;

teff_status teff_impl_init(const char *call, int device) {
  TEFF_IMPL_HOOK(teff_impl_note_init());
  /* A launch that overlapped teff_finalize may have left scratch, which a start on another device would lose. */
  teff_impl_lock_lifetime();
  if (!teff_impl_running()) teff_impl_reclaim_scratch(&teff_impl_first_stream);
  teff_impl_unlock_lifetime();
  return teff_impl_start_on(call, device, &init_count);
}

teff_status teff_init(int device) {
  if (device < 0) return teff_impl_error(TEFF_ERROR_ARGUMENT, "teff_init: device %d is negative", device);
  return teff_impl_init("teff_init", device);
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
  if (init_count == 0) atomic_store(&teff_impl_is_running, false);
  teff_impl_unlock_lifetime();
  return status;
}
