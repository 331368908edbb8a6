/* Teams in a device source. A team's reductions and scans are sites too, whose loops the device compiler supplies. */
#ifndef TEFF_GPU_C_TEAM_H
#define TEFF_GPU_C_TEAM_H

#include <teff/core/launch.h>
#include <teff/core/team_base.h>

// clang-format off
#ifdef TEFF_IMPL_DEVICE_PASS
TEFF_IMPL_INLINE int teff_impl_team_rank(teff_team team) { return team.impl_rank; }
TEFF_IMPL_INLINE int teff_impl_team_size(teff_team team) { return team.impl_size; }
TEFF_IMPL_INLINE void teff_impl_team_barrier(teff_team team) { teff_impl_service_barrier(team.impl_size); }

void teff_impl_team_call(const teff_impl_c_site *site, const teff_team *team, const teff_impl_team_items *items,
                         void *result, const void *arguments);
#define TEFF_IMPL_TEAM_CALL teff_impl_team_call(&teff_impl_site, &teff_impl_team, &teff_impl_all, teff_impl_out,       \
                                                &teff_impl_packed)
#else
/* Host code has no team, and only has to parse the kernels. */
#include <teff/core/team_of_one.h>
#define TEFF_IMPL_TEAM_CALL (void)teff_impl_team, (void)teff_impl_all, __builtin_trap()
#endif

#define TEFF_IMPL_TEAMS(call, name, kernel, ...) __extension__({                                                       \
  const teff_range1 teff_impl_ranges[1] = {TEFF_IMPL_RANGE(TEFF_IMPL_HEAD(__VA_ARGS__))};                              \
  TEFF_IMPL_NO_RESULT;                                                                                                 \
  TEFF_IMPL_CAPTURE(kernel, ((teff_team){0, NULL, 0, 1}), __VA_ARGS__);                                                \
  TEFF_IMPL_RUN(TEFF_IMPL_KIND_TEAMS, call, name, 1, false, NULL, NULL, kernel, (*(teff_team *)teff_impl_acc),         \
                __VA_ARGS__); })

/* A rank of 0 marks the site as a team's. */
#define TEFF_IMPL_IN_TEAM(kind, team, kernel, reducer, items, sample, leading, ...) __extension__({                    \
  const teff_team teff_impl_team = team;                                                                               \
  const teff_impl_team_items teff_impl_all = items;                                                                    \
  TEFF_IMPL_RESULT(reducer, TEFF_IMPL_HEAD(__VA_ARGS__));                                                              \
  TEFF_IMPL_CAPTURE(kernel, sample, __VA_ARGS__);                                                                      \
  TEFF_IMPL_PACK(__VA_ARGS__);                                                                                         \
  TEFF_IMPL_SITE(0, kind, 0, #kernel, TEFF_IMPL_IDENTITY(reducer), TEFF_IMPL_JOIN(reducer), kernel, leading,           \
                 __VA_ARGS__);                                                                                         \
  TEFF_IMPL_TEAM_CALL; })

#define TEFF_IMPL_TEAM_REDUCE(team, kernel, reducer, items, ...)                                                       \
  TEFF_IMPL_IN_TEAM(TEFF_IMPL_KIND_REDUCE, team, kernel, reducer, items, (TEFF_IMPL_ANY_INDEX_1, teff_impl_out),       \
                    (teff_impl_k, teff_impl_acc), __VA_ARGS__)

#define TEFF_IMPL_TEAM_SCAN(team, kernel, reducer, items, ...)                                                         \
  TEFF_IMPL_IN_TEAM(TEFF_IMPL_KIND_SCAN, team, kernel, reducer, items, (TEFF_IMPL_ANY_INDEX_1, teff_impl_out, true),   \
                    (teff_impl_k, teff_impl_acc, teff_impl_final), __VA_ARGS__)
// clang-format on

#endif
