/* Searches in kernels and host code, against counting. Keys are built from a ladder of values in the sort's order, so
   the expected answers need only each key's rung. */
#include "harness.h"

#include <math.h>

enum { RUNGS = 6, MAX_COUNT = 70 };

typedef struct {
  int32_t i32[MAX_COUNT];
  int64_t i64[MAX_COUNT];
  uint32_t u32[MAX_COUNT];
  uint64_t u64[MAX_COUNT];
  float f32[MAX_COUNT];
  double f64[MAX_COUNT];
} key_arrays;

static const key_arrays ladder = {
    {INT32_MIN, -2, -1, 0, 1, INT32_MAX},         {INT64_MIN, INT32_MIN, -1, 0, UINT32_MAX, INT64_MAX},
    {0, 1, 2, INT32_MAX, 0x80000000, UINT32_MAX}, {0, 1, UINT32_MAX, INT64_MAX, 0x8000000000000000, UINT64_MAX},
    {-INFINITY, -1, -0.0f, 0, INFINITY, NAN},     {-INFINITY, -1, -0.0, 0, INFINITY, NAN}};

#define IS_RIGHT(s)                                              \
  (teff_lower_bound(keys->s, count, values->s[rung]) == lower && \
   teff_upper_bound(keys->s, count, values->s[rung]) == upper)

/* Sets one bit for each type that gets a wrong answer. */
TEFF_FUNCTION void search(teff_index rung, uint32_t *wrong, const key_arrays *keys, const key_arrays *values,
                          const int *rungs, teff_index count) {
  teff_index lower = 0, upper = 0;
  for (teff_index i = 0; i < count; i++) {
    lower += rungs[i] < rung;
    upper += rungs[i] <= rung;
  }
  const bool right[] = {IS_RIGHT(i32), IS_RIGHT(i64), IS_RIGHT(u32), IS_RIGHT(u64), IS_RIGHT(f32), IS_RIGHT(f64)};
  for (int type = 0; type < 6; type++) *wrong |= (uint32_t)!right[type] << type;
}

static void set_key(key_arrays *keys, int i, int rung) {
  keys->i32[i] = ladder.i32[rung];
  keys->i64[i] = ladder.i64[rung];
  keys->u32[i] = ladder.u32[rung];
  keys->u64[i] = ladder.u64[rung];
  /* NaNs are level whatever their sign and payload. */
  keys->f32[i] = rung < RUNGS - 1 ? ladder.f32[rung] : teff_u32_as_f32((uint32_t)scramble((uint64_t)i) | 0x7F800001);
  keys->f64[i] = rung < RUNGS - 1 ? ladder.f64[rung] : teff_u64_as_f64(scramble((uint64_t)i) | 0x7FF0000000000001);
}

TEST_EACH(bounds_match_counting, 0, MAX_COUNT + 1) {
  key_arrays keys = ladder;
  int rungs[MAX_COUNT] = {0};
  for (int i = 0, rung = _i % 2; i < _i; i++) {
    rung += scramble((uint64_t)i * MAX_COUNT + (uint64_t)_i) % (uint64_t)_i < RUNGS ? 1 + _i % 3 / 2 : 0;
    rungs[i] = rung < RUNGS ? rung : RUNGS - 1;
    set_key(&keys, i, rungs[i]);
  }
  uint32_t wrong = 0;
  for (int rung = 0; rung < RUNGS; rung++) search(rung, &wrong, &keys, &ladder, rungs, _i);
  ck_assert_uint_eq(wrong, 0);

  key_arrays *const device = (key_arrays *)upload(&keys, sizeof keys);
  const key_arrays *const values = (const key_arrays *)upload(&ladder, sizeof ladder);
  const int *const device_rungs = (const int *)upload(rungs, sizeof rungs);
  /* Sorting what is in order changes nothing, and shows that the macros work in a kernel file. */
  assert_ok(teff_sort(device->f32, _i));
  assert_ok(teff_sort_by_key(device->f64, device->i32, _i));
  assert_ok(teff_parallel_reduce(search, teff_bor_u32, teff_range(0, RUNGS), &wrong, device, values, device_rungs, _i));
  ck_assert_uint_eq(wrong, 0);

  teff_index kept = -1, above_first = 0;
  for (int i = 0; i < _i; i++) above_first += rungs[i] > 0;
  assert_ok(teff_compact(device->u64, values->u64, device_rungs, _i, &kept));
  ck_assert_int_eq(kept, above_first);
  assert_ok(teff_free(device));
  assert_ok(teff_free(values));
  assert_ok(teff_free(device_rungs));
}

TEST(arguments_are_converted_and_evaluated_once) {
  const double keys[] = {1, 2, 2, 2.5};
  const double *first = keys;
  int count = 4, value = 2;
  const teff_index bound = teff_upper_bound(first++, count++, value++); // NOLINT(bugprone-macro-repeated-side-effects)
  ck_assert_int_eq(bound, 3);
  ck_assert(first == keys + 1 && count == 5 && value == 3);
  ck_assert_int_eq(teff_lower_bound(keys, -1, 9), 0);
}
