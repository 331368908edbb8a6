/* Launches and handles that would give a wrong result if they were accepted, and failures that must not be lost. */
#include "harness.h"

TEFF_KERNEL void count(teff_index i, int64_t *sum) { *sum += i >= 0; }
TEFF_KERNEL void visit(teff_index i, teff_index j, teff_index k) { (void)i, (void)j, (void)k; }
TEFF_KERNEL void count_2d(teff_index i, teff_index j, int64_t *sum) { *sum += i + j >= 0; }
TEFF_KERNEL void complain(teff_index i) { teff_kernel_fail("on purpose", i); }

TEST(a_later_range_may_only_repeat_the_firsts_options) {
  teff_stream *const stream = new_stream();
  const teff_range1 r = teff_range(0, 4), on = teff_on(r, stream), block = teff_with_block(r, 64);
  int64_t sum = -1;
  assert_error(teff_parallel_for_3d(visit, r, on, r), TEFF_ERROR_ARGUMENT,
               "teff_parallel_for_3d(visit): the second range [0, 4) has a teff_on, which belongs on the first");
  assert_error(teff_parallel_for_3d(visit, block, r, teff_with_block(r, 32)), TEFF_ERROR_ARGUMENT,
               "the third range [0, 4) has a teff_with_block");
  assert_error(teff_parallel_reduce_2d(count_2d, teff_sum_i64, r, teff_with_dynamic(r, 2), &sum), TEFF_ERROR_ARGUMENT,
               "the second range [0, 4) has a teff_with_dynamic");
  ck_assert_int_eq(sum, -1);
  const teff_range1 all = teff_with_dynamic(teff_on(block, stream), 2);
  assert_ok(teff_parallel_reduce_2d(count_2d, teff_sum_i64, all, all, &sum));
  ck_assert_int_eq(sum, 16);
  assert_ok(teff_stream_destroy(stream));
}

TEST(a_destroyed_stream_stays_dead) {
  teff_stream *old, *newer[16];
  assert_ok(teff_stream_create(&old));
  assert_ok(teff_stream_destroy(old));
  for (int n = 0; n < 16; n++) assert_ok(teff_stream_create(&newer[n]));
  assert_error(teff_stream_fence(old), TEFF_ERROR_ARGUMENT, "is not a live stream");
  assert_error(teff_parallel_for(complain, teff_on(teff_range(0, 1), old)), TEFF_ERROR_ARGUMENT, "not a live stream");
  assert_error(teff_stream_destroy(old), TEFF_ERROR_ARGUMENT, "is not a live stream");
  for (int n = 0; n < 16; n++) assert_ok(teff_stream_destroy(newer[n]));
}

/* The call returns the failure, or leaves it to the next wait. */
#define KEEPS_FAILURE(call)                                                         \
  do {                                                                              \
    assert_ok(teff_parallel_for(complain, teff_range(0, 1)));                       \
    const teff_status own = call, next = teff_fence();                              \
    ck_assert_msg(own + next == TEFF_ERROR_KERNEL, "%s: %d, %d", #call, own, next); \
  } while (0)

static teff_status allocate_and_release(void) {
  double *const x = TEFF_NEW(double, 8, TEFF_DEVICE);
  teff_release_workspace();
  return teff_free(x);
}

TEST(no_call_swallows_a_failure) {
  teff_device_properties properties;
  teff_view1_f64 u, left, right;
  teff_stream *stream;
  teff_index kept;
  int32_t *const keys = TEFF_NEW(int32_t, 200, TEFF_DEVICE);
  KEEPS_FAILURE(teff_device_info(&properties));
  KEEPS_FAILURE(teff_view_create(&u, "u", TEFF_DEVICE, TEFF_LAYOUT_RIGHT, 100));
  assert_ok(teff_subview(&left, u, teff_range(0, 99)));
  assert_ok(teff_subview(&right, u, teff_range(1, 100)));
  KEEPS_FAILURE(teff_deep_copy(left, right));
  KEEPS_FAILURE(teff_view_fill(u, 2));
  KEEPS_FAILURE(teff_sort(u.data, 100));
  KEEPS_FAILURE(teff_sort_by_key(keys, u.data, 100));
  KEEPS_FAILURE(teff_compact(keys + 100, keys, keys, 100, &kept));
  KEEPS_FAILURE(allocate_and_release());
  KEEPS_FAILURE(teff_stream_create(&stream));
  KEEPS_FAILURE(teff_stream_destroy(stream));
  KEEPS_FAILURE(teff_view_destroy(&u));
  KEEPS_FAILURE(teff_free(keys));
}

TEFF_KERNEL void misuse_acc(teff_index i, teff_exact_f64 *acc, int how, teff_exact_f64 *other) {
  teff_exact_add(acc, (double)i);
  if (how == 0) teff_exact_add(acc, teff_exact_round(acc));
  if (how == 1) teff_exact_atomic_add(acc, 1);
  if (how == 2) teff_exact_atomic_join(acc, other);
  if (how == 3) teff_exact_join(other, acc);
  if (how == 4) *acc = *other;
}

TEST_EACH(an_exact_reductions_acc_can_only_be_added_to, 0, 5) {
  teff_exact_f64 sum, *const other = TEFF_NEW(teff_exact_f64, 1, TEFF_DEVICE);
  assert_error(teff_parallel_reduce(misuse_acc, teff_sum_exact_f64, teff_range(0, 100), &sum, _i, other),
               TEFF_ERROR_KERNEL, "can only be added to");
  assert_ok(teff_free(other));
}

/* A GPU compiler refuses these. */
#ifdef TEFF_BACKEND_OPENMP
TEFF_KERNEL void count_before(teff_index i, int64_t *sum, bool final) { *sum += i >= 0 || final; }
TEFF_KERNEL void idle(teff_team team) { (void)team; }

TEFF_KERNEL void launch_another(teff_index i, int64_t *sum, int kind) {
  const teff_range1 r = teff_range(i, i + 100);
  int64_t inner = 0;
  if (kind == 0) teff_parallel_reduce(count, teff_sum_i64, r, &inner);
  if (kind == 1) teff_parallel_scan(count_before, teff_sum_i64, r, &inner);
  if (kind == 2) teff_parallel_for_3d(visit, r, r, r);
  if (kind == 3) teff_parallel_teams(idle, r);
  teff_fence(); /* which must not take the failure from the program */
  *sum += inner;
}

TEFF_KERNEL void launch_from_team(teff_team team) {
  int64_t sum = 0;
  launch_another(teff_team_index(team), &sum, 0);
}

TEST_EACH(a_launch_in_a_kernel_fails_that_kernel, 0, 4) {
  int64_t sum;
  assert_error(teff_parallel_reduce(launch_another, teff_sum_i64, teff_range(0, 100), &sum, _i), TEFF_ERROR_KERNEL,
               "a kernel cannot launch another");
  assert_ok(teff_parallel_teams(launch_from_team, teff_range(0, 3)));
  assert_error(teff_fence(), TEFF_ERROR_KERNEL, "teff_parallel_reduce(count): a kernel cannot launch another");

  int wrong = 0;
#pragma omp parallel num_threads(3) reduction(+ : wrong) default(none)
  {
    int64_t mine = 0;
    wrong += teff_parallel_reduce(count, teff_sum_i64, teff_range(0, 100), &mine) != TEFF_OK || mine != 100;
    teff_view1_i64 all, total;
    wrong += teff_view_create(&all, "all", TEFF_MANAGED, TEFF_LAYOUT_RIGHT, 9) ||
             teff_view_create(&total, "total", TEFF_MANAGED, TEFF_LAYOUT_RIGHT, 1) ||
             teff_view_reduce(total, all, teff_sum_i64) || teff_view_destroy(&all) || teff_view_destroy(&total);
  }
  ck_assert_int_eq(wrong, 0);
}
#endif
