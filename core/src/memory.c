/* Allocating and freeing, outside the order of any stream. */
#include "registry.h"
#include "room.h"
#include "temporary.h"

#include <teff/core/checked_backend.h>
#include <teff/core/step.h>

#include <inttypes.h>

/* The checked build wraps it. */
#undef teff_impl_new

static const char *const space_names[] = {"TEFF_DEVICE", "TEFF_HOST", "TEFF_PINNED", "TEFF_MANAGED"};

teff_status teff_impl_count_bytes(const char *call, teff_index count, size_t size, size_t *bytes) {
  if (count < 0) return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: the count %" PRId64 " is negative", call, count);
  if (__builtin_mul_overflow(count, size, bytes) || *bytes > PTRDIFF_MAX)
    return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: the size of %" PRId64 " elements of %zu bytes overflows", call,
                           count, size);
  return TEFF_OK;
}

teff_status teff_impl_allocate(const char *call, teff_index count, size_t size, teff_space space, bool zeroed,
                               void **memory) {
  size_t bytes = 0;
  teff_impl_stream *stream = NULL;
  teff_status status = teff_impl_count_bytes(call, count, size, &bytes);
  if (!status) status = teff_impl_name_stream(call, NULL, &stream);
  if (status) return status;
  if ((unsigned)space > TEFF_MANAGED)
    return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: %d is not a teff_space", call, (int)space);

  TEFF_IMPL_HOOK(teff_impl_trace_zeroing(&zeroed));
  TEFF_IMPL_HOOK(teff_impl_time_allocation());
  const size_t padded = ((bytes ? bytes - 1 : 0) / TEFF_IMPL_ALIGNMENT + 1) * TEFF_IMPL_ALIGNMENT;
  void *pointer = NULL;
  int tries = 0;
  do {
    status = TEFF_IMPL_OBTAIN(call, bytes, size, padded, space, zeroed, stream, &pointer);
  } while (!status && !pointer && teff_impl_make_room(call, &tries));
  if (status) return status;
  const int device = space == TEFF_DEVICE ? stream->device : TEFF_IMPL_ANY_DEVICE;
  if (pointer && teff_impl_register((teff_impl_allocation){pointer, bytes, space, .device = device})) {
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

static teff_status refuse_unknown(const char *call, const void *pointer) {
  return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: %p is not a live allocation from TEFF_NEW", call, pointer);
}

static teff_status release(const char *call, const void *pointer) {
  TEFF_IMPL_HOOK(teff_impl_note_release(pointer));
  TEFF_IMPL_CHECK(teff_impl_check_free(pointer));
  teff_impl_allocation allocation;
  if (!teff_impl_unregister(pointer, &allocation)) return refuse_unknown(call, pointer);
  const teff_status status = teff_impl_running() ? teff_impl_backend_wait(call) : TEFF_OK;
  TEFF_IMPL_HOOK(teff_impl_time_release(false));
  if (allocation.temporary)
    teff_impl_end_temporary(allocation.temporary, NULL);
  else
    TEFF_IMPL_RELEASE((void *)pointer, allocation.space);
  TEFF_IMPL_HOOK(teff_impl_time_release(true));
  if (!allocation.temporary) teff_impl_count_use(allocation.space, -(int64_t)allocation.bytes);
  return status;
}

teff_status teff_impl_check_release(const char *call, const void *pointer) {
  teff_impl_allocation owner;
  const bool known = teff_impl_find_allocation(pointer, &owner);
  if (known && owner.temporary && owner.temporary->graph)
    return teff_impl_error(
        TEFF_ERROR_ARGUMENT,
        "%s: %p is a temporary of the step that is being recorded; use teff_free_async on its stream", call, pointer);
  const teff_status status = teff_impl_refuse_while_recording(call);
  return status ? status : teff_impl_refuse_capture(call, teff_impl_find_stream(NULL));
}

teff_status teff_impl_free(const char *call, const void *pointer) {
  if (!pointer) return TEFF_OK;
  teff_status status = teff_impl_check_release(call, pointer);
  if (!status) status = release(call, pointer);
  return status ? status : teff_impl_take_failure(call, NULL);
}

teff_status teff_free(const void *pointer) { return teff_impl_free("teff_free", pointer); }

void teff_impl_discard(const void *pointer) {
  if (pointer) release("teff_free", pointer);
}

teff_status teff_impl_check_region(const char *call, const char *role, const void *pointer, size_t bytes,
                                   teff_impl_allocation *owner) {
  *owner = (teff_impl_allocation){.device = TEFF_IMPL_ANY_DEVICE};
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
