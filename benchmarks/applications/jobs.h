/* The rows of bench_applications, and what they share. */
#ifndef TEFF_BENCHMARKS_APPLICATION_JOBS_H
#define TEFF_BENCHMARKS_APPLICATION_JOBS_H

#include "peers.h"

#include <bench.h>

TEFF_IMPL_BEGIN_C

enum { PEERS = 2 };

/* The hand-written peer and Kokkos's. One that the build lacks is NULL. */
extern const peer *peers[PEERS];

/* Each contender has a state of its own. */
typedef struct {
  const char *name;
  bench_job teff;
  void (*by_peer)(void *context, int which);
  void *context;
  bench_demand demand;
} application;

void time_application(application a);

/* Ends the program unless a peer's answer differs from Teff's by at most `tolerance` times that. */
void require_close(const char *what, int which, double answer, double teffs, double tolerance);

void time_dynamics(const char *name);
void time_option(const char *name);
void time_transport(const char *name);
void time_gradients(const char *name);
void time_plasma(const char *name);
void time_replayed_gradients(void);

TEFF_IMPL_END_C

#endif
