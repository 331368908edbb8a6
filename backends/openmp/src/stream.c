/* Every launch and copy has finished by the time it returns, so streams have nothing to do. */
#include "checked/checked.h"

#include <teff/core/backend.h>

teff_status teff_impl_backend_open_stream(const char *call, teff_impl_stream *stream) {
  (void)call, (void)stream;
  return TEFF_OK;
}

void teff_impl_backend_close_stream(teff_impl_stream *stream) { (void)stream; }

teff_status teff_impl_backend_fence_stream(const char *call, teff_impl_stream *stream) {
  (void)call, (void)stream;
  TEFF_IMPL_IF_CHECKED(teff_impl_finish_stream(stream->handle));
  return TEFF_OK;
}

teff_status teff_impl_backend_wait(const char *call) {
  (void)call;
  TEFF_IMPL_IF_CHECKED(teff_impl_finish_streams());
  return TEFF_OK;
}

teff_status teff_impl_backend_wait_at_exit(const char *call) { return teff_impl_backend_wait(call); }

teff_status teff_impl_backend_order_streams(const char *call, teff_impl_stream *stream, teff_impl_stream *other) {
  (void)call, (void)stream, (void)other;
  TEFF_IMPL_IF_CHECKED(teff_impl_chain_streams(stream->handle, other->handle));
  return TEFF_OK;
}

bool teff_impl_backend_is_capturing(const teff_impl_stream *stream) {
  (void)stream;
  return false;
}

void teff_impl_backend_toggle_relaxed_capture(void) {}

uint64_t teff_impl_backend_progress(teff_impl_stream *stream, uint64_t now) {
  (void)stream;
  return now;
}

teff_impl_loan *teff_impl_backend_surrender(teff_impl_stream *stream) {
  (void)stream;
  return NULL;
}
