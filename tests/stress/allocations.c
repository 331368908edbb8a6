/* Each allocation of each call fails in turn. */
#include "refusals.h"

enum { N = 3000 };

static uint64_t *random_words(teff_index count) {
  uint64_t *const host = TEFF_NEW(uint64_t, count, TEFF_HOST);
  for (teff_index i = 0; i < count; i++) host[i] = scramble((uint64_t)i);
  uint64_t *const device = (uint64_t *)upload(host, (size_t)count * sizeof *host);
  assert_ok(teff_free(host));
  return device;
}

static uint64_t memory(void) {
  uint64_t hash = 0;
  for (int space = TEFF_DEVICE; space <= TEFF_MANAGED; space++) {
    double *zeros, *ones;
    SURVIVE((zeros = TEFF_NEW(double, N, (teff_space)space)) ? TEFF_OK : TEFF_ERROR_MEMORY);
    SURVIVE((ones = TEFF_NEW_UNINIT(double, N, (teff_space)space)) ? TEFF_OK : TEFF_ERROR_MEMORY);
    SURVIVE(teff_fill(ones, 1, N));
    SURVIVE(teff_copy(zeros + 5, ones, 80));
    hash += hash_device(zeros, N * sizeof *zeros);
    SURVIVE(teff_free(zeros));
    SURVIVE(teff_free(ones));
  }
  teff_device_properties device;
  SURVIVE(teff_device_info(&device));
  return hash + (uint64_t)device.f64.digits;
}

TEFF_KERNEL void add(teff_index i, int64_t *sum) { *sum += i; }
TEFF_KERNEL void add_exactly(teff_index i, teff_exact_f64 *sum) { teff_exact_add(sum, 0.1 * (double)i); }

TEFF_KERNEL void prefix(teff_index i, int64_t *sum, bool final, int64_t *out) {
  if (final) out[i] = *sum;
  *sum += i;
}

TEFF_KERNEL void through_scratch(teff_team team, int64_t *out) {
  int64_t *const scratch = (int64_t *)teff_team_scratch(team);
  if (!teff_team_leader(team)) return;
  scratch[0] = teff_team_index(team);
  out[scratch[0]] += 1;
}

/* On a CPU, each launch needs more scratch than the one before. */
static uint64_t launch_on(teff_stream *stream) {
  const teff_range1 range = teff_on(teff_range(0, N), stream);
  int64_t *const out = TEFF_NEW(int64_t, N, TEFF_DEVICE), sum, total;
  teff_exact_f64 exact;
  SURVIVE(teff_parallel_reduce(add, teff_sum_i64, range, &sum));
  SURVIVE(teff_parallel_reduce(add_exactly, teff_sum_exact_f64, range, &exact));
  SURVIVE(teff_parallel_scan(prefix, teff_sum_i64, range, &total, out));
  SURVIVE(teff_parallel_teams(through_scratch, teff_with_scratch(teff_on(teff_range(0, 3), stream), 32768), out));
  SURVIVE(teff_stream_wait(NULL, stream));
  const uint64_t hash = hash_device(out, N * sizeof *out);
  assert_ok(teff_free(out));
  ck_assert(sum == N * (N - 1) / 2 && total == sum);
  return hash + teff_f64_as_u64(teff_exact_round(&exact));
}

static uint64_t launches(void) {
  SURVIVE(teff_region_push("launches"));
  const uint64_t hash = launch_on(NULL);
  SURVIVE(teff_region_pop());
  return hash;
}

static uint64_t streams(void) {
  teff_stream *stream, *wrapper;
  SURVIVE(teff_stream_create(&stream));
  SURVIVE(teff_stream_wrap(&wrapper, teff_stream_native(stream)));
  const uint64_t hash = launch_on(wrapper);
  SURVIVE(teff_stream_destroy(wrapper));
  SURVIVE(teff_stream_destroy(stream));
  return hash;
}

/* The copies are strided on both sides of the bus, and one overlaps itself. */
static uint64_t views(void) {
  teff_view2_f64 device, host, device_part, host_part, shifted;
  SURVIVE(teff_view_create(&device, "device", TEFF_DEVICE, TEFF_LAYOUT_LEFT, 40, 50));
  SURVIVE(teff_view_mirror(&host, device));
  for (int n = 0; n < 40 * 50; n++) host.data[n] = n;
  assert_ok(teff_subview(&device_part, device, teff_range(1, 30), teff_range(2, 45)));
  assert_ok(teff_subview(&shifted, device, teff_range(2, 31), teff_range(0, 43)));
  assert_ok(teff_subview(&host_part, host, teff_range(5, 34), teff_range(3, 46)));
  SURVIVE(teff_view_fill(shifted, -1));
  SURVIVE(teff_deep_copy(device_part, host_part));
  SURVIVE(teff_deep_copy(shifted, device_part));
  teff_release_workspace();
  SURVIVE(teff_deep_copy(host_part, device_part));
  const uint64_t hash = hash_bytes(host.data, sizeof(double[40][50]));
  SURVIVE(teff_view_destroy(&host));
  SURVIVE(teff_view_destroy(&device));
  return hash;
}

typedef struct {
  uint64_t words[3];
} wide;

static uint64_t algorithms(void) {
  uint64_t *const keys = random_words(N), *const values = random_words((teff_index)3 * N);
  teff_index kept;
  SURVIVE(teff_sort((float *)keys, N / 2));
  SURVIVE(teff_sort_by_key((int32_t *)keys, (int32_t *)values, N));
  SURVIVE(teff_sort_by_key((double *)keys, (wide *)values, N));
  SURVIVE(teff_compact(keys, values, (uint8_t *)(values + N), N, &kept));
  teff_release_workspace();
  SURVIVE(teff_sort_async((float *)values, N, NULL));
  SURVIVE(teff_sort_by_key_async((double *)values, keys, N, NULL));
  SURVIVE(teff_compact_async(keys + 1, values, (uint8_t *)(values + N), N, NULL, NULL));
  const uint64_t hash = hash_device(keys, N * sizeof *keys) + hash_device(values, N * sizeof(wide)) + (uint64_t)kept;
  assert_ok(teff_free(keys));
  assert_ok(teff_free(values));
  return hash;
}

enum { STEP_ITEMS = 300 };

/* A run that fails may have done part of the step, so the step can be repeated. It leaves a temporary to its caller. */
static int64_t *record_step(teff_stream *stream, teff_index n, int64_t *out) {
  const teff_range1 range = teff_on(teff_range(0, n), stream);
  int64_t *before, *left;
  teff_view1_i64 view, early, late;
  SURVIVE((before = TEFF_NEW_ASYNC(int64_t, STEP_ITEMS, stream)) ? TEFF_OK : TEFF_ERROR_MEMORY);
  SURVIVE(teff_view_create_async(&view, "view", stream, TEFF_LAYOUT_RIGHT, n));
  SURVIVE(teff_parallel_scan_async(prefix, teff_sum_i64, range, out, before));
  SURVIVE(teff_copy_async(view.data, before, (size_t)n * sizeof *before, stream));
  SURVIVE(teff_free_async(before, stream));
  assert_ok(teff_subview(&early, view, teff_range(0, n - 1)));
  assert_ok(teff_subview(&late, view, teff_range(1, n)));
  SURVIVE(teff_deep_copy_async(early, late, stream));
  SURVIVE(teff_view_resize_async(&view, stream, n + 7));
  SURVIVE(teff_sort_async(view.data, n + 7, stream));
  SURVIVE(teff_parallel_reduce_async(add, teff_sum_i64, range, out + 1));
  SURVIVE((left = TEFF_NEW_UNINIT_ASYNC(int64_t, STEP_ITEMS, stream)) ? TEFF_OK : TEFF_ERROR_MEMORY);
  SURVIVE(teff_fill_async(left, n, STEP_ITEMS, stream));
  SURVIVE(teff_copy_async(left, view.data, (size_t)n * sizeof *left, stream));
  SURVIVE(teff_view_destroy_async(&view, stream));
  return left;
}

/* The step runs plainly, and is then recorded twice, the second time over the first and for another stream. */
static uint64_t graphs(void) {
  int64_t *const out = TEFF_NEW(int64_t, 2, TEFF_DEVICE);
  int *const stop = TEFF_NEW(int, 1, TEFF_DEVICE);
  teff_graph *graph = NULL;
  uint64_t hash = 0;
  teff_stream *const stream = new_stream();
  for (int pass = 0; pass < 3; pass++) {
    teff_stream *const on = pass == 1 ? stream : NULL;
    if (pass > 0) SURVIVE(teff_graph_begin_again(on, graph));
    int64_t *const left = record_step(on, pass == 1 ? 100 : STEP_ITEMS, out);
    if (pass > 0) SURVIVE(teff_graph_end(on, &graph));
    if (pass == 1) SURVIVE(teff_graph_launch(graph, NULL));
    if (pass == 2) SURVIVE(teff_graph_repeat(graph, NULL, stop, 1, NULL));
    hash = 3 * hash + hash_device(left, STEP_ITEMS * sizeof *left) + hash_device(out, 2 * sizeof *out);
    SURVIVE(teff_free_async(left, NULL));
  }
  SURVIVE(teff_graph_destroy(graph));
  assert_ok(teff_stream_destroy(stream));
  assert_ok(teff_free(stop));
  assert_ok(teff_free(out));
  return hash;
}

static teff_engine engine;

static uint64_t pools(void) {
  teff_pool whole, part, parts;
  SURVIVE(teff_pool_create(&whole, engine, 0, teff_range(2, 9)));
  const size_t bytes = teff_pool_bytes(whole);
  char *const buffer = TEFF_NEW(char, (teff_index)bytes, TEFF_HOST);
  const teff_checkpoint saved = {buffer, bytes};
  SURVIVE(teff_pool_save(whole, buffer, bytes));
  SURVIVE(teff_pool_destroy(&whole));
  SURVIVE(teff_pool_load(&whole, buffer, bytes));
  SURVIVE(teff_pool_load_range(&part, buffer, bytes, teff_range(3, 5)));
  SURVIVE(teff_pool_load_parts(&parts, &saved, 1, teff_range(4, 8)));
  uint64_t hash = 0;
  teff_pool *const loaded[] = {&whole, &part, &parts};
  for (int n = 0; n < 3; n++) {
    assert_ok(teff_pool_save(*loaded[n], buffer, bytes));
    hash += hash_bytes(buffer, teff_pool_bytes(*loaded[n]));
    assert_ok(teff_pool_destroy(loaded[n]));
  }
  assert_ok(teff_free(buffer));
  return hash;
}

static uint64_t generators(void) {
  static const double weights[] = {1, 0, 2.5};
  uint32_t *const out = TEFF_NEW(uint32_t, 600, TEFF_DEVICE);
  teff_generator *first, *second;
  teff_discrete weighted, poisson;
  teff_graph *graph;
  teff_stream *const stream = new_stream();
  SURVIVE(teff_discrete_create(&weighted, weights, 3));
  SURVIVE(teff_discrete_create_poisson(&poisson, 7));
  SURVIVE(teff_generator_create(&first, engine));
  SURVIVE(teff_generate_u32(first, out, 100));
  SURVIVE(teff_generate_poisson(first, out + 100, 100, 3.5));
  SURVIVE(teff_generate_poisson(first, out + 200, 100, 20));
  const size_t bytes = teff_generator_bytes(first);
  char *const buffer = TEFF_NEW(char, (teff_index)bytes, TEFF_HOST);
  SURVIVE(teff_generator_save(first, buffer, bytes));
  SURVIVE(teff_generator_load(&second, buffer, bytes));
  SURVIVE(teff_generator_set_stream(second, stream));
  SURVIVE(teff_generator_init(second));
  SURVIVE(teff_generate_discrete(second, out + 300, 100, weighted));
  SURVIVE(teff_generate_discrete(second, out + 400, 100, poisson));
  assert_ok(teff_graph_begin(NULL));
  SURVIVE(teff_generator_set_seed(first, 5));
  SURVIVE(teff_generate_poisson(first, out + 500, 100, 7));
  SURVIVE(teff_graph_end(NULL, &graph));
  SURVIVE(teff_graph_launch(graph, NULL));
  SURVIVE(teff_graph_destroy(graph));
  SURVIVE(teff_generator_destroy(first));
  SURVIVE(teff_generator_destroy(second));
  assert_ok(teff_stream_destroy(stream));
  assert_ok(teff_discrete_destroy(&weighted));
  assert_ok(teff_discrete_destroy(&poisson));
  const uint64_t hash = hash_device(out, 600 * sizeof *out);
  assert_ok(teff_free(buffer));
  assert_ok(teff_free(out));
  return hash;
}

static scenario *const scenarios[] = {memory, launches, streams, views, algorithms, graphs};

/* One of each way to start: from a counter, from either of the library's tables, and by jumps, which are slow. */
static const teff_engine engines[] = {TEFF_PHILOX4X32_10, TEFF_SCRAMBLED_SOBOL32, TEFF_MTGP32, TEFF_XORWOW_CURAND};

TEST_EACH(the_core_and_the_algorithms_survive, 0, sizeof scenarios / sizeof *scenarios) {
  refuse_each_allocation(scenarios[_i]);
}

TEST_EACH(pools_and_generators_survive, 0, (int)(sizeof engines / sizeof *engines) - is_brief()) {
  engine = engines[_i];
  refuse_each_allocation(pools);
  refuse_each_allocation(generators);
}
