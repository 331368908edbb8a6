/* Team reductions and scans give the bits of the documented orders, whatever the team's size and vector length. */
#include "../core/affine.h"
#include "../core/values.h"
#include "shapes.h"
#include "sizes.h"
#include "team_replay.h"

#include <string.h>

SUMS(one_double, double, 1);
SUMS(three_floats, float, 3);
SUMS(four_doubles, double, 4);
SUMS(nine_floats, float, 9);
SUMS(kilobyte, double, 128);
REPLAY_OPS(affine);

/* Neighbouring teams differ in their counts, and those at -1 leave at once. */
TEFF_CONSTANT teff_index counts[] = {27, 0,  257, 1, -1, 32, 2,  256, 33,  -1, 3,   1025, 31, 5,   255,
                                     64, 17, 513, 8, 65, -1, -1, 100, 300, 4,  512, 16,   7,  2100};
enum { TEAMS = sizeof counts / sizeof *counts };

TEFF_FUNCTION teff_range1 items_of(teff_index t) { return teff_range(1000 - 99 * t, 1000 - 99 * t + counts[t]); }

/* Each team's output is its reduction, its prefixes and its total. */
TEFF_FUNCTION teff_index output_of(teff_index t) {
  teff_index place = 0;
  while (t--) place += counts[t] + 2;
  return place;
}

/* The shapes are dealt out among the types, and the slowest gets only a team whose values overflow its exchange. */
static bool has_lanes_in_brief(replay_ops ops, int s) {
  const teff_index *const shape = shapes[s - TEAM_SIZES];
  return ops.size > 64 ? shape[0] == 16 : ops.size <= 8 || s % 2 == (ops.size > 12);
}

static void check_order(replay_ops ops, teff_status (*launch)(teff_range1, void *)) {
  const size_t bytes = (size_t)output_of(TEAMS) * ops.size;
  char *const expected = TEFF_NEW(char, (teff_index)bytes, TEFF_HOST);
  for (teff_index t = 0; t < TEAMS; t++) {
    if (counts[t] < 0) continue;
    char *const own = expected + (size_t)output_of(t) * ops.size;
    replay_team_reduce(ops, items_of(t).begin, counts[t], own);
    replay_team_scan(ops, items_of(t).begin, counts[t], own + ops.size);
  }
  for (int s = 0; s < TEAM_SIZES + SHAPES; s++) {
    const teff_range1 teams =
        s < TEAM_SIZES ? sized(teff_range(0, TEAMS), s) : shaped(teff_range(0, TEAMS), s - TEAM_SIZES);
    const teff_index size = s < TEAM_SIZES ? team_sizes[s] : shapes[s - TEAM_SIZES][0];
    if (s >= TEAM_SIZES && (shapes[s - TEAM_SIZES][1] == 1 || (is_brief() && !has_lanes_in_brief(ops, s)))) continue;
    if (is_tiny() && ops.size > 64 && size != 4 && size != 64) continue;
    char *const device = TEFF_NEW(char, (teff_index)bytes, TEFF_DEVICE);
    assert_ok(launch(teams, device));
    char *const found = (char *)download(device, bytes);
    for (teff_index t = 0; t < TEAMS; t++)
      for (teff_index n = 0; n < counts[t] + 2; n++) {
        const size_t at = (size_t)(output_of(t) + n) * ops.size;
        if (memcmp(found + at, expected + at, ops.size) != 0)
          ck_abort_msg("shape %d, %d items: output %d differs", s, (int)counts[t], (int)n);
      }
    assert_ok(teff_free(found));
    assert_ok(teff_free(device));
  }
  assert_ok(teff_free(expected));
}

/* The thread that writes the results changes from team to team. */
TEFF_KERNEL bool is_writer(teff_team team) {
  const int pick = (int)(scramble((uint64_t)teff_team_index(team)) % 65536);
  return teff_team_rank(team) == pick % teff_team_size(team) &&
         teff_vector_lane(team) == pick / 1024 % teff_vector_length(team);
}

#define ORDER_TEST(name)                                                                                             \
  TEFF_KERNEL void name##_prefix(teff_index i, name *acc, bool final, teff_team team, name *out, teff_index begin) { \
    if (final && teff_vector_leader(team)) out[i - begin] = *acc;                                                    \
    name##_fold(i, acc);                                                                                             \
  }                                                                                                                  \
  TEFF_KERNEL void name##_kernel(teff_team team, name *all) {                                                        \
    const teff_index t = teff_team_index(team);                                                                      \
    if (counts[t] < 0) return;                                                                                       \
    const bool writes = is_writer(team);                                                                             \
    name *const out = all + output_of(t), value;                                                                     \
    teff_team_reduce(team, name##_fold, name##_sum, items_of(t), &value);                                            \
    if (writes) out[0] = value;                                                                                      \
    teff_team_scan(team, name##_prefix, name##_sum, items_of(t), &value, team, out + 1, items_of(t).begin);          \
    if (writes) out[1 + counts[t]] = value;                                                                          \
  }                                                                                                                  \
  static teff_status name##_launch(teff_range1 teams, void *out) {                                                   \
    return teff_parallel_teams(name##_kernel, teams, (name *)out);                                                   \
  }                                                                                                                  \
  TEST(name##_follows_the_orders) { check_order(name##_ops, name##_launch); }

ORDER_TEST(affine)
ORDER_TEST(one_double)
ORDER_TEST(three_floats)
ORDER_TEST(four_doubles)
ORDER_TEST(nine_floats)
ORDER_TEST(kilobyte)
