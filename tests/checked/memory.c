/* Wrong uses of memory. */
#include "faults.h"

#include <pthread.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

enum { N = 100 };

TEFF_KERNEL void count_up(teff_index i, double *x) { x[i] = (double)i; }
TEFF_KERNEL void add_up(teff_index i, double *sum, const double *x) { *sum += x[i]; }

static volatile double sink;

static double *counted(teff_space space) {
  double *const x = TEFF_NEW(double, N, space);
  teff_parallel_for(count_up, teff_range(0, N), x);
  return x;
}

static void host_read(bool wrong) {
  double *const x = counted(wrong ? TEFF_DEVICE : TEFF_PINNED);
  teff_fence();
  sink = x[10];
}

static void without_keys(bool wrong) {
  take_all_keys();
  host_read(wrong);
}

static void host_write(bool wrong) {
  teff_view2_f64 u;
  teff_view_create(&u, "u", wrong ? TEFF_DEVICE : TEFF_HOST, TEFF_LAYOUT_RIGHT, 3, 4);
  TEFF_AT(u, 1, 2) = 1;
  teff_view_destroy(&u);
}

/* The launch's threads must have given up their access. */
static void worker_read(bool wrong) {
  double *const x = counted(wrong ? TEFF_DEVICE : TEFF_PINNED);
  teff_fence();
#pragma omp parallel for num_threads(2) schedule(static)
  for (int n = 0; n < 2; n++)
    if (n == 1) sink = x[1];
}

static void *read_last(void *x) {
  sink = ((double *)x)[N - 1];
  return NULL;
}

/* A library may have threads of its own. */
static void loan_ended(bool wrong) {
  double *const x = counted(TEFF_DEVICE);
  pthread_t thread;
  teff_host_access_begin(x + 5);
  teff_host_access_begin(x);
  teff_host_access_end(x);
  teff_parallel_for(count_up, teff_range(0, N), x);
  if (pthread_create(&thread, NULL, read_last, x) || pthread_join(thread, NULL) || sink != N - 1) abort();
  teff_host_access_end(x + 5);
  if (wrong) sink = x[2];
}

static void loan_of_another(bool wrong) {
  double *const x = counted(TEFF_DEVICE), *const y = counted(TEFF_DEVICE);
  teff_host_access_begin(wrong ? y : x);
  sink = x[3];
}

static void loan_unpaired(bool wrong) {
  double *const x = TEFF_NEW(double, N, TEFF_DEVICE), local = 0;
  if (teff_host_access_begin(NULL) || teff_host_access_end(NULL) || teff_host_access_end(&local)) abort();
  if (!wrong) teff_host_access_begin(x);
  teff_host_access_end(x);
}

static struct sigaction displaced;

static void own_handler(int number, siginfo_t *info, void *context) {
  static const char line[] = "the program's handler\n";
  if (write(STDERR_FILENO, line, sizeof line - 1) > 0 && (displaced.sa_flags & SA_SIGINFO))
    displaced.sa_sigaction(number, info, context);
}

static void install_handler(void) {
  struct sigaction action;
  memset(&action, 0, sizeof action);
  action.sa_sigaction = own_handler;
  action.sa_flags = SA_SIGINFO;
  sigaction(SIGSEGV, &action, &displaced);
}

static void handler_before(bool wrong) {
  install_handler();
  host_read(wrong);
}

/* This one calls Teff's in its turn. */
static void handler_after(bool wrong) {
  teff_free(counted(TEFF_DEVICE));
  handler_before(wrong);
}

static void stack_pointer(bool wrong) {
  double local[N];
  teff_parallel_for(count_up, teff_range(0, N), wrong ? local : TEFF_NEW(double, N, TEFF_DEVICE));
  teff_parallel_for(count_up, teff_range(0, 0), local);
}

static void malloc_pointer(bool wrong) {
  double *const x = wrong ? (double *)calloc(N, sizeof(double)) : counted(TEFF_DEVICE), sum;
  teff_parallel_reduce(add_up, teff_sum_f64, teff_range(0, N), &sum, x);
}

static void host_pointer(bool wrong) { counted(wrong ? TEFF_HOST : TEFF_PINNED); }

typedef struct {
  const char *title;
  double *x;
} titled;

TEFF_KERNEL void copy_out(teff_index i, titled to, teff_view1_f64 from) { to.x[i] = TEFF_AT(from, i); }

/* A host pointer that a struct merely holds is no fault. */
static void malloc_view(bool wrong) {
  const titled to = {"result", counted(TEFF_DEVICE)};
  teff_view1_f64 from;
  teff_view_wrap(&from, "input", wrong ? (double *)calloc(N, sizeof(double)) : counted(TEFF_DEVICE), TEFF_LAYOUT_LEFT,
                 N);
  teff_parallel_for(copy_out, teff_range(0, N), to, from);
}

static void malloc_sort(bool wrong) {
  teff_sort(wrong ? (int32_t *)calloc(N, sizeof(int32_t)) : TEFF_NEW(int32_t, N, TEFF_DEVICE), N);
}

static void stack_result(bool wrong) {
  double sum, *const x = counted(TEFF_DEVICE);
  teff_parallel_reduce_async(add_up, teff_sum_f64, teff_range(1, N), wrong ? &sum : x, x);
}

static void device_result(bool wrong) {
  double sum, *const x = counted(TEFF_DEVICE);
  teff_parallel_reduce(add_up, teff_sum_f64, teff_range(1, N), wrong ? x : &sum, x);
}

static void managed_early(bool wrong) {
  double *const idle = TEFF_NEW(double, N, TEFF_MANAGED), *const x = counted(TEFF_MANAGED), sum;
  idle[0] = 1;
  if (!wrong) teff_parallel_reduce(add_up, teff_sum_f64, teff_range(0, N), &sum, x);
  sink = x[4];
}

static void managed_fill(bool wrong) {
  double *const x = TEFF_NEW(double, N, TEFF_MANAGED);
  teff_fill(x, 1, N);
  if (!wrong) teff_free(TEFF_NEW(double, 1, TEFF_HOST));
  sink = x[0];
}

static void managed_sort(bool wrong) {
  double *const x = TEFF_NEW(double, N, TEFF_MANAGED);
  teff_sort(x, N);
  if (!wrong) teff_fence();
  sink = x[0];
}

static void managed_stream(bool wrong) {
  double *const x = TEFF_NEW(double, N, TEFF_MANAGED);
  teff_stream *stream;
  if (teff_stream_create(&stream)) return;
  if (wrong) teff_stream_wait(NULL, stream);
  teff_parallel_for(count_up, teff_on(teff_range(0, N), stream), x);
  if (!wrong) teff_stream_wait(NULL, stream);
  teff_stream_fence(NULL);
  x[0] = 1;
}

static void write_past(bool wrong) {
  teff_parallel_for(count_up, teff_range(0, N + wrong), TEFF_NEW(double, N, TEFF_DEVICE));
  teff_fence();
  teff_fence();
}

static void graph_past(bool wrong) {
  teff_graph *graph = NULL;
  teff_graph_begin(NULL);
  double *const x = TEFF_NEW_ASYNC(double, N, NULL);
  teff_parallel_for(count_up, teff_range(0, N + wrong), x);
  teff_free_async(x, NULL);
  teff_graph_end(NULL, &graph);
  teff_graph_launch(graph, NULL);
  teff_fence();
}

static void graph_freed(bool wrong) {
  teff_graph *graph = NULL;
  teff_graph_begin(NULL);
  double *const x = TEFF_NEW_ASYNC(double, N, NULL);
  if (wrong) teff_free_async(x, NULL);
  teff_parallel_for(count_up, teff_range(0, N), x);
  if (!wrong) teff_free_async(x, NULL);
  teff_graph_end(NULL, &graph);
  for (int run = 0; run < 2; run++) teff_graph_launch(graph, NULL);
  teff_fence();
}

static void far_past(bool wrong) {
  teff_parallel_for(count_up, teff_range(0, wrong ? 1000 * N : N), TEFF_NEW(double, N, TEFF_DEVICE));
  teff_fence();
}

TEFF_KERNEL void bump(teff_index i, int64_t *count, titled to) { to.x[i] += (double)++*count; }

static void add_before(bool wrong) {
  const titled to = {"", TEFF_NEW(double, N, TEFF_DEVICE)};
  int64_t count;
  teff_parallel_reduce(bump, teff_sum_i64, teff_range(wrong ? -1 : 0, N), &count, to);
}

TEFF_KERNEL void add_one(teff_index i, float *x) { x[i] += 1; }

static void add_float_before(bool wrong) {
  teff_parallel_for(add_one, teff_range(wrong ? -1 : 0, N), TEFF_NEW(float, 200, TEFF_DEVICE));
  teff_fence();
}

TEFF_KERNEL void assign(teff_index i, double *to, const double *from) { to[i] = from[i]; }

/* These two write what they have read from a guard: another array's, and further on in the same one. */
static void assign_past(bool wrong) {
  teff_parallel_for(assign, teff_range(0, N + wrong), TEFF_NEW(double, N, TEFF_DEVICE),
                    TEFF_NEW(double, N, TEFF_DEVICE));
  teff_fence();
}

static void shift_past(bool wrong) {
  double *const x = TEFF_NEW(double, N, TEFF_DEVICE);
  teff_parallel_for(assign, teff_range(wrong ? N : 0, wrong ? N + 1 : 1), x, x + 1);
  teff_fence();
}

TEFF_KERNEL void count_nans(teff_index i, int64_t *count, const float *x, const double *y) {
  const teff_index at = i < 0 ? i : N + i;
  *count += (x[at] != x[at]) + (y[at] != y[at]); // NOLINT(misc-redundant-expression)
}

static void read_outside(bool wrong) {
  int64_t count = 0;
  teff_parallel_reduce(count_nans, teff_sum_i64, teff_range(wrong ? -16 : 0, wrong ? 16 : 0), &count,
                       TEFF_NEW(float, N, TEFF_DEVICE), TEFF_NEW(double, N, TEFF_DEVICE));
  if (count) printf("%d are NaN\n", (int)count);
}

static void host_write_past(bool wrong) {
  char *const text = TEFF_NEW(char, 6 - wrong, TEFF_HOST);
  memcpy(text, "hello", 6);
  teff_free(text);
}

static void double_free(bool wrong) {
  double *const x = TEFF_NEW(double, N, TEFF_DEVICE);
  teff_free(x);
  double *const y = TEFF_NEW(double, N, TEFF_DEVICE);
  teff_free(wrong ? x : y);
}

static void foreign_free(bool wrong) { teff_free(wrong ? malloc(8) : NULL); }
static void inner_free(bool wrong) { teff_free(TEFF_NEW(double, N, TEFF_DEVICE) + wrong); }

/* Each allocation outlives the attempt. The C library's own may be aligned as Teff's are. */
static void libc_free(bool wrong) {
  for (int space = TEFF_DEVICE; space <= TEFF_MANAGED; space++) {
    double *const x = TEFF_NEW(double, N, (teff_space)space);
    plain_free(wrong ? x : aligned_alloc(64, 64));
    teff_free(x);
  }
}

static void libc_realloc(bool wrong) {
  void *const x = wrong ? TEFF_NEW(double, N, TEFF_DEVICE) : malloc(8);
  void *const grown = plain_realloc(x, 2000), *const again = plain_reallocarray(wrong ? x : grown, 4000);
  if (!grown != wrong || !again != wrong) abort();
  plain_free(again);
}

static void libc_free_by_default(bool wrong) {
  teff_set_error_handler(NULL, NULL);
  libc_free(wrong);
}

static void launch_after_free(bool wrong) {
  double *const x = TEFF_NEW(double, N, TEFF_DEVICE);
  if (wrong) teff_free(x);
  teff_parallel_for(count_up, teff_range(0, N), x);
}

static void struct_after_free(bool wrong) {
  const titled to = {"", TEFF_NEW(double, N, TEFF_DEVICE)};
  int64_t count;
  if (wrong) teff_free(to.x);
  teff_parallel_reduce(bump, teff_sum_i64, teff_range(7, 8), &count, to);
}

static void copy_overrun(bool wrong) {
  const double one = 1;
  teff_copy(TEFF_NEW(double, N, TEFF_DEVICE) + N - 1 + wrong, &one, sizeof one);
}

static void copy_to_stack(bool wrong) {
  double few[4];
  teff_copy(few, counted(TEFF_DEVICE), (wrong ? N : 4) * sizeof(double));
}

static void copy_after_free(bool wrong) {
  double *const x = counted(TEFF_DEVICE), first;
  if (wrong) teff_free(x);
  teff_copy(&first, x, sizeof first);
}

static void leaks(bool wrong) {
  double *const x = counted(TEFF_DEVICE);
  teff_view1_f32 u;
  teff_pool pool;
  teff_sort(x, N);
  teff_view_create(&u, "u", TEFF_MANAGED, TEFF_LAYOUT_RIGHT, 10);
  teff_pool_create(&pool, TEFF_XORWOW, 1, teff_range(0, 32));
  teff_subview(&u, u, teff_range(1, 9));
  if (!wrong) teff_free(x), teff_view_destroy(&u), teff_pool_destroy(&pool);
  teff_finalize();
}

static void uninitialised(bool wrong) {
  double sum = 0, *const x = wrong ? TEFF_NEW_UNINIT(double, N, TEFF_DEVICE) : TEFF_NEW(double, N, TEFF_DEVICE);
  teff_parallel_reduce(add_up, teff_sum_f64, teff_range(0, N), &sum, x);
  if (sum != 0) printf("the sum is %g\n", sum);
}

const program *memory_programs(void) {
  static const program list[] = {PROGRAM(host_read),
                                 PROGRAM(without_keys),
                                 PROGRAM(host_write),
                                 PROGRAM(worker_read),
                                 PROGRAM(loan_ended),
                                 PROGRAM(loan_of_another),
                                 PROGRAM(loan_unpaired),
                                 PROGRAM(handler_before),
                                 PROGRAM(handler_after),
                                 PROGRAM(stack_pointer),
                                 PROGRAM(malloc_pointer),
                                 PROGRAM(host_pointer),
                                 PROGRAM(malloc_view),
                                 PROGRAM(malloc_sort),
                                 PROGRAM(stack_result),
                                 PROGRAM(device_result),
                                 PROGRAM(managed_early),
                                 PROGRAM(managed_fill),
                                 PROGRAM(managed_stream),
                                 PROGRAM(write_past),
                                 PROGRAM(graph_past),
                                 PROGRAM(graph_freed),
                                 PROGRAM(add_before),
                                 PROGRAM(add_float_before),
                                 PROGRAM(assign_past),
                                 PROGRAM(shift_past),
                                 PROGRAM(read_outside),
                                 PROGRAM(host_write_past),
                                 PROGRAM(double_free),
                                 PROGRAM(foreign_free),
                                 PROGRAM(inner_free),
                                 PROGRAM(launch_after_free),
                                 PROGRAM(struct_after_free),
                                 PROGRAM(copy_overrun),
                                 PROGRAM(copy_to_stack),
                                 PROGRAM(copy_after_free),
                                 PROGRAM(leaks),
                                 PROGRAM(uninitialised),
                                 PROGRAM(far_past),
                                 PROGRAM(managed_sort),
                                 PROGRAM(libc_free),
                                 PROGRAM(libc_realloc),
                                 PROGRAM(libc_free_by_default),
                                 {NULL, NULL}};
  return list;
}
