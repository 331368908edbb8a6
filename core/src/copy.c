/* Copies and fills of plain arrays. */
#include "registry.h"

#include <teff/core/move.h>

/* The checked build wraps these. */
#undef teff_copy
#undef teff_copy_async

/* The space of other memory than Teff's takes time to find, so it is left as TEFF_HOST unless it is `needed`. */
static teff_status locate(const char *call, const void *pointer, bool needed, teff_impl_allocation *owner) {
  if (owner->start) return TEFF_OK;
  owner->space = TEFF_HOST;
  return needed ? teff_impl_backend_locate(call, pointer, &owner->space) : TEFF_OK;
}

static teff_status copy(const char *call, void *destination, const void *source, size_t bytes, teff_stream *handle,
                        bool wait) {
  teff_impl_allocation to, from;
  teff_status status = teff_impl_check_region(call, "destination", destination, bytes, &to);
  if (!status) status = teff_impl_check_region(call, "source", source, bytes, &from);
  if (status) return status;

  const uintptr_t a = (uintptr_t)destination, b = (uintptr_t)source;
  if (a != b && (a < b ? b - a : a - b) < bytes)
    return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: the %zu bytes at %p and at %p overlap", call, bytes, destination,
                           source);
  teff_impl_stream *stream = NULL;
  status = teff_impl_enter_stream(call, handle, &stream);
  if (!status) status = locate(call, destination, bytes && stream->recording, &to);
  if (!status) status = locate(call, source, bytes && stream->recording, &from);
  if (status) return status;
  const teff_impl_transfer transfer = {call,
                                       {destination, source, to.space, from.space, .run = (teff_index)bytes},
                                       to.device,
                                       from.device,
                                       .idle = a == b || bytes == 0};
  return teff_impl_submit(&transfer, handle, wait);
}

teff_status teff_copy_async(void *destination, const void *source, size_t bytes, teff_stream *stream) {
  return copy("teff_copy_async", destination, source, bytes, stream, false);
}

teff_status teff_copy(void *destination, const void *source, size_t bytes) {
  return copy("teff_copy", destination, source, bytes, NULL, true);
}

teff_status teff_impl_copy(const char *call, void *destination, const void *source, size_t bytes) {
  return copy(call, destination, source, bytes, NULL, true);
}

teff_status teff_impl_fill(const char *call, void *pointer, const void *value, size_t size, teff_index count,
                           teff_stream *handle) {
  size_t bytes = 0;
  teff_impl_allocation owner;
  teff_impl_stream *stream = NULL;
  teff_status status = teff_impl_count_bytes(call, count, size, &bytes);
  if (!status) status = teff_impl_check_region(call, "destination", pointer, bytes, &owner);
  if (!status) status = teff_impl_name_stream(call, handle, &stream);
  if (status || bytes == 0) return status;
  status = teff_impl_check_device(call, "destination", owner.device, stream);
  if (!status) status = locate(call, pointer, true, &owner);
  if (status) return status;
  const teff_index run = (teff_index)size;
  const teff_impl_transfer transfer = {call,
                                       {pointer, value, owner.space, TEFF_HOST, run, count > 1, {{count, run, 0}}},
                                       owner.device,
                                       TEFF_IMPL_ANY_DEVICE,
                                       .fills = true};
  return teff_impl_submit(&transfer, handle, false);
}
