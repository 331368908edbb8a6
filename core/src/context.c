/* Whether Teff is running, and finding a stream's context. Nothing here reports an error. */
#include "process.h"

#include <teff/core/backend.h>
#include <teff/core/handle.h>

atomic_bool teff_impl_is_running;

bool teff_impl_running(void) { return atomic_load(&teff_impl_is_running); }

teff_impl_stream teff_impl_first_stream = {(teff_stream *)&teff_impl_first_stream, .device = TEFF_IMPL_ANY_DEVICE};

__thread teff_stream *teff_impl_thread_stream;

teff_impl_stream *teff_impl_look_up_stream(const teff_stream *handle) {
  if (handle == teff_impl_first_stream.handle) return &teff_impl_first_stream;
  return teff_impl_handle_find(TEFF_IMPL_HANDLE_STREAM, handle);
}

teff_stream *teff_stream_current(void) {
  return teff_impl_thread_stream ? teff_impl_thread_stream : teff_impl_first_stream.handle;
}
