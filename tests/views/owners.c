/* Who frees a view's array, when a call's output is its input and when a copy has gone stale. */
#include "harness.h"

static teff_view2_f64 create(void) {
  teff_view2_f64 u;
  assert_ok(teff_view_create(&u, "u", TEFF_HOST, TEFF_LAYOUT_RIGHT, 6, 8));
  return u;
}

static void assert_destroy_frees(teff_view2_f64 *owner, const double *array) {
  assert_ok(teff_view_destroy(owner));
  assert_error(teff_free(array), TEFF_ERROR_ARGUMENT, "teff_free");
}

TEST_EACH(an_owner_that_is_cut_in_place_stays_the_owner, 0, 2) {
  teff_view2_f64 u = create(), *const p = &u, part;
  const double *const array = u.data;
  TEFF_AT(u, 2, 3) = 5;
  assert_ok(teff_subview(&u, u, teff_range(1, 5), teff_range(1, 7)));
  assert_ok(teff_subview(p, u, teff_range(1, 3), teff_range(2, _i ? 2 : 4)));
  ck_assert(_i || TEFF_AT(u, 0, 0) == 5);

  part = u;
  assert_ok(teff_subview(&part, u, teff_all(), teff_all()));
  assert_ok(teff_view_destroy(&part));
  assert_ok(teff_view_fill(u, 1));
  assert_destroy_frees(&u, array);
}

TEST(an_owner_that_wraps_its_own_data_stays_the_owner) {
  teff_view2_f64 u = create(), *const p = &u, menu = u;
  const double *const array = u.data;
  assert_ok(teff_view_wrap(&u, "tall", u.data, TEFF_LAYOUT_LEFT, 12, 4));
  assert_ok(teff_view_wrap(p, "later", p->data + 8, TEFF_LAYOUT_RIGHT, 10, 4));

  assert_ok(teff_view_wrap(&menu, "other", u.data, TEFF_LAYOUT_RIGHT, 2, 2));
  assert_ok(teff_view_destroy(&menu));
  assert_ok(teff_view_fill(u, 1));
  assert_destroy_frees(&u, array);
}

TEST(a_mirror_cannot_replace_its_owner) {
  teff_view2_f64 u = create();
  const double *const array = u.data;
  assert_error(teff_view_mirror(&u, u), TEFF_ERROR_ARGUMENT,
               "teff_view_mirror: view \"u\" (6 x 8) would lose its array");
  assert_destroy_frees(&u, array);
}

TEST(a_stale_copy_leaves_the_next_array_at_its_address_alone) {
  enum { TRIES = 64 };
  teff_view2_f64 stale[TRIES], parts[TRIES], newer[TRIES];
  for (int n = 0; n < TRIES; n++) {
    stale[n] = newer[n] = create();
    assert_ok(teff_subview(&parts[n], newer[n], teff_range(2, 4), teff_all()));
  }
  for (int n = 0; n < TRIES; n++) assert_ok(teff_view_destroy(&newer[n]));
  for (int n = 0; n < TRIES; n++) newer[n] = create();
  for (int n = 0; n < TRIES; n++) {
    assert_error(teff_view_fill(parts[n], 1), TEFF_ERROR_ARGUMENT, "refers to freed memory");
    assert_error(teff_view_destroy(&stale[n]), TEFF_ERROR_ARGUMENT, "owns no live allocation");
  }
  for (int n = 0; n < TRIES; n++) assert_ok(teff_view_destroy(&newer[n]));
}

TEST(a_view_that_owns_nothing_may_be_pointed_at_another_array) {
  teff_view2_f64 u = create(), v = create(), part;
  assert_ok(teff_subview(&part, u, teff_all(), teff_all()));
  part.data = v.data;
  assert_ok(teff_view_fill(part, 3));
  assert_ok(teff_fence());
  ck_assert(TEFF_AT(v, 5, 7) == 3 && TEFF_AT(u, 5, 7) == 0);
  assert_ok(teff_view_destroy(&u));
  assert_ok(teff_view_destroy(&v));
}
