/* Long loops over narrow arrays, in which a GPU's threads take several indices. The host replays each kernel. */
#include "harness.h"

#include <stdlib.h>
#include <string.h>

/* Long enough for batches, and no multiple of a block. */
static teff_index long_count(void) { return (teff_index)device_info().compute_units * 32 * 1024 + 4099; }

static uint8_t *random_bytes(size_t bytes, uint64_t seed) {
  uint8_t *const data = (uint8_t *)malloc(bytes);
  ck_assert(data);
  for (size_t n = 0; n < bytes; n++) data[n] = (uint8_t)((n + seed) * 0x9E3779B97F4A7C15u >> 58);
  return data;
}

typedef struct {
  size_t bytes;
  uint8_t *host[2], *device[2];
} arrays;

static arrays make_arrays(size_t bytes) {
  arrays x = {bytes, {random_bytes(bytes, 1), random_bytes(bytes, 99)}, {NULL, NULL}};
  for (int n = 0; n < 2; n++) x.device[n] = (uint8_t *)upload(x.host[n], bytes);
  return x;
}

static void assert_same_and_free(arrays x) {
  for (int n = 0; n < 2; n++) {
    void *const got = download(x.device[n], x.bytes);
    ck_assert_msg(memcmp(got, x.host[n], x.bytes) == 0, "array %d differs", n);
    teff_free(got);
    teff_free(x.device[n]);
    free(x.host[n]);
  }
}

#define UPDATE_TEST(name, T, runs)                                                                      \
  TEFF_FUNCTION void name##_update(teff_index i, T *a, const T *b, teff_index first, const T *unused) { \
    if (unused || i % 1001 == 7) return;                                                                \
    a[i - first] = (T)(a[i - first] + 3 * b[i - first] + (T)(i & 7));                                   \
  }                                                                                                     \
  TEST_EACH(name##_are_each_updated_once, 0, runs) {                                                    \
    const teff_index n = long_count(), first = _i ? ((teff_index)1 << 32) - 777 : -5;                   \
    const arrays x = make_arrays((size_t)(n + 300) * sizeof(T));                                        \
    assert_ok(teff_parallel_for(name##_update, teff_range(first, first + n), (T *)x.device[0] + 1,      \
                                (const T *)x.device[1], first, NULL));                                  \
    for (teff_index i = first; i < first + n; i++)                                                      \
      name##_update(i, (T *)x.host[0] + 1, (const T *)x.host[1], first, NULL);                          \
    assert_same_and_free(x);                                                                            \
  }

UPDATE_TEST(bytes, uint8_t, 2)
UPDATE_TEST(shorts, uint16_t, 1)
UPDATE_TEST(floats, float, 1)

TEFF_FUNCTION void write_then_read(teff_index i, uint8_t *out, uint8_t *written, const uint8_t *read) {
  const uint8_t old = read[i];
  written[i] = (uint8_t)(old + 1);
  out[i] = (uint8_t)(old + 2 * read[i]);
}

TEST(one_array_may_be_passed_twice) {
  const teff_index n = long_count();
  const arrays x = make_arrays((size_t)n);
  assert_ok(teff_parallel_for(write_then_read, teff_range(0, n), x.device[0], x.device[1], x.device[1]));
  for (teff_index i = 0; i < n; i++) write_then_read(i, x.host[0], x.host[1], x.host[1]);
  assert_same_and_free(x);
}

TEFF_FUNCTION void from_both_ends(teff_index i, uint8_t *out, uint8_t *start, const uint8_t *end, teff_index n) {
  write_then_read(i, out, start, end - n);
}

/* With a whole number of pages, the next allocation may start at this one's end. */
TEST_EACH(an_array_may_be_passed_by_its_end, 0, is_tiny() ? 1 : 2) {
  const teff_index n = (long_count() | ((1 << 21) - 1)) + 1;
  const arrays x = make_arrays((size_t)n), neighbours = make_arrays((size_t)n);
  assert_ok(
      teff_parallel_for(from_both_ends, teff_range(0, n), neighbours.device[1], x.device[_i], x.device[_i] + n, n));
  for (teff_index i = 0; i < n; i++) from_both_ends(i, neighbours.host[1], x.host[_i], x.host[_i] + n, n);
  assert_same_and_free(x);
  assert_same_and_free(neighbours);
}

TEFF_KERNEL void by_stored_address(teff_index i, uint8_t *out, const uint8_t *read, const char *address) {
  uint8_t *written;
  memcpy(&written, address, sizeof written);
  write_then_read(i, out, written, read);
}

TEFF_KERNEL void by_integer(teff_index i, uint8_t *out, uint8_t *written, uintptr_t read) {
  write_then_read(i, out, written, (const uint8_t *)read); // NOLINT(performance-no-int-to-ptr)
}

TEST(an_array_may_also_be_reached_by_a_hidden_address) {
  const teff_index n = long_count();
  const arrays x = make_arrays((size_t)n);
  char *const address = (char *)upload(&x.device[1], sizeof x.device[1]);
  assert_ok(teff_parallel_for(by_stored_address, teff_range(0, n), x.device[0], x.device[1], address));
  for (teff_index i = 0; i < n; i++) write_then_read(i, x.host[0], x.host[1], x.host[1]);
  assert_ok(teff_parallel_for(by_integer, teff_range(0, n), x.device[1], x.device[0], (uintptr_t)x.device[0]));
  for (teff_index i = 0; i < n; i++) write_then_read(i, x.host[1], x.host[0], x.host[0]);
  assert_same_and_free(x);
  teff_free(address);
}

TEFF_KERNEL void refuse_one(teff_index i, float *a) {
  if (i == 1500) teff_kernel_fail("a bad item", i);
  a[i] = 1;
}

TEST(a_failure_reaches_its_own_stream) {
  const teff_index n = long_count();
  float *const a = TEFF_NEW(float, n, TEFF_DEVICE);
  teff_stream *const stream = new_stream();
  assert_ok(teff_parallel_for(refuse_one, teff_on(teff_range(0, n), stream), a));
  assert_error(teff_stream_fence(stream), TEFF_ERROR_KERNEL, "a bad item: 1500");
  teff_stream_destroy(stream);
  teff_free(a);
}
