/* Teams on OpenMP, where a team is one thread. As in the launches, the macros hold only the loops around a kernel. */
#ifndef TEFF_BACKEND_TEAM_H
#define TEFF_BACKEND_TEAM_H

/* What these headers take from C, such as compound literals, C++ compilers accept with a warning. */
#ifdef __cplusplus
#pragma GCC system_header
#endif

#include <teff/core/launch.h>
#include <teff/openmp/team.h>

#ifdef TEFF_CHECKED
#include <teff/openmp/checked_team.h>
#else
#include <teff/core/team_of_one.h>
#endif

// clang-format off
#define TEFF_IMPL_TEAMS(call, name, kernel, ...) __extension__({                                                       \
  const teff_range1 teff_impl_ranges[1] = {TEFF_IMPL_RANGE(TEFF_IMPL_HEAD(__VA_ARGS__))};                              \
  TEFF_IMPL_WORK(kernel, ((teff_team){0, NULL, 0, 1}), TEFF_IMPL_TEAMS_JOB, __VA_ARGS__)                               \
    TEFF_IMPL_VISIT_TEAMS(kernel, __VA_ARGS__)                                                                         \
  TEFF_IMPL_END_WORK                                                                                                   \
  TEFF_IMPL_RECORD(TEFF_IMPL_KIND_TEAMS, 0, call, name, 1, NULL, false, TEFF_IMPL_NO_LANES);                           \
  teff_impl_run(&teff_impl_this); })

#ifdef TEFF_CHECKED
#define TEFF_IMPL_TEAMS_JOB teff_impl_crews
#define TEFF_IMPL_VISIT_TEAMS(kernel, ...)                                                                             \
  teff_team teff_impl_team;                                                                                            \
  teff_impl_join_crew(teff_impl_job);                                                                                  \
  while (teff_impl_next_team(&teff_impl_team)) { TEFF_IMPL_ITEM(kernel, (teff_impl_team), __VA_ARGS__) }
#define TEFF_IMPL_MY_ITEMS(items) teff_impl_crew_items(items)
#else
#define TEFF_IMPL_TEAMS_JOB teff_impl_teams
/* No promise of independence here: a thread's teams use the same scratch in turn. */
#define TEFF_IMPL_VISIT_TEAMS(kernel, ...)                                                                             \
  teff_team teff_impl_team;                                                                                            \
  teff_impl_looper teff_impl_me = teff_impl_teams_enter(teff_impl_job, &teff_impl_team);                               \
  while (teff_impl_loop_next(&teff_impl_job->loop, &teff_impl_me, 1))                                                  \
    for (teff_index teff_impl_n = 0; teff_impl_n < teff_impl_me.run.count; teff_impl_n++) {                            \
      teff_impl_team.impl_index = teff_impl_me.run.first + teff_impl_n;                                                \
      TEFF_IMPL_ITEM(kernel, (teff_impl_team), __VA_ARGS__)                                                            \
    }
#define TEFF_IMPL_MY_ITEMS(items) items
#endif

#define TEFF_IMPL_TEAM_PROLOGUE(team, reducer, items, ...)                                                             \
  typedef TEFF_IMPL_FOLDED_TYPE(reducer, TEFF_IMPL_HEAD(__VA_ARGS__)) teff_impl_T;                                     \
  (void)teff_impl_team_size(team);                                                                                     \
  const teff_impl_team_items teff_impl_all = TEFF_IMPL_MY_ITEMS(items);                                                \
  TEFF_IMPL_STRICTLY(teff_impl_T *const teff_impl_out = TEFF_IMPL_HEAD(__VA_ARGS__))

/* Over the items in rows of `length`, and over one row's items. */
#define TEFF_IMPL_TEAM_EACH_ROW(length)                                                                                \
  for (teff_index teff_impl_row = 0, teff_impl_width;                                                                  \
       (teff_impl_width = teff_impl_lesser(length, teff_impl_all.count - teff_impl_row)) > 0; teff_impl_row += length)
#define TEFF_IMPL_TEAM_EACH_ITEM(kernel, leading, ...)                                                                 \
  TEFF_IMPL_VECTORIZE for (teff_index teff_impl_n = 0; teff_impl_n < teff_impl_width; teff_impl_n++) {                 \
    TEFF_IMPL_CALL(kernel, (teff_impl_all.begin + teff_impl_row + teff_impl_n, TEFF_IMPL_LIST leading), __VA_ARGS__)   \
  }

#define TEFF_IMPL_TEAM_REDUCE(team, kernel, reducer, items, ...) __extension__({                                       \
  TEFF_IMPL_TEAM_PROLOGUE(team, reducer, items, __VA_ARGS__)                                                           \
  TEFF_IMPL_CAPTURE(kernel, (TEFF_IMPL_ANY_INDEX_1, teff_impl_out), __VA_ARGS__);                                      \
  TEFF_IMPL_LANES_OF(teff_impl_T) teff_impl_T teff_impl_lane[TEFF_IMPL_TEAM_MOST_LANES(sizeof(teff_impl_T))];          \
  const teff_index teff_impl_lanes =                                                                                   \
      teff_impl_team_lanes_begin(TEFF_IMPL_OPS(reducer), teff_impl_lane, teff_impl_all.count);                         \
  TEFF_IMPL_TEAM_EACH_ROW(teff_impl_lanes) {                                                                           \
    TEFF_IMPL_TEAM_EACH_ITEM(kernel, (&teff_impl_lane[teff_impl_n]), __VA_ARGS__)                                      \
  }                                                                                                                    \
  teff_impl_team_lanes_end(TEFF_IMPL_OPS(reducer), teff_impl_lane, teff_impl_all.count, teff_impl_out);                \
  TEFF_IMPL_IF_CHECKED(teff_impl_crew_share(teff_impl_out, sizeof(teff_impl_T))); })

/* The tile's first value is the fold of the tiles before it, and the items' values follow. */
#define TEFF_IMPL_TEAM_SCAN(team, kernel, reducer, items, ...) __extension__({                                         \
  TEFF_IMPL_TEAM_PROLOGUE(team, reducer, items, __VA_ARGS__)                                                           \
  TEFF_IMPL_CAPTURE(kernel, (TEFF_IMPL_ANY_INDEX_1, teff_impl_out, true), __VA_ARGS__);                                \
  teff_impl_T teff_impl_tile[1 + TEFF_IMPL_TEAM_FEW_LANES], teff_impl_spare;                                           \
  TEFF_IMPL_IDENTITY(reducer)(teff_impl_tile);                                                                         \
  TEFF_IMPL_TEAM_EACH_ROW(TEFF_IMPL_TEAM_FEW_LANES) {                                                                  \
    teff_impl_team_reset(TEFF_IMPL_OPS(reducer), teff_impl_tile + 1, TEFF_IMPL_TEAM_FEW_LANES);                        \
    TEFF_IMPL_TEAM_EACH_ITEM(kernel, (&teff_impl_tile[1 + teff_impl_n], false), __VA_ARGS__)                           \
    teff_impl_team_scan_tile(TEFF_IMPL_OPS(reducer), teff_impl_tile, teff_impl_width, &teff_impl_spare);               \
    TEFF_IMPL_TEAM_EACH_ITEM(kernel, (&teff_impl_tile[teff_impl_n], true), __VA_ARGS__)                                \
    teff_impl_tile[0] = teff_impl_tile[teff_impl_width];                                                               \
  }                                                                                                                    \
  TEFF_IMPL_IF_CHECKED(teff_impl_crew_share(teff_impl_tile, sizeof(teff_impl_T)));                                     \
  teff_impl_team_deliver(teff_impl_out, teff_impl_tile, sizeof(teff_impl_T)); })
// clang-format on

#endif
