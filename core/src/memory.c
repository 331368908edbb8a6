#include "registry.h"
#include "room.h"

#include <teff/core/checked_backend.h>
#include <teff/core/step.h>
#include <teff/core/workspace.h>

#include <inttypes.h>

/* The checked build wraps these. */
#undef teff_impl_new
#undef teff_copy
#undef teff_copy_async

static const char *const space_names[] = {"TEFF_DEVICE", "TEFF_HOST", "TEFF_PINNED", "TEFF_MANAGED"};

static teff_status count_bytes(const char *call, teff_index count, size_t size, size_t *bytes) {
  if (count < 0) return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: the count %" PRId64 " is negative", call, count);
  if (__builtin_mul_overflow(count, size, bytes) || *bytes > PTRDIFF_MAX)
    return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: the size of %" PRId64 " elements of %zu bytes overflows", call,
                           count, size);
  return TEFF_OK;
}

teff_status teff_impl_allocate(const char *call, teff_index count, size_t size, teff_space space, bool zeroed,
                               void **memory) {
  size_t bytes = 0;
  teff_status status = count_bytes(call, count, size, &bytes);
  if (status) return status;
  if ((unsigned)space > TEFF_MANAGED)
    return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: %d is not a teff_space", call, (int)space);

  TEFF_IMPL_HOOK(teff_impl_trace_zeroing(&zeroed));
  TEFF_IMPL_HOOK(teff_impl_time_allocation());
  const size_t padded = ((bytes ? bytes - 1 : 0) / TEFF_IMPL_ALIGNMENT + 1) * TEFF_IMPL_ALIGNMENT;
  void *pointer = NULL;
  do {
    status = TEFF_IMPL_OBTAIN(call, bytes, size, padded, space, zeroed, &pointer);
  } while (!status && !pointer && teff_impl_workspace_release(call));
  if (status) return status;
  if (pointer && teff_impl_register((teff_impl_allocation){.start = pointer, .bytes = bytes, .space = space})) {
    TEFF_IMPL_HOOK(teff_impl_note_allocation(pointer, count, size, space));
    teff_impl_count_use(space, (int64_t)bytes);
    teff_impl_check_room(call);
    *memory = pointer;
    return TEFF_OK;
  }
  if (pointer) TEFF_IMPL_RELEASE(pointer, space);
  return teff_impl_error(TEFF_ERROR_MEMORY, "%s: out of memory: %s has no room for %zu bytes", call, space_names[space],
                         bytes);
}

void *teff_impl_new(const char *call, teff_index count, size_t size, teff_space space, bool zeroed) {
  void *memory = NULL;
  teff_impl_allocate(call, count, size, space, zeroed, &memory);
  return memory;
}

static teff_status release(const void *pointer) {
  TEFF_IMPL_HOOK(teff_impl_note_release(pointer));
  TEFF_IMPL_CHECK(teff_impl_check_free(pointer));
  teff_impl_allocation allocation;
  if (!teff_impl_unregister(pointer, &allocation))
    return teff_impl_error(TEFF_ERROR_ARGUMENT, "teff_free: %p is not a live allocation from TEFF_NEW", pointer);
  const teff_status status = teff_impl_running() ? teff_impl_backend_wait("teff_free") : TEFF_OK;
  TEFF_IMPL_HOOK(teff_impl_time_release(false));
  TEFF_IMPL_RELEASE((void *)pointer, allocation.space);
  TEFF_IMPL_HOOK(teff_impl_time_release(true));
  teff_impl_count_use(allocation.space, -(int64_t)allocation.bytes);
  return status;
}

teff_status teff_free(const void *pointer) {
  if (!pointer) return TEFF_OK;
  const teff_status status = release(pointer);
  return status ? status : teff_impl_take_failure("teff_free");
}

void teff_impl_discard(const void *pointer) {
  if (pointer) release(pointer);
}

teff_status teff_impl_check_region(const char *call, const char *role, const void *pointer, size_t bytes,
                                   teff_impl_allocation *owner) {
  owner->start = NULL;
  if (bytes == 0) return TEFF_OK;
  if (bytes > PTRDIFF_MAX)
    return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: the size %td is negative", call, (ptrdiff_t)bytes);
  if (!pointer) return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: the %s of %zu bytes is NULL", call, role, bytes);
  TEFF_IMPL_CHECK(teff_impl_check_span(call, role, pointer, bytes));
  if (!teff_impl_find_allocation(pointer, owner)) return TEFF_OK;
  const size_t room = owner->bytes - (size_t)((const char *)pointer - owner->start);
  if (bytes > room)
    return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: %zu bytes overrun the %s, which has %zu", call, bytes, role, room);
  return TEFF_OK;
}

static teff_status copy(const char *call, void *destination, const void *source, size_t bytes, teff_stream *stream,
                        bool wait) {
  teff_impl_allocation owner;
  teff_status status = teff_impl_check_region(call, "destination", destination, bytes, &owner);
  if (!status) status = teff_impl_check_region(call, "source", source, bytes, &owner);
  if (status) return status;

  const uintptr_t to = (uintptr_t)destination, from = (uintptr_t)source;
  if (to != from && (to < from ? from - to : to - from) < bytes)
    return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: the %zu bytes at %p and at %p overlap", call, bytes, destination,
                           source);
  status = teff_impl_check_stream(call, stream);
  if (!status && wait) status = teff_impl_refuse_capture(call, stream);
  if (status) return status;

  TEFF_IMPL_HOOK(teff_impl_step_begin_copy(call, destination, source, bytes, stream));
  if (to != from && bytes > 0) status = teff_impl_backend_copy(call, destination, source, bytes, stream);
  if (!status && wait) status = teff_impl_backend_fence_stream(call, stream);
  if (!status && wait) status = teff_impl_take_failure(call);
  return teff_impl_step_done(status);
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

teff_status teff_impl_fill(void *pointer, const void *value, size_t size, teff_index count) {
  size_t bytes = 0;
  teff_impl_allocation owner;
  teff_status status = count_bytes("teff_fill", count, size, &bytes);
  if (!status) status = teff_impl_check_region("teff_fill", "destination", pointer, bytes, &owner);
  if (status || bytes == 0) return status;
  return TEFF_IMPL_STEP("teff_fill", teff_impl_backend_fill(pointer, value, size, count, owner.start ? &owner : NULL));
}
