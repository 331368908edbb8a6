#include <teff/core/backend.h>
#include <teff/core/step.h>

#include <pthread.h>
#include <stdlib.h>

/* A program has few streams, so a list is enough to tell a live one from a destroyed one. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static teff_stream *streams;

static bool find(const teff_stream *stream, bool remove) {
  pthread_mutex_lock(&lock);
  teff_stream **link = &streams;
  while (*link && *link != stream) link = &(*link)->next;
  const bool found = *link != NULL;
  if (found && remove) *link = stream->next;
  pthread_mutex_unlock(&lock);
  return found;
}

bool teff_impl_stream_is_live(const teff_stream *stream) { return !stream || find(stream, false); }

static teff_status refuse(const char *call, const teff_stream *stream) {
  return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: %p is not a live stream", call, (const void *)stream);
}

teff_status teff_impl_check_stream(const char *call, const teff_stream *stream) {
  return teff_impl_stream_is_live(stream) ? teff_impl_start(call) : refuse(call, stream);
}

static teff_status add(const char *call, teff_stream **stream, bool wrapped, void *native) {
  if (!stream) return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: the pointer to the stream is NULL", call);
  teff_status status = teff_impl_start(call);
  if (status) return status;
  teff_stream *const added = malloc(sizeof *added);
  if (!added) return teff_impl_error(TEFF_ERROR_MEMORY, "%s: out of memory", call);
  *added = (teff_stream){.native = native, .wrapped = wrapped};
  status = teff_impl_backend_open_stream(call, added);
  if (status) {
    free(added);
    return status;
  }
  pthread_mutex_lock(&lock);
  added->next = streams;
  streams = added;
  pthread_mutex_unlock(&lock);
  *stream = added;
  return TEFF_OK;
}

teff_status teff_stream_create(teff_stream **stream) { return add("teff_stream_create", stream, false, NULL); }

teff_status teff_stream_wrap(teff_stream **stream, void *native) {
  return add("teff_stream_wrap", stream, true, native);
}

teff_status teff_stream_destroy(teff_stream *stream) {
  static const char call[] = "teff_stream_destroy";
  if (!stream) return TEFF_OK;
  if (!find(stream, true)) return refuse(call, stream);
  const teff_status status = teff_impl_backend_close_stream(call, stream);
  free(stream);
  return status ? status : teff_impl_take_failure(call);
}

void *teff_stream_native(teff_stream *stream) {
  if (teff_impl_check_stream("teff_stream_native", stream)) return NULL;
  return stream ? stream->native : teff_impl_backend_default_stream();
}

teff_status teff_stream_fence(teff_stream *stream) {
  static const char call[] = "teff_stream_fence";
  teff_status status = teff_impl_check_stream(call, stream);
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
