/* Wrong kernels. */
#include "faults.h"

enum { N = 100 };

TEFF_KERNEL void shift(teff_index j, teff_index i, teff_view2_f64 out, teff_view2_f64 u) {
  TEFF_AT(out, j, i) = TEFF_AT(u, j, i + 1);
}

/* The element is within the allocation, in the next row. */
static void view_index(bool wrong) {
  teff_view2_f64 out, u;
  if (teff_view_create(&out, "out", TEFF_DEVICE, TEFF_LAYOUT_RIGHT, 5, 10)) return;
  if (teff_view_create(&u, "u", TEFF_DEVICE, TEFF_LAYOUT_RIGHT, 5, 10)) return;
  teff_parallel_for_2d(shift, teff_range(0, 4), teff_range(0, 9 + wrong), out, u);
  teff_fence();
}

TEFF_KERNEL void look_back(teff_index i, teff_index j, teff_index k, teff_view3_i32 v, teff_index back) {
  TEFF_AT(v, i, j, k) = TEFF_AT(v, i, j - back, k);
}

/* Only the middle index is wrong, in rows of one item. */
static void outer_index(bool wrong) {
  teff_view3_i32 v;
  if (teff_view_create(&v, "a label of 28 bytes, or more than that", TEFF_DEVICE, TEFF_LAYOUT_LEFT, 3, 4, 5)) return;
  teff_parallel_for_3d(look_back, teff_range(0, 3), teff_range(0, 1), teff_range(4, 5), v, wrong);
  teff_fence();
}

static void host_index(bool wrong) {
  int32_t data[6] = {0};
  teff_view1_i32 whole, part;
  teff_view_wrap(&whole, "ghosts", data, TEFF_LAYOUT_RIGHT, 6);
  teff_subview(&part, whole, teff_range(1, 5));
  TEFF_AT(part, wrong ? -1 : 0) = 1;
}

TEFF_KERNEL void reach_ghost(teff_index i, teff_offset_view1_i32 u) { TEFF_AT(u, i) = 1; }

static void offset_index(bool wrong) {
  teff_offset_view1_i32 u;
  teff_view_create(&u, "u", TEFF_DEVICE, TEFF_LAYOUT_RIGHT, teff_range(-2, 5));
  teff_parallel_for(reach_ghost, teff_range(-2, wrong ? 6 : 5), u);
  teff_view_destroy(&u);
}

static void offset_view_on_host(bool wrong) {
  teff_offset_view1_i32 u;
  teff_view_create(&u, "u", wrong ? TEFF_HOST : TEFF_DEVICE, TEFF_LAYOUT_RIGHT, teff_range(-2, 5));
  teff_parallel_for(reach_ghost, teff_view_range(u, 0), u);
  teff_view_destroy(&u);
}

TEFF_KERNEL void draw(teff_index i, teff_pool pool) {
  teff_xorwow g;
  teff_pool_get(pool, i, &g);
}

static void pool_index(bool wrong) {
  teff_pool pool;
  if (teff_pool_create(&pool, TEFF_XORWOW, 1, teff_range(-2, 10))) return;
  teff_parallel_for(draw, teff_range(-2, 10 + wrong), pool);
  teff_fence();
}

typedef enum { ADD, ROUND, ATOMIC, JOIN_FROM, OVERWRITE } use;

TEFF_KERNEL void use_acc(teff_index i, teff_exact_f64 *acc, use how, teff_exact_f64 *other) {
  teff_exact_add(acc, (double)i);
  if (how == ROUND) teff_exact_add(acc, teff_exact_round(acc));
  if (how == ATOMIC) teff_exact_atomic_add(acc, 1);
  if (how == JOIN_FROM) teff_exact_join(other, acc);
  if (how == OVERWRITE) *acc = *other;
}

static void reduce_exactly(use how) {
  teff_exact_f64 sum;
  teff_parallel_reduce(use_acc, teff_sum_exact_f64, teff_range(0, N), &sum, how,
                       TEFF_NEW(teff_exact_f64, 1, TEFF_DEVICE));
}

static void exact_round(bool wrong) { reduce_exactly(wrong ? ROUND : ADD); }
static void exact_atomic(bool wrong) { reduce_exactly(wrong ? ATOMIC : ADD); }
static void exact_join(bool wrong) { reduce_exactly(wrong ? JOIN_FROM : ADD); }
static void exact_overwrite(bool wrong) { reduce_exactly(wrong ? OVERWRITE : ADD); }

TEFF_KERNEL void pull(teff_index i, double *to, const double *from) { to[i] = from[i + 1] + 1; }

/* In place, and in rising order, each item reads its neighbour before that is written. */
static void dependence(bool wrong) {
  double *const x = TEFF_NEW(double, N + 1, TEFF_MANAGED), sum = 0;
  teff_parallel_for(pull, teff_range(0, N), x, wrong ? x : TEFF_NEW(double, N + 1, TEFF_DEVICE));
  teff_fence();
  for (int i = 0; i < N; i++) sum += x[i];
  if (sum != N) printf("the sum is %g\n", sum);
}

TEFF_KERNEL void add_item(teff_index j, double *sum, const double *x) { *sum += x[j]; }

typedef enum { NONE, BEFORE_READ, FROM_LEADER, TO_LEADER, BEFORE_REDUCE, SOME_WAIT, SOME_REDUCE, UNSET, PAST } slip;

/* Sums N ones in scratch and has the leader pass the sum on. A member that sees another marks its team in `out`. */
TEFF_KERNEL void cooperate(teff_team team, slip mistake, double *out) {
  double *const shared = (double *)teff_team_scratch(team), sum = 0;
  const bool leader = teff_team_leader(team);
  TEFF_TEAM_FOR(team, j, mistake == UNSET, N + (mistake == PAST)) shared[j] = 1;
  if (mistake != BEFORE_READ && mistake != TO_LEADER && mistake != BEFORE_REDUCE) teff_team_barrier(team);
  if (mistake == BEFORE_READ || (mistake == TO_LEADER && leader))
    for (int j = 0; j < N; j++) sum += shared[j];
  else if (mistake != TO_LEADER && (mistake != SOME_REDUCE || leader))
    teff_team_reduce(team, add_item, teff_sum_f64, teff_range(0, N), &sum, shared);
  if (mistake != SOME_WAIT || leader) teff_team_barrier(team);
  if (mistake == SOME_WAIT || mistake == SOME_REDUCE) sum = N;
  if (leader) shared[0] = sum;
  if (mistake != FROM_LEADER && mistake != SOME_WAIT) teff_team_barrier(team);
  if (mistake != SOME_WAIT && (shared[0] != N || (mistake != TO_LEADER && sum != N))) out[teff_team_index(team)] = 1;
}

/* Even one team shows each mistake, whichever order its members take. */
static void run_teams(slip mistake) {
  double *const out = TEFF_NEW(double, 8, TEFF_MANAGED);
  for (teff_index t = 6; t < 8; t++) {
    teff_parallel_teams(cooperate, teff_with_scratch(teff_range(t, t + 1), N * sizeof(double)), mistake, out);
    if (!teff_fence() && out[t] != 0) printf("team %d is wrong\n", (int)t);
  }
}

static void barrier_before_read(bool wrong) { run_teams(wrong ? BEFORE_READ : NONE); }
static void barrier_from_leader(bool wrong) { run_teams(wrong ? FROM_LEADER : NONE); }
static void barrier_to_leader(bool wrong) { run_teams(wrong ? TO_LEADER : NONE); }
static void barrier_before_reduce(bool wrong) { run_teams(wrong ? BEFORE_REDUCE : NONE); }
static void barrier_for_some(bool wrong) { run_teams(wrong ? SOME_WAIT : NONE); }
static void reduce_for_some(bool wrong) { run_teams(wrong ? SOME_REDUCE : NONE); }
static void scratch_unset(bool wrong) { run_teams(wrong ? UNSET : NONE); }
static void scratch_overrun(bool wrong) { run_teams(wrong ? PAST : NONE); }

const program *kernel_programs(void) {
  static const program list[] = {PROGRAM(view_index),
                                 PROGRAM(outer_index),
                                 PROGRAM(host_index),
                                 PROGRAM(offset_index),
                                 PROGRAM(offset_view_on_host),
                                 PROGRAM(pool_index),
                                 PROGRAM(exact_round),
                                 PROGRAM(exact_atomic),
                                 PROGRAM(exact_join),
                                 PROGRAM(exact_overwrite),
                                 PROGRAM(dependence),
                                 PROGRAM(barrier_before_read),
                                 PROGRAM(barrier_from_leader),
                                 PROGRAM(barrier_to_leader),
                                 PROGRAM(barrier_before_reduce),
                                 PROGRAM(barrier_for_some),
                                 PROGRAM(reduce_for_some),
                                 PROGRAM(scratch_unset),
                                 PROGRAM(scratch_overrun),
                                 {NULL, NULL}};
  return list;
}
