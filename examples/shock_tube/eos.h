/* Materials, and their equations of state. */
#ifndef EOS_H
#define EOS_H

typedef double real_t;

enum law { IDEAL_GAS, TAIT, JWL };

struct material {
  enum law law;
  real_t density, energy; /* at the start */
  real_t gamma, a, b, r1, r2;
};

real_t pressure(const struct material *m, real_t density, real_t energy);
real_t sound_speed(const struct material *m, real_t density, real_t energy);

#endif
