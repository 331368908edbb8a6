/* Sorts and compactions on named streams, on the last device, and in graphs whose input changes between runs. */
#include "harness.h"

#include <string.h>

enum { N = 5000, ROUNDS = 4 };

typedef struct {
  float keys[N], taken[N];
  double values[N];
  uint8_t flags[N];
  teff_index kept;
} arrays;

static teff_stream *stream;
static arrays *host, *expected, *device;

static void set_up(void) {
  assert_ok(teff_stream_create_on(&stream, teff_device_count() - 1));
  assert_ok(teff_stream_use(stream));
  host = TEFF_NEW(arrays, 1, TEFF_PINNED);
  expected = TEFF_NEW(arrays, 1, TEFF_HOST);
  device = TEFF_NEW(arrays, 1, TEFF_DEVICE);
  ck_assert(host && expected && device);
  assert_ok(teff_stream_use(NULL));
}

static void tear_down(void) {
  assert_ok(teff_stream_destroy(stream));
  assert_ok(teff_free(host));
  assert_ok(teff_free(expected));
  assert_ok(teff_free(device));
}

/* The numbers are a permutation of 0 to N - 1. Round r turns those from N - r^4 on into NaNs with random payloads. */
static void make_round(int round) {
  const int numbers = N - round * round * round * round;
  memset(host, 0, sizeof *host);
  memset(expected, 0, sizeof *expected);
  for (int i = 0, nans = 0; i < N; i++) {
    const uint64_t random = scramble((uint64_t)i + ((uint64_t)round << 32));
    const int rank = (i * 101 + round) % N, place = rank < numbers ? rank : numbers + nans++;
    expected->keys[place] = host->keys[i] =
        rank < numbers ? (float)rank : teff_u32_as_f32((uint32_t)random | 0x7FC00000);
    expected->values[place] = host->values[i] = i;
    expected->flags[i] = host->flags[i] = random >> 62 == 0;
  }
  for (int i = 0; i < N; i++)
    if (expected->flags[i]) expected->taken[expected->kept++] = expected->keys[i];
}

static void step(void) {
  assert_ok(teff_copy_async(device, host, sizeof *host, stream));
  assert_ok(teff_sort_by_key_async(device->keys, device->values, N, stream));
  assert_ok(teff_compact_async(device->taken, device->keys, device->flags, N, &device->kept, stream));
  assert_ok(teff_copy_async(host, device, sizeof *host, stream));
}

static void plain_step(void) {
  assert_ok(teff_stream_use(stream));
  assert_ok(teff_copy_async(device, host, sizeof *host, NULL));
  assert_ok(teff_sort_by_key(device->keys, device->values, N));
  assert_ok(teff_compact(device->taken, device->keys, device->flags, N, NULL));
  assert_ok(teff_compact_async(device->taken, device->keys, device->flags, N, &device->kept, NULL));
  assert_ok(teff_copy_async(host, device, sizeof *host, NULL));
  assert_ok(teff_stream_use(NULL));
}

/* Each form, called and then replayed on another stream. */
TEST_EACH(a_step_gives_the_same_bytes_every_way, 0, 4) {
  void (*const work)(void) = _i % 2 ? plain_step : step;
  teff_graph *graph = NULL;
  teff_stream *other;
  assert_ok(teff_stream_create_on(&other, teff_stream_device(stream)));
  if (_i >= 2) {
    assert_ok(teff_graph_begin(stream));
    work();
    assert_ok(teff_graph_end(stream, &graph));
  }
  for (int round = 0; round < ROUNDS; round++) {
    make_round(round);
    if (graph)
      assert_ok(teff_graph_launch(graph, other));
    else
      work();
    assert_ok(teff_stream_fence(graph ? other : stream));
    ck_assert_msg(memcmp((const char *)host, (const char *)expected, sizeof *host) == 0, "round %d", round);
  }
  assert_ok(teff_graph_destroy(graph));
  assert_ok(teff_stream_destroy(other));
}

/* The first destination ends with its allocation, and the second runs into the source. */
TEST_EACH(a_short_destination_is_not_overrun, 0, 4) {
  const int32_t given[] = {0, 0, 5, 0, 7, 9};
  int32_t *const all = upload(given, sizeof given), *const two = TEFF_NEW(int32_t, 2, TEFF_DEVICE), got[6];
  int32_t *const to = _i % 2 ? all : two;
  teff_index *const kept = _i < 2 ? TEFF_NEW(teff_index, 1, TEFF_PINNED) : NULL;
  assert_ok(teff_compact_async(to, all + 2, all + 2, 3, kept, NULL));
  assert_ok(teff_fence());
  assert_ok(teff_compact_async(to, all + 2, all + 2, 4, kept, NULL));
  assert_error(teff_fence(), TEFF_ERROR_KERNEL, "no room for all the flagged elements, which number: 3");
  if (kept) ck_assert_int_eq(*kept, 2);
  assert_ok(teff_copy(got, all, sizeof got));
  assert_ok(teff_copy(got, to, 2 * sizeof *got));
  ck_assert_mem_eq(got, ((int32_t[]){5, 7, 5, 0, 7, 9}), sizeof got);
  assert_ok(teff_free(all));
  assert_ok(teff_free(two));
  assert_ok(teff_free(kept));
}

#define REFUSED(call, text) assert_error(call, TEFF_ERROR_ARGUMENT, text)

TEST(a_recording_checks_at_once) {
  float *const keys = device->keys, *const none = NULL;
  teff_graph *graph;
  assert_ok(teff_graph_begin(stream));
  REFUSED(teff_sort_async(keys, -1, stream), "teff_sort_async: the count -1");
  REFUSED(teff_sort_by_key_async(keys, keys + 1, 2, stream), "teff_sort_by_key_async: the key array at");
  REFUSED(teff_compact_async(none, keys, device->flags, N, NULL, stream), "the destination array is NULL");
  REFUSED(teff_compact_async(keys + 1, keys, device->flags, N, NULL, stream), "overlap");
  REFUSED(teff_compact_async(device->taken, keys, device->flags, N, &expected->kept, stream),
          "teff_compact_async: the count array is in TEFF_HOST");
  if (teff_device_count() > 1) REFUSED(teff_sort(keys, N), "teff_sort: the key array is on device");
  assert_ok(teff_stream_use(stream));
  REFUSED(teff_compact(device->taken, keys, device->flags, N, &expected->kept),
          "teff_compact: a graph is recording the stream, and cannot replay this call; use teff_compact_async");
  assert_ok(teff_graph_end(stream, &graph));
  assert_ok(teff_graph_destroy(graph));
}

void prepare_suite(TCase *tests) { tcase_add_checked_fixture(tests, set_up, tear_down); }
