/* Eight host threads make a million calls of every kind, at random, and check each result. */
#define _GNU_SOURCE
#include "harness.h"
#include "watch.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>
#ifdef _OPENMP
#include <omp.h>
#endif

enum { THREADS = 8, MOST = 200, SEED = 77 };

typedef struct {
  int number, device;
  uint64_t random;
  int64_t calls, goal;
  teff_stream *stream;
  teff_generator *generator;
  int64_t *data, host[MOST]; /* `data` is on the device */
  char problem[600];
} worker;

static void require(worker *w, bool holds, int line) {
  if (!holds && !w->problem[0])
    snprintf(w->problem, sizeof w->problem, "line %d, call %lld; the last error was '%s'", line, (long long)w->calls,
             teff_last_error());
}

/* check's own assertions are for one thread. */
#define REQUIRE(condition) require(w, condition, __LINE__)
#define CALL(call) (w->calls++, REQUIRE((call) == TEFF_OK))

static int64_t below(worker *w, int64_t limit) { return (int64_t)(scramble(w->random++) % (uint64_t)limit); }

static teff_range1 on_any_stream(worker *w, teff_index n) {
  return teff_on(teff_range(0, n), below(w, 2) ? w->stream : NULL);
}

static void fetch(worker *w, teff_index n, teff_stream *stream) {
  CALL(teff_copy_async(w->host, w->data, (size_t)n * sizeof *w->data, stream));
  CALL(teff_stream_fence(stream));
}

TEFF_KERNEL void count_from(teff_index i, int64_t first, int64_t *out) { out[i] = first + i; }
TEFF_KERNEL void add(teff_index i, int64_t *sum, int64_t first) { *sum += first + i; }
TEFF_KERNEL void add_exactly(teff_index i, teff_exact_f64 *sum, int64_t v) { teff_exact_add(sum, (double)(v + i)); }

TEFF_KERNEL void multiples(teff_index i, int64_t *sum, bool final, int64_t step, int64_t *out) {
  if (final) out[i] = *sum;
  *sum += step;
}

TEFF_KERNEL void add_in_teams(teff_team team, teff_index n, int64_t first, int64_t *out) {
  int64_t *const kept = (int64_t *)teff_team_scratch(team), sum;
  if (teff_team_leader(team)) *kept = first;
  teff_team_barrier(team);
  teff_team_reduce(team, add, teff_sum_i64, teff_range(0, n), &sum, *kept);
  if (teff_team_leader(team)) out[teff_team_index(team)] = sum;
}

/* Each job has a length n of 1 to MOST, and a value v that no other is likely to have. */
typedef void job(worker *w, teff_index n, int64_t v);

static int64_t sum_from(int64_t first, teff_index n) { return first * n + n * (n - 1) / 2; }

static void loop(worker *w, teff_index n, int64_t v) {
  const teff_range1 range = on_any_stream(w, n);
  CALL(teff_parallel_for(count_from, range, v, w->data));
  fetch(w, n, range.stream);
  for (teff_index i = 0; i < n; i++) REQUIRE(w->host[i] == v + i);
}

static void fill(worker *w, teff_index n, int64_t v) {
  CALL(teff_fill(w->data, v, n));
  CALL(teff_copy(w->host, w->data, (size_t)n * sizeof *w->data));
  for (teff_index i = 0; i < n; i++) REQUIRE(w->host[i] == v);
}

static void reduce(worker *w, teff_index n, int64_t v) {
  int64_t sum = 0;
  CALL(teff_parallel_reduce(add, teff_sum_i64, on_any_stream(w, n), &sum, v));
  REQUIRE(sum == sum_from(v, n));
}

static void reduce_exactly(worker *w, teff_index n, int64_t v) {
  teff_exact_f64 sum = {0};
  CALL(teff_parallel_reduce(add_exactly, teff_sum_exact_f64, on_any_stream(w, n), &sum, v));
  REQUIRE(teff_exact_round(&sum) == (double)sum_from(v, n));
}

static void scan(worker *w, teff_index n, int64_t v) {
  const teff_range1 range = on_any_stream(w, n);
  int64_t total = 0;
  CALL(teff_parallel_scan(multiples, teff_sum_i64, range, &total, v, w->data));
  fetch(w, n, range.stream);
  for (teff_index i = 0; i < n; i++) REQUIRE(w->host[i] == i * v && total == n * v);
}

static void teams(worker *w, teff_index n, int64_t v) {
  const teff_range1 range = teff_with_scratch(teff_with_team_size(on_any_stream(w, 3), 8), sizeof v);
  CALL(teff_parallel_teams(add_in_teams, range, n, v, w->data));
  fetch(w, 3, range.stream);
  for (int t = 0; t < 3; t++) REQUIRE(w->host[t] == sum_from(v, n));
}

static void generate(worker *w, teff_index n, int64_t v) {
  teff_philox4x32_10 serial;
  CALL(teff_generator_set_offset(w->generator, 2 * (uint64_t)v));
  CALL(teff_generate_u64(w->generator, (uint64_t *)w->data, n));
  fetch(w, n, w->stream);
  teff_rng_init(&serial, SEED, 0, 2 * (uint64_t)v);
  for (teff_index i = 0; i < n; i++) REQUIRE((uint64_t)w->host[i] == teff_rng_u64(&serial));
}

static void be_refused(worker *w, teff_index n, int64_t v) {
  char expected[64];
  snprintf(expected, sizeof expected, "[%lld, %lld)", (long long)v, (long long)(v - n));
  w->calls++;
  REQUIRE(teff_parallel_for(count_from, teff_range(v, v - n), v, w->data) == TEFF_ERROR_ARGUMENT);
  REQUIRE(strstr(teff_last_error(), expected));
}

/* 211 is a prime above MOST, so the keys are distinct. */
static void sort(worker *w, teff_index n, int64_t v) {
  for (teff_index i = 0; i < n; i++) w->host[i] = v + i * 211 % n;
  CALL(teff_copy(w->data, w->host, (size_t)n * sizeof *w->data));
  CALL(teff_sort(w->data, n));
  fetch(w, n, NULL);
  for (teff_index i = 0; i < n; i++) REQUIRE(w->host[i] == v + i);
}

static void allocate(worker *w, teff_index n, int64_t v) {
  int64_t *const block = TEFF_NEW(int64_t, n, (teff_space)below(w, 4));
  CALL(block ? TEFF_OK : TEFF_ERROR_MEMORY);
  CALL(teff_copy(block + n - 1, &v, sizeof v));
  CALL(teff_copy(w->host, block, (size_t)n * sizeof *block));
  CALL(teff_free(block));
  for (teff_index i = 0; i < n; i++) REQUIRE(w->host[i] == (i == n - 1 ? v : 0));
}

static void copy_column(worker *w, teff_index n, int64_t v) {
  teff_view2_i64 whole = {0};
  teff_view1_i64 column = {0}, host = {0};
  CALL(teff_view_create(&whole, "whole", TEFF_DEVICE, TEFF_LAYOUT_RIGHT, n, 3));
  CALL(teff_subview(&column, whole, teff_all(), teff_one(1)));
  CALL(teff_view_fill(column, v));
  CALL(teff_view_wrap(&host, "host", w->host, TEFF_LAYOUT_RIGHT, n));
  CALL(teff_deep_copy(host, column));
  CALL(teff_view_destroy(&whole));
  for (teff_index i = 0; i < n; i++) REQUIRE(w->host[i] == v);
}

static void open_handles(worker *w) {
  CALL(teff_stream_create(&w->stream));
  CALL(teff_generator_create(&w->generator, TEFF_PHILOX4X32_10));
  CALL(teff_generator_set_seed(w->generator, SEED));
  CALL(teff_generator_set_stream(w->generator, w->stream));
}

static void close_handles(worker *w) {
  CALL(teff_generator_destroy(w->generator));
  CALL(teff_stream_destroy(w->stream));
}

/* The last teff_finalize stops the backend under the other threads. */
static void start_again(worker *w, teff_index n, int64_t v) {
  teff_pool pool;
  CALL(teff_init(w->device));
  close_handles(w);
  CALL(teff_pool_create(&pool, TEFF_XORSHIFT64, (uint64_t)v, teff_range(0, n)));
  CALL(teff_pool_destroy(&pool));
  open_handles(w);
  CALL(teff_finalize());
}

/* Those that allocate are rare, since on a GPU they are slow. */
static job *choose_job(worker *w) {
  static job *const common[] = {loop, fill, reduce, reduce_exactly, scan, teams, generate, be_refused, sort};
  static job *const rare[] = {allocate, allocate, copy_column, start_again};
  return below(w, 128) ? common[below(w, sizeof common / sizeof *common)] : rare[below(w, sizeof rare / sizeof *rare)];
}

static void *work(void *argument) {
  worker *const w = (worker *)argument;
#ifdef _OPENMP
  /* Waking threads would be nearly all of the time, so only one worker has any. */
  omp_set_num_threads(w->number == 0 ? 2 : 1);
#endif
  open_handles(w);
  while (w->calls < w->goal && !w->problem[0]) {
    const teff_index n = 1 + below(w, MOST);
    choose_job(w)(w, n, below(w, (int64_t)1 << 40));
  }
  close_handles(w);
  return NULL;
}

static void work_until(worker *workers, int64_t calls) {
  for (int t = 0; t < THREADS; t++) workers[t].goal = calls / THREADS;
  run_threads(work, workers, THREADS, sizeof *workers);
  for (int t = 0; t < THREADS; t++) ck_assert_msg(!workers[t].problem[0], "thread %d, %s", t, workers[t].problem);
}

static int64_t resident_bytes(void) {
  long long pages = 0;
  FILE *const file = fopen("/proc/self/statm", "r");
  ck_assert(file && fscanf(file, "%*s %lld", &pages) == 1);
  fclose(file);
  return pages * sysconf(_SC_PAGESIZE);
}

/* How many pieces the pool has depends on how many calls ever overlapped, so blocks are counted with it empty. */
static holdings holdings_without_pool(void) {
  teff_release_workspace();
  return library_holdings();
}

TEST(mixed_calls_give_right_results_in_flat_memory) {
  static worker workers[THREADS];
  teff_device_properties device;
  assert_ok(teff_device_info(&device));
  for (int t = 0; t < THREADS; t++) {
    workers[t].number = t;
    workers[t].device = device.device;
    workers[t].random = (uint64_t)t << 40;
    workers[t].data = TEFF_NEW(int64_t, MOST, TEFF_DEVICE);
  }
#ifdef TEFF_CHECKED
  assert_ok(teff_init(device.device)); /* or the last teff_finalize would take the other threads' arrays for leaks */
  for (int n = 0; n < 64; n++) assert_ok(teff_free(TEFF_NEW(int64_t, MOST, TEFF_HOST))); /* as many as it holds back */
#endif
  const int64_t calls = tiny_or(2000, brief_or_full(40000, 1000000));
  work_until(workers, calls / 5);
  const int64_t resident = resident_bytes();
  const holdings early = holdings_without_pool();
  work_until(workers, calls);

  /* No request is of more than a few kB, and the pool may keep 1 MB beyond twice what it has lent. */
  assert_ok(teff_device_info(&device));
  ck_assert_uint_le(device.scratch_bytes, 2 << 20);
#ifndef TEFF_IMPL_SANITIZED /* which holds on to freed memory */
  ck_assert_int_le(resident_bytes(), resident + (8 << 20));
#endif
  (void)resident;
  const holdings late = holdings_without_pool();
  ck_assert_int_le(late.blocks, early.blocks + THREADS); /* a stream keeps a mailbox for each thread that waits on it */
  ck_assert_int_le(late.host_bytes, early.host_bytes + (64 << 10));
  for (int t = 0; t < THREADS; t++) assert_ok(teff_free(workers[t].data));
  assert_ok(teff_finalize());
}
