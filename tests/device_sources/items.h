/* Runs a function of an item's number in a kernel, and holds the results to those of host code. */
#ifndef TEFF_TESTS_ITEMS_H
#define TEFF_TESTS_ITEMS_H

#include "harness.h"

enum { ITEMS = 300 };

static inline double *new_items(void) { return TEFF_NEW(double, ITEMS, TEFF_MANAGED); }

/* Waits, and compares each item's bits with those of a serial call. */
static inline void check_items(const double *items, double (*function)(int)) {
  assert_ok(teff_fence());
  for (int i = 0; i < ITEMS; i++) {
    const double expected = function(i);
    if (hash_bytes(&items[i], sizeof(double)) != hash_bytes(&expected, sizeof(double)))
      ck_abort_msg("item %d is %a, and %a on the host", i, items[i], expected);
  }
}

/* Defines launch_<function>(), which checks every item and gives the results. They last until its next call. */
#define LAUNCHER(function)                                                                         \
  TEFF_KERNEL void function##_kernel(teff_index i, double *items) { items[i] = function((int)i); } \
  static const double *launch_##function(void) {                                                   \
    static double kept[ITEMS];                                                                     \
    double *const items = new_items();                                                             \
    assert_ok(teff_parallel_for(function##_kernel, teff_range(0, ITEMS), items));                  \
    check_items(items, function);                                                                  \
    memcpy(kept, items, sizeof kept);                                                              \
    assert_ok(teff_free(items));                                                                   \
    return kept;                                                                                   \
  }

/* Defines the test <function>_test, in which the item `at` has a known answer. */
#define KNOWN(function, at, answer) \
  LAUNCHER(function)                \
  TEST(function##_test) { ck_assert_double_eq(launch_##function()[at], answer); }

/* The same, for results that are pinned by their hash. */
#define PINNED(function, hash) \
  LAUNCHER(function)           \
  TEST(function##_test) { ck_assert_uint_eq(hash_bytes(launch_##function(), ITEMS * sizeof(double)), hash); }

#endif
