/* Boxes of up to 6 dimensions, in either order and in tiles. */
#include "harness.h"
#include "replay.h"

#include <stdlib.h>

enum { AXES = 6, FORMS = 7 };

/* A launch of lower rank has the last axes. */
typedef struct {
  teff_index begin[AXES], extent[AXES];
  bool left;
  int32_t *visits;
} grid;

/* The item's place in the launch's order. */
TEFF_KERNEL teff_index place_of(const teff_index *at, int rank, const grid *g) {
  uint64_t place = 0;
  for (int n = 0; n < rank; n++) {
    const int d = g->left ? rank - 1 - n : n;
    const uint64_t index = (uint64_t)at[d] - (uint64_t)g->begin[AXES - rank + d];
    if (index >= (uint64_t)g->extent[AXES - rank + d]) teff_kernel_fail("an index outside the box", at[d]);
    place = place * (uint64_t)g->extent[AXES - rank + d] + index % (uint64_t)g->extent[AXES - rank + d];
  }
  return (teff_index)place;
}

/* Of such different sizes that their sum shows its order. */
TEFF_FUNCTION double term(teff_index place) {
  const uint64_t bits = scramble((uint64_t)place);
  return (double)(int64_t)bits / (double)((uint64_t)1 << bits % 40);
}

TEFF_KERNEL void visit(const teff_index *at, int rank, double *sum, const grid *g) {
  const teff_index place = place_of(at, rank, g);
  teff_atomic_add(&g->visits[place], 1);
  if (sum) *sum += term(place);
}

#define KERNELS(rank, parameters, ...)                                          \
  TEFF_KERNEL void add_##rank(TEFF_IMPL_LIST parameters, double *sum, grid g) { \
    const teff_index at[] = {__VA_ARGS__};                                      \
    visit(at, rank, sum, &g);                                                   \
  }                                                                             \
  TEFF_KERNEL void visit_##rank(TEFF_IMPL_LIST parameters, grid g) { add_##rank(__VA_ARGS__, NULL, g); }

typedef teff_index ix;
KERNELS(2, (ix i, ix j), i, j)
KERNELS(3, (ix i, ix j, ix k), i, j, k)
KERNELS(4, (ix i, ix j, ix k, ix l), i, j, k, l)
KERNELS(5, (ix i, ix j, ix k, ix l, ix m), i, j, k, l, m)
KERNELS(6, (ix i, ix j, ix k, ix l, ix m, ix n), i, j, k, l, m, n)

static const int ranks[FORMS] = {2, 2, 3, 4, 4, 5, 6};
static const bool lefts[FORMS] = {false, true, true, false, true, false, true};

static teff_status loop(int form, const teff_range1 *r, grid g) {
  switch (form) {
  case 0: return teff_parallel_for_2d(visit_2, r[4], r[5], g);
  case 1: return teff_parallel_for_2d(teff_left(visit_2), r[4], r[5], g);
  case 2: return teff_parallel_for_3d(teff_left(visit_3), r[3], r[4], r[5], g);
  case 3: return teff_parallel_for_4d(visit_4, r[2], r[3], r[4], r[5], g);
  case 4: return teff_parallel_for_4d(teff_left(visit_4), r[2], r[3], r[4], r[5], g);
  case 5: return teff_parallel_for_5d(visit_5, r[1], r[2], r[3], r[4], r[5], g);
  default: return teff_parallel_for_6d(teff_left(visit_6), r[0], r[1], r[2], r[3], r[4], r[5], g);
  }
}

/* The other forms only visit again. */
static teff_status reduce(int form, const teff_range1 *r, double *sum, grid g) {
  switch (form) {
  case 1: return teff_parallel_reduce_2d(teff_left(add_2), teff_sum_f64, r[4], r[5], sum, g);
  case 3: return teff_parallel_reduce_4d(add_4, teff_sum_f64, r[2], r[3], r[4], r[5], sum, g);
  case 5: return teff_parallel_reduce_5d_async(add_5, teff_sum_f64, r[1], r[2], r[3], r[4], r[5], sum, g);
  case 6: return teff_parallel_reduce_6d(teff_left(add_6), teff_sum_f64, r[0], r[1], r[2], r[3], r[4], r[5], sum, g);
  default: return loop(form, r, g);
  }
}

static void clear(void *sum) { *(double *)sum = 0; }
static void join(void *sum, const void *later) { *(double *)sum += *(const double *)later; }
static void fold(int64_t item, void *sum) { *(double *)sum += term(item); }

/* `options` seeds the tiles, the block and the schedule. */
static void check_box(int form, grid g, uint64_t options) {
  const int first = AXES - ranks[form];
  teff_range1 r[AXES];
  teff_index count = 1;
  for (int d = first; d < AXES; d++) {
    const uint64_t bits = scramble(options * AXES + (uint64_t)d);
    r[d] = teff_range(g.begin[d], g.begin[d] + g.extent[d]);
    if (options % 2 && bits % 4) r[d] = teff_with_tile(r[d], bits % 8 == 7 ? INT64_MAX : (teff_index)(bits >> 60) + 1);
    count *= g.extent[d];
  }
  if (options % 3 == 1) r[first] = teff_with_block(r[first], (teff_index)(scramble(options) % 600) + 1);
  if (options % 5 == 1) r[first] = teff_with_dynamic(r[first], (teff_index)(scramble(options) % 99) + 1);
  g.left = lefts[form];
  g.visits = TEFF_NEW(int32_t, count, TEFF_MANAGED);
  double *const sum = TEFF_NEW(double, 1, TEFF_MANAGED), expected;
  *sum = 0.5;
  assert_ok(loop(form, r, g));
  assert_ok(reduce(form, r, sum, g));
  assert_ok(teff_fence());
  teff_index wrong = 0;
  for (teff_index n = 0; n < count; n++) wrong += g.visits[n] != 2;
  ck_assert_msg(wrong == 0, "form %d with options %d", form, (int)options);
  const replay_ops ops = {sizeof expected, clear, join, fold};
  replay_reduce(ops, count, &expected);
  ck_assert_double_eq(*sum, form % 2 || form == 6 ? expected : 0.5);
  assert_ok(teff_free(g.visits));
  assert_ok(teff_free(sum));
}

TEST_EACH(seeded_boxes_with_every_option, 0, FORMS) {
  static const uint64_t longest[] = {150, 40, 14, 8, 6};
  for (uint64_t seed = 0; seed < (uint64_t)brief_or_full(12, 60); seed++) {
    grid g = {{0}, {0}, false, NULL};
    for (int d = 0; d < AXES; d++) {
      const uint64_t bits = scramble((seed * FORMS + (uint64_t)_i) * AXES + (uint64_t)d);
      g.extent[d] = (teff_index)(bits % longest[ranks[_i] - 2]) + (seed % 10 != 9 || d < AXES - 1 ? 1 : 0);
      if (seed == 9 && d == AXES - 2) g.extent[d] = 0;
      const teff_index begins[] = {0, -g.extent[d] / 2, INT64_MIN, INT64_MAX - g.extent[d]};
      g.begin[d] = begins[bits >> 32 & 3];
    }
    check_box(_i, g, seed);
  }
}

TEST_IF(lattices_and_slivers, !is_tiny()) {
  const teff_index side = brief_or_full(4, 32), longest = brief_or_full(70001, 524281);
  const grid lattice = {{0}, {1, 1, side, side, side, 2 * side}, false, NULL};
  const grid sliver = {{0}, {1, 1, 1, 1, 1, longest}, false, NULL}, deep = {{0}, {1, 1, longest, 1, 1, 1}, false, NULL};
  check_box(3, lattice, 0);
  check_box(0, sliver, 0);
  check_box(1, sliver, 0);
  check_box(3, deep, 0);
}

#ifndef TEFF_BACKEND_OPENMP
TEFF_KERNEL void mark_corner(ix i, ix j, ix k, ix l, int64_t *corner) {
  if (i == 49999 && j == 49997) *corner += i + j + k + l;
}

/* The outer axes pass 31 bits together. */
TEST_IF(a_box_of_many_outer_items, !is_brief()) {
  int64_t *const corner = TEFF_NEW(int64_t, 1, TEFF_MANAGED);
  const teff_range1 many = teff_range(0, 50000), one = teff_range(5, 6);
  assert_ok(teff_parallel_for_4d(mark_corner, many, many, one, one, corner));
  assert_ok(teff_fence());
  ck_assert_int_eq(*corner, 49999 + 49997 + 10);
  assert_ok(teff_free(corner));
}
#endif

TEFF_KERNEL void copy_cell(ix i, ix j, teff_exact_f64 *sum, teff_view2_f64 to, teff_view2_f64 from) {
  TEFF_AT(to, i, j) = TEFF_AT(from, i, j) + (double)(100 * i + j);
  teff_exact_add(sum, TEFF_AT(to, i, j));
}

/* A GPU has a kernel for views whose first strides are all 1. */
TEST_EACH(views_of_either_layout_in_the_left_order, 0, 2) {
  teff_view2_f64 to, from;
  assert_ok(teff_view_create(&to, "to", TEFF_MANAGED, TEFF_LAYOUT_LEFT, 37, 9));
  assert_ok(teff_view_create(&from, "from", TEFF_MANAGED, _i ? TEFF_LAYOUT_LEFT : TEFF_LAYOUT_RIGHT, 37, 9));
  TEFF_AT(from, 5, 2) = 0.5;
  teff_exact_f64 sum;
  assert_ok(teff_parallel_reduce_2d(teff_left(copy_cell), teff_sum_exact_f64, teff_with_tile(teff_range(0, 37), 8),
                                    teff_with_tile(teff_range(0, 9), 2), &sum, to, from));
  ck_assert_double_eq(teff_exact_round(&sum), 9 * 100 * 666 + 37 * 36 + 0.5);
  ck_assert(TEFF_AT(to, 5, 2) == 502.5 && TEFF_AT(to, 36, 8) == 3608);
  assert_ok(teff_view_destroy(&to));
  assert_ok(teff_view_destroy(&from));
}

TEST(bad_ranges_are_refused) {
  const grid g = {{0}, {0}, false, NULL};
  teff_range1 r[AXES];
  for (int d = 0; d < AXES; d++) r[d] = teff_range(0, 2000);
  assert_error(loop(6, r, g), TEFF_ERROR_ARGUMENT,
               "teff_parallel_for_6d(teff_left(visit_6)): the sixth range [0, 2000) overflows");
  r[5] = teff_with_tile(r[5], 0);
  assert_error(loop(3, r, g), TEFF_ERROR_ARGUMENT, "teff_parallel_for_4d(visit_4): a tile of 0 indices is below 1");
  r[5] = teff_range(1, 0);
  assert_error(loop(5, r, g), TEFF_ERROR_ARGUMENT, "the fifth range [1, 0) ends before it begins");
}
