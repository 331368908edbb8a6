/* The loops over the mesh. loops_openmp.c has them as they were before the port. */
#ifndef LOOPS_H
#define LOOPS_H

#include "mesh.h"

real_t time_step(const struct mesh *m);
void advance(struct mesh *m);
real_t total_energy(const struct mesh *m);

#endif
