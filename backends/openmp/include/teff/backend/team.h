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
  TEFF_IMPL_WORK(kernel, (TEFF_IMPL_ANY_TEAM), TEFF_IMPL_TEAMS_JOB, __VA_ARGS__)                                       \
    TEFF_IMPL_VISIT_TEAMS(kernel, __VA_ARGS__)                                                                         \
  TEFF_IMPL_END_WORK                                                                                                   \
  TEFF_IMPL_RECORD(TEFF_IMPL_KIND_TEAMS, 0, call, name, 1, NULL, false, TEFF_IMPL_NO_LANES);                           \
  teff_impl_run(&teff_impl_this); })

#define TEFF_IMPL_LEAGUE(call, name, kernel, reducer, wait, range, ...) __extension__({                                \
  typedef TEFF_IMPL_FOLDED_TYPE(reducer, TEFF_IMPL_HEAD(__VA_ARGS__)) teff_impl_T;                                     \
  const teff_range1 teff_impl_ranges[1] = {range};                                                                     \
  TEFF_IMPL_STRICTLY(teff_impl_T *const teff_impl_out = TEFF_IMPL_HEAD(__VA_ARGS__))                                   \
  TEFF_IMPL_WORK(kernel, (TEFF_IMPL_ANY_TEAM, teff_impl_out), TEFF_IMPL_TEAMS_JOB, __VA_ARGS__)                        \
    TEFF_IMPL_FOLD_TEAMS(kernel, TEFF_IMPL_OPS(reducer), __VA_ARGS__)                                                  \
  TEFF_IMPL_END_WORK                                                                                                   \
  TEFF_IMPL_RECORD(TEFF_IMPL_KIND_LEAGUE, sizeof(teff_impl_T), call, name, 1, teff_impl_out, wait, NULL,               \
                   TEFF_IMPL_OPS_INITIALISER(reducer));                                                                \
  teff_impl_run(&teff_impl_this); })

#define TEFF_IMPL_TEAM_VALUE(kernel, ops, team, ...)                                                                   \
  teff_impl_T teff_impl_value;                                                                                         \
  ops.identity(&teff_impl_value);                                                                                      \
  TEFF_IMPL_ITEM(kernel, (team, &teff_impl_value), __VA_ARGS__)

#ifdef TEFF_CHECKED
#define TEFF_IMPL_TEAMS_JOB teff_impl_crews
#define TEFF_IMPL_EACH_CREW_TEAM                                                                                       \
  teff_team teff_impl_team;                                                                                            \
  teff_impl_join_crew(teff_impl_job);                                                                                  \
  while (teff_impl_next_team(&teff_impl_team))
#define TEFF_IMPL_VISIT_TEAMS(kernel, ...)                                                                             \
  TEFF_IMPL_EACH_CREW_TEAM { TEFF_IMPL_ITEM(kernel, (teff_impl_team), __VA_ARGS__) }
#define TEFF_IMPL_FOLD_TEAMS(kernel, ops, ...)                                                                         \
  TEFF_IMPL_EACH_CREW_TEAM {                                                                                           \
    TEFF_IMPL_TEAM_VALUE(kernel, ops, teff_impl_team, __VA_ARGS__)                                                     \
    teff_impl_crew_contribute(teff_impl_team, &teff_impl_value, sizeof teff_impl_value);                               \
  }
#define TEFF_IMPL_MY_ITEMS(level) teff_impl_crew_items(level, teff_impl_asked)
#define TEFF_IMPL_SHARE(level, value) teff_impl_crew_share(level, teff_impl_asked, value, sizeof(teff_impl_T))
#else
#define TEFF_IMPL_TEAMS_JOB teff_impl_teams
/* No promise of independence here: a thread's teams use the same scratch in turn. */
#define TEFF_IMPL_VISIT_TEAMS(kernel, ...)                                                                             \
  teff_impl_coach teff_impl_me = teff_impl_teams_enter(teff_impl_job, teff_impl_job->loop.box.count);                  \
  const teff_index teff_impl_begin = teff_impl_job->begin;                                                             \
  while (teff_impl_teams_remain(teff_impl_job, &teff_impl_me))                                                         \
    for (; teff_impl_me.left.first < teff_impl_me.left.last; teff_impl_me.left.first++) {                              \
      teff_impl_me.team.impl_index = teff_impl_begin + teff_impl_me.left.first;                                        \
      TEFF_IMPL_ITEM(kernel, (teff_impl_me.team), __VA_ARGS__)                                                         \
    }
#define TEFF_IMPL_FOLD_TEAMS(kernel, ops, ...)                                                                         \
  teff_impl_coach teff_impl_me = teff_impl_teams_enter(teff_impl_job, teff_impl_job->nodes.count);                     \
  for (; teff_impl_teams_remain(teff_impl_job, &teff_impl_me); teff_impl_me.left.first++) {                            \
    const teff_impl_team_items teff_impl_unit = teff_impl_teams_of_unit(teff_impl_job, teff_impl_me.left.first);       \
    for (teff_index teff_impl_n = 0; teff_impl_n < teff_impl_unit.count; teff_impl_n++) {                              \
      teff_impl_me.team.impl_index = teff_impl_unit.begin + teff_impl_n;                                               \
      TEFF_IMPL_TEAM_VALUE(kernel, ops, teff_impl_me.team, __VA_ARGS__)                                                \
      teff_impl_push_team(ops, teff_impl_me.stack, teff_impl_n, &teff_impl_value);                                     \
    }                                                                                                                  \
    teff_impl_end_unit(ops, teff_impl_me.stack, teff_impl_unit.count,                                                  \
                       teff_impl_nth(ops, teff_impl_job->nodes.values, teff_impl_me.left.first));                      \
  }
#define TEFF_IMPL_MY_ITEMS(level) teff_impl_asked
#define TEFF_IMPL_SHARE(level, value) (void)0
#endif

#define TEFF_IMPL_TEAM_PROLOGUE(level, team, kernel, reducer, items, sample, ...)                                      \
  typedef TEFF_IMPL_FOLDED_TYPE(reducer, TEFF_IMPL_HEAD(__VA_ARGS__)) teff_impl_T;                                     \
  (void)teff_impl_team_size(team);                                                                                     \
  const teff_impl_team_items teff_impl_asked = items;                                                                  \
  TEFF_IMPL_STRICTLY(teff_impl_T *const teff_impl_out = TEFF_IMPL_HEAD(__VA_ARGS__))                                   \
  TEFF_IMPL_CAPTURE(kernel, sample, __VA_ARGS__);                                                                      \
  const teff_impl_team_items teff_impl_all = TEFF_IMPL_MY_ITEMS(level)

/* Over the items in rows of `length`, and over one row's items. */
#define TEFF_IMPL_TEAM_EACH_ROW(length)                                                                                \
  for (teff_index teff_impl_row = 0, teff_impl_width;                                                                  \
       (teff_impl_width = teff_impl_lesser(length, teff_impl_all.count - teff_impl_row)) > 0; teff_impl_row += length)
#define TEFF_IMPL_TEAM_EACH_ITEM(kernel, leading, ...)                                                                 \
  TEFF_IMPL_VECTORIZE for (teff_index teff_impl_n = 0; teff_impl_n < teff_impl_width; teff_impl_n++) {                 \
    TEFF_IMPL_CALL(kernel, (teff_impl_all.begin + teff_impl_row + teff_impl_n, TEFF_IMPL_LIST leading), __VA_ARGS__)   \
  }

#define TEFF_IMPL_TEAM_REDUCE(team, kernel, reducer, items, ...) __extension__({                                       \
  TEFF_IMPL_TEAM_PROLOGUE(TEFF_IMPL_MEMBERS, team, kernel, reducer, items, (TEFF_IMPL_ANY_INDEX_1, teff_impl_out),     \
                          __VA_ARGS__);                                                                                \
  TEFF_IMPL_LANES_OF(teff_impl_T) teff_impl_T teff_impl_lane[TEFF_IMPL_TEAM_MOST_LANES(sizeof(teff_impl_T))];          \
  const teff_index teff_impl_lanes =                                                                                   \
      teff_impl_team_lanes_begin(TEFF_IMPL_OPS(reducer), teff_impl_lane, teff_impl_all.count);                         \
  TEFF_IMPL_TEAM_EACH_ROW(teff_impl_lanes) {                                                                           \
    TEFF_IMPL_TEAM_EACH_ITEM(kernel, (&teff_impl_lane[teff_impl_n]), __VA_ARGS__)                                      \
  }                                                                                                                    \
  teff_impl_team_lanes_end(TEFF_IMPL_OPS(reducer), teff_impl_lane, teff_impl_all.count, teff_impl_out);                \
  TEFF_IMPL_SHARE(TEFF_IMPL_MEMBERS, teff_impl_out); })

#define TEFF_IMPL_VECTOR_REDUCE(team, kernel, reducer, items, ...) __extension__({                                     \
  TEFF_IMPL_TEAM_PROLOGUE(TEFF_IMPL_LANES, team, kernel, reducer, items, (TEFF_IMPL_ANY_INDEX_1, teff_impl_out),       \
                          __VA_ARGS__);                                                                                \
  if (teff_impl_vector_has_many_lanes(teff_impl_all.count)) {                                                          \
    TEFF_IMPL_LANES_OF(teff_impl_T) teff_impl_T teff_impl_lane[TEFF_IMPL_VECTOR_MANY_LANES];                           \
    teff_impl_team_lanes_begin(TEFF_IMPL_OPS(reducer), teff_impl_lane, 0);                                             \
    TEFF_IMPL_WHOLE_ROWS(TEFF_IMPL_VECTOR_MANY_LANES, kernel, __VA_ARGS__)                                             \
    const teff_index teff_impl_width = teff_impl_all.count - teff_impl_row;                                            \
    TEFF_IMPL_TEAM_EACH_ITEM(kernel, (&teff_impl_lane[teff_impl_n]), __VA_ARGS__)                                      \
    teff_impl_team_lanes_end(TEFF_IMPL_OPS(reducer), teff_impl_lane, 0, teff_impl_out);                                \
  } else if (teff_impl_all.count > TEFF_IMPL_VECTOR_FEW_LANES) {                                                       \
    TEFF_IMPL_FOLD_FEW_LANES(TEFF_IMPL_WHOLE_ROWS(TEFF_IMPL_VECTOR_FEW_LANES, kernel, __VA_ARGS__),                    \
                             TEFF_IMPL_VECTOR_FEW_LANES - 1, kernel, reducer, __VA_ARGS__)                             \
  } else {                                                                                                             \
    TEFF_IMPL_FOLD_FEW_LANES(const teff_index teff_impl_row = 0;, TEFF_IMPL_VECTOR_FEW_LANES, kernel, reducer,         \
                             __VA_ARGS__)                                                                              \
  }                                                                                                                    \
  TEFF_IMPL_SHARE(TEFF_IMPL_LANES, teff_impl_out); })

/* The last row has at most `most` items, and is unrolled so that the lanes stay in registers. A lone row has a copy of
   its own, in which the compiler knows that each lane starts at the identity. */
#define TEFF_IMPL_FOLD_FEW_LANES(earlier_rows, most, kernel, reducer, ...)                                             \
  teff_impl_T teff_impl_lane[TEFF_IMPL_VECTOR_FEW_LANES];                                                              \
  teff_impl_team_reset(TEFF_IMPL_OPS(reducer), teff_impl_lane, TEFF_IMPL_VECTOR_FEW_LANES);                            \
  earlier_rows                                                                                                         \
  TEFF_IMPL_UNROLL_IN_LAUNCH for (int teff_impl_n = 0; teff_impl_n < most; teff_impl_n++) {                            \
    if (teff_impl_n >= teff_impl_all.count - teff_impl_row) break;                                                     \
    TEFF_IMPL_CALL(kernel, (teff_impl_all.begin + teff_impl_row + teff_impl_n, &teff_impl_lane[teff_impl_n]),          \
                   __VA_ARGS__)                                                                                        \
  }                                                                                                                    \
  teff_impl_vector_few_end(TEFF_IMPL_OPS(reducer), teff_impl_lane, teff_impl_out);

/* Declares teff_impl_row, and leaves it at the items that fill no row. */
#define TEFF_IMPL_WHOLE_ROWS(length, kernel, ...)                                                                      \
  teff_index teff_impl_row = 0;                                                                                        \
  for (; teff_impl_row + length <= teff_impl_all.count; teff_impl_row += length) {                                     \
    const teff_index teff_impl_width = length;                                                                         \
    TEFF_IMPL_TEAM_EACH_ITEM(kernel, (&teff_impl_lane[teff_impl_n]), __VA_ARGS__)                                      \
  }

#define TEFF_IMPL_TEAM_SCAN(...) TEFF_IMPL_SCAN_AT(TEFF_IMPL_MEMBERS, __VA_ARGS__)
#define TEFF_IMPL_VECTOR_SCAN(...) TEFF_IMPL_SCAN_AT(TEFF_IMPL_LANES, __VA_ARGS__)

/* The tile's first value is the fold of the tiles before it, and the items' values follow. */
#define TEFF_IMPL_SCAN_AT(level, team, kernel, reducer, items, ...) __extension__({                                    \
  TEFF_IMPL_TEAM_PROLOGUE(level, team, kernel, reducer, items, (TEFF_IMPL_ANY_INDEX_1, teff_impl_out, true),           \
                          __VA_ARGS__);                                                                                \
  teff_impl_T teff_impl_tile[1 + TEFF_IMPL_TEAM_FEW_LANES], teff_impl_spare;                                           \
  TEFF_IMPL_IDENTITY(reducer)(teff_impl_tile);                                                                         \
  TEFF_IMPL_TEAM_EACH_ROW(TEFF_IMPL_TEAM_FEW_LANES) {                                                                  \
    teff_impl_team_reset(TEFF_IMPL_OPS(reducer), teff_impl_tile + 1, TEFF_IMPL_TEAM_FEW_LANES);                        \
    TEFF_IMPL_TEAM_EACH_ITEM(kernel, (&teff_impl_tile[1 + teff_impl_n], false), __VA_ARGS__)                           \
    teff_impl_team_scan_tile(TEFF_IMPL_OPS(reducer), teff_impl_tile, teff_impl_width, &teff_impl_spare);               \
    TEFF_IMPL_TEAM_EACH_ITEM(kernel, (&teff_impl_tile[teff_impl_n], true), __VA_ARGS__)                                \
    teff_impl_tile[0] = teff_impl_tile[teff_impl_width];                                                               \
  }                                                                                                                    \
  TEFF_IMPL_SHARE(level, teff_impl_tile);                                                                              \
  teff_impl_team_deliver(teff_impl_out, teff_impl_tile, sizeof(teff_impl_T)); })
// clang-format on

#endif
