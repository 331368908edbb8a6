/* Loops, reductions and scans beside Kokkos, and beside hand-written OpenMP, or hand-written CUDA and CUB. */
#include "bench.h"
#include "optional_peers.h"
#include "peers.h"

#include <teff/teff.h>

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
  p.n = 1;
  p.steps = 1 << 21;
  run_expensive_to_host(&p);
  const double start = bench_seconds();
  run_expensive_to_host(&p);
  return (teff_index)((double)p.steps * 100e-6 / (bench_seconds() - start));
}

typedef struct {
  bench_job teff, by_hand, kokkos;
  const char *gpu_peer, *cpu_peer;
  bench_demand item;
} work;

static void compare(const char *name, const work *w, problem p, teff_index n, double gpu_target, double cpu_target) {
  const bool gpu = bench_on_gpu();
  const bench_peer by_hand = {gpu ? w->gpu_peer : w->cpu_peer, w->by_hand, gpu ? gpu_target : cpu_target};
  const bench_demand demand = {(double)n * w->item.bytes, (double)n * w->item.operations};
  const bench_contest contest = {name, w->teff, {by_hand, {"Kokkos", w->kokkos, 0}}, demand};
  p.n = n;
  bench_run_contest(contest, &p);
}

#define JOBS(name) run_##name, BY_HAND(peer_##name), IN_KOKKOS(kokkos_##name)

static void compare_all(problem p) {
  const char *const simd = "omp parallel for simd", *const plain = "omp parallel for", *const copied = "CUB and a copy";
  const work triads = {JOBS(triad), "CUDA", simd, {24, 1}};
  const work stencils = {JOBS(stencil), "CUDA", simd, {16, 6}};
  const work dots = {JOBS(dot), "CUB", simd, {16, 1}};
  const work fetched_dots = {JOBS(dot_to_host), copied, simd, {16, 1}};
  const work chains = {JOBS(expensive_to_host), copied, plain, {0, 3 * (double)p.steps}};
  const work triples = {JOBS(moments), "CUB", simd, {16, 3}};
  const work scans = {JOBS(scan), "CUB", "two-pass OpenMP", {16, 1}};
  const work launches = {JOBS(launch), "<<<>>>", plain, {8, 1}};
  const work fills = {run_uniform, IN_CUDA(peer_uniform), IN_KOKKOS(kokkos_uniform), "cuRAND", "", {8, 10}};

  compare("triad", &triads, p, p.n, 1.03, 1.05);
  compare("7-point stencil", &stencils, p, p.n, 1.03, 1.05);
  compare("dot, full size", &dots, p, p.n, 1.0, 1.05);
  compare("dot of 2^20 to host", &fetched_dots, p, 1 << 20, 0.55, 1.05);
  compare("dot of 2^18 to host", &fetched_dots, p, 1 << 18, 0, 1.05);
  compare("dot of 50000 to host", &fetched_dots, p, 50000, 0, 1.05);
  compare("dot of 2^15 to host", &fetched_dots, p, 1 << 15, 0, 1.05);
  compare("dot of 2^13 to host", &fetched_dots, p, 1 << 13, 0, 1.05);
  compare("dot of 1024 to host", &fetched_dots, p, 1024, 0.55, 1.05);
  compare("200 items of 100 us", &chains, p, 200, 1.2, 1.2);
  compare("reducer of three doubles", &triples, p, p.n, 1.1, 1.5);
  compare("scan", &scans, p, p.n, 1.1, 1.05);
  compare("launch of 32 items", &launches, p, 32, 1.05, 1.05);
  compare("fill with uniform doubles", &fills, p, p.n, 0.6, 0);
}

int main(int argc, char **argv) {
  bench_start(argc, argv);
  const teff_index side = bench_on_gpu() ? 512 : 256, n = side * side * side;
  problem p = {.n = n, .side = side};
  p.a = TEFF_NEW(double, n, TEFF_DEVICE);
  p.b = TEFF_NEW(double, n, TEFF_DEVICE);
  p.c = TEFF_NEW(double, n, TEFF_DEVICE);
  p.device_result = TEFF_NEW(double, 3, TEFF_DEVICE);
  teff_parallel_for(set_up, teff_range(0, n), p.b, p.c);
  p.steps = steps_in_100_microseconds(p);

  WITH_CUDA(peer_prepare(&p));
  WITH_KOKKOS(kokkos_prepare(&p));
  compare_all(p);
  WITH_KOKKOS(kokkos_finish(&p));

  teff_free(p.a);
  teff_free(p.b);
  teff_free(p.c);
  teff_free(p.device_result);
  return 0;
}
