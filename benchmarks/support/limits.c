/* What the hardware can do, as it states it and as small kernels find it. */
#include "parts.h"

#include <teff/teff.h>

#include <math.h>

/* Enough independent chains to fill two AVX-512 pipelines. */
enum { CHAINS = 64, STEPS = 1024, PASSES = 4 };

typedef struct {
  double *from, *to;
  teff_index count;
} probe;

TEFF_KERNEL void add(teff_index i, double *sum, const double *x) { *sum += x[i]; }
TEFF_KERNEL void idle(teff_index i) { (void)i; }

TEFF_KERNEL void multiply_and_add(teff_index i, const double *from, double *to) {
  double x[CHAINS];
  for (int chain = 0; chain < CHAINS; chain++) x[chain] = from[chain];
  for (int step = 0; step < STEPS; step++) {
    __asm__ volatile(""); /* or gcc 13 swaps the loops, and runs one chain at a time */
    for (int chain = 0; chain < CHAINS; chain++) x[chain] = fma(x[chain], x[chain], x[chain]);
  }
  for (int chain = 1; chain < CHAINS; chain++) x[0] += x[chain];
  to[i] = x[0];
}

static void run_copy(void *context) {
  const probe *const p = (const probe *)context;
  teff_copy(p->to, p->from, (size_t)p->count * sizeof(double));
}

static void run_read(void *context) {
  const probe *const p = (const probe *)context;
  teff_parallel_reduce_async(add, teff_sum_f64, teff_range(0, p->count), p->to, p->from);
}

static void run_arithmetic(void *context) {
  const probe *const p = (const probe *)context;
  teff_parallel_for(multiply_and_add, teff_range(0, p->count), p->from, p->to);
}

static void run_launch(void *context) {
  (void)context;
  teff_parallel_for(idle, teff_range(0, 1));
}

static void run_round_trip(void *context) {
  const probe *const p = (const probe *)context;
  double sum = 0;
  teff_parallel_reduce(add, teff_sum_f64, teff_range(0, 1), &sum, p->from);
}

static void keep_least(double *least, bench_job job, probe p) {
  const bench_race race = {{job}, NULL, &p, 0.03, {0}};
  double seconds[BENCH_MAX_JOBS];
  bench_measure(&race, seconds);
  *least = fmin(*least, seconds[0]);
}

bench_limits bench_measure_limits(void) {
  const teff_index count = (teff_index)1 << (bench_on_gpu() ? 28 : 26);
  const probe all = {TEFF_NEW(double, count, TEFF_DEVICE), TEFF_NEW(double, count, TEFF_DEVICE), count};
  const probe some = {all.from, all.to, (teff_index)1 << (bench_on_gpu() ? 20 : 13)};
  teff_fill(all.from, -0.25, count);
  /* A limit is the best that the machine does, and others who share it may slow any one pass. */
  double copy = INFINITY, read = INFINITY, arithmetic = INFINITY, launch = INFINITY, round_trip = INFINITY;
  for (int pass = 0; pass < PASSES; pass++) {
    keep_least(&copy, run_copy, all);
    keep_least(&read, run_read, all);
    keep_least(&arithmetic, run_arithmetic, some);
    keep_least(&launch, run_launch, all);
    keep_least(&round_trip, run_round_trip, all);
  }
  const double bytes = (double)count * sizeof(double);
  const bench_limits limits = {fmax(2 * bytes / copy, bytes / read), (double)some.count * CHAINS * STEPS / arithmetic,
                               launch, round_trip, 0};
  teff_free(all.from);
  teff_free(all.to);
  return limits;
}

/* A CPU does not state it, and AMD's clocks mean different rates on different memories. */
double bench_peak_bandwidth(void) {
  int kilohertz = 0, bits = 0;
#ifdef __CUDACC__
  int device = 0;
  cudaGetDevice(&device);
  cudaDeviceGetAttribute(&kilohertz, cudaDevAttrMemoryClockRate, device);
  cudaDeviceGetAttribute(&bits, cudaDevAttrGlobalMemoryBusWidth, device);
#endif
  return 2 * 1e3 * kilohertz * bits / 8;
}

bench_bound bench_bound_of(bench_demand demand, const bench_limits *limits, uint64_t cache_bytes) {
  /* The last cache may still hold some of the data from the call before. */
  const double traffic = demand.bytes - (double)cache_bytes, peak = limits->peak_bytes_per_second;
  const bench_bound none = {0, NULL}, memory = {peak > 0 ? traffic / peak : 0, "memory"};
  const bench_bound arithmetic = {demand.operations / limits->operations_per_second, "arithmetic"};
  if (memory.seconds > arithmetic.seconds) return memory;
  return demand.operations > demand.bytes ? arithmetic : none;
}
