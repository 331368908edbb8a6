/* Von Neumann and Richtmyer's scheme, for one node or zone at a time. */
#ifndef HYDRO_H
#define HYDRO_H

#include "mesh.h"

real_t stable_step(const struct mesh *m, int z);
void move_node(struct mesh *m, int n);
void update_zone(struct mesh *m, int z);
real_t zone_energy(const struct mesh *m, int z);

#endif
