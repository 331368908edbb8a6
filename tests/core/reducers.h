/* Tests of every built-in reducer against a plain loop. Two files use them, so that they compile in parallel. */
#ifndef TEFF_TESTS_REDUCERS_H
#define TEFF_TESTS_REDUCERS_H

#include "harness.h"

enum { ITEMS = 3001, FIRST = -1500 };

/* Small enough that every sum is exact, with many ties. Unsigned types see the negative ones as huge. */
TEFF_FUNCTION int item(teff_index i) { return (int)(scramble((uint64_t)i) % 201) - 100; }

/* Mostly 1, so that the product stays exact and in range. */
TEFF_FUNCTION int factor(teff_index i) { return i % 400 == 0 ? 2 : i % 701 == 0 ? -1 : 1; }

/* Reduces the items and then none of them, into `all` and `none`. */
#define REDUCE(kernel, reducer, T)                                                                            \
  T all, none;                                                                                                \
  for (int pass = 0; pass < 2; pass++) {                                                                      \
    assert_ok(teff_parallel_reduce(kernel, reducer, teff_range(FIRST, pass ? FIRST : FIRST + ITEMS), &none)); \
    if (pass == 0) all = none;                                                                                \
  }

#define EACH_ITEM(i) for (teff_index i = FIRST; i < FIRST + ITEMS; i++)

/* `step` folds item i into *acc. It is the kernel, and is also looped over for the expected value. */
#define PLAIN_TEST(op, s, T, identity, step)                            \
  TEFF_FUNCTION void op##_##s##_kernel(teff_index i, T *acc) { step; }  \
  TEST(op##_##s) {                                                      \
    REDUCE(op##_##s##_kernel, teff_##op##_##s, T);                      \
    T expected = identity;                                              \
    EACH_ITEM(i) op##_##s##_kernel(i, &expected);                       \
    ck_assert(all == expected && none == (T)(identity) && all != none); \
  }

/* The kernels use Teff's update functions, and the expected values plain comparisons. */
#define EXTREME_TESTS(op, s, T, beats, identity)                                                          \
  TEFF_KERNEL void op##_##s##_kernel(teff_index i, T *acc) { teff_##op##_##s##_update(acc, (T)item(i)); } \
  TEFF_KERNEL void op##loc_##s##_kernel(teff_index i, teff_loc_##s *acc) {                                \
    teff_##op##loc_##s##_update(acc, (T)item(i), i);                                                      \
  }                                                                                                       \
  static teff_index op##_##s##_at(void) {                                                                 \
    teff_index best = FIRST;                                                                              \
    EACH_ITEM(i) if ((T)item(i) beats(T) item(best)) best = i;                                            \
    return best;                                                                                          \
  }                                                                                                       \
  TEST(op##_##s) {                                                                                        \
    REDUCE(op##_##s##_kernel, teff_##op##_##s, T);                                                        \
    ck_assert(all == (T)item(op##_##s##_at()) && none == (identity));                                     \
  }                                                                                                       \
  TEST(op##loc_##s) {                                                                                     \
    REDUCE(op##loc_##s##_kernel, teff_##op##loc_##s, teff_loc_##s);                                       \
    ck_assert(all.index == op##_##s##_at() && all.value == (T)item(all.index));                           \
    ck_assert(none.index == TEFF_NO_INDEX && none.value == (identity));                                   \
  }

#define NUMBER_TESTS(s, T, lowest, highest)                                              \
  PLAIN_TEST(sum, s, T, 0, *acc += (T)item(i))                                           \
  PLAIN_TEST(prod, s, T, 1, *acc *= (T)factor(i))                                        \
  EXTREME_TESTS(min, s, T, <, highest)                                                   \
  EXTREME_TESTS(max, s, T, >, lowest)                                                    \
  TEFF_KERNEL void minmax_##s##_kernel(teff_index i, teff_bounds_##s *acc) {             \
    teff_minmax_##s##_update(acc, (T)item(i));                                           \
  }                                                                                      \
  TEST(minmax_##s) {                                                                     \
    REDUCE(minmax_##s##_kernel, teff_minmax_##s, teff_bounds_##s);                       \
    ck_assert(all.min == (T)item(min_##s##_at()) && all.max == (T)item(max_##s##_at())); \
    ck_assert(none.min == (highest) && none.max == (lowest));                            \
  }

#endif
