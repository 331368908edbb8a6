/* Draws in kernels, beside cuRAND's device API with the same engine where the backend has it. */
#include "bench.h"
#include "optional_peers.h"
#include "peers.h"

#include <teff/teff.h>

static teff_pool xorwow_pool, mrg_pool;
static teff_discrete table;

TEFF_KERNEL float total2_f32(teff_f32x2 v) { return v.x + v.y; }
TEFF_KERNEL float total4_f32(teff_f32x4 v) { return (v.x + v.y) + (v.z + v.w); }
TEFF_KERNEL double total2_f64(teff_f64x2 v) { return v.x + v.y; }

/* Defines the job `name`, whose items each add up VALUES values, `width` at a time. */
#define JOB(name, engine, pool, open, close, T, width, draw)                                        \
  TEFF_KERNEL void name##_item(teff_index i, workload work, teff_pool streams, teff_discrete law) { \
    (void)streams, (void)law;                                                                       \
    engine g;                                                                                       \
    open;                                                                                           \
    T sum = 0;                                                                                      \
    for (int k = 0; k < VALUES; k += width) sum += (T)(draw);                                       \
    close;                                                                                          \
    work.sums[i] = (double)sum;                                                                     \
  }                                                                                                 \
  static void name(void *context) {                                                                 \
    const workload work = *(workload *)context;                                                     \
    teff_parallel_for(name##_item, teff_range(0, work.items), work, pool, table);                   \
  }

#define PHILOX_JOB(name, ...) \
  JOB(name, teff_philox4x32_10, xorwow_pool, teff_rng_init(&g, SEED, (uint64_t)i, 0), (void)0, __VA_ARGS__)
#define POOL_JOB(name, engine, pool, ...) \
  JOB(name, engine, pool, teff_pool_get(streams, i, &g), teff_pool_put(streams, i, &g), __VA_ARGS__)

PHILOX_JOB(philox_normal_f32, float, 1, teff_rng_normal_f32(&g))
PHILOX_JOB(philox_normal2_f32, float, 2, total2_f32(teff_rng_normal2_f32(&g)))
PHILOX_JOB(philox_normal4_f32, float, 4, total4_f32(teff_rng_normal4_f32(&g)))
PHILOX_JOB(philox_normal_f64, double, 1, teff_rng_normal_f64(&g))
PHILOX_JOB(philox_normal2_f64, double, 2, total2_f64(teff_rng_normal2_f64(&g)))
PHILOX_JOB(philox_poisson, uint32_t, 1, teff_rng_poisson(&g, work.mean))
PHILOX_JOB(philox_exponential, double, 1, teff_rng_exponential_f64(&g, work.mean))
PHILOX_JOB(philox_gamma, double, 1, teff_rng_gamma_f64(&g, work.mean, 1))
PHILOX_JOB(philox_binomial, uint32_t, 1, teff_rng_binomial(&g, 1000, work.mean / 1000))
PHILOX_JOB(philox_below, uint32_t, 1, teff_rng_below(&g, work.items - 1))
PHILOX_JOB(philox_discrete, uint32_t, 1, teff_rng_discrete(&g, law))
POOL_JOB(xorwow_normal2_f32, teff_xorwow, xorwow_pool, float, 2, total2_f32(teff_rng_normal2_f32(&g)))
POOL_JOB(xorwow_normal2_f64, teff_xorwow, xorwow_pool, double, 2, total2_f64(teff_rng_normal2_f64(&g)))
POOL_JOB(mrg_normal2_f32, teff_mrg32k3a, mrg_pool, float, 2, total2_f32(teff_rng_normal2_f32(&g)))
POOL_JOB(mrg_normal2_f64, teff_mrg32k3a, mrg_pool, double, 2, total2_f64(teff_rng_normal2_f64(&g)))

static const struct {
  const char *name;
  bench_job teff, peer;
  double target, mean;
} rows[] = {
    {"philox normal2_f64", philox_normal2_f64, IN_CUDA(curand_philox_normal2_f64), 1.1, 0},
    {"philox normal2_f32", philox_normal2_f32, IN_CUDA(curand_philox_normal2_f32), 1.5, 0},
    {"philox normal4_f32", philox_normal4_f32, IN_CUDA(curand_philox_normal4_f32), 0, 0},
    {"philox normal_f64", philox_normal_f64, IN_CUDA(curand_philox_normal_f64), 0, 0},
    {"philox normal_f32", philox_normal_f32, IN_CUDA(curand_philox_normal_f32), 0, 0},
    {"xorwow normal2_f64", xorwow_normal2_f64, IN_CUDA(curand_xorwow_normal2_f64), 1.1, 0},
    {"xorwow normal2_f32", xorwow_normal2_f32, IN_CUDA(curand_xorwow_normal2_f32), 1.5, 0},
    {"mrg32k3a normal2_f64", mrg_normal2_f64, IN_CUDA(curand_mrg_normal2_f64), 1.1, 0},
    {"mrg32k3a normal2_f32", mrg_normal2_f32, IN_CUDA(curand_mrg_normal2_f32), 1.5, 0},
    {"philox poisson 4", philox_poisson, IN_CUDA(curand_philox_poisson), 0, 4},
    {"philox poisson 20", philox_poisson, IN_CUDA(curand_philox_poisson), 0, 20},
    {"philox poisson 1000", philox_poisson, IN_CUDA(curand_philox_poisson), 0, 1000},
    {"philox binomial 1000, 0.3", philox_binomial, NULL, 0, 300},
    {"philox discrete, Poisson 20", philox_discrete, NULL, 0, 0},
    {"philox below", philox_below, NULL, 0, 0},
    {"philox exponential_f64", philox_exponential, NULL, 0, 1},
    {"philox gamma_f64 2.5", philox_gamma, NULL, 0, 2.5},
};

int main(int argc, char **argv) {
  bench_start(argc, argv);
  const teff_index items = bench_on_gpu() ? 1 << 20 : 1 << 12;
  workload work = {items, TEFF_NEW(double, items, TEFF_DEVICE), 0};
  teff_pool_create(&xorwow_pool, TEFF_XORWOW, SEED, teff_range(0, items));
  teff_pool_create(&mrg_pool, TEFF_MRG32K3A, SEED, teff_range(0, items));
  teff_discrete_create_poisson(&table, 20);
  WITH_CUDA(curand_start(items));
  for (size_t r = 0; r < sizeof rows / sizeof *rows; r++) {
    const bench_row row = {rows[r].name, "cuRAND", rows[r].teff, rows[r].peer, 0, rows[r].target};
    work.mean = rows[r].mean;
    bench_run(row, &work);
  }
  WITH_CUDA(curand_stop());
  teff_discrete_destroy(&table);
  teff_pool_destroy(&mrg_pool);
  teff_pool_destroy(&xorwow_pool);
  teff_free(work.sums);
  return 0;
}
