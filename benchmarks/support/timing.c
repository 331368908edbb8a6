/* Timing jobs in turns, so that drift hits them all alike. */
#define _POSIX_C_SOURCE 200809L
#include "parts.h"

#include <teff/teff.h>

#include <math.h>
#include <stdlib.h>
#include <time.h>

enum { MIN_ROUNDS = 3, CLOSE_ROUNDS = 7, MAX_ROUNDS = 101, OVERTIME = 5 };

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

static int by_value(const void *a, const void *b) {
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double bench_median(double *values, int count) {
  qsort(values, (size_t)count, sizeof *values, by_value);
  return values[count / 2];
}

/* The first job's seconds in each round, and its time over each other job's in the same round. All are kept sorted. */
typedef struct {
  double values[BENCH_MAX_JOBS][MAX_ROUNDS];
  int rounds;
} samples;

static void run_round(const bench_race *race, const int calls[BENCH_MAX_JOBS], samples *s) {
  const double first = s->values[0][s->rounds] = seconds_per_call(race, 0, calls[0]);
  for (int j = 1; j < BENCH_MAX_JOBS; j++)
    s->values[j][s->rounds] = calls[j] ? first / seconds_per_call(race, j, calls[j]) : 0;
  s->rounds++;
  for (int j = 0; j < BENCH_MAX_JOBS; j++) qsort(s->values[j], (size_t)s->rounds, sizeof(double), by_value);
}

/* Whether a target lies within the 95% confidence interval of a median ratio, on either side of it. */
static bool too_close_to_call(const bench_race *race, const samples *s) {
  const int low = (int)fmax(s->rounds / 2.0 - sqrt(s->rounds), 0), high = s->rounds - 1 - low;
  for (int j = 1; j < BENCH_MAX_JOBS; j++)
    if (s->values[j][low] < race->targets[j] && race->targets[j] < s->values[j][high]) return true;
  return false;
}

static bool needs_another_round(const bench_race *race, const samples *s, double elapsed) {
  if (s->rounds == MAX_ROUNDS) return false;
  /* A round that takes far longer than a whole row should is not repeated. */
  if (s->rounds < MIN_ROUNDS) return s->rounds != 1 || elapsed < OVERTIME * race->seconds;
  if (elapsed < race->seconds) return true;
  return too_close_to_call(race, s) && (s->rounds < CLOSE_ROUNDS || elapsed < OVERTIME * race->seconds);
}

void bench_measure(const bench_race *race, double seconds[BENCH_MAX_JOBS]) {
  int calls[BENCH_MAX_JOBS] = {0};
  for (int j = 0; j < BENCH_MAX_JOBS; j++) {
    if (race->jobs[j]) calls[j] = calls_per_batch(race, j);
    /* In a close race, the wait must weigh the same on each. */
    if (calls[j] == 2 * calls[0] || 2 * calls[j] == calls[0]) calls[j] = calls[0];
  }
  samples s = {.rounds = 0};
  for (const double start = bench_seconds(); needs_another_round(race, &s, bench_seconds() - start);)
    run_round(race, calls, &s);
  seconds[0] = s.values[0][s.rounds / 2];
  for (int j = 1; j < BENCH_MAX_JOBS; j++) seconds[j] = calls[j] ? seconds[0] / s.values[j][s.rounds / 2] : 0;
}
