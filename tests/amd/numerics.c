/* The maths and the generators' transforms, for machine_code.py. It is built with no_fma.h, and never run. */
#include "no_fma.h"

#include <teff/teff.h>

#include <math.h>

#define MATHS(f, a, b)                                                                                         \
  (exp##f(a) + expm1##f(b) + log##f(a) + log1p##f(b) + pow##f(a, b) + sin##f(a) + tan##f(b) + atan2##f(a, b) + \
   asin##f(a) + tanh##f(b) + acosh##f(a) + cbrt##f(b) + hypot##f(a, b) + erfc##f(a) + lgamma##f(b))

TEFF_KERNEL void probe_maths(teff_index i, double *x, float *y) {
  x[i] = MATHS(, x[i], x[i + 1]);
  y[i] = MATHS(f, y[i], y[i + 1]);
}

/* Every bulk generator's kernel makes its values by this one function. */
TEFF_KERNEL void probe_generator(teff_index i, fill_kind kind, fill_parameters parameters, teff_impl_outputs *raw,
                                 unit *out) {
  out[3 * i] = make_unit(TEFF_PHILOX4X32_10, kind, &parameters, raw[i]);
  out[3 * i + 1] = make_unit(TEFF_MRG32K3A_CURAND, kind, &parameters, raw[i]);
  out[3 * i + 2] = make_unit(TEFF_SOBOL64, kind, &parameters, raw[i]);
}

void launch_numerics(teff_range1 range, void *data, fill_kind kind, const fill_parameters *parameters) {
  teff_parallel_for(probe_maths, range, (double *)data, (float *)data);
  teff_parallel_for(probe_generator, range, kind, *parameters, (teff_impl_outputs *)data, (unit *)data);
}
