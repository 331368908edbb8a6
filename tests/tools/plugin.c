/* A plugin. Each name that it gives Teff goes with it when it is unloaded. */
#include <teff/teff.h>

TEFF_KERNEL void plugged_in(teff_index i, teff_view1_f64 x) { TEFF_AT(x, i) = 1; }

void work(void);
void work(void) {
  teff_view1_f64 x;
  teff_region_push("plugin's region");
  teff_view_create(&x, "plugin's view", TEFF_DEVICE, TEFF_LAYOUT_RIGHT, 10);
  teff_parallel_for(plugged_in, teff_range(0, 10), x);
  (void)TEFF_NEW(double, 3, TEFF_DEVICE);
  teff_region_pop();
}

void start(void);
void start(void) { teff_init(0); }

void stop(void);
void stop(void) { teff_finalize(); }
