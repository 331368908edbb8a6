#include "deck.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

real_t courant = 0.4, linear_viscosity = 0.2, quadratic_viscosity = 1.5;
real_t end_time, dt;

/* Sod's problem has no units. The charge is TNT beside water, in g, cm, microseconds and Mbar. */
static const struct problem {
  const char *name;
  real_t end_time;
  struct material left, right;
} problems[] = {
    {"sod",
     0.2,
     {.law = IDEAL_GAS, .density = 1, .energy = 2.5, .gamma = 1.4},
     {.law = IDEAL_GAS, .density = 0.125, .energy = 2, .gamma = 1.4}},
    {"charge",
     0.8,
     {.law = JWL, .density = 1.63, .energy = 0.043, .gamma = 1.3, .a = 3.712, .b = 0.03231, .r1 = 4.15, .r2 = 0.95},
     {.law = TAIT, .density = 1, .gamma = 7.15, .b = 0.00331}},
};

static double number(const char *name, const char *text, double least, double most) {
  char *end;
  const double value = strtod(text, &end);
  if (!*end && value >= least && value <= most) return value;
  fprintf(stderr, "shock_tube: %s is '%s'; give a number from %g to %g\n", name, text, least, most);
  exit(2);
}

struct mesh *read_deck(int argc, char **argv) {
  for (size_t p = 0; p < sizeof problems / sizeof *problems; p++) {
    if (argc < 2 || argc > 4 || strcmp(argv[1], problems[p].name) != 0) continue;
    const int zones = argc > 2 ? (int)number("ZONES", argv[2], 2, 1e8) : 400;
    if (argc > 3) courant = number("COURANT", argv[3], 0.01, 100);
    end_time = problems[p].end_time;
    return make_mesh(zones, &problems[p].left, &problems[p].right);
  }
  fprintf(stderr, "usage: shock_tube sod|charge [ZONES [COURANT]]\n");
  exit(2);
}
