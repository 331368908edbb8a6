/* What each kind of step leaves in a trace. Each case reads the lines that it has caused. */
#include "trace.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The new lines, without the numbers of steps and arrays, which depend on the cases before. */
static const char *new_lines(void) {
  read_new_lines();
  char *to = text;
  for (const char *from = text; *from;) {
    from = strchr(from, ' ') + 1;
    while (*from != '\n') {
      if (*from == '#') from = strchr(from, ':') + 1;
      *to++ = *from++;
    }
    *to++ = *from++;
  }
  *to = '\0';
  return text;
}

#define assert_lines(...)                             \
  do {                                                \
    char expected[1024];                              \
    snprintf(expected, sizeof expected, __VA_ARGS__); \
    ck_assert_str_eq(new_lines(), expected);          \
  } while (0)

#define HASH " %016" PRIx64 "\n"

/* The manual's formula, a byte at a time. */
static uint64_t replay_hash(const void *data, size_t bytes) {
  uint64_t sum = 0;
  for (size_t first = 0; first < bytes; first += 8) {
    uint64_t x = (first / 8 + 1) * 0x9E3779B97F4A7C15u;
    for (size_t b = first; b < first + 8 && b < bytes; b++)
      x += (uint64_t)((const uint8_t *)data)[b] << 8 * (b - first);
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9u;
    x = (x ^ x >> 27) * 0x94D049BB133111EBu;
    sum += x ^ x >> 31;
  }
  return sum;
}

TEFF_KERNEL void count_from(teff_index i, uint8_t *x, uint8_t first) {
  if (first == 255) teff_kernel_fail("no room after", first);
  x[i] = (uint8_t)(first + i);
}

static teff_status launch_count(uint8_t *x, teff_range1 range, uint8_t first) {
  return teff_parallel_for(count_from, range, x, first);
}

static uint64_t hash_of_count(size_t bytes, uint8_t first) {
  uint8_t *const x = (uint8_t *)malloc(bytes);
  for (size_t i = 0; i < bytes; i++) x[i] = (uint8_t)(first + i);
  const uint64_t hash = replay_hash(x, bytes);
  free(x);
  return hash;
}

/* The longest comes to the host in several pieces. */
TEST(arrays_have_the_hash_of_the_manual) {
  const teff_index sizes[] = {0, 1, 13, 3000001};
  for (int s = 0; s < 4; s++) {
    uint8_t *const x = TEFF_NEW_UNINIT(uint8_t, sizes[s], TEFF_DEVICE);
    assert_ok(launch_count(x, teff_range(0, sizes[s]), 5));
    assert_lines("count_from\ncount_from array[%" PRId64 "]" HASH, sizes[s], hash_of_count((size_t)sizes[s], 5));
    assert_ok(teff_free(x));
  }
}

TEST(uninitialised_memory_is_zero) {
  static const uint8_t zeros[999] = {0};
  for (int round = 0; round < 3; round++) {
    uint8_t *const x = TEFF_NEW_UNINIT(uint8_t, 999, TEFF_DEVICE);
    assert_ok(launch_count(x, teff_range(0, 0), 1));
    assert_ok(launch_count(x, teff_range(0, 999), 1));
    assert_lines("count_from\ncount_from array[999]" HASH "count_from\ncount_from array[999]" HASH,
                 replay_hash(zeros, 999), hash_of_count(999, 1));
    assert_ok(teff_free(x));
  }
}

TEST(host_and_ignored_arrays_are_left_out) {
  uint8_t *arrays[5];
  for (int a = 0; a < 5; a++) arrays[a] = TEFF_NEW(uint8_t, a + 1, (teff_space)(a % 4));
  assert_ok(teff_trace_ignore(arrays[4] + 2));
  assert_ok(launch_count(arrays[3], teff_range(0, 4), 9));
  assert_lines("count_from\ncount_from array[1]" HASH "count_from array[4]" HASH, hash_of_count(1, 0),
               hash_of_count(4, 9));
  for (int a = 0; a < 5; a++) assert_ok(teff_free(arrays[a]));
}

TEST(a_pool_is_its_checkpoint) {
  teff_pool pool;
  assert_ok(teff_pool_create(&pool, TEFF_MRG32K3A, 1, teff_range(-3, 40)));
  const size_t bytes = teff_pool_bytes(pool);
  void *const saved = malloc(bytes);
  assert_ok(teff_pool_save(pool, saved, bytes));
  const uint64_t hash = replay_hash(saved, bytes);
  assert_lines("teff_pool_create\nteff_pool_create pool" HASH "teff_pool_save\nteff_pool_save pool" HASH, hash, hash);
  free(saved);
  assert_ok(teff_pool_destroy(&pool));
}

TEST(a_generator_shows_its_calls_and_not_its_state) {
  const teff_engine engines[] = {TEFF_PHILOX4X32_10, TEFF_MTGP32};
  for (int e = 0; e < 2; e++) {
    teff_generator *generator, *loaded;
    assert_ok(teff_generator_create(&generator, engines[e]));
    assert_ok(teff_generator_init(generator));
    const size_t bytes = teff_generator_bytes(generator);
    void *const saved = malloc(bytes);
    assert_ok(teff_generator_save(generator, saved, bytes));
    assert_ok(teff_generator_load(&loaded, saved, bytes));
    free(saved);
    assert_lines("%s", e ? "teff_generator_init\nteff_generator_save\nteff_generator_load\n" : "");

    uint32_t *const counts = TEFF_NEW(uint32_t, 99, TEFF_DEVICE), host[99];
    assert_ok(teff_generate_poisson(loaded, counts, 99, 4.5));
    assert_ok(teff_copy(host, counts, sizeof host));
    const uint64_t hash = replay_hash(host, sizeof host);
    assert_lines("teff_generate_poisson\nteff_generate_poisson array[99]" HASH "teff_copy\nteff_copy array[99]" HASH,
                 hash, hash);
    assert_ok(teff_free(counts));
    assert_ok(teff_generator_destroy(generator));
    assert_ok(teff_generator_destroy(loaded));
  }
}

TEST(results_and_marks_are_hashed_without_padding) {
  const float values[] = {3, -1, 2};
  float *const x = (float *)upload(values, sizeof values);
  assert_ok(teff_trace_ignore(x));
  new_lines();
  teff_loc_f32 least, clean;
  memset(&clean, 0, sizeof clean);
  clean.value = -1;
  clean.index = 1;
  assert_ok(teff_parallel_reduce(find_least, teff_minloc_f32, teff_range(0, 3), &least, x));
  assert_ok(teff_trace_mark("solved", x + 1, 8));
  assert_ok(teff_trace_mark("idle", NULL, 0));
  assert_lines("find_least result" HASH "solved data" HASH "idle\n", replay_hash(&clean, sizeof clean),
               replay_hash(values + 1, 8));
  assert_ok(teff_free(x));
}

TEFF_KERNEL void find_each(teff_index i, teff_index j, teff_loc_f32 *least) {
  teff_minloc_f32_update(least, (float)(i != j), i);
}

TEST(an_array_of_results_is_hashed_without_padding) {
  teff_loc_f32 least[2], clean[2];
  memset(clean, 0, sizeof clean);
  clean[1].index = 1;
  new_lines();
  assert_ok(teff_parallel_reduce_array(find_each, teff_minloc_f32, teff_range(0, 3), teff_range(0, 2), least));
  assert_lines("find_each result" HASH, replay_hash(clean, sizeof clean));
}

TEST(a_contribution_and_a_view_reduction_are_one_step_each_in_a_graph_too) {
  double *const data = TEFF_NEW(double, 6, TEFF_DEVICE);
  teff_view2_f64 table, sums;
  teff_scatter scatter;
  teff_graph *graph;
  assert_ok(teff_trace_ignore(data));
  assert_ok(teff_view_wrap(&table, "table", data, TEFF_LAYOUT_RIGHT, 2, 2));
  assert_ok(teff_view_wrap(&sums, "sums", data + 4, TEFF_LAYOUT_LEFT, 1, 2));
  assert_ok(teff_scatter_create(&scatter, 4));
  new_lines();
  assert_ok(teff_graph_begin(NULL));
  assert_ok(teff_scatter_contribute(scatter, data));
  assert_ok(teff_view_reduce(sums, table, teff_sum_f64));
  assert_ok(teff_graph_end(NULL, &graph));
  assert_ok(teff_graph_launch(graph, NULL));
  assert_lines("teff_scatter_contribute\nteff_view_reduce\n");
  assert_ok(teff_graph_destroy(graph));
  assert_ok(teff_scatter_destroy(&scatter));
  assert_ok(teff_free(data));
}

static uint64_t traced_sum(double a, double b) {
  teff_exact_f64 sum;
  memset(&sum, 0, sizeof sum);
  teff_exact_add(&sum, a);
  teff_exact_add(&sum, b);
  assert_ok(teff_trace_mark("sum", &sum, sizeof sum));
  return strtoull(new_lines() + strlen("sum data "), NULL, 16);
}

TEST(exact_sums_are_hashed_by_value) {
  /* Among these, the halves fill a limb that the whole leaves empty. */
  for (double half = 1; half < 0x1p53; half *= 2) {
    ck_assert(traced_sum(half, half) == traced_sum(2 * half, 0));
    ck_assert(traced_sum(-half, -half) == traced_sum(-4 * half, 2 * half));
    ck_assert(traced_sum(half, half) != traced_sum(2 * half, 0x1p-1074));
  }
}

TEST(errors_come_where_they_would_without_a_trace) {
  uint8_t *const x = TEFF_NEW(uint8_t, 4, TEFF_DEVICE);
  assert_error(launch_count(x, teff_range(4, 0), 0), TEFF_ERROR_ARGUMENT, "ends before it begins");
  assert_error(teff_fill(x, 1, 5), TEFF_ERROR_ARGUMENT, "overrun");
  assert_ok(launch_count(x, teff_range(0, 4), 255));
  assert_error(teff_fence(), TEFF_ERROR_KERNEL, "teff_fence: count_from failed: no room after: 255");
  assert_lines("count_from\ncount_from array[4]" HASH, hash_of_count(4, 255));
  assert_ok(teff_free(x));
}

enum { THREADS = 4, ROUNDS = 20, LENGTH = 100000 };

/* A thread's array has its index in its length. */
static void *work(void *index) {
  const teff_index length = LENGTH + *(const int *)index;
  teff_stream *stream;
  if (teff_stream_create(&stream)) return index;
  teff_status status = TEFF_OK;
  for (int round = 0; round < ROUNDS && !status; round++) {
    uint8_t *const x = TEFF_NEW(uint8_t, length, TEFF_DEVICE);
    status = launch_count(x, teff_on(teff_range(0, length), stream), 1);
    teff_free(x);
  }
  return teff_stream_destroy(stream) || status ? index : NULL;
}

TEST(threads_on_their_own_streams_never_show_half_a_launch) {
  static const uint8_t zeros[LENGTH + THREADS] = {0};
  int indices[THREADS] = {0, 1, 2, 3};
  ck_assert_int_eq(run_threads(work, indices, THREADS, sizeof *indices), 0);
  uint64_t before[THREADS], after[THREADS];
  for (int t = 0; t < THREADS; t++) {
    before[t] = replay_hash(zeros, LENGTH + (size_t)t);
    after[t] = hash_of_count(LENGTH + (size_t)t, 1);
  }
  int steps = 0, written = 0;
  new_lines();
  for (const char *line = strtok(text, "\n"); line; line = strtok(NULL, "\n")) {
    char *rest;
    if (strcmp(line, "count_from") == 0 && ++steps) continue;
    const long t = strtol(line + strlen("count_from array["), &rest, 10) - LENGTH;
    const uint64_t hash = strtoull(rest + 1, NULL, 16);
    ck_assert_msg(t >= 0 && t < THREADS && (hash == before[t] || hash == after[t]), "%s", line);
    written += hash == after[t];
  }
  ck_assert_int_eq(steps, (intmax_t)THREADS * ROUNDS);
  ck_assert_int_ge(written, steps);
}

static void traced_step(float *x, teff_loc_f32 *least) {
  const teff_range1 all = teff_range(0, COUNT);
  float *const before = TEFF_NEW_UNINIT_ASYNC(float, COUNT, NULL);
  assert_ok(teff_fill(x, 0.5F, COUNT));
  assert_ok(teff_parallel_scan(accumulate, teff_sum_f32, all, NULL, x, before));
  assert_ok(teff_parallel_reduce_async(find_least, teff_minloc_f32, all, least, before));
  assert_ok(teff_copy(x, before, sizeof *x * 9));
  assert_ok(teff_free_async(before, NULL));
  assert_ok(teff_fill((char *)least, 0, sizeof *least));
}

TEST(a_graph_leaves_the_trace_of_its_plain_calls) {
  float *const x = TEFF_NEW(float, COUNT, TEFF_DEVICE);
  teff_loc_f32 *const least = TEFF_NEW(teff_loc_f32, 1, TEFF_DEVICE);
  traced_step(x, least);
  read_new_lines();
  traced_step(x, least);
  static char plain[4096];
  snprintf(plain, sizeof plain, "%.4000s", new_lines());
  ck_assert_ptr_nonnull(strstr(plain, "find_least array[5000] "));
  teff_graph *graph;
  assert_ok(teff_graph_begin(NULL));
  traced_step(x, least);
  assert_ok(teff_graph_end(NULL, &graph));
  ck_assert_str_eq(new_lines(), "");
  for (int run = 0; run < 2; run++) {
    assert_ok(teff_graph_launch(graph, NULL));
    ck_assert_str_eq(new_lines(), plain);
  }
  assert_ok(teff_graph_destroy(graph));
  assert_ok(teff_free(x));
  assert_ok(teff_free(least));
}
