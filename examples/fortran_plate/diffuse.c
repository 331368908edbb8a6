/* The part of a Fortran program that runs on the device. Its views have Fortran's layout, so that u(i, j) there is
   TEFF_AT(u, i - 1, j - 1) here. */
#include <teff/teff.h>

TEFF_VIEW_TYPE(fixed_field, const double, 2);

teff_status diffuse(teff_index nx, teff_index ny, double *temperature, const double *rate, int steps);

/* The launch's last index runs fastest, so it is i, whose elements are adjacent. */
TEFF_KERNEL void relax(teff_index j, teff_index i, teff_view2_f64 next, teff_view2_f64 u, teff_view2_f64 rate) {
  const double around = (TEFF_AT(u, i - 1, j) + TEFF_AT(u, i + 1, j)) + (TEFF_AT(u, i, j - 1) + TEFF_AT(u, i, j + 1));
  TEFF_AT(next, i, j) = TEFF_AT(u, i, j) + TEFF_AT(rate, i, j) * (around - 4 * TEFF_AT(u, i, j));
}

teff_status diffuse(teff_index nx, teff_index ny, double *temperature, const double *rate, int steps) {
  teff_view2_f64 host_u, u[2] = {{0}, {0}}, device_rate = {0};
  fixed_field host_rate;
  teff_status status = teff_view_wrap(&host_u, "temperature", temperature, TEFF_LAYOUT_LEFT, nx, ny);
  if (!status) status = teff_view_wrap(&host_rate, "rate", rate, TEFF_LAYOUT_LEFT, nx, ny);
  if (!status) status = teff_view_create(&device_rate, "device rate", TEFF_DEVICE, TEFF_LAYOUT_LEFT, nx, ny);
  if (!status) status = teff_deep_copy(device_rate, host_rate);
  for (int k = 0; k < 2 && !status; k++) { /* both need the edges, which stay as they are */
    status = teff_view_create(&u[k], "device temperature", TEFF_DEVICE, TEFF_LAYOUT_LEFT, nx, ny);
    if (!status) status = teff_deep_copy(u[k], host_u);
  }
  for (int step = 0; step < steps && !status; step++)
    status = teff_parallel_for_2d(relax, teff_range(1, ny - 1), teff_range(1, nx - 1), u[1 - step % 2], u[step % 2],
                                  device_rate);
  if (!status) status = teff_deep_copy(host_u, u[steps % 2]);
  teff_view_destroy(&u[0]);
  teff_view_destroy(&u[1]);
  teff_view_destroy(&device_rate);
  return status;
}
