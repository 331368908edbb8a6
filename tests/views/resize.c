/* Resizing, and mirrors that may share. */
#include "harness.h"

static void number(teff_view2_i32 v) {
  teff_view2_i32 host;
  assert_ok(teff_view_mirror_or_share(&host, v));
  for (int i = 0; i < v.extent[0]; i++)
    for (int j = 0; j < v.extent[1]; j++) TEFF_AT(host, i, j) = 100 * i + j + 1;
  assert_ok(teff_deep_copy(v, host));
  assert_ok(teff_view_destroy(&host));
}

/* The first `rows` and `columns` have their numbers, and the rest is zero. */
static void check_numbers(teff_view2_i32 v, int rows, int columns) {
  teff_view2_i32 host;
  assert_ok(teff_view_mirror(&host, v));
  assert_ok(teff_deep_copy(host, v));
  for (int i = 0; i < v.extent[0]; i++)
    for (int j = 0; j < v.extent[1]; j++)
      ck_assert_int_eq(TEFF_AT(host, i, j), i < rows && j < columns ? 100 * i + j + 1 : 0);
  assert_ok(teff_view_destroy(&host));
}

static bool is_shared(teff_view2_i32 v) {
  teff_view2_i32 host;
  assert_ok(teff_view_mirror_or_share(&host, v));
  const bool shared = host.data == v.data;
  assert_ok(teff_view_destroy(&host));
  return shared;
}

static bool host_reaches(teff_space space) {
#if defined(TEFF_BACKEND_OPENMP) && !defined(TEFF_CHECKED)
  return (void)space, true;
#else
  return space != TEFF_DEVICE;
#endif
}

TEST_EACH(resizing_keeps_the_elements_the_layout_and_the_space, 0, 8) {
  const teff_space space = (teff_space)(_i / 2);
  teff_view2_i32 v;
  assert_ok(teff_view_create(&v, "v", space, (teff_layout)(_i % 2), 4, 5));
  number(v);
  const teff_view2_i32 old = v;
  assert_ok(teff_view_resize(&v, 4, 5));
  ck_assert(v.data == old.data);
  assert_ok(teff_view_resize(&v, 7, 3));
  ck_assert(v.extent[0] == 7 && v.extent[1] == 3 && v.stride[_i % 2 ? 0 : 1] == 1 &&
            is_shared(v) == host_reaches(space));
  check_numbers(v, 4, 3);
  assert_error(teff_view_fill(old, 0), TEFF_ERROR_ARGUMENT, "refers to freed memory");
  assert_error(teff_view_resize(&v, -1, 3), TEFF_ERROR_ARGUMENT,
               "teff_view_resize: view \"v\" (-1 x 3) has a negative");
  check_numbers(v, 4, 3);
  assert_ok(teff_view_resize(&v, 0, 3));
  assert_ok(teff_view_resize(&v, 2, 2));
  check_numbers(v, 0, 0);
  assert_ok(teff_view_destroy(&v));
}

TEST(an_offset_view_s_elements_stay_at_their_indices) {
  teff_offset_view1_i32 v, host;
  assert_ok(teff_view_create(&v, "v", TEFF_PINNED, TEFF_LAYOUT_RIGHT, teff_range(-1, 4)));
  for (int i = -1; i < 4; i++) TEFF_AT(v, i) = i + 10;
  assert_ok(teff_view_resize(&v, teff_range(-3, 2)));
  assert_ok(teff_view_mirror_or_share(&host, v));
  ck_assert(host.data == v.data && host.extent[0] == 5);
  for (int i = -3; i < 2; i++) ck_assert_int_eq(TEFF_AT(host, i), i < -1 ? 0 : i + 10);
  assert_ok(teff_view_resize(&v, teff_range(8, 9)));
  ck_assert_int_eq(TEFF_AT(v, 8), 0);
  ck_assert(!teff_view_destroy(&v) && !teff_view_destroy(&host));
}

TEST(only_a_live_owner_is_resized) {
  teff_view2_i32 v, part;
  assert_ok(teff_view_create(&v, "v", TEFF_HOST, TEFF_LAYOUT_RIGHT, 4, 5));
  assert_ok(teff_view_mirror_or_share(&part, v));
  assert_error(teff_view_resize(&part, 1, 1), TEFF_ERROR_ARGUMENT,
               "teff_view_resize: view \"v\" (4 x 5) owns no array");
  assert_error(teff_view_resize_async(&v, NULL, 1, 1), TEFF_ERROR_ARGUMENT, "is not in TEFF_DEVICE memory");
  assert_error(teff_view_mirror_or_share(&v, v), TEFF_ERROR_ARGUMENT, "would lose its array");
  part = v;
  assert_ok(teff_view_destroy(&v));
  assert_error(teff_view_resize(&part, 1, 1), TEFF_ERROR_ARGUMENT, "owns no live allocation");
  assert_error(teff_view_mirror_or_share(&v, part), TEFF_ERROR_ARGUMENT, "refers to freed memory");
}

TEST(a_zeroed_view_is_told_what_it_needs) {
  teff_view1_f64 v = {0};
  assert_error(teff_view_resize(&v, 4), TEFF_ERROR_ARGUMENT, "by teff_view_create");
  assert_ok(teff_view_create(&v, "v", TEFF_HOST, TEFF_LAYOUT_RIGHT, 0));
  assert_ok(teff_view_resize(&v, 4));
  ck_assert(v.extent[0] == 4 && v.data[3] == 0);
  assert_ok(teff_view_destroy(&v));
}

TEST(a_graph_resizes_its_own_temporaries) {
  teff_view2_i32 given, result, t;
  teff_graph *graph = NULL;
  assert_ok(teff_view_create(&given, "given", TEFF_DEVICE, TEFF_LAYOUT_RIGHT, 4, 5));
  assert_ok(teff_view_create(&result, "result", TEFF_DEVICE, TEFF_LAYOUT_RIGHT, 3, 8));
  assert_ok(teff_graph_begin(NULL));
  assert_error(teff_view_resize(&given, 3, 8), TEFF_ERROR_ARGUMENT, "teff_view_resize: ");
  assert_error(teff_view_resize_async(&given, NULL, 3, 8), TEFF_ERROR_ARGUMENT, "can free only a temporary");
  assert_ok(teff_view_create_async(&t, "t", NULL, TEFF_LAYOUT_LEFT, 4, 5));
  assert_ok(teff_deep_copy_async(t, given, NULL));
  assert_ok(teff_view_resize_async(&t, NULL, 3, 8));
  assert_ok(teff_deep_copy_async(result, t, NULL));
  assert_ok(teff_view_destroy_async(&t, NULL));
  assert_ok(teff_graph_end(NULL, &graph));
  number(given);
  ck_assert(!teff_graph_launch(graph, NULL) && !teff_graph_launch(graph, NULL));
  check_numbers(result, 3, 5);
  assert_ok(teff_view_resize_async(&given, NULL, 2, 6));
  check_numbers(given, 2, 5);
  ck_assert(!teff_graph_destroy(graph) && !teff_view_destroy(&given) && !teff_view_destroy(&result));
}

TEST(a_mirror_is_always_safe_to_write) {
  TEFF_VIEW_TYPE(fixed2, const int32_t, 2);
  int32_t data[6] = {0};
  teff_view2_i32 v, host;
  fixed2 fixed;
  assert_ok(teff_view_wrap(&v, "v", data, TEFF_LAYOUT_RIGHT, 2, 3));
  assert_ok(teff_subview(&fixed, v, teff_all(), teff_all()));
  assert_ok(teff_view_mirror_or_share(&host, fixed));
  ck_assert(is_shared(v) && host.data != data);
  v.stride[0] = 0;
  ck_assert(!is_shared(v));
  assert_ok(teff_view_destroy(&host));
}
