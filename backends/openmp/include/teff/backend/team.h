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
#define TEFF_IMPL_KIND_TEAMS_WORK(rank, left, ops, ...)                                                                \
  TEFF_IMPL_ROW(0, , NULL, (void)0, __VA_ARGS__)                                                                       \
  teff_impl_visit_teams(teff_impl_given, teff_impl_row, &teff_impl_own)

#define TEFF_IMPL_KIND_LEAGUE_WORK(rank, left, ops, ...)                                                               \
  TEFF_IMPL_ROW(0, , teff_impl_slots, (void)0, __VA_ARGS__)                                                            \
  teff_impl_T teff_impl_value;                                                                                         \
  teff_impl_fold_teams(teff_impl_given, teff_impl_row, &teff_impl_own, ops, &teff_impl_value)

#define TEFF_IMPL_IN_TEAM(kind, level, team, kernel, reducer, items, ...) __extension__({                              \
  (void)teff_impl_team_size(team);                                                                                     \
  const teff_impl_team_items teff_impl_asked = items;                                                                  \
  TEFF_IMPL_TAKE(kind, 1, kernel, reducer, TEFF_IMPL_HEAD(__VA_ARGS__), __VA_ARGS__);                                  \
  TEFF_IMPL_CONSTANT_KERNEL(kernel);                                                                                   \
  TEFF_IMPL_ROW(0, TEFF_IMPL_VECTORIZE, TEFF_IMPL_NTH_SLOT, (void)0, kernel, TEFF_IMPL_LEADING(kind, 1, 0, reducer),   \
                __VA_ARGS__)                                                                                           \
  kind##_AT_##level(TEFF_IMPL_OPS(reducer)); })

#define TEFF_IMPL_KIND_REDUCE_AT_0(ops)                                                                                \
  TEFF_IMPL_LANES_OF(teff_impl_T) teff_impl_T teff_impl_lanes[TEFF_IMPL_TEAM_MOST_LANES(sizeof(teff_impl_T))];         \
  teff_impl_team_fold(teff_impl_asked, teff_impl_row, &teff_impl_packed, ops, teff_impl_lanes, teff_impl_out)

#define TEFF_IMPL_KIND_REDUCE_AT_1(ops)                                                                                \
  TEFF_IMPL_LANES_OF(teff_impl_T) teff_impl_T teff_impl_many[TEFF_IMPL_VECTOR_MANY_LANES];                             \
  teff_impl_T teff_impl_few[TEFF_IMPL_VECTOR_FEW_LANES], teff_impl_lone[TEFF_IMPL_VECTOR_FEW_LANES];                   \
  teff_impl_vector_fold(teff_impl_asked, teff_impl_row, &teff_impl_packed, ops, teff_impl_many, teff_impl_few,         \
                        teff_impl_lone, teff_impl_out)

#define TEFF_IMPL_KIND_SCAN_AT_0(ops) TEFF_IMPL_PREFIXES(TEFF_IMPL_MEMBERS, ops)
#define TEFF_IMPL_KIND_SCAN_AT_1(ops) TEFF_IMPL_PREFIXES(TEFF_IMPL_LANES, ops)
#define TEFF_IMPL_PREFIXES(level, ops)                                                                                 \
  teff_impl_T teff_impl_tile[1 + TEFF_IMPL_TEAM_FEW_LANES], teff_impl_spare;                                           \
  teff_impl_team_prefixes(level, teff_impl_asked, teff_impl_row, &teff_impl_packed, ops, teff_impl_tile,               \
                          &teff_impl_spare, teff_impl_out)
// clang-format on

#endif
