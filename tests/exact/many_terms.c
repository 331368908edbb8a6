/* More than 2^32 terms. Nearly all have a significand of all ones, which fills limbs and bins fastest. */
#include "terms.h"

#define ONES 0x1.fffffffffffffp+13
#define MANY ((teff_index)1 << 32)

enum { EXTRA = 1 << 20 };

/* With `stray`, every 128th term is too small to be split together with its neighbours. */
TEFF_FUNCTION double term(teff_index i, double scale, bool stray) {
  return stray && i % 128 == 0 ? 0x1p-1074 : scale * ONES;
}

/* Each product is exact, as its other factor is a power of two. */
static void check_sum(teff_exact_f64 sum, double scale, bool stray) {
  const double counts[] = {(double)MANY, EXTRA};
  teff_exact_f64 expected = {0};
  for (int n = 0; n < 2; n++) {
    const double strays = stray ? counts[n] / 128 : 0;
    teff_exact_add(&expected, counts[n] * scale * ONES);
    teff_exact_add(&expected, -strays * scale * ONES);
    teff_exact_add(&expected, strays * 0x1p-1074);
  }
  assert_equal_sums(sum, expected);
}

TEFF_KERNEL void add(teff_index i, teff_exact_f64 *sum, double scale, bool stray) {
  teff_exact_add(sum, term(i, scale, stray));
}

TEST_EACH(in_a_reduction, 0, 4) {
  const double scale = _i & 1 ? -0x1p900 : 1;
  const bool stray = _i & 2;
  teff_exact_f64 sum;
  assert_ok(teff_parallel_reduce(add, teff_sum_exact_f64, teff_range(0, MANY + EXTRA), &sum, scale, stray));
  check_sum(sum, scale, stray);
}

TEFF_KERNEL void tally(teff_index i, teff_exact_f64 *sum) { teff_exact_atomic_add(sum, term(i, -1, true)); }

/* The chunk keeps a CPU to two contending threads, as more would take many minutes. */
TEST(through_atomic_adds) {
  teff_exact_f64 sum, *const device = TEFF_NEW(teff_exact_f64, 1, TEFF_DEVICE);
  assert_ok(teff_parallel_for(tally, teff_with_dynamic(teff_range(0, MANY + EXTRA), MANY / 2), device));
  assert_ok(teff_copy(&sum, device, sizeof sum));
  check_sum(sum, -1, true);
  teff_free(device);
}

TEST(one_at_a_time) {
  teff_exact_f64 sum = {0};
  for (teff_index i = 0; i < MANY + EXTRA; i++) teff_exact_add(&sum, term(i, 1, true));
  check_sum(sum, 1, true);
}
