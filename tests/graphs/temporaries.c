/* Memory in a stream's order, and what streams must not wait for. */
#include "harness.h"

#include <pthread.h>
#include <sched.h>

#if defined(__GLIBC__) && !defined(__SANITIZE_ADDRESS__)
#include <malloc.h>
#endif

enum { N = 4096, MB = 1 << 20 };

TEFF_KERNEL void add_to(teff_index i, int64_t *x, int64_t value) { x[i] += value; }
TEFF_KERNEL void add_up(teff_index i, int64_t *sum, const int64_t *x) { *sum += x[i]; }

/* Leaves N times the value in *sum, which it does only if the temporary is zeroed and its own. */
static const void *use_one(teff_stream *stream, int64_t value, int64_t *sum) {
  const teff_range1 all = teff_on(teff_range(0, N), stream);
  int64_t *const x = TEFF_NEW_ASYNC(int64_t, N, stream);
  ck_assert(x && (uintptr_t)x % 64 == 0);
  assert_ok(teff_parallel_for(add_to, all, x, value));
  assert_ok(teff_parallel_reduce_async(add_up, teff_sum_i64, all, sum, x));
  assert_ok(teff_free_async(x, stream));
  return x;
}

TEST(streams_never_share_a_temporary_that_is_in_use) {
  enum { ROUNDS = 12 };
  teff_stream *const streams[] = {new_stream(), NULL, new_stream()};
  int64_t *const sums = TEFF_NEW(int64_t, ROUNDS, TEFF_PINNED);
  for (int round = 0; round < ROUNDS; round++) use_one(streams[round % 3], round, sums + round);
  assert_ok(teff_fence());
  for (int64_t round = 0; round < ROUNDS; round++) ck_assert_int_eq(sums[round], round * N);
  for (int s = 0; s < 3; s++) assert_ok(teff_stream_destroy(streams[s]));
  assert_ok(teff_free(sums));
}

TEST(each_kind_of_memory_takes_each_kind_of_free) {
  double *const empty = TEFF_NEW_ASYNC(double, 0, NULL), *const lasting = TEFF_NEW(double, 1, TEFF_MANAGED);
  ck_assert_ptr_nonnull(empty);
  assert_ok(teff_free(empty));
  assert_ok(teff_free_async(lasting, NULL));
  assert_ok(teff_free_async(NULL, NULL));
  double *const x = TEFF_NEW_ASYNC(double, 4, NULL);
  assert_error(teff_fill(x, 1, 5), TEFF_ERROR_ARGUMENT, "40 bytes overrun the destination");
  assert_error(teff_free_async(x + 1, NULL), TEFF_ERROR_ARGUMENT, "is not a live allocation");
  teff_stream *const dead = new_stream();
  assert_ok(teff_stream_destroy(dead));
  assert_error(teff_free_async(x, dead), TEFF_ERROR_ARGUMENT, "is not a live stream");
  assert_ok(teff_free_async(x, NULL));
  assert_error(teff_free_async(x, NULL), TEFF_ERROR_ARGUMENT, "is not a live allocation");
  assert_error(TEFF_NEW_ASYNC(double, -1, NULL) ? TEFF_OK : TEFF_ERROR_ARGUMENT, TEFF_ERROR_ARGUMENT,
               "TEFF_NEW_ASYNC: the count -1 is negative");
}

TEST(a_stale_copy_of_a_view_frees_nothing) {
  teff_view1_f64 first, second;
  assert_ok(teff_view_create_async(&first, "first", NULL, TEFF_LAYOUT_RIGHT, N));
  teff_view1_f64 stale = first;
  assert_ok(teff_view_destroy_async(&first, NULL));
  ck_assert_ptr_null(first.data);
  assert_ok(teff_view_create_async(&second, "second", NULL, TEFF_LAYOUT_RIGHT, N));
  assert_error(teff_view_destroy_async(&stale, NULL), TEFF_ERROR_ARGUMENT, "owns no live allocation");
  assert_error(teff_view_destroy(&stale), TEFF_ERROR_ARGUMENT, "owns no live allocation");
  assert_ok(teff_view_fill(second, 1));
  assert_ok(teff_view_destroy(&second));
}

/* The checked build gives each temporary guards and an address of its own. */
#ifndef TEFF_CHECKED
static uint64_t pool_bytes(void) { return device_info().scratch_bytes; }

TEST(memory_passes_on_in_order_and_between_streams_that_wait) {
  teff_release_workspace();
  teff_stream *const first = new_stream(), *const second = new_stream();
  int64_t *const sums = TEFF_NEW(int64_t, 4, TEFF_PINNED);
  const void *const memory = use_one(first, 1, sums);
  ck_assert_ptr_eq(use_one(first, 2, sums + 1), memory);
  assert_ok(teff_stream_wait(second, first));
  ck_assert_ptr_eq(use_one(second, 3, sums + 2), memory);
  assert_ok(teff_stream_destroy(second));
  ck_assert_ptr_eq(use_one(NULL, 4, sums + 3), memory);
  assert_ok(teff_fence());
  for (int64_t n = 0; n < 4; n++) ck_assert_int_eq(sums[n], (n + 1) * N);
  assert_ok(teff_stream_destroy(first));
  assert_ok(teff_free(sums));
}

TEST(the_pool_stays_near_what_is_used) {
  teff_release_workspace();
  for (int round = 0; round < 50; round++) assert_ok(teff_free_async(TEFF_NEW_UNINIT_ASYNC(char, MB, NULL), NULL));
  ck_assert_uint_eq(pool_bytes(), MB);
  teff_index bytes = MB;
  for (; bytes < (teff_index)20 * MB; bytes += bytes / 16) {
    assert_ok(teff_free_async(TEFF_NEW_UNINIT_ASYNC(char, bytes, NULL), NULL));
    assert_ok(teff_stream_fence(NULL));
  }
  ck_assert_uint_le(pool_bytes(), (uint64_t)(bytes + bytes / 8));
  teff_release_workspace();
  ck_assert_uint_eq(pool_bytes(), 0);
}

TEST(a_graph_keeps_one_piece_for_temporaries_in_turn) {
  teff_release_workspace();
  teff_graph *graph = NULL;
  for (int recording = 0; recording < 3; recording++) {
    assert_ok(teff_graph_begin_again(NULL, graph));
    for (int n = 0; n < 5; n++) assert_ok(teff_free_async(TEFF_NEW_UNINIT_ASYNC(char, MB, NULL), NULL));
    assert_ok(teff_graph_end(NULL, &graph));
    teff_release_workspace();
    ck_assert_uint_eq(pool_bytes(), MB);
  }
  assert_ok(teff_graph_destroy(graph));
  teff_release_workspace();
  ck_assert_uint_eq(pool_bytes(), 0);
}

#ifdef TEFF_BACKEND_SIMULATED
TEST_EACH(the_pool_gives_way_before_an_allocation_fails, 0, 2) {
  teff_release_workspace();
  teff_stream *const stream = new_stream();
  int64_t *const sum = TEFF_NEW(int64_t, 1, TEFF_PINNED);
  simLimitFreeMemory(0, (size_t)4 * MB);
  assert_ok(teff_free_async(TEFF_NEW_UNINIT_ASYNC(char, (teff_index)3 * MB, stream), stream));
  use_one(stream, 7, sum);
  const teff_index nearly_all = (teff_index)4 * MB - 1024;
  char *const large =
      _i ? TEFF_NEW_UNINIT_ASYNC(char, nearly_all, NULL) : TEFF_NEW_UNINIT(char, nearly_all, TEFF_DEVICE);
  ck_assert(large && *sum == (int64_t)7 * N);
  assert_error(TEFF_NEW_ASYNC(char, MB, NULL) ? TEFF_OK : TEFF_ERROR_MEMORY, TEFF_ERROR_MEMORY,
               "TEFF_NEW_ASYNC: out of memory: no room for 1048576 bytes");
  simLimitFreeMemory(0, SIZE_MAX);
  assert_ok(teff_free(large));
  assert_ok(teff_free(sum));
  assert_ok(teff_stream_destroy(stream));
}

TEST(a_new_recording_needs_no_room_for_the_temporaries_of_the_last) {
  teff_release_workspace();
  int64_t *const sum = TEFF_NEW(int64_t, 1, TEFF_PINNED);
  teff_graph *graph = NULL;
  simLimitFreeMemory(0, (size_t)4 * MB);
  for (int64_t quarters = 10; quarters < 15; quarters += 2) {
    assert_ok(teff_graph_begin_again(NULL, graph));
    char *const large = TEFF_NEW_UNINIT_ASYNC(char, quarters *(MB / 4), NULL);
    ck_assert_ptr_nonnull(large);
    use_one(NULL, quarters, sum);
    assert_ok(teff_free_async(large, NULL));
    assert_ok(teff_graph_end(NULL, &graph));
    assert_ok(teff_graph_launch(graph, NULL));
  }
  simLimitFreeMemory(0, SIZE_MAX);
  assert_ok(teff_graph_destroy(graph));
  ck_assert_int_eq(*sum, (int64_t)14 * N);
  assert_ok(teff_free(sum));
}

TEFF_KERNEL void count_up(teff_index i, int64_t *count, bool final) { *count += final || i >= 0; }

/* There is room for the scratch of either launch, so each could take the other's for ever. */
TEST(a_graph_fails_if_its_scratch_does_not_fit_together) {
  teff_release_workspace();
  int64_t *const x = TEFF_NEW(int64_t, N, TEFF_PINNED), *const totals = TEFF_NEW(int64_t, 2, TEFF_PINNED);
  teff_graph *graph = NULL;
  x[N - 1] = 5;
  assert_ok(teff_graph_begin(NULL));
  assert_ok(teff_parallel_reduce_async(add_up, teff_sum_i64, teff_with_block(teff_range(0, N), 32), totals, x));
  assert_ok(teff_parallel_scan_async(count_up, teff_sum_i64, teff_range(0, N), totals + 1));
  assert_ok(teff_graph_end(NULL, &graph));
  simLimitFreeMemory(0, 100000);
  assert_error(teff_graph_launch(graph, NULL), TEFF_ERROR_MEMORY, "out of memory");
  simLimitFreeMemory(0, SIZE_MAX);
  assert_ok(teff_graph_launch(graph, NULL));
  assert_ok(teff_graph_destroy(graph));
  ck_assert(totals[0] == 5 && totals[1] == N);
  assert_ok(teff_free(x));
  assert_ok(teff_free(totals));
}
#endif

#ifdef _MALLOC_H
/* A sanitizer's allocator shows nothing here. */
TEST(a_plain_array_is_made_again_in_the_same_memory) {
  const struct mallinfo2 before = mallinfo2();
  for (int round = 0; round < 40; round++) assert_ok(teff_free(TEFF_NEW_UNINIT(char, (teff_index)8 * MB, TEFF_HOST)));
  const struct mallinfo2 after = mallinfo2();
  ck_assert_uint_le(after.arena + after.hblkhd, before.arena + before.hblkhd + (size_t)9 * MB);
}
#endif
#endif

/* Where work is queued, a gate holds its stream until the host opens it, or gives up after some seconds. */
#if !defined(TEFF_BACKEND_OPENMP) && !defined(TEFF_CHECKED)
typedef struct {
  volatile int reached, open;
  int64_t passed;
} gate;

TEFF_KERNEL void wait_at(teff_index i, int64_t *passed, gate *g) {
  g->reached = 1;
  for (int tries = 0; tries < 5000000 && !g->open; tries++) continue;
  *passed += g->open + i;
}

static gate *new_gate(teff_stream *stream) {
  gate *const g = TEFF_NEW(gate, 1, TEFF_PINNED);
  g->open = 1;
  assert_ok(teff_parallel_reduce(wait_at, teff_sum_i64, teff_on(teff_range(0, 1), stream), &g->passed, g));
  g->reached = g->open = 0;
  g->passed = 0;
  return g;
}

/* Each kernel has run before, as loading one may wait. */
TEST_IF(temporaries_wait_for_no_other_stream, !is_tiny()) {
  teff_stream *const held = new_stream(), *const free_to_go = new_stream();
  gate *const g = new_gate(held);
  int64_t *const sum = TEFF_NEW(int64_t, 1, TEFF_PINNED);
  use_one(NULL, 1, sum);
  teff_release_workspace();
  assert_ok(teff_parallel_reduce_async(wait_at, teff_sum_i64, teff_on(teff_range(0, 1), held), &g->passed, g));
  use_one(free_to_go, 2, sum);
  assert_ok(teff_stream_fence(free_to_go));
  ck_assert_int_eq(*sum, (int64_t)2 * N);
  g->open = 1;
  assert_ok(teff_stream_destroy(held));
  ck_assert_int_eq(g->passed, 1);
  assert_ok(teff_stream_destroy(free_to_go));
  assert_ok(teff_free(g));
  assert_ok(teff_free(sum));
}

/* The simulation runs a kernel under a lock of its own. */
#ifndef TEFF_BACKEND_SIMULATED
static void *wait_for_result(void *context) {
  gate *const g = (gate *)context;
  return teff_parallel_reduce(wait_at, teff_sum_i64, teff_range(0, 1), &g->passed, g) ? context : NULL;
}

TEST_IF(a_waiting_reduction_lets_others_launch, !is_tiny()) {
  gate *const g = new_gate(NULL);
  int64_t *const sum = TEFF_NEW(int64_t, 1, TEFF_PINNED);
  use_one(NULL, 1, sum);
  pthread_t waiter;
  pthread_create(&waiter, NULL, wait_for_result, g);
  while (!g->reached) sched_yield();
  use_one(NULL, 3, sum);
  g->open = 1;
  pthread_join(waiter, NULL);
  assert_ok(teff_fence());
  ck_assert(g->passed == 1 && *sum == (int64_t)3 * N);
  assert_ok(teff_free(g));
  assert_ok(teff_free(sum));
}
#endif
#endif
