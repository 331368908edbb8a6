/* The set of live allocations. The vendors' pointer queries differ between releases, and a CPU has none. */
#ifndef TEFF_CORE_REGISTRY_H
#define TEFF_CORE_REGISTRY_H

#include <teff/core/backend.h>

#include <search.h>
#include <string.h>

/* The registry, the tools and the checked build each keep a tree, as tsearch does, of structs that start like this. */
typedef struct {
  const char *start;
  size_t bytes;
} memory_span;

/* Overlapping means equal, so that an address finds the span around it, and an empty one still owns its first. */
static inline int compare_spans(const void *left, const void *right) {
  memory_span a, b;
  memcpy(&a, left, sizeof a);
  memcpy(&b, right, sizeof b);
  const uintptr_t x = (uintptr_t)a.start, y = (uintptr_t)b.start;
  return (y + (b.bytes ? b.bytes - 1 : 0) < x) - (x + (a.bytes ? a.bytes - 1 : 0) < y);
}

static inline void *find_span(void *const *tree, const void *pointer) {
  void *const *const node = tfind(&(const memory_span){pointer, 1}, tree, compare_spans);
  return node ? *node : NULL;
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
