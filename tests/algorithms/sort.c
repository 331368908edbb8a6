/* Sorts against qsort, from a host-only file. Ties are broken by index, so every byte of the result is decided. */
#include "harness.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef enum { I32, I64, U32, U64, F32, F64, TYPES } key_type;
typedef enum { ANY_BITS, FEW_VALUES, SPECIAL, SKEWED, CLUSTERED, DESCENDING, EQUAL, PATTERNS } key_pattern;

static size_t size_of(key_type type) { return type == I64 || type == U64 || type == F64 ? 8 : 4; }

/* Zeros, infinities, the ends of the integers, and NaNs of both signs with the least and the most payload. */
static uint64_t special_bits(int width, uint64_t random) {
  const uint64_t sign = (uint64_t)1 << (width - 1), infinity = width == 32 ? 0x7F800000 : 0x7FF0000000000000;
  const uint64_t magnitudes[] = {0, 1, infinity - 1, infinity, infinity + 1, sign - 1, sign - 2, sign / 2};
  return magnitudes[random % 8] | (random & 8 ? sign : 0);
}

static uint64_t key_bits(key_pattern pattern, int width, size_t i, uint64_t random) {
  switch (pattern) {
  case ANY_BITS: return random;
  case FEW_VALUES: return random % 1000;
  case SPECIAL: return special_bits(width, random);
  case SKEWED: return random >> (64 - width) >> scramble(random) % (uint64_t)width;
  case CLUSTERED: return (random % 3) << (width - 2) | (random >> 8) % 2 << (width / 2) | (random >> 16) % 40;
  case DESCENDING: return 5000 - i;
  default: return UINT64_MAX;
  }
}

typedef struct {
  union {
    int32_t i32;
    int64_t i64;
    uint32_t u32;
    uint64_t u64;
    float f32;
    double f64;
  } key;
  size_t index;
} entry;

#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

static int order_reals(double a, double b) {
  if (isnan(a) || isnan(b)) return !!isnan(a) - !!isnan(b);
  return a == b ? !signbit(a) - !signbit(b) : ORDER(a, b);
}

static key_type compared;

static int order_entries(const void *left, const void *right) {
  const entry *const a = left, *const b = right;
  int order;
  switch (compared) {
  case I32: order = ORDER(a->key.i32, b->key.i32); break;
  case I64: order = ORDER(a->key.i64, b->key.i64); break;
  case U32: order = ORDER(a->key.u32, b->key.u32); break;
  case U64: order = ORDER(a->key.u64, b->key.u64); break;
  case F32: order = order_reals(a->key.f32, b->key.f32); break;
  default: order = order_reals(a->key.f64, b->key.f64); break;
  }
  return order ? order : ORDER(a->index, b->index);
}

/* The _async forms are used while this is not NULL. */
static teff_stream *stream;

#define SORT_WITH(T, bytes)                                                            \
  if (value_bytes == bytes)                                                            \
  return stream ? teff_sort_by_key_async((T *)keys, (char(*)[bytes])values, n, stream) \
                : teff_sort_by_key((T *)keys, (char(*)[bytes])values, n)
#define DEFINE_SORT(name, T)                                                            \
  static teff_status name(void *keys, void *values, size_t value_bytes, teff_index n) { \
    SORT_WITH(T, 1);                                                                    \
    SORT_WITH(T, 4);                                                                    \
    SORT_WITH(T, 6);                                                                    \
    SORT_WITH(T, 8);                                                                    \
    SORT_WITH(T, 12);                                                                   \
    SORT_WITH(T, 48);                                                                   \
    return stream ? teff_sort_async((T *)keys, n, stream) : teff_sort((T *)keys, n);    \
  }
DEFINE_SORT(sort_i32, int32_t)
DEFINE_SORT(sort_i64, int64_t)
DEFINE_SORT(sort_u32, uint32_t)
DEFINE_SORT(sort_u64, uint64_t)
DEFINE_SORT(sort_f32, float)
DEFINE_SORT(sort_f64, double)

static teff_status (*const sorts[])(void *, void *, size_t, teff_index) = {sort_i32, sort_i64, sort_u32,
                                                                           sort_u64, sort_f32, sort_f64};

/* The arrays start `skew` keys and `skew` bytes into their buffers, whose other bytes must stay as they are. */
static void check_sort(key_type type, const entry *sorted, size_t n, size_t value_bytes, size_t skew) {
  const size_t key_bytes = size_of(type), first_key = skew * key_bytes;
  const size_t first_value = (first_key + n * key_bytes) / 64 * 64 + 128 + skew;
  const size_t bytes = first_value + n * value_bytes + 32;
  unsigned char *const given = malloc(bytes), *const expected = malloc(bytes);
  ck_assert(given && expected);
  for (size_t b = 0; b < bytes; b++) given[b] = expected[b] = (unsigned char)(b * 0x9E3779B97F4A7C15u >> 56);
  for (size_t i = 0; i < n; i++) {
    memcpy(given + first_key + sorted[i].index * key_bytes, &sorted[i].key, key_bytes);
    memcpy(expected + first_key + i * key_bytes, &sorted[i].key, key_bytes);
    memcpy(expected + first_value + i * value_bytes, given + first_value + sorted[i].index * value_bytes, value_bytes);
  }
  char *const device = upload(given, bytes);
  assert_ok(sorts[type](device + first_key, device + first_value, value_bytes, (teff_index)n));
  assert_ok(teff_stream_wait(NULL, stream));
  assert_ok(teff_copy(given, device, bytes));
  ck_assert_msg(memcmp(given, expected, bytes) == 0, "type %d, %zu keys, values of %zu bytes, skew %zu", type, n,
                value_bytes, skew);
  assert_ok(teff_free(device));
  free(given);
  free(expected);
}

static entry *sorted_entries(key_type type, key_pattern pattern, size_t n) {
  entry *const entries = calloc(n + 1, sizeof *entries);
  ck_assert(entries);
  for (size_t i = 0; i < n; i++) {
    const uint64_t bits = key_bits(pattern, 8 * (int)size_of(type), i, scramble(i + (n << 32)));
    entries[i].index = i;
    if (size_of(type) == 8)
      entries[i].key.u64 = bits;
    else
      entries[i].key.u32 = (uint32_t)bits;
  }
  compared = type;
  qsort(entries, n, sizeof *entries, order_entries);
  return entries;
}

static const size_t value_sizes[] = {0, 4, 1, 6, 8, 12, 48};

TEST_EACH(short_arrays_match_qsort, 0, TYPES) {
  const size_t counts[] = {0, 1, 2, 3, 24, 25, 257, 6001};
  for (size_t c = 0; c < sizeof counts / sizeof *counts; c++)
    for (key_pattern pattern = 0; pattern < PATTERNS; pattern++) {
      if (is_tiny() && pattern != (c + (size_t)_i) % PATTERNS) continue;
      entry *const sorted = sorted_entries((key_type)_i, pattern, counts[c]);
      check_sort((key_type)_i, sorted, counts[c], 0, pattern % 4);
      check_sort((key_type)_i, sorted, counts[c], value_sizes[1 + (c + pattern) % 6], c % 3);
      free(sorted);
    }
}

/* Long enough for several threads or blocks, and for narrow values to be sorted in runs and merged. */
TEST_EACH(long_arrays_match_qsort, 0, is_tiny() ? 0 : TYPES) {
  for (key_pattern pattern = 0; pattern < PATTERNS; pattern++) {
    const size_t n = pattern == SPECIAL || pattern == CLUSTERED ? 210011 : 90001;
    entry *const sorted = sorted_entries((key_type)_i, pattern, n);
    for (size_t v = 0; v < (pattern <= SPECIAL ? 7 : 3); v++) check_sort((key_type)_i, sorted, n, value_sizes[v], 0);
    check_sort((key_type)_i, sorted, n, 4, 1);
    free(sorted);
  }
}

/* Floats take another way when they cannot wait. The longest has NaNs enough for several rounds of their restoring. */
TEST_EACH(sorts_on_a_stream_match_qsort, 0, TYPES) {
  const size_t counts[] = {2, 3, 33, 6001, 110003};
  assert_ok(teff_stream_create(&stream));
  for (size_t c = 0; c < (is_tiny() || _i < F32 ? 4u : 5u); c++)
    for (key_pattern pattern = 0; pattern < PATTERNS; pattern++) {
      if (pattern != SPECIAL && (c == 4 || is_tiny())) continue;
      entry *const sorted = sorted_entries((key_type)_i, pattern, counts[c]);
      check_sort((key_type)_i, sorted, counts[c], 0, pattern % 4);
      check_sort((key_type)_i, sorted, counts[c], value_sizes[1 + (c + pattern + 1) % 6], c % 3);
      free(sorted);
    }
  assert_ok(teff_stream_destroy(stream));
  stream = NULL;
}

TEST(the_least_integer_sorts_first) {
  int64_t keys[] = {INT64_MIN, 0, 3, 2, 1};
  const int64_t expected[] = {INT64_MIN, 0, 1, 2, 3};
  int64_t *const device = upload(keys, sizeof keys);
  assert_ok(teff_sort(device, 5));
  assert_ok(teff_copy(keys, device, sizeof keys));
  ck_assert_mem_eq(keys, expected, sizeof keys);
  assert_ok(teff_free(device));
}

TEST(one_negative_nan_goes_last) {
  double *const keys = TEFF_NEW(double, 5, TEFF_MANAGED);
  const double given[] = {0.0, -NAN, INFINITY, -0.0, -INFINITY}, expected[] = {-INFINITY, -0.0, 0.0, INFINITY, -NAN};
  assert_ok(teff_copy(keys, given, sizeof given));
  assert_ok(teff_sort(keys, 5));
  assert_ok(teff_fence());
  ck_assert_mem_eq(keys, expected, sizeof expected);
  assert_ok(teff_free(keys));
}

TEST(bad_arguments_are_refused) {
  int32_t keys[] = {4, 3, 2, 1};
  int32_t *const device = upload(keys, sizeof keys), *const host = TEFF_NEW(int32_t, 4, TEFF_HOST), *const none = NULL;
  assert_error(teff_sort(device, -1), TEFF_ERROR_ARGUMENT, "teff_sort: the count -1 is negative");
  assert_error(teff_sort(device, INT64_MAX), TEFF_ERROR_ARGUMENT, "9223372036854775807 elements of 4 bytes");
  assert_error(teff_sort(device + 1, 4), TEFF_ERROR_ARGUMENT, "4 elements overrun the key array, which has 3");
  assert_error(teff_sort(none, 4), TEFF_ERROR_ARGUMENT, "the key array is NULL");
  assert_error(teff_sort(host, 4), TEFF_ERROR_ARGUMENT, "TEFF_HOST");
  assert_error(teff_sort_by_key(device, none, 4), TEFF_ERROR_ARGUMENT, "teff_sort_by_key: the value array is NULL");
  assert_error(teff_sort_by_key(device, device + 1, 2), TEFF_ERROR_ARGUMENT, "overlap");
  assert_ok(teff_sort_by_key(none, none, 0));
  assert_ok(teff_sort_by_key(device, device + 2, 2));
  assert_ok(teff_copy(keys, device, sizeof keys));
  ck_assert_mem_eq(keys, ((int32_t[]){3, 4, 1, 2}), sizeof keys);
  assert_ok(teff_free(device));
  assert_ok(teff_free(host));
}

/* Returns NULL if every result was right. The lengths grow, so that the threads keep replacing the workspace. */
static void *sort_repeatedly(void *seed) {
  enum { N = 20000 };
  float *const host = TEFF_NEW(float, N, TEFF_HOST), *const device = TEFF_NEW(float, N, TEFF_DEVICE);
  bool right = host && device;
  for (int n = 1000, base = *(int *)seed; right && n <= tiny_or(3000, N); n += 1000) {
    for (int i = 0; i < n; i++) host[i] = (float)(base + i * 101 % n);
    const size_t bytes = (size_t)n * sizeof *host;
    right = !teff_copy(device, host, bytes) && !teff_sort(device, n) && !teff_copy(host, device, bytes);
    for (int i = 0; i < n; i++) right = right && host[i] == (float)(base + i);
  }
  return !teff_free(host) && !teff_free(device) && right ? NULL : seed;
}

TEST(host_threads_sort_at_once) {
  int seeds[] = {-30000, 0, 30000};
  teff_release_workspace();
  ck_assert_int_eq(run_threads(sort_repeatedly, seeds, 3, sizeof *seeds), 0);
}
