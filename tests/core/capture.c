/* A graph of the user's captures a stream that it shares with Teff. */
#include "harness.h"

#define GPU(name) TEFF_IMPL_VENDOR(name)

enum { N = 5000 };

TEFF_KERNEL void step(teff_index i, int32_t *x) { x[i] += 1; }
TEFF_KERNEL void add(teff_index i, int32_t *sum, const int32_t *x) { *sum += x[i]; }
TEFF_KERNEL void add_exactly(teff_index i, teff_exact_f64 *sum) { teff_exact_add(sum, (double)i); }
TEFF_KERNEL void add_before(teff_index i, int32_t *sum, bool final, const int32_t *x) { *sum += x[i] + 0 * final; }

enum { REPLAYS = 3 };

static void begin(void *stream) {
  ck_assert_int_eq(GPU(StreamBeginCapture)((GPU(Stream_t))stream, GPU(StreamCaptureModeGlobal)), 0);
}

static void end_and_replay(void *stream) {
  GPU(Graph_t) graph;
  GPU(GraphExec_t) ready;
  ck_assert_int_eq(GPU(StreamEndCapture)((GPU(Stream_t))stream, &graph), 0);
  ck_assert_int_eq(GPU(GraphInstantiateWithFlags)(&ready, graph, 0), 0);
  for (int n = 0; n < REPLAYS; n++) ck_assert_int_eq(GPU(GraphLaunch)(ready, (GPU(Stream_t))stream), 0);
  ck_assert_int_eq(GPU(StreamSynchronize)((GPU(Stream_t))stream), 0);
  ck_assert_int_eq(GPU(GraphExecDestroy)(ready), 0);
  ck_assert_int_eq(GPU(GraphDestroy)(graph), 0);
}

#define REFUSED(call, name) assert_error(call, TEFF_ERROR_ARGUMENT, name ": a graph is capturing the stream")

/* The loop is this file's first launch, and the refusals must leave the capture whole. */
START_TEST(loops_are_captured_and_the_rest_is_refused) {
  teff_stream *stream = NULL;
  if (_i) assert_ok(teff_stream_create(&stream));
  const teff_range1 r = teff_on(teff_range(0, N), stream);
  int32_t *const x = TEFF_NEW(int32_t, 2 * N, TEFF_DEVICE), sum = -1;
  uint32_t *const bits = TEFF_NEW(uint32_t, N, TEFF_DEVICE);
  teff_exact_f64 *const exact = TEFF_NEW(teff_exact_f64, 1, TEFF_DEVICE);
  teff_view1_i32 u, v;
  assert_ok(teff_view_wrap(&u, "u", x, TEFF_LAYOUT_RIGHT, N));
  assert_ok(teff_view_wrap(&v, "v", x + N, TEFF_LAYOUT_RIGHT, N));
  teff_generator *generator;
  assert_ok(teff_generator_create(&generator, TEFF_PHILOX4X32_10));
  assert_ok(teff_generator_set_stream(generator, stream));

  begin(teff_stream_native(stream));
  assert_ok(teff_parallel_for(step, r, x));
  REFUSED(teff_parallel_reduce(add, teff_sum_i32, r, &sum, x), "teff_parallel_reduce(add)");
  REFUSED(teff_parallel_reduce_async(add, teff_sum_i32, r, x + N, x), "teff_parallel_reduce_async(add)");
  REFUSED(teff_parallel_reduce_async(add_exactly, teff_sum_exact_f64, r, exact), "(add_exactly)");
  REFUSED(teff_parallel_scan(add_before, teff_sum_i32, r, NULL, x), "teff_parallel_scan(add_before)");
  REFUSED(teff_generate_u32(generator, bits, N), "teff_generate_u32");
  REFUSED(teff_stream_fence(stream), "teff_stream_fence");
  if (stream) {
    REFUSED(teff_stream_destroy(stream), "teff_stream_destroy");
  } else {
    REFUSED(teff_sort(x, N), "teff_sort");
    REFUSED(teff_compact(x + N, x, x, N, NULL), "teff_compact");
    REFUSED(teff_copy(&sum, x, sizeof sum), "teff_copy");
    REFUSED(teff_deep_copy(v, u), "teff_deep_copy");
    assert_ok(teff_fill(bits, 7, N));
  }
  assert_ok(teff_copy_async(x + N, x, N * sizeof *x, stream));
  end_and_replay(teff_stream_native(stream));

  assert_ok(teff_parallel_reduce(add, teff_sum_i32, r, &sum, x + N));
  ck_assert_int_eq(sum, REPLAYS * N);
  assert_ok(teff_generator_destroy(generator));
  assert_ok(teff_stream_destroy(stream));
  teff_free(x);
  teff_free(bits);
  teff_free(exact);
}
END_TEST

void add_tests(TCase *tests) { tcase_add_loop_test(tests, loops_are_captured_and_the_rest_is_refused, 0, 2); }
