#include "mesh.h"

#include <stdio.h>
#include <stdlib.h>

static void *allocate(int count, size_t size) {
  void *block = calloc((size_t)count, size);
  if (block) return block;
  fprintf(stderr, "shock_tube: there is no memory for %d items of %zu bytes\n", count, size);
  exit(1);
}

struct mesh *make_mesh(int zones, const struct material *left, const struct material *right) {
  struct mesh *m = allocate(1, sizeof *m);
  m->zones = zones;
  m->zone = allocate(zones, sizeof *m->zone);
  m->x = allocate(zones + 1, sizeof *m->x);
  m->u = allocate(zones + 1, sizeof *m->u);

  for (int n = 0; n <= zones; n++) m->x[n] = (real_t)n / zones;
  for (int z = 0; z < zones; z++) {
    const struct material *this = z < zones / 2 ? left : right;
    m->zone[z] = (struct zone){.material = this, .density = this->density, .energy = this->energy};
    m->zone[z].mass = this->density / zones;
    m->zone[z].pressure = pressure(this, this->density, this->energy);
  }
  return m;
}

void free_mesh(struct mesh *m) {
  free(m->zone);
  free(m->x);
  free(m->u);
  free(m);
}
