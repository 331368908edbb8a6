#define _POSIX_C_SOURCE 200809L
#include "bench.h"

#include <teff/teff.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { MAX_ROUNDS = 41, MIN_ROUNDS = 5 };
static const double batch_seconds = 0.004, row_seconds = 0.5;

static char **filters;
static int filter_count;
static double bytes_per_second;
static bench_job preparation;

double bench_seconds(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static void stop_on_error(teff_status status, const char *message, void *context) {
  (void)context;
  fprintf(stderr, "%s\n", message);
  exit((int)status);
}

static double seconds_for_batch(bench_job job, void *context, int calls) {
  teff_fence();
  const double start = bench_seconds();
  for (int call = 0; call < calls; call++) job(context);
  teff_fence();
  return bench_seconds() - start;
}

static double seconds_per_call(bench_job job, void *context, int calls) {
  if (!preparation) return seconds_for_batch(job, context, calls) / calls;
  double seconds = 0;
  for (int call = 0; call < calls; call++) {
    preparation(context);
    seconds += seconds_for_batch(job, context, 1);
  }
  return seconds / calls;
}

/* Warms up, and finds how many calls make a batch that is long beside the wait at its end. */
static int calls_per_batch(bench_job job, void *context) {
  int calls = 1;
  seconds_per_call(job, context, calls);
  while (calls * seconds_per_call(job, context, calls) < batch_seconds) calls *= 2;
  return calls;
}

static int by_value(const void *a, const void *b) {
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(double *values, int count) {
  qsort(values, (size_t)count, sizeof *values, by_value);
  return values[count / 2];
}

/* Gives the median seconds per call of one or two jobs. They take turns, so that drift hits both alike. */
static void measure(const bench_job jobs[2], void *context, double medians[2]) {
  const int count = jobs[1] ? 2 : 1;
  double seconds[2][MAX_ROUNDS];
  int calls[2], rounds = 0;
  for (int j = 0; j < count; j++) calls[j] = calls_per_batch(jobs[j], context);
  for (const double start = bench_seconds();
       rounds < MIN_ROUNDS || (rounds < MAX_ROUNDS && bench_seconds() - start < row_seconds); rounds++)
    for (int j = 0; j < count; j++) seconds[j][rounds] = seconds_per_call(jobs[j], context, calls[j]);
  for (int j = 0; j < count; j++) medians[j] = median(seconds[j], rounds);
}

typedef struct {
  char *from, *to;
  size_t bytes;
} copy_job;

static void copy(void *context) {
  const copy_job *const job = (const copy_job *)context;
  teff_copy(job->to, job->from, job->bytes);
}

/* The platform's own copy, counting the bytes read and the bytes written. */
static double measure_bandwidth(void) {
  const teff_index bytes = (teff_index)1 << (bench_on_gpu() ? 31 : 29);
  copy_job job = {TEFF_NEW(char, bytes, TEFF_DEVICE), TEFF_NEW(char, bytes, TEFF_DEVICE), (size_t)bytes};
  teff_fill(job.from, 'x', bytes);
  const bench_job jobs[2] = {copy, NULL};
  double seconds[2];
  measure(jobs, &job, seconds);
  teff_free(job.from);
  teff_free(job.to);
  return 2 * (double)bytes / seconds[0];
}

bool bench_on_gpu(void) { return strcmp(teff_backend_name(), "openmp") != 0; }

void bench_start(int argc, char **argv) {
  if (argc > 1 && argv[1][0] == '-') {
    printf("usage: %s [WORD...]\nRuns the rows whose names contain one of the words, or all rows.\n", argv[0]);
    exit(strcmp(argv[1], "--help") == 0 ? 0 : 2);
  }
  filters = argv + 1;
  filter_count = argc - 1;
  teff_set_error_handler(stop_on_error, NULL);
  teff_device_properties device;
  teff_device_info(&device);
  bytes_per_second = measure_bandwidth();
  printf("%s on %s (%s, %d compute units); a copy moves %.0f GB/s\n", teff_backend_name(), device.name,
         device.architecture, device.compute_units, bytes_per_second * 1e-9);
  printf("%-34s %10s %10s %6s %6s %5s %6s  %s\n", "row", "Teff us", "peer us", "ratio", "target", "", "of BW", "peer");
}

static bool selected(const char *name) {
  for (int f = 0; f < filter_count; f++)
    if (strstr(name, filters[f])) return true;
  return filter_count == 0;
}

void bench_run(bench_row row, void *context) {
  if (!selected(row.name)) return;
  const bench_job jobs[2] = {row.teff, row.peer};
  double seconds[2] = {0, 0};
  measure(jobs, context, seconds);

  char peer[16] = "-", ratio[16] = "-", target[16] = "-", share[16] = "-";
  const char *verdict = "";
  if (row.peer) {
    snprintf(peer, sizeof peer, "%.2f", seconds[1] * 1e6);
    snprintf(ratio, sizeof ratio, "%.3f", seconds[0] / seconds[1]);
  }
  if (row.peer && row.target > 0) {
    snprintf(target, sizeof target, "%.2f", row.target);
    verdict = seconds[0] <= row.target * seconds[1] ? "met" : "MISS";
  }
  if (row.bytes > 0) snprintf(share, sizeof share, "%.0f%%", 100 * row.bytes / seconds[0] / bytes_per_second);
  printf("%-34s %10.2f %10s %6s %6s %5s %6s  %s\n", row.name, seconds[0] * 1e6, peer, ratio, target, verdict, share,
         row.peer ? row.peer_name : "");
  fflush(stdout);
}

void bench_run_prepared(bench_row row, bench_job prepare, void *context) {
  preparation = prepare;
  bench_run(row, context);
  preparation = NULL;
}
