/* A recorded step gives the bits of its plain calls. core/record.c holds each kind of launch to plain loops. */
#include "harness.h"

#include <string.h>
#ifdef _OPENMP
#include <omp.h>
#endif

enum { SIDE = 70, N = SIDE * SIDE };

typedef struct {
  double words[5];
} wide;

typedef struct {
  double u[N], v[N], transposed[N], prefixes[N];
  wide marks[7];
  double sum, total, seen;
  int stop, runs;
} state;

TEFF_KERNEL void relax(teff_index i, double *to, const double *from, double dt) {
  to[i] += from[i] + dt * (from[(i + 1) % N] - from[(i + N - 1) % N]);
}

TEFF_KERNEL void add(teff_index i, double *sum, const double *x) { *sum += x[i]; }

TEFF_KERNEL void add_before(teff_index i, double *sum, bool final, const double *x, double *before) {
  if (final) before[i] = *sum;
  *sum += x[i];
}

TEFF_KERNEL void count_run(teff_index i, state *s, int most) {
  s->seen += s->sum + (double)i;
  s->stop = ++s->runs >= most;
  if (most < 0) teff_kernel_fail("the limit is negative", most);
}

/* Two temporaries in turn, so that the second may have the memory of the first. */
static void step(state *s, double *u, double *v, double dt, teff_index n, double *report) {
  const teff_range1 all = teff_range(0, n);
  double *const half = TEFF_NEW_ASYNC(double, N, NULL);
  ck_assert_ptr_nonnull(half);
  assert_ok(teff_parallel_for(relax, all, half, u, dt));
  assert_ok(teff_fill(v, 0.25, N));
  assert_ok(teff_parallel_for(relax, all, v, half, dt));
  assert_ok(teff_free_async(half, NULL));
  assert_ok(teff_parallel_reduce_async(add, teff_sum_f64, all, &s->sum, v));
  assert_ok(teff_parallel_for(count_run, teff_range(0, 1), s, 5));

  teff_view2_f64 rows, columns, spare, early, late;
  assert_ok(teff_view_wrap(&rows, "rows", v, TEFF_LAYOUT_RIGHT, SIDE, SIDE));
  assert_ok(teff_view_wrap(&columns, "columns", s->transposed, TEFF_LAYOUT_LEFT, SIDE, SIDE));
  assert_ok(teff_view_create_async(&spare, "spare", NULL, TEFF_LAYOUT_RIGHT, SIDE, SIDE));
  assert_ok(teff_parallel_for(relax, all, spare.data, v, 1));
  assert_ok(teff_deep_copy(columns, spare));
  assert_ok(teff_view_destroy_async(&spare, NULL));
  assert_ok(teff_subview(&early, rows, teff_range(0, 9), teff_range(0, 30)));
  assert_ok(teff_subview(&late, rows, teff_range(2, 11), teff_range(1, 31)));
  assert_ok(teff_deep_copy_async(late, early, NULL));
  assert_ok(teff_view_fill_async(early, dt, NULL));

  assert_ok(teff_parallel_scan_async(add_before, teff_sum_f64, all, &s->total, s->transposed, s->prefixes));
  const wide mark = {{dt, 2, 3, 4, 5}};
  assert_ok(teff_fill_async(s->marks, mark, 7, NULL));
  assert_ok(teff_copy(u + 5, s->prefixes + n - 3, sizeof *u));
  assert_ok(teff_copy_async(report, &s->total, sizeof *report, NULL));
}

/* One state for the plain calls, and one for the graph. */
static state *plain, *replayed;
static double *reports;

static void set_up(void) {
  plain = TEFF_NEW(state, 1, TEFF_DEVICE);
  replayed = TEFF_NEW(state, 1, TEFF_DEVICE);
  reports = TEFF_NEW(double, 2, TEFF_PINNED);
}

static void tear_down(void) {
  assert_ok(teff_free(plain));
  assert_ok(teff_free(replayed));
  assert_ok(teff_free(reports));
}

static void give_input(uint64_t seed) {
  static double input[N];
  for (uint64_t i = 0; i < N; i++) input[i] = (double)(scramble(seed * N + i) >> 11) * 0x1p-53 - 0.5;
  assert_ok(teff_copy(plain->u, input, sizeof input));
  assert_ok(teff_copy(replayed->u, input, sizeof input));
}

static void assert_alike(void) {
  assert_ok(teff_fence());
  state *const a = (state *)download(plain, sizeof *a), *const b = (state *)download(replayed, sizeof *b);
  ck_assert(a->total != 0 && a->total == reports[0] && a->marks[6].words[4] == 5);
  ck_assert_mem_eq(a, b, sizeof *a);
  ck_assert_double_eq(reports[0], reports[1]);
  assert_ok(teff_free(a));
  assert_ok(teff_free(b));
}

static void plain_step(void) { step(plain, plain->u, plain->v, 0.1, N, reports); }

static teff_graph *record_step(void) {
  teff_graph *graph;
  assert_ok(teff_graph_begin(NULL));
  step(replayed, replayed->u, replayed->v, 0.1, N, reports + 1);
  assert_ok(teff_graph_end(NULL, &graph));
  return graph;
}

/* A CPU tries a graph on one thread after 16 runs. Between runs the pool is emptied, and the stream changes. */
TEST(a_step_replays_on_new_input) {
  teff_stream *streams[] = {NULL, NULL};
  assert_ok(teff_stream_create(&streams[1]));
  teff_graph *const graph = record_step();
  for (int run = 0; run < brief_or_full(4, 24); run++) {
    give_input((uint64_t)run);
    plain_step();
    if (run % 3 == 2) teff_release_workspace();
    assert_ok(teff_graph_launch(graph, streams[run / 2 % 2]));
    assert_alike();
  }
  assert_ok(teff_stream_destroy(streams[1]));
  assert_ok(teff_graph_destroy(graph));
}

TEST(runs_on_different_streams_take_turns) {
  teff_stream *streams[3];
  give_input(1);
  teff_graph *const graph = record_step();
  for (int run = 0; run < 3; run++) assert_ok(teff_stream_create(&streams[run]));
  for (int run = 0; run < 3; run++) assert_ok(teff_graph_launch(graph, streams[run]));
  for (int run = 0; run < 3; run++) plain_step();
  for (int run = 2; run >= 0; run--) assert_ok(teff_stream_destroy(streams[run]));
  assert_alike();
  assert_ok(teff_graph_destroy(graph));
}

/* No wait comes between the runs. One recording is never run, and one has the step twice. */
TEST(scalars_buffers_and_ranges_change_between_recordings) {
  give_input(2);
  teff_graph *graph = NULL;
  for (int run = 0; run < 8; run++) {
    const double dt = run < 2 ? 0.1 : 0.01 * run;
    const teff_index n = run == 4 ? 100 : N;
    assert_ok(teff_graph_begin_again(NULL, graph));
    for (int pass = 0; pass < 1 + (run == 6); pass++)
      step(replayed, run % 2 ? replayed->v : replayed->u, run % 2 ? replayed->u : replayed->v, dt, n, reports + 1);
    assert_ok(teff_graph_end(NULL, &graph));
    if (run == 2) continue;
    assert_ok(teff_graph_launch(graph, NULL));
    for (int pass = 0; pass < 1 + (run == 6); pass++)
      step(plain, run % 2 ? plain->v : plain->u, run % 2 ? plain->u : plain->v, dt, n, reports);
  }
  assert_alike();
  assert_ok(teff_graph_destroy(graph));
}

TEST(a_step_repeats_until_the_device_says_stop) {
  give_input(3);
  teff_graph *const graph = record_step();
  teff_index times = -1;
  assert_ok(teff_graph_repeat(graph, NULL, &replayed->stop, 2, &times));
  ck_assert_int_eq(times, 2);
  assert_ok(teff_graph_repeat(graph, NULL, &replayed->stop, 1000, &times));
  ck_assert_int_eq(times, 3);
  assert_ok(teff_graph_repeat(graph, NULL, &replayed->stop, 1000, &times));
  ck_assert_int_eq(times, 0);
  assert_ok(teff_graph_repeat(graph, NULL, &replayed->stop, 0, NULL));
  for (int run = 0; run < 5; run++) plain_step();
  assert_alike();
  assert_error(teff_graph_repeat(graph, NULL, NULL, 1, &times), TEFF_ERROR_ARGUMENT, "teff_graph_repeat: the stop");
  assert_error(teff_graph_repeat(graph, NULL, &replayed->stop, -1, &times), TEFF_ERROR_ARGUMENT, "the limit -1");
  assert_ok(teff_graph_destroy(graph));
}

TEST(a_failure_goes_to_the_stream_of_the_run) {
  teff_graph *graph;
  teff_stream *const stream = new_stream();
  assert_ok(teff_graph_begin(NULL));
  assert_ok(teff_parallel_for(count_run, teff_range(0, 1), replayed, -2));
  assert_ok(teff_graph_end(NULL, &graph));
  static const char text[] = "count_run failed: the limit is negative: -2";
  for (int run = 0; run < 3; run++) {
    teff_stream *const used = run % 2 ? NULL : stream, *const other = run % 2 ? stream : NULL;
    assert_ok(teff_graph_launch(graph, used));
    assert_ok(teff_stream_wait(other, used));
    assert_ok(teff_stream_fence(other));
    assert_error(teff_stream_fence(used), TEFF_ERROR_KERNEL, text);
  }
  teff_index times = 0;
  assert_error(teff_graph_repeat(graph, stream, &plain->stop, 9, &times), TEFF_ERROR_KERNEL, text);
  ck_assert_int_eq(times, 1);
  assert_ok(teff_graph_launch(graph, stream));
  assert_error(teff_graph_destroy(graph), TEFF_ERROR_KERNEL, text);
  assert_ok(teff_stream_destroy(stream));
}

#define REFUSED(call, text) assert_error(call, TEFF_ERROR_ARGUMENT, text)
#define UNRECORDED(call, name) REFUSED(call, name ": a graph is recording the stream")

TEST(a_refusal_names_the_call_and_leaves_the_recording_whole) {
  give_input(4);
  teff_stream *stream, *other;
  assert_ok(teff_stream_create(&stream));
  assert_ok(teff_stream_create(&other));
  teff_graph *const earlier = record_step(), *graph = NULL;
  double *const older = TEFF_NEW_ASYNC(double, 1, stream), sum = 0;
  teff_view1_f64 owner;
  assert_ok(teff_view_create(&owner, "owner", TEFF_DEVICE, TEFF_LAYOUT_RIGHT, 1));
  teff_device_properties device;
  REFUSED(teff_graph_end(stream, &graph), "teff_graph_end: the stream has had no teff_graph_begin");

  assert_ok(teff_stream_use(stream));
  assert_ok(teff_graph_begin(stream));
  step(replayed, replayed->u, replayed->v, 0.1, N, reports + 1);
  const teff_range1 all = teff_range(0, N);
  UNRECORDED(teff_parallel_reduce(add, teff_sum_f64, all, &sum, plain->u), "teff_parallel_reduce(add)");
  UNRECORDED(teff_parallel_scan(add_before, teff_sum_f64, all, &sum, plain->u, plain->v), "(add_before)");
  UNRECORDED(teff_copy(&sum, plain->u, sizeof sum), "teff_copy");
  UNRECORDED(teff_stream_fence(stream), "teff_stream_fence");
  UNRECORDED(teff_stream_wait(other, stream), "teff_stream_wait");
  UNRECORDED(teff_stream_wait(stream, other), "teff_stream_wait");
  UNRECORDED(teff_stream_destroy(stream), "teff_stream_destroy");
  UNRECORDED(teff_device_info(&device), "teff_device_info");
  UNRECORDED(teff_graph_launch(earlier, stream), "teff_graph_launch");
  UNRECORDED(teff_graph_begin(stream), "teff_graph_begin");
  REFUSED(teff_fence(), "teff_fence: this thread is recording a graph");
  REFUSED(teff_free(older), "teff_free: this thread is recording a graph");
  REFUSED(teff_view_destroy(&owner), "teff_view_destroy: this thread is recording a graph");
  REFUSED(teff_free_async(older, stream), "teff_free_async: a graph can free only a temporary that its step has made");
  REFUSED(teff_view_destroy_async(&owner, stream), "teff_view_destroy_async: a graph can free only");
  REFUSED(teff_parallel_for(relax, teff_range(1, 0), plain->u, plain->v, 0), "the range [1, 0) ends before it begins");
  REFUSED(teff_parallel_reduce_async(add, teff_sum_f64, all, (double *)NULL, plain->u), "pointer is NULL");
  REFUSED(teff_graph_end(stream, NULL), "teff_graph_end: the pointer to the graph is NULL");
  double *const inner = TEFF_NEW_UNINIT_ASYNC(double, 1, stream);
  REFUSED(teff_free_async(inner, other), "is a temporary of the step that is being recorded");
  assert_ok(teff_graph_end(stream, &graph));
  assert_ok(teff_stream_use(NULL));

  assert_ok(teff_graph_launch(graph, stream));
  plain_step();
  assert_alike();
  assert_ok(teff_graph_begin_again(other, earlier));
  REFUSED(teff_graph_launch(earlier, NULL), "is being recorded");
  REFUSED(teff_graph_destroy(earlier), "is being recorded");
  teff_graph *emptied = NULL;
  assert_ok(teff_graph_end(other, &emptied));
  assert_ok(teff_graph_launch(emptied, NULL));
  assert_alike();

  assert_ok(teff_graph_destroy(earlier));
  assert_ok(teff_graph_destroy(graph));
  REFUSED(teff_graph_launch(graph, NULL), "is not a live graph");
  REFUSED(teff_graph_destroy(graph), "is not a live graph");
  REFUSED(teff_graph_launch(NULL, NULL), "teff_graph_launch: the graph is NULL");
  assert_ok(teff_graph_destroy(NULL));
  assert_ok(teff_free(inner));
  assert_ok(teff_free(older));
  assert_ok(teff_view_destroy(&owner));
  assert_ok(teff_stream_destroy(stream));
  assert_ok(teff_stream_destroy(other));
}

TEST(copies_with_host_memory_are_made_at_each_run) {
  double in[2] = {0, 0}, out[2] = {0, 0};
  teff_graph *graph;
  assert_ok(teff_graph_begin(NULL));
  assert_ok(teff_copy_async(replayed->u, in, sizeof in, NULL));
  assert_ok(teff_parallel_reduce_async(add, teff_sum_f64, teff_range(0, 2), &replayed->sum, replayed->u));
  assert_ok(teff_fill(out, 9, 2));
  assert_ok(teff_copy_async(out, &replayed->sum, sizeof *out, NULL));
  assert_ok(teff_graph_end(NULL, &graph));
  ck_assert(out[0] == 0 && out[1] == 0);
  for (int run = 1; run < 4; run++) {
    in[0] = run, in[1] = 10 * run, out[1] = 0;
    assert_ok(teff_graph_launch(graph, NULL));
    assert_ok(teff_stream_fence(NULL));
    ck_assert(out[0] == 11 * run && out[1] == 9);
  }
  assert_ok(teff_graph_destroy(graph));
}

/* A run would otherwise write to whatever has the memory now. */
TEST(a_graph_is_refused_once_a_temporary_that_it_leaves_is_freed) {
  teff_graph *graph = NULL;
  double *kept[3], *freed = NULL;
  for (int n = 0; n < 3; n++) {
    assert_ok(teff_graph_begin_again(NULL, graph));
    freed = TEFF_NEW_ASYNC(double, N, NULL);
    kept[n] = TEFF_NEW_ASYNC(double, 1, NULL);
    assert_ok(teff_graph_end(NULL, &graph));
    if (n == 1) assert_ok(teff_free(kept[0]));
    assert_ok(teff_graph_launch(graph, NULL));
    assert_ok(n ? teff_free_async(freed, NULL) : teff_free(freed));
    REFUSED(teff_graph_launch(graph, NULL), "teff_graph_launch: the step leaves a temporary at");
    REFUSED(teff_graph_repeat(graph, NULL, &plain->stop, 1, NULL), "which has been freed; record the step again");
  }
  assert_ok(teff_graph_destroy(graph));
  assert_ok(teff_free(kept[1]));
  assert_ok(teff_free(kept[2]));
}

TEST(a_graph_outlives_finalize) {
  assert_ok(teff_init(teff_stream_device(NULL)));
  give_input(5);
  teff_graph *const graph = record_step();
  for (int run = 0; run < 2; run++) {
    assert_ok(teff_graph_launch(graph, NULL));
    plain_step();
    assert_ok(teff_finalize());
  }
  assert_ok(teff_graph_destroy(graph));
  assert_alike();
}

#ifdef _OPENMP
TEST(a_graph_runs_in_a_region_and_on_other_counts_of_threads) {
  give_input(6);
  teff_graph *const graph = record_step();
  const int threads = omp_get_max_threads();
  teff_status status = teff_graph_launch(graph, NULL);
  omp_set_num_threads(threads + 2);
  if (!status) status = teff_graph_launch(graph, NULL);
  omp_set_num_threads(threads);
#pragma omp parallel num_threads(2)
  if (omp_get_thread_num() == omp_get_num_threads() - 1 && !status) status = teff_graph_launch(graph, NULL);
  assert_ok(status);
  for (int run = 0; run < 3; run++) plain_step();
  assert_alike();
  assert_ok(teff_graph_destroy(graph));
}
#endif

void prepare_suite(TCase *tests) { tcase_add_checked_fixture(tests, set_up, tear_down); }
