#include "process.h"

#include <teff/core/backend.h>
#include <teff/core/box.h>
#include <teff/core/checked_backend.h>
#include <teff/core/step.h>
#include <teff/core/workspace.h>

static const teff_impl_workspace none;

/* A borrower takes the block out, so no lock is held while it works. */
static teff_impl_workspace kept;

static teff_impl_workspace exchange(teff_impl_workspace given) {
  teff_impl_lock();
  const teff_impl_workspace taken = kept;
  kept = given;
  teff_impl_unlock();
  return taken;
}

static bool discard(const char *call, teff_impl_workspace workspace) {
  if (!workspace.memory) return false;
  if (teff_impl_running()) teff_impl_backend_fence_stream(call, NULL);
  TEFF_IMPL_HOOK(teff_impl_note_release(workspace.memory));
  TEFF_IMPL_RELEASE(workspace.memory, TEFF_DEVICE);
  return true;
}

teff_status teff_impl_workspace_reserve(const char *call, teff_impl_workspace *workspace, size_t bytes) {
  if (!workspace->memory) *workspace = exchange(none);
  if (bytes <= workspace->bytes) return TEFF_OK;
  discard(call, *workspace);
  *workspace = none;

  const size_t padded = teff_impl_round_up(bytes, TEFF_IMPL_ALIGNMENT);
  void *memory = NULL;
  TEFF_IMPL_HOOK(teff_impl_time_allocation());
  const teff_status status = TEFF_IMPL_OBTAIN(call, padded, 1, padded, TEFF_DEVICE, false, &memory);
  if (status) return status;
  if (!memory)
    return teff_impl_error(TEFF_ERROR_MEMORY, "%s: out of memory: no room for %zu bytes of workspace", call, bytes);
  TEFF_IMPL_HOOK(teff_impl_note_allocation(memory, (teff_index)padded, 1, TEFF_DEVICE));
  *workspace = (teff_impl_workspace){memory, padded};
  return TEFF_OK;
}

void teff_impl_workspace_return(teff_impl_workspace workspace) {
  if (workspace.memory) discard("teff_release_workspace", exchange(workspace));
}

bool teff_impl_workspace_release(const char *call) { return discard(call, exchange(none)); }

void teff_release_workspace(void) { teff_impl_workspace_release("teff_release_workspace"); }
