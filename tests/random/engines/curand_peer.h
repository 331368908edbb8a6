/* Draws from cuRAND's device API, for comparison. */
#ifndef TEFF_TESTS_ENGINES_CURAND_PEER_H
#define TEFF_TESTS_ENGINES_CURAND_PEER_H

#include <teff/random.h>

enum { ITEMS = 20000, ROUNDS = 20 };

/* Drawn in this order. The wide ones are for Philox only. */
typedef struct {
  uint64_t integer;
  double f32, f64, four_f32[4], two_f64[2];
} round_of_draws;

typedef struct {
  uint64_t seed, first_subsequence, offset, skip;
} start;

TEFF_IMPL_BEGIN_C

/* Item i draws ROUNDS rounds into device memory from subsequence first + i, or Sobol dimension i, at offset + i. It
   skips after the first round. Returns whether cuRAND and CUDA were content. */
bool draw_with_curand(teff_engine engine, start s, round_of_draws *rounds);

TEFF_IMPL_END_C

#endif
