/* Loops, reductions and scans beside hand-written OpenMP, or hand-written CUDA and CUB. */
#include "bench.h"
#include "peers.h"

#include <teff/teff.h>

#include <stdlib.h>
#include <time.h>

#ifdef TEFF_BACKEND_OPENMP
#define PEER(job) job
#define GPU_PEER(job) NULL
#elif defined(BENCH_CUDA)
#define PEER(job) job
#define GPU_PEER(job) job
#else
#define PEER(job) NULL
#define GPU_PEER(job) NULL
#endif

TEFF_FUNCTION void no_moments(moments *m) { m->xx = m->xy = m->yy = 0; }
TEFF_FUNCTION void add_moments(moments *into, const moments *later) {
  into->xx += later->xx;
  into->xy += later->xy;
  into->yy += later->yy;
}
TEFF_REDUCER(sum_moments, moments, no_moments, add_moments);

TEFF_KERNEL void set_up(teff_index i, double *b, double *c) {
  b[i] = (double)(i * 7919 % 1000003) * 1e-3 - 500;
  c[i] = 1 / (double)(1 + i % 977);
}

TEFF_KERNEL void triad(teff_index i, double *restrict a, const double *restrict b, const double *restrict c) {
  a[i] = b[i] + 0.4 * c[i];
}

TEFF_KERNEL void stencil(teff_index i, teff_index j, teff_index k, double *restrict out, const double *restrict u,
                         teff_index side) {
  const teff_index at = (i * side + j) * side + k;
  out[at] = stencil_at(u, at, side);
}

TEFF_KERNEL void dot(teff_index i, double *sum, const double *b, const double *c) { *sum += b[i] * c[i]; }
TEFF_KERNEL void expensive(teff_index i, double *sum, teff_index steps) { *sum += expensive_item(i, steps); }

TEFF_KERNEL void second_moments(teff_index i, moments *m, const double *b, const double *c) {
  m->xx += b[i] * b[i];
  m->xy += b[i] * c[i];
  m->yy += c[i] * c[i];
}

TEFF_KERNEL void prefix(teff_index i, double *sum, bool final, double *restrict a, const double *restrict b) {
  if (final) a[i] = *sum;
  *sum += b[i];
}

TEFF_KERNEL void set_one(teff_index i, double *a) { a[i] = 1; }

TEFF_KERNEL void draw_two(teff_index i, uint64_t seed, double *a) {
  teff_philox4x32_10 rng;
  teff_rng_init(&rng, seed, (uint64_t)i, 0);
  a[2 * i] = teff_rng_uniform_f64(&rng);
  a[2 * i + 1] = teff_rng_uniform_f64(&rng);
}

static void run_triad(void *context) {
  const problem *const p = (const problem *)context;
  teff_parallel_for(triad, teff_range(0, p->n), p->a, p->b, p->c);
}

static void run_stencil(void *context) {
  const problem *const p = (const problem *)context;
  const teff_range1 inner = teff_range(1, p->side - 1);
  teff_parallel_for_3d(stencil, inner, inner, inner, p->a, p->b, p->side);
}

static void run_dot(void *context) {
  const problem *const p = (const problem *)context;
  teff_parallel_reduce_async(dot, teff_sum_f64, teff_range(0, p->n), p->device_result, p->b, p->c);
}

static void run_dot_to_host(void *context) {
  problem *const p = (problem *)context;
  teff_parallel_reduce(dot, teff_sum_f64, teff_range(0, p->n), &p->result.xy, p->b, p->c);
}

static void run_expensive_to_host(void *context) {
  problem *const p = (problem *)context;
  teff_parallel_reduce(expensive, teff_sum_f64, teff_range(0, p->n), &p->result.xy, p->steps);
}

static void run_moments(void *context) {
  const problem *const p = (const problem *)context;
  teff_parallel_reduce_async(second_moments, sum_moments, teff_range(0, p->n), (moments *)p->device_result, p->b, p->c);
}

static void run_scan(void *context) {
  const problem *const p = (const problem *)context;
  teff_parallel_scan(prefix, teff_sum_f64, teff_range(0, p->n), NULL, p->a, p->b);
}

static void run_launch(void *context) {
  const problem *const p = (const problem *)context;
  teff_parallel_for(set_one, teff_range(0, p->n), p->a);
}

static void run_uniform(void *context) {
  const problem *const p = (const problem *)context;
  teff_parallel_for(draw_two, teff_range(0, p->n / 2), 5, p->a);
}

static teff_index steps_in_100_microseconds(problem p) {
  struct timespec start, stop;
  p.n = 1;
  p.steps = 1 << 21;
  run_expensive_to_host(&p);
  timespec_get(&start, TIME_UTC);
  run_expensive_to_host(&p);
  timespec_get(&stop, TIME_UTC);
  return p.steps * 100000 / ((stop.tv_sec - start.tv_sec) * 1000000000 + stop.tv_nsec - start.tv_nsec);
}

typedef struct {
  const char *name;
  teff_index n, item_bytes;
  bench_job teff, peer;
  const char *gpu_peer, *cpu_peer;
  double gpu_target, cpu_target;
} comparison;

int main(int argc, char **argv) {
  bench_start(argc, argv);
  const bool gpu = bench_on_gpu();
  const teff_index side = gpu ? 512 : 256, n = side * side * side;
  problem p = {.n = n, .side = side};
  p.a = TEFF_NEW(double, n, TEFF_DEVICE);
  p.b = TEFF_NEW(double, n, TEFF_DEVICE);
  p.c = TEFF_NEW(double, n, TEFF_DEVICE);
  p.device_result = TEFF_NEW(double, 3, TEFF_DEVICE);
  teff_parallel_for(set_up, teff_range(0, n), p.b, p.c);
  p.steps = steps_in_100_microseconds(p);
  const bench_job prepare = GPU_PEER(peer_prepare);
  if (prepare) prepare(&p);

  const char *const simd = "parallel for simd reduction", *const copied = "CUB and a copy";
  const comparison rows[] = {
      {"triad", n, 24, run_triad, PEER(peer_triad), "CUDA", "parallel for simd", 1.03, 1.05},
      {"7-point stencil", n, 16, run_stencil, PEER(peer_stencil), "CUDA, best block", "parallel for", 1.03, 1.05},
      {"dot, full size", n, 16, run_dot, PEER(peer_dot), "CUB", simd, 1.0, 1.05},
      {"dot of 2^22 to host", 1 << 22, 0, run_dot_to_host, PEER(peer_dot_to_host), copied, simd, 0, 0},
      {"dot of 2^20 to host", 1 << 20, 0, run_dot_to_host, PEER(peer_dot_to_host), copied, simd, 0.55, 1.05},
      {"dot of 2^18 to host", 1 << 18, 0, run_dot_to_host, PEER(peer_dot_to_host), copied, simd, 0, 0},
      {"dot of 2^15 to host", 1 << 15, 0, run_dot_to_host, PEER(peer_dot_to_host), copied, simd, 0, 0},
      {"dot of 1024 to host", 1024, 0, run_dot_to_host, PEER(peer_dot_to_host), copied, simd, 0.55, 1.05},
      {"200 items of 100 us", 200, 0, run_expensive_to_host, PEER(peer_expensive_to_host), copied,
       "parallel for reduction", 1.2, 1.2},
      {"reducer of three doubles", n, 16, run_moments, PEER(peer_moments), "CUB", simd, 1.1, 1.5},
      {"scan", n, 16, run_scan, PEER(peer_scan), "CUB", "two-pass OpenMP", 1.1, 1.4},
      {"launch of 32 items", 32, 0, run_launch, PEER(peer_launch), "<<<>>>", "parallel for", 1.05, 1.05},
      {"Philox uniform doubles", n, 8, run_uniform, GPU_PEER(peer_uniform), "curandGenerateUniformDouble", "", 0.6, 0},
  };
  for (size_t r = 0; r < sizeof rows / sizeof *rows; r++) {
    const comparison *const c = &rows[r];
    const bench_row row = {c->name, gpu ? c->gpu_peer : c->cpu_peer, c->teff,
                           c->peer, (double)(c->n * c->item_bytes),  gpu ? c->gpu_target : c->cpu_target};
    p.n = c->n;
    bench_run(row, &p);
  }
  teff_free(p.a);
  teff_free(p.b);
  teff_free(p.c);
  teff_free(p.device_result);
  return 0;
}
