#include <teff/core/backend.h>
#include <teff/random/serial.h>

#include <string.h>

static uint64_t destructions;

/* A checked kernel asks for each item, and would queue for the registry's lock. So a thread remembers what was live. */
enum { REMEMBERED = 16 };

static _Thread_local struct {
  const void *memory;
  uint32_t serial;
  uint64_t destructions;
} live[REMEMBERED];

uint32_t teff_impl_serial_of(const void *memory) {
  teff_impl_allocation owner = {0};
  teff_impl_find_allocation(memory, &owner);
  return (uint32_t)owner.serial;
}

bool teff_impl_is_stale(const void *memory, uint32_t serial) {
  if (!memory) return false;
  const uint64_t now = __atomic_load_n(&destructions, __ATOMIC_ACQUIRE);
  const size_t k = serial % REMEMBERED;
  if (live[k].memory == memory && live[k].serial == serial && live[k].destructions == now) return false;
  teff_impl_allocation owner;
  if (!teff_impl_find_allocation(memory, &owner) || owner.start != memory || (uint32_t)owner.serial != serial)
    return true;
  live[k].memory = memory;
  live[k].serial = serial;
  live[k].destructions = now;
  return false;
}

teff_status teff_impl_refuse_stale(const char *call, const char *what, const void *memory, uint32_t serial) {
  if (!teff_impl_is_stale(memory, serial)) return TEFF_OK;
  return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: the %s at %p is destroyed, and this is a copy of its handle", call,
                         what, memory);
}

teff_status teff_impl_destroy_handle(const char *call, const char *what, const void *memory, uint32_t serial,
                                     void *handle, size_t bytes) {
  teff_status status = teff_impl_refuse_stale(call, what, memory, serial);
  if (!status && memory) status = teff_impl_check_release(call, memory);
  if (status) return status;
  memset(handle, 0, bytes);
  status = teff_free(memory);
  __atomic_fetch_add(&destructions, 1, __ATOMIC_RELEASE);
  return status;
}
