/* A graph of the user's captures a stream that it shares with Teff. */
#include "harness.h"

#include <math.h>

#define GPU(name) TEFF_IMPL_VENDOR(name)

enum { N = 10000 };

TEFF_KERNEL void step(teff_index i, int32_t *x) { x[i] += 1; }
TEFF_KERNEL void add(teff_index i, int32_t *sum, const int32_t *x) { *sum += x[i]; }
TEFF_KERNEL void add_exactly(teff_index i, teff_exact_f64 *sum, const int32_t *x) { teff_exact_add(sum, x[i]); }

TEFF_KERNEL void add_before(teff_index i, int32_t *sum, bool final, const int32_t *x, int32_t *before) {
  if (final) before[i] = *sum;
  *sum += x[i];
}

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
TEST_EACH(a_step_is_captured_and_what_waits_is_refused, 0, 2) {
  teff_stream *stream = NULL;
  if (_i) assert_ok(teff_stream_create(&stream));
  assert_ok(teff_stream_use(stream));
  const teff_range1 r = teff_range(0, N);
  int32_t *const x = TEFF_NEW(int32_t, 3 * N + 2, TEFF_DEVICE), *const sums = x + 3 * N, sum = -1;
  uint32_t *const bits = TEFF_NEW(uint32_t, N, TEFF_DEVICE);
  teff_exact_f64 *const exact = TEFF_NEW(teff_exact_f64, 1, TEFF_DEVICE);
  teff_view1_i32 u, v;
  assert_ok(teff_view_wrap(&u, "u", x, TEFF_LAYOUT_RIGHT, N));
  assert_ok(teff_view_wrap(&v, "v", x + N, TEFF_LAYOUT_RIGHT, N));
  const float unsorted[] = {0, 0, 0, -NAN, 2, NAN, 1}, sorted[] = {1, 2, NAN, 1, 2, -NAN, NAN};
  const bool keep[] = {true, true, false, true};
  float *const real = (float *)upload(unsorted, sizeof unsorted), got[7];
  bool *const flags = (bool *)upload(keep, sizeof keep);
  teff_generator *generator;
  assert_ok(teff_generator_create(&generator, TEFF_PHILOX4X32_10));
  teff_graph *graph;
  assert_ok(teff_graph_begin(NULL));
  assert_ok(teff_graph_end(NULL, &graph));

  begin(teff_stream_native(stream));
  assert_ok(teff_parallel_for(step, r, x));
  REFUSED(teff_parallel_reduce(add, teff_sum_i32, r, &sum, x), "teff_parallel_reduce(add)");
  REFUSED(teff_parallel_scan(add_before, teff_sum_i32, r, &sum, x, x + N), "teff_parallel_scan(add_before)");
  REFUSED(teff_generate_u32(generator, bits, N), "teff_generate_u32");
  REFUSED(teff_stream_fence(stream), "teff_stream_fence");
  REFUSED(teff_fence(), "teff_fence");
  REFUSED(teff_free(bits), "teff_free");
  REFUSED(teff_copy(&sum, x, sizeof sum), "teff_copy");
  REFUSED(teff_graph_begin(stream), "teff_graph_begin");
  REFUSED(teff_graph_launch(graph, stream), "teff_graph_launch");
  if (stream) REFUSED(teff_stream_destroy(stream), "teff_stream_destroy");
  assert_error(teff_free_async(bits, stream), TEFF_ERROR_ARGUMENT, "a graph can free only a temporary that its step");

  int32_t *const temporary = TEFF_NEW_ASYNC(int32_t, N, stream);
  ck_assert_ptr_nonnull(temporary);
  assert_ok(teff_parallel_for(step, r, temporary));
  assert_ok(teff_parallel_reduce_async(add, teff_sum_i32, r, sums, temporary));
  assert_ok(teff_free_async(temporary, stream));
  assert_ok(teff_parallel_reduce_async(add_exactly, teff_sum_exact_f64, r, exact, x));
  assert_ok(teff_deep_copy(v, u));
  assert_ok(teff_parallel_scan_async(add_before, teff_sum_i32, r, sums + 1, x + N, x + 2 * N));
  assert_ok(teff_fill(bits, 7, N));
  teff_index kept;
  REFUSED(teff_compact(real, real + 3, bits, 3, &kept), "teff_compact");
  assert_ok(teff_sort(real + 3, 4));
  assert_ok(teff_compact(real, real + 3, flags, 4, NULL));
  end_and_replay(teff_stream_native(stream));

  int32_t *const found = (int32_t *)download(x, (3 * N + 2) * sizeof *x);
  for (int n = 0; n < N; n++) ck_assert_int_eq(found[2 * N + n], REPLAYS * n);
  ck_assert_int_eq(found[3 * N], N);
  ck_assert_int_eq(found[3 * N + 1], REPLAYS * N);
  teff_exact_f64 total;
  assert_ok(teff_copy(&total, exact, sizeof total));
  ck_assert_double_eq(teff_exact_round(&total), REPLAYS * N);
  assert_ok(teff_copy(got, real, sizeof got));
  ck_assert_mem_eq(got, sorted, sizeof got);
  assert_ok(teff_graph_destroy(graph));
  assert_ok(teff_generator_destroy(generator));
  assert_ok(teff_stream_destroy(stream));
  teff_free(found);
  teff_free(x);
  teff_free(bits);
  teff_free(real);
  teff_free(flags);
  teff_free(exact);
}
