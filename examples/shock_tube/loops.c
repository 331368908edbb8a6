#include "loops.h"
#include "hydro.h"

#include <teff/teff.h>

TEFF_KERNEL void limit(teff_index z, real_t *least, const struct mesh *m) {
  teff_min_update(least, stable_step(m, (int)z));
}

real_t time_step(const struct mesh *m) {
  real_t least;
  teff_parallel_reduce(limit, teff_min(real_t), teff_range(0, m->zones), &least, m);
  return least;
}

TEFF_KERNEL void move(teff_index n, struct mesh *m) { move_node(m, (int)n); }
TEFF_KERNEL void update(teff_index z, struct mesh *m) { update_zone(m, (int)z); }

void advance(struct mesh *m) {
  teff_parallel_for(move, teff_range(1, m->zones), m);
  teff_parallel_for(update, teff_range(0, m->zones), m);
}

TEFF_KERNEL void add(teff_index z, real_t *sum, const struct mesh *m) { *sum += zone_energy(m, (int)z); }

real_t total_energy(const struct mesh *m) {
  real_t sum;
  teff_parallel_reduce(add, teff_sum(real_t), teff_range(0, m->zones), &sum, m);
  return sum;
}
