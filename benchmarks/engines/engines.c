/* Loops of uniforms from a pool, and creating pools, beside cuRAND's device API where there is one. */
#include "bench.h"
#include "job.h"
#include "optional_peers.h"
#include "pool_storage.h"

#include <teff/teff.h>

#include <stdio.h>
#include <stdlib.h>

TEFF_KERNEL float add_four(teff_f32x4 u) { return u.x + u.y + u.z + u.w; }
TEFF_KERNEL double add_two(teff_f64x2 u) { return u.x + u.y; }

/* Defines a kernel, and the job `name` that launches it. `draw` gives the sum of `width` uniforms. */
#define DEFINE_LOOP(name, engine, real, width, draw)                                       \
  TEFF_KERNEL void name##_kernel(teff_index i, teff_pool pool, int draws, double *sums) {  \
    engine g;                                                                              \
    const bool shared = teff_impl_rng_is_quasi(TEFF_IMPL_RNG(&g));                         \
    teff_pool_get(pool, shared ? i / ITEMS_PER_DIMENSION : i, &g);                         \
    if (shared) teff_rng_skip(&g, (uint64_t)(i % ITEMS_PER_DIMENSION * draws));            \
    real sum = 0;                                                                          \
    for (int n = 0; n < draws; n += (width)) sum += (draw);                                \
    sums[i] = sum;                                                                         \
    if (!shared) teff_pool_put(pool, i, &g);                                               \
  }                                                                                        \
  static void name(void *context) {                                                        \
    const job *j = (const job *)context;                                                   \
    teff_parallel_for(name##_kernel, teff_range(0, j->items), j->pool, j->draws, j->sums); \
  }

#define DEFINE_SINGLE_F32(name, T) DEFINE_LOOP(name, T, float, 1, teff_rng_uniform_f32(&g))
#define DEFINE_SINGLE_F64(name, T) DEFINE_LOOP(name, T, double, 1, teff_rng_uniform_f64(&g))
#define DEFINE_FOUR_F32(name, T) DEFINE_LOOP(name, T, float, 4, add_four(teff_rng_uniform4_f32(&g)))
#define DEFINE_TWO_F64(name, T) DEFINE_LOOP(name, T, double, 2, add_two(teff_rng_uniform2_f64(&g)))

#define LOOPS(X)                                                                          \
  X(teff_philox4x32_10_curand, TEFF_PHILOX4X32_10_CURAND, SINGLE_F32, IN_CUDA(peer_draw)) \
  X(teff_philox4x32_10_curand, TEFF_PHILOX4X32_10_CURAND, SINGLE_F64, IN_CUDA(peer_draw)) \
  X(teff_philox4x32_10, TEFF_PHILOX4X32_10, FOUR_F32, IN_CUDA(peer_draw))                 \
  X(teff_philox4x32_10, TEFF_PHILOX4X32_10, TWO_F64, IN_CUDA(peer_draw))                  \
  X(teff_xorwow_curand, TEFF_XORWOW_CURAND, SINGLE_F32, IN_CUDA(peer_draw))               \
  X(teff_xorwow_curand, TEFF_XORWOW_CURAND, SINGLE_F64, IN_CUDA(peer_draw))               \
  X(teff_mrg32k3a_curand, TEFF_MRG32K3A_CURAND, SINGLE_F32, IN_CUDA(peer_draw))           \
  X(teff_mrg32k3a_curand, TEFF_MRG32K3A_CURAND, SINGLE_F64, IN_CUDA(peer_draw))           \
  X(teff_sobol32_curand, TEFF_SOBOL32_CURAND, SINGLE_F32, IN_CUDA(peer_draw))             \
  X(teff_sobol64_curand, TEFF_SOBOL64_CURAND, SINGLE_F64, IN_CUDA(peer_draw))             \
  X(teff_philox4x32_10, TEFF_PHILOX4X32_10, SINGLE_F64, NULL)                             \
  X(teff_threefry4x32_20, TEFF_THREEFRY4X32_20, SINGLE_F32, NULL)                         \
  X(teff_threefry4x64_20, TEFF_THREEFRY4X64_20, SINGLE_F64, NULL)                         \
  X(teff_mrg31k3p, TEFF_MRG31K3P, SINGLE_F32, NULL)                                       \
  X(teff_lfsr113, TEFF_LFSR113, SINGLE_F32, NULL)                                         \
  X(teff_ranlux24, TEFF_RANLUX24, SINGLE_F32, NULL)                                       \
  X(teff_ranluxcl, TEFF_RANLUXCL, SINGLE_F32, NULL)                                       \
  X(teff_mtgp32, TEFF_MTGP32, SINGLE_F32, NULL)                                           \
  X(teff_xorshift64, TEFF_XORSHIFT64, SINGLE_F64, NULL)                                   \
  X(teff_xorshift1024, TEFF_XORSHIFT1024, SINGLE_F64, NULL)                               \
  X(teff_mt19937, TEFF_MT19937, SINGLE_F32, NULL)                                         \
  X(teff_mt19937_64, TEFF_MT19937_64, SINGLE_F64, NULL)

#define DEFINE(T, id, kind, peer) DEFINE_##kind(T##_##kind, T)
#define ROW(T, id, kind, peer) {id, kind, T##_##kind, peer},

LOOPS(DEFINE)

static const struct {
  teff_engine engine;
  draw_kind kind;
  bench_job teff, peer;
} loops[] = {LOOPS(ROW)};

static void create(job *j) {
  const teff_index streams = teff_impl_is_quasi(j->engine) ? j->items / ITEMS_PER_DIMENSION : j->items;
  teff_pool_create(&j->pool, j->engine, SEED, teff_range(0, streams));
}

static void create_and_destroy(void *context) {
  job j = *(job *)context;
  create(&j);
  teff_pool_destroy(&j.pool);
}

static void start(void *context) { teff_impl_pool_launch_start(((job *)context)->pool, 0, NULL); }

static void run(job j, const char *what, bench_job teff, const char *peer_name, bench_job peer, double target) {
  static const bench_job peer_setup[] = {IN_CUDA(peer_create), IN_CUDA(peer_destroy)};
  char name[80];
  snprintf(name, sizeof name, "%s %s", teff_engine_name(j.engine), what);
  create(&j);
  if (peer) peer_setup[0](&j);
  const bench_row row = {name, peer ? peer_name : NULL, teff, peer, 0, peer ? target : 0};
  bench_run(row, &j);
  if (peer) peer_setup[1](&j);
  teff_pool_destroy(&j.pool);
}

int main(int argc, char **argv) {
  bench_start(argc, argv);
  job j;
  memset(&j, 0, sizeof j);
  const teff_index items = bench_on_gpu() ? 1 << 20 : 1 << 12;
  j.sums = TEFF_NEW(double, items, TEFF_DEVICE);
  if (!j.sums) return EXIT_FAILURE;
  j.draws = 1024;

  static const char *const kinds[] = {"f32", "f64", "f32 x4", "f64 x2"};
  for (size_t n = 0; n < sizeof loops / sizeof *loops; ++n) {
    j.engine = loops[n].engine;
    j.kind = loops[n].kind;
    j.items = j.engine == TEFF_MTGP32 ? TEFF_MTGP32_PARAMETER_SETS : items;
    run(j, kinds[j.kind], loops[n].teff, "cuRAND", loops[n].peer, 1.05);
  }

  j.items = 1 << 20;
  for (int n = 0; n < 2; ++n) {
    j.engine = n ? TEFF_MRG32K3A_CURAND : TEFF_XORWOW_CURAND;
    run(j, "start", start, "curand_init", IN_CUDA(peer_start), 0.25);
    run(j, "create, destroy", create_and_destroy, "malloc, curand_init, free", IN_CUDA(peer_create_and_destroy), 0.25);
  }
  return teff_free(j.sums) ? EXIT_FAILURE : EXIT_SUCCESS;
}
