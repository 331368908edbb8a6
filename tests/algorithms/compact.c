/* Compaction against a plain loop, from a host-only file. */
#include "harness.h"

#include <stdlib.h>
#include <string.h>

/* A set flag has only its top bit set, which a narrower read would miss. */
#define DEFINE_COMPACT(name, bytes, Flag)                                                                 \
  static teff_status name(void *to, const void *from, const bool *keep, teff_index n, teff_index *kept) { \
    Flag *const flags = TEFF_NEW(Flag, n, TEFF_PINNED);                                                   \
    ck_assert(flags);                                                                                     \
    for (teff_index i = 0; i < n; i++) flags[i] = (Flag)((uint64_t)keep[i] << (8 * sizeof(Flag) - 1));    \
    typedef struct {                                                                                      \
      char byte[bytes];                                                                                   \
    } item;                                                                                               \
    const teff_status status = teff_compact((item *)to, (const item *)from, flags, n, kept);              \
    assert_ok(teff_free(flags));                                                                          \
    return status;                                                                                        \
  }
DEFINE_COMPACT(compact_3, 3, bool)
DEFINE_COMPACT(compact_4, 4, int16_t)
DEFINE_COMPACT(compact_24, 24, int32_t)
DEFINE_COMPACT(compact_32, 32, uint64_t)

static const struct {
  size_t bytes;
  teff_status (*compact)(void *, const void *, const bool *, teff_index, teff_index *);
} kinds[] = {{3, compact_3}, {4, compact_4}, {24, compact_24}, {32, compact_32}};

static void check_compact(int kind, size_t n, unsigned percent, size_t skew) {
  const size_t size = kinds[kind].bytes, bytes = n * size + skew + 1;
  char *const source = malloc(bytes), *const expected = calloc(bytes, 1);
  bool *const keep = malloc(n + 1);
  ck_assert(source && expected && keep);
  for (size_t b = 0; b < bytes; b++) source[b] = (char)scramble(b);
  size_t count = 0;
  for (size_t i = 0; i < n; i++) {
    keep[i] = scramble(i + n) % 100 < percent;
    if (keep[i]) memcpy(expected + skew + count++ * size, source + i * size, size);
  }

  char *const from = upload(source, bytes), *const to = TEFF_NEW(char, (teff_index)bytes, TEFF_DEVICE);
  teff_index kept = -1;
  assert_ok(kinds[kind].compact(to + skew, from, keep, (teff_index)n, skew ? NULL : &kept));
  if (!skew) ck_assert_int_eq(kept, count);
  assert_ok(teff_copy(source, to, bytes));
  ck_assert_msg(memcmp(source, expected, bytes) == 0, "%zu items, %u%% kept, skew %zu", n, percent, skew);
  assert_ok(teff_free(from));
  assert_ok(teff_free(to));
  free(source);
  free(expected);
  free(keep);
}

TEST_EACH(matches_a_plain_loop, 0, 4) {
  const size_t counts[] = {0, 1, 1000, 100003};
  const unsigned percents[] = {0, 2, 50, 100};
  for (int c = 0; c < 4; c++)
    for (int p = 0; p < 4; p++)
      for (size_t skew = 0; skew < 2; skew++) check_compact(_i, counts[c], percents[p], skew);
}

TEST(the_destination_needs_room_only_for_what_is_kept) {
  int32_t data[] = {0, 0, 5, 0, 7, 0};
  int32_t *const all = upload(data, sizeof data), *const one = TEFF_NEW(int32_t, 1, TEFF_DEVICE), *const none = NULL;
  teff_index kept = -1;
  assert_error(teff_compact(one, all, all, 6, &kept), TEFF_ERROR_ARGUMENT,
               "teff_compact: 2 elements overrun the destination array, which has 1");
  assert_error(teff_compact(all + 1, all + 2, all + 2, 4, &kept), TEFF_ERROR_ARGUMENT, "overlap");
  assert_error(teff_compact(none, all, all, 6, &kept), TEFF_ERROR_ARGUMENT, "the destination array is NULL");
  assert_error(teff_compact(one, all, none, 6, &kept), TEFF_ERROR_ARGUMENT, "the flag array is NULL");
  assert_error(teff_compact(one, all, all, 7, &kept), TEFF_ERROR_ARGUMENT, "overrun the source array");
  assert_error(teff_compact(one, all, all, -2, &kept), TEFF_ERROR_ARGUMENT, "the count -2 is negative");
  ck_assert_int_eq(kept, -1);

  assert_ok(teff_compact(one, all, all, 4, &kept));
  ck_assert_int_eq(kept, 1);
  assert_ok(teff_compact(all, all + 2, all + 2, 4, &kept));
  assert_ok(teff_copy(data, all, sizeof data));
  ck_assert_mem_eq(data, ((int32_t[]){5, 7, 5, 0, 7, 0}), sizeof data);
  assert_ok(teff_free(all));
  assert_ok(teff_free(one));
}
