/* The set of live allocations. The vendors' pointer queries differ between releases, and a CPU has none. */
#ifndef TEFF_CORE_REGISTRY_H
#define TEFF_CORE_REGISTRY_H

#include <teff/core/backend.h>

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
