/* Teams: a kernel's members that share an index, and the loops, reductions and scans that they make together.
   docs/reference/teams.md has the rules. */
#ifndef TEFF_CORE_TEAM_H
#define TEFF_CORE_TEAM_H

#include <teff/core/launch.h>
#include <teff/core/team_base.h>

#ifdef TEFF_IMPL_KERNEL_FILE
#include <teff/backend/team.h>
#else
#include <teff/core/team_of_one.h>
#define TEFF_IMPL_IN_TEAM(...) (void)TEFF_IMPL_HOST_ONLY
#endif

/* teff_parallel_teams(kernel, range, args...) calls kernel(team, args...) in every member of one team for each index.
   It is an expression of type teff_status. */
#define teff_parallel_teams(kernel, ...) \
  teff_impl_step_done(TEFF_IMPL_TEAMS("teff_parallel_teams", #kernel, kernel, __VA_ARGS__))

/* teff_parallel_teams_reduce(kernel, reducer, range, &result, args...) calls kernel(team, acc, args...) likewise. *acc
   starts as the identity, and the leader's is the team's value. It returns with the reduction of those ready. */
#define teff_parallel_teams_reduce(kernel, reducer, range, ...)                                                   \
  TEFF_IMPL_LINE_STEP(TEFF_IMPL_KIND_LEAGUE, "teff_parallel_teams_reduce", #kernel, kernel, reducer, true, range, \
                      __VA_ARGS__)

/* This writes the result to device memory, and does not wait. */
#define teff_parallel_teams_reduce_async(kernel, reducer, range, ...)                                             \
  TEFF_IMPL_LINE_STEP(TEFF_IMPL_KIND_LEAGUE, "teff_parallel_teams_reduce_async", #kernel, kernel, reducer, false, \
                      range, __VA_ARGS__)

/* teff_team_reduce(team, kernel, reducer, range, &result, args...) calls kernel(i, acc, args...) once for each index,
   in some member, and gives every member the result. All members call it, with the same range and arguments. */
#define teff_team_reduce(team, kernel, reducer, range, ...)            \
  TEFF_IMPL_TEAM_STEP(TEFF_IMPL_KIND_REDUCE, 0, team, kernel, reducer, \
                      TEFF_IMPL_TEAM_ITEMS("teff_team_reduce", range), __VA_ARGS__)

/* teff_team_scan(team, kernel, reducer, range, &total, args...) calls kernel(i, acc, final, args...), as
   teff_parallel_scan does. `total` may be NULL. */
#define teff_team_scan(team, kernel, reducer, range, ...)                                                           \
  TEFF_IMPL_TEAM_STEP(TEFF_IMPL_KIND_SCAN, 0, team, kernel, reducer, TEFF_IMPL_TEAM_ITEMS("teff_team_scan", range), \
                      __VA_ARGS__)

#define TEFF_IMPL_TEAM_STEP(kind, level, team, kernel, reducer, ...) \
  (TEFF_IMPL_FITS_A_BLOCK(TEFF_IMPL_VALUE_TYPE(reducer)),            \
   TEFF_IMPL_IN_TEAM(kind, level, team, kernel, reducer, __VA_ARGS__))

/* Gives *pointer, in every member, the value that it has in the member of `rank`. All members call it. */
#define teff_team_broadcast(team, pointer, rank)            \
  (TEFF_IMPL_FITS_A_BLOCK(*(pointer)), TEFF_IMPL_IN_STEP(), \
   teff_impl_from_member(team, pointer, sizeof *(pointer), rank, __func__))

/* In TEFF_TEAM_FOR the members are at different indices, so they cannot share another loop. A variable hides this
   function there, and the compiler's message then has its name. */
#define TEFF_IMPL_NOT_NESTED teff_impl_team_loops_cannot_nest_in_team_for
TEFF_IMPL_INLINE void TEFF_IMPL_NOT_NESTED(void) {}

/* The same for the lanes in TEFF_VECTOR_FOR. */
#define TEFF_IMPL_NOT_IN_VECTOR teff_impl_loops_cannot_nest_in_vector_for
TEFF_IMPL_INLINE void TEFF_IMPL_NOT_IN_VECTOR(void) {}

#define TEFF_IMPL_IN_STEP() TEFF_IMPL_NOT_NESTED(), TEFF_IMPL_NOT_IN_VECTOR()

#define TEFF_IMPL_TEAM_ITEMS(call, range) TEFF_IMPL_ITEMS_OF(call, (TEFF_IMPL_IN_STEP(), range))
#define TEFF_IMPL_ITEMS_OF(call, range) \
  teff_impl_team_items_of(range, __func__, call "'s range ends before it begins or is too long, with the length")

/* Declares `i`, and gives a member begin + rank, begin + rank + size, and so on. No barrier follows. */
#define TEFF_TEAM_FOR(team, i, begin, end)                                               \
  for (teff_index i = (TEFF_IMPL_IN_STEP(), (teff_index)(begin) + teff_team_rank(team)), \
                  TEFF_IMPL_NOT_NESTED = (teff_index)(end);                              \
       i < TEFF_IMPL_NOT_NESTED; i += teff_team_size(team))

/* The team's index in the launch's range. */
TEFF_KERNEL teff_index teff_team_index(teff_team team) { return team.impl_index; }

/* This member's place, from 0, and the number of members, which is a power of two. */
TEFF_KERNEL int teff_team_rank(teff_team team) { return teff_impl_team_rank(team); }
TEFF_KERNEL int teff_team_size(teff_team team) { return teff_impl_team_size(team); }

/* True in one thread: lane 0 of the member of rank 0. */
TEFF_KERNEL bool teff_team_leader(teff_team team) { return teff_impl_team_thread(team) == 0; }

/* Waits for all lanes of all members. What each wrote before it, in scratch or elsewhere, the others can read after it.
 */
TEFF_KERNEL void teff_team_barrier(teff_team team) { teff_impl_team_barrier(team); }

/* What teff_with_scratch reserved: uninitialised, and aligned to 16 bytes. */
TEFF_KERNEL void *teff_team_scratch(teff_team team) { return team.impl_scratch; }

/* The same for teff_with_large_scratch. */
TEFF_KERNEL void *teff_team_large_scratch(teff_team team) { return team.impl_large_scratch; }

TEFF_KERNEL void teff_impl_from_member(teff_team team, void *value, size_t bytes, teff_index rank,
                                       const char *function) {
  const char *const complaint = "teff_team_broadcast's source is not a member of the team";
  teff_impl_team_broadcast(team, value, bytes,
                           teff_impl_broadcast_source(rank, teff_team_size(team), function, complaint));
}

TEFF_IMPL_BEGIN_C

/* The most that teff_with_scratch may ask for on the calling thread's device. It is at least 32768. */
size_t teff_team_scratch_max(void);

TEFF_IMPL_END_C

#endif
