/* Scatter-add against an exact sum for each cell, taken serially on the host. */
#include "harness.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

typedef struct {
  teff_index cell;
  double x;
} term;

TEFF_KERNEL void add_term(teff_index i, teff_scatter s, const term *terms) {
  teff_scatter_add(s, terms[i].cell, terms[i].x);
}

/* The first term goes alone, and so places the window of a new scatter. */
static void add_terms(teff_scatter s, const term *terms, teff_index count) {
  term *const device = (term *)upload(terms, (size_t)count * sizeof *terms);
  for (int rest = 0; rest < 2; rest++)
    assert_ok(teff_parallel_for(add_term, teff_range(rest, rest ? count : 1), s, device));
  assert_ok(teff_free(device));
}

static void check_doubles(const double *device, const double *expected, teff_index count) {
  double *const found = (double *)download(device, (size_t)count * sizeof *device);
  for (teff_index j = 0; j < count; j++)
    if (teff_f64_as_u64(found[j]) != teff_f64_as_u64(expected[j]))
      ck_abort_msg("cell %ld is %a, not %a", (long)j, found[j], expected[j]);
  assert_ok(teff_free(found));
}

static void check_terms(teff_scatter s, const term *terms, teff_index count) {
  teff_exact_f64 *const sums = (teff_exact_f64 *)calloc((size_t)s.cells, sizeof *sums);
  double *const expected = (double *)malloc((size_t)s.cells * sizeof *expected);
  double *const array = TEFF_NEW(double, s.cells, TEFF_DEVICE);
  ck_assert(sums && expected && array);
  for (teff_index i = 0; i < count; i++) teff_exact_add(&sums[terms[i].cell], terms[i].x);
  for (teff_index j = 0; j < s.cells; j++) expected[j] = teff_exact_round(&sums[j]);
  add_terms(s, terms, count);
  assert_ok(teff_scatter_contribute(s, array));
  check_doubles(array, expected, s.cells);
  assert_ok(teff_free(array));
  free(expected);
  free(sums);
}

enum { CHARGES, ANY_BITS, CELLS_APART, CANCELLING, TINY, HUGE_ONES, TIES, TOP_OF_WINDOW, KINDS };

static term make_term(int kind, teff_index i, teff_index cells) {
  const uint64_t seed = (uint64_t)(kind == CANCELLING ? i / 2 : i), bits = scramble(seed), pick = scramble(bits);
  const double unit = 1 + (double)(bits >> 12) * 0x1p-52, either = bits & 1 ? unit : -unit;
  term t = {(teff_index)(pick % (uint64_t)cells), 0};
  const int spread = (int)(pick >> 40);
  switch (kind) {
  case CHARGES: t.x = i % 7 == 6 ? 0 : (unit - 1.25) * 1.6e-19; break;
  case ANY_BITS: t.x = ldexp(either, spread % 2080 - 1074); break;
  case CELLS_APART: t.x = ldexp(either, (int)(t.cell * 37 % 2000) - 1000); break;
  case CANCELLING: t.x = seed % 64 ? ldexp(i % 2 ? unit : -unit, spread % 70) : either * 0x1p-30; break;
  case TINY: t.x = ldexp(either, spread % 60 - 1074); break;
  case HUGE_ONES: t.x = ldexp(either, 1023 - spread % 30); break;
  case TIES: t.x = ldexp(bits & 1 ? 1 + DBL_EPSILON : -1, -27 * (spread % 3) + 17); break;
  default: t.x = i == 0 ? 1 : ldexp(t.cell % 2 ? unit : -unit, 18); break; /* both its integers wrap */
  }
  return t;
}

/* Each kind on a new scatter, and again after its own votes; and on an old one, whose window is wrong for it. */
TEST_EACH(sums_are_exact, 0, 9) {
  const teff_index cells = _i / 3 == 0 ? 3 : _i / 3 == 1 ? 100 : brief_or_full(4200, 9001);
  const teff_index count = tiny_or(500, cells == 3 ? brief_or_full(24000, 60000) : brief_or_full(2000, 20000));
  const uint32_t copies[] = {0, 1, 2};
  term *const terms = (term *)malloc((size_t)count * sizeof *terms);
  ck_assert(terms);
  teff_scatter old, fresh;
  assert_ok(teff_impl_scatter_create(&old, cells, copies[_i % 3]));
  for (int kind = 0; kind < KINDS; kind++) {
    for (teff_index i = 0; i < count; i++) terms[i] = make_term(kind, i, cells);
    assert_ok(teff_impl_scatter_create(&fresh, cells, copies[_i % 3]));
    for (int round = 0; round < brief_or_full(1, 2); round++) check_terms(fresh, terms, count);
    check_terms(old, terms, count);
    assert_ok(teff_scatter_destroy(&fresh));
  }
  assert_ok(teff_scatter_destroy(&old));
  free(terms);
}

/* All of these lie in the window, and only their last bit keeps two of the sums from a tie. */
TEST(the_last_bit_breaks_a_tie) {
  const double small = 0x1p-36, tie = small + 0x1p-53, past = tie + 0x1p-88;
  const term terms[] = {{0, 1}, {0, past}, {0, -small}, {1, -1}, {1, -past}, {1, small}, {2, 1}, {2, tie}, {2, -small}};
  teff_scatter s;
  assert_ok(teff_scatter_create(&s, 3));
  check_terms(s, terms, sizeof terms / sizeof *terms);
  assert_ok(teff_scatter_destroy(&s));
}

static bool has_spilled(teff_scatter s) {
  uint32_t spilled = 0;
  assert_ok(teff_copy(&spilled, &s.impl_state->spilled, sizeof spilled));
  return spilled;
}

TEFF_KERNEL void add_equal_terms(teff_index i, teff_scatter s, double x) { teff_scatter_add(s, i % s.cells, x); }

/* No result shows this, only the time. */
TEST(the_window_follows_the_terms) {
  teff_scatter s;
  assert_ok(teff_scatter_create(&s, 16));
  double *const array = TEFF_NEW(double, 16, TEFF_DEVICE);
  const double sizes[] = {1e-19, 1e30, 1, DBL_MIN, 1e300};
  for (int round = 0; round < 10; round++) {
    assert_ok(teff_parallel_for(add_equal_terms, teff_range(0, tiny_or(500, 50000)), s, sizes[round / 2]));
    ck_assert_int_eq(has_spilled(s), round > 0 && round % 2 == 0);
    assert_ok(teff_scatter_contribute(s, array));
  }
  assert_ok(teff_free(array));
  assert_ok(teff_scatter_destroy(&s));
}

TEST(special_values_and_old_contents) {
  const double inf = INFINITY, nan = teff_u64_as_f64(UINT64_C(0x7FF8) << 48);
  const term terms[] = {{0, inf},  {0, 1},      {1, -inf},    {2, inf},     {2, -inf},     {3, -nan},    {4, 1e300},
                        {4, 1},    {4, -1e300}, {5, DBL_MAX}, {5, DBL_MAX}, {5, -DBL_MAX}, {6, DBL_MAX}, {6, 0x1p970},
                        {7, -0.0}, {8, inf},    {9, 1},       {9, 0x1p-53}, {9, 0x1p-1074}};
  const double before[] = {1, 1, 1, 1, 2, 0, 0, -0.0, -inf, 0};
  const double after[] = {inf, -inf, nan, nan, 3, DBL_MAX, inf, -0.0, nan, 1 + DBL_EPSILON};
  teff_scatter s;
  assert_ok(teff_scatter_create(&s, 10));
  double *const array = (double *)upload(before, sizeof before);
  add_terms(s, terms, sizeof terms / sizeof *terms);
  for (int again = 0; again < 2; again++) {
    assert_ok(teff_scatter_contribute(s, array));
    check_doubles(array, after, 10);
  }
  assert_ok(teff_free(array));
  assert_ok(teff_scatter_destroy(&s));
}

TEST(floats) {
  const term terms[] = {{0, 0x1p24f}, {0, 1}, {0, 1}, {0, 1}, {1, 0x1p-149f}, {2, FLT_MAX}, {2, FLT_MAX}, {3, -NAN}};
  const float before[] = {1, 0x1p-149f, 0, 0, 7}, after[] = {0x1p24f + 4, 0x1p-148f, INFINITY, NAN, 7};
  teff_scatter s;
  assert_ok(teff_scatter_create(&s, 4));
  float *const array = (float *)upload(before, sizeof before), found[5];
  add_terms(s, terms, sizeof terms / sizeof *terms);
  assert_ok(teff_scatter_contribute(s, array));
  assert_ok(teff_copy(found, array, sizeof found));
  ck_assert_mem_eq(found, after, sizeof after);
  assert_ok(teff_free(array));
  assert_ok(teff_scatter_destroy(&s));
}

TEFF_KERNEL void deposit(teff_index i, teff_scatter charge, const double *x, const double *q) {
  const teff_index j = teff_f64_to_i64_rd(x[i]);
  const double right = x[i] - (double)j;
  teff_scatter_add(charge, j, q[i] * (1 - right)); /* was: rho[j] += ..., under omp atomic */
  teff_scatter_add(charge, j + 1, q[i] * right);
}

TEST(the_manuals_sample) {
  const teff_index particles = 2, nodes = 3;
  const double places[] = {0.25, 1.5}, charges[] = {4, -8}, expected[] = {3, -3, -4};
  double *const x = (double *)upload(places, sizeof places), *const q = (double *)upload(charges, sizeof charges);
  double *const rho = TEFF_NEW(double, nodes, TEFF_DEVICE);
  teff_scatter charge;
  teff_scatter_create(&charge, nodes);
  teff_parallel_for(deposit, teff_range(0, particles), charge, x, q);
  teff_scatter_contribute(charge, rho);
  teff_scatter_destroy(&charge);
  check_doubles(rho, expected, nodes);
  assert_ok(teff_free(rho));
  assert_ok(teff_free(q));
  assert_ok(teff_free(x));
}

/* Neighbouring items take different scatters, and some none. */
TEFF_KERNEL void add_and_count(teff_index i, int64_t *count, teff_scatter a, teff_scatter b) {
  if (i % 5 == 4) return;
  teff_scatter_add(i % 2 ? a : b, 0, 0x1p-60);
  teff_scatter_add(i % 2 ? a : b, 1, i % 2 ? 0.1 : -0.1);
  ++*count;
}

TEFF_KERNEL void add_in_team(teff_team team, teff_scatter a) {
  TEFF_TEAM_FOR(team, i, 0, 50) teff_scatter_add(a, 2, 0.1);
}

TEST(in_a_graph_of_reductions_and_teams) {
  teff_scatter a, b;
  teff_graph *graph = NULL;
  assert_ok(teff_scatter_create(&a, 3));
  assert_ok(teff_impl_scatter_create(&b, 2, 1));
  double *const array = TEFF_NEW(double, 5, TEFF_DEVICE);
  int64_t *const count = TEFF_NEW(int64_t, 1, TEFF_DEVICE);
  teff_stream *const stream = new_stream();
  assert_ok(teff_graph_begin(stream));
  assert_ok(teff_parallel_reduce_async(add_and_count, teff_sum_i64, teff_on(teff_range(0, 2500), stream), count, a, b));
  assert_ok(teff_parallel_teams(add_in_team, teff_on(teff_range(0, 20), stream), a));
  assert_ok(teff_scatter_contribute_async(a, array, stream));
  assert_ok(teff_scatter_contribute_async(b, array + 3, stream));
  assert_ok(teff_graph_end(stream, &graph));
  for (int run = 0; run < 3; run++) assert_ok(teff_graph_launch(graph, stream));
  assert_ok(teff_graph_destroy(graph));
  assert_ok(teff_stream_destroy(stream));
  const double expected[] = {3000 * 0x1p-60, 300, 300, 3000 * 0x1p-60, -300};
  check_doubles(array, expected, 5);
  assert_ok(teff_free(count));
  assert_ok(teff_free(array));
  assert_ok(teff_scatter_destroy(&a));
  assert_ok(teff_scatter_destroy(&b));
}

static void *add_from_thread(void *scatter) {
  teff_stream *stream = NULL;
  teff_status status = teff_stream_create(&stream);
  if (!status)
    status = teff_parallel_for(add_equal_terms, teff_on(teff_range(0, brief_or_full(2000, 200000)), stream),
                               *(teff_scatter *)scatter, 0.1);
  return teff_stream_destroy(stream) || status ? scatter : NULL;
}

TEST_EACH(several_host_threads_add_at_once, 0, 2) {
  teff_scatter s;
  assert_ok(teff_impl_scatter_create(&s, 2, (uint32_t)_i));
  double *const array = TEFF_NEW(double, 2, TEFF_DEVICE);
  ck_assert_int_eq(run_threads(add_from_thread, &s, 4, 0), 0);
  assert_ok(teff_scatter_contribute(s, array));
  const double each = (double)brief_or_full(400, 40000), expected[] = {each, each};
  check_doubles(array, expected, 2);
  assert_ok(teff_free(array));
  assert_ok(teff_scatter_destroy(&s));
}

TEST_EACH(a_bad_cell_writes_nothing, 0, 3) {
  const term bad[] = {{4, 1}, {-1, 0}, {INT64_C(1) << 32, 1}}, terms[] = {{0, 1}, {1, 1e300}, bad[_i], {3, 1}};
  const char *const cells[] = {"no cell: 4", "no cell: -1", "no cell: 4294967296"};
  const double zeros[4] = {0};
  teff_scatter s;
  assert_ok(teff_scatter_create(&s, 4));
  double *const array = TEFF_NEW(double, 4, TEFF_DEVICE);
  term *const device = (term *)upload(terms, sizeof terms);
  assert_ok(teff_parallel_for(add_term, teff_range(0, 4), s, device));
  assert_ok(teff_scatter_contribute(s, array));
  const teff_status status = teff_fence();
  assert_error(status, TEFF_ERROR_KERNEL, "teff_scatter_add");
  assert_error(status, TEFF_ERROR_KERNEL, cells[_i]);
  check_doubles(array, zeros, 4);
  check_terms(s, terms, 2);
  assert_ok(teff_free(device));
  assert_ok(teff_free(array));
  assert_ok(teff_scatter_destroy(&s));
}

TEFF_KERNEL void add_to_first(teff_index i, teff_scatter s) { teff_scatter_add(s, i, 1); }

TEST(bad_arguments_are_refused) {
  teff_scatter s;
  assert_error(teff_scatter_create(NULL, 1), TEFF_ERROR_ARGUMENT, "teff_scatter_create: the scatter's pointer is NULL");
  assert_error(teff_scatter_create(&s, -3), TEFF_ERROR_ARGUMENT, "the count -3 is negative");
  assert_error(teff_scatter_create(&s, INT64_MAX), TEFF_ERROR_ARGUMENT, "more than any memory holds");
  double *const array = TEFF_NEW(double, 8, TEFF_DEVICE), *const host = TEFF_NEW(double, 9, TEFF_HOST);
  assert_error(teff_scatter_contribute(s, array), TEFF_ERROR_ARGUMENT, "the scatter is not created");
  assert_ok(teff_parallel_for(add_to_first, teff_range(0, 1), s));
  assert_error(teff_fence(), TEFF_ERROR_KERNEL, "the scatter is not created");
  assert_ok(teff_scatter_destroy(&s));

  assert_ok(teff_scatter_create(&s, 0));
  assert_ok(teff_scatter_contribute(s, (double *)NULL));
  assert_ok(teff_scatter_destroy(&s));

  assert_ok(teff_scatter_create(&s, 9));
  assert_error(teff_scatter_contribute(s, array), TEFF_ERROR_ARGUMENT, "9 elements overrun the destination array");
  assert_error(teff_scatter_contribute(s, host), TEFF_ERROR_ARGUMENT, "TEFF_HOST");
  teff_scatter copy = s;
  assert_ok(teff_scatter_destroy(&s));
  assert_error(teff_scatter_contribute(copy, array), TEFF_ERROR_ARGUMENT, "destroyed through another copy");
  assert_error(teff_scatter_destroy(&copy), TEFF_ERROR_ARGUMENT, "destroyed through another copy");
  assert_ok(teff_free(host));
  assert_ok(teff_free(array));
}
