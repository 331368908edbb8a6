/* The groups of rows of bench_applications, and what they share. */
#ifndef TEFF_BENCHMARKS_APPLICATION_JOBS_H
#define TEFF_BENCHMARKS_APPLICATION_JOBS_H

#include <teff/base/compiler.h>

#ifdef HAS_PEERS
#define PEER(job) job
#else
#define PEER(job) NULL
#endif

TEFF_IMPL_BEGIN_C

void time_transport(void);
void time_gradients(void);
void time_replayed_gradients(void);

/* Ends the program unless the two differ by at most `tolerance` times b. */
void require_close(const char *what, double a, double b, double tolerance);

TEFF_IMPL_END_C

#endif
