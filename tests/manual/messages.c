/* Makes the mistakes whose messages the manual shows. pages/outputs.py compares them. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <teff/teff.h>

TEFF_KERNEL void relax(teff_index j, teff_index i) { (void)j, (void)i; }
TEFF_KERNEL void reverse_row(teff_team team) { (void)team; }

TEFF_KERNEL void update_cell(teff_index i, const double *rho) {
  if (rho[i] < 0) teff_kernel_fail("negative density", rho[i]);
}

TEFF_KERNEL void emit(teff_index i, double *mean) {
  teff_philox4x32_10 g;
  teff_rng_init(&g, 42, i, 0);
  mean[i] = (double)teff_rng_poisson(&g, mean[i]);
}

static void in_launches(void) {
  double *const x = TEFF_NEW(double, 1, TEFF_DEVICE);
  teff_fill(x, -0.25, 1);
  teff_parallel_for_2d(relax, teff_range(100, 95), teff_range(0, 1));
  teff_parallel_teams(reverse_row, teff_with_vector_length(teff_range(0, 1), 64));
  teff_parallel_for(update_cell, teff_range(0, 1), x);
  teff_fence();
  teff_parallel_for(emit, teff_range(0, 1), x);
  teff_fence();
  teff_free(x);
}

static void in_views(void) {
  teff_view2_f64 u, v;
  teff_view_create(&v, "v", TEFF_DEVICE, TEFF_LAYOUT_RIGHT, (teff_index)1 << 32, (teff_index)1 << 32);
  teff_view_create(&u, "u", TEFF_DEVICE, TEFF_LAYOUT_RIGHT, 4, 5);
  teff_view_wrap(&v, "v", u.data + 1, TEFF_LAYOUT_RIGHT, 4, 5);
  teff_subview(&v, u, teff_all(), teff_range(2, 6));
  teff_view_create(&v, "v", TEFF_DEVICE, TEFF_LAYOUT_RIGHT, 5, 4);
  teff_deep_copy(u, v);
  const teff_view2_f64 stale = u;
  teff_view_destroy(&u);
  teff_view_destroy(&v);
  teff_view_fill(stale, 0.0);
}

TEFF_KERNEL void shift(teff_index j, teff_index i, teff_view2_f64 u) { TEFF_AT(u, j, i) = TEFF_AT(u, j, i + 1); }
TEFF_KERNEL void count_up(teff_index i, double *x) { x[i] = (double)i; }

/* These two are for the checked build, which ends the process at the last mistake of each. */
static int in_an_index(void) {
  teff_view2_f64 u;
  if (teff_view_create(&u, "u", TEFF_DEVICE, TEFF_LAYOUT_RIGHT, 5, 10)) return 1;
  return teff_parallel_for_2d(shift, teff_range(0, 1), teff_range(9, 10), u);
}

static int in_memory(void) {
  teff_view1_f64 u;
  double local[100], *const x = TEFF_NEW(double, 100, TEFF_DEVICE);
  if (teff_view_create(&u, "u", TEFF_DEVICE, TEFF_LAYOUT_RIGHT, 100)) return 1;
  teff_parallel_for(count_up, teff_range(0, 100), local);
  teff_parallel_for(count_up, teff_range(0, 101), u.data);
  teff_fence();
  return x[10] != 0;
}

static void die(teff_status status, const char *message, void *context) {
  fprintf(stderr, "%s: %s\n", (const char *)context, message);
  exit(status);
}

int main(int argc, char **argv) {
  teff_set_error_handler(teff_return_on_error, NULL);
  if (teff_fence()) return 0;
  if (argc > 1) return strcmp(argv[1], "index") == 0 ? in_an_index() : in_memory();
  in_launches();
  in_views();
  teff_set_error_handler(die, (void *)"solver");
  teff_init(-2);
}
