/* Every cast from a 32-bit type, on all 2^32 arguments, in kernels. */
#include "cast_reference.h"
#include "harness.h"

/* Finds the first argument that some mode gets wrong. */
#define FIND_WRONG(from, to)                                                                                       \
  TEFF_KERNEL void find_wrong_##from##_##to(teff_index i, int64_t *first) {                                        \
    const double x = (double)ARGUMENT_##from(i);                                                                   \
    const uint64_t wrong = (code_##to(teff_##from##_to_##to##_rn(ARGUMENT_##from(i))) ^ EXPECT_##to(x, RN)) |      \
                           (code_##to(teff_##from##_to_##to##_rz(ARGUMENT_##from(i))) ^ EXPECT_##to(x, RZ)) |      \
                           (code_##to(teff_##from##_to_##to##_rd(ARGUMENT_##from(i))) ^ EXPECT_##to(x, RD)) |      \
                           (code_##to(teff_##from##_to_##to##_ru(ARGUMENT_##from(i))) ^ EXPECT_##to(x, RU));       \
    teff_min_i64_update(first, wrong ? i : INT64_MAX);                                                             \
  }                                                                                                                \
  TEST(every_##from##_to_##to) {                                                                                   \
    int64_t first = 0;                                                                                             \
    assert_ok(                                                                                                     \
        teff_parallel_reduce(find_wrong_##from##_##to, teff_min_i64, teff_range(0, (teff_index)1 << 32), &first)); \
    ck_assert_msg(first == INT64_MAX, "wrong for the bits %#llx", (unsigned long long)first);                      \
  }

CASTS_FROM_32_BITS(FIND_WRONG)

/* The fields of a float give its value without a conversion of a float. */
TEFF_KERNEL void count_wrong_widenings(teff_index i, int64_t *wrong) {
  const int64_t field = i >> 23 & 0xFF, fraction = i & 0x7FFFFF;
  const double finite = (double)(int32_t)(field ? fraction + 0x800000 : 2 * fraction) * power_of_two(field - 150);
  const double magnitude = field < 0xFF ? finite : fraction ? (double)NAN : HUGE_VAL;
  *wrong += code_f64(teff_f32_to_f64(ARGUMENT_f32(i))) != code_f64(i >> 31 ? -magnitude : magnitude);
}

TEST(every_f32_to_f64) {
  int64_t wrong = -1;
  assert_ok(teff_parallel_reduce(count_wrong_widenings, teff_sum_i64, teff_range(0, (teff_index)1 << 32), &wrong));
  ck_assert_int_eq(wrong, 0);
}
