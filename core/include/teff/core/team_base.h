/* For backend authors: the team's type, the numbers that fix its orders, and the checks that all backends share.

   <teff/backend/team.h>, which only kernel files read, defines the functions of <teff/core/team_of_one.h>, and the
   reduction or scan within a team. `level` is 0 for its members and 1 for their lanes, and `items` a
   teff_impl_team_items.
     TEFF_IMPL_IN_TEAM(kind, level, team, kernel, reducer, items, result, args...) */
#ifndef TEFF_CORE_TEAM_BASE_H
#define TEFF_CORE_TEAM_BASE_H

#include <teff/core/box.h>
#include <teff/core/failure.h>

/* One thread's handle, passed by value. No field is public. */
typedef struct teff_team {
  teff_index impl_index;
  void *impl_scratch, *impl_large_scratch;
  bool *impl_apart; /* on a GPU, the thread's own note that it is in a vector loop, reduction or scan */
  int impl_rank, impl_size, impl_lanes;
  int impl_thread; /* in the team, where a member's lanes are neighbours */
} teff_team;

#define TEFF_IMPL_ANY_TEAM (__extension__(teff_team){0, NULL, NULL, NULL, 0, 1, 1, 0})

enum { TEFF_IMPL_TEAM_MAX_SIZE = 1024, TEFF_IMPL_MAX_VECTOR_LENGTH = 32 };

/* The first leaves room in the 48 kB that every GPU gives a block. The second is more than any GPU has. */
enum { TEFF_IMPL_PORTABLE_SCRATCH = 32768, TEFF_IMPL_CPU_SCRATCH = 262144 };

/* These belong to TEFF_BITS_VERSION, and docs/reference/teams.md gives the orders in full. A reduction has few lanes
   unless it has many items and a small value. A scan's tile has as many items as a team's few lanes. */
enum { TEFF_IMPL_TEAM_FEW_LANES = 32, TEFF_IMPL_TEAM_MANY_LANES = 256, TEFF_IMPL_TEAM_SMALL_VALUE = 32 };
enum { TEFF_IMPL_VECTOR_FEW_LANES = 8, TEFF_IMPL_VECTOR_MANY_LANES = 32, TEFF_IMPL_VECTOR_FEW_ITEMS = 128 };

TEFF_IMPL_INLINE bool teff_impl_team_has_many_lanes(teff_index count, size_t size) {
  return size <= TEFF_IMPL_TEAM_SMALL_VALUE && count > TEFF_IMPL_TEAM_MANY_LANES;
}

TEFF_IMPL_INLINE bool teff_impl_vector_has_many_lanes(teff_index count) { return count > TEFF_IMPL_VECTOR_FEW_ITEMS; }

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

/* A source that does not exist fails the kernel, and counts as 0. */
TEFF_IMPL_INLINE int teff_impl_broadcast_source(teff_index source, int count, const char *function,
                                                const char *complaint) {
  if (__builtin_expect(source >= 0 && source < count, 1)) return (int)source;
  teff_impl_fail(function, complaint, teff_impl_signed(source));
  return 0;
}

TEFF_IMPL_BEGIN_C

/* Checks the options that only a launch of teams reads, once its box has been made. */
teff_status teff_impl_check_team_options(const teff_impl_launch *launch);

/* The most that teff_with_scratch may ask for on a live stream, or on any if that is NULL. The backend supplies it. */
size_t teff_impl_backend_team_scratch(const teff_stream *stream);

TEFF_IMPL_END_C

#endif
