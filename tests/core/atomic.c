#include "harness.h"

#include <math.h>

enum { ITEMS = 20000 };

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

#define ATOMIC_TEST(s, T, bitwise)                                                                  \
  SEQUENCE(s, T, bitwise)                                                                           \
  CONTENTION(s, T)                                                                                  \
  START_TEST(atomics_##s) {                                                                         \
    T found[7] = {0, (T)2 * ITEMS, 1000}, *const cells = (T *)upload(found, sizeof found), on_host; \
    int32_t *const tickets = TEFF_NEW(int32_t, ITEMS, TEFF_MANAGED), wrong = 0;                     \
    assert_ok(teff_parallel_for(s##_contend, teff_range(0, ITEMS), cells, tickets));                \
    assert_ok(teff_copy(found, cells, sizeof found));                                               \
    ck_assert(found[0] == ITEMS && found[1] == 0 && found[2] == 5 && found[3] == ITEMS - 1);        \
    ck_assert(2 * (found[4] + found[5]) == (T)7 * ITEMS && 16 * found[6] == ITEMS);                 \
    assert_ok(teff_parallel_reduce(s##_sequence, teff_sum_i32, teff_range(0, 1), &wrong, cells));   \
    s##_sequence(0, &wrong, &on_host);                                                              \
    for (int t = 0; t < ITEMS; t++) wrong += tickets[t] != 1;                                       \
    ck_assert_int_eq(wrong, 0);                                                                     \
    teff_free(cells);                                                                               \
    teff_free(tickets);                                                                             \
  }                                                                                                 \
  END_TEST

ATOMIC_TEST(i32, int32_t, BITWISE)
ATOMIC_TEST(i64, int64_t, BITWISE)
ATOMIC_TEST(u32, uint32_t, BITWISE)
ATOMIC_TEST(u64, uint64_t, BITWISE)
ATOMIC_TEST(f32, float, (void)0)
ATOMIC_TEST(f64, double, (void)0)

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
  START_TEST(corners_##s) {                                                                         \
    const teff_index count = sizeof corners / sizeof(corner);                                       \
    T *const cells = TEFF_NEW(T, count, TEFF_DEVICE);                                               \
    int32_t wrong = -1;                                                                             \
    assert_ok(teff_parallel_reduce(s##_corner, teff_sum_i32, teff_range(0, count), &wrong, cells)); \
    ck_assert_int_eq(wrong, 0);                                                                     \
    teff_free(cells);                                                                               \
  }                                                                                                 \
  END_TEST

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

START_TEST(a_fence_orders_relaxed_accesses) {
  int64_t *const memory = TEFF_NEW(int64_t, ITEMS + 2, TEFF_DEVICE), sum = 0;
  assert_ok(teff_parallel_for(hand_over, teff_range(0, ITEMS), memory + 2, memory, memory + 1));
  assert_ok(teff_copy(&sum, memory + 1, sizeof sum));
  ck_assert_int_eq(2 * sum, (int64_t)ITEMS * (ITEMS - 1));
  teff_free(memory);
}
END_TEST

void add_tests(TCase *tests) {
  tcase_add_test(tests, atomics_i32);
  tcase_add_test(tests, atomics_i64);
  tcase_add_test(tests, atomics_u32);
  tcase_add_test(tests, atomics_u64);
  tcase_add_test(tests, atomics_f32);
  tcase_add_test(tests, atomics_f64);
  tcase_add_test(tests, corners_f32);
  tcase_add_test(tests, corners_f64);
  tcase_add_test(tests, a_fence_orders_relaxed_accesses);
}
