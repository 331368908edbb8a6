/* The groups of rows of bench_graphs, and what they share. */
#ifndef TEFF_BENCHMARKS_GRAPH_JOBS_H
#define TEFF_BENCHMARKS_GRAPH_JOBS_H

#include <teff/core/range.h>

TEFF_IMPL_BEGIN_C

void time_steps(void);
void time_temporaries(void);

/* One way to allocate doubles, write them all and free them. The hand-written one is all NULL if the build lacks it. */
typedef struct {
  double *(*take)(teff_index count);
  void (*write)(double *x, teff_index count);
  void (*give)(double *x);
} allocator;

/* They are not const, or AMD's compiler would make copies for the device, which lacks these functions. */
extern allocator with_temporaries, with_arrays, by_hand;

enum { DOUBLES_PER_MB = 1 << 17 };

/* On a CPU, the memory that each way holds. The first call forks, so it must come before OpenMP has threads. */
void measure_footprints(void);
void report_footprints(void);

TEFF_IMPL_END_C

#endif
