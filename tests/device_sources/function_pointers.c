/* A function pointer means the same in host code and in kernels. */
#include "items.h"
#include "physics/eos.h"

KNOWN(from_const_table, 7, 49)
LAUNCHER(from_mutable_table)

TEST(a_mutable_table_follows_the_host) {
  ck_assert_double_eq(launch_from_mutable_table()[6], -6);
  current_laws[0] = stiff;
  ck_assert_double_eq(launch_from_mutable_table()[6], 36);
  current_laws[0] = private_eos();
  ck_assert_double_eq(launch_from_mutable_table()[6], 1006);
}

static double local_law(double density) { return density / 4; }

static struct material *new_materials(void) {
  eos *const laws[] = {ideal, stiff, private_eos(), local_law};
  struct material *const materials = TEFF_NEW(struct material, ITEMS, TEFF_MANAGED);
  for (int i = 0; i < ITEMS; i++) materials[i] = (struct material){i, laws[i % 4]};
  return materials;
}

TEFF_KERNEL void press(teff_index i, const struct material *m, double *out) { out[i] = m[i].pressure(m[i].density); }

TEST(a_kernel_calls_what_the_host_stored) {
  struct material *const materials = new_materials();
  double *const out = new_items();
  assert_ok(teff_parallel_for(press, teff_range(0, ITEMS), materials, out));
  assert_ok(teff_fence());
  for (int i = 0; i < ITEMS; i++) ck_assert_double_eq(out[i], ((double[]){2 * i, i * i, i + 1000, i / 4.0})[i % 4]);
  teff_free(materials);
  teff_free(out);
}

TEFF_KERNEL void apply(teff_index i, eos *law, double *out) { out[i] = law ? law((double)i) : -1; }

TEST(a_launch_takes_a_function_pointer) {
  double *const out = new_items();
  assert_ok(teff_parallel_for(apply, teff_range(0, 10), stiff, out));
  assert_ok(teff_parallel_for(apply, teff_range(10, 20), local_law, out));
  assert_ok(teff_parallel_for(apply, teff_range(20, 30), NULL, out));
  assert_ok(teff_fence());
  ck_assert(out[9] == 81 && out[18] == 4.5 && out[20] == -1);
  teff_free(out);
}

TEST(a_function_that_only_the_host_can_run_is_reported) {
  double *const out = new_items();
  assert_ok(teff_parallel_for(apply, teff_range(2, 3), tabulated, out));
  const bool on_cpu = strcmp(teff_backend_name(), "openmp") == 0;
  assert_error(teff_fence(), on_cpu ? TEFF_OK : TEFF_ERROR_KERNEL, "");
  ck_assert_double_eq(out[2], on_cpu ? 10 : 0);
  teff_free(out);
}

TEFF_KERNEL void identify(teff_index i, const struct material *m, double *out) {
  eos *const law = m[i].pressure;
  out[i] = (law == ideal) + 2 * (law == stiff) + 4 * (law == private_eos()) + 8 * (law == local_law);
}

TEST(a_kernel_compares_what_the_host_stored) {
  struct material *const materials = new_materials();
  double *const out = new_items();
  assert_ok(teff_parallel_for(identify, teff_range(0, ITEMS), materials, out));
  assert_ok(teff_fence());
  for (int i = 0; i < ITEMS; i++) ck_assert_double_eq(out[i], 1 << i % 4);
  teff_free(materials);
  teff_free(out);
}

TEFF_KERNEL void choose(teff_index i, struct material *m) { choose_law(&m[i]); }

TEST(the_host_calls_what_a_kernel_stored) {
  struct material *const materials = new_materials();
  assert_ok(teff_parallel_for(choose, teff_range(0, ITEMS), materials));
  assert_ok(teff_fence());
  for (int i = 0; i < ITEMS; i++) {
    ck_assert(materials[i].pressure == (i < 100 ? stiff : private_eos()));
    ck_assert_double_eq(materials[i].pressure(3), i < 100 ? 9 : 1003);
  }
  teff_free(materials);
}
