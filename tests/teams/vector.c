/* The third level: its orders, and what teams do when a member has several lanes. */
#include "../core/values.h"
#include "shapes.h"
#include "team_replay.h"

#include <string.h>

SUMS(one_double, double, 1);
SUMS(large, float, 75);

/* Neighbouring members differ in their counts, and so in how often they meet their own lanes. */
TEFF_CONSTANT teff_index counts[] = {27, 0, 129, 7, 1, 128, 8, 100, 9, 33, 3, 263, 32, 255, 15};
enum { ROWS = sizeof counts / sizeof *counts, ROW_OUTPUTS = 2 + 263 };

TEFF_FUNCTION teff_range1 items_of(teff_index i) { return teff_range(500 - 99 * i, 500 - 99 * i + counts[i]); }

/* A row's output is its reduction, its prefixes and its total. */
static void check_order(replay_ops ops, teff_status (*launch)(teff_range1, void *)) {
  const size_t row_bytes = ROW_OUTPUTS * ops.size;
  char *const expected = TEFF_NEW(char, (teff_index)(ROWS * row_bytes), TEFF_HOST);
  for (teff_index i = 0; i < ROWS; i++) {
    char *const own = expected + (size_t)i * row_bytes;
    replay_vector_reduce(ops, items_of(i).begin, counts[i], own);
    replay_team_scan(ops, items_of(i).begin, counts[i], own + ops.size);
  }
  for (int s = 0; s<SHAPES; s += ops.size> 8 ? 3 : 1) {
    char *const device = TEFF_NEW(char, (teff_index)(ROWS * row_bytes), TEFF_DEVICE);
    assert_ok(launch(shaped(teff_range(0, 2), s), device));
    char *const found = (char *)download(device, ROWS * row_bytes);
    for (size_t i = 0; i < ROWS; i++)
      ck_assert_msg(!memcmp(found + i * row_bytes, expected + i * row_bytes, row_bytes), "shape %d, row %zu", s, i);
    assert_ok(teff_free(found));
    assert_ok(teff_free(device));
  }
  assert_ok(teff_free(expected));
}

/* The lane that writes the results changes from row to row. */
#define ORDER_TEST(name)                                                                                  \
  TEFF_KERNEL void name##_prefix(teff_index i, name *acc, bool final, name *out, teff_index begin) {      \
    if (final) out[i - begin] = *acc;                                                                     \
    name##_fold(i, acc);                                                                                  \
  }                                                                                                       \
  TEFF_KERNEL void name##_kernel(teff_team team, name *all) {                                             \
    TEFF_TEAM_FOR(team, i, 9 * teff_team_index(team), teff_team_index(team) ? (int)ROWS : 9) {            \
      const bool writes = teff_vector_lane(team) == (31 - i) % teff_vector_length(team);                  \
      name *const out = all + i * ROW_OUTPUTS, value;                                                     \
      teff_vector_reduce(team, name##_fold, name##_sum, items_of(i), &value);                             \
      if (writes) out[0] = value;                                                                         \
      teff_vector_scan(team, name##_prefix, name##_sum, items_of(i), &value, out + 1, items_of(i).begin); \
      if (writes) out[1 + counts[i]] = value;                                                             \
    }                                                                                                     \
  }                                                                                                       \
  static teff_status name##_launch(teff_range1 teams, void *out) {                                        \
    return teff_parallel_teams(name##_kernel, teams, (name *)out);                                        \
  }                                                                                                       \
  TEST(name##_follows_the_orders) { check_order(name##_ops, name##_launch); }

ORDER_TEST(one_double)
ORDER_TEST(large)

/* A team's item is a row, whose value is a vector reduction. */
TEFF_KERNEL void fold_row(teff_index i, one_double *acc, teff_team team) {
  one_double row;
  teff_vector_reduce(team, one_double_fold, one_double_sum, items_of(i % ROWS), &row);
  one_double_add(acc, &row);
}

static void replay_row(int64_t i, void *acc) {
  one_double row;
  replay_vector_reduce(one_double_ops, items_of(i % ROWS).begin, counts[i % ROWS], &row);
  one_double_add((one_double *)acc, &row);
}

TEFF_KERNEL void nest(teff_team team, teff_index rows, double expected) {
  one_double sum;
  teff_team_reduce(team, fold_row, one_double_sum, teff_range(0, rows), &sum, team);
  REQUIRE(sum.at[0] == expected);
}

TEST(a_vector_reduction_nests_in_a_teams) {
  replay_ops ops = one_double_ops;
  ops.fold = replay_row;
  for (teff_index rows = 21; rows < 300; rows += 250) {
    one_double expected;
    replay_team_reduce(ops, 0, rows, &expected);
    for (int s = 0; s < SHAPES; s++)
      assert_ok(teff_parallel_teams(nest, shaped(teff_range(0, 2), s), rows, expected.at[0]));
  }
  assert_ok(teff_fence());
}

enum { WIDTH = 37, HEIGHT = 11 };

typedef struct {
  teff_exact_f64 exact;
  int32_t leaders, members, cells, draws[HEIGHT], grid[HEIGHT][WIDTH];
} board;

TEFF_KERNEL void count_cell(teff_index j, int32_t *sum, teff_team team, board *b, teff_index i) {
  teff_team_add(team, &b->cells, 100);
  *sum += b->grid[i][WIDTH - 1 - j];
}

TEFF_KERNEL void leave_early(teff_team team) { TEFF_VECTOR_FOR(team, j, 0, 64) return; }

/* A tally counts once for a member, and once for each index of a vector loop or reduction. */
TEFF_KERNEL void tally(teff_team team) {
  board *const b = (board *)teff_team_scratch(team);
  if (teff_team_leader(team)) memset(b, 0, sizeof *b);
  teff_team_barrier(team);
  if (teff_team_leader(team)) teff_atomic_add(&b->leaders, 1);
  TEFF_TEAM_FOR(team, i, 0, HEIGHT) {
    int32_t evaluated = 0, sum;
    leave_early(team);
    teff_team_add(team, &b->members, ++evaluated);
    teff_team_exact_add(team, &b->exact, 1000);
    if (teff_vector_leader(team)) b->draws[i] += 1;
    TEFF_VECTOR_FOR(team, j, -3, WIDTH - 3) {
      b->grid[i][j + 3] += (int32_t)(j + 3);
      teff_team_add(team, &b->cells, 1);
      teff_team_exact_add(team, &b->exact, 1);
    }
    teff_vector_barrier(team);
    teff_vector_reduce(team, count_cell, teff_sum_i32, teff_range(0, WIDTH), &sum, team, b, i);
    REQUIRE(evaluated == 1 && b->draws[i] == 1 && sum == WIDTH * (WIDTH - 1) / 2);
  }
  teff_team_barrier(team);
  REQUIRE(b->leaders == 1 && b->members == HEIGHT && b->cells == 101 * HEIGHT * WIDTH);
  if (teff_team_leader(team)) REQUIRE(teff_exact_round(&b->exact) == HEIGHT * (1000 + WIDTH));
}

TEST(loops_and_tallies_count_each_index_once) {
  for (int s = 0; s < SHAPES; s++)
    assert_ok(teff_parallel_teams(tally, teff_with_scratch(shaped(teff_range(0, 5), s), sizeof(board))));
  assert_ok(teff_fence());
}

typedef struct {
  uint8_t at[7];
} odd_bytes;

TEFF_KERNEL void broadcast(teff_team team, teff_index extra_rank, teff_index extra_lane) {
  const teff_index t = teff_team_index(team), rank = teff_team_rank(team), lane = teff_vector_lane(team);
  const teff_index from_rank = (1023 - t) % teff_team_size(team), from_lane = (31 - t) % teff_vector_length(team);
  odd_bytes odd = {{(uint8_t)lane, 1, 2, 3, 4, (uint8_t)rank, (uint8_t)(lane + 9)}};
  for (teff_index n = 0; n <= rank % 3; n++) teff_vector_broadcast(team, &odd, from_lane + extra_lane);
  REQUIRE(odd.at[0] == from_lane && odd.at[5] == (uint8_t)rank && odd.at[6] == from_lane + 9);
  double value = (double)(t * 1000 + rank);
  teff_team_broadcast(team, &value, from_rank + extra_rank);
  REQUIRE(value == (double)(t * 1000 + from_rank));
}

TEST(broadcasts_come_from_the_named_source) {
  for (int s = 0; s < SHAPES; s++) assert_ok(teff_parallel_teams(broadcast, shaped(teff_range(0, 5), s), 0, 0));
  assert_ok(teff_fence());
}

static teff_status broadcast_and_wait(teff_range1 teams, teff_index extra_rank, teff_index extra_lane) {
  const teff_status status = teff_parallel_teams(broadcast, teams, extra_rank, extra_lane);
  return status ? status : teff_fence();
}

TEST(errors_name_the_kernel_and_the_numbers) {
  const teff_range1 team = teff_with_team_size(teff_range(0, 1), 1);
  assert_error(broadcast_and_wait(teff_with_vector_length(team, 0), 0, 0), TEFF_ERROR_ARGUMENT,
               "teff_parallel_teams(broadcast): a vector length of 0 is outside 1 to 32");
  assert_error(broadcast_and_wait(teff_with_vector_length(team, 33), 0, 0), TEFF_ERROR_ARGUMENT, "length of 33");
  assert_error(broadcast_and_wait(team, 1, 0), TEFF_ERROR_KERNEL,
               "broadcast failed: teff_team_broadcast's source is not a member of the team: 1");
  assert_error(broadcast_and_wait(team, 0, -1), TEFF_ERROR_KERNEL, "source is not a lane of the member: -1");
}

#if defined(TEFF_CHECKED) && defined(TEFF_BACKEND_OPENMP)
TEFF_KERNEL void meet_lanes(teff_index j, int32_t *sum, teff_team team) {
  teff_vector_barrier(team);
  *sum += (int32_t)j;
}

TEFF_KERNEL void misuse(teff_team team, int how) {
  int32_t sum = 0;
  if (how == 0 && teff_vector_leader(team)) teff_vector_barrier(team);
  if (how == 1 && teff_team_leader(team)) TEFF_VECTOR_FOR(team, j, 0, 4) sum++;
  if (how == 2) teff_vector_reduce(team, meet_lanes, teff_sum_i32, teff_range(0, 4), &sum, team);
  if (how == 3) TEFF_VECTOR_FOR(team, j, 0, 4) teff_team_barrier(team);
}

TEST(the_checked_build_catches_misuse) {
  static const char *const complaints[] = {"only some of a member's lanes reach a vector barrier",
                                           "lanes do not all make the same vector loops", "is inside a vector loop",
                                           "is inside a vector loop"};
  for (int n = 0; n < 8; n++) {
    const teff_status status = teff_parallel_teams(misuse, teff_with_vector_length(teff_range(n, n + 1), 8), n / 2);
    assert_error(status ? status : teff_fence(), TEFF_ERROR_KERNEL, complaints[n / 2]);
  }
}

/* More than a pair of lanes can log. */
TEFF_KERNEL void many_reductions(teff_team team, double expected) {
  for (int n = 0; n < 5000; n++) {
    one_double sum;
    teff_vector_reduce(team, one_double_fold, one_double_sum, items_of(3), &sum);
    REQUIRE(sum.at[0] == expected);
  }
}

TEST(the_checked_build_passes_long_turns) {
  one_double expected;
  replay_vector_reduce(one_double_ops, items_of(3).begin, counts[3], &expected);
  assert_ok(teff_parallel_teams(many_reductions, teff_with_vector_length(teff_range(0, 3), 2), expected.at[0]));
  assert_ok(teff_fence());
}
#endif
