/* A Lagrangian mesh on [0, 1] between two walls. Zone z lies between the nodes z and z + 1. */
#ifndef MESH_H
#define MESH_H

#include "eos.h"

struct zone {
  const struct material *material;
  real_t mass, density, energy, pressure, viscosity;
};

struct mesh {
  int zones;
  struct zone *zone;
  real_t *x, *u;
};

/* Fills each half with a material at rest. */
struct mesh *make_mesh(int zones, const struct material *left, const struct material *right);
void free_mesh(struct mesh *m);

#endif
