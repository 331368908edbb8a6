/* Views whose indices start anywhere. */
#include "harness.h"

TEFF_OFFSET_VIEW_TYPE(fixed1, const int32_t, 1);
TEFF_OFFSET_VIEW_TYPE(fixed2, const int32_t, 2);
TEFF_OFFSET_VIEW_TYPE(deep, int32_t, 8);

TEFF_KERNEL void number(teff_index i, teff_index j, teff_offset_view2_i32 u) {
  TEFF_AT(u, i, j) = (int32_t)(100 * i + j);
}

static teff_offset_view2_i32 numbered(teff_space space, teff_layout layout) {
  teff_offset_view2_i32 u;
  assert_ok(teff_view_create(&u, "u", space, layout, teff_range(-2, 3), teff_range(10, 14)));
  assert_ok(teff_parallel_for_2d(number, teff_view_range(u, 0), teff_view_range(u, 1), u));
  assert_ok(teff_fence());
  return u;
}

TEST_EACH(the_first_element_is_at_the_data, 0, 2) {
  const bool left = _i == TEFF_LAYOUT_LEFT;
  teff_offset_view2_i32 u = numbered(TEFF_DEVICE, (teff_layout)_i), host;
  assert_ok(teff_view_mirror(&host, u));
  assert_ok(teff_deep_copy(host, u));
  ck_assert(host.extent[0] == 5 && host.extent[1] == 4);
  for (int i = 0; i < 5; i++)
    for (int j = 0; j < 4; j++) ck_assert_int_eq(host.data[left ? 5 * j + i : 4 * i + j], 100 * (i - 2) + j + 10);
  ck_assert(&TEFF_AT(host, -2, 10) == host.data && TEFF_AT(host, 2, 13) == 213);
  ck_assert(!teff_view_destroy(&u) && !teff_view_destroy(&host) && teff_view_range(u, 0).begin == 0);
}

TEFF_KERNEL void add_row(teff_index i, int64_t *sum, fixed2 u) {
  fixed1 row;
  if (teff_subview(&row, u, teff_one(i), teff_range(11, 14))) return;
  const teff_range1 columns = teff_view_range(row, 0);
  for (teff_index j = columns.begin; j < columns.end; j++) *sum += j * TEFF_AT(row, j);
}

TEST(a_subview_s_type_says_how_it_is_numbered) {
  teff_offset_view2_i32 u = numbered(TEFF_MANAGED, TEFF_LAYOUT_RIGHT), kept;
  teff_view2_i32 plain;
  fixed2 fixed;
  assert_ok(teff_subview(&plain, u, teff_range(-1, 2), teff_all()));
  ck_assert(plain.extent[0] == 3 && TEFF_AT(plain, 0, 1) == -89 && teff_view_range(plain, 1).end == 4);
  assert_ok(teff_subview(&kept, plain, teff_range(1, 3), teff_range(2, 4)));
  ck_assert(TEFF_AT(kept, 2, 3) == 113 && teff_view_range(kept, 0).begin == 1);
  assert_ok(teff_view_renumber(&kept, 1000, -1000));
  ck_assert(TEFF_AT(kept, 1001, -999) == 113 && teff_view_range(kept, 1).end == -998);
  assert_ok(teff_subview(&u, u, teff_range(0, 2), teff_all()));
  assert_ok(teff_subview(&fixed, u, teff_all(), teff_all()));
  int64_t sum = 0;
  assert_ok(teff_parallel_reduce(add_row, teff_sum_i64, teff_view_range(fixed, 0), &sum, fixed));
  ck_assert_int_eq(sum, 2 * (121 + 144 + 169) + 100 * (11 + 12 + 13));
  assert_ok(teff_view_destroy(&u));
}

TEST(copies_and_fills_go_by_position) {
  teff_offset_view2_i32 u = numbered(TEFF_MANAGED, TEFF_LAYOUT_LEFT), ghosts, edge;
  assert_ok(teff_subview(&ghosts, u, teff_range(-2, 0), teff_all()));
  assert_ok(teff_subview(&edge, u, teff_range(1, 3), teff_all()));
  assert_ok(teff_deep_copy(ghosts, edge));
  assert_ok(teff_view_fill(edge, 7));
  assert_ok(teff_fence());
  for (int i = -2; i < 3; i++) ck_assert_int_eq(TEFF_AT(u, i, 12), i < 0 ? 100 * (i + 3) + 12 : i ? 7 : 12);
  assert_ok(teff_view_destroy(&u));
}

TEST(wraps_with_every_rank) {
  int32_t data[256] = {0};
  const teff_range1 r = teff_range(1, 3);
  deep d;
  assert_ok(teff_view_wrap(&d, "d", data, TEFF_LAYOUT_LEFT, r, r, r, r, r, r, r, teff_range(-9, -7)));
  ck_assert(&TEFF_AT(d, 2, 1, 2, 1, 1, 1, 1, -8) == data + 133);
}

TEST(refuses_bad_indices) {
  teff_offset_view2_i32 u = numbered(TEFF_DEVICE, TEFF_LAYOUT_RIGHT), v;
  assert_error(teff_subview(&v, u, teff_all(), teff_range(0, 4)), TEFF_ERROR_ARGUMENT,
               "teff_subview: view \"u\" ([-2, 3) x [10, 14)) has no range [0, 4) in dimension 1");
  assert_error(teff_view_create(&v, "v", TEFF_HOST, TEFF_LAYOUT_RIGHT, teff_range(0, 1), teff_range(3, 2)),
               TEFF_ERROR_ARGUMENT, "([0, 1) x [3, 2)) has a negative extent");
  assert_error(teff_view_create(&v, "v", TEFF_HOST, TEFF_LAYOUT_RIGHT, teff_range(0, 1), teff_all()),
               TEFF_ERROR_ARGUMENT, "in dimension 1, which is not within 2^62 of 0");
  assert_error(teff_view_renumber(&u, 0, INT64_MAX), TEFF_ERROR_ARGUMENT, "is given the bound 9223372036854775807");
  ck_assert(teff_view_range(u, 0).begin == -2 && teff_view_range(u, 2).end == 0);
  assert_error(teff_fence(), TEFF_ERROR_KERNEL, "teff_view_range failed: the view has no dimension: 2");
  assert_ok(teff_view_destroy(&u));
}
