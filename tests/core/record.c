/* A launch's record can be copied, and run again after the function that launched has returned. */
#include "harness.h"

#include <teff/core/record.h>

#include <stdlib.h>
#include <string.h>

enum { COUNT = 3000, SIDE = 10, PASSES = 3 };

typedef struct {
  TEFF_IMPL_ALIGNAS(64) int64_t weights[20];
} table;

typedef struct {
  int64_t in[COUNT], out[COUNT], total;
  teff_exact_f64 exact;
} arrays;

TEFF_KERNEL void affine(teff_index i, arrays *a, int8_t scale, double offset) {
  a->out[i] = scale * a->in[i] + (int64_t)offset;
}

TEFF_KERNEL void weigh(teff_index i, teff_index j, teff_index k, char unused, table t, arrays *a) {
  const teff_index n = (i * SIDE + j) * SIDE + k;
  (void)unused;
  a->out[n] = a->in[n] * t.weights[j + k];
}

TEFF_KERNEL void add(teff_index i, int64_t *sum, const arrays *a, int64_t scale) { *sum += scale * a->in[i]; }
TEFF_KERNEL void count(teff_index i, teff_index j, int64_t *sum) { *sum += i >= 0 && j >= 0; }
TEFF_KERNEL void add_exactly(teff_index i, teff_exact_f64 *sum, const arrays *a) {
  teff_exact_add(sum, (double)a->in[i]);
}

TEFF_KERNEL void prefix(teff_index i, int64_t *sum, bool final, arrays *a) {
  if (final) a->out[i] = *sum;
  *sum += a->in[i];
}

TEFF_KERNEL void add_row(teff_team team, arrays *a, teff_index width) {
  const teff_index row = teff_team_index(team);
  int64_t sum = 0;
  teff_team_reduce(team, add, teff_sum_i64, teff_range(row * width, (row + 1) * width), &sum, a, 1);
  if (teff_team_leader(team)) a->out[row] = sum;
}

typedef enum { LOOP, BOX, SUM, FEW_LANES, NO_ARGUMENTS, EXACT_SUM, SCAN, TEAMS, KINDS } kind;

static __attribute__((noinline)) teff_status launch(int which, arrays *a, int64_t *on_host) {
  const teff_range1 all = teff_range(0, COUNT), side = teff_range(0, SIDE);
  table t;
  for (int n = 0; n < 20; n++) t.weights[n] = n + 1;
  switch (which) {
  case LOOP: return teff_parallel_for(affine, teff_range(5, COUNT), a, -3, 7);
  case BOX: return teff_parallel_for_3d(weigh, teff_range(1, 4), side, side, 'x', t, a);
  case SUM: return teff_parallel_reduce_async(add, teff_sum_i64, all, &a->total, a, 2);
  case FEW_LANES: return teff_parallel_reduce(add, teff_sum_i64, teff_range(0, 20), on_host, a, 1);
  case NO_ARGUMENTS: return teff_parallel_reduce_2d(count, teff_sum_i64, side, all, on_host);
  case EXACT_SUM: return teff_parallel_reduce_async(add_exactly, teff_sum_exact_f64, all, &a->exact, a);
  case SCAN: return teff_parallel_scan(prefix, teff_sum_i64, all, on_host, a);
  default: return teff_parallel_teams(add_row, teff_range(0, COUNT / SIDE), a, SIDE);
  }
}

/* What that launch does, in plain loops. */
static void imitate(int which, arrays *a, int64_t *on_host) {
  for (int n = 0; n < COUNT; n++) {
    if (which == LOOP && n >= 5) a->out[n] = 7 - 3 * a->in[n];
    if (which == BOX && n >= 100 && n < 400) a->out[n] = a->in[n] * (n / SIDE % SIDE + n % SIDE + 1);
    if (which == SUM) a->total += 2 * a->in[n];
    if (which == SCAN) a->out[n] = *on_host;
    if ((which == FEW_LANES && n < 20) || which == EXACT_SUM || which == SCAN) *on_host += a->in[n];
    if (which == NO_ARGUMENTS) *on_host += SIDE;
    if (which == TEAMS) a->out[n / SIDE] += a->in[n];
  }
}

static teff_status keep(const teff_impl_record *record, void *copy) {
  return teff_impl_copy_record(record, (teff_impl_record **)copy);
}

static teff_impl_record *record_launch(int which, arrays *a, int64_t *on_host) {
  teff_impl_record *copy = NULL;
  teff_impl_set_recorder(keep, &copy);
  const teff_status status = launch(which, a, on_host);
  teff_impl_set_recorder(NULL, NULL);
  assert_ok(status);
  ck_assert_ptr_nonnull(copy);
  return copy;
}

static __attribute__((noinline)) void overwrite_the_stack(void) {
  volatile char stack[1 << 15];
  for (size_t n = 0; n < sizeof stack; n++) stack[n] = 0x5A;
}

static void fill(arrays *a, uint64_t seed) {
  memset(a, 0, sizeof *a);
  for (uint64_t n = 0; n < COUNT; n++) a->in[n] = (int64_t)(scramble(seed * COUNT + n) % 1000);
}

START_TEST(a_copy_runs_later_on_the_data_of_that_time) {
  arrays *const a = TEFF_NEW(arrays, 1, TEFF_MANAGED), *const expected = TEFF_NEW(arrays, 1, TEFF_HOST);
  int64_t on_host = 0;
  fill(a, 0);
  fill(expected, 0);
  teff_impl_record *const copy = record_launch(_i, a, &on_host);
  assert_ok(teff_fence());
  ck_assert_msg(on_host == 0 && memcmp(a->out, expected->out, sizeof a->out) == 0, "recording ran the launch");

  for (uint64_t pass = 1; pass <= PASSES; pass++) {
    int64_t expected_on_host = 0;
    fill(a, pass);
    fill(expected, pass);
    imitate(_i, expected, &expected_on_host);
    overwrite_the_stack();
    assert_ok(teff_impl_replay(copy));
    assert_ok(teff_fence());
    ck_assert_mem_eq(a->out, expected->out, sizeof a->out);
    ck_assert_int_eq(a->total, expected->total);
    ck_assert_int_eq(_i == EXACT_SUM ? (int64_t)teff_exact_round(&a->exact) : on_host, expected_on_host);
  }
  free(copy);
  teff_free(a);
  teff_free(expected);
}
END_TEST

START_TEST(a_place_has_one_descriptor_and_each_launch_its_own_arguments) {
  arrays *const a = TEFF_NEW(arrays, 2, TEFF_MANAGED);
  teff_impl_record *const first = record_launch(LOOP, a, NULL), *const second = record_launch(LOOP, a + 1, NULL);
  ck_assert_ptr_eq(first->kernel, second->kernel);
  ck_assert_int_eq(first->kernel->kind, TEFF_IMPL_KIND_LOOP);
  ck_assert_str_eq(first->launch.kernel, "affine");
  assert_ok(teff_impl_replay(first));
  assert_ok(teff_fence());
  ck_assert(a[0].out[5] == 7 && a[1].out[5] == 0);
  free(first);
  free(second);
  teff_free(a);
}
END_TEST

static teff_status run_twice(const teff_impl_record *record, void *calls) {
  ++*(int *)calls;
  const teff_status status = teff_impl_replay(record);
  return status ? status : teff_impl_replay(record);
}

TEFF_KERNEL void increment(teff_index i, int64_t *x) { x[i]++; }

START_TEST(a_recorder_may_run_the_record_and_sees_no_bad_range) {
  int64_t *const x = TEFF_NEW(int64_t, 1, TEFF_MANAGED);
  int calls = 0;
  teff_impl_set_recorder(run_twice, &calls);
  const teff_status good = teff_parallel_for(increment, teff_range(0, 1), x);
  const teff_status bad = teff_parallel_for(increment, teff_range(1, 0), x);
  teff_impl_set_recorder(NULL, NULL);
  assert_ok(good);
  assert_error(bad, TEFF_ERROR_ARGUMENT, "teff_parallel_for(increment): the range [1, 0) ends before it begins");
  assert_ok(teff_fence());
  ck_assert_int_eq(calls, 1);
  ck_assert_int_eq(*x, 2);
  teff_free(x);
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_loop_test(tests, a_copy_runs_later_on_the_data_of_that_time, 0, KINDS);
  tcase_add_test(tests, a_place_has_one_descriptor_and_each_launch_its_own_arguments);
  tcase_add_test(tests, a_recorder_may_run_the_record_and_sees_no_bad_range);
}
