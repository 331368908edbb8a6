/* The program that the profilers watch. Its argument chooses what it does, and a second one has it go on after errors.
 */
#define _POSIX_C_SOURCE 200809L
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <teff/teff.h>
#include <time.h>
#include <unistd.h>

TEFF_KERNEL void number(teff_index i, int64_t *x) { x[i] = 1000 - i; }
TEFF_KERNEL void add(teff_index i, int64_t *sum, const int64_t *x) { *sum += x[i]; }

TEFF_KERNEL void prefix(teff_index i, int64_t *sum, bool final) {
  (void) final;
  *sum += i;
}

TEFF_KERNEL void each_team(teff_team team) { (void)team; }

static void fill(int64_t *x, teff_range1 range) { teff_parallel_for(number, range, x); }

static void tour(void) {
  teff_view1_i64 x;
  teff_view_create(&x, "x", TEFF_DEVICE, TEFF_LAYOUT_RIGHT, 1000);
  int64_t *const staged = TEFF_NEW(int64_t, 100, TEFF_PINNED), sum[2] = {0, 0};
  teff_region_push("outer");
  fill(x.data, teff_range(0, 10));
  fill(x.data, teff_range(0, 1000));
  teff_region_push("in \"quotes\"\n");
  teff_parallel_reduce(add, teff_sum_i64, teff_range(0, 1000), sum, x.data);
  teff_parallel_scan(prefix, teff_sum_i64, teff_range(0, 1000), NULL);
  teff_region_pop();
  teff_parallel_teams(each_team, teff_range(0, 4));
  teff_region_pop();
  teff_fill(x.data, 7, 1000);
  teff_copy(staged, x.data, 800);
  teff_copy(x.data, sum, sizeof sum);
  teff_fence();
  teff_free(staged);
  teff_view_destroy(&x);
}

static void sort(void) {
  int64_t *const x = TEFF_NEW(int64_t, 1000, TEFF_DEVICE), *const y = TEFF_NEW(int64_t, 1000, TEFF_DEVICE);
  teff_sort_by_key(x, y, 1000);
  teff_free(x);
  teff_free(y);
  teff_release_workspace();
}

static void replay(void) {
  teff_graph *graph = NULL;
  teff_graph_begin(NULL);
  teff_region_push("step");
  int64_t *const x = TEFF_NEW_UNINIT_ASYNC(int64_t, 1000, NULL);
  fill(x, teff_range(0, 1000));
  teff_free_async(x, NULL);
  teff_graph_end(NULL, &graph);
  teff_region_pop();
  for (int run = 0; run < 3; run++) teff_graph_launch(graph, NULL);
  teff_graph_destroy(graph);
}

static void *work(void *unused) {
  teff_stream *stream = NULL;
  teff_stream_create(&stream);
  for (int round = 0; round < 25; round++) {
    int64_t *const x = TEFF_NEW(int64_t, 1000, TEFF_DEVICE);
    teff_region_push("round");
    fill(x, teff_on(teff_range(0, 1000), stream));
    teff_region_pop();
    teff_free(x);
  }
  teff_stream_destroy(stream);
  return unused;
}

static void threads(void) {
  pthread_t workers[4];
  for (int t = 0; t < 4; t++) pthread_create(&workers[t], NULL, work, NULL);
  for (int t = 0; t < 4; t++) pthread_join(workers[t], NULL);
}

static void worker_first(void) {
  pthread_t worker;
  pthread_create(&worker, NULL, work, NULL);
  pthread_join(worker, NULL);
  work(NULL);
}

static void init_and_threads(void) {
  teff_init(0);
  threads();
}

static void rest(void) {
  teff_region_push("short");
  teff_region_pop();
  for (int nap = 0; nap < 2; nap++) {
    const struct timespec length = {0, 10000000};
    teff_region_push("long");
    nanosleep(&length, NULL);
    teff_region_pop();
  }
}

/* The second launch is refused, and the handler exits. */
static void fail(void) {
  teff_region_push("left open");
  fill(NULL, teff_range(0, 0));
  fill(NULL, teff_range(1, 0));
}

static void fail_in_step(void) { teff_parallel_reduce(add, teff_sum_i64, teff_range(0, 0), NULL, NULL); }

static void *fail_here(void *unused) {
  fail_in_step();
  return unused;
}

static void fail_on_thread(void) {
  pthread_t worker;
  fill(NULL, teff_range(0, 0));
  pthread_create(&worker, NULL, fail_here, NULL);
  pthread_join(worker, NULL);
}

TEFF_KERNEL void complain(teff_index i) { teff_kernel_fail("on purpose", i); }

/* Only the tools wait for it. */
static void fail_unseen(void) {
  (void)TEFF_NEW(int64_t, 10, TEFF_DEVICE);
  teff_parallel_for(complain, teff_range(3, 4));
  fill(NULL, teff_range(0, 0));
}

#ifdef TEFF_BACKEND_OPENMP
TEFF_KERNEL void nest(teff_index i) {
  if (i == 999) fill(NULL, teff_range(0, 0));
}

TEFF_KERNEL void use_region(teff_index i) {
  if (i == 999 && !teff_region_push("in a kernel")) teff_region_pop();
}

static void region_in_kernel(void) { teff_parallel_for(use_region, teff_range(0, 1000)); }

/* The error is raised on one of OpenMP's threads, while the first is in the step. */
static void fail_in_kernel(void) { teff_parallel_for(nest, teff_range(0, 1000)); }
#endif

static void main_leaves(void) {
  threads();
  pthread_exit(NULL);
}

static void restart(void) {
  for (int round = 0; round < 2; round++) {
    teff_init(0);
    fill(NULL, teff_range(0, 0));
    teff_finalize();
  }
}

int main(int argc, char **argv) {
  static const struct {
    const char *name;
    void (*run)(void);
  } tasks[] = {{"tour", tour},
               {"sort", sort},
               {"replay", replay},
               {"threads", threads},
               {"worker_first", worker_first},
               {"rest", rest},
               {"fail", fail},
               {"fail_in_step", fail_in_step},
               {"restart", restart},
               {"init_and_threads", init_and_threads},
               {"fail_on_thread", fail_on_thread},
               {"fail_unseen", fail_unseen},
#ifdef TEFF_BACKEND_OPENMP
               {"fail_in_kernel", fail_in_kernel},
               {"region_in_kernel", region_in_kernel},
#endif
               {"main_leaves", main_leaves}};
  alarm(120); /* a hang is a failure */
  if (argc > 2) teff_set_error_handler(teff_return_on_error, NULL);
  for (size_t t = 0; argc > 1 && t < sizeof tasks / sizeof *tasks; t++)
    if (strcmp(argv[1], tasks[t].name) == 0) {
      tasks[t].run();
      return 0;
    }
  return 2;
}
