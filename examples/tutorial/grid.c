#include <stdio.h>
#include <teff/teff.h>

TEFF_KERNEL void relax(teff_index j, teff_index i, teff_view2_f64 out, teff_view2_f64 u) {
  TEFF_AT(out, j, i) = (TEFF_AT(u, j - 1, i) + TEFF_AT(u, j + 1, i) + TEFF_AT(u, j, i - 1) + TEFF_AT(u, j, i + 1)) / 4;
}

int main(void) {
  const teff_index n = 21;
  teff_view2_f64 u[2], host;
  for (int k = 0; k < 2; k++) {
    teff_view1_f64 top;
    teff_view_create(&u[k], "u", TEFF_DEVICE, TEFF_LAYOUT_RIGHT, n, n);
    teff_subview(&top, u[k], teff_one(0), teff_all());
    teff_view_fill(top, 100.0);
  }

  const teff_range1 inside = teff_range(1, n - 1);
  for (int t = 0; t < 1000; t++) teff_parallel_for_2d(relax, inside, inside, u[(t + 1) % 2], u[t % 2]);

  teff_view_mirror(&host, u[0]);
  teff_deep_copy(host, u[0]);
  printf("centre %.3f\n", TEFF_AT(host, n / 2, n / 2));
  teff_view_destroy(&host);
  for (int k = 0; k < 2; k++) teff_view_destroy(&u[k]);
}
