/* Times Teff beside a peer in one run, and prints one table row for each comparison. */
#ifndef TEFF_BENCHMARKS_BENCH_H
#define TEFF_BENCHMARKS_BENCH_H

#include <teff/base/compiler.h>

TEFF_IMPL_BEGIN_C

typedef void (*bench_job)(void *context);

typedef struct {
  const char *name, *peer_name;
  bench_job teff, peer; /* `peer` is NULL for a figure that is only reported */
  double bytes;         /* the least memory traffic of one call, or 0 if memory is not the limit */
  double target;        /* the highest acceptable ratio of Teff's time to the peer's, or 0 for none */
} bench_row;

/* Reads the command line (words that select rows by name), measures the memory bandwidth and prints the heading. */
void bench_start(int argc, char **argv);

/* Alternates between the two jobs, waiting for the device after each batch of calls, and prints their median times. */
void bench_run(bench_row row, void *context);

/* For jobs that use up their input: `prepare` runs before every call, and is not timed. */
void bench_run_prepared(bench_row row, bench_job prepare, void *context);

/* A monotonic clock. */
double bench_seconds(void);

/* True when the backend is a GPU, where rows have other sizes and targets. */
bool bench_on_gpu(void);

TEFF_IMPL_END_C

#endif
