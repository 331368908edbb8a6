/* Inlining across files changes no bit. This file may itself contract, so each expected step passes through memory. */
#include "joined.h"
#include "physics/pieces.h"

#include <teff/traits.h>

#include <stdio.h>

enum { ITEMS = 4095, ELEMENTS = 2 * ITEMS };

static double times(double a, double b) {
  const volatile double stored = a * b;
  return stored;
}

static double expected(formula f, const double *a, const double *b, int e) {
  const volatile float narrow = (float)a[e];
  switch (f) {
  case PLAIN_SUMS: return times(a[e], b[e]) + a[e];
  case COMPLEX_PRODUCTS:
    return e % 2 ? times(a[e - 1], b[e]) + times(a[e], b[e - 1]) : times(a[e], b[e]) - times(a[e + 1], b[e + 1]);
  case ROUNDED_PAIRS: return narrow;
  default: return teff_exp(a[e]);
  }
}

int main(void) {
  double *const out = TEFF_NEW(double, 3 * (teff_index)ELEMENTS, TEFF_MANAGED);
  double *const a = out + ELEMENTS, *const b = a + ELEMENTS;
  uint64_t state = 1;
  for (int e = 0; e < 2 * ELEMENTS; e++) a[e] = (double)((state = state * 6364136223846793005u + 1) >> 11) * 0x1p-51;

  int wrong = 0;
  for (formula f = PLAIN_SUMS; f < FORMULAS; f++) {
    if (apply(f, ITEMS, out, a, b) || teff_fence()) return 1;
    int differing = 0;
    for (int e = 0; e < ELEMENTS; e++) differing += out[e] != expected(f, a, b, e);
    if (differing) printf("formula %d differs in %d elements\n", (int)f, differing);
    wrong += differing;
  }
  for (int e = 0; e < ELEMENTS; e++) out[e] = product_plus(a[e], b[e], a[e]);
  for (int e = 0; e < ELEMENTS; e++) wrong += out[e] != expected(PLAIN_SUMS, a, b, e);
  printf("%d wrong, %s\n", wrong, inlines_across_files() ? "inlined" : "called");
  teff_free(out);
  return 0;
}
