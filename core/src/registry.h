/* The set of live allocations. The vendors' pointer queries differ between releases, and a CPU has none. */
#ifndef TEFF_CORE_REGISTRY_H
#define TEFF_CORE_REGISTRY_H

#include <teff/core/backend.h>

/* Orders a tree of allocations. Overlapping means equal, so that an address finds the one around it, and an empty one
   still owns its first address. */
static inline int teff_impl_compare_spans(const void *a, size_t a_bytes, const void *b, size_t b_bytes) {
  const uintptr_t x = (uintptr_t)a, y = (uintptr_t)b;
  return (y + (b_bytes ? b_bytes - 1 : 0) < x) - (x + (a_bytes ? a_bytes - 1 : 0) < y);
}

static inline const char *teff_impl_space_name(teff_space space) {
  static const char *const names[] = {"TEFF_DEVICE", "TEFF_HOST", "TEFF_PINNED", "TEFF_MANAGED"};
  return names[space];
}

/* Gives the allocation its serial. False if there is no memory for the entry. */
bool teff_impl_register(teff_impl_allocation allocation);

/* False unless `pointer` is the start of a live allocation. */
bool teff_impl_unregister(const void *pointer, teff_impl_allocation *removed);

/* Refuses a negative count, and a size that overflows. */
teff_status teff_impl_count_bytes(const char *call, teff_index count, size_t size, size_t *bytes);

/* For a call that is given `bytes` at `pointer`. Leaves owner->start NULL for memory that Teff did not allocate, whose
   size it cannot know. */
teff_status teff_impl_check_region(const char *call, const char *role, const void *pointer, size_t bytes,
                                   teff_impl_allocation *owner);

#endif
