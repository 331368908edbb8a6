/* A reducer that is associative and not commutative. */
#ifndef TEFF_TESTS_AFFINE_H
#define TEFF_TESTS_AFFINE_H

#include "harness.h"

/* x -> ax + b on bytes, and a count. It has an odd size, and shows any swap of a join's operands. */
typedef struct {
  uint8_t a, b, count;
} affine;

TEFF_FUNCTION void affine_zero(affine *f) { f->a = 1, f->b = f->count = 0; }

TEFF_FUNCTION void affine_add(affine *f, const affine *later) {
  f->a = (uint8_t)(later->a * f->a);
  f->b = (uint8_t)(later->a * f->b + later->b);
  f->count = (uint8_t)(f->count + later->count);
}

TEFF_FUNCTION void affine_fold(teff_index i, affine *f) {
  const uint64_t bits = scramble((uint64_t)i);
  const affine item = {(uint8_t)(bits | 1), (uint8_t)(bits >> 8), 1};
  affine_add(f, &item);
}

TEFF_REDUCER(affine_sum, affine, affine_zero, affine_add);

#endif
