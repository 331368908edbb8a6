#include "harness.h"

#include <math.h>

enum { ITEMS = 4000, SMALL_ITEMS = 1000, SPACES = 3 };

static const teff_space spaces[SPACES] = {TEFF_DEVICE, TEFF_MANAGED, TEFF_PINNED};

static void *upload_to(teff_space space, const void *host, size_t bytes) {
  char *const memory = TEFF_NEW(char, (teff_index)bytes, space);
  assert_ok(teff_copy(memory, host, bytes));
  return memory;
}

/* Runs one operation after another on a cell, and counts the wrong old values. */
#define SEQUENCE(s, T, bitwise)                                            \
  TEFF_FUNCTION void s##_sequence(teff_index i, int32_t *wrong, T *cell) { \
    teff_atomic_store(cell, (T)(10 + i));                                  \
    *wrong += teff_atomic_add(cell, 5) != 10;                              \
    *wrong += teff_atomic_sub(cell, 3) != 15;                              \
    *wrong += teff_atomic_min(cell, 20) != 12;                             \
    *wrong += teff_atomic_min(cell, 7) != 12;                              \
    *wrong += teff_atomic_max(cell, 2) != 7;                               \
    *wrong += teff_atomic_max(cell, 9) != 7;                               \
    *wrong += teff_atomic_compare_exchange(cell, 8, 1) != 9;               \
    *wrong += teff_atomic_compare_exchange(cell, 9, 4) != 9;               \
    *wrong += teff_atomic_exchange(cell, (T)-1) != 4;                      \
    teff_atomic_min(cell, 12); /* replaces -1 only if that is unsigned */  \
    *wrong += teff_atomic_exchange(cell, 12) != ((T)-1 > 0 ? 12 : (T)-1);  \
    bitwise;                                                               \
    *wrong += teff_atomic_load((const T *)cell) != 12;                     \
  }

#define BITWISE                              \
  *wrong += teff_atomic_and(cell, 10) != 12; \
  *wrong += teff_atomic_or(cell, 9) != 8;    \
  *wrong += teff_atomic_xor(cell, 5) != 9

/* Every item hits the same cells. The old values of the first are tickets, each of which must be given out once. */
#define CONTENTION(s, T)                                                                                              \
  TEFF_KERNEL void s##_contend(teff_index i, T *cells, int32_t *tickets) {                                            \
    teff_atomic_add(&tickets[(int)teff_atomic_add(&cells[0], 1)], 1);                                                 \
    teff_atomic_sub(&cells[1], 2);                                                                                    \
    teff_atomic_min(&cells[2], (T)(i * 7919 % ITEMS + 5));                                                            \
    teff_atomic_max(&cells[3], (T)(i * 7919 % ITEMS));                                                                \
    teff_atomic_add(&cells[5], teff_atomic_exchange(&cells[4], (T)(i % 8)));                                          \
    if (i % 16) return;                                                                                               \
    for (T seen = 0, found; (found = teff_atomic_compare_exchange(&cells[6], seen, seen + 1)) != seen;) seen = found; \
  }

#define ATOMIC_TEST(s, T, bitwise)                                                                                 \
  SEQUENCE(s, T, bitwise)                                                                                          \
  CONTENTION(s, T)                                                                                                 \
  TEST_EACH(atomics_##s, 0, SPACES) {                                                                              \
    T found[7] = {0, (T)2 * ITEMS, 1000}, *const cells = (T *)upload_to(spaces[_i], found, sizeof found), on_host; \
    int32_t *const tickets = TEFF_NEW(int32_t, ITEMS, TEFF_MANAGED), wrong = 0;                                    \
    assert_ok(teff_parallel_for(s##_contend, teff_range(0, ITEMS), cells, tickets));                               \
    assert_ok(teff_copy(found, cells, sizeof found));                                                              \
    ck_assert(found[0] == ITEMS && found[1] == 0 && found[2] == 5 && found[3] == ITEMS - 1);                       \
    ck_assert(2 * (found[4] + found[5]) == (T)7 * ITEMS && 16 * found[6] == ITEMS);                                \
    assert_ok(teff_parallel_reduce(s##_sequence, teff_sum_i32, teff_range(0, 1), &wrong, cells));                  \
    s##_sequence(0, &wrong, &on_host);                                                                             \
    for (int t = 0; t < ITEMS; t++) wrong += tickets[t] != 1;                                                      \
    ck_assert_int_eq(wrong, 0);                                                                                    \
    teff_free(cells);                                                                                              \
    teff_free(tickets);                                                                                            \
  }

ATOMIC_TEST(i32, int, BITWISE)
ATOMIC_TEST(long, long, BITWISE)
ATOMIC_TEST(llong, long long, BITWISE)
ATOMIC_TEST(u32, unsigned, BITWISE)
ATOMIC_TEST(ulong, unsigned long, BITWISE)
ATOMIC_TEST(ullong, unsigned long long, BITWISE)
ATOMIC_TEST(f32, float, (void)0)
ATOMIC_TEST(f64, double, (void)0)

/* Neighbours share a word, and each has an operation of its own. Host code replays the items in order. */
#define SMALL_TEST(s, T)                                                                              \
  SEQUENCE(s, T, BITWISE)                                                                             \
  TEFF_KERNEL void s##_crowd(teff_index i, T *cells) {                                                \
    const T v = (T)scramble((uint64_t)i), bit = (T)(1u << i % 7);                                     \
    teff_atomic_add(&cells[0], v);                                                                    \
    teff_atomic_sub(&cells[1], v);                                                                    \
    teff_atomic_min(&cells[2], v);                                                                    \
    teff_atomic_max(&cells[3], v);                                                                    \
    teff_atomic_xor(&cells[4], v);                                                                    \
    teff_atomic_or(&cells[5], bit);                                                                   \
    teff_atomic_and(&cells[6], (T)~bit);                                                              \
  }                                                                                                   \
  TEST_EACH(atomics_##s, 0, SPACES) {                                                                 \
    T want[8] = {1, 2, 100, 4, 5, 0, (T)-1, 77}, found[8], on_host;                                   \
    T *const cells = (T *)upload_to(spaces[_i], want, sizeof want);                                   \
    assert_ok(teff_parallel_for(s##_crowd, teff_range(0, SMALL_ITEMS), cells));                       \
    assert_ok(teff_copy(found, cells, sizeof found));                                                 \
    for (int i = 0; i < SMALL_ITEMS; i++) {                                                           \
      const T v = (T)scramble((uint64_t)i);                                                           \
      want[0] = (T)(want[0] + v), want[1] = (T)(want[1] - v), want[4] = (T)(want[4] ^ v);             \
      want[2] = v < want[2] ? v : want[2], want[3] = v > want[3] ? v : want[3];                       \
    }                                                                                                 \
    want[5] = 127, want[6] = (T)~127;                                                                 \
    ck_assert_mem_eq(found, want, sizeof want);                                                       \
    int32_t wrong = -1;                                                                               \
    assert_ok(teff_parallel_reduce(s##_sequence, teff_sum_i32, teff_range(0, 1), &wrong, cells + 1)); \
    s##_sequence(0, &wrong, &on_host);                                                                \
    ck_assert_int_eq(wrong, 0);                                                                       \
    teff_free(cells);                                                                                 \
  }

SMALL_TEST(char, char)
SMALL_TEST(schar, signed char)
SMALL_TEST(uchar, unsigned char)
SMALL_TEST(short, short)
SMALL_TEST(ushort, unsigned short)

/* Sums near the subnormals, on either side of the size from which a GPU may use its own addition. */
TEFF_CONSTANT float tiny[][2] = {{0, 0x1p-149f},
                                 {0x1p-140f, 0x1p-141f},
                                 {0x1p-140f, 0},
                                 {-0.0f, 0},
                                 {0x1.8p-126f, -0x1p-126f},
                                 {0x1p-127f, 0x1p-110f},
                                 {0x1.fp-127f, 0x1p-103f},
                                 {-0x1.fp-127f, 0x1p-102f},
                                 {-0x1.fp-127f, 0x1p-100f},
                                 {0x1.000002p-104f, -0x1p-104f},
                                 {-0x1.fffffep-101f, 0x1p-100f},
                                 {0x1p-140f, 1}};
enum { TINY = sizeof tiny / sizeof *tiny };

TEFF_KERNEL void add_tiny(teff_index i, float *cells, float *before) {
  if (i < TINY) before[i] = teff_atomic_add(&cells[i], tiny[i][1]);
  teff_atomic_add(&cells[TINY], 0x1p-149f);
}

TEST_EACH(a_float_sum_keeps_its_subnormals, 0, SPACES) {
  float want[2 * TINY + 1] = {0}, found[2 * TINY + 1];
  for (int n = 0; n < TINY; n++) want[n] = tiny[n][0];
  float *const cells = (float *)upload_to(spaces[_i], want, sizeof want);
  assert_ok(teff_parallel_for(add_tiny, teff_range(0, SMALL_ITEMS), cells, cells + TINY + 1));
  assert_ok(teff_copy(found, cells, sizeof found));
  for (int n = 0; n < TINY; n++) want[n] += tiny[n][1], want[TINY + 1 + n] = tiny[n][0];
  want[TINY] = SMALL_ITEMS * 0x1p-149f;
  ck_assert_mem_eq(found, want, sizeof want);
  teff_free(cells);
}

TEFF_KERNEL void add_infinity(teff_index i, teff_exact_f64 *sum) { teff_exact_atomic_add(sum, i == 7 ? -INFINITY : 1); }

TEST_EACH(an_exact_sum_keeps_its_infinity, 0, SPACES) {
  teff_exact_f64 *const sum = TEFF_NEW(teff_exact_f64, 1, spaces[_i]), found;
  assert_ok(teff_parallel_for(add_infinity, teff_range(0, 100), sum));
  assert_ok(teff_copy(&found, sum, sizeof found));
  ck_assert(teff_exact_round(&found) == -INFINITY);
  teff_free(sum);
}

typedef struct {
  double held, operand, min, max;
} corner;

TEFF_CONSTANT corner corners[] = {
    {-1, 1, -1, 1},         {1, -1, -1, 1}, {-1, -2, -2, -1}, {0.0, -0.0, -0.0, 0.0},
    {-0.0, 0.0, -0.0, 0.0}, {3, NAN, 3, 3}, {NAN, 3, 3, 3},   {-INFINITY, INFINITY, -INFINITY, INFINITY},
};

TEFF_FUNCTION int32_t differ(double a, double b) { return a != b || (1 / a > 0) != (1 / b > 0); }

#define CORNERS(s, T)                                                                               \
  TEFF_KERNEL void s##_corner(teff_index i, int32_t *wrong, T *cells) {                             \
    T *const cell = &cells[i];                                                                      \
    *cell = (T)corners[i].held;                                                                     \
    teff_atomic_min(cell, (T)corners[i].operand);                                                   \
    *wrong += differ(teff_atomic_exchange(cell, (T)corners[i].held), corners[i].min);               \
    teff_atomic_max(cell, (T)corners[i].operand);                                                   \
    *wrong += differ(teff_atomic_exchange(cell, 0), corners[i].max);                                \
    /* Bits are compared: -0 is not +0, and a NaN is itself. */                                     \
    teff_atomic_compare_exchange(cell, (T)-0.0, 5);                                                 \
    *wrong += differ(teff_atomic_exchange(cell, NAN), 0);                                           \
    teff_atomic_add(cell, 1);                                                                       \
    teff_atomic_compare_exchange(cell, teff_atomic_load(cell), 6);                                  \
    *wrong += differ(teff_atomic_load(cell), 6);                                                    \
  }                                                                                                 \
  TEST_EACH(corners_##s, 0, SPACES) {                                                               \
    const teff_index count = sizeof corners / sizeof(corner);                                       \
    T *const cells = TEFF_NEW(T, count, spaces[_i]);                                                \
    int32_t wrong = -1;                                                                             \
    assert_ok(teff_parallel_reduce(s##_corner, teff_sum_i32, teff_range(0, count), &wrong, cells)); \
    ck_assert_int_eq(wrong, 0);                                                                     \
    teff_free(cells);                                                                               \
  }

CORNERS(f32, float)
CORNERS(f64, double)

/* The item that arrives last sees what all the others wrote before their fence. */
TEFF_KERNEL void hand_over(teff_index i, int64_t *values, int64_t *arrived, int64_t *sum) {
  teff_atomic_store(&values[i], i);
  teff_memory_fence();
  if (teff_atomic_add(arrived, 1) != ITEMS - 1) return;
  teff_memory_fence();
  for (int n = 0; n < ITEMS; n++) *sum += teff_atomic_load(&values[n]);
}

TEST(a_fence_orders_relaxed_accesses) {
  int64_t *const memory = TEFF_NEW(int64_t, ITEMS + 2, TEFF_DEVICE), sum = 0;
  assert_ok(teff_parallel_for(hand_over, teff_range(0, ITEMS), memory + 2, memory, memory + 1));
  assert_ok(teff_copy(&sum, memory + 1, sizeof sum));
  ck_assert_int_eq(2 * sum, (int64_t)ITEMS * (ITEMS - 1));
  teff_free(memory);
}
