/* The maths of device sources has the same bits in host code, in kernels and on every backend. */
#include "physics/maths.h"
#include "items.h"
#include "physics/old_maths.h"
#include "physics/spectra.h"

#include <complex.h>

PINNED(real_functions, 0x55F70256FEA69330u)
KNOWN(uncontracted, 1, 0)
PINNED(type_generic, 0x989B96E399B394BAu)
KNOWN(own_names, 9, 4.75)
KNOWN(gaussian_integers, 5, 7026)
PINNED(complex_products, 0x426F7910E473A0E9u)
PINNED(complex_operators, 0xD106C26F5C6ACC82u)
PINNED(complex_constants, 0x3026D297D62FAFE4u)
PINNED(every_complex_function, 0xF95A4148E762821Du)
PINNED(complex_function_pointers, 0xF13DD3C36480B05Du)
LAUNCHER(complex_quotients)
LAUNCHER(complex_functions)

TEST(complex_quotients_test) { ck_assert_double_eq_tol(launch_complex_quotients()[7], -0.17787843, 1e-6); }

TEST(complex_functions_test) { ck_assert_double_eq_tol(launch_complex_functions()[70], 1.4889645523796595, 1e-14); }

TEFF_KERNEL void in_parallel(teff_index i, double complex z, float complex w, double complex *out) {
  out[i] = impedance(z, w) + (double)i;
}

TEST(a_launch_takes_complex_arguments) {
  double complex *const out = TEFF_NEW(double complex, ITEMS, TEFF_MANAGED);
  assert_ok(teff_parallel_for(in_parallel, teff_range(0, ITEMS), 3 + 4 * I, 5 - 4 * I, out));
  assert_ok(teff_fence());
  for (int i = 0; i < ITEMS; i++) ck_assert(out[i] == 31 / 8.0 + i + I);
  teff_free(out);
}

TEST(vector_loops_keep_the_bits) {
  double x[ITEMS], y[ITEMS];
  float u[ITEMS], v[ITEMS];
  for (int i = 0; i < ITEMS; i++) u[i] = (float)(x[i] = 0.01 + i / 97.0);
  spectrum(ITEMS, x, y);
  spectrumf(ITEMS, u, v);
  for (int i = 0; i < ITEMS; i++) {
    ck_assert(y[i] == teff_exp(x[i]) + teff_log(x[i]) * teff_pow(x[i], 1.7) + x[i] * x[i]);
    ck_assert(v[i] == teff_expf(u[i]) + teff_logf(u[i]) * teff_powf(u[i], 1.7f) + u[i] * u[i]);
  }
}
