/* Timing jobs in turns, so that drift hits them all alike. */
#define _POSIX_C_SOURCE 200809L
#include "parts.h"

#include <teff/teff.h>

#include <math.h>
#include <stdlib.h>
#include <time.h>

enum { MAX_ROUNDS = 61, MIN_ROUNDS = 3 };

double bench_seconds(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static double seconds_for_batch(bench_job job, void *context, int calls) {
  teff_fence();
  const double start = bench_seconds();
  for (int call = 0; call < calls; call++) job(context);
  teff_fence();
  return bench_seconds() - start;
}

static double seconds_per_call(const bench_race *race, int job, int calls) {
  if (!race->prepare) return seconds_for_batch(race->jobs[job], race->context, calls) / calls;
  double seconds = 0;
  for (int call = 0; call < calls; call++) {
    race->prepare(race->context);
    seconds += seconds_for_batch(race->jobs[job], race->context, 1);
  }
  return seconds / calls;
}

/* Warms up, and finds how many calls make a batch that is long beside the wait at its end. */
static int calls_per_batch(const bench_race *race, int job) {
  const double batch_seconds = fmax(race->seconds / 125, 0.001);
  int calls = 1;
  if (seconds_per_call(race, job, calls) > race->seconds / 2) return calls;
  while (calls * seconds_per_call(race, job, calls) < batch_seconds) calls *= 2;
  return calls;
}

/* Jobs that take seconds vary little, so they need no repeats. */
static bool needs_another_round(const bench_race *race, int rounds, double elapsed) {
  if (rounds < MIN_ROUNDS) return rounds != 1 || elapsed < 4 * race->seconds;
  return rounds < MAX_ROUNDS && elapsed < race->seconds;
}

static int by_value(const void *a, const void *b) {
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(double *values, int count) {
  qsort(values, (size_t)count, sizeof *values, by_value);
  return values[count / 2];
}

void bench_measure(const bench_race *race, double medians[BENCH_MAX_JOBS]) {
  double seconds[BENCH_MAX_JOBS][MAX_ROUNDS];
  int calls[BENCH_MAX_JOBS] = {0}, rounds = 0;
  for (int j = 0; j < BENCH_MAX_JOBS; j++) {
    if (race->jobs[j]) calls[j] = calls_per_batch(race, j);
    /* In a close race, the wait must weigh the same on each. */
    if (calls[j] == 2 * calls[0] || 2 * calls[j] == calls[0]) calls[j] = calls[0];
  }
  for (const double start = bench_seconds(); needs_another_round(race, rounds, bench_seconds() - start); rounds++)
    for (int j = 0; j < BENCH_MAX_JOBS; j++) seconds[j][rounds] = calls[j] ? seconds_per_call(race, j, calls[j]) : 0;
  for (int j = 0; j < BENCH_MAX_JOBS; j++) medians[j] = median(seconds[j], rounds);
}
