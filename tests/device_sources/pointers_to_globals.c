/* A pointer to a global may lie anywhere: on the heap, or in a struct among the arguments. */
#include "items.h"
#include "physics/materials.h"

static struct zone *zones;

static void fill_zones(void) {
  zones = TEFF_NEW(struct zone, ITEMS, TEFF_MANAGED);
  for (int i = 0; i < ITEMS; i++) fill_zone(&zones[i], i);
}

static void free_zones(void) { teff_free(zones); }

static double density(int i) { return zone_density(&zones[i]); }
static double place(int i) { return zone_place(&zones[i]); }
static double weight(int i) { return zone_weight(&zones[i]); }
static double letters(int i) { return zone_letters(&zones[i]); }

LAUNCHER(density)
KNOWN(place, 1, 11)
KNOWN(weight, 2, 1100)
KNOWN(letters, 1, 55)

TEST(a_kernel_follows_them) {
  ck_assert_double_eq(launch_density()[1], 8);
  materials[1].density = 7.5;
  ck_assert_double_eq(launch_density()[1], 7.5);
}

TEFF_KERNEL void melt_kernel(teff_index i, struct zone *all) { melt(&all[i]); }

TEST(a_kernel_writes_through_them_and_stores_them) {
  assert_ok(teff_parallel_for(melt_kernel, teff_range(0, 101), zones));
  assert_ok(teff_fence());
  ck_assert_int_eq(materials[0].uses, 51);
  ck_assert_int_eq(materials[1].uses, 50);
  ck_assert_ptr_eq(zones[100].material, &materials[2]);
  ck_assert_str_eq(zones[100].state, "molten");
  ck_assert_double_eq(launch_letters()[100], 46);
  ck_assert_double_eq(launch_place()[100], 2);
}

TEFF_KERNEL void reset(teff_index i, struct zone *all, struct zone odd) {
  if (i % 2)
    all[i] = odd;
  else
    clear(&all[i]);
}

TEST(a_kernel_copies_structs_that_hold_them) {
  const struct zone odd = {&materials[2], NULL, NULL, "odd"};
  assert_ok(teff_parallel_for(reset, teff_range(0, ITEMS), zones, odd));
  assert_ok(teff_fence());
  ck_assert_ptr_eq(zones[0].material, &materials[0]);
  ck_assert_ptr_eq(zones[1].material, &materials[2]);
  ck_assert_ptr_eq(zones[1].state, odd.state);
  ck_assert_double_eq(launch_letters()[0], 34);
}

static float xs[ITEMS], ys[ITEMS];

struct columns {
  char tag;
  float *of[2];
};

TEFF_KERNEL void twice(teff_index i, struct columns columns) { columns.of[1][i] = 2 * columns.of[0][i]; }

TEST(a_struct_among_the_arguments_holds_them) {
  for (int i = 0; i < ITEMS; i++) xs[i] = (float)i;
  const struct columns columns = {0, {xs, ys}};
  assert_ok(teff_parallel_for(twice, teff_range(0, ITEMS), columns));
  assert_ok(teff_fence());
  for (int i = 0; i < ITEMS; i++) ck_assert_float_eq(ys[i], 2 * (float)i);
}

void prepare_suite(TCase *tests) { tcase_add_checked_fixture(tests, fill_zones, free_zones); }
