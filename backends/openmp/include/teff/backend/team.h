/* Teams on OpenMP, where a team is one thread. As in the launches, the macros only capture. */
#ifndef TEFF_BACKEND_TEAM_H
#define TEFF_BACKEND_TEAM_H

/* What these headers take from C, such as compound literals, C++ compilers accept with a warning. */
#ifdef __cplusplus
#pragma GCC system_header
#endif

#include <teff/core/launch.h>
#include <teff/openmp/loops/league.h>
#include <teff/openmp/loops/team.h>

#ifndef TEFF_CHECKED
#include <teff/core/team_of_one.h>
#endif

#ifdef TEFF_IMPL_HIDES_MACROS
#pragma GCC system_header
#endif

// clang-format off
#define TEFF_IMPL_TEAMS(call, name, kernel, ...) __extension__({                                                       \
  const teff_range1 teff_impl_ranges[1] = {TEFF_IMPL_RANGE(TEFF_IMPL_HEAD(__VA_ARGS__))};                              \
  TEFF_IMPL_NO_RESULT;                                                                                                 \
  TEFF_IMPL_TAKE(kernel, (TEFF_IMPL_ANY_TEAM), __VA_ARGS__);                                                           \
  TEFF_IMPL_RECORD(TEFF_IMPL_KIND_TEAMS, call, name, 1, false, TEFF_IMPL_NO_OPS, (                                     \
    TEFF_IMPL_ROW_OF(kernel, TEFF_IMPL_LEADING_TEAM, TEFF_IMPL_ONE_SLOT, __VA_ARGS__)                                  \
    teff_impl_visit_teams(teff_impl_given, teff_impl_row, &teff_impl_own)), __VA_ARGS__);                              \
  teff_impl_set_off(&teff_impl_this, NULL); })

#define TEFF_IMPL_LEAGUE(call, name, kernel, reducer, wait, range, ...) __extension__({                                \
  const teff_range1 teff_impl_ranges[1] = {range};                                                                     \
  TEFF_IMPL_RESULT(reducer, TEFF_IMPL_HEAD(__VA_ARGS__));                                                              \
  TEFF_IMPL_TAKE(kernel, (TEFF_IMPL_ANY_TEAM, teff_impl_out), __VA_ARGS__);                                            \
  TEFF_IMPL_RECORD(TEFF_IMPL_KIND_LEAGUE, call, name, 1, wait, (NULL, TEFF_IMPL_OPS_INITIALISER(reducer)), (           \
    TEFF_IMPL_ROW_OF(kernel, TEFF_IMPL_LEADING_LEAGUE, TEFF_IMPL_ONE_SLOT, __VA_ARGS__)                                \
    teff_impl_T teff_impl_value;                                                                                       \
    teff_impl_fold_teams(teff_impl_given, teff_impl_row, &teff_impl_own, TEFF_IMPL_OPS(reducer), &teff_impl_value)),   \
                   __VA_ARGS__);                                                                                       \
  teff_impl_set_off(&teff_impl_this, NULL); })

#define TEFF_IMPL_IN_TEAM(team, kernel, reducer, items, sample, leading, ...)                                          \
  (void)teff_impl_team_size(team);                                                                                     \
  const teff_impl_team_items teff_impl_asked = items;                                                                  \
  TEFF_IMPL_RESULT(reducer, TEFF_IMPL_HEAD(__VA_ARGS__));                                                              \
  TEFF_IMPL_TAKE(kernel, sample, __VA_ARGS__);                                                                         \
  TEFF_IMPL_ROW_OF(kernel, leading, TEFF_IMPL_IN_PLACE, __VA_ARGS__)
#define TEFF_IMPL_REDUCE_IN_TEAM(team, kernel, reducer, items, ...)                                                    \
  TEFF_IMPL_IN_TEAM(team, kernel, reducer, items, (TEFF_IMPL_ANY_INDEX_1, teff_impl_out),                              \
                    (*teff_impl_at, TEFF_IMPL_ACC), __VA_ARGS__)

#define TEFF_IMPL_TEAM_REDUCE(team, kernel, reducer, items, ...) __extension__({                                       \
  TEFF_IMPL_REDUCE_IN_TEAM(team, kernel, reducer, items, __VA_ARGS__)                                                  \
  TEFF_IMPL_LANES_OF(teff_impl_T) teff_impl_T teff_impl_lanes[TEFF_IMPL_TEAM_MOST_LANES(sizeof(teff_impl_T))];         \
  teff_impl_team_fold(teff_impl_asked, teff_impl_row, &teff_impl_packed, TEFF_IMPL_OPS(reducer), teff_impl_lanes,      \
                      teff_impl_out); })

#define TEFF_IMPL_VECTOR_REDUCE(team, kernel, reducer, items, ...) __extension__({                                     \
  TEFF_IMPL_REDUCE_IN_TEAM(team, kernel, reducer, items, __VA_ARGS__)                                                  \
  TEFF_IMPL_LANES_OF(teff_impl_T) teff_impl_T teff_impl_many[TEFF_IMPL_VECTOR_MANY_LANES];                             \
  teff_impl_T teff_impl_few[TEFF_IMPL_VECTOR_FEW_LANES], teff_impl_lone[TEFF_IMPL_VECTOR_FEW_LANES];                   \
  teff_impl_vector_fold(teff_impl_asked, teff_impl_row, &teff_impl_packed, TEFF_IMPL_OPS(reducer), teff_impl_many,     \
                        teff_impl_few, teff_impl_lone, teff_impl_out); })

#define TEFF_IMPL_TEAM_SCAN(...) TEFF_IMPL_SCAN_AT(TEFF_IMPL_MEMBERS, __VA_ARGS__)
#define TEFF_IMPL_VECTOR_SCAN(...) TEFF_IMPL_SCAN_AT(TEFF_IMPL_LANES, __VA_ARGS__)
#define TEFF_IMPL_SCAN_AT(level, team, kernel, reducer, items, ...) __extension__({                                    \
  TEFF_IMPL_IN_TEAM(team, kernel, reducer, items, (TEFF_IMPL_ANY_INDEX_1, teff_impl_out, true),                        \
                    TEFF_IMPL_LEADING_SCAN, __VA_ARGS__)                                                               \
  teff_impl_T teff_impl_tile[1 + TEFF_IMPL_TEAM_FEW_LANES], teff_impl_spare;                                           \
  teff_impl_team_prefixes(level, teff_impl_asked, teff_impl_row, &teff_impl_packed, TEFF_IMPL_OPS(reducer),            \
                          teff_impl_tile, &teff_impl_spare, teff_impl_out); })
// clang-format on

#endif
