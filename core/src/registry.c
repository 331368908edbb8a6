#include "registry.h"
#include "heap/heap.h"
#include "process.h"

#include <teff/core/checked.h>

#include <inttypes.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

static void *tree;
static uint64_t serial;
static _Atomic uint64_t removals;

/* What this thread has found since the last removal, which spares a loop's calls the lock and the search. */
enum { REMEMBERED = 4 };
typedef struct {
  uint64_t removals, count;
  teff_impl_allocation found[REMEMBERED];
} recollection;
static _Thread_local recollection recent;

bool teff_impl_register(teff_impl_allocation allocation) {
  teff_impl_allocation *const entry = malloc(sizeof *entry);
  if (!entry) return false;
  *entry = allocation;
  teff_impl_lock();
  entry->serial = ++serial;
  const bool added = tsearch(entry, &tree, compare_spans) != NULL;
  teff_impl_unlock();
  if (!added) free(entry);
  return added;
}

bool teff_impl_unregister(const void *pointer, teff_impl_allocation *removed) {
  teff_impl_lock();
  teff_impl_allocation *const entry = find_span(&tree, pointer);
  const bool known = entry && entry->start == pointer;
  if (known) {
    *removed = *entry;
    removals++;
    tdelete(entry, &tree, compare_spans);
    free(entry);
  }
  teff_impl_unlock();
  return known;
}

static const teff_impl_allocation *recall(recollection *r, const void *pointer) {
  const uint64_t now = removals;
  if (r->removals != now) r->count = 0;
  r->removals = now;
  for (uint64_t n = 0; n < r->count && n < REMEMBERED; n++)
    if ((uintptr_t)pointer - (uintptr_t)r->found[n].start < r->found[n].bytes) return &r->found[n];
  return NULL;
}

bool teff_impl_find_allocation(const void *pointer, teff_impl_allocation *found) {
  if (teff_impl_heap_owns(pointer)) return teff_impl_heap_find(pointer, found);
  recollection *const r = &recent;
  const teff_impl_allocation *entry = recall(r, pointer);
  if (!entry) {
    teff_impl_lock();
    entry = find_span(&tree, pointer);
    if (entry) entry = memcpy(&r->found[r->count++ % REMEMBERED], entry, sizeof *entry);
    teff_impl_unlock();
  }
  if (entry) *found = *entry;
  return entry != NULL;
}

teff_status teff_impl_count_bytes(const char *call, teff_index count, size_t size, size_t *bytes) {
  if (count < 0) return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: the count %" PRId64 " is negative", call, count);
  if (__builtin_mul_overflow(count, size, bytes) || *bytes > PTRDIFF_MAX)
    return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: the size of %" PRId64 " elements of %zu bytes overflows", call,
                           count, size);
  return TEFF_OK;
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
