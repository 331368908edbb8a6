/* Static memory, as old codes use it. */
#include "physics/habits.h"
#include "items.h"

static double fitted(int i) { return fit(i, 0); }
LAUNCHER(fitted)
KNOWN(initial, 1, 'X')

TEST(a_functions_own_tables) {
  fit(0, 3), fit(1, 4);
  ck_assert_double_eq(launch_fitted()[1], 4);
  fit(1, 5);
  ck_assert_double_eq(launch_fitted()[1], 5);
}

TEFF_KERNEL void count_visits(teff_index i, double *out) {
  static int visits;
  out[i] = ++visits;
}

TEST(a_static_that_only_kernels_use) {
  double *const out = new_items();
  for (int i = 0; i < 3; i++) assert_ok(teff_parallel_for(count_visits, teff_range(i, i + 1), out));
  assert_ok(teff_fence());
  ck_assert_double_eq(out[2], 3);
  teff_free(out);
}

TEFF_KERNEL void clear_as_words(teff_index i, double *sum, double *work, int words) {
  work[i] = 7;
  clear_words((int *)&work[i], words);
  *sum += work[i];
}

TEST(a_cast_on_the_way_to_another_file) {
  static volatile int words = 2;
  double *const work = new_items(), sum = -1;
  assert_ok(teff_parallel_reduce(clear_as_words, teff_sum_f64, teff_range(0, ITEMS), &sum, work, words));
  ck_assert_double_eq(sum, 0);
  teff_free(work);
}

TEFF_KERNEL void add_and_flag(teff_index i, double *sum) {
  *sum += (double)i;
  if (i == 7) totals.hot = 1;
}

TEST(a_result_beside_what_the_kernel_writes) {
  assert_ok(teff_parallel_reduce(add_and_flag, teff_sum_f64, teff_range(0, 10), &totals.energy));
  ck_assert_double_eq(totals.energy, 45);
  ck_assert_int_eq(totals.hot, 1);
}

TEFF_KERNEL void add_index(teff_index i, double *v) { v[i] += (double)i; }
TEFF_KERNEL void add_through(teff_index i, double *const *v) { v[0][i] += (double)i; }

static void through_the_heap(double **cell, teff_index begin) {
  assert_ok(teff_parallel_for(add_through, teff_range(begin, begin + 4), cell));
  assert_ok(teff_fence());
  teff_free(cell);
}

static double before[4], middle[4], after[4];

#pragma GCC diagnostic ignored "-Warray-bounds"
TEST(arrays_that_count_from_1) {
  for (int i = 0; i < 4; i++) before[i] = 10, middle[i] = 20, after[i] = 30;
  assert_ok(teff_parallel_for(add_index, teff_range(1, 5), before - 1));
  assert_ok(teff_parallel_for(add_index, teff_range(1, 5), middle - 1));
  double **const cell = TEFF_NEW(double *, 1, TEFF_MANAGED);
  *cell = after - 1;
  through_the_heap(cell, 1);
  for (int i = 0; i < 4; i++) ck_assert(before[i] == 11 + i && middle[i] == 21 + i && after[i] == 31 + i);
}

static double kept_by_a_variadic[4];

TEST(pointers_that_came_by_other_ways) {
  double *const pooled = grab(4 * sizeof(double)), **cell = TEFF_NEW(double *, 1, TEFF_MANAGED);
  *cell = pooled;
  through_the_heap(cell, 0);
  ck_assert_double_eq(pooled[3], 3);
  cell = TEFF_NEW(double *, 1, TEFF_MANAGED);
  keep(cell, 1, kept_by_a_variadic);
  through_the_heap(cell, 0);
  ck_assert_double_eq(kept_by_a_variadic[3], 3);
}

struct reference {
  double *to;
};

struct either {
  int tag;
  union {
    double value;
    double *to;
  } as;
};

static double target[2];
static struct reference usual;

TEFF_KERNEL void copy_references(teff_index i, struct reference *out, struct reference given) {
  (void)i;
  out[0] = usual, out[1] = given;
}

TEFF_KERNEL void write_and_read(teff_index i, double *out, struct either e) {
  *(volatile double *)&e.as.to[i] = 8;
  *out = *(volatile double *)&target[i];
}

TEST(pointers_in_small_structs_and_unions) {
  struct reference *const out = TEFF_NEW(struct reference, 2, TEFF_MANAGED);
  double *const read = new_items();
  usual.to = target;
  assert_ok(teff_parallel_for(copy_references, teff_range(0, 1), out, usual));
  assert_ok(teff_parallel_for(write_and_read, teff_range(1, 2), read, ((struct either){1, {.to = target}})));
  assert_ok(teff_fence());
  ck_assert(out[0].to == target && out[1].to == target);
  ck_assert(*read == 8 && target[1] == 8);
  teff_free(out);
  teff_free(read);
}
