/* The kernels at -O0, where a compiler does just what each line says. */
#include <teff/traits.h>

#include <math.h>

#define PLAIN(name) teff_##name
static inline double teff_fmax(double x, double y) { return x == y && signbit(x) ? y : x == y ? x : fmax(x, y); }
static inline double teff_fmin(double x, double y) { return -teff_fmax(-x, -y); }
static inline float teff_fmaxf(float x, float y) { return (float)teff_fmax(x, y); }
static inline float teff_fminf(float x, float y) { return (float)teff_fmin(x, y); }

#include "kernels.h"

#define ADDRESS(name) name,

void run_unoptimised(int kernel, PARAMETERS) {
  static void (*const kernels[])(teff_index, PARAMETERS) = {KERNELS(ADDRESS)};
  for (teff_index i = 0; i < ITEMS; i++) kernels[kernel](i, ARGUMENTS);
}
