#include <teff/core/backend.h>
#include <teff/core/handle.h>
#include <teff/core/step.h>

#include <stdlib.h>

teff_impl_stream *teff_impl_find_stream(const teff_stream *stream) {
  return teff_impl_handle_find(TEFF_IMPL_HANDLE_STREAM, stream);
}

bool teff_impl_stream_is_live(const teff_stream *stream) { return !stream || teff_impl_find_stream(stream); }

static teff_status refuse(const char *call, const teff_stream *stream) {
  return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: %p is not a live stream", call, (const void *)stream);
}

teff_status teff_impl_check_stream(const char *call, const teff_stream *stream) {
  return teff_impl_stream_is_live(stream) ? teff_impl_start(call) : refuse(call, stream);
}

teff_status teff_impl_refuse_capture(const char *call, const teff_stream *stream) {
  if (!teff_impl_running() || !teff_impl_backend_is_capturing(stream)) return TEFF_OK;
  return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: " TEFF_IMPL_CAPTURE_REFUSAL, call);
}

static teff_status add(const char *call, teff_stream **stream, bool wrapped, void *native) {
  if (!stream) return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: the pointer to the stream is NULL", call);
  teff_status status = teff_impl_start(call);
  if (status) return status;
  teff_impl_stream *const added = malloc(sizeof *added);
  teff_stream *const handle = added ? teff_impl_handle_open(TEFF_IMPL_HANDLE_STREAM, added) : NULL;
  if (!handle) {
    free(added);
    return teff_impl_error(TEFF_ERROR_MEMORY, "%s: out of memory", call);
  }
  *added = (teff_impl_stream){.handle = handle, .native = native, .wrapped = wrapped};
  status = teff_impl_backend_open_stream(call, added);
  if (status)
    free(teff_impl_handle_close(TEFF_IMPL_HANDLE_STREAM, handle));
  else
    *stream = handle;
  return status;
}

teff_status teff_stream_create(teff_stream **stream) { return add("teff_stream_create", stream, false, NULL); }

teff_status teff_stream_wrap(teff_stream **stream, void *native) {
  return add("teff_stream_wrap", stream, true, native);
}

teff_status teff_stream_destroy(teff_stream *stream) {
  static const char call[] = "teff_stream_destroy";
  if (!stream) return TEFF_OK;
  teff_status status = teff_impl_stream_is_live(stream) ? teff_impl_refuse_capture(call, stream) : TEFF_OK;
  if (status) return status;
  teff_impl_stream *const closed = teff_impl_handle_close(TEFF_IMPL_HANDLE_STREAM, stream);
  if (!closed) return refuse(call, stream);
  status = teff_impl_backend_close_stream(call, closed);
  free(closed);
  return status ? status : teff_impl_take_failure(call);
}

void *teff_stream_native(teff_stream *stream) {
  if (teff_impl_check_stream("teff_stream_native", stream)) return NULL;
  return stream ? teff_impl_find_stream(stream)->native : teff_impl_backend_default_stream();
}

teff_status teff_stream_fence(teff_stream *stream) {
  static const char call[] = "teff_stream_fence";
  teff_status status = teff_impl_check_stream(call, stream);
  if (!status) status = teff_impl_refuse_capture(call, stream);
  if (!status)
    status = TEFF_IMPL_STEP_OF(TEFF_IMPL_STEP_FENCE, call, stream, teff_impl_backend_fence_stream(call, stream));
  return status ? status : teff_impl_take_failure(call);
}

teff_status teff_stream_wait(teff_stream *stream, teff_stream *other) {
  static const char call[] = "teff_stream_wait";
  teff_status status = teff_impl_check_stream(call, stream);
  if (!status) status = teff_impl_check_stream(call, other);
  return status ? status : teff_impl_backend_order_streams(call, stream, other);
}
