#include "eos.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static real_t ideal_gas(const struct material *m, real_t density, real_t energy) {
  return (m->gamma - 1) * density * energy;
}

static real_t tait(const struct material *m, real_t density, real_t energy) {
  (void)energy;
  return m->b * (pow(density / m->density, m->gamma) - 1);
}

/* Jones, Wilkins and Lee's, for the products of an explosive. */
static real_t jwl(const struct material *m, real_t density, real_t energy) {
  const real_t omega = m->gamma - 1, v1 = m->r1 * m->density / density, v2 = m->r2 * m->density / density;
  return m->a * (1 - omega / v1) * exp(-v1) + m->b * (1 - omega / v2) * exp(-v2) + ideal_gas(m, density, energy);
}

typedef real_t law_function(const struct material *m, real_t density, real_t energy);
static law_function *const laws[] = {[IDEAL_GAS] = ideal_gas, [TAIT] = tait, [JWL] = jwl};

real_t pressure(const struct material *m, real_t density, real_t energy) {
  if (m->law >= sizeof laws / sizeof *laws) {
    fprintf(stderr, "shock_tube: there is no equation of state %d\n", (int)m->law);
    exit(1);
  }
  return laws[m->law](m, density, energy);
}

/* From a small adiabatic compression. */
real_t sound_speed(const struct material *m, real_t density, real_t energy) {
  const real_t strain = 1e-4, old = pressure(m, density, energy);
  const real_t new = pressure(m, density * (1 + strain), energy + old * strain / density);
  return sqrt(fmax(new - old, 0) / (density * strain));
}
