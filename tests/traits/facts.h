/* Runs one list of assertions both in host code and in a kernel. */
#ifndef TEFF_TESTS_FACTS_H
#define TEFF_TESTS_FACTS_H

#include "harness.h"

/* In a `TEFF_FUNCTION void facts(teff_index i, int64_t *line)`: keeps the first line whose condition is false. */
#define FACT(...) (*line = (__VA_ARGS__) || *line < __LINE__ ? *line : __LINE__)

/* Defines the test `<facts>_hold`, which checks the facts for each i below n. */
#define TEST_FACTS(facts, n)                                                       \
  TEST(facts##_hold) {                                                             \
    int64_t line = INT64_MAX;                                                      \
    for (teff_index i = 0; i < (n); i++) facts(i, &line);                          \
    ck_assert_msg(line == INT64_MAX, "line %d is false in host code", (int)line);  \
    assert_ok(teff_parallel_reduce(facts, teff_min_i64, teff_range(0, n), &line)); \
    ck_assert_msg(line == INT64_MAX, "line %d is false in a kernel", (int)line);   \
  }

#endif
