/* Times the generators on one core beside MKL's Philox, and on all cores beside the write bandwidth. */
#define _POSIX_C_SOURCE 200809L
#include "../generators/job.h"
#include "bench.h"

#include <teff/teff.h>

#include <math.h>
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#ifdef __x86_64__
#include <emmintrin.h>
#endif

/* A short fill is repeated until it has made this many values. The peer's methods race over as many. */
enum { LEAST_VALUES = 1 << 22 };

/* With the highest acceptable ratio of Philox's time to MKL's. */
static const struct {
  fill_kind kind;
  double target;
} fills[] = {{U32, 1.0}, {UNIFORM_F32, 1.0}, {UNIFORM_F64, 1.6}, {NORMAL_F32, 1.0}, {NORMAL_F64, 1.0}, {POISSON, 1.0}};

/* Writes `count` doubles' worth of bytes with memset, or for method 1 with streaming stores. */
static void threads_write(void *context) {
  const job *const j = (const job *)context;
#pragma omp parallel
  {
    const size_t bytes = (size_t)j->count * sizeof(double) / (size_t)omp_get_num_threads() / 64 * 64;
    char *const own = (char *)j->out + bytes * (size_t)omp_get_thread_num();
    if (j->method == 0) memset(own, 1, bytes);
#ifdef __x86_64__
    for (size_t b = 0; j->method == 1 && b < bytes; b += 16) _mm_stream_si128((__m128i *)(own + b), _mm_set1_epi8(1));
    _mm_sfence();
#else
    if (j->method == 1) memset(own, 2, bytes);
#endif
  }
}

/* Nanoseconds a value. One thread is timed by its CPU time, which other programs disturb less. */
static double time_once(void (*work)(void *), job *j) {
  const clockid_t clock = omp_get_max_threads() == 1 ? CLOCK_THREAD_CPUTIME_ID : CLOCK_MONOTONIC;
  const teff_index calls = (LEAST_VALUES + j->count - 1) / j->count;
  struct timespec start, end;
  clock_gettime(clock, &start);
  for (teff_index call = 0; call < calls; ++call) work(j);
  clock_gettime(clock, &end);
  return (1e9 * (double)(end.tv_sec - start.tv_sec) + (double)(end.tv_nsec - start.tv_nsec)) /
         (double)(calls * j->count);
}

static double time_thrice(void (*work)(void *), job *j) {
  double times[3];
  for (int i = 0; i < 3; ++i) times[i] = time_once(work, j);
  return bench_median(times, 3);
}

static int fastest_method(job j) {
  if (j.count > LEAST_VALUES) j.count = LEAST_VALUES;
  int fastest = 0;
  double least = INFINITY;
  for (j.method = 0; peer_method(&j); ++j.method) {
    const double time = time_thrice(peer_fill, &j);
    if (time < least) fastest = j.method;
    least = fmin(least, time);
  }
  return fastest;
}

/* `bandwidth` is in bytes a nanosecond. */
static void run_row(const char *name, job j, double target, int threads, double bandwidth) {
  teff_generator_create(&j.generator, j.engine);
  teff_generator_init(j.generator);
  const bool judged = j.engine == TEFF_PHILOX4X32_10;
  j.peer = judged ? peer_create(j.engine) : NULL;
  const bool has_peer = j.peer != NULL;
  omp_set_num_threads(1);
  if (has_peer) j.method = fastest_method(j);
  double ours[3], theirs[3] = {0, 0, 0};
  for (int i = 0; i < 3; ++i) {
    ours[i] = time_once(fill, &j);
    if (has_peer) theirs[i] = time_once(peer_fill, &j);
  }
  const double one = bench_median(ours, 3), ratio = one / bench_median(theirs, 3);
  printf("%-36s %7.3f", name, one);
  if (has_peer)
    printf(" %7.3f %6.2f %6.1f %4s", bench_median(theirs, 3), ratio, target, ratio <= target ? "met" : "MISS");
  else
    printf(" %7s %6s %6s %4s", "-", "-", "-", "");

  omp_set_num_threads(threads);
  if (threads > 1) {
    const double all = time_thrice(fill, &j), share = (double)job_bytes(&j) / (double)j.count / all / bandwidth;
    const bool scales = one / all >= 0.75 * threads || share >= 0.8;
    printf(" %8.4f %6.1f %5.0f%% %4s", all, one / all, 100 * share, !judged ? "" : scales ? "met" : "MISS");
  }
  printf("  %s\n", has_peer ? peer_method(&j) : "");
  fflush(stdout);
  teff_generator_destroy(j.generator);
  peer_destroy(j.peer);
}

int main(int argc, char **argv) {
  if (argc > 1 && strcmp(argv[1], "--sweep") == 0) return sweep(argc - 2, argv + 2);
  const bool sized = argc > 2 && strcmp(argv[1], "--count") == 0;
  const int words = sized ? 3 : 1, threads = omp_get_max_threads();
  job j = {.count = sized ? strtoll(argv[2], NULL, 10) : 1 << 27};
  if (j.count < 1 || j.count > INT32_MAX || (argc > words && argv[words][0] == '-')) {
    printf("usage: %s [--count VALUES | --sweep [LEAST MOST]] [WORD...]\n"
           "Runs the rows whose names contain one of the words, or all rows.\n",
           argv[0]);
    return strcmp(argv[1], "--help") == 0 ? 0 : 2;
  }
  bench_select(argc - words, argv + words);
  const char *path = NULL;
  teff_generator_simd(&path);
  j.out = TEFF_NEW(double, j.count, TEFF_DEVICE);
  printf("The %s path, in nanoseconds a value for %lld values.\n", path, (long long)j.count);
  double bandwidth = 0;
  for (j.method = 0; threads > 1 && j.method < 2; ++j.method)
    bandwidth = fmax(bandwidth, sizeof(double) / time_thrice(threads_write, &j));
  if (threads > 1) printf("All %d threads write %.0f GB/s.\n", threads, bandwidth);
  printf("%-36s %7s %7s %6s %6s %4s%s\n", "row", "1 core", "peer", "ratio", "target", "",
         threads > 1 ? "      all  times  of BW" : "");

  for (int engine = TEFF_PHILOX4X32_10; teff_engine_name((teff_engine)engine); ++engine) {
    j.engine = (teff_engine)engine;
    for (size_t f = 0; has_generator(j.engine) && f < sizeof fills / sizeof *fills; ++f) {
      char name[64];
      j.kind = fills[f].kind;
      snprintf(name, sizeof name, "%s/%s", teff_engine_name(j.engine), kind_name(j.kind));
      if (bench_selected(name)) run_row(name, j, fills[f].target, threads, bandwidth);
    }
  }
  teff_free(j.out);
}
