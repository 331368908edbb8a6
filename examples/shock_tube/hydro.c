#include "hydro.h"

#include "deck.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

real_t stable_step(const struct mesh *m, int z) {
  const struct zone *this = &m->zone[z];
  const real_t sound = sound_speed(this->material, this->density, this->energy);
  return courant * (m->x[z + 1] - m->x[z]) / (sound + 2 * quadratic_viscosity * fabs(m->u[z + 1] - m->u[z]));
}

void move_node(struct mesh *m, int n) {
  const struct zone *left = &m->zone[n - 1], *right = &m->zone[n];
  const real_t force = left->pressure + left->viscosity - right->pressure - right->viscosity;
  m->u[n] += dt * force / ((left->mass + right->mass) / 2);
  m->x[n] += dt * m->u[n];
}

void update_zone(struct mesh *m, int z) {
  struct zone *this = &m->zone[z];
  const real_t width = m->x[z + 1] - m->x[z], squeeze = fmax(m->u[z] - m->u[z + 1], 0);
  if (!(width > 0)) {
    fprintf(stderr, "shock_tube: zone %d has turned inside out\n", z);
    exit(1);
  }
  const real_t density = this->mass / width, growth = 1 / density - 1 / this->density;
  const real_t sound = sound_speed(this->material, this->density, this->energy);
  const real_t viscosity = density * squeeze * (linear_viscosity * sound + quadratic_viscosity * squeeze);
  const real_t predicted = pressure(this->material, density, this->energy - (this->pressure + viscosity) * growth);

  this->energy -= (this->pressure + predicted + this->viscosity + viscosity) / 2 * growth;
  this->density = density;
  this->viscosity = viscosity;
  this->pressure = pressure(this->material, density, this->energy);
}

real_t zone_energy(const struct mesh *m, int z) {
  return m->zone[z].mass * (m->zone[z].energy + (m->u[z] * m->u[z] + m->u[z + 1] * m->u[z + 1]) / 4);
}
