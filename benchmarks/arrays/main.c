/* Boxes of several dimensions, and reductions into arrays and over segments, beside Kokkos and CUB. */
#include "jobs.h"

#include <teff/teff.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_NUMBERS = 1 << 26 };

static double *results_of(bench_job job, problem *p, teff_index count) {
  double *const copy = TEFF_NEW_UNINIT(double, count, TEFF_HOST);
  teff_fill(p->out, 0.0, count);
  teff_fence();
  job(p);
  teff_fence();
  teff_copy(copy, p->out, (size_t)count * sizeof *copy);
  return copy;
}

bench_job at_its_best(bench_job job, int *way, int count, bench_job model, problem *p, teff_index results) {
  int best = 0;
  double least = 0;
  for (*way = 0; job && *way < count; ++*way) {
    const double seconds = bench_time(job, NULL, p);
    if (getenv("BENCH_SHAPES")) fprintf(stderr, "way %d: %.1f us\n", *way, 1e6 * seconds);
    if (*way == 0 || seconds < least) best = *way, least = seconds;
  }
  *way = best;
  if (!job) return NULL;
  double *const expected = results_of(model, p, results), *const found = results_of(job, p, results);
  bench_require(memcmp((const char *)expected, (const char *)found, (size_t)results * sizeof *found) == 0,
                "way %d gives other results", best);
  teff_free(expected);
  teff_free(found);
  return job;
}

int main(int argc, char **argv) {
  bench_start(argc, argv);
  double *const in = TEFF_NEW(double, MOST_NUMBERS, TEFF_DEVICE);
  double *const numbers = TEFF_NEW_UNINIT(double, MOST_NUMBERS, TEFF_HOST);
  /* Small integers, whose sums are the same in any order. */
  for (uint32_t n = 0; n < MOST_NUMBERS; n++) numbers[n] = (double)(n * 2654435761u >> 12);
  teff_copy(in, numbers, MOST_NUMBERS * sizeof *in);
  teff_free(numbers);
  const problem p = {.in = in, .out = TEFF_NEW(double, MOST_NUMBERS, TEFF_DEVICE)};
  WITH_KOKKOS(kokkos_start());
  run_boxes(p);
  run_reductions(p);
  WITH_KOKKOS(kokkos_stop());
  teff_free(in);
  teff_free(p.out);
  return 0;
}
