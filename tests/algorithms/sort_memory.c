/* How much memory a sort takes, and what happens without it. The linker sends the library's allocations through this
   file, so that memory can run out on any machine. */
#include "harness.h"

#include <string.h>

enum { VALUE_BYTES = 24 };
#define N tiny_or(1 << 14, 1 << 20)

/* The checked build's allocator is also told an element's size. */
#ifdef TEFF_CHECKED
#define ELEMENT(...) __VA_ARGS__
#else
#define ELEMENT(...)
#endif

typedef teff_status allocator(const char *call, size_t bytes, ELEMENT(size_t size, ) teff_space space, bool zeroed,
                              void *stream, void **pointer);
allocator real_allocate __asm__("__real_" ALLOCATOR);
allocator watched_allocate __asm__("__wrap_" ALLOCATOR);

static size_t requested;
static int refusals; /* how many of the next allocations find no room */

teff_status watched_allocate(const char *call, size_t bytes, ELEMENT(size_t size, ) teff_space space, bool zeroed,
                             void *stream, void **pointer) {
  requested += bytes;
  if (refusals == 0) return real_allocate(call, bytes, ELEMENT(size, ) space, zeroed, stream, pointer);
  refusals--;
  *pointer = NULL;
  return TEFF_OK;
}

static float *keys;
static char *values;

/* Random bits, so that the keys hold NaNs of both signs. */
static void set_up(void) {
  uint64_t *const random = TEFF_NEW(uint64_t, N * VALUE_BYTES / 8, TEFF_HOST);
  ck_assert(random);
  for (teff_index i = 0, words = N * VALUE_BYTES / 8; i < words; i++) random[i] = scramble((uint64_t)i);
  keys = upload(random, N * sizeof *keys);
  values = upload(random, (size_t)N * VALUE_BYTES);
  assert_ok(teff_free(random));
  teff_release_workspace();
  requested = 0;
}

static void tear_down(void) {
  assert_ok(teff_free(keys));
  assert_ok(teff_free(values));
}

static const size_t value_sizes[] = {0, 1, 2, 4, 8, VALUE_BYTES};

static teff_status sort_with(size_t value_bytes) {
  switch (value_bytes) {
  case 0: return teff_sort(keys, N);
  case 1: return teff_sort_by_key(keys, values, N);
  case 2: return teff_sort_by_key(keys, (int16_t *)values, N);
  case 4: return teff_sort_by_key(keys, (float *)values, N);
  case 8: return teff_sort_by_key(keys, (double *)values, N);
  default: return teff_sort_by_key(keys, (char(*)[VALUE_BYTES])values, N);
  }
}

TEST_EACH(a_sort_takes_one_copy, 0, is_tiny() ? 0 : 6) {
  const teff_device_properties device = device_info();
  requested = 0;
  assert_ok(sort_with(value_sizes[_i]));
  /* A CPU's threads also take a scan's scratch, to move the NaNs. */
  const size_t each = strcmp(teff_backend_name(), "openmp") == 0 ? 8192 + 262144 : 8192;
  const size_t copy = N * (sizeof *keys + value_sizes[_i]), counters = N / 2 + each * (size_t)device.compute_units;
  ck_assert_uint_ge(requested, copy);
  ck_assert_uint_le(requested, copy + counters);
}

TEST_EACH(failure_leaves_the_data_intact, 0, 6) {
  const size_t key_bytes = N * sizeof *keys, value_bytes = N * value_sizes[_i];
  const uint64_t key_hash = hash_device(keys, key_bytes), value_hash = hash_device(values, value_bytes);
  refusals = INT32_MAX;
  assert_error(sort_with(value_sizes[_i]), TEFF_ERROR_MEMORY, "out of memory: no room for");
  refusals = 0;
  ck_assert_uint_eq(hash_device(keys, key_bytes), key_hash);
  ck_assert_uint_eq(hash_device(values, value_bytes), value_hash);
  assert_ok(sort_with(value_sizes[_i]));
  ck_assert_uint_ne(hash_device(keys, key_bytes), key_hash);
}

static bool next_sort_allocates(void) {
  requested = 0;
  assert_ok(teff_sort(keys, N / 16));
  return requested > 0;
}

TEST(the_workspace_is_kept_until_it_is_in_the_way) {
  ck_assert(next_sort_allocates());
  ck_assert(!next_sort_allocates());
  teff_release_workspace();
  ck_assert(next_sort_allocates());

  refusals = 1;
  char *const needy = TEFF_NEW(char, 1, TEFF_DEVICE);
  ck_assert(needy);
  assert_ok(teff_free(needy));
  ck_assert(next_sort_allocates());

  assert_ok(teff_init(device_info().device));
  assert_ok(teff_finalize());
  ck_assert(next_sort_allocates());
}

TEST(strided_downloads_borrow_the_workspace) {
  teff_view2_f32 all;
  teff_view1_f32 column, host;
  assert_ok(teff_view_wrap(&all, "all", keys, TEFF_LAYOUT_RIGHT, N / 4, 4));
  assert_ok(teff_subview(&column, all, teff_all(), teff_one(0)));
  assert_ok(teff_view_mirror(&host, column));
#ifndef TEFF_BACKEND_OPENMP
  refusals = INT32_MAX;
  assert_error(teff_deep_copy(host, column), TEFF_ERROR_MEMORY, "teff_deep_copy: out of memory");
  refusals = 0;
#endif
  assert_ok(teff_deep_copy(host, column));
  requested = 0;
  assert_ok(teff_deep_copy(host, column));
  ck_assert_uint_eq(requested, 0);
  ck_assert_uint_eq(teff_f32_as_u32(host.data[1]), (uint32_t)scramble(2));
  assert_ok(teff_view_destroy(&host));
}

void prepare_suite(TCase *tests) { tcase_add_checked_fixture(tests, set_up, tear_down); }
