/* A shock tube, written as an old code is. Only loops.c knows of Teff; docs/tutorial/porting.md walks through the
   port. */
#include "deck.h"
#include "loops.h"

#include <math.h>
#include <stdio.h>

int main(int argc, char **argv) {
  struct mesh *m = read_deck(argc, argv);
  const real_t first_energy = total_energy(m);
  int steps = 0;
  for (real_t left = end_time; left > 0; steps++) {
    dt = fmin(time_step(m), left);
    advance(m);
    left -= dt;
  }

  const int contact = m->zones / 2;
  const real_t energy = total_energy(m);
  printf("steps             %d\n", steps);
  printf("contact pressure  %.5f\n", m->zone[contact].pressure);
  printf("contact speed     %.5f\n", m->u[contact]);
  printf("energy kept       %.5f\n", energy / first_energy);
  printf("bits              %a %a\n", m->x[contact], energy);
  free_mesh(m);
  return 0;
}
