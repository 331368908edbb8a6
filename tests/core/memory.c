/* Allocation, copies and fills. A host-only file, as none of it needs a launch. */
#include "harness.h"

#include <stdlib.h>
#include <string.h>

static const teff_space spaces[] = {TEFF_DEVICE, TEFF_HOST, TEFF_PINNED, TEFF_MANAGED};

TEST_EACH(new_memory_is_aligned_and_zero_even_when_reused, 0, 4) {
  static const size_t sizes[] = {1, 63, 4097, 1000003};
  for (size_t s = 0; s < 2 * sizeof sizes / sizeof *sizes; s++) {
    const size_t bytes = sizes[s / 2];
    unsigned char *const memory = TEFF_NEW(unsigned char, (teff_index)bytes, spaces[_i]);
    ck_assert(memory && (uintptr_t)memory % 64 == 0);
    unsigned char *const found = download(memory, bytes);
    ck_assert(found[0] == 0 && memcmp(found, found + 1, bytes - 1) == 0);
    assert_ok(teff_fill(memory, 0xAB, (teff_index)bytes));
    assert_ok(teff_free(memory));
    assert_ok(teff_free(found));
  }
}

TEST_EACH(a_count_of_zero_is_no_failure, 0, 4) {
  double *const a = TEFF_NEW(double, 0, spaces[_i]), *const b = TEFF_NEW_UNINIT(double, 0, spaces[_i]);
  ck_assert(a && b && a != b);
  assert_ok(teff_copy(a, b, 0));
  assert_ok(teff_fill(a, 1, 0));
  assert_ok(teff_free(a));
  assert_ok(teff_free(b));
}

TEST_EACH(copies_go_between_any_two_spaces, 0, 16) {
  enum { N = 100003 };
  static uint64_t source[N], found[N];
  for (uint64_t i = 0; i < N; i++) source[i] = scramble(i + (uint64_t)_i);
  uint64_t *const from = TEFF_NEW_UNINIT(uint64_t, N, spaces[_i / 4]), *const to =
                                                                           TEFF_NEW(uint64_t, N, spaces[_i % 4]);
  assert_ok(teff_copy(from, source, sizeof source));
  assert_ok(teff_copy(to + 1, from + 1, (N - 2) * sizeof *to));
  assert_ok(teff_copy(to, to, sizeof source));
  assert_ok(teff_copy(found, to, sizeof found));
  source[0] = source[N - 1] = 0;
  ck_assert(memcmp(found, source, sizeof found) == 0);
  teff_free(from);
  teff_free(to);
}

/* Fills elements of `size` bytes at an odd offset, and checks the bytes on either side too. */
#define CHECK_FILL(size, count, memory)                                          \
  do {                                                                           \
    struct element {                                                             \
      unsigned char bytes[size];                                                 \
    } value;                                                                     \
    for (size_t b = 0; b < (size); b++) value.bytes[b] = (unsigned char)(b + 1); \
    assert_ok(teff_fill(memory, 0, FILL_BYTES));                                 \
    assert_ok(teff_fill((struct element *)((memory) + 5), value, count));        \
    check_fill(memory, size, count);                                             \
  } while (0)

enum { FILL_BYTES = 600000 };

static void check_fill(const unsigned char *memory, size_t size, size_t count) {
  unsigned char *const found = download(memory, FILL_BYTES);
  size_t wrong = 0;
  for (size_t b = 0; b < FILL_BYTES; b++)
    wrong += found[b] != (b < 5 || b >= 5 + size * count ? 0 : (unsigned char)((b - 5) % size + 1));
  ck_assert_msg(wrong == 0, "%zu elements of %zu bytes", count, size);
  teff_free(found);
}

TEST_EACH(fills_take_any_type_in_any_memory, 0, 5) {
  unsigned char *const memory = _i < 4 ? TEFF_NEW(unsigned char, FILL_BYTES, spaces[_i]) : malloc(FILL_BYTES);
  CHECK_FILL(1, 3, memory);
  CHECK_FILL(2, 200001, memory);
  CHECK_FILL(3, 1, memory);
  CHECK_FILL(8, 70001, memory);
  CHECK_FILL(16, 33, memory);
  CHECK_FILL(24, 20011, memory);
  CHECK_FILL(20000, 29, memory);
  if (_i < 4)
    teff_free(memory);
  else
    free(memory);
}

static void assert_refused(const void *pointer, const char *text) {
  ck_assert(!pointer);
  ck_assert_msg(strstr(teff_last_error(), text), "%s", teff_last_error());
}

TEST_EACH(bad_allocations_are_refused_and_teff_goes_on, 0, 4) {
  assert_refused(TEFF_NEW(double, -3, spaces[_i]), "TEFF_NEW: the count -3 is negative");
  assert_refused(TEFF_NEW_UNINIT(double, INT64_MAX / 4, spaces[_i]),
                 "TEFF_NEW_UNINIT: the size of 2305843009213693951");
  assert_refused(TEFF_NEW(double, 1, (teff_space)9), "9 is not a teff_space");
  /* Asking a GPU for more managed memory than it has can hang it. */
  if (spaces[_i] != TEFF_MANAGED) {
    assert_refused(TEFF_NEW(char, (teff_index)1 << 60, spaces[_i]), "no room for 1152921504606846976 bytes");
    assert_refused(TEFF_NEW(char, INT64_MAX, spaces[_i]), "out of memory");
  }
  double *const x = TEFF_NEW(double, 10, spaces[_i]);
  assert_ok(teff_fill(x, 1, 10));
  assert_ok(teff_free(x));
}

TEST(bad_copies_fills_and_frees_change_nothing) {
  int32_t host[12] = {0}, *const x = TEFF_NEW(int32_t, 10, TEFF_DEVICE);
  assert_ok(teff_fill(x, 7, 10));
  assert_error(teff_copy(x + 1, host, 40), TEFF_ERROR_ARGUMENT,
               "teff_copy: 40 bytes overrun the destination, which has 36");
  assert_error(teff_copy(host, x, 44), TEFF_ERROR_ARGUMENT, "overrun the source");
  assert_error(teff_copy(x, NULL, 4), TEFF_ERROR_ARGUMENT, "source of 4 bytes is NULL");
  assert_error(teff_copy(host, host + 1, (size_t)-8), TEFF_ERROR_ARGUMENT, "-8 is negative");
  assert_error(teff_copy(x, x + 1, 8), TEFF_ERROR_ARGUMENT, "overlap");
  assert_error(teff_fill(x, 1, 11), TEFF_ERROR_ARGUMENT, "teff_fill: 44 bytes overrun");
  assert_error(teff_fill(x, 1, -1), TEFF_ERROR_ARGUMENT, "teff_fill: the count -1");
  assert_error(teff_fill((int32_t *)NULL, 1, 1), TEFF_ERROR_ARGUMENT, "NULL");
  assert_error(teff_free(x + 1), TEFF_ERROR_ARGUMENT, "teff_free: 0x");
  assert_error(teff_free(host), TEFF_ERROR_ARGUMENT, "not a live allocation");
  ck_assert_int_eq(host[0], 0);
  assert_ok(teff_copy(host, x, 40));
  for (int i = 0; i < 10; i++) ck_assert_int_eq(host[i], 7);
  assert_ok(teff_free(x));
  assert_error(teff_free(x), TEFF_ERROR_ARGUMENT, "not a live allocation");
  assert_ok(teff_free(NULL));
}
