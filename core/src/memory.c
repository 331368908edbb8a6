/* Allocating outside the order of any stream, and freeing memory of any kind. */
#include "registry.h"
#include "room.h"
#include "temporary.h"

#include <teff/core/checked_backend.h>
#include <teff/core/step.h>

/* The checked build wraps it. */
#undef teff_impl_new

teff_status teff_impl_allocate(const char *call, teff_index count, size_t size, teff_space space, bool zeroed,
                               void **memory) {
  size_t bytes = 0;
  teff_impl_stream *stream = NULL;
  teff_status status = teff_impl_count_bytes(call, count, size, &bytes);
  if (!status) status = teff_impl_name_stream(call, NULL, &stream);
  if (status) return status;
  if ((unsigned)space > TEFF_MANAGED)
    return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: %d is not a teff_space", call, (int)space);

  TEFF_IMPL_HOOK(teff_impl_begin_allocation(&zeroed));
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
  return teff_impl_error(TEFF_ERROR_MEMORY, "%s: out of memory: %s has no room for %zu bytes", call,
                         teff_impl_space_name(space), bytes);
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

/* A step that freed what it had not made would do so again at each run. */
static teff_status check_free(const char *call, const teff_impl_allocation *owner, const teff_impl_stream *stream) {
  const teff_impl_temporary *const t = owner->temporary;
  const bool captured = t && t->loan && t->loan->captured;
  if (stream->recording ? !t || t->graph != stream->recording : !captured && teff_impl_is_deferring(stream))
    return teff_impl_error(TEFF_ERROR_ARGUMENT,
                           "%s: a graph can free only a temporary that its step has made, and not %p", call,
                           (const void *)owner->start);
  if (!t) return TEFF_OK;
  if (t->graph != stream->recording) return teff_impl_check_release(call, owner->start);
  return teff_impl_check_device(call, "temporary", owner->device, stream);
}

teff_status teff_impl_free_async(const char *call, const void *pointer, teff_stream *handle, bool *gone) {
  teff_impl_stream *stream = NULL;
  teff_impl_allocation owner;
  teff_status status = teff_impl_name_stream(call, handle, &stream);
  if (status || !pointer) return status;
  const bool known = teff_impl_find_allocation(pointer, &owner) && owner.start == pointer;
  if (known) status = check_free(call, &owner, stream);
  if (!status && (!known || !owner.temporary)) {
    status = teff_impl_free(call, pointer);
    *gone = status != TEFF_ERROR_ARGUMENT;
    return status;
  }
  *gone = false;
  return status ? status : teff_impl_free_temporary(call, pointer, stream, gone);
}

teff_status teff_free_async(const void *pointer, teff_stream *stream) {
  bool gone = false;
  return teff_impl_free_async("teff_free_async", pointer, stream, &gone);
}
