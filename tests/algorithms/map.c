/* The hash map against a sorted list of pairs. */
#include "harness.h"

#include <stdlib.h>

#define SHARED(type, count) TEFF_NEW(type, count, TEFF_MANAGED)

TEFF_KERNEL void insert(teff_index i, teff_map map, const int64_t *keys) { teff_map_insert(map, keys[i], i); }
TEFF_KERNEL void offer(teff_index i, teff_map map, const int64_t *keys) { teff_map_try_insert(map, keys[i], i); }
TEFF_KERNEL void erase(teff_index i, teff_map map, const int64_t *keys) { teff_map_erase(map, keys[i]); }

TEFF_KERNEL void find(teff_index i, teff_map map, const int64_t *keys, teff_index *found) {
  found[i] = teff_map_find(map, keys[i]);
}

static teff_status insert_all(teff_map map, const int64_t *keys, teff_range1 range) {
  return teff_parallel_for(insert, range, map, keys);
}

static void offer_all(teff_map map, const int64_t *keys, teff_index n) {
  assert_ok(teff_parallel_for(offer, teff_range(0, n), map, keys));
}

static teff_status find_all(teff_map map, const int64_t *keys, teff_index *found, teff_index n) {
  assert_ok(teff_parallel_for(find, teff_range(0, n), map, keys, found));
  return teff_fence();
}

static teff_index size_of(teff_map map) {
  teff_index size = -7;
  assert_ok(teff_map_size(map, &size));
  return size;
}

/* The first few are those that a table might keep for itself. */
static int64_t key_number(uint64_t k) {
  const int64_t special[] = {-1, 0, INT64_MAX, INT64_MIN, UINT32_MAX};
  return k < 5 ? special[k] : k % 2 ? (int64_t)scramble(k) : (int64_t)(k << 40);
}

static int64_t *draw_keys(teff_index n, teff_index distinct) {
  int64_t *const keys = SHARED(int64_t, n);
  for (teff_index i = 0; i < n; i++)
    keys[i] = key_number(n == distinct ? (uint64_t)i : scramble((uint64_t)i) % (uint64_t)distinct);
  return keys;
}

typedef struct {
  int64_t key, index;
} pair;

static int compare_pairs(const void *left, const void *right) {
  const pair *const a = (const pair *)left, *const b = (const pair *)right;
  return a->key != b->key ? (a->key > b->key) - (a->key < b->key) : (a->index > b->index) - (a->index < b->index);
}

/* The map must hold the keys from `first` to `n`, each with its first place. */
static void check_contents(teff_map map, const int64_t *keys, teff_index first, teff_index n) {
  int64_t *const listed = SHARED(int64_t, n), *const indices = SHARED(int64_t, n), *const found = SHARED(int64_t, n);
  pair *const pairs = (pair *)calloc((size_t)n + 1, sizeof *pairs);
  ck_assert(pairs);
  teff_index size = -7, distinct = 0, wrong = 0;
  assert_ok(teff_map_list(map, listed, indices, n, &size));
  assert_ok(find_all(map, keys, found, n));
  for (teff_index i = first; i < n; i++) pairs[i].key = keys[i], pairs[i].index = i;
  qsort(pairs + first, (size_t)(n - first), sizeof *pairs, compare_pairs);
  for (teff_index i = first, lead = first; i < n; i++) {
    if (i == first || pairs[i].key != pairs[lead].key) {
      lead = i;
      wrong += listed[distinct] != pairs[i].key || indices[distinct] != pairs[i].index;
      distinct++;
    }
    wrong += found[pairs[i].index] != pairs[lead].index;
  }
  for (teff_index i = 0; i < first; i++) wrong += found[i] != -1;
  ck_assert_int_eq(wrong, 0);
  ck_assert_int_eq(size, distinct);
  ck_assert_int_eq(size_of(map), distinct);
  free(pairs);
  ck_assert(!teff_free(listed) && !teff_free(indices) && !teff_free(found));
}

TEST_EACH(keeps_each_key_s_least_index, 0, 5) {
  const teff_index counts[] = {0, 1, 300, 5000, 20000}, kinds[] = {0, 1, 7, 5000, 3000}, n = counts[_i];
  int64_t *const keys = draw_keys(n, kinds[_i]);
  teff_map map;
  assert_ok(teff_map_create(&map, kinds[_i]));
  assert_ok(insert_all(map, keys, teff_range(n / 2, n)));
  assert_ok(insert_all(map, keys, teff_with_dynamic(teff_range(0, n / 2), 3)));
  check_contents(map, keys, 0, n);
  assert_ok(teff_map_reserve(&map, 3 * n));
  ck_assert_int_eq(map.capacity, 3 * n);
  check_contents(map, keys, 0, n);
  assert_ok(teff_map_clear(map));
  check_contents(map, keys, n, n);
  ck_assert(!teff_map_destroy(&map) && !teff_map_destroy(&map) && !teff_free(keys));
}

TEST(erased_keys_are_absent_until_inserted_again) {
  const teff_index n = 1000;
  int64_t *const keys = draw_keys(n, n);
  teff_map map;
  assert_ok(teff_map_create(&map, n));
  assert_ok(insert_all(map, keys, teff_range(0, n)));
  assert_ok(teff_parallel_for(erase, teff_range(0, 400), map, keys));
  check_contents(map, keys, 400, n);
  assert_ok(insert_all(map, keys, teff_range(200, 400)));
  assert_ok(teff_map_reserve(&map, 0));
  check_contents(map, keys, 200, n);
  ck_assert(!teff_map_destroy(&map) && !teff_free(keys));
}

/* The smallest table takes 1024 keys, and -1 besides. */
TEST(is_full_at_one_count_and_recovers_by_growing) {
  const teff_index n = 3000, most = 1025;
  int64_t *const keys = draw_keys(n, n), *const found = SHARED(int64_t, n);
  teff_map map;
  assert_ok(teff_map_create(&map, 10));
  assert_ok(insert_all(map, keys, teff_range(0, most)));
  ck_assert_int_eq(size_of(map), most);
  assert_ok(find_all(map, keys, found, most + 1));
  ck_assert(found[most - 1] == most - 1 && found[most] == -1);
  assert_ok(insert_all(map, keys, teff_range(0, most + 1)));
  assert_error(teff_fence(), TEFF_ERROR_KERNEL, "teff_map_insert failed: the map is full; its capacity is: 10");
  ck_assert_int_eq(size_of(map), TEFF_MAP_FULL);
  assert_error(find_all(map, keys, found, most + 1), TEFF_ERROR_KERNEL, "a full map is searched");
  assert_error(teff_map_list(map, found, NULL, n, NULL), TEFF_ERROR_ARGUMENT, "teff_map_list: the map is full");
  assert_ok(teff_map_list_async(map, found, NULL, n, NULL, NULL));
  assert_error(teff_fence(), TEFF_ERROR_KERNEL, "teff_map_list_async failed: the map is full");
  while (size_of(map) == TEFF_MAP_FULL) {
    assert_ok(teff_map_reserve(&map, 0));
    offer_all(map, keys, n);
  }
  check_contents(map, keys, 0, n);
  ck_assert(!teff_map_destroy(&map) && !teff_free(keys) && !teff_free(found));
}

TEST(works_in_a_graph) {
  const teff_index n = 100;
  int64_t *const keys = SHARED(int64_t, n), *const listed = SHARED(int64_t, n), *const sizes = SHARED(int64_t, 2);
  teff_map map;
  teff_stream *stream = NULL;
  teff_graph *graph = NULL;
  ck_assert(!teff_map_create(&map, n) && !teff_stream_create(&stream) && !teff_stream_use(stream));
  assert_ok(teff_graph_begin(stream));
  assert_error(teff_map_size(map, sizes), TEFF_ERROR_ARGUMENT, "teff_map_size: a graph is recording");
  assert_error(teff_map_reserve(&map, n), TEFF_ERROR_ARGUMENT, "teff_map_reserve: a graph is recording");
  assert_ok(teff_stream_use(NULL));
  assert_ok(teff_map_clear_async(map, stream));
  assert_ok(insert_all(map, keys, teff_on(teff_range(0, n), stream)));
  assert_ok(teff_map_size_async(map, sizes, stream));
  assert_ok(teff_map_list_async(map, listed, NULL, 50, sizes + 1, stream));
  assert_ok(teff_graph_end(stream, &graph));
  for (teff_index distinct = 40; distinct <= 60; distinct += 10) {
    for (teff_index i = 0; i < n; i++) keys[i] = INT64_MAX - i % distinct, listed[i] = 0;
    assert_ok(teff_graph_launch(graph, stream));
    const bool fits = distinct <= 50;
    assert_error(teff_stream_fence(stream), fits ? TEFF_OK : TEFF_ERROR_KERNEL, fits ? "" : "which number: 60");
    ck_assert(sizes[0] == distinct && sizes[1] == (fits ? distinct : 50));
    for (teff_index i = 0; i < n; i++)
      ck_assert(listed[i] == (fits && i < distinct ? INT64_MAX - distinct + 1 + i : 0));
  }
  ck_assert(!teff_graph_destroy(graph) && !teff_stream_destroy(stream) && !teff_map_destroy(&map));
  ck_assert(!teff_free(keys) && !teff_free(listed) && !teff_free(sizes));
}

TEST(refuses_bad_arguments) {
  int64_t *const keys = draw_keys(10, 10), *const out = SHARED(int64_t, 10);
  teff_index size = -7;
  teff_map map;
  assert_error(teff_map_create(&map, -1), TEFF_ERROR_ARGUMENT, "teff_map_create: the capacity -1 is not");
  assert_error(teff_map_create(NULL, 1), TEFF_ERROR_ARGUMENT, "the pointer to the map is NULL");
  assert_ok(teff_map_create(&map, 10));
  assert_ok(insert_all(map, keys + 1, teff_range(-1, 9)));
  assert_error(teff_fence(), TEFF_ERROR_KERNEL, "the index is negative: -1");
  assert_error(teff_map_list(map, out, NULL, 8, &size), TEFF_ERROR_ARGUMENT, "has 9 keys, and there is room for 8");
  assert_error(teff_map_list(map, out, out + 1, 9, &size), TEFF_ERROR_ARGUMENT, "overlap");
  ck_assert(size == -7 && out[0] == 0);
  teff_map old = map;
  assert_ok(teff_map_reserve(&map, 10));
  assert_error(teff_map_clear(old), TEFF_ERROR_ARGUMENT, "this is an old handle");
  assert_error(teff_map_destroy(&old), TEFF_ERROR_ARGUMENT, "this is an old handle");
  assert_ok(teff_map_destroy(&map));
  assert_error(teff_map_size(map, &size), TEFF_ERROR_ARGUMENT, "teff_map_size: the map is not created");
  assert_error(find_all(map, keys, out, 1), TEFF_ERROR_KERNEL, "the map is not created");
  ck_assert(!teff_free(keys) && !teff_free(out));
}

#if defined(TEFF_CHECKED) && defined(TEFF_BACKEND_OPENMP)
TEFF_KERNEL void translate(teff_index i, teff_map from, teff_map to) {
  if (teff_map_find(from, i / 2) < 0) teff_map_insert(to, i / 2, i);
}

TEST(a_launch_that_searches_and_inserts_fails_when_checked) {
  teff_map one, other;
  ck_assert(!teff_map_create(&one, 10) && !teff_map_create(&other, 10));
  assert_ok(teff_parallel_for(translate, teff_range(0, 10), one, other));
  assert_ok(teff_parallel_for(translate, teff_range(0, 10), other, one));
  assert_ok(teff_fence());
  assert_ok(teff_parallel_for(translate, teff_range(0, 10), one, one));
  assert_error(teff_fence(), TEFF_ERROR_KERNEL, "one launch both inserts into a map and searches it");
  ck_assert(!teff_map_destroy(&one) && !teff_map_destroy(&other));
}
#endif
