/* The user's regions. */
#include "tools.h"

#include <teff/core/tools.h>

#include <stdlib.h>
#include <string.h>

/* Only a profile needs more than the depth. */
typedef struct region {
  struct region *outer;
  int64_t begin;
  char name[];
} region;

static _Thread_local int64_t depth;
static _Thread_local region *innermost;

void teff_impl_profile_open_regions(void) {
  for (const region *open = innermost; open; open = open->outer)
    teff_impl_profile_region(open->name, open->begin, teff_impl_profile_now());
}

teff_status teff_region_push(const char *name) {
  static const char call[] = "teff_region_push";
  if (!name) return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: the name is NULL", call);
  const unsigned tools = teff_impl_tools();
  if (tools & PROFILE) {
    const size_t bytes = strlen(name) + 1;
    region *const opened = malloc(sizeof *opened + bytes);
    if (!opened) return teff_impl_error(TEFF_ERROR_MEMORY, "%s: out of host memory for '%s'", call, name);
    *opened = (region){innermost, teff_impl_profile_now()};
    memcpy(opened->name, name, bytes);
    innermost = opened;
  }
  if (tools & KOKKOS) {
    teff_impl_take_turn();
    teff_impl_kokkos_push(name);
    teff_impl_end_turn();
  }
  if (tools & RANGES) teff_impl_range_push(name);
  depth++;
  return TEFF_OK;
}

teff_status teff_region_pop(void) {
  if (depth == 0) return teff_impl_error(TEFF_ERROR_ARGUMENT, "teff_region_pop: this thread has no open region");
  depth--;
  const unsigned tools = teff_impl_tools();
  if (tools & RANGES) teff_impl_range_pop();
  if (tools & KOKKOS) {
    teff_impl_take_turn();
    teff_impl_kokkos_pop();
    teff_impl_end_turn();
  }
  if (tools & PROFILE) {
    region *const closed = innermost;
    innermost = closed->outer;
    teff_impl_profile_region(closed->name, closed->begin, teff_impl_profile_now());
    free(closed);
  }
  return TEFF_OK;
}
