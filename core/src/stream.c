/* The user's calls that make, order and wait for streams. */
#include "pool.h"
#include "process.h"

#include <teff/core/backend.h>
#include <teff/core/handle.h>
#include <teff/core/lifetime.h>
#include <teff/core/step.h>

#include <stdlib.h>

static teff_status open_stream(const char *call, teff_impl_stream fields, teff_impl_stream **opened) {
  teff_impl_stream *const stream = malloc(sizeof *stream);
  if (stream) *stream = fields;
  if (!stream || !(stream->handle = teff_impl_handle_open(TEFF_IMPL_HANDLE_STREAM, stream))) {
    free(stream);
    teff_impl_error(TEFF_ERROR_MEMORY, "%s: out of memory", call);
    return TEFF_ERROR_MEMORY;
  }
  const teff_status status = teff_impl_backend_open_stream(call, stream);
  if (status) {
    free(teff_impl_handle_close(TEFF_IMPL_HANDLE_STREAM, stream->handle));
    return status;
  }
  teff_impl_enlist_stream(stream);
  *opened = stream;
  return TEFF_OK;
}

static void close_stream(teff_impl_stream *stream) {
  teff_impl_strike_stream(stream);
  teff_impl_handle_close(TEFF_IMPL_HANDLE_STREAM, stream->handle);
  teff_impl_backend_close_stream(stream);
  teff_impl_orphan_failure(stream);
  free(stream);
}

static teff_status add(const char *call, teff_stream **handle, teff_impl_stream fields) {
  if (!handle) return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: the pointer to the stream is NULL", call);
  teff_impl_stream *stream = NULL;
  teff_status status = teff_impl_enter_stream(call, NULL, &stream);
  if (status) return status;
  if (fields.device == TEFF_IMPL_ANY_DEVICE) fields.device = stream->device;
  status = open_stream(call, fields, &stream);
  if (!status) *handle = stream->handle;
  return status;
}

teff_status teff_stream_create(teff_stream **stream) {
  return add(__func__, stream, (teff_impl_stream){.device = TEFF_IMPL_ANY_DEVICE});
}

teff_status teff_stream_create_on(teff_stream **stream, int device) {
  const int count = teff_device_count();
  if (count > 0 && (device < 0 || device >= count))
    return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: device %d does not exist: the devices are 0 to %d", __func__,
                           device, count - 1);
  return add(__func__, stream, (teff_impl_stream){.device = device});
}

teff_status teff_stream_wrap(teff_stream **stream, void *native) {
  return add(__func__, stream, (teff_impl_stream){.device = TEFF_IMPL_ANY_DEVICE, .wrapped = true, .native = native});
}

teff_status teff_impl_courier(const char *call, int device, teff_impl_stream **stream) {
  static teff_impl_stream *couriers[TEFF_IMPL_MAX_DEVICES];
  *stream = __atomic_load_n(&couriers[device], __ATOMIC_ACQUIRE);
  if (*stream) return TEFF_OK;
  teff_impl_stream *opened = NULL;
  const teff_status status = open_stream(call, (teff_impl_stream){.device = device}, &opened);
  if (status) return status;
  if (__atomic_compare_exchange_n(&couriers[device], stream, opened, false, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE))
    *stream = opened;
  else
    close_stream(opened);
  return TEFF_OK;
}

teff_status teff_stream_destroy(teff_stream *stream) {
  if (!stream) return TEFF_OK;
  if (stream == teff_impl_first_stream.handle)
    return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: %p is the process's default stream", __func__, (void *)stream);
  teff_impl_stream *found = NULL;
  teff_status status = teff_impl_name_stream(__func__, stream, &found);
  if (!status) status = teff_impl_refuse_in_graph(__func__, stream);
  if (status) return status;
  if (teff_impl_thread_stream == stream) teff_impl_thread_stream = NULL;
  status = teff_impl_wait_for(__func__, found);
  close_stream(found);
  return status;
}

teff_status teff_stream_use(teff_stream *stream) {
  teff_impl_stream *found = NULL;
  const teff_status status = stream ? teff_impl_name_stream(__func__, stream, &found) : TEFF_OK;
  if (!status) teff_impl_thread_stream = found == &teff_impl_first_stream ? NULL : stream;
  return status;
}

int teff_stream_device(teff_stream *stream) {
  teff_impl_stream *found = NULL;
  return teff_impl_enter_stream(__func__, stream, &found) ? -1 : found->device;
}

void *teff_stream_native(teff_stream *stream) {
  teff_impl_stream *found = NULL;
  return teff_impl_enter_stream(__func__, stream, &found) ? NULL : found->native;
}

teff_status teff_stream_fence(teff_stream *stream) {
  static const char call[] = "teff_stream_fence";
  teff_impl_stream *found = NULL;
  teff_status status = teff_impl_enter_stream(call, stream, &found);
  if (!status) status = teff_impl_refuse_in_graph(call, stream);
  if (!status)
    status = TEFF_IMPL_STEP_OF(TEFF_IMPL_STEP_FENCE, call, stream, teff_impl_backend_fence_stream(call, found));
  return status ? status : teff_impl_take_failure(call, found);
}

teff_status teff_stream_wait(teff_stream *stream, teff_stream *other) {
  teff_impl_stream *found = NULL, *earlier = NULL;
  teff_status status = teff_impl_enter_stream(__func__, stream, &found);
  if (!status) status = teff_impl_name_stream(__func__, other, &earlier);
  if (status || found == earlier) return status;
  if (found->recording || earlier->recording)
    return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: " TEFF_IMPL_RECORDING_REFUSAL, __func__);
  return teff_impl_follow(__func__, found, earlier);
}
