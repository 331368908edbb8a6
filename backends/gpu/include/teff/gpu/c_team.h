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

/* A rank of 0 marks the site as one within a team, and its number is then its level. */
#define TEFF_IMPL_IN_TEAM(kind, level, team, kernel, reducer, items, ...) __extension__({                              \
  const teff_team teff_impl_team = team;                                                                               \
  const teff_impl_team_items teff_impl_all = items;                                                                    \
  TEFF_IMPL_TAKE(kind, 1, kernel, reducer, TEFF_IMPL_HEAD(__VA_ARGS__), __VA_ARGS__);                                  \
  TEFF_IMPL_SITE(level, kind, 0, #kernel, reducer, kernel, TEFF_IMPL_LEADING(kind, 1, 0, reducer), __VA_ARGS__);       \
  TEFF_IMPL_TEAM_CALL; })
// clang-format on

#endif
