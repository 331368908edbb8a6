/* Views in kernels. */
#include "harness.h"

TEFF_VIEW_TYPE(fixed1, const int64_t, 1);
TEFF_VIEW_TYPE(fixed3, const int64_t, 3);
TEFF_VIEW_TYPE(deep, int16_t, 8);

TEFF_FUNCTION int64_t cell(teff_index i, teff_index j, teff_index k) { return i << 40 | j << 20 | k; }

TEFF_KERNEL void number(teff_index i, teff_index j, teff_index k, teff_view3_i64 u) {
  TEFF_AT(u, i, j, k) = cell(i, j, k);
}

TEFF_KERNEL void add(teff_index i, teff_index j, teff_index k, teff_view3_i64 sum, int64_t factor, fixed3 u) {
  TEFF_AT(sum, i, j, k) += factor * TEFF_AT(u, i, j, k);
}

TEFF_KERNEL void count_wrong(teff_index i, teff_index j, teff_index k, int64_t *wrong, teff_view3_i64 u) {
  *wrong += TEFF_AT(u, i, j, k) != cell(i, j, k);
}

TEFF_KERNEL void sum_line(teff_index i, teff_view1_i64 sums, teff_view3_i64 u, teff_index k) {
  fixed1 line;
  if (teff_subview(&line, u, teff_one(i), teff_range(1, u.extent[1]), teff_one(k))) return;
  for (teff_index j = 0; j < line.extent[0]; j++) TEFF_AT(sums, i) += TEFF_AT(line, j);
}

TEFF_KERNEL void number_bits(teff_index n, deep u) {
  TEFF_AT(u, n & 1, n >> 1 & 1, n >> 2 & 1, n >> 3 & 1, n >> 4 & 1, n >> 5 & 1, n >> 6 & 1, n >> 7) = (int16_t)n;
}

#define WHOLE(u) teff_range(0, (u).extent[0]), teff_range(0, (u).extent[1]), teff_range(0, (u).extent[2])
#define APPLY(macro, ...) macro(__VA_ARGS__)

static teff_view3_i64 numbered(teff_layout layout, teff_index ni, teff_index nj, teff_index nk) {
  teff_view3_i64 u;
  assert_ok(teff_view_create(&u, "u", TEFF_DEVICE, layout, ni, nj, nk));
  assert_ok(APPLY(teff_parallel_for_3d, number, WHOLE(u), u));
  return u;
}

/* A GPU runs other code when every view's last stride is 1. */
TEST_EACH(kernels_index_any_mix_of_layouts, 0, 4) {
  teff_view3_i64 sum = numbered((teff_layout)(_i % 2), 5, 6, 37), u = numbered((teff_layout)(_i / 2), 7, 9, 41), host;
  fixed3 part;
  assert_ok(teff_subview(&part, u, teff_range(2, 7), teff_range(1, 7), teff_range(3, 40)));
  assert_ok(APPLY(teff_parallel_for_3d, add, WHOLE(sum), sum, 3, part));
  assert_ok(teff_view_mirror(&host, sum));
  assert_ok(teff_deep_copy(host, sum));
  for (int i = 0; i < 5; i++)
    for (int j = 0; j < 6; j++)
      for (int k = 0; k < 37; k++)
        ck_assert_int_eq(host.data[_i % 2 ? (k * 6 + j) * 5 + i : (i * 6 + j) * 37 + k],
                         cell(i, j, k) + 3 * cell(i + 2, j + 1, k + 3));
  teff_view_destroy(&sum);
  teff_view_destroy(&u);
  teff_view_destroy(&host);
}

TEST(eight_indices_reach_their_element) {
  deep u, host;
  assert_ok(teff_view_create(&u, "u", TEFF_DEVICE, TEFF_LAYOUT_LEFT, 2, 2, 2, 2, 2, 2, 2, 3));
  assert_ok(teff_parallel_for(number_bits, teff_range(0, 384), u));
  assert_ok(teff_view_mirror(&host, u));
  assert_ok(teff_deep_copy(host, u));
  for (int n = 0; n < 384; n++) ck_assert_int_eq(host.data[n], n);
  teff_view_destroy(&u);
  teff_view_destroy(&host);
}

TEST_EACH(kernels_take_subviews, 0, 2) {
  teff_view3_i64 u = numbered((teff_layout)_i, 40, 3, 5);
  teff_view1_i64 sums;
  assert_ok(teff_view_create(&sums, "sums", TEFF_MANAGED, TEFF_LAYOUT_RIGHT, 40));
  for (teff_index k = 4; k <= 5; k++) {
    assert_ok(teff_parallel_for(sum_line, teff_range(0, 40), sums, u, k));
    assert_error(teff_fence(), k == 4 ? TEFF_OK : TEFF_ERROR_KERNEL,
                 k == 4 ? "" : "teff_subview failed: out of range in dimension: 2");
    for (int i = 0; i < 40; i++) ck_assert_int_eq(TEFF_AT(sums, i), cell(i, 1, 4) + cell(i, 2, 4));
  }
  teff_view_destroy(&u);
  teff_view_destroy(&sums);
}

static int rows_taken;

static teff_view1_i64 row_of(const teff_view3_i64 *u, teff_index j) {
  const teff_range1 first = teff_one(0);
  teff_view1_i64 row;
  assert_ok(teff_subview(&row, *u, first, teff_one(j), teff_all()));
  rows_taken++;
  return row;
}

TEST(views_may_be_const_or_the_results_of_calls) {
  teff_view3_i64 owner = numbered(TEFF_LAYOUT_LEFT, 2, 3, 4);
  const teff_view3_i64 u = owner;
  const size_t length = 4;
  teff_view1_i64 mirror, tail;
  rows_taken = 0;
  assert_ok(teff_view_mirror(&mirror, row_of(&u, 0)));
  assert_ok(teff_deep_copy(row_of(&u, 0), row_of(&u, 2)));
  assert_ok(teff_view_fill(row_of(&u, 1), 7));
  assert_ok(teff_subview(&tail, row_of(&u, 0), teff_range(2, __extension__({ 4; }))));
  ck_assert_int_eq(rows_taken, 5);

  const teff_view1_i64 host = mirror, fixed_tail = tail;
  assert_ok(teff_view_fill(fixed_tail, -1));
  assert_ok(teff_deep_copy(host, row_of(&u, 0)));
  ck_assert(TEFF_AT(host, 1) == cell(0, 2, 1) && TEFF_AT(host, 2) == -1);
  teff_view3_i64 wrapped;
  assert_ok(teff_view_wrap(&wrapped, "wrapped", host.data, TEFF_LAYOUT_RIGHT, 1, 1, (int)length));
  assert_ok(teff_deep_copy(host, row_of(&u, 1)));
  ck_assert_int_eq(TEFF_AT(row_of(&wrapped, 0), length - 1), 7);
  teff_view_destroy(&owner);
  teff_view_destroy(&mirror);
}

/* Over 64 MB, which a GPU packs in more than one piece. */
TEST(large_strided_copies_go_to_the_host_and_back) {
  teff_view3_i64 u = numbered(TEFF_LAYOUT_LEFT, 131, 255, 257), host, part;
  assert_ok(teff_view_create(&host, "host", TEFF_HOST, TEFF_LAYOUT_RIGHT, 131, 255, 258));
  assert_ok(teff_subview(&part, host, teff_all(), teff_all(), teff_range(1, 258)));
  assert_ok(teff_deep_copy(part, u));
  ck_assert_int_eq(TEFF_AT(host, 130, 254, 257), cell(130, 254, 256));
  assert_ok(teff_view_fill(u, -1));
  assert_ok(teff_deep_copy(u, part));
  int64_t wrong = -1;
  assert_ok(APPLY(teff_parallel_reduce_3d, count_wrong, teff_sum_i64, WHOLE(u), &wrong, u));
  ck_assert_int_eq(wrong, 0);
  teff_view_destroy(&u);
  teff_view_destroy(&host);
}

#ifdef TEFF_IMPL_VENDOR
TEST(the_runtimes_own_memory_is_known_for_device_memory) {
  teff_view3_i64 u = numbered(TEFF_LAYOUT_LEFT, 20, 3, 40), wrapped, host;
  int64_t *memory = NULL;
  ck_assert(!TEFF_IMPL_VENDOR(Malloc)((void **)&memory, sizeof *memory * 20 * 3 * 40));
  assert_ok(teff_view_wrap(&wrapped, "wrapped", memory, TEFF_LAYOUT_RIGHT, 20, 3, 40));
  assert_ok(teff_view_mirror(&host, u));
  assert_ok(teff_view_fill(wrapped, 1));
  assert_ok(teff_deep_copy(wrapped, u));
  assert_ok(teff_deep_copy(host, wrapped));
  ck_assert_int_eq(TEFF_AT(host, 19, 1, 38), cell(19, 1, 38));
  ck_assert(!TEFF_IMPL_VENDOR(Free)(memory));
  teff_view_destroy(&u);
  teff_view_destroy(&host);
}
#endif
