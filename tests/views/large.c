/* Views of more than 2^32 elements. It needs 9 GB. */
#include "harness.h"

TEFF_VIEW_TYPE(bytes2, uint8_t, 2);

enum { ROWS = 65539, COLUMNS = 65541 };

TEFF_FUNCTION uint8_t cell(teff_index i, teff_index j) { return (uint8_t)scramble((uint64_t)(i * COLUMNS + j)); }

TEFF_KERNEL void number(teff_index i, teff_index j, bytes2 u) { TEFF_AT(u, i, j) = cell(i, j); }

TEFF_KERNEL void count_wrong(teff_index j, teff_index i, int64_t *wrong, const uint8_t *columns, teff_index filled) {
  *wrong += columns[j * ROWS + i] != (i < filled ? 7 : cell(i, j));
}

static void check_columns(const uint8_t *columns, teff_index filled) {
  int64_t wrong = -1;
  assert_ok(teff_parallel_reduce_2d(count_wrong, teff_sum_i64, teff_range(0, COLUMNS), teff_range(0, ROWS), &wrong,
                                    columns, filled));
  ck_assert_int_eq(wrong, 0);
}

TEST(copies_and_fills_count_in_64_bits) {
  bytes2 right, left, part;
  assert_ok(teff_view_create(&right, "right", TEFF_DEVICE, TEFF_LAYOUT_RIGHT, ROWS, COLUMNS));
  assert_ok(teff_view_create(&left, "left", TEFF_DEVICE, TEFF_LAYOUT_LEFT, ROWS, COLUMNS));
  assert_ok(teff_parallel_for_2d(number, teff_range(0, ROWS), teff_range(0, COLUMNS), right));
  assert_ok(teff_deep_copy(left, right));
  check_columns(left.data, 0);
  assert_ok(teff_subview(&part, left, teff_range(0, ROWS - 1), teff_all()));
  assert_ok(teff_view_fill(part, 7));
  check_columns(left.data, ROWS - 1);
  teff_view_destroy(&right);
  teff_view_destroy(&left);
}
