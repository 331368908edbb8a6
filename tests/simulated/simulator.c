/* The simulated GPU itself: it keeps lanes out of step, follows its seed, and catches kernels that are wrong. */
#include "harness.h"

#include <stdlib.h>

enum { ITEMS = 128 };

static int lanes(void) { return device_info().wavefront_width; }

/* Each item notes when it began and ended, which in lockstep would be before and after all its neighbours began. */
typedef struct {
  int32_t clock, began[ITEMS], ended[ITEMS];
} diary;

TEFF_KERNEL void add_item(teff_index i, int32_t *sum, diary *times) {
  times->began[i - 1] = times->clock++;
  *sum += (int32_t)i;
  times->ended[i - 1] = times->clock++;
}

TEFF_KERNEL void least_item(teff_index i, int32_t *least) { teff_min_i32_update(least, (int32_t)i); }
TEFF_KERNEL void greatest_item(teff_index i, int32_t *greatest) { teff_max_i32_update(greatest, (int32_t)i); }

TEFF_KERNEL void reduce_in_team(teff_team team, diary *times) {
  int32_t sum, least, greatest;
  teff_team_reduce(team, add_item, teff_sum_i32, teff_range(1, ITEMS + 1), &sum, times);
  teff_team_reduce(team, least_item, teff_min_i32, teff_range(1, ITEMS + 1), &least);
  teff_team_reduce(team, greatest_item, teff_max_i32, teff_range(1, ITEMS + 1), &greatest);
  if (sum != 8256 || least != 1 || greatest != 128) teff_kernel_fail("wrong in member", teff_team_rank(team));
}

TEST(one_to_128_has_the_sum_8256_and_the_bounds_1_and_128) {
  ck_assert_int_eq(lanes(), atoi(getenv("TEFF_SIMULATED_LANES") ?: "32"));
  diary *const times = TEFF_NEW(diary, 1, TEFF_MANAGED);
  for (teff_index threads = 32; threads <= 256; threads *= 2) {
    const teff_range1 items = teff_with_block(teff_range(1, ITEMS + 1), threads);
    int32_t sum, least, greatest, overtaken = 0;
    assert_ok(teff_parallel_reduce(add_item, teff_sum_i32, items, &sum, times));
    assert_ok(teff_parallel_reduce(least_item, teff_min_i32, items, &least));
    assert_ok(teff_parallel_reduce(greatest_item, teff_max_i32, items, &greatest));
    ck_assert_int_eq(sum, 8256);
    ck_assert_int_eq(least, 1);
    ck_assert_int_eq(greatest, 128);
    for (int lane = 1; lane < 32; lane++) overtaken += times->ended[lane] < times->began[lane - 1];
    ck_assert(overtaken > 0 && overtaken < 31);
    assert_ok(teff_parallel_teams(reduce_in_team, teff_with_team_size(teff_range(0, 1), threads), times));
    assert_ok(teff_fence());
  }
  assert_ok(teff_free(times));
}

/* The well-known tree that leaves out its barriers once a wavefront holds all that is left. */
TEFF_KERNEL void halve(teff_team team, int lockstep_lanes, int32_t *sums) {
  volatile int32_t *const node = (int32_t *)teff_team_scratch(team);
  const int rank = teff_team_rank(team);
  node[rank] = rank + 1;
  for (int half = ITEMS / 2; half; half /= 2) {
    if (2 * half > lockstep_lanes) teff_team_barrier(team);
    if (rank < half) node[rank] = node[rank] + node[rank + half];
  }
  if (rank == 0) sums[teff_team_index(team)] = node[0];
}

static int wrong_sums(int lockstep_lanes) {
  enum { TEAMS = 20 };
  int32_t *const sums = TEFF_NEW(int32_t, TEAMS, TEFF_MANAGED), wrong = 0;
  const teff_range1 teams = teff_with_scratch(teff_with_team_size(teff_range(0, TEAMS), ITEMS), ITEMS * sizeof *sums);
  assert_ok(teff_parallel_teams(halve, teams, lockstep_lanes, sums));
  assert_ok(teff_fence());
  for (int t = 0; t < TEAMS; t++) wrong += sums[t] != 8256;
  assert_ok(teff_free(sums));
  return wrong;
}

TEST(relying_on_lockstep_gives_wrong_sums) {
  ck_assert_int_eq(wrong_sums(1), 0);
  ck_assert_int_gt(wrong_sums(lanes()), 15);
}

TEFF_KERNEL void assume_32_lanes(teff_index i, int32_t *wrong) { *wrong += __shfl((uint32_t)i, 0) != i - i % 32; }

TEST(relying_on_32_lanes_fails_on_64) {
  int32_t wrong;
  assert_ok(teff_parallel_reduce(assume_32_lanes, teff_sum_i32, teff_range(0, 256), &wrong));
  ck_assert_int_eq(wrong, lanes() == 32 ? 0 : 128);
}

typedef enum { LEAVES, TWO_BARRIERS, PART_STAYS_AWAY, SOURCE_STAYS_AWAY, EXTRA_SHUFFLE, AWAITS_ALL, FAULTS } fault;

TEFF_KERNEL void commit(teff_index i, fault what, uint32_t *arrivals) {
  if (what == LEAVES && i != 70) __syncthreads();
  if (what == TWO_BARRIERS && i % 2) __syncthreads();
  if (what == TWO_BARRIERS && i % 2 == 0) __syncthreads();
  if (what == PART_STAYS_AWAY && i != 70) teff_impl_vendor_part_barrier(8);
  if (what == SOURCE_STAYS_AWAY && i != 70) teff_impl_vendor_shuffle_down(0, 1);
  if (what == EXTRA_SHUFFLE && i != 64) teff_impl_vendor_shuffle_down(0, 1);
  if (what == AWAITS_ALL && threadIdx.x == 0)
    for (teff_atomic_add(arrivals, 1); teff_atomic_load(arrivals) < gridDim.x;) teff_impl_vendor_pause();
}

TEST_EACH(a_wrong_meeting_fails_the_wait_and_the_next_launch_works, 0, FAULTS) {
  static const char *const messages[FAULTS] = {"teff_fence: divergent barrier: part of block 0 has ended",
                                               "waits both at",
                                               "teff_fence: deadlock: every thread",
                                               "teff_fence: deadlock: every thread",
                                               "divergent shuffle: in block 0, thread 95 took part in 1 and thread 64",
                                               "spins on what no running thread will write"};
  uint32_t *const arrivals = TEFF_NEW(uint32_t, 1, TEFF_DEVICE);
  assert_ok(teff_parallel_for(commit, teff_range(0, 100 * 256), (fault)_i, arrivals));
  assert_error(teff_fence(), TEFF_ERROR_DEVICE, messages[_i]);
  assert_ok(teff_free(arrivals));
  ck_assert_int_eq(wrong_sums(1), 0);
}

TEFF_KERNEL void sign_in(teff_index i, uint64_t *orders) {
  if (threadIdx.x == 0) orders[0] = scramble(orders[0] + blockIdx.x);
  if (blockIdx.x == 0 && i < 32) orders[1] = scramble(orders[1] + (uint64_t)i);
}

static void hash_orders(uint64_t seed, uint64_t orders[2]) {
  uint64_t *const device = TEFF_NEW(uint64_t, 2, TEFF_DEVICE);
  simSetSeed(seed);
  assert_ok(teff_parallel_for(sign_in, teff_range(0, 100 * 256), device));
  assert_ok(teff_copy(orders, device, 2 * sizeof *orders));
  assert_ok(teff_free(device));
}

TEST(the_seed_fixes_the_orders_of_blocks_and_of_lanes) {
  uint64_t first[2], other[2], again[2];
  hash_orders(2, other);
  hash_orders(1, first);
  hash_orders(1, again);
  ck_assert_mem_eq(first, again, sizeof first);
  ck_assert(first[0] != other[0] && first[1] != other[1]);
}

TEFF_IMPL_DEVICE_VARIABLE(kept, int32_t);

static __global__ void swap_with_kept(int32_t value, int32_t *old) {
  *old = kept;
  kept = value;
}

TEST(each_device_has_its_own_variables) {
  int32_t *const old = TEFF_NEW(int32_t, 4, TEFF_PINNED);
  for (int32_t n = 0; n < 4; n++) {
    int32_t value = n + 1, *to = old + n;
    void *arguments[] = {&value, &to};
    ck_assert_int_eq(simSetDevice(1 - n % 2), simSuccess);
    ck_assert_int_eq(simLaunchKernel(TEFF_IMPL_ENTRY(swap_with_kept), dim3(), dim3(), arguments, 0, NULL), simSuccess);
    ck_assert_int_eq(simDeviceSynchronize(), simSuccess);
  }
  ck_assert(old[0] == 0 && old[1] == 0 && old[2] == 1 && old[3] == 2);
  assert_ok(teff_free(old));
}

TEFF_KERNEL void write_seven(teff_index i, int32_t *x) { x[i] = 7; }

TEST(a_loop_has_not_run_before_a_fence) {
  int32_t *const x = TEFF_NEW(int32_t, 1, TEFF_MANAGED);
  assert_ok(teff_parallel_for(write_seven, teff_range(0, 1), x));
  ck_assert_int_eq(*x, 0);
  assert_ok(teff_fence());
  ck_assert_int_eq(*x, 7);
  assert_ok(teff_free(x));
}
