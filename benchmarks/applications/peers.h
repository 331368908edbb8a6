/* The inner loops of the neutron transport and of the conjugate gradients, written by hand with plain sums. */
#ifndef TEFF_BENCHMARKS_APPLICATION_PEERS_H
#define TEFF_BENCHMARKS_APPLICATION_PEERS_H

#include <neutron_transport/slab.h>

TEFF_IMPL_BEGIN_C

/* Walker's table: a column keeps its own bin with this probability, and otherwise gives its alias. */
typedef struct {
  double keep;
  int alias;
} alias_column;

/* Both pointers are to device memory. It adds to `births`, and does not wait. */
void peer_generation(uint64_t seed, uint64_t number, teff_index neutrons, const alias_column *source, double *births);

/* Cubes of side + 2 in device memory. The side is 32, 64, 128 or 256. */
typedef struct {
  int side;
  double *x, *r, *p, *q;
} peer_system;

/* Takes r . r, and gives the next. */
double peer_iteration(const peer_system *s, double rr);

TEFF_IMPL_END_C

#endif
