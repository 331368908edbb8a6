/* The third level: the lanes of one member. They all run the member's code, and share out its vector loops, reductions
   and scans. docs/reference/teams.md has the rules. */
#ifndef TEFF_CORE_TEAM_VECTOR_H
#define TEFF_CORE_TEAM_VECTOR_H

#include <teff/core/team.h>

/* teff_vector_reduce(team, kernel, reducer, range, &result, args...) calls kernel(i, acc, args...) once for each index,
   in some lane, and gives every lane the result. All of a member's lanes call it, with the same range and arguments. */
#define teff_vector_reduce(team, kernel, reducer, range, ...)          \
  TEFF_IMPL_TEAM_STEP(TEFF_IMPL_KIND_REDUCE, 1, team, kernel, reducer, \
                      TEFF_IMPL_VECTOR_ITEMS("teff_vector_reduce", range), __VA_ARGS__)

/* teff_vector_scan(team, kernel, reducer, range, &total, args...) calls kernel(i, acc, final, args...), as
   teff_parallel_scan does. `total` may be NULL. */
#define teff_vector_scan(team, kernel, reducer, range, ...)          \
  TEFF_IMPL_TEAM_STEP(TEFF_IMPL_KIND_SCAN, 1, team, kernel, reducer, \
                      TEFF_IMPL_VECTOR_ITEMS("teff_vector_scan", range), __VA_ARGS__)

/* Gives *pointer, in each of a member's lanes, the value that it has in `lane`. All of them call it. */
#define teff_vector_broadcast(team, pointer, lane) \
  (TEFF_IMPL_FITS_A_BLOCK(*(pointer)), teff_impl_from_lane(team, pointer, sizeof *(pointer), lane, __func__))

/* Declares `i`, and gives a lane begin + lane, begin + lane + length, and so on. No barrier follows. */
#define TEFF_VECTOR_FOR(team, i, begin, end)                                                                       \
  for (TEFF_IMPL_VECTOR_LOOP teff_impl_loop_of_lanes =                                                             \
           teff_impl_enter_vector_loop(team, (TEFF_IMPL_NOT_IN_VECTOR(), (teff_index)(begin)), (teff_index)(end)); \
       !teff_impl_loop_of_lanes.done; teff_impl_loop_of_lanes.done = true)                                         \
    for (teff_index i = teff_impl_loop_of_lanes.first, TEFF_IMPL_NOT_IN_VECTOR = teff_impl_loop_of_lanes.stop;     \
         i < TEFF_IMPL_NOT_IN_VECTOR; i += teff_vector_length(team))

/* This lane's place in its member, from 0, and the number of lanes, which is a power of two. */
TEFF_KERNEL int teff_vector_lane(teff_team team) { return teff_impl_vector_lane(team); }
TEFF_KERNEL int teff_vector_length(teff_team team) { return teff_impl_vector_length(team); }

/* True in each member's lane 0: for what a member must do only once. */
TEFF_KERNEL bool teff_vector_leader(teff_team team) { return teff_vector_lane(team) == 0; }

/* Waits for all of this member's lanes. What each wrote before it, the others can read after it. */
TEFF_KERNEL void teff_vector_barrier(teff_team team) { teff_impl_vector_barrier(team); }

#define TEFF_IMPL_VECTOR_ITEMS(call, range) TEFF_IMPL_ITEMS_OF(call, (TEFF_IMPL_NOT_IN_VECTOR(), range))

TEFF_KERNEL void teff_impl_from_lane(teff_team team, void *value, size_t bytes, teff_index lane, const char *function) {
  const char *const complaint = "teff_vector_broadcast's source is not a lane of the member";
  teff_impl_vector_broadcast(team, value, bytes,
                             teff_impl_broadcast_source(lane, teff_vector_length(team), function, complaint));
}

/* Its end unites the lanes, however the loop is left. */
typedef struct teff_impl_vector_loop {
  teff_team owner;
  teff_index first, stop;
  bool done;
#if defined(__cplusplus) && __cplusplus >= 201703L
  __attribute__((always_inline)) TEFF_IMPL_DEVICE ~teff_impl_vector_loop() { teff_impl_unite_lanes(owner); }
#define TEFF_IMPL_VECTOR_LOOP teff_impl_vector_loop
#else
#define TEFF_IMPL_VECTOR_LOOP __attribute__((cleanup(teff_impl_leave_vector_loop))) teff_impl_vector_loop
#endif
} teff_impl_vector_loop;

TEFF_KERNEL void teff_impl_leave_vector_loop(const teff_impl_vector_loop *loop) { teff_impl_unite_lanes(loop->owner); }

TEFF_KERNEL teff_impl_vector_loop teff_impl_enter_vector_loop(teff_team team, teff_index begin, teff_index end) {
  teff_impl_part_lanes(team, begin, end);
#ifdef __cplusplus
  return {team, begin + teff_vector_lane(team), end, false};
#else
  return (teff_impl_vector_loop){team, begin + teff_vector_lane(team), end, false};
#endif
}

#endif
