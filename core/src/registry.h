/* The set of live allocations. The vendors' pointer queries differ between releases, and a CPU has none. */
#ifndef TEFF_CORE_REGISTRY_H
#define TEFF_CORE_REGISTRY_H

#include <teff/core/backend.h>

/* Gives the allocation its serial. False if there is no memory for the entry. */
bool teff_impl_register(teff_impl_allocation allocation);

/* False unless `pointer` is the start of a live allocation. */
bool teff_impl_unregister(const void *pointer, teff_impl_allocation *removed);

#endif
