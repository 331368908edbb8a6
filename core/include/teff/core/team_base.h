/* For backend authors: the team's type, the numbers that fix its orders, and the checks that all backends share.

   <teff/backend/team.h>, which only kernel files read, defines the functions of <teff/core/team_of_one.h> and these.
   `items` is a teff_impl_team_items, and the first variable argument is not the kernel's.
     TEFF_IMPL_TEAMS(call, name, kernel, range, args...)
     TEFF_IMPL_TEAM_REDUCE(team, kernel, reducer, items, result, args...)
     TEFF_IMPL_TEAM_SCAN(team, kernel, reducer, items, total, args...) */
#ifndef TEFF_CORE_TEAM_BASE_H
#define TEFF_CORE_TEAM_BASE_H

#include <teff/core/box.h>
#include <teff/core/failure.h>

/* One member's handle, passed by value. No field is public. */
typedef struct teff_team {
  teff_index impl_index;
  void *impl_scratch;
  int impl_rank, impl_size;
} teff_team;

/* The scratch leaves room in the 48 kB that every GPU gives a block. */
enum { TEFF_IMPL_TEAM_MAX_SIZE = 1024, TEFF_IMPL_TEAM_MAX_SCRATCH = 32768 };

/* These belong to TEFF_BITS_VERSION, and docs/teams.md gives the orders in full. A reduction has few lanes unless it
   has many items and a small value. A scan's tile has as many items as the few lanes. */
enum { TEFF_IMPL_TEAM_FEW_LANES = 32, TEFF_IMPL_TEAM_MANY_LANES = 256, TEFF_IMPL_TEAM_SMALL_VALUE = 32 };

TEFF_IMPL_INLINE bool teff_impl_team_has_many_lanes(teff_index count, size_t size) {
  return size <= TEFF_IMPL_TEAM_SMALL_VALUE && count > TEFF_IMPL_TEAM_MANY_LANES;
}

typedef struct {
  teff_index begin, count;
} teff_impl_team_items;

/* A range that a launch would refuse fails the kernel, and counts as empty. */
TEFF_IMPL_INLINE teff_impl_team_items teff_impl_team_items_of(teff_range1 range, const char *function,
                                                              const char *complaint) {
  const uint64_t length = (uint64_t)range.end - (uint64_t)range.begin;
  teff_impl_team_items items = {range.begin, (teff_index)length};
  if (__builtin_expect(range.end < range.begin || length > (uint64_t)1 << 62, 0)) {
    teff_impl_fail(function, complaint, teff_impl_signed(items.count));
    items.count = 0;
  }
  return items;
}

TEFF_IMPL_BEGIN_C

/* Checks the options that only a launch of teams reads. */
teff_status teff_impl_check_team_options(const teff_impl_launch *launch);

TEFF_IMPL_END_C

#endif
