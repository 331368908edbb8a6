/* What a stream owns: its device and its failure. With one device, both streams are on that. */
#include "harness.h"

enum { ROWS = 20, COLUMNS = 33, N = ROWS * COLUMNS };

static teff_stream *near, *far;

static void set_up(void) {
  assert_ok(teff_stream_create_on(&near, 0));
  assert_ok(teff_stream_create_on(&far, teff_device_count() - 1));
}

static void tear_down(void) {
  assert_ok(teff_stream_use(NULL));
  assert_ok(teff_stream_destroy(near));
  assert_ok(teff_stream_destroy(far));
}

TEFF_KERNEL void number(teff_index i, teff_index j, teff_view2_i64 v, int64_t first) {
  TEFF_AT(v, i, j) = first + i * COLUMNS + j;
}

TEFF_KERNEL void count_wrong(teff_index i, teff_index j, int64_t *wrong, teff_view2_i64 v, int64_t first) {
  *wrong += TEFF_AT(v, i, j) != first + i * COLUMNS + j;
}

TEFF_KERNEL void complain(teff_index i, int value) { teff_kernel_fail("wrong", value + i); }

static teff_view2_i64 create_on(teff_stream *stream, teff_space space, teff_layout layout) {
  teff_view2_i64 v;
  assert_ok(teff_stream_use(stream));
  assert_ok(teff_view_create(&v, "v", space, layout, ROWS, COLUMNS));
  assert_ok(teff_stream_use(NULL));
  return v;
}

static void write_on(teff_stream *stream, teff_view2_i64 v, int64_t first) {
  assert_ok(
      teff_parallel_for_2d(number, teff_on(teff_range(0, v.extent[0]), stream), teff_range(0, COLUMNS), v, first));
}

static void check_on(teff_stream *stream, teff_view2_i64 v, int64_t first) {
  int64_t wrong = -1;
  assert_ok(teff_parallel_reduce_2d(count_wrong, teff_sum_i64, teff_on(teff_range(0, v.extent[0]), stream),
                                    teff_range(0, COLUMNS), &wrong, v, first));
  ck_assert_int_eq(wrong, 0);
}

TEST(the_default_stream_is_the_threads) {
  teff_stream *const first = teff_stream_current(), *made;
  ck_assert(first && teff_stream_native(first) == teff_stream_native(NULL));
  assert_ok(teff_stream_use(far));
  ck_assert_ptr_eq(teff_stream_current(), far);
  const teff_device_properties device = device_info();
  assert_ok(teff_stream_create(&made));
  ck_assert(device.device == teff_device_count() - 1 && device.device_count == teff_device_count());
  ck_assert(teff_stream_device(NULL) == device.device && teff_stream_device(made) == device.device);
  ck_assert_int_eq(teff_stream_device(first), 0);

  assert_ok(teff_stream_use(made));
  assert_ok(teff_stream_destroy(made));
  ck_assert_ptr_eq(teff_stream_current(), first);
  assert_error(teff_stream_use(made), TEFF_ERROR_ARGUMENT, "teff_stream_use");
  ck_assert_int_eq(teff_stream_device(made), -1);
  assert_error(teff_stream_destroy(first), TEFF_ERROR_ARGUMENT, "is the process's default stream");
  assert_error(teff_stream_create_on(&made, 1000), TEFF_ERROR_ARGUMENT, "device 1000 does not exist");
  assert_error(teff_stream_create_on(&made, -1), TEFF_ERROR_ARGUMENT, "device -1 does not exist");
}

/* On either side's stream, plainly or with a change of layout, and recorded or not. */
TEST_EACH(a_copy_crosses_in_its_streams_order, 0, 8) {
  teff_stream *const stream = _i & 1 ? far : near;
  teff_view2_i64 from = create_on(near, TEFF_DEVICE, TEFF_LAYOUT_RIGHT);
  teff_view2_i64 to = create_on(far, TEFF_DEVICE, _i & 2 ? TEFF_LAYOUT_LEFT : TEFF_LAYOUT_RIGHT);
  teff_graph *graph = NULL;
  if (_i & 4) {
    assert_ok(teff_graph_begin(stream));
    assert_ok(teff_deep_copy_async(to, from, stream));
    assert_ok(teff_graph_end(stream, &graph));
  }
  for (int64_t first = 1; first < 3; first++) {
    write_on(near, from, first);
    assert_ok(teff_stream_wait(stream, near));
    assert_ok(graph ? teff_graph_launch(graph, stream) : teff_deep_copy_async(to, from, stream));
    assert_ok(teff_stream_wait(far, stream));
    check_on(far, to, first);
  }
  assert_ok(teff_graph_destroy(graph));
  assert_ok(teff_view_destroy(&from));
  assert_ok(teff_view_destroy(&to));
}

TEST(a_copy_may_lie_wholly_elsewhere) {
  teff_view2_i64 device = create_on(far, TEFF_DEVICE, TEFF_LAYOUT_LEFT), top, bottom;
  teff_view2_i64 host = create_on(far, TEFF_HOST, TEFF_LAYOUT_RIGHT);
  for (int n = 0; n < N; n++) host.data[n] = n;
  assert_ok(teff_deep_copy(device, host));
  check_on(far, device, 0);
  assert_ok(teff_subview(&top, device, teff_range(0, ROWS - 1), teff_all()));
  assert_ok(teff_subview(&bottom, device, teff_range(1, ROWS), teff_all()));
  assert_ok(teff_deep_copy(top, bottom));
  check_on(far, top, COLUMNS);
  assert_ok(teff_deep_copy(host, device));
  ck_assert(host.data[0] == COLUMNS && host.data[N - 1] == N - 1);
  assert_ok(teff_view_destroy(&device));
  assert_ok(teff_view_destroy(&host));
}

TEST(a_wait_reports_only_its_own_streams_failure) {
  teff_view2_i64 v = create_on(near, TEFF_DEVICE, TEFF_LAYOUT_RIGHT);
  teff_stream *third;
  assert_ok(teff_stream_create_on(&third, teff_stream_device(far)));
  assert_ok(teff_parallel_for(complain, teff_on(teff_range(0, 1), far), 1));
  assert_ok(teff_parallel_for(complain, teff_on(teff_range(0, 1), third), 2));
  assert_ok(teff_stream_wait(near, far));
  assert_ok(teff_stream_wait(near, third));
  write_on(near, v, 0);
  check_on(near, v, 0);
  assert_ok(teff_stream_fence(near));
  assert_ok(teff_stream_fence(NULL));
  assert_error(teff_stream_fence(third), TEFF_ERROR_KERNEL, "teff_stream_fence: complain failed: wrong: 2");
  assert_ok(teff_stream_fence(third));
  assert_error(teff_stream_fence(far), TEFF_ERROR_KERNEL, "teff_stream_fence: complain failed: wrong: 1");

  assert_ok(teff_parallel_for(complain, teff_on(teff_range(0, 1), near), 3));
  assert_ok(teff_parallel_for(complain, teff_on(teff_range(0, 1), third), 3));
  for (int n = 0; n < 2; n++) assert_error(teff_fence(), TEFF_ERROR_KERNEL, "teff_fence: complain failed: wrong: 3");
  assert_ok(teff_fence());
  assert_ok(teff_stream_destroy(third));
  assert_ok(teff_view_destroy(&v));
}

#define ELSEWHERE(call, text) assert_error(call, TEFF_ERROR_ARGUMENT, text " on device 1, and the stream on device 0")

TEST_IF(work_on_another_devices_memory_is_refused, teff_device_count() > 1) {
  teff_view2_i64 v = create_on(far, TEFF_DEVICE, TEFF_LAYOUT_RIGHT);
  const teff_range1 none = teff_range(0, 0);
  ELSEWHERE(teff_fill(v.data, 1, N), "teff_fill: the destination is");
  ELSEWHERE(teff_view_fill_async(v, 1, near), "teff_view_fill_async: the view is");
  ELSEWHERE(teff_sort(v.data, N), "teff_sort: the key array is");
  ELSEWHERE(teff_parallel_reduce_2d_async(count_wrong, teff_sum_i64, none, none, v.data, v, 0), " is");
  char *const temporary = TEFF_NEW_ASYNC(char, 1, far);
  ELSEWHERE(teff_free_async(temporary, near), "teff_free_async: the temporary is");
  assert_ok(teff_free_async(temporary, far));
  teff_graph *graph;
  assert_ok(teff_graph_begin(far));
  assert_ok(teff_graph_end(far, &graph));
  ELSEWHERE(teff_graph_launch(graph, near), "teff_graph_launch: the graph is");
  assert_ok(teff_graph_destroy(graph));
  assert_ok(teff_view_destroy(&v));
}

void prepare_suite(TCase *tests) { tcase_add_checked_fixture(tests, set_up, tear_down); }
