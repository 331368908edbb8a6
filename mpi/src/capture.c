/* Calling MPI while a graph of the user's captures the default stream. */
#include "context.h"

#include <teff/core/backend.h>

static _Thread_local bool relaxed;

void teff_impl_mpi_relax(void) {
  const teff_impl_stream *const stream = teff_impl_find_stream(NULL);
  if (relaxed || !stream || !teff_impl_running() || !teff_impl_backend_is_capturing(stream)) return;
  teff_impl_backend_toggle_relaxed_capture();
  relaxed = true;
}

teff_status teff_impl_mpi_end_relaxing(teff_status status) {
  if (relaxed) teff_impl_backend_toggle_relaxed_capture();
  relaxed = false;
  return status;
}
