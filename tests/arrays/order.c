/* Reductions into arrays, and over segments, against a serial replay of their order. */
#include "harness.h"
#include "replay.h"

#include <stdlib.h>
#include <string.h>

/* A join that is neither associative nor commutative, and has no true identity, so that any other order shows. */
TEFF_FUNCTION void start_trail(uint64_t *trail) { *trail = 7; }
TEFF_FUNCTION void join_trails(uint64_t *trail, const uint64_t *later) { *trail = scramble(*trail) + 3 * *later; }
TEFF_REDUCER(trail, uint64_t, start_trail, join_trails);

TEFF_FUNCTION void step(teff_index i, teff_index j, uint64_t *acc, uint64_t seed) {
  *acc = scramble(*acc + seed) ^ ((uint64_t)i + 1000003 * (uint64_t)j);
}

TEFF_KERNEL void step_and_keep(teff_index i, teff_index j, uint64_t *acc, bool final, uint64_t *before,
                               teff_index first) {
  if (final) before[i - first] += *acc;
  step(i, j, acc, 0);
}

static struct {
  teff_index first, element;
  uint64_t seed;
} now;

static void replay_step(int64_t item, void *acc) { step(now.first + item, now.element, (uint64_t *)acc, now.seed); }
static replay_ops trail_of(teff_index first, teff_index element, uint64_t seed) {
  now.first = first, now.element = element, now.seed = seed;
  const replay_ops ops = {sizeof(uint64_t), trail_teff_identity, trail_teff_join, replay_step};
  return ops;
}

static uint64_t expected_trail(teff_index first, teff_index end, teff_index element, uint64_t seed) {
  uint64_t expected;
  replay_element(trail_of(first, element, seed), end - first, &expected);
  return expected;
}

/* Around a lane, a chunk, a warp's chunks and a row of them; and around a panel's width. */
static const teff_index shapes[][2] = {{0, 3},     {5, 0},      {1, 1},      {7, 513},  {9, 4200},
                                       {256, 33},  {257, 9},    {700, 181},  {8192, 3}, {8193, 10},
                                       {65537, 2}, {140000, 1}, {1000, 2374}};

TEST_EACH(each_element_has_its_own_order, 0, (int)tiny_or(10, sizeof shapes / sizeof *shapes)) {
  const teff_index items = shapes[_i][0], elements = _i == 12 ? brief_or_full(40, shapes[_i][1]) : shapes[_i][1];
  const teff_index first = _i % 2 ? -100 : (teff_index)1 << 40, skipped = _i % 3;
  const teff_range1 rows = teff_range(first, first + items), columns = teff_range(skipped, skipped + elements);
  const size_t bytes = (size_t)(elements + 3) * sizeof(uint64_t);
  uint64_t *const expected = (uint64_t *)calloc(bytes, 1), *const found = (uint64_t *)calloc(bytes, 1);
  for (teff_index j = columns.begin; j < columns.end; j++) expected[j] = expected_trail(first, first + items, j, 1);
  uint64_t *const device = (uint64_t *)upload(found, bytes);

  assert_ok(teff_parallel_reduce_array(step, trail, rows, columns, found, 1));
  ck_assert_mem_eq(found, expected, bytes);
  assert_ok(teff_parallel_reduce_array_async(teff_left(step), trail, teff_with_dynamic(teff_with_block(rows, 64), 1),
                                             columns, device, 1));
  assert_ok(teff_copy(found, device, bytes));
  ck_assert_mem_eq(found, expected, bytes);
  assert_ok(teff_free(device));
  free(expected), free(found);
}

/* Empty, short, of about one chunk, long among short, and all long. */
static teff_index length_of(int style, uint64_t bits) {
  static const teff_index most[] = {1, 12, 600, 6, 12000, 150000};
  const bool is_long = style == 3 && bits % 131 == 0;
  return (teff_index)(bits / 32 % (uint64_t)(is_long ? 3000 + 27000 * (bits % 7 == 0) : most[style])) *
         (style == 2 && bits % 4 == 0 ? 0 : 1);
}

typedef struct {
  teff_index count, *offsets;
  teff_range1 items;
  int32_t *narrow; /* in device memory, as is the next */
  int64_t *wide;
} segments;

static segments make_segments(int style) {
  static const teff_index counts[] = {70, 700, 90, 1200, 7, 2};
  const teff_index count = counts[style];
  teff_index *const offsets = (teff_index *)calloc((size_t)count + 1, sizeof *offsets);
  int32_t *const narrow = (int32_t *)calloc((size_t)count + 1, sizeof *narrow);
  offsets[0] = style % 2 ? -300 : 41;
  for (teff_index j = 0; j < count; j++) {
    const teff_index length = length_of(style, scramble((uint64_t)(1000L * style + j)));
    offsets[j + 1] = offsets[j] + (style == 2 && j % 7 == 0 ? 256 * (j % 3) + j % 2 : length);
  }
  for (teff_index j = 0; j <= count; j++) narrow[j] = (int32_t)offsets[j];
  const segments made = {
      count, offsets, teff_range(offsets[0] - 200L * (style % 3), offsets[count] + 300L * (style % 2)),
      (int32_t *)upload(narrow, (size_t)(count + 1) * 4), (int64_t *)upload(offsets, (size_t)(count + 1) * 8)};
  free(narrow);
  return made;
}

static void free_segments(segments s) {
  free(s.offsets);
  assert_ok(teff_free(s.narrow));
  assert_ok(teff_free(s.wide));
}

static void assert_on_device(uint64_t *device, const uint64_t *expected, teff_index count) {
  uint64_t *const found = (uint64_t *)download(device, (size_t)count * sizeof *found);
  for (teff_index n = 0; n < count; n++)
    if (found[n] != expected[n]) ck_abort_msg("value %lld of %lld differs", (long long)n, (long long)count);
  assert_ok(teff_free(found));
  assert_ok(teff_fill(device, 0, count));
}

TEST_EACH(a_segment_is_reduced_as_an_element_is, 0, (int)tiny_or(5, 6)) {
  const segments s = make_segments(_i);
  uint64_t *const expected = (uint64_t *)calloc((size_t)s.count, 8), *const results =
                                                                         TEFF_NEW(uint64_t, s.count, TEFF_DEVICE);
  for (teff_index j = 0; j < s.count; j++) expected[j] = expected_trail(s.offsets[j], s.offsets[j + 1], j, 2);
  assert_ok(teff_parallel_reduce_segments(step, trail, s.items, teff_range(0, s.count), s.wide, results, 2));
  assert_on_device(results, expected, s.count);
  expected[0] = 0;
  assert_ok(teff_parallel_reduce_segments(step, trail, s.items, teff_range(1, s.count), s.narrow, results, 2));
  assert_on_device(results, expected, s.count);
  assert_ok(teff_free(results));
  free(expected), free_segments(s);
}

TEST_EACH(each_segment_is_scanned_by_itself, 0, (int)brief_or_full(5, 6)) {
  const segments s = make_segments(_i);
  const teff_index items = s.items.end - s.items.begin + 1;
  uint64_t *const prefixes = (uint64_t *)calloc((size_t)items, 8), *const sums = (uint64_t *)calloc((size_t)s.count, 8);
  for (teff_index j = 0; j < s.count; j++) {
    uint64_t *const first = prefixes + (s.offsets[j] - s.items.begin), *const end =
                                                                           first + (s.offsets[j + 1] - s.offsets[j]);
    replay_segment_scan(trail_of(s.offsets[j], j, 0), end - first, first);
    sums[j] = *end, *end = 0;
  }
  uint64_t *const before = TEFF_NEW(uint64_t, items, TEFF_DEVICE), *const totals =
                                                                       TEFF_NEW(uint64_t, s.count, TEFF_DEVICE);
  const teff_range1 all = teff_range(0, s.count);
  for (int pass = 0; pass < 2 - (_i > 3); pass++) {
    assert_ok(teff_parallel_scan_segments(step_and_keep, trail, s.items, all, s.narrow, pass ? NULL : totals, before,
                                          s.items.begin));
    assert_on_device(before, prefixes, items);
    if (!pass) assert_on_device(totals, sums, s.count);
  }
  assert_ok(teff_free(before));
  assert_ok(teff_free(totals));
  free(prefixes), free(sums), free_segments(s);
}

/* The offsets change between replays, and one set is bad. */
TEST(a_graph_reads_its_offsets_at_each_run) {
  static const int32_t sets[][4] = {{0, 300, 300, 900}, {0, 800, 700, 900}, {5, 6, 600, 890}};
  int32_t *const offsets = TEFF_NEW(int32_t, 4, TEFF_DEVICE);
  uint64_t *const results = TEFF_NEW(uint64_t, 6, TEFF_DEVICE);
  teff_graph *graph;
  teff_stream *const stream = new_stream();
  const teff_range1 items = teff_on(teff_range(0, 900), stream), three = teff_range(0, 3);
  assert_ok(teff_graph_begin(stream));
  assert_ok(teff_parallel_reduce_array_async(step, trail, items, three, results + 3, 4));
  assert_ok(teff_parallel_reduce_segments(step, trail, items, three, offsets, results, 3));
  uint64_t expected[6];
  assert_error(teff_parallel_reduce_array(step, trail, items, three, expected, 4), TEFF_ERROR_ARGUMENT,
               "use its _async form");
  assert_ok(teff_graph_end(stream, &graph));
  for (int set = 0; set < 3; set++) {
    assert_ok(teff_copy(offsets, sets[set], sizeof *sets));
    assert_ok(teff_graph_launch(graph, stream));
    assert_error(teff_stream_fence(stream), set == 1 ? TEFF_ERROR_KERNEL : TEFF_OK, set == 1 ? "at segment: 1" : "");
    for (int j = 0; j < 3; j++) {
      expected[j] = set == 1 ? 0 : expected_trail(sets[set][j], sets[set][j + 1], j, 3);
      expected[j + 3] = expected_trail(0, 900, j, 4);
    }
    assert_on_device(results, expected, 6);
    assert_ok(teff_fence());
  }
  assert_ok(teff_graph_destroy(graph));
  assert_ok(teff_stream_destroy(stream));
  assert_ok(teff_free(offsets));
  assert_ok(teff_free(results));
}

TEST_EACH(bad_offsets_write_nothing, 0, 4) {
  static const int64_t sets[][4] = {{-1, 5, 6, 7}, {0, 700, 699, 800}, {0, 1, 2, 1001}, {0, INT64_MAX, INT64_MIN, 3}};
  static const uint64_t zeros[1003] = {0};
  int64_t *const offsets = (int64_t *)upload(sets[_i], sizeof *sets);
  uint64_t *const out = TEFF_NEW(uint64_t, 1003, TEFF_DEVICE);
  const teff_range1 items = teff_range(0, 1000), three = teff_range(0, 3);
  for (int scans = 0; scans < 2; scans++) {
    const teff_status status =
        scans ? teff_parallel_scan_segments(step_and_keep, trail, items, three, offsets, out, out + 3, 0)
              : teff_parallel_reduce_segments(step, trail, items, three, offsets, out, 0);
    assert_error(status ? status : teff_fence(), TEFF_ERROR_KERNEL,
                 "_segments failed: the offsets fall, or leave the range of items, at segment");
    assert_on_device(out, zeros, 1003);
  }
  assert_ok(teff_free(offsets));
  assert_ok(teff_free(out));
}

TEST(bad_arrays_are_refused) {
  int32_t *const offsets = TEFF_NEW(int32_t, 4, TEFF_DEVICE);
  uint64_t *const out = TEFF_NEW(uint64_t, 3, TEFF_DEVICE), *const none = NULL;
  const teff_range1 items = teff_range(0, 10), three = teff_range(0, 3), four = teff_range(0, 4);
  assert_error(teff_parallel_reduce_array(step, trail, items, three, none, 0), TEFF_ERROR_ARGUMENT,
               "teff_parallel_reduce_array(step): the result array is NULL");
  assert_error(teff_parallel_reduce_array(step, trail, items, teff_range(3, 0), out, 0), TEFF_ERROR_ARGUMENT,
               "the second range [3, 0) ends before it begins");
  assert_error(teff_parallel_reduce_segments(step, trail, items, four, offsets, out, 0), TEFF_ERROR_ARGUMENT,
               "teff_parallel_reduce_segments(step): 4 elements overrun the result array");
  assert_error(teff_parallel_reduce_segments(step, trail, items, three, offsets + 1, out, 0), TEFF_ERROR_ARGUMENT,
               "the offset array");
  assert_error(teff_parallel_reduce_array_async(step, trail, items, teff_range(3, 4), out, 0), TEFF_ERROR_ARGUMENT,
               "the elements [3, 4) lie outside the result array");
  assert_error(teff_parallel_reduce_array_async(step, trail, items, teff_range(-1, 2), out, 0), TEFF_ERROR_ARGUMENT,
               "the elements [-1, 2) lie outside the result array");
  assert_error(teff_parallel_scan_segments(step_and_keep, trail, items, teff_range(4, 5), offsets, NULL, out, 0),
               TEFF_ERROR_ARGUMENT, "the elements [4, 6) lie outside the offset array");
  uint64_t *const host = TEFF_NEW(uint64_t, 3, TEFF_HOST);
  assert_error(teff_parallel_reduce_array(step, trail, items, four, host, 0), TEFF_ERROR_ARGUMENT,
               "4 elements overrun the result array, which has 3");
  assert_ok(teff_free(host));
  assert_error(teff_parallel_reduce_segments(step, trail, items, three, (int16_t *)offsets, out, 0),
               TEFF_ERROR_ARGUMENT, "offsets have 4 or 8 bytes, and not 2");
  assert_ok(teff_free(offsets));
  assert_ok(teff_free(out));
}
