/* Binning, partitions, runs, segmented sorts and bounds against plain loops, from a host-only file. */
#include "harness.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { UNTOUCHED = -7 };

static const void *made[16];
static int made_count;

static void *keep(void *array) {
  ck_assert(array && made_count < 16);
  made[made_count++] = array;
  return array;
}

#define SHARED(type, count) ((type *)keep(TEFF_NEW(type, count, TEFF_MANAGED)))

static void free_all(void) {
  while (made_count > 0) assert_ok(teff_free(made[--made_count]));
}

static teff_index *blank(teff_index count) {
  teff_index *const array = SHARED(teff_index, count);
  for (teff_index i = 0; i < count; i++) array[i] = UNTOUCHED;
  return array;
}

static bool is_blank(const teff_index *array, teff_index count) {
  for (teff_index i = 0; i < count; i++)
    if (array[i] != UNTOUCHED) return false;
  return true;
}

static teff_index draw(teff_index i, teff_index below) { return (teff_index)(scramble((uint64_t)i) % (uint64_t)below); }

TEST_EACH(bins_stably, 0, 7) {
  const teff_index sizes[][2] = {{0, 0}, {0, 3}, {1, 1}, {700, 16}, {20011, 5}, {20011, 900}, {5000, 7000}};
  const teff_index n = sizes[_i][0], m = sizes[_i][1];
  int32_t *const cells = SHARED(int32_t, n);
  unsigned long long *const wide = SHARED(unsigned long long, n);
  teff_index *const counts = blank(m), *const offsets = blank(m + 1), *const order = blank(n), *const alone = blank(m);
  teff_index *const tally = SHARED(teff_index, m), wrong = 0;
  for (teff_index i = 0; i < n; i++) tally[wide[i] = (unsigned)(cells[i] = (int32_t)draw(i, m))]++;
  assert_ok(teff_bin((const int32_t *)cells, n, m, counts, offsets, order));
  assert_ok(teff_bin(wide, n, m, alone, NULL, NULL));
  for (teff_index c = 0; c < m; c++) {
    wrong += counts[c] != tally[c] || alone[c] != tally[c] || offsets[c + 1] - offsets[c] != tally[c];
    tally[c] = 0;
  }
  ck_assert(wrong == 0 && offsets[0] == 0);
  for (teff_index i = 0; i < n; i++) wrong += order[offsets[cells[i]] + tally[cells[i]]++] != i;
  ck_assert_int_eq(wrong, 0);
  free_all();
}

TEST_EACH(a_bad_cell_is_named_and_nothing_is_written, 0, 2) {
  const teff_index n = _i ? 3000 : 30;
  int64_t *const cells = SHARED(int64_t, n);
  int32_t *const narrow = SHARED(int32_t, n);
  teff_index *const out = blank(n + 9);
  cells[7] = (int64_t)1 << 32, cells[n - 1] = 4, narrow[n - 1] = -1;
  assert_error(teff_bin(cells, n, 4, out, out + 4, out + 9), TEFF_ERROR_ARGUMENT,
               "teff_bin: element 7 of the cell array is outside [0, 4): 4294967296");
  assert_error(teff_bin(narrow, n, 4, out, out + 4, out + 9), TEFF_ERROR_ARGUMENT, "is outside [0, 4): -1");
  cells[7] = 4;
  assert_ok(teff_bin_async(cells, n, 4, out, out + 4, out + 9, NULL));
  assert_error(teff_fence(), TEFF_ERROR_KERNEL,
               "teff_bin_async failed: element 7 of the cell array is outside [0, 4): 4");
  assert_error(teff_bin(cells, n, -1, NULL, out, NULL), TEFF_ERROR_ARGUMENT, "the number of cells, -1, is not");
  assert_error(teff_bin(cells, n, 5, out, out + 4, NULL), TEFF_ERROR_ARGUMENT, "overlap");
  assert_error(teff_bin(cells, n, 5, NULL, NULL, out + 10), TEFF_ERROR_ARGUMENT, "overrun the order array");
  ck_assert(is_blank(out, n + 9));
  free_all();
}

typedef struct {
  int32_t number, filler[2];
} item;

TEST_EACH(partitions_stably, 0, 4) {
  const teff_index n = _i == 0 ? 0 : 5003;
  item *const from = SHARED(item, n), *const to = SHARED(item, n);
  int16_t *const flags = SHARED(int16_t, n);
  teff_index flagged = UNTOUCHED, place = 0, wrong = 0;
  for (teff_index i = 0; i < n; i++)
    from[i].number = from[i].filler[1] = (int32_t)i, flags[i] = draw(i, 2) < _i - 1 ? 256 : 0;
  assert_ok(teff_partition(to, from, flags, n, &flagged));
  for (int first = 1; first >= 0; first--) {
    for (teff_index i = 0; i < n; i++)
      if ((flags[i] != 0) == first) wrong += memcmp(&to[place++], &from[i], sizeof *to) != 0;
    if (first) ck_assert_int_eq(flagged, place);
  }
  ck_assert_int_eq(wrong, 0);
  free_all();
}

TEST_EACH(finds_runs, 0, 3) {
  const teff_index n = _i == 0 ? 0 : 5003, room = n + 2;
  long long *const keys = SHARED(long long, n), *const firsts = SHARED(long long, room),
                   *const kept = SHARED(long long, n);
  teff_index *const offsets = blank(room + 1), runs = UNTOUCHED, unique = UNTOUCHED, r = 0, wrong = 0;
  for (teff_index i = 0; i < n; i++) keys[i] = (_i == 1 ? i : draw(i / 3, 3)) << 33;
  assert_ok(teff_find_runs(keys, n, room, firsts, offsets, &runs));
  assert_ok(teff_unique(kept, keys, n, &unique));
  for (teff_index i = 0; i < n; i++) {
    if (i > 0 && keys[i] == keys[i - 1]) continue;
    wrong += offsets[r] != i || firsts[r] != keys[i] || kept[r] != keys[i];
    r++;
  }
  ck_assert(runs == r && unique == r);
  for (; r <= room; r++) wrong += offsets[r] != n;
  ck_assert_int_eq(wrong, 0);
  free_all();
}

TEST(runs_follow_the_sort_s_order_and_need_room) {
  const float given[] = {-0.0f, 0.0f, 0.0f, NAN, -NAN, 1};
  float *const keys = memcpy(SHARED(float, 6), given, sizeof given), *const three = SHARED(float, 3);
  teff_index *const offsets = blank(6), runs = UNTOUCHED;
  assert_error(teff_unique(three, keys, 6, &runs), TEFF_ERROR_ARGUMENT,
               "teff_unique: there is room for 3 runs, and they number: 4");
  assert_error(teff_unique(keys, keys, 6, &runs), TEFF_ERROR_ARGUMENT, "overlap");
  assert_ok(teff_find_runs_async(keys, 6, 3, three, offsets, offsets + 5, NULL));
  assert_error(teff_fence(), TEFF_ERROR_KERNEL,
               "teff_find_runs_async failed: there is room for 3 runs, and they number: 4");
  ck_assert(runs == UNTOUCHED && is_blank(offsets, 6) && three[2] == 0);
  assert_ok(teff_find_runs(keys, 6, 4, NULL, offsets, NULL));
  ck_assert(offsets[1] == 1 && offsets[2] == 3 && offsets[3] == 5 && offsets[4] == 6);
  free_all();
}

/* The order in the manual, which keys of every type reach exactly as doubles. */
static bool precedes(double a, double b) {
  return isnan(a) || isnan(b) ? !isnan(a) : a < b || (a == b && signbit(a) && !signbit(b));
}

static double real_key(teff_index i) {
  const double special[] = {NAN, -NAN, 0.0, -0.0, INFINITY, -INFINITY};
  return draw(i, 40) < 6 ? special[draw(i, 40)] : (double)draw(i, 40) - 20.5;
}

/* Each checks a segmented sort against an insertion sort, and then both bounds in the first segment against counts. */
#define DEFINE_CHECK(name, Key, key)                                                                            \
  static teff_index name(teff_index n, const teff_index *offsets, teff_index segments, bool wait) {             \
    Key *const keys = SHARED(Key, n), *const alone = SHARED(Key, n), *const given = SHARED(Key, n);             \
    item *const values = SHARED(item, n);                                                                       \
    teff_index *const order = blank(n), *const lower = blank(n), *const upper = blank(n), wrong = 0;            \
    for (teff_index i = 0; i < n; i++)                                                                          \
      keys[i] = alone[i] = given[i] = (Key)(key), order[i] = values[i].number = (int32_t)i;                     \
    for (teff_index s = 0; s < segments; s++)                                                                   \
      for (teff_index i = offsets[s]; i < offsets[s + 1]; i++)                                                  \
        for (teff_index j = i; j > offsets[s] && precedes((double)given[i], (double)given[order[j - 1]]); j--)  \
          order[j] = order[j - 1], order[j - 1] = i;                                                            \
    const teff_index first = offsets[0], length = offsets[1] - first;                                           \
    assert_ok(wait ? teff_sort_segments(alone, n, offsets, segments)                                            \
                   : teff_sort_segments_async(alone, n, offsets, segments, NULL));                              \
    assert_ok(teff_sort_segments_by_key(keys, values, n, offsets, segments));                                   \
    assert_ok(teff_lower_bounds(keys + first, length, given, n, lower));                                        \
    assert_ok(teff_upper_bounds(keys + first, length, given, n, upper));                                        \
    assert_ok(teff_fence());                                                                                    \
    for (teff_index i = 0; i < n; i++) {                                                                        \
      wrong += values[i].number != order[i] ||                                                                  \
               hash_bytes(&keys[i], sizeof *keys) != hash_bytes(&given[order[i]], sizeof *keys);                \
      for (teff_index j = first; j < first + length; j++)                                                       \
        lower[i] -= precedes((double)given[j], (double)given[i]),                                               \
            upper[i] -= !precedes((double)given[i], (double)given[j]);                                          \
      wrong += lower[i] != 0 || upper[i] != 0;                                                                  \
    }                                                                                                           \
    return wrong + (hash_bytes(keys, (size_t)n * sizeof *keys) != hash_bytes(alone, (size_t)n * sizeof *keys)); \
  }
DEFINE_CHECK(check_i32, int32_t, draw(i, 40) - 20)
DEFINE_CHECK(check_u32, uint32_t, draw(i, 64) << 26)
DEFINE_CHECK(check_i64, int64_t, (draw(i, 40) - 20) * 0x100000000)
DEFINE_CHECK(check_u64, uint64_t, (uint64_t)draw(i, 64) << 58)
DEFINE_CHECK(check_f32, float, real_key(i))
DEFINE_CHECK(check_f64, double, real_key(i))

/* Segments may be empty, and leave items out at both ends. */
TEST_EACH(sorts_segments_and_bounds_needles, 0, 12) {
  teff_index (*const checks[])(teff_index, const teff_index *, teff_index, bool) = {check_i32, check_u32, check_i64,
                                                                                    check_u64, check_f32, check_f64};
  const teff_index segments = _i < 6 ? 60 : 8;
  teff_index *const offsets = blank(segments + 1);
  offsets[0] = 5, offsets[1] = 35;
  for (teff_index s = 2; s <= segments; s++) offsets[s] = offsets[s - 1] + (s % 4 ? draw(s, _i < 6 ? 50 : 500) : 0);
  if (_i >= 6) offsets[segments] += 2049; /* too long to be sorted apart */
  ck_assert_int_eq(checks[_i % 6](offsets[segments] + 9, offsets, segments, _i % 2), 0);
  free_all();
}

TEST_EACH(a_bad_offset_is_named_and_nothing_is_written, 0, 4) {
  const teff_index given[][4] = {{-1, 2, 3, 4}, {0, 4, 3, 5}, {0, 2, 3, 6}, {0, 4, INT64_MIN, INT64_MAX}};
  const char *const texts[] = {"element 0 of the offset array is below the one before it, or outside [0, 5]: -1",
                               "element 2 ", "element 3 ", "element 2 "};
  teff_index *const offsets = memcpy(blank(4), given[_i], sizeof *given);
  int32_t *const keys = SHARED(int32_t, 5);
  for (int i = 0; i < 5; i++) keys[i] = -i;
  assert_error(teff_sort_segments(keys, 5, offsets, 3), TEFF_ERROR_ARGUMENT, texts[_i]);
  assert_ok(teff_sort_segments_async(keys, 5, offsets, 3, NULL));
  assert_error(teff_fence(), TEFF_ERROR_KERNEL, texts[_i]);
  for (int i = 0; i < 5; i++) ck_assert_int_eq(keys[i], -i);
  free_all();
}

/* The number of runs stays on the device, and changes from one launch of the graph to the next. */
TEST(all_run_in_a_graph) {
  enum { N = 12, ROOM = 6 };
  int32_t *const groups = SHARED(int32_t, N), *const keys = SHARED(int32_t, N), *const parted = SHARED(int32_t, N);
  teff_index *const offsets = blank(ROOM + 1), *const order = blank(N), *const places = blank(N),
                    *const counts = blank(2);
  teff_stream *stream = NULL;
  teff_graph *graph = NULL;
  ck_assert(!teff_stream_create(&stream) && !teff_stream_use(stream) && !teff_graph_begin(stream));
  assert_error(teff_bin(groups, N, ROOM, NULL, NULL, order), TEFF_ERROR_ARGUMENT, "teff_bin: a graph is recording");
  assert_ok(teff_stream_use(NULL));
  assert_ok(teff_find_runs_async(groups, N, ROOM, NULL, offsets, counts, stream));
  assert_ok(teff_sort_segments_async(keys, N, offsets, ROOM, stream));
  assert_ok(teff_bin_async(keys, N, N, NULL, NULL, order, stream));
  assert_ok(teff_partition_async(parted, keys, groups, N, counts + 1, stream));
  assert_ok(teff_upper_bounds_async(groups, N, groups, N, places, stream));
  assert_ok(teff_graph_end(stream, &graph));
  ck_assert(is_blank(counts, 2));
  for (int32_t length = 2; length <= 4; length++) {
    for (int32_t i = 0; i < N; i++) groups[i] = i / length, keys[i] = N - 1 - i;
    ck_assert(!teff_graph_launch(graph, stream) && !teff_stream_fence(stream));
    ck_assert(counts[0] == N / length && counts[1] == N - length);
    for (int32_t i = 0; i < N; i++) {
      ck_assert_int_eq(keys[i], N - (i / length + 1) * length + i % length);
      ck_assert(order[keys[i]] == i && parted[i] == keys[(i + length) % N] && places[i] == i - i % length + length);
    }
  }
  ck_assert(!teff_graph_destroy(graph) && !teff_stream_destroy(stream));
  free_all();
}
