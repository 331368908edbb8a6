/* The atomics of C11 and of OpenMP. */
#ifndef PHYSICS_TALLIES_H
#define PHYSICS_TALLIES_H

#include <stdatomic.h>

struct tallies {
  atomic_int hits;
  _Atomic long long sum;
  atomic_uint seen;
  atomic_int largest;
  double energy;
  float weight;
  int tickets;
};

void tally_c11(struct tallies *t, int i);

/* Gives a ticket that no other call gets. */
int tally_openmp(struct tallies *t, int i);

#endif
