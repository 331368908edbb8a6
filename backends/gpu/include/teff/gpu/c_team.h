/* Teams in a device source. A team's reductions and scans are sites too, whose loops the device compiler supplies. */
#ifndef TEFF_GPU_C_TEAM_H
#define TEFF_GPU_C_TEAM_H

#include <teff/core/launch.h>
#include <teff/core/team_base.h>

// clang-format off
#ifdef TEFF_IMPL_DEVICE_PASS
#include <teff/gpu/team_handle.h>

TEFF_IMPL_INLINE void teff_impl_team_barrier(teff_team team) {
  teff_impl_service_barrier(teff_impl_team_threads(team));
}

TEFF_IMPL_INLINE void teff_impl_vector_barrier(teff_team team) { teff_impl_service_lanes_barrier(team.impl_lanes); }

TEFF_IMPL_INLINE void teff_impl_team_broadcast(teff_team team, void *value, size_t bytes, int rank) {
  teff_impl_service_broadcast(value, bytes, teff_impl_team_thread(team), teff_impl_team_threads(team),
                              rank * team.impl_lanes);
}

TEFF_IMPL_INLINE void teff_impl_vector_broadcast(teff_team team, void *value, size_t bytes, int lane) {
  teff_impl_service_broadcast(value, bytes, teff_impl_vector_lane(team), team.impl_lanes, lane);
}

void teff_impl_team_call(const teff_impl_c_site *site, const teff_team *team, const teff_impl_team_items *items,
                         void *result, const void *arguments);
#define TEFF_IMPL_TEAM_CALL teff_impl_team_call(&teff_impl_site, &teff_impl_team, &teff_impl_all, teff_impl_out,       \
                                                &teff_impl_packed)
#else
/* Host code has no team, and only has to parse the kernels. */
#include <teff/core/team_of_one.h>
#define TEFF_IMPL_TEAM_CALL (void)teff_impl_team, (void)teff_impl_all, __builtin_trap()
#endif

#ifdef TEFF_IMPL_HIDES_MACROS
#pragma GCC system_header
#endif

#define TEFF_IMPL_TEAMS(call, name, kernel, ...) __extension__({                                                       \
  const teff_range1 teff_impl_ranges[1] = {TEFF_IMPL_RANGE(TEFF_IMPL_HEAD(__VA_ARGS__))};                              \
  TEFF_IMPL_NO_RESULT;                                                                                                 \
  TEFF_IMPL_CAPTURE(kernel, (TEFF_IMPL_ANY_TEAM), __VA_ARGS__);                                                        \
  TEFF_IMPL_RUN(TEFF_IMPL_KIND_TEAMS, call, name, 1, false, NULL, NULL, kernel, TEFF_IMPL_LEADING_TEAM,                \
                __VA_ARGS__); })

#define TEFF_IMPL_LEAGUE(call, name, kernel, reducer, wait, range, ...) __extension__({                                \
  const teff_range1 teff_impl_ranges[1] = {range};                                                                     \
  TEFF_IMPL_RESULT(reducer, TEFF_IMPL_HEAD(__VA_ARGS__));                                                              \
  TEFF_IMPL_CAPTURE(kernel, (TEFF_IMPL_ANY_TEAM, teff_impl_out), __VA_ARGS__);                                         \
  TEFF_IMPL_RUN(TEFF_IMPL_KIND_LEAGUE, call, name, 1, wait, TEFF_IMPL_IDENTITY(reducer), TEFF_IMPL_JOIN(reducer),      \
                kernel, TEFF_IMPL_LEADING_LEAGUE, __VA_ARGS__); })

/* A rank of 0 marks the site as one within a team, and its number is then its level: 1 for a member's lanes. */
#define TEFF_IMPL_IN_TEAM(level, kind, team, kernel, reducer, items, sample, leading, ...) __extension__({             \
  const teff_team teff_impl_team = team;                                                                               \
  const teff_impl_team_items teff_impl_all = items;                                                                    \
  TEFF_IMPL_RESULT(reducer, TEFF_IMPL_HEAD(__VA_ARGS__));                                                              \
  TEFF_IMPL_CAPTURE(kernel, sample, __VA_ARGS__);                                                                      \
  TEFF_IMPL_PACK(__VA_ARGS__);                                                                                         \
  TEFF_IMPL_SITE(level, kind, 0, #kernel, TEFF_IMPL_IDENTITY(reducer), TEFF_IMPL_JOIN(reducer), kernel, leading,       \
                 __VA_ARGS__);                                                                                         \
  TEFF_IMPL_TEAM_CALL; })

#define TEFF_IMPL_REDUCE_AT(level, team, kernel, reducer, items, ...)                                                  \
  TEFF_IMPL_IN_TEAM(level, TEFF_IMPL_KIND_REDUCE, team, kernel, reducer, items,                                        \
                    (TEFF_IMPL_ANY_INDEX_1, teff_impl_out),                                                            \
                    (*teff_impl_at, TEFF_IMPL_ACC), __VA_ARGS__)

#define TEFF_IMPL_SCAN_AT(level, team, kernel, reducer, items, ...)                                                    \
  TEFF_IMPL_IN_TEAM(level, TEFF_IMPL_KIND_SCAN, team, kernel, reducer, items,                                          \
                    (TEFF_IMPL_ANY_INDEX_1, teff_impl_out, true),                                                      \
                    TEFF_IMPL_LEADING_SCAN, __VA_ARGS__)

#define TEFF_IMPL_TEAM_REDUCE(...) TEFF_IMPL_REDUCE_AT(0, __VA_ARGS__)
#define TEFF_IMPL_TEAM_SCAN(...) TEFF_IMPL_SCAN_AT(0, __VA_ARGS__)
#define TEFF_IMPL_VECTOR_REDUCE(...) TEFF_IMPL_REDUCE_AT(1, __VA_ARGS__)
#define TEFF_IMPL_VECTOR_SCAN(...) TEFF_IMPL_SCAN_AT(1, __VA_ARGS__)
// clang-format on

#endif
