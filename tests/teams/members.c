/* Launching teams: members, shared loops, scratch, barriers, the built-in reducers, and errors. */
#include "sizes.h"

#include <string.h>

/* Kernels check for themselves, and the next wait reports the line. */
#define REQUIRE(condition) ((condition) ? (void)0 : teff_kernel_fail("a check is false, in line", __LINE__))

enum { FIRST = -5, TEAMS = 70 };

typedef struct {
  int32_t members, ranks, leaders, size;
} roll;

TEFF_KERNEL void call_roll(teff_team team, roll *rolls) {
  roll *const own = &rolls[teff_team_index(team) - FIRST];
  teff_atomic_add(&own->members, 1);
  teff_atomic_add(&own->ranks, teff_team_rank(team));
  if (teff_team_leader(team)) {
    teff_atomic_add(&own->leaders, 1 + teff_team_rank(team));
    own->size = teff_team_size(team);
  }
}

/* Gives the teams' size. */
static int check_roll(teff_range1 teams) {
  const teff_index count = teams.end - FIRST;
  roll *const device = TEFF_NEW(roll, count + 1, TEFF_DEVICE);
  assert_ok(teff_parallel_teams(call_roll, teams, device));
  assert_ok(teff_stream_fence(teams.stream));
  roll *const found = (roll *)download(device, (size_t)(count + 1) * sizeof(roll));
  const int size = found[0].size;
  const roll expected = {size, size * (size - 1) / 2, 1, size};
  for (teff_index t = 0; t < count; t++)
    if (memcmp(&found[t], &expected, sizeof expected) != 0) ck_abort_msg("team %d, of %d members", (int)t, size);
  ck_assert_int_eq(found[count].members, 0);
  assert_ok(teff_free(found));
  assert_ok(teff_free(device));
  return size;
}

TEST(each_index_has_one_whole_team) {
  const teff_device_properties device = device_info();
  for (int s = 0; s < TEAM_SIZES; s++) {
    const teff_range1 teams = sized(teff_range(FIRST, FIRST + TEAMS), s);
    const int size = check_roll(teams);
    ck_assert_int_eq(size & (size - 1), 0);
    const teff_index wanted = team_sizes[s] < 512 ? team_sizes[s] : 512;
    if (device.max_block_threads > 1 && wanted) ck_assert(size >= wanted && size < 2 * wanted);
    ck_assert_int_eq(check_roll(teff_with_dynamic(teff_with_block(teams, 100), 3)), size);
  }
  ck_assert_int_eq(check_roll(teff_range(FIRST, FIRST)), 0);
}

TEST(teams_run_on_a_stream_and_past_one_grid) {
  teff_stream *const stream = new_stream();
  check_roll(teff_on(teff_with_block(teff_with_team_size(teff_range(FIRST, tiny_or(1000, 1 << 21)), 2), 2), stream));
  assert_ok(teff_stream_destroy(stream));
}

/* Turns an array round a number of times that differs between neighbouring teams, so that each round reads what other
   members wrote, and a reduction in between must leave the scratch alone. */
TEFF_KERNEL void add_byte(teff_index i, uint64_t *sum, const uint8_t *bytes) { *sum += bytes[i]; }

TEFF_KERNEL void turn_round(teff_team team, teff_index bytes) {
  const teff_index t = teff_team_index(team), half = bytes / 2;
  const uint64_t seed = (uint64_t)t << 20;
  uint8_t *const scratch = (uint8_t *)teff_team_scratch(team);
  REQUIRE((uintptr_t)scratch % 16 == 0);
  if (t % 7 == 3) return;
  TEFF_TEAM_FOR(team, i, 0, bytes) scratch[i] = (uint8_t)scramble(seed + (uint64_t)i);
  for (teff_index round = 0; round < 2 * (t % 3) + 1; round++) {
    teff_team_barrier(team);
    uint64_t before, after;
    teff_team_reduce(team, add_byte, teff_sum_u64, teff_range(0, bytes), &before, scratch);
    teff_team_barrier(team);
    TEFF_TEAM_FOR(team, i, -half, 0) {
      const uint8_t low = scratch[-1 - i];
      scratch[-1 - i] = scratch[bytes + i];
      scratch[bytes + i] = low;
    }
    teff_team_barrier(team);
    teff_team_reduce(team, add_byte, teff_sum_u64, teff_range(0, bytes), &after, scratch);
    REQUIRE(after == before);
  }
  TEFF_TEAM_FOR(team, i, 0, bytes) REQUIRE(scratch[i] == (uint8_t)scramble(seed + (uint64_t)(bytes - 1 - i)));
}

TEST(scratch_is_a_teams_own_and_barriers_order_it) {
  ck_assert_uint_ge(teff_team_scratch_max(), 32768);
  const size_t amounts[] = {1, 201, 5003, teff_team_scratch_max()};
  for (int s = 0; s < TEAM_SIZES; s++)
    for (int a = 0; a < (team_sizes[s] ? tiny_or(2, 4) : 4); a++) {
      const teff_index count = a < 2 ? tiny_or(9, TEAMS) : tiny_or(2, 9);
      const teff_range1 teams = teff_with_scratch(sized(teff_range(0, count), s), amounts[a]);
      assert_ok(teff_parallel_teams(turn_round, teams, (teff_index)amounts[a]));
      assert_ok(teff_fence());
    }
}

TEFF_FUNCTION double item(teff_index i) { return (double)(scramble((uint64_t)i) % 50); }
TEFF_KERNEL void lowest(teff_index i, teff_loc_f64 *acc) { teff_minloc_f64_update(acc, item(i), i); }

TEFF_KERNEL void add_and_count(teff_index i, int32_t *sum, int32_t *calls) {
  *sum += (int32_t)i + 1;
  calls[i] += 1;
}

/* Terms near the sum's last bit, whose prefixes a careless bracketing would make fall. */
TEFF_KERNEL void rise(teff_index i, float *sum, bool final, float *prefixes, int32_t *calls) {
  if (final) prefixes[i] = *sum, calls[i] += 2;
  *sum += i % 29 ? (float)item(i) * 3e-9f : 1.0f;
}

TEFF_KERNEL void fold_built_ins(teff_team team, int32_t most) {
  const teff_index n = most - teff_team_index(team);
  int32_t *const calls = (int32_t *)teff_team_scratch(team), sum;
  float *const prefixes = (float *)(calls + n);
  teff_loc_f64 found, least = {item(0), 0};
  teff_team_reduce(team, lowest, teff_minloc_f64, teff_range(0, n), &found);
  for (teff_index i = 1; i < n; i++)
    if (item(i) < least.value) least.value = item(i), least.index = i;
  REQUIRE(found.value == least.value && found.index == least.index);

  TEFF_TEAM_FOR(team, i, 0, n) calls[i] = 0;
  teff_team_barrier(team);
  teff_team_reduce(team, add_and_count, teff_sum_i32, teff_range(0, n), &sum, calls);
  REQUIRE(sum == n * (n + 1) / 2);
  teff_team_barrier(team);
  teff_team_scan(team, rise, teff_sum_f32, teff_range(0, n), NULL, prefixes, calls);
  teff_team_barrier(team);
  TEFF_TEAM_FOR(team, i, 0, n) REQUIRE(calls[i] == 3 && (i ? prefixes[i] >= prefixes[i - 1] : prefixes[i] == 0));
}

TEST(every_member_gets_a_built_in_reducers_result) {
  for (int s = 0; s < TEAM_SIZES; s++)
    for (int32_t most = 20; most < 600; most += 245) {
      const teff_range1 teams = teff_with_scratch(sized(teff_range(0, tiny_or(3, 20)), s), 8 * (size_t)most);
      assert_ok(teff_parallel_teams(fold_built_ins, teams, most));
      assert_ok(teff_fence());
    }
}

/* All but the ones cancel, and would swallow them in a rounded sum. */
TEFF_KERNEL void add_exactly(teff_index i, teff_exact_f64 *sum) {
  teff_exact_add(sum, i % 3 == 1 ? 1 : (double)(i % 3 - 1) * (1 + item(i / 3)) * 1e200);
}

TEFF_KERNEL void sum_exactly(teff_team team) {
  const teff_index ones = 25 * teff_team_index(team);
  teff_exact_f64 sum;
  teff_team_reduce(team, add_exactly, teff_sum_exact_f64, teff_range(0, 3 * ones), &sum);
  REQUIRE(teff_exact_round(&sum) == (double)ones);
}

TEST(exact_sums_work_in_teams) {
  for (int s = 0; s < TEAM_SIZES; s++) assert_ok(teff_parallel_teams(sum_exactly, sized(teff_range(0, 5), s)));
  assert_ok(teff_fence());
}

TEFF_KERNEL void tally(teff_index i, int64_t *sum) { *sum += i; }

TEFF_KERNEL void tally_before(teff_index i, int64_t *sum, bool final) {
  (void) final;
  tally(i, sum);
}

TEFF_KERNEL void fold_range(teff_team team, teff_index begin, teff_index end, bool scans) {
  int64_t sum;
  if (scans)
    teff_team_scan(team, tally_before, teff_sum_i64, teff_range(begin, end), &sum);
  else
    teff_team_reduce(team, tally, teff_sum_i64, teff_range(begin, end), &sum);
  REQUIRE(sum == 0);
}

static teff_status fold_and_wait(teff_range1 teams, teff_index begin, teff_index end, bool scans) {
  const teff_status status = teff_parallel_teams(fold_range, teams, begin, end, scans);
  return status ? status : teff_fence();
}

TEST(errors_name_the_kernel_and_the_numbers) {
  const teff_range1 teams = teff_range(0, 3);
  assert_error(fold_and_wait(teff_with_scratch(teams, teff_team_scratch_max() + 1), 0, 0, false), TEFF_ERROR_ARGUMENT,
               "; use teff_with_large_scratch");
  assert_error(fold_and_wait(teff_with_scratch(teams, 300000), 0, 0, false), TEFF_ERROR_ARGUMENT,
               "teff_parallel_teams(fold_range): 300000 bytes of scratch a team are over the limit of ");
  assert_error(fold_and_wait(teff_with_scratch(teff_range(0, 0), SIZE_MAX), 0, 0, false), TEFF_ERROR_ARGUMENT,
               "18446744073709551615 bytes");
  assert_error(fold_and_wait(teff_with_team_size(teams, 0), 0, 0, false), TEFF_ERROR_ARGUMENT,
               "(fold_range): a team of 0 members is outside 1 to 1024");
  assert_error(fold_and_wait(teff_with_team_size(teams, 1025), 0, 0, false), TEFF_ERROR_ARGUMENT, "1025 members");
  assert_error(fold_and_wait(teff_range(3, 2), 0, 0, false), TEFF_ERROR_ARGUMENT, "(fold_range): the range [3, 2)");
  assert_error(fold_and_wait(teams, 9, 2, false), TEFF_ERROR_KERNEL,
               "fold_range failed: teff_team_reduce's range ends before it begins or is too long, with the length: -7");
  assert_error(fold_and_wait(teams, -1, INT64_MAX, true), TEFF_ERROR_KERNEL, "fold_range failed: teff_team_scan's");
  assert_ok(fold_and_wait(teams, -40, 41, true));
}
