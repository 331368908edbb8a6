/* More items than the backends' radix sort takes at once. It needs 52 GB of device memory. */
#include "harness.h"

static const teff_index n = ((teff_index)1 << 31) + 12345;

TEFF_KERNEL int32_t key_of(teff_index i) { return (int32_t)scramble((uint64_t)i); }

TEFF_KERNEL void fill(teff_index i, int32_t *keys, teff_index *origins) {
  keys[i] = key_of(i);
  origins[i] = i;
}

/* Pairs that rise strictly are distinct, so n genuine ones are all of them. */
TEFF_KERNEL void count_faults(teff_index i, int64_t *faults, const int32_t *keys, const teff_index *origins,
                              teff_index count) {
  *faults += origins[i] < 0 || origins[i] >= count || keys[i] != key_of(origins[i]);
  if (i > 0) *faults += keys[i - 1] > keys[i] || (keys[i - 1] == keys[i] && origins[i - 1] >= origins[i]);
}

TEST(more_than_two_to_the_31_items) {
  int32_t *const keys = TEFF_NEW_UNINIT(int32_t, n, TEFF_DEVICE);
  teff_index *const origins = TEFF_NEW_UNINIT(teff_index, n, TEFF_DEVICE);
  ck_assert_msg(keys && origins, "%s", teff_last_error());
  assert_ok(teff_parallel_for(fill, teff_range(0, n), keys, origins));
  assert_ok(teff_sort_by_key(keys, origins, n));
  int64_t faults = -1;
  assert_ok(teff_parallel_reduce(count_faults, teff_sum_i64, teff_range(0, n), &faults, keys, origins, n));
  ck_assert_int_eq(faults, 0);
  assert_ok(teff_free(keys));
  assert_ok(teff_free(origins));
}
