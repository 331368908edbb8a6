/* Value types of many sizes, each with a reducer, whose sums round differently in every order. */
#ifndef TEFF_TESTS_VALUES_H
#define TEFF_TESTS_VALUES_H

#include "harness.h"
#include "replay.h"

/* Both signs and a spread of 2^24 in size. */
TEFF_FUNCTION double rough(teff_index i) {
  const uint64_t bits = scramble((uint64_t)i);
  return (double)(int32_t)bits * 1.1e-9 * (double)(1 << (bits >> 32) % 25);
}

/* `name` is `count` numbers. An item adds to one of them, and twice to the first, so folding is not the same as
 * joining. */
#define SUMS(name, Number, count)                                                  \
  typedef struct {                                                                 \
    Number at[count];                                                              \
  } name;                                                                          \
  TEFF_FUNCTION void name##_zero(name *acc) {                                      \
    for (int n = 0; n < count; n++) acc->at[n] = 0;                                \
  }                                                                                \
  TEFF_FUNCTION void name##_add(name *into, const name *later) {                   \
    for (int n = 0; n < count; n++) into->at[n] += later->at[n];                   \
  }                                                                                \
  TEFF_FUNCTION void name##_fold(teff_index i, name *acc) {                        \
    acc->at[0] += (Number)rough(i);                                                \
    acc->at[count > 4 ? (uint64_t)i % count : count - 1] += (Number)rough(-i - 1); \
  }                                                                                \
  TEFF_REDUCER(name##_sum, name, name##_zero, name##_add);                         \
  REPLAY_OPS(name)

#define REPLAY_OPS(name)                                                                                       \
  static void name##_any_zero(void *acc) { name##_zero((name *)acc); }                                         \
  static void name##_any_add(void *into, const void *later) { name##_add((name *)into, (const name *)later); } \
  static void name##_any_fold(int64_t i, void *acc) { name##_fold(i, (name *)acc); }                           \
  static const replay_ops name##_ops = {sizeof(name), name##_any_zero, name##_any_add, name##_any_fold}

#endif
