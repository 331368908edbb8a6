/* A small helper in a device source, over the same in a header. */
#include "bench.h"
#include "jobs.h"

#include <teff/teff.h>

#include <stdio.h>

static bool sums_agree(gas *g) {
  reduce_in_header(g);
  const double expected = g->speeds;
  reduce_in_source(g);
  return g->speeds == expected;
}

int main(int argc, char **argv) {
  bench_start(argc, argv);
  /* A CPU's arrays fit in its caches, where waiting for memory cannot hide a call. */
  const teff_index n = bench_on_gpu() ? 1 << 25 : 1 << 18;
  gas g = {n, TEFF_NEW(double, n, TEFF_DEVICE), TEFF_NEW(double, n, TEFF_DEVICE), TEFF_NEW(double, n, TEFF_DEVICE), 0};
  teff_fill(g.density, 1.25, n);
  teff_fill(g.energy, 2.5, n);
  const bool agree = sums_agree(&g);
  if (!agree) fputs("the device source and the header give different sums\n", stderr);

  const bench_row loop = {"helper in a loop", "in a header", loop_in_source, loop_in_header, 24 * (double)n, 1.05};
  bench_run(loop, &g);
  const bench_row sum = {"helper in a reduction", "in a header", reduce_in_source, reduce_in_header, 0, 1.05};
  bench_run(sum, &g);

  teff_free(g.density);
  teff_free(g.energy);
  teff_free(g.pressure);
  return !agree;
}
