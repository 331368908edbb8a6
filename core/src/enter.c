/* What a call does with its stream: naming it, refusing what it cannot take, and waiting for it. */
#include <teff/core/backend.h>
#include <teff/core/step.h>

teff_status teff_impl_name_stream(const char *call, const teff_stream *handle, teff_impl_stream **stream) {
  *stream = teff_impl_find_stream(handle);
  if (*stream) return TEFF_OK;
  teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: %p%s is not a live stream", call,
                  (const void *)(handle ? handle : teff_impl_thread_stream), handle ? "" : ", from teff_stream_use,");
  return TEFF_ERROR_ARGUMENT;
}

teff_status teff_impl_enter_stream(const char *call, const teff_stream *handle, teff_impl_stream **stream) {
  const teff_status status = teff_impl_name_stream(call, handle, stream);
  return status ? status : teff_impl_start(call);
}

static bool is_captured(const teff_impl_stream *stream) {
  return teff_impl_running() && teff_impl_backend_is_capturing(stream);
}

bool teff_impl_is_deferring(const teff_impl_stream *stream) { return stream->recording || is_captured(stream); }

teff_status teff_impl_refuse_capture(const char *call, const teff_impl_stream *stream) {
  if (!stream || !is_captured(stream)) return TEFF_OK;
  return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: " TEFF_IMPL_CAPTURE_REFUSAL, call);
}

teff_status teff_impl_refuse_in_graph(const char *call, const teff_stream *handle) {
  const teff_impl_stream *const stream = teff_impl_find_stream(handle);
  if (stream && stream->recording && !teff_impl_in_tool())
    return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: " TEFF_IMPL_RECORDING_REFUSAL, call);
  return teff_impl_refuse_capture(call, stream);
}

teff_status teff_impl_refuse_waiting(const char *call, const teff_impl_stream *stream) {
  if (!teff_impl_is_deferring(stream)) return TEFF_OK;
  return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: %s; use its _async form", call,
                         stream->recording ? TEFF_IMPL_RECORDING_REFUSAL : TEFF_IMPL_CAPTURE_REFUSAL);
}

teff_status teff_impl_check_device(const char *call, const char *what, int device, const teff_impl_stream *stream) {
  if (device == TEFF_IMPL_ANY_DEVICE || device == stream->device) return TEFF_OK;
  return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: the %s is on device %d, and the stream on device %d", call, what,
                         device, stream->device);
}

teff_status teff_impl_wait_for(const char *call, teff_impl_stream *stream) {
  const teff_status status = teff_impl_backend_fence_stream(call, stream);
  return status ? status : teff_impl_take_failure(call, stream);
}
