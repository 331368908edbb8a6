/* Cheap launches run on the calling thread, and a wrong guess costs one share. The clock here is a fake one, which the
   kernels move, so nothing depends on the machine's speed. */
#include "harness.h"
#include "replay.h"

#include <omp.h>
#include <string.h>

enum { THREADS = 4, MOST_ITEMS = 4000, WAKING = 5000, CHEAP = 1, DEAR = 100000, LEARNING = 20 };

static int64_t nanoseconds, waking = WAKING;

double omp_get_wtime(void) { return 1e-9 * (double)__atomic_load_n(&nanoseconds, __ATOMIC_RELAXED); }

typedef struct {
  int64_t item_cost;
  int32_t visits[MOST_ITEMS], alone;
} record;

TEFF_KERNEL void visit(teff_index item, record *r) {
  const int threads = omp_get_num_threads();
  __atomic_fetch_add(&nanoseconds, (item == 0 && threads > 1 ? waking : 0) + r->item_cost / threads, __ATOMIC_RELAXED);
  teff_atomic_add(&r->visits[item], 1);
  teff_atomic_add(&r->alone, threads == 1);
}

TEFF_FUNCTION double term(teff_index item) { return 1 / (double)(1 + scramble((uint64_t)item) % 1000); }

TEFF_KERNEL void visit_line(teff_index i, record *r) { visit(i + 7, r); }
TEFF_KERNEL void visit_box(teff_index i, teff_index j, record *r) { visit(10 * i + j - 3, r); }

TEFF_KERNEL void add_term(teff_index i, double *sum, record *r) {
  visit(i, r);
  *sum += term(i);
}

TEFF_KERNEL void add_index(teff_index i, teff_exact_f64 *sum, record *r) {
  visit(i, r);
  teff_exact_add(sum, (double)(i + 1));
}

static void zero(void *sum) { *(double *)sum = 0; }
static void join(void *into, const void *later) { *(double *)into += *(const double *)later; }
static void fold(int64_t item, void *sum) { *(double *)sum += term(item); }

static void launch_line(teff_index items, record *r) {
  assert_ok(teff_parallel_for(visit_line, teff_range(-7, items - 7), r));
}

static void launch_box(teff_index items, record *r) {
  assert_ok(teff_parallel_for_2d(visit_box, teff_range(0, items / 10), teff_range(3, 13), r));
}

static void launch_sum(teff_index items, record *r) {
  double found = 0, expected = 0;
  assert_ok(teff_parallel_reduce(add_term, teff_sum_f64, teff_range(0, items), &found, r));
  replay_reduce((replay_ops){sizeof(double), zero, join, fold}, items, &expected);
  ck_assert_mem_eq(&found, &expected, sizeof found);
}

static void launch_exact(teff_index items, record *r) {
  teff_exact_f64 sum;
  assert_ok(teff_parallel_reduce(add_index, teff_sum_exact_f64, teff_range(0, items), &sum, r));
  ck_assert_double_eq(2 * teff_exact_round(&sum), (double)(items * (items + 1)));
}

/* A reduction of 10 or 200 items shares single lanes, and one of 1020 whole bundles. */
static const struct {
  void (*launch)(teff_index items, record *r);
  teff_index items;
} cases[] = {{launch_line, 10}, {launch_line, 1020}, {launch_box, 10},   {launch_box, 1020},
             {launch_sum, 10},  {launch_sum, 200},   {launch_sum, 1020}, {launch_exact, 1020}};

/* Checks that each item ran once, and tells how many ran with no other thread awake. */
static teff_index items_alone(int which, teff_index items, int64_t item_cost) {
  static record r;
  memset(&r, 0, sizeof r);
  r.item_cost = item_cost;
  omp_set_num_threads(THREADS);
  cases[which].launch(items, &r);
  int wrong = 0;
  for (teff_index item = 0; item < MOST_ITEMS; item++) wrong += r.visits[item] != (item < items);
  ck_assert_int_eq(wrong, 0);
  return r.alone;
}

/* Long dear launches end any pause that an earlier test has left. */
static void become_cheap(int which) {
  for (int launch = 0; launch < LEARNING; launch++) items_alone(which, MOST_ITEMS, 100 * (int64_t)DEAR);
  for (int launch = 0; launch < LEARNING; launch++) items_alone(which, cases[which].items, CHEAP);
  ck_assert_int_eq(items_alone(which, cases[which].items, CHEAP), cases[which].items);
}

TEST_EACH(a_cheap_launch_learns_to_run_alone_but_not_with_more_items, 0, sizeof cases / sizeof *cases) {
  become_cheap(_i);
  ck_assert_int_eq(items_alone(_i, MOST_ITEMS, CHEAP), 0);
}

TEST_EACH(a_wrong_guess_runs_one_share_alone_and_is_not_soon_repeated, 0, sizeof cases / sizeof *cases) {
  const teff_index items = cases[_i].items;
  become_cheap(_i);
  const teff_index alone = items_alone(_i, items, DEAR);
  ck_assert_int_gt(alone, 0);
  ck_assert_int_le(alone, items / THREADS + 1);
  for (int launch = 0; launch < LEARNING; launch++)
    ck_assert_int_eq(items_alone(_i, items, launch % 4 ? CHEAP : DEAR), 0);
}

/* As when a program's first launches find the threads asleep. No later test may count on the slower waking. */
TEST(a_launch_returns_to_all_threads_once_they_wake_sooner) {
  enum { LINE = 1, ITEM_COST = 4, SETTLING = 6000, WATCHED = 100 };
  const teff_index items = cases[LINE].items;
  become_cheap(LINE);
  ck_assert_int_eq(items_alone(LINE, items, ITEM_COST), items);
  waking = WAKING / 10;
  for (int launch = 0; launch < SETTLING; launch++) items_alone(LINE, items, ITEM_COST);
  int alone = 0;
  for (int launch = 0; launch < WATCHED; launch++) alone += items_alone(LINE, items, ITEM_COST) > 0;
  ck_assert_int_lt(alone, WATCHED / 10);
}
