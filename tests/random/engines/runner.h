/* Draws from an engine that is chosen at run time, so that each engine is compiled once for all the suites. */
#ifndef TEFF_TESTS_ENGINES_RUNNER_H
#define TEFF_TESTS_ENGINES_RUNNER_H

#include "harness.h"

#define ONE_MORE(...) +1
enum { DRAWS = 8, LAST_ENGINE = TEFF_IMPL_ENGINE_LIST(ONE_MORE), USUAL_LUXURY = -1 };

typedef enum { DRAW_RAW, DRAW_U32, DRAW_U64, DRAW_F16, DRAW_F32, DRAW_F64, DRAW_KINDS } draw_kind;

/* Start, skip, and draw DRAWS values. */
typedef struct {
  draw_kind kind;
  uint64_t seed, subsequence, offset, skip;
  int luxury; /* for TEFF_RANLUX_JAMES and TEFF_RANLUXCL */
} request;

/* Reals are given as their bits. */
typedef struct {
  uint64_t value[DRAWS];
  uint64_t status; /* of the start, or else of the put */
} draws;

/* Kernels make only raw draws from engines whose other draws follow the same rules as another engine's. */
TEFF_IMPL_INLINE bool kernels_draw(teff_engine engine, draw_kind kind) {
  if (kind == DRAW_RAW || teff_impl_is_curand(engine) || teff_impl_is_mrg(engine)) return true;
  return engine == TEFF_PHILOX4X32_10 || engine == TEFF_THREEFRY2X64_20 || engine == TEFF_LFSR113 ||
         engine == TEFF_RANLUX24 || engine == TEFF_RANLUX48 || engine == TEFF_RANLUXCL || engine == TEFF_XORSHIFT64 ||
         engine == TEFF_XORSHIFT1024;
}

TEFF_IMPL_BEGIN_C

request raw_at(uint64_t seed, uint64_t subsequence, uint64_t offset);

draws draw_on_host(teff_engine engine, request r);

/* These two return the status of the wait that follows the launch. A pool's streams ignore the request's start. */
teff_status draw_in_kernel(teff_engine engine, request r, draws *out);
teff_status draw_from_pool(teff_engine engine, teff_pool pool, teff_range1 range, request r, draws *out);

/* Whether a kernel can start the engine only from a pool. */
bool needs_pool(teff_engine engine);

void assert_same_draws(draws found, draws expected, teff_engine engine);

TEFF_IMPL_END_C

#define TEST_EACH_ENGINE(name) TEST_EACH(name, 1, LAST_ENGINE + 1)

#endif
