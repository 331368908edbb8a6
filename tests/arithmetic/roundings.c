/* Each operation that a GPU's compiler might fuse or approximate. roundings.py reads the PTX. */
#include <teff/teff.h>

#include <math.h>

TEFF_KERNEL void operate(teff_index i, float *f, double *d) {
  f += 4 * i, d += 4 * i;
  f[0] = f[0] * f[1] + f[2], f[1] = f[2] / f[3], f[2] = sqrtf(f[2]), f[3] = 1 / sqrtf(f[3]);
  d[0] = d[0] * d[1] + d[2], d[1] = d[2] / d[3], d[2] = sqrt(d[2]), d[3] = 1 / sqrt(d[3]);
}

teff_status launch(teff_index count, float *f, double *d) {
  return teff_parallel_for(operate, teff_range(0, count), f, d);
}
