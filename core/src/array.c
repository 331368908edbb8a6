#include <teff/core/array.h>
#include <teff/core/backend.h>
#include <teff/core/checked.h>

#include <inttypes.h>

static teff_index room_in(teff_impl_allocation owner, teff_impl_array array) {
  return (teff_index)((owner.bytes - (size_t)((const char *)array.start - owner.start)) / array.item_bytes);
}

teff_index teff_impl_array_room(teff_impl_array array) {
  teff_impl_allocation owner;
  return teff_impl_find_allocation(array.start, &owner) ? room_in(owner, array) : INT64_MAX;
}

teff_status teff_impl_check_array(const char *call, teff_impl_array array, const teff_impl_stream *stream) {
  if (array.count < 0)
    return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: the count %" PRId64 " is negative", call, array.count);
  if (array.count == 0) return TEFF_OK;
  /* The margin lets callers add a few such sizes. */
  if ((size_t)array.count > PTRDIFF_MAX / 16 / array.item_bytes)
    return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: %" PRId64 " elements of %zu bytes are more than any memory holds",
                           call, array.count, array.item_bytes);
  if (!array.start) return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: the %s array is NULL", call, array.role);
  teff_impl_allocation owner;
  const bool owned = teff_impl_find_allocation(array.start, &owner);
  if (owned && owner.space == TEFF_HOST)
    return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: the %s array is in TEFF_HOST memory, which kernels cannot reach",
                           call, array.role);
  if (owned && owner.device != TEFF_IMPL_ANY_DEVICE && owner.device != stream->device)
    return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: the %s array is on device %d, and the stream on device %d", call,
                           array.role, owner.device, stream->device);
  TEFF_IMPL_CHECK(teff_impl_check_reach(call, array.role, array.start));
  const teff_index room = owned ? room_in(owner, array) : INT64_MAX;
  if (array.count > room)
    return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: %" PRId64 " elements overrun the %s array, which has %" PRId64,
                           call, array.count, array.role, room);
  return TEFF_OK;
}

static uintptr_t end_of(teff_impl_array array) {
  return (uintptr_t)array.start + (size_t)array.count * array.item_bytes;
}

bool teff_impl_arrays_overlap(teff_impl_array a, teff_impl_array b) {
  return a.count > 0 && b.count > 0 && (uintptr_t)a.start < end_of(b) && (uintptr_t)b.start < end_of(a);
}

teff_status teff_impl_check_apart(const char *call, teff_impl_array a, teff_impl_array b) {
  if (!teff_impl_arrays_overlap(a, b)) return TEFF_OK;
  return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: the %s array at %p and the %s array at %p overlap", call, a.role,
                         a.start, b.role, b.start);
}
