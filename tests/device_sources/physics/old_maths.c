/* Strict C89, in which the later names of <math.h> and those of <complex.h> are the file's own. */
#include "old_maths.h"

#include <math.h>

typedef struct {
  double r, i;
} dcomplex;

static double cabs(dcomplex z) { return z.r + z.i; }
static int log2(int n) { return n > 1 ? 1 + log2(n / 2) : 0; }

double own_names(int i) {
  const dcomplex z = {0.5, 0.25};
  return cabs(z) + log2(i) + exp(0.0);
}
