/* Streams. A slow kernel goes first wherever order matters, so that on a GPU work that did not wait would overtake it.
 */
#include "harness.h"

enum { N = 100003, STREAMS = 4, SLOW_STEPS = 400000 };

TEFF_FUNCTION uint64_t churn(uint64_t x, int steps) {
  for (int step = 0; step < steps; step++) x = scramble(x);
  return x;
}

TEFF_KERNEL void churn_item(teff_index i, uint64_t *to, const uint64_t *from, int steps) {
  to[i] = churn(from[i], steps);
  if (steps < 0) teff_kernel_fail("negative steps", steps);
}

static teff_status launch(teff_stream *stream, teff_index n, uint64_t *to, const uint64_t *from, int steps) {
  return teff_parallel_for(churn_item, teff_on(teff_range(0, n), stream), to, from, steps);
}

TEFF_KERNEL void add_item(teff_index i, uint64_t *sum, const uint64_t *x) { *sum += x[i]; }

TEFF_KERNEL void write_prefix(teff_index i, uint64_t *sum, bool final, const uint64_t *x, uint64_t *prefixes) {
  if (final) prefixes[i] = *sum;
  *sum += x[i];
}

TEFF_KERNEL void copy_cell(teff_index i, teff_index j, uint64_t *cells) { cells[1 + i + j] = cells[0]; }

static uint64_t *new_words(teff_index n, teff_space space) {
  uint64_t *const words = TEFF_NEW(uint64_t, n, space);
  ck_assert_msg(words, "%s", teff_last_error());
  return words;
}

/* An upload, two loops, a reduction, a scan and a download, each of which needs the one before. */
typedef struct {
  teff_stream *stream;
  uint64_t seed, *host, *x, *prefixes; /* the last two of the N + 2 prefixes are the sum and the total */
} pipeline;

static pipeline new_pipeline(teff_stream *stream, uint64_t seed) {
  const pipeline line = {stream, seed, new_words(N + 2, TEFF_PINNED), new_words(N, TEFF_DEVICE),
                         new_words(N + 2, TEFF_DEVICE)};
  for (uint64_t i = 0; i < N; i++) line.host[i] = seed * N + i;
  return line;
}

static teff_status run_step(const pipeline *line, int step) {
  const teff_range1 range = teff_on(teff_range(0, N), line->stream);
  uint64_t *const x = line->x, *const prefixes = line->prefixes;
  switch (step) {
  case 0: return teff_copy_async(x, line->host, N * sizeof *x, line->stream);
  case 1: return launch(line->stream, 1, x, x, SLOW_STEPS);
  case 2: return launch(line->stream, N, x, x, 1);
  case 3: return teff_parallel_reduce_async(add_item, teff_sum_u64, range, prefixes + N, x);
  case 4: return teff_parallel_scan_async(write_prefix, teff_sum_u64, range, prefixes + N + 1, x, prefixes);
  default: return teff_copy_async(line->host, prefixes, (N + 2) * sizeof *x, line->stream);
  }
}
enum { PIPELINE_STEPS = 6 };

/* Returns the sum. */
static uint64_t check_and_free(const pipeline *line) {
  assert_ok(teff_stream_fence(line->stream));
  uint64_t sum = 0, wrong = 0;
  for (uint64_t i = 0; i < N; i++) {
    wrong += line->host[i] != sum;
    sum += churn(line->seed * N + i, i == 0 ? SLOW_STEPS + 1 : 1);
  }
  ck_assert_uint_eq(wrong, 0);
  ck_assert_uint_eq(line->host[N], sum);
  ck_assert_uint_eq(line->host[N + 1], sum);
  assert_ok(teff_free(line->host));
  assert_ok(teff_free(line->x));
  assert_ok(teff_free(line->prefixes));
  assert_ok(teff_stream_destroy(line->stream));
  return sum;
}

TEST(each_stream_keeps_its_own_order) {
  pipeline lines[STREAMS];
  for (int s = 0; s < STREAMS; s++) lines[s] = new_pipeline(s ? new_stream() : NULL, (uint64_t)s);
  for (int step = 0; step < PIPELINE_STEPS; step++)
    for (int s = 0; s < STREAMS; s++) assert_ok(run_step(&lines[s], step));
  for (int s = STREAMS - 1; s >= 0; s--) check_and_free(&lines[s]);
}

typedef struct {
  pipeline line;
  teff_status status;
  uint64_t sum, total;
  bool steady; /* every round gave the same */
} worker;

static void *work(void *context) {
  worker *const me = (worker *)context;
  const teff_range1 range = teff_on(teff_range(0, N), me->line.stream);
  for (int step = 0; !me->status && step < PIPELINE_STEPS; step++) me->status = run_step(&me->line, step);
  for (int round = 0; !me->status && round < 20; round++) {
    const uint64_t previous = me->sum;
    me->status = teff_parallel_reduce(add_item, teff_sum_u64, range, &me->sum, me->line.x);
    if (!me->status)
      me->status = teff_parallel_scan(write_prefix, teff_sum_u64, range, &me->total, me->line.x, me->line.prefixes);
    me->steady = me->steady && me->total == me->sum && (round == 0 || me->sum == previous);
  }
  return NULL;
}

TEST(host_threads_wait_for_results_on_their_own_streams) {
  worker workers[STREAMS];
  for (int s = 0; s < STREAMS; s++) {
    const worker fresh = {new_pipeline(new_stream(), (uint64_t)s), TEFF_OK, 0, 0, true};
    workers[s] = fresh;
  }
  run_threads(work, workers, STREAMS, sizeof *workers);
  for (int s = 0; s < STREAMS; s++) {
    ck_assert(workers[s].status == TEFF_OK && workers[s].steady);
    ck_assert_uint_eq(workers[s].sum, check_and_free(&workers[s].line));
  }
}

/* One value passes round the streams twice, the default one included, and only the last is fenced. */
TEST(waits_chain_streams_together) {
  teff_stream *const ring[] = {new_stream(), NULL, new_stream()};
  uint64_t *const cells = new_words(7, TEFF_DEVICE), *const result = new_words(1, TEFF_PINNED);
  for (int hop = 0; hop < 6; hop++) {
    assert_ok(teff_stream_wait(ring[hop % 3], ring[(hop + 2) % 3]));
    assert_ok(launch(ring[hop % 3], 1, cells + hop + 1, cells + hop, SLOW_STEPS));
  }
  assert_ok(teff_stream_wait(ring[0], ring[0]));
  assert_ok(teff_stream_wait(ring[0], ring[2]));
  assert_ok(teff_copy_async(result, cells + 6, sizeof *result, ring[0]));
  assert_ok(teff_stream_fence(ring[0]));
  ck_assert_uint_eq(*result, churn(0, 6 * SLOW_STEPS));
  for (int s = 0; s < 3; s++) assert_ok(teff_stream_destroy(ring[s]));
  assert_ok(teff_free(cells));
  assert_ok(teff_free(result));
}

TEST_EACH(fences_and_destruction_wait, 0, 3) {
  teff_stream *const stream = new_stream();
  uint64_t *const cells = new_words(2, TEFF_PINNED), *const spare = new_words(1, TEFF_DEVICE);
  assert_ok(launch(stream, 1, cells, cells, SLOW_STEPS));
  assert_ok(teff_parallel_for_2d(copy_cell, teff_on(teff_range(0, 1), stream), teff_range(0, 1), cells));
  assert_ok(_i == 0 ? teff_fence() : _i == 1 ? teff_free(spare) : teff_stream_destroy(stream));
  const uint64_t seen = cells[1];
  ck_assert_uint_eq(seen, churn(0, SLOW_STEPS));
  if (_i != 1) assert_ok(teff_free(spare));
  if (_i != 2) assert_ok(teff_stream_destroy(stream));
  assert_ok(teff_free(cells));
}

TEST(copies_take_plain_memory_and_check_it) {
  teff_stream *const stream = new_stream();
  uint64_t *const device = new_words(4, TEFF_DEVICE), in[] = {7, 8}, out[] = {0, 0};
  assert_ok(teff_copy_async(device, in, sizeof in, stream));
  assert_ok(teff_copy_async(device + 2, device, sizeof in, stream));
  assert_ok(teff_copy_async(out, device + 2, sizeof out, stream));
  assert_ok(teff_copy_async(NULL, NULL, 0, stream));
  assert_ok(teff_stream_fence(stream));
  ck_assert_mem_eq(out, in, sizeof in);
  assert_error(teff_copy_async(device + 3, in, sizeof in, stream), TEFF_ERROR_ARGUMENT, "teff_copy_async: 16 bytes");
  assert_error(teff_copy_async(device + 1, device, sizeof in, stream), TEFF_ERROR_ARGUMENT, "overlap");
  assert_ok(teff_stream_destroy(stream));
  assert_ok(teff_free(device));
}

TEST_EACH(a_wrapper_shares_the_native_stream_and_leaves_it_alive, 0, 2) {
  teff_stream *const owner = _i ? new_stream() : NULL, *wrapper = NULL;
  void *native = teff_stream_native(owner);
#ifdef TEFF_BACKEND_OPENMP
  ck_assert_ptr_null(native);
  native = owner; /* any handle wraps */
#else
  ck_assert_ptr_nonnull(native);
  ck_assert(!owner || native != teff_stream_native(NULL));
#endif
  assert_ok(teff_stream_wrap(&wrapper, native));
  ck_assert_ptr_eq(teff_stream_native(wrapper), native);

  pipeline line = new_pipeline(owner, 9);
  for (int step = 0; step < PIPELINE_STEPS; step++) {
    line.stream = step % 2 ? owner : wrapper;
    if (step == PIPELINE_STEPS - 1) assert_ok(teff_stream_destroy(wrapper));
    assert_ok(run_step(&line, step));
  }
  check_and_free(&line);
}

/* Zeroing that queued behind the default stream's slow kernel would wipe out the other stream's work. */
TEST(new_memory_is_ready_on_every_stream) {
  teff_stream *const stream = new_stream();
  uint64_t *const busy = new_words(1, TEFF_DEVICE), *const result = new_words(1, TEFF_PINNED);
  for (int round = 0; round < 3; round++) {
    assert_ok(launch(NULL, 1, busy, busy, SLOW_STEPS));
    uint64_t *const fresh = new_words(N, TEFF_DEVICE);
    assert_ok(launch(stream, N, fresh, fresh, 1));
    assert_ok(teff_fence());
    assert_ok(teff_copy(result, fresh + N - 1, sizeof *result));
    ck_assert_uint_eq(*result, scramble(0));
    assert_ok(teff_free(fresh));
  }
  assert_ok(teff_stream_destroy(stream));
  assert_ok(teff_free(busy));
  assert_ok(teff_free(result));
}

TEST(a_kernel_failure_reaches_the_next_wait) {
  teff_stream *const stream = new_stream();
  uint64_t *const cell = new_words(1, TEFF_DEVICE);
  assert_ok(launch(stream, 1, cell, cell, SLOW_STEPS));
  assert_ok(launch(stream, 1, cell, cell, -3));
  assert_error(teff_stream_fence(stream), TEFF_ERROR_KERNEL,
               "teff_stream_fence: churn_item failed: negative steps: -3");
  assert_ok(teff_stream_fence(stream));
  assert_ok(launch(stream, 1, cell, cell, -4));
  assert_error(teff_stream_destroy(stream), TEFF_ERROR_KERNEL, "teff_stream_destroy: churn_item failed");
  assert_ok(teff_free(cell));
}

TEST(a_destroyed_stream_is_refused) {
  pipeline line = new_pipeline(new_stream(), 0);
  teff_stream *const dead = line.stream;
  assert_ok(teff_stream_destroy(dead));
  static const char text[] = "is not a live stream";
  for (int step = 0; step < PIPELINE_STEPS; step++) assert_error(run_step(&line, step), TEFF_ERROR_ARGUMENT, text);
  assert_error(teff_stream_fence(dead), TEFF_ERROR_ARGUMENT, text);
  assert_error(teff_stream_wait(dead, NULL), TEFF_ERROR_ARGUMENT, text);
  assert_error(teff_stream_wait(NULL, dead), TEFF_ERROR_ARGUMENT, text);
  assert_error(teff_stream_destroy(dead), TEFF_ERROR_ARGUMENT, text);
  assert_error(teff_stream_native(dead) ? TEFF_ERROR_DEVICE : TEFF_OK, TEFF_OK, "teff_stream_native");
  assert_error(teff_stream_create(NULL), TEFF_ERROR_ARGUMENT, "teff_stream_create: the pointer to the stream is NULL");
  assert_error(teff_stream_wrap(NULL, NULL), TEFF_ERROR_ARGUMENT, "teff_stream_wrap");

  line.stream = NULL;
  for (int step = 0; step < PIPELINE_STEPS; step++) assert_ok(run_step(&line, step));
  check_and_free(&line);
}

TEST(streams_outlive_finalize) {
  assert_ok(teff_init(device_info().device));
  teff_stream *const idle = new_stream();
  const pipeline line = new_pipeline(new_stream(), 5);
  for (int step = 0; step < PIPELINE_STEPS - 2; step++) assert_ok(run_step(&line, step));
  assert_ok(teff_finalize());
  assert_ok(teff_stream_destroy(idle));
  for (int step = PIPELINE_STEPS - 3; step < PIPELINE_STEPS; step++) assert_ok(run_step(&line, step));
  check_and_free(&line);
}
