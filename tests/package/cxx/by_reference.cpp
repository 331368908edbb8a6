// Must not compile: a GPU would read the host's memory.
#include <teff/teff.h>

TEFF_KERNEL void scale(teff_index i, double *x, const double &factor) { x[i] *= factor; }

teff_status launch(double *x) { return teff_parallel_for(scale, teff_range(0, 1), x, 2.0); }
