/* Where the process has memory. */
#ifndef TEFF_OPENMP_SRC_CHECKED_MAPPINGS_H
#define TEFF_OPENMP_SRC_CHECKED_MAPPINGS_H

#include "list.h"

#include <stdint.h>

typedef struct {
  uintptr_t begin, end;
  bool readable, writable, shared;
} teff_impl_mapping;

/* A new list of teff_impl_mapping, in rising order. Call it under the blocks' lock. */
teff_impl_list teff_impl_read_mappings(void);
const teff_impl_mapping *teff_impl_find_mapping(const teff_impl_list *mappings, uintptr_t address);

/* The zones of 4 GB that have had memory in or beside them, which tell most numbers from addresses. */
enum { TEFF_IMPL_ZONE_BITS = 32, TEFF_IMPL_ZONES = 1 << 16 };

typedef struct {
  uintptr_t lowest;
  bool used[TEFF_IMPL_ZONES];
} teff_impl_zones;

/* Call it under the blocks' lock, and hold that while using the result. With `recent` it looks for new memory. */
const teff_impl_zones *teff_impl_used_zones(bool recent);
void teff_impl_note_mapped(const void *start, size_t bytes);

static inline bool teff_impl_may_be_address(const teff_impl_zones *zones, uintptr_t word) {
  const uint64_t zone = (uint64_t)word >> TEFF_IMPL_ZONE_BITS;
  return zone < TEFF_IMPL_ZONES && zones->used[zone] && word >= zones->lowest;
}

#endif
