/* Reducers that follow a type, against the named ones. */
#include "harness.h"

#include <string.h>

typedef double real_t;
#define COUNTER unsigned long long

enum { ITEMS = 1003 };

/* Every type has its own answer for these, and rounding shows the order. */
#define ITEM(T, i) ((T)((T)(scramble((uint64_t)(i)) >> 7 | 1) / (T)3))

#define SAME_FUNCTIONS(op, T, s)                                                       \
  do {                                                                                 \
    TEFF_IMPL_VALUE_TYPE(op(T)) typed, later;                                          \
    TEFF_IMPL_VALUE_TYPE(op##_##s) named;                                              \
    ck_assert_str_eq(TEFF_IMPL_REDUCER_NAME(op(T)), #op "_" #s);                       \
    memset(&typed, 0xA5, sizeof typed);                                                \
    memset(&named, 0xA5, sizeof named);                                                \
    TEFF_IMPL_IDENTITY(op(T))(&typed);                                                 \
    TEFF_IMPL_IDENTITY(op##_##s)(&named);                                              \
    for (int byte = 0x35; byte < 0xFF; byte += 0x44) {                                 \
      ck_assert(hash_bytes(&typed, sizeof typed) == hash_bytes(&named, sizeof named)); \
      memset(&later, byte, sizeof later);                                              \
      TEFF_IMPL_JOIN(op(T))(&typed, &later);                                           \
      TEFF_IMPL_JOIN(op##_##s)(&named, &later);                                        \
    }                                                                                  \
  } while (0)

#define SAME_FOR_NUMBERS(T, s)    \
  SAME_FUNCTIONS(teff_sum, T, s); \
  SAME_FUNCTIONS(teff_min, T, s); \
  SAME_FUNCTIONS(teff_maxloc, T, s)

/* Each type with three operations, and each other operation with one type. */
TEST(each_is_the_named_one) {
  SAME_FOR_NUMBERS(int, i32);
  SAME_FOR_NUMBERS(unsigned, u32);
  SAME_FOR_NUMBERS(long, i64);
  SAME_FOR_NUMBERS(long long, i64);
  SAME_FOR_NUMBERS(size_t, u64);
  SAME_FOR_NUMBERS(COUNTER, u64);
  SAME_FOR_NUMBERS(const float, f32);
  SAME_FOR_NUMBERS(real_t, f64);
  SAME_FUNCTIONS(teff_prod, real_t, f64);
  SAME_FUNCTIONS(teff_max, int, i32);
  SAME_FUNCTIONS(teff_minmax, long long, i64);
  SAME_FUNCTIONS(teff_minloc, float, f32);
  SAME_FUNCTIONS(teff_land, int, i32);
  SAME_FUNCTIONS(teff_lor, unsigned long long, u64);
  SAME_FUNCTIONS(teff_band, uint32_t, u32);
  SAME_FUNCTIONS(teff_bor, teff_index, i64);
  SAME_FUNCTIONS(teff_sum, teff_c32, c32);
  SAME_FUNCTIONS(teff_sum, teff_c64, c64);
}

TEFF_KERNEL void add(teff_index i, real_t *acc) { *acc += ITEM(real_t, i); }
TEFF_KERNEL void least(teff_index i, COUNTER *acc) { teff_min_update(acc, ITEM(COUNTER, i)); }
TEFF_KERNEL void peak(teff_index i, teff_loc(float) * acc) { teff_maxloc_update(acc, ITEM(float, i), i); }

TEST(launches) {
  const teff_range1 range = teff_range(0, ITEMS);
  real_t typed, named;
  assert_ok(teff_parallel_reduce(add, teff_sum(real_t), range, &typed));
  assert_ok(teff_parallel_reduce(add, teff_sum_f64, range, &named));
  ck_assert(typed == named);

  COUNTER lowest, expected = ULLONG_MAX;
  teff_loc(float) highest;
  assert_ok(teff_parallel_reduce(least, teff_min(COUNTER), range, &lowest));
  assert_ok(teff_parallel_reduce(peak, teff_maxloc(float), range, &highest));
  teff_index where = 0;
  for (teff_index i = 0; i < ITEMS; i++) {
    if (ITEM(COUNTER, i) < expected) expected = ITEM(COUNTER, i);
    if (ITEM(float, i) > ITEM(float, where)) where = i;
  }
  ck_assert(lowest == expected && highest.index == where && highest.value == ITEM(float, where));
}

TEST(updates) {
  long long most = -5;
  teff_bounds(real_t) bounds = {1, 2};
  teff_loc(unsigned) low = {7, 3};
  teff_max_update(&most, -2);
  teff_max_update(&most, -3);
  teff_minmax_update(&bounds, 0.5f);
  teff_minloc_update(&low, 7, 1);
  teff_minloc_update(&low, 8, 0);
  ck_assert(most == -2 && bounds.min == 0.5 && bounds.max == 2 && low.value == 7 && low.index == 1);
}

TEFF_KERNEL void triangle(teff_index i, long long *acc, bool final, long long *sums) {
  if (final) sums[i] = *acc;
  *acc += i;
}

typedef struct {
  long long count, sum;
} moments;
TEFF_FIELDWISE_REDUCER(moments_sum, moments, teff_sum(long long));

TEFF_KERNEL void weigh(teff_index i, moments *acc) { acc->count++, acc->sum += i; }
TEFF_KERNEL void greatest(teff_index i, long long *acc) { teff_max_update(acc, i * i); }

TEFF_KERNEL void in_a_team(teff_team team, long long *sums) {
  long long total, most;
  moments both;
  teff_team_scan(team, triangle, teff_sum(long long), teff_range(0, 10), &total, sums);
  teff_team_reduce(team, greatest, teff_max(long long), teff_range(0, 10), &most);
  teff_team_reduce(team, weigh, moments_sum, teff_range(0, 10), &both);
  if (teff_team_leader(team)) sums[10] = total, sums[11] = most, sums[12] = both.count, sums[13] = both.sum;
}

TEST(scans_and_teams) {
  long long *const sums = TEFF_NEW(long long, ITEMS, TEFF_DEVICE), seen[ITEMS];
  assert_ok(teff_parallel_scan(triangle, teff_sum(long long), teff_range(0, ITEMS), NULL, sums));
  assert_ok(teff_copy(seen, sums, sizeof seen));
  for (long long i = 0; i < ITEMS; i++) ck_assert_int_eq(seen[i], i * (i - 1) / 2);

  assert_ok(teff_parallel_teams(in_a_team, teff_range(0, 1), sums));
  assert_ok(teff_copy(seen, sums, sizeof seen));
  ck_assert(seen[10] == 45 && seen[11] == 81 && seen[12] == 10 && seen[13] == 45);
  teff_free(sums);
}
