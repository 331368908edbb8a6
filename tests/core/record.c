/* Each kind of launch can be recorded, and run again after the function that launched has returned. */
#include "harness.h"

#include <string.h>

enum { COUNT = 5000, SIDE = 10, PASSES = 3 };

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

typedef enum { LOOP, BOX, SUM, FEW_LANES, NO_ARGUMENTS, EXACT_SUM, SCAN, DYNAMIC_LOOP, DYNAMIC_SUM, TEAMS, KINDS } kind;

static __attribute__((noinline)) teff_status launch(int which, arrays *a) {
  const teff_range1 all = teff_range(0, COUNT), side = teff_range(0, SIDE);
  table t;
  for (int n = 0; n < 20; n++) t.weights[n] = n + 1;
  switch (which) {
  case LOOP: return teff_parallel_for(affine, teff_range(5, COUNT), a, -3, 7);
  case BOX: return teff_parallel_for_3d(weigh, teff_range(1, 4), side, side, 'x', t, a);
  case SUM: return teff_parallel_reduce_async(add, teff_sum_i64, all, &a->total, a, 2);
  case FEW_LANES: return teff_parallel_reduce_async(add, teff_sum_i64, teff_range(0, 20), &a->total, a, 1);
  case NO_ARGUMENTS: return teff_parallel_reduce_2d_async(count, teff_sum_i64, side, all, &a->total);
  case EXACT_SUM: return teff_parallel_reduce_async(add_exactly, teff_sum_exact_f64, all, &a->exact, a);
  case SCAN: return teff_parallel_scan_async(prefix, teff_sum_i64, all, &a->total, a);
  case DYNAMIC_LOOP: return teff_parallel_for(affine, teff_with_dynamic(teff_range(5, COUNT), 7), a, -3, 7);
  case DYNAMIC_SUM: return teff_parallel_reduce_async(add, teff_sum_i64, teff_with_dynamic(all, 64), &a->total, a, 2);
  default: return teff_parallel_teams(add_row, teff_with_dynamic(teff_range(0, COUNT / SIDE), 3), a, SIDE);
  }
}

/* What that launch does, in plain loops. */
static void imitate(int which, arrays *a) {
  for (int n = 0; n < COUNT; n++) {
    if ((which == LOOP || which == DYNAMIC_LOOP) && n >= 5) a->out[n] = 7 - 3 * a->in[n];
    if (which == BOX && n >= 100 && n < 400) a->out[n] = a->in[n] * (n / SIDE % SIDE + n % SIDE + 1);
    if (which == SUM || which == DYNAMIC_SUM) a->total += 2 * a->in[n];
    if (which == SCAN) a->out[n] = a->total;
    if ((which == FEW_LANES && n < 20) || which == EXACT_SUM || which == SCAN) a->total += a->in[n];
    if (which == NO_ARGUMENTS) a->total += SIDE;
    if (which == TEAMS) a->out[n / SIDE] += a->in[n];
  }
}

static __attribute__((noinline)) void overwrite_the_stack(void) {
  volatile char stack[1 << 15];
  for (size_t n = 0; n < sizeof stack; n++) stack[n] = 0x5A;
}

static void fill(arrays *a, uint64_t seed) {
  memset(a, 0, sizeof *a);
  for (uint64_t n = 0; n < COUNT; n++) a->in[n] = (int64_t)(scramble(seed * COUNT + n) % 1000);
}

static void check_runs(teff_graph *graph, int which, arrays *a, arrays *expected) {
  for (uint64_t pass = 1; pass <= PASSES; pass++) {
    fill(a, pass);
    fill(expected, pass);
    imitate(which, expected);
    overwrite_the_stack();
    assert_ok(teff_graph_launch(graph, NULL));
    assert_ok(teff_fence());
    ck_assert_mem_eq(a->out, expected->out, sizeof a->out);
    ck_assert_int_eq(which == EXACT_SUM ? (int64_t)teff_exact_round(&a->exact) : a->total, expected->total);
  }
}

static teff_graph *record_launch(teff_graph *graph, int which, arrays *a) {
  assert_ok(teff_graph_begin_again(NULL, graph));
  assert_ok(launch(which, a));
  assert_ok(teff_graph_end(NULL, &graph));
  return graph;
}

/* The graph is then recorded again: with other arguments, and with the next kind of launch. */
TEST_EACH(a_launch_runs_later_on_the_data_of_that_time, 0, KINDS) {
  arrays *const a = TEFF_NEW(arrays, 2, TEFF_MANAGED), *const expected = TEFF_NEW(arrays, 1, TEFF_HOST);
  fill(a, 0);
  fill(expected, 0);
  teff_graph *const graph = record_launch(NULL, _i, a);
  assert_ok(teff_fence());
  ck_assert_msg(memcmp((char *)a, (char *)expected, sizeof *a) == 0, "recording ran the launch");
  check_runs(graph, _i, a, expected);

  ck_assert_ptr_eq(record_launch(graph, _i, a + 1), graph);
  check_runs(graph, _i, a + 1, expected);
  ck_assert_ptr_eq(record_launch(graph, (_i + 1) % KINDS, a), graph);
  check_runs(graph, (_i + 1) % KINDS, a, expected);
  assert_ok(teff_graph_destroy(graph));
  teff_free(a);
  teff_free(expected);
}
