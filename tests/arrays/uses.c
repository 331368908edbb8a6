/* A view's axes, several results at once, and the widest values. */
#include "harness.h"
#include "replay.h"

#include <stdlib.h>

/* A program's own macros, which the launches must not take for their kinds. */
#define ARRAY 1
#define LOOP 2

TEFF_FUNCTION double term(teff_index place) {
  const uint64_t bits = scramble((uint64_t)place);
  return (double)(int64_t)bits / (double)((uint64_t)1 << bits % 40);
}

static const teff_index sides[3] = {5, 70, 9};
static teff_index kept[3], place[3];

/* Item n of the element at `place`, the last reduced axis running fastest. */
static void add_item(int64_t n, void *sum) {
  teff_index at[3];
  for (int d = 2; d >= 0; d--) {
    at[d] = kept[d] == 1 ? n % sides[d] : place[d];
    if (kept[d] == 1) n /= sides[d];
  }
  *(double *)sum += term((at[0] * sides[1] + at[1]) * sides[2] + at[2]);
}

/* The bits of _i choose the reduced axes, and the source's layout. The destination is part of a larger view. */
TEST_EACH(a_view_is_reduced_along_any_axes_in_either_layout, 0, 16) {
  teff_view3_f64 host, source, whole, destination, found;
  for (int d = 0; d < 3; d++) kept[d] = _i >> d & 1 ? 1 : sides[d];
  assert_ok(teff_view_create(&host, "host", TEFF_HOST, TEFF_LAYOUT_RIGHT, sides[0], sides[1], sides[2]));
  for (teff_index n = 0; n < sides[0] * sides[1] * sides[2]; n++) host.data[n] = term(n);
  assert_ok(teff_view_create(&source, "source", TEFF_DEVICE, _i & 8 ? TEFF_LAYOUT_LEFT : TEFF_LAYOUT_RIGHT, sides[0],
                             sides[1], sides[2]));
  assert_ok(teff_view_create(&whole, "whole", TEFF_DEVICE, TEFF_LAYOUT_LEFT, sides[0] + 1, sides[1], sides[2]));
  assert_ok(teff_view_create(&found, "found", TEFF_HOST, TEFF_LAYOUT_RIGHT, kept[0], kept[1], kept[2]));
  assert_ok(
      teff_subview(&destination, whole, teff_range(1, 1 + kept[0]), teff_range(0, kept[1]), teff_range(0, kept[2])));
  assert_ok(teff_deep_copy(source, host));
  if (_i % 3 == 2) {
    teff_view3_f64 plain;
    assert_ok(teff_view_wrap(&plain, "plain", whole.data, _i & 1 ? TEFF_LAYOUT_LEFT : TEFF_LAYOUT_RIGHT, kept[0],
                             kept[1], kept[2]));
    assert_ok(teff_view_reduce(plain, source, teff_sum_f64));
    assert_ok(teff_deep_copy(found, plain));
  } else if (_i % 3) {
    assert_ok(teff_view_reduce(destination, source, teff_sum_f64));
    assert_ok(teff_deep_copy(found, destination));
  } else {
    assert_ok(teff_view_reduce(found, source, teff_sum(double)));
  }
  const teff_index count = kept[0] * kept[1] * kept[2];
  const replay_ops ops = {sizeof(double), teff_sum_f64_teff_identity, teff_sum_f64_teff_join, add_item};
  for (teff_index n = 0; n < count; n++) {
    double expected;
    place[0] = n / kept[2] / kept[1], place[1] = n / kept[2] % kept[1], place[2] = n % kept[2];
    replay_element(ops, sides[0] * sides[1] * sides[2] / count, &expected);
    ck_assert_mem_eq(&found.data[n], &expected, sizeof expected);
  }
  assert_ok(teff_view_destroy(&host));
  assert_ok(teff_view_destroy(&source));
  assert_ok(teff_view_destroy(&whole));
  assert_ok(teff_view_destroy(&found));
}

TEST(a_view_is_reduced_into_its_own_row_in_a_graph) {
  const int32_t numbers[2][3] = {{4, -1, 6}, {2, 5, 9}};
  int32_t *const data = TEFF_NEW(int32_t, 6, TEFF_DEVICE), row[3];
  teff_view2_i32 table, top, none, wrong;
  teff_graph *graph;
  assert_ok(teff_view_wrap(&table, "table", data, TEFF_LAYOUT_RIGHT, 2, 3));
  assert_ok(teff_subview(&top, table, teff_range(0, 1), teff_range(0, 3)));
  assert_ok(teff_graph_begin(NULL));
  wrong = top, wrong.stride[1] = 0;
  assert_error(teff_view_reduce(wrong, table, teff_max_i32), TEFF_ERROR_ARGUMENT,
               "teff_view_reduce: view \"table\" (1 x 3) is the destination, and has stride 0");
  assert_ok(teff_view_reduce(top, table, teff_max_i32));
  assert_ok(teff_graph_end(NULL, &graph));
  assert_ok(teff_copy(data, numbers, sizeof numbers));
  assert_ok(teff_graph_launch(graph, NULL));
  assert_ok(teff_copy(row, data, sizeof row));
  ck_assert(row[0] == 4 && row[1] == 5 && row[2] == 9);

  assert_ok(teff_subview(&wrong, table, teff_range(0, 2), teff_range(0, 2)));
  assert_error(teff_view_reduce(wrong, table, teff_max_i32), TEFF_ERROR_ARGUMENT,
               "needs, in dimension 1, an extent of 1");
  assert_ok(teff_subview(&none, table, teff_range(0, 0), teff_range(0, 3)));
  assert_ok(teff_view_reduce(top, none, teff_max_i32));
  assert_ok(teff_copy(row, data, sizeof row));
  ck_assert(row[0] == INT32_MIN && row[2] == INT32_MIN);
  assert_ok(teff_graph_destroy(graph));
  assert_ok(teff_free(data));
}

TEFF_RESULTS(survey, (sum, teff_sum_f64), (positive, teff_sum(int)), (lowest, teff_minloc_f64), (top, teff_max(float)));

TEFF_KERNEL void look(teff_index i, survey *acc) {
  acc->sum += (double)i;
  acc->positive += term(i) > 0;
  teff_minloc_f64_update(&acc->lowest, term(i), i);
  teff_max_f32_update(&acc->top, (float)term(i));
}

TEST(several_results_come_from_one_launch) {
  survey found;
  teff_index lowest = 0, highest = 0, positive = 0;
  for (teff_index i = 0; i < 5000; i++) {
    positive += term(i) > 0;
    if (term(i) < term(lowest)) lowest = i;
    if (term(i) > term(highest)) highest = i;
  }
  assert_ok(teff_parallel_reduce(look, survey, teff_range(0, 5000), &found));
  ck_assert(found.sum == 4999 * 2500 && found.positive == positive && found.top == (float)term(highest));
  ck_assert(found.lowest.index == lowest && found.lowest.value == term(lowest));
}

TEFF_RESULTS(audit, (sum, teff_sum_exact_f64), (count, teff_sum_i64));

TEFF_KERNEL void add_exactly(teff_index i, teff_index j, audit *acc) {
  teff_exact_add(&acc->sum, i < 600 ? term(i / 2) * (i % 2 ? -1e200 : 1e200) : (double)j);
  acc->count++;
}

TEST(a_result_may_be_an_exact_sum) {
  audit found[2];
  assert_ok(teff_parallel_reduce_array(add_exactly, audit, teff_range(0, 601), teff_range(0, 2), found));
  ck_assert(teff_exact_round(&found[0].sum) == 0 && teff_exact_round(&found[1].sum) == 1 && found[1].count == 601);
}

typedef struct {
  double bin[512];
} spectrum;
TEFF_FIELDWISE_REDUCER(add_spectra, spectrum, teff_sum_f64);

TEFF_FUNCTION void tally(teff_index i, spectrum *acc) {
  acc->bin[i % 3 ? scramble((uint64_t)i) % 512 : 511] += term(i);
}
TEFF_KERNEL void tally_each(teff_index i, teff_index j, spectrum *acc) { tally(i + j, acc); }
static void replay_tally(int64_t i, void *acc) { tally(i + *place, (spectrum *)acc); }

TEST_IF(a_value_may_take_4096_bytes, !is_tiny()) {
  static spectrum found[2], expected;
  const replay_ops ops = {sizeof expected, add_spectra_teff_identity, add_spectra_teff_join, replay_tally};
  const teff_index count = brief_or_full(300, 100000);
  *place = 0;
  assert_ok(teff_parallel_reduce(tally, add_spectra, teff_range(0, count), found));
  replay_reduce(ops, count, &expected);
  ck_assert_mem_eq(found, &expected, sizeof expected);
  assert_ok(teff_parallel_reduce_array(tally_each, add_spectra, teff_range(0, count), teff_range(0, 2), found));
  for (*place = 0; *place < 2; ++*place) {
    replay_element(ops, count, &expected);
    ck_assert_mem_eq(found + *place, &expected, sizeof expected);
  }
}
