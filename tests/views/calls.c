/* Making and destroying views, and what is refused. A host-only file, as none of it needs a launch. */
#include "harness.h"

#include <stdio.h>
#include <string.h>

#define assert_refused(call, text) assert_error(call, TEFF_ERROR_ARGUMENT, text)

static teff_view2_f64 grid(const char *label, teff_space space, teff_index rows, teff_index columns) {
  teff_view2_f64 view;
  assert_ok(teff_view_create(&view, label, space, TEFF_LAYOUT_RIGHT, rows, columns));
  return view;
}

TEST_EACH(new_views_are_zero_and_mirrors_keep_their_layout, 0, 8) {
  static const teff_index strides[2][3] = {{12, 4, 1}, {1, 2, 6}};
  teff_view3_i32 u, mirror;
  assert_ok(teff_view_create(&u, "u", (teff_space)(_i / 2), (teff_layout)(_i % 2), 2, 3, 4));
  assert_ok(teff_view_mirror(&mirror, u));
  ck_assert_ptr_ne(mirror.data, u.data);
  ck_assert_mem_eq(mirror.extent, ((teff_index[]){2, 3, 4}), sizeof u.extent);
  ck_assert_mem_eq(u.stride, strides[_i % 2], sizeof u.stride);
  ck_assert_mem_eq(mirror.stride, strides[_i % 2], sizeof u.stride);
  assert_ok(teff_view_fill(mirror, 5));
  assert_ok(teff_deep_copy(mirror, u));
  for (int n = 0; n < 24; n++) ck_assert_int_eq(mirror.data[n], 0);
  assert_ok(teff_view_destroy(&u));
  assert_ok(teff_view_destroy(&mirror));
}

TEST(only_an_owner_frees) {
  teff_view2_f64 u = grid("u", TEFF_DEVICE, 4, 5), copy = u, part = {0}, wrapped, never_made = {0};
  assert_ok(teff_subview(&part, u, teff_all(), teff_all()));
  assert_ok(teff_view_wrap(&wrapped, "wrapped", u.data, TEFF_LAYOUT_LEFT, 5, 4));
  const teff_view2_f64 stale = part;
  assert_ok(teff_view_destroy(&part));
  assert_ok(teff_view_destroy(&wrapped));
  assert_ok(teff_view_destroy(&never_made));
  assert_ok(teff_view_fill(stale, 1));
  assert_ok(teff_view_destroy(&u));
  ck_assert(!u.data && u.extent[0] == 0);
  assert_ok(teff_view_destroy(&u));
  assert_refused(teff_view_destroy(&copy), "teff_view_destroy: view \"u\" (4 x 5) owns no live allocation");
  assert_refused(teff_view_fill(stale, 1), "teff_view_fill: view \"u\" (4 x 5) refers to freed memory");
}

TEST_EACH(the_callers_own_memory_is_copied_and_filled, 0, 4) {
  double rows[2][3] = {{1, 2, 3}, {4, 5, 6}}, columns[3][2] = {{0}};
  teff_view2_f64 in, out, u = grid("u", (teff_space)_i, 2, 3);
  teff_view1_f64 column = {0};
  assert_ok(teff_view_wrap(&in, "in", &rows[0][0], TEFF_LAYOUT_RIGHT, 2, 3));
  assert_ok(teff_view_wrap(&out, "out", &columns[0][0], TEFF_LAYOUT_LEFT, 2, 3));
  assert_ok(teff_subview(&column, in, teff_all(), teff_one(1)));
  assert_ok(teff_view_fill(column, -1));
  assert_ok(teff_deep_copy(u, in));
  assert_ok(teff_deep_copy(out, u));
  ck_assert_mem_eq(columns, ((double[]){1, 4, -1, -1, 3, 6}), sizeof columns);

  /* A stride of 0 repeats the source's first row. */
  in.stride[0] = 0;
  assert_ok(teff_deep_copy(u, in));
  assert_ok(teff_deep_copy(out, u));
  ck_assert_mem_eq(columns, ((double[]){1, 1, -1, -1, 3, 3}), sizeof columns);
  assert_refused(teff_deep_copy(in, u), "view \"in\" (2 x 3) is the destination, and has stride 0 in dimension 0");
  teff_view_destroy(&u);
}

TEST_EACH(a_matrix_is_transposed_onto_itself, 0, 4) {
  enum { SIDE = 70 };
  static double cells[SIDE * SIDE];
  for (int n = 0; n < SIDE * SIDE; n++) cells[n] = n;
  teff_view2_f64 u = grid("u", (teff_space)_i, SIDE, SIDE), turned;
  assert_ok(teff_copy(u.data, cells, sizeof cells));
  assert_ok(teff_view_wrap(&turned, "turned", u.data, TEFF_LAYOUT_LEFT, SIDE, SIDE));
  assert_ok(teff_deep_copy(turned, u));
  assert_ok(teff_copy(cells, u.data, sizeof cells));
  for (int n = 0; n < SIDE * SIDE; n++) ck_assert_int_eq((int)cells[n], n % SIDE * SIDE + n / SIDE);
  teff_view_destroy(&u);
}

TEST(arguments_are_evaluated_once) {
  teff_view1_i64 views[4] = {{0}};
  int out = 0, in = 0, extent = 3;
  assert_ok(teff_view_create(&views[out++], "v", TEFF_HOST, TEFF_LAYOUT_RIGHT, extent++));
  assert_ok(teff_view_mirror(&views[out++], views[in++]));
  assert_ok(teff_subview(&views[out++], views[in++], teff_range(extent++ - 4, 3)));
  assert_ok(teff_view_fill(views[in++], extent++));
  ck_assert(out == 3 && in == 3 && extent == 6);
  assert_ok(teff_deep_copy(views[--in - 2], views[--out]));
  ck_assert_int_eq(TEFF_AT(views[0], extent-- - 4), 5);
  assert_ok(teff_view_destroy(&views[--out]));
  ck_assert(out == 1 && in == 2 && extent == 5);
  teff_view_destroy(&views[0]);
}

TEST(bad_shapes_are_refused_and_leave_the_view_alone) {
  teff_view2_f64 u = grid("u", TEFF_HOST, 4, 5);
  const teff_view2_f64 before = u;
  const teff_index huge = (teff_index)1 << 32;
  assert_refused(teff_view_create(&u, "v", TEFF_DEVICE, TEFF_LAYOUT_RIGHT, 0, -3),
                 "teff_view_create: view \"v\" (0 x -3) has a negative extent");
  assert_refused(teff_view_create(&u, "v", TEFF_DEVICE, TEFF_LAYOUT_LEFT, huge, huge),
                 "view \"v\" (4294967296 x 4294967296) of 8-byte elements has a size that overflows");
  assert_refused(teff_view_create(&u, "v", TEFF_DEVICE, (teff_layout)2, 1, 1), "2, which is not a teff_layout");
  assert_refused(teff_view_create(&u, NULL, (teff_space)9, TEFF_LAYOUT_LEFT, 1, 1), "9 is not a teff_space");
  assert_error(teff_view_create(&u, "v", TEFF_DEVICE, TEFF_LAYOUT_RIGHT, huge, 1 << 20), TEFF_ERROR_MEMORY,
               "view \"v\" (4294967296 x 1048576): out of memory");
  assert_refused(teff_view_wrap(&u, "v", NULL, TEFF_LAYOUT_RIGHT, 1, 2), "view \"v\" (1 x 2) has NULL for its data");
  assert_refused(teff_view_wrap(&u, "v", u.data + 1, TEFF_LAYOUT_RIGHT, 4, 5),
                 "teff_view_wrap: view \"v\" (4 x 5) covers the bytes [8, 168) of an allocation of 160");
  assert_refused(teff_view_mirror((teff_view2_f64 *)NULL, u), "teff_view_mirror: the pointer to the view is NULL");
  ck_assert_mem_eq(&u, &before, sizeof u);
  teff_view_destroy(&u);
}

TEST(bad_subviews_are_refused_and_leave_the_view_alone) {
  teff_view2_f64 u = grid("u", TEFF_DEVICE, 4, 5), part = u;
  teff_view1_f64 row;
  assert_refused(teff_subview(&part, u, teff_all(), teff_range(2, 6)),
                 "teff_subview: view \"u\" (4 x 5) has no range [2, 6) in dimension 1");
  assert_refused(teff_subview(&part, u, teff_range(-1, 2), teff_all()), "has no range [-1, 2) in dimension 0");
  assert_refused(teff_subview(&part, u, teff_range(3, 2), teff_all()), "has no range [3, 2) in dimension 0");
  assert_refused(teff_subview(&row, u, teff_one(4), teff_all()), "has no index 4 in dimension 0");
  assert_refused(teff_subview(&row, u, teff_all(), teff_one(INT64_MAX)), "has no index 9223372036854775807");
  assert_refused(teff_subview(&part, u, teff_one(0), teff_all()), "is cut to rank 1, but the result has rank 2");
  assert_refused(teff_subview(&row, u, teff_all(), teff_all()), "is cut to rank 2, but the result has rank 1");
  ck_assert_mem_eq(&part, &u, sizeof u);
  teff_view_destroy(&u);
}

TEST(bad_copies_are_refused) {
  char label[64];
  snprintf(label, sizeof label, "a label that is longer than a view has room for");
  teff_view2_f64 u = grid("u", TEFF_DEVICE, 4, 5), v = grid(label, TEFF_HOST, 5, 4), bent = u;
  memset(label, 0, sizeof label);
  assert_refused(teff_deep_copy(u, v), "teff_deep_copy: view \"u\" (4 x 5) differs in extents from the source, "
                                       "view \"a label that is longer than \" (5 x 4)");
  bent.stride[0] = -5;
  assert_refused(teff_deep_copy(u, bent), "covers the bytes [-120, 40) of an allocation of 160");
  bent.stride[0] = INT64_MAX;
  assert_refused(teff_view_fill(bent, 0), "view \"u\" (4 x 5) has strides that overflow");
  teff_view_destroy(&u);
  teff_view_destroy(&v);
}
