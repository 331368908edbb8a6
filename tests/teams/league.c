/* Reductions over a league, and large scratch: the two things for which a launch of teams borrows memory. */
#include "../core/values.h"
#include "shapes.h"
#include "team_replay.h"

#include <string.h>

SUMS(one_double, double, 1);
SUMS(kilobyte, double, 128);

enum { FIRST = -5 };

/* Only the leader's value counts. */
TEFF_KERNEL void small_team(teff_team team, one_double *acc) {
  one_double_fold(teff_team_index(team), acc);
  if (!teff_team_leader(team)) acc->at[0] += 1e9;
}

TEFF_KERNEL void large_team(teff_team team, kilobyte *acc) { kilobyte_fold(teff_team_index(team), acc); }

static teff_status sum_async(teff_range1 teams, one_double *result) {
  return teff_parallel_teams_reduce_async(small_team, one_double_sum, teams, result);
}

static teff_status sum(teff_range1 teams, one_double *result) {
  return teff_parallel_teams_reduce(small_team, one_double_sum, teams, result);
}

static void check_sum(teff_range1 teams, one_double found) {
  one_double expected;
  replay_league(one_double_ops, teams.begin, teams.end - teams.begin, &expected);
  ck_assert_msg(found.at[0] == expected.at[0], "%d teams", (int)(teams.end - teams.begin));
}

TEST(a_league_follows_its_order) {
  static const teff_index counts[] = {0, 1, 2, 3, 7, 1023, 1024, 1025, 5003, (1 << 21) + 3000};
  one_double found;
  for (int n = 0; n < brief_or_full(9, 10); n++) {
    const teff_range1 teams = teff_with_team_size(teff_range(FIRST, FIRST + counts[n]), 1 + n % 2);
    assert_ok(sum(teams, &found));
    check_sum(teams, found);
    assert_ok(sum(teff_with_dynamic(teams, 1 + 50 * (n % 3)), &found));
    check_sum(teams, found);
  }
  for (int s = 0; s < SHAPES; s++) {
    assert_ok(sum(shaped(teff_range(0, 13), s), &found));
    check_sum(teff_range(0, 13), found);
  }
}

/* A GPU keeps 16384 of these values at once. */
TEST(large_values_are_joined_in_batches) {
  const teff_index count = tiny_or(9, 2 * 16384 + 77);
  kilobyte found, expected;
  assert_ok(teff_parallel_teams_reduce(large_team, kilobyte_sum, teff_with_team_size(teff_range(0, count), 1), &found));
  replay_league(kilobyte_ops, 0, count, &expected);
  ck_assert_mem_eq(&found, &expected, sizeof found);
}

/* The large terms cancel, and would swallow the ones in a rounded sum. */
TEFF_KERNEL void add_exactly(teff_team team, teff_exact_f64 *acc) {
  const teff_index t = teff_team_index(team);
  teff_exact_add(acc, t % 3 == 1 ? 1 : (double)(t % 3 - 1) * 1e200);
}

TEFF_KERNEL void add_index(teff_team team, long long *acc) { *acc += teff_team_index(team); }

TEST(built_in_reducers_work) {
  teff_exact_f64 exact;
  long long total = 0;
  assert_ok(teff_parallel_teams_reduce(add_exactly, teff_sum_exact_f64, teff_range(0, 33), &exact));
  assert_ok(teff_parallel_teams_reduce(add_index, teff_sum(long long), teff_range(1, 101), &total));
  ck_assert(teff_exact_round(&exact) == 11 && total == 5050);
}

/* Members read what others wrote, in both pieces of scratch. The value is the number of teams. */
TEFF_KERNEL void use_scratch(teff_team team, int64_t *teams, teff_index small_bytes, teff_index large_bytes) {
  const teff_index t = teff_team_index(team), step = large_bytes / 64 + 1, marks = (large_bytes - 1) / step + 1;
  uint8_t *const small = (uint8_t *)teff_team_scratch(team), *const large = (uint8_t *)teff_team_large_scratch(team);
  REQUIRE((uintptr_t)large % 16 == 0);
  if (teff_team_leader(team)) small[0] = small[small_bytes - 1] = (uint8_t)~t;
  TEFF_TEAM_FOR(team, i, 0, marks) if (teff_vector_leader(team)) large[large_bytes - 1 - i * step] = (uint8_t)(t + i);
  teff_team_barrier(team);
  TEFF_TEAM_FOR(team, i, 1 - marks, 1) REQUIRE(large[large_bytes - 1 + i * step] == (uint8_t)(t - i));
  REQUIRE(small[0] == (uint8_t)~t && small[small_bytes - 1] == (uint8_t)~t);
  *teams += 1;
}

static teff_status count_teams(teff_range1 teams, size_t small, size_t large, int64_t *count) {
  teams = teff_with_large_scratch(teff_with_scratch(teams, small), large);
  return teff_parallel_teams_reduce_async(use_scratch, teff_sum_i64, teams, count, (teff_index)small,
                                          (teff_index)large);
}

static void check_count(const int64_t *device, int64_t expected) {
  int64_t count = 0;
  assert_ok(teff_copy(&count, device, sizeof count));
  ck_assert_int_eq(count, expected);
}

TEFF_KERNEL void only_scratch(teff_team team, teff_index bytes) {
  int64_t unused = 0;
  use_scratch(team, &unused, 1, bytes);
}

TEST(large_scratch_is_a_teams_own) {
  int64_t *const count = TEFF_NEW(int64_t, 1, TEFF_DEVICE);
  for (int s = 0; s < SHAPES; s++) {
    const size_t sizes[][2] = {{3, 61}, {100, 45001}, {teff_team_scratch_max(), 300007}};
    for (int n = 0; n < 3; n++) {
      assert_ok(count_teams(shaped(teff_range(0, 6), s), sizes[n][0], sizes[n][1], count));
      check_count(count, 6);
    }
  }
  assert_ok(teff_free(count));
}

/* The checked build poisons every team's. */
#ifdef TEFF_CHECKED
enum { HUNGRY_TEAMS = 150 };
#else
enum { HUNGRY_TEAMS = 200000 };
#endif

TEST(large_scratch_need_not_fit_for_the_whole_league) {
  const teff_range1 teams = teff_with_team_size(teff_range(0, brief_or_full(150, HUNGRY_TEAMS)), 256);
  assert_ok(teff_parallel_teams(only_scratch, teff_with_large_scratch(teff_with_scratch(teams, 1), 1 << 20), 1 << 20));
  assert_ok(teff_fence());
}

/* The second recording needs more memory than the first, and the plain launch then moves the stream's again. */
TEST(a_graph_keeps_its_memory) {
  teff_graph *graph = NULL;
  teff_stream *const stream = new_stream();
  int64_t *const count = TEFF_NEW(int64_t, 2, TEFF_DEVICE);
  one_double *const total = TEFF_NEW(one_double, 1, TEFF_DEVICE), found;
  for (teff_index teams = 3; teams < 20; teams += 9) {
    const teff_range1 few = teff_on(teff_range(0, teams), stream);
    const teff_range1 many = teff_with_dynamic(teff_with_team_size(teff_on(teff_range(0, 200 * teams), stream), 1), 9);
    assert_ok(teff_graph_begin_again(stream, graph));
    assert_ok(count_teams(few, teff_team_scratch_max(), 100000, count));
    assert_ok(sum_async(many, total));
    assert_ok(teff_graph_end(stream, &graph));
    for (int run = 0; run < 2; run++) {
      assert_ok(teff_fill_async(count, 0, 1, stream));
      assert_ok(teff_fill_async(total->at, 0, 1, stream));
      assert_ok(teff_graph_launch(graph, stream));
      assert_ok(count_teams(few, 1, 300000, count + 1));
      assert_ok(teff_stream_fence(stream));
      check_count(count, teams);
      assert_ok(teff_copy(&found, total, sizeof found));
      check_sum(many, found);
    }
  }
  assert_ok(teff_graph_destroy(graph));
  assert_ok(teff_stream_destroy(stream));
  assert_ok(teff_free(count));
  assert_ok(teff_free(total));
}

/* A device source cannot call the vendor's runtime. */
#if !defined(TEFF_BACKEND_OPENMP) && defined(__cplusplus)
#define GPU(name) TEFF_IMPL_VENDOR(name)

TEST(a_users_graph_captures_a_league) {
  int64_t *const count = TEFF_NEW(int64_t, 1, TEFF_DEVICE);
  const size_t small = teff_team_scratch_max();
  const GPU(Stream_t) native = (GPU(Stream_t))teff_stream_native(NULL);
  one_double found;
  GPU(Graph_t) graph;
  GPU(GraphExec_t) ready;
  ck_assert_int_eq(GPU(StreamBeginCapture)(native, GPU(StreamCaptureModeGlobal)), 0);
  assert_error(sum(teff_range(0, 3), &found), TEFF_ERROR_ARGUMENT, "a graph is capturing the stream");
  assert_ok(count_teams(teff_range(0, 7), small, 100000, count));
  ck_assert_int_eq(GPU(StreamEndCapture)(native, &graph), 0);
  ck_assert_int_eq(GPU(GraphInstantiateWithFlags)(&ready, graph, 0), 0);
  for (int run = 0; run < 2; run++) {
    assert_ok(teff_fill(count, 0, 1));
    ck_assert_int_eq(GPU(GraphLaunch)(ready, native), 0);
    check_count(count, 7);
  }
  ck_assert_int_eq(GPU(GraphExecDestroy)(ready), 0);
  ck_assert_int_eq(GPU(GraphDestroy)(graph), 0);
  assert_ok(teff_free(count));
}
#endif

TEST(errors_name_the_call) {
  one_double found;
  assert_error(sum(teff_range(0, 3), NULL), TEFF_ERROR_ARGUMENT,
               "teff_parallel_teams_reduce(small_team): the result's pointer is NULL");
  assert_error(sum(teff_with_large_scratch(teff_range(0, 3), SIZE_MAX), &found), TEFF_ERROR_ARGUMENT,
               "18446744073709551615 bytes of large scratch a team are over the limit of 2^40");

  teff_graph *graph = NULL;
  teff_stream *const stream = new_stream();
  const teff_range1 teams = teff_on(teff_range(0, 3), stream);
  assert_ok(teff_graph_begin(stream));
  assert_error(sum(teams, &found), TEFF_ERROR_ARGUMENT, "use its _async form");
  assert_error(sum_async(teams, NULL), TEFF_ERROR_ARGUMENT, "teff_parallel_teams_reduce_async(small_team): the result");
  assert_error(sum_async(teff_with_vector_length(teams, 64), &found), TEFF_ERROR_ARGUMENT, "a vector length of 64");
  (void)teff_graph_end(stream, &graph);
  assert_ok(teff_graph_destroy(graph));
  assert_ok(teff_stream_destroy(stream));
}
