/* Times Teff beside its peers in one run, and prints one table row for each comparison. */
#ifndef TEFF_BENCHMARKS_BENCH_H
#define TEFF_BENCHMARKS_BENCH_H

#include <teff/base/compiler.h>

TEFF_IMPL_BEGIN_C

typedef void (*bench_job)(void *context);

/* Teff beside one peer. */
typedef struct {
  const char *name, *peer_name;
  bench_job teff, peer; /* `peer` is NULL for a figure that is only reported */
  double bytes;         /* the least memory traffic of one call, or 0 if memory is not the limit */
  double target;        /* the highest acceptable ratio of Teff's time to the peer's, or 0 for none */
} bench_row;

enum { BENCH_MAX_PEERS = 3 };

typedef struct {
  const char *name;
  bench_job job; /* NULL if this build lacks the peer */
  double target;
} bench_peer;

/* The least that one call asks of the hardware. */
typedef struct {
  double bytes;
  double operations; /* double additions, multiplications and FMAs, or else 32-bit products, whichever are more */
} bench_demand;

/* Teff beside several peers. */
typedef struct {
  const char *name;
  bench_job teff;
  bench_peer peers[BENCH_MAX_PEERS];
  bench_demand demand;
} bench_contest;

/* Reads the command line (words that select rows by name), measures the hardware's limits and prints the heading. */
void bench_start(int argc, char **argv);

/* Only sets the words that select rows, for a program that has options and a table of its own. */
void bench_select(int count, char **words);

/* Whether the command line selects a row, for those that are slow to set up. */
bool bench_selected(const char *name);

/* The jobs take turns, with a wait for the device after each batch of calls. These print median times and ratios. */
double bench_run(bench_row row, void *context); /* returns the ratio, or 0 if the row has none or is not selected */
void bench_run_contest(bench_contest contest, void *context);

/* For jobs that use up their input: `prepare` runs before every call, and is not timed. */
void bench_run_prepared(bench_row row, bench_job prepare, void *context);

/* The median seconds of one job, which is not reported. `prepare` may be NULL. */
double bench_time(bench_job job, bench_job prepare, void *context);

/* Reports a number that the program has measured by itself. `target` is the highest acceptable value, or 0 for none. */
void bench_figure(const char *name, double value, const char *unit, double target);

/* Unless the condition holds, prints a line to the standard error and ends the run. */
__attribute__((format(printf, 2, 3))) void bench_require(bool condition, const char *format, ...);

/* It leaves the values sorted. */
double bench_median(double *values, int count);

/* A monotonic clock. */
double bench_seconds(void);

/* True when the backend is a GPU, where rows have other sizes and targets. */
bool bench_on_gpu(void);

/* Whether arrays of this size leave the device a third of its memory. */
bool bench_fits(double bytes);

TEFF_IMPL_END_C

#endif
