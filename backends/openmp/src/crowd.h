/* Whether a graph runs on all threads or on the calling one alone. It tries the other way now and then. */
#ifndef TEFF_OPENMP_CROWD_H
#define TEFF_OPENMP_CROWD_H

#include <stdbool.h>
#include <stddef.h>

/* Starts as all zeros. Times are in seconds. */
typedef struct {
  bool alone;
  int runs, longer;     /* since the last trial, and how often the pause between trials has doubled */
  double recent, rival; /* the least of the last few runs, and of the trial's or of the last on all threads */
  int slow;             /* runs alone, in a row, that lost to the rival */
} teff_impl_crowd;

bool teff_impl_crowd_is_alone(const teff_impl_crowd *crowd);

/* After each run, of a graph with this many nodes. */
void teff_impl_crowd_learn(teff_impl_crowd *crowd, double seconds, size_t nodes);

#endif
