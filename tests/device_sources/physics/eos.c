#include "eos.h"

#include <stdio.h>

/* opacity.c has statics of the same names. */
static double scale(double x) { return 2 * x; }
static const double offset[] = {0, 1};

double ideal(double density) { return scale(density) + offset[density < 0]; }
double stiff(double density) { return density * density; }
static double dust(double density) { return -density; }
static double degenerate(double density) { return density + 1000; }

double tabulated(double density) {
  FILE *table = fopen("/dev/null", "r");
  return table && fclose(table) == 0 ? 5 * density : 0;
}

eos *private_eos(void) { return degenerate; }

static eos *const laws[] = {ideal, stiff, dust};
eos *current_laws[2] = {dust, ideal};

double from_const_table(int i) { return laws[i % 3](i); }
double from_mutable_table(int i) { return current_laws[i % 2](i); }

void choose_law(struct material *m) { m->pressure = m->density < 100 ? stiff : degenerate; }
