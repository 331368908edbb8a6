/* Exact sums beside Teff's plain ones: 2^27 terms on a GPU, and 2^24 on a CPU. */
#include "bench.h"

#include <teff/teff.h>

#include <math.h>

enum { TALLIES = 4096, ROW = 256, SHORT = 1000 };

typedef struct {
  teff_index n;
  double *x, *y, *plain_tallies;
  teff_exact_f64 *exact_tallies;
} workload;

TEFF_KERNEL void draw(teff_index i, bool wide, uint64_t seed, double *x) {
  teff_philox4x32_10 rng;
  teff_rng_init(&rng, seed, (uint64_t)i, 0);
  const uint64_t exponent = teff_rng_below(&rng, 2047);
  x[i] =
      wide ? teff_u64_as_f64((teff_rng_u64(&rng) & 0x800FFFFFFFFFFFFFu) | exponent << 52) : teff_rng_normal_f64(&rng);
}

TEFF_KERNEL void plain_term(teff_index i, double *sum, const double *x) { *sum += x[i]; }
TEFF_KERNEL void exact_term(teff_index i, teff_exact_f64 *sum, const double *x) { teff_exact_add(sum, x[i]); }

TEFF_KERNEL void plain_cell(teff_index i, teff_index j, double *sum, const double *x) { *sum += x[i * ROW + j]; }
TEFF_KERNEL void exact_cell(teff_index i, teff_index j, teff_exact_f64 *sum, const double *x) {
  teff_exact_add(sum, x[i * ROW + j]);
}

TEFF_KERNEL void plain_product(teff_index i, double *sum, const double *x, const double *y) { *sum += x[i] * y[i]; }
TEFF_KERNEL void rounded_product(teff_index i, teff_exact_f64 *sum, const double *x, const double *y) {
  teff_exact_add(sum, x[i] * y[i]);
}
TEFF_KERNEL void whole_product(teff_index i, teff_exact_f64 *sum, const double *x, const double *y) {
  const double a = x[i], b = y[i], product = a * b;
  teff_exact_add(sum, product);
  teff_exact_add(sum, fma(a, b, -product));
}

TEFF_KERNEL uint64_t cell_of(double x) { return teff_f64_as_u64(x) / 256 % TALLIES; }
TEFF_KERNEL void plain_score(teff_index i, double *tallies, const double *x) {
  teff_atomic_add(&tallies[cell_of(x[i])], x[i]);
}
TEFF_KERNEL void exact_score(teff_index i, teff_exact_f64 *tallies, const double *x) {
  teff_exact_atomic_add(&tallies[cell_of(x[i])], x[i]);
}

#define JOB(name, launch)                                \
  static void name(void *context) {                      \
    const workload *const w = (const workload *)context; \
    (void)launch;                                        \
  }

static double plain;
static teff_exact_f64 exact;

JOB(plain_sum, teff_parallel_reduce(plain_term, teff_sum_f64, teff_range(0, w->n), &plain, w->x))
JOB(exact_sum, teff_parallel_reduce(exact_term, teff_sum_exact_f64, teff_range(0, w->n), &exact, w->x))
JOB(plain_2d,
    teff_parallel_reduce_2d(plain_cell, teff_sum_f64, teff_range(0, w->n / ROW), teff_range(0, ROW), &plain, w->x))
JOB(exact_2d, teff_parallel_reduce_2d(exact_cell, teff_sum_exact_f64, teff_range(0, w->n / ROW), teff_range(0, ROW),
                                      &exact, w->x))
JOB(plain_dot, teff_parallel_reduce(plain_product, teff_sum_f64, teff_range(0, w->n), &plain, w->x, w->y))
JOB(rounded_dot, teff_parallel_reduce(rounded_product, teff_sum_exact_f64, teff_range(0, w->n), &exact, w->x, w->y))
JOB(whole_dot, teff_parallel_reduce(whole_product, teff_sum_exact_f64, teff_range(0, w->n), &exact, w->x, w->y))
JOB(plain_tally, teff_parallel_for(plain_score, teff_range(0, w->n / 16), w->plain_tallies, w->x))
JOB(exact_tally, teff_parallel_for(exact_score, teff_range(0, w->n / 16), w->exact_tallies, w->x))

static void fill(double *x, teff_index n, bool wide, uint64_t seed) {
  teff_parallel_for(draw, teff_range(0, n), wide, seed, x);
}

int main(int argc, char **argv) {
  bench_start(argc, argv);
  const bool gpu = bench_on_gpu();
  const teff_index n = gpu ? 1 << 27 : 1 << 24;
  workload all = {n, TEFF_NEW(double, n, TEFF_DEVICE), TEFF_NEW(double, n, TEFF_DEVICE),
                  TEFF_NEW(double, TALLIES, TEFF_DEVICE), TEFF_NEW(teff_exact_f64, TALLIES, TEFF_DEVICE)};
  if (!all.x || !all.y || !all.plain_tallies || !all.exact_tallies) return 1;
  workload few = all;
  few.n = SHORT;

  const double bytes = 8.0 * (double)n;
  const bench_row narrow[] = {
      {"sum, normal deviates", "plain sum", exact_sum, plain_sum, bytes, gpu ? 1.3 : 2.5},
      {"sum, 2-D", "plain sum", exact_2d, plain_2d, bytes, 0},
      {"dot, rounded products", "plain dot", rounded_dot, plain_dot, 2 * bytes, 0},
      {"dot, whole products", "plain dot", whole_dot, plain_dot, 2 * bytes, 0},
      {"4096 tallies", "teff_atomic_add", exact_tally, plain_tally, 0, 0},
  };
  const bench_row brief = {"sum, 1000 terms", "plain sum", exact_sum, plain_sum, 0, 0};
  const bench_row wide = {"sum, every exponent", "plain sum", exact_sum, plain_sum, bytes, gpu ? 1.3 : 5};

  fill(all.x, n, false, 1);
  fill(all.y, n, false, 2);
  for (size_t row = 0; row < sizeof narrow / sizeof *narrow; row++) bench_run(narrow[row], &all);
  bench_run(brief, &few);
  fill(all.x, n, true, 3);
  bench_run(wide, &all);

  teff_free(all.x);
  teff_free(all.y);
  teff_free(all.plain_tallies);
  teff_free(all.exact_tallies);
  return 0;
}
