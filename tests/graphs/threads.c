/* A call that fails, or is about to, on one host thread must not harm another's. */
#define _POSIX_C_SOURCE 200809L
#include "harness.h"

#include <pthread.h>

enum { N = 100, MB = 1 << 20 };

TEFF_KERNEL void append_digit(teff_index i, int64_t *x, int64_t digit) { x[i] = 10 * x[i] + digit; }

static void *append_2(void *x) { return teff_parallel_for(append_digit, teff_range(0, N), (int64_t *)x, 2) ? x : NULL; }

/* The handler runs after the call has recorded some of its work, and before it takes that back. */
static void interrupt(teff_status status, const char *message, void *x) {
  (void)status, (void)message;
  ck_assert_int_eq(run_threads(append_2, x, 1, 0), 0);
}

TEST(a_refused_call_takes_back_only_its_own_work) {
  int64_t *const x = TEFF_NEW(int64_t, N, TEFF_PINNED);
  teff_view1_i64 older = {0};
  teff_graph *graph = NULL;
  assert_ok(teff_view_create(&older, "older", TEFF_DEVICE, TEFF_LAYOUT_RIGHT, N));
  for (int round = 0; round < 2; round++) {
    assert_ok(teff_graph_begin_again(NULL, graph));
    assert_ok(teff_parallel_for(append_digit, teff_range(0, N), x, 1));
    teff_set_error_handler(interrupt, x);
    const teff_status status = teff_view_resize_async(&older, NULL, N + 1);
    teff_set_error_handler(stay_quiet, NULL);
    ck_assert_int_eq(status, TEFF_ERROR_ARGUMENT);
    assert_ok(teff_parallel_for(append_digit, teff_range(0, N), x, 3));
    assert_ok(teff_graph_end(NULL, &graph));
    assert_ok(teff_graph_launch(graph, NULL));
  }
  assert_ok(teff_graph_destroy(graph));
  for (int i = 0; i < N; i++) ck_assert_int_eq(x[i], 123123);
  assert_ok(teff_view_destroy(&older));
  assert_ok(teff_free(x));
}

#if defined(TEFF_BACKEND_SIMULATED) && !defined(TEFF_CHECKED)
static pthread_barrier_t start;

static void *allocate(void *slot) {
  char **const made = (char **)slot;
  const bool temporary = *made != NULL;
  pthread_barrier_wait(&start);
  *made = temporary ? TEFF_NEW_UNINIT_ASYNC(char, 3 * MB / 2, NULL) : TEFF_NEW_UNINIT(char, 3 * MB / 2, TEFF_DEVICE);
  return *made ? NULL : slot;
}

/* Both need what the pool holds, and only one of them can be the one that frees it. */
TEST_IF(two_threads_share_what_the_pool_gives_up, !is_tiny() /* or the threads take turns */) {
  teff_release_workspace();
  simLimitFreeMemory(0, (size_t)4 * MB);
  pthread_barrier_init(&start, NULL, 2);
  for (int round = 0; round < 100; round++) {
    char any, *made[2] = {NULL, round % 2 ? &any : NULL};
    char *const held = TEFF_NEW_UNINIT_ASYNC(char, 7 * MB / 2, NULL);
    assert_ok(teff_fill_async(held, 1, 1 << 14, NULL));
    assert_ok(teff_free_async(held, NULL));
    ck_assert_int_eq(run_threads(allocate, made, 2, sizeof *made), 0);
    for (int t = 0; t < 2; t++) assert_ok(teff_free(made[t]));
  }
  pthread_barrier_destroy(&start);
  simLimitFreeMemory(0, SIZE_MAX);
}
#endif
