#include "hydro.h"
#include "loops.h"

#include <math.h>

real_t time_step(const struct mesh *m) {
  real_t least = INFINITY;
#pragma omp parallel for reduction(min : least)
  for (int z = 0; z < m->zones; z++) least = fmin(least, stable_step(m, z));
  return least;
}

void advance(struct mesh *m) {
#pragma omp parallel for
  for (int n = 1; n < m->zones; n++) move_node(m, n);
#pragma omp parallel for
  for (int z = 0; z < m->zones; z++) update_zone(m, z);
}

real_t total_energy(const struct mesh *m) {
  real_t sum = 0;
#pragma omp parallel for reduction(+ : sum)
  for (int z = 0; z < m->zones; z++) sum += zone_energy(m, z);
  return sum;
}
