/* Defines a function for each engine that serves a request. Host code and kernels include it in files of their own, to
   spare the GPU compilers, after defining DRAWS_KIND(engine, kind) to say which draws to compile. */
#ifndef TEFF_TESTS_ENGINES_RUN_FUNCTIONS_H
#define TEFF_TESTS_ENGINES_RUN_FUNCTIONS_H

#include "runner.h"

#define IS(id, kind, wanted) (DRAWS_KIND(id, wanted) && (kind) == (wanted))
#define DRAW(g, id, kind)                                              \
  (IS(id, kind, DRAW_U32)   ? teff_rng_u32(g)                          \
   : IS(id, kind, DRAW_U64) ? teff_rng_u64(g)                          \
   : IS(id, kind, DRAW_F16) ? teff_rng_uniform_f16(g).bits             \
   : IS(id, kind, DRAW_F32) ? teff_f32_as_u32(teff_rng_uniform_f32(g)) \
   : IS(id, kind, DRAW_F64) ? teff_f64_as_u64(teff_rng_uniform_f64(g)) \
                            : teff_rng_raw(g))

/* A zeroed pool stands for none. The count is an argument to keep the loop from unrolling. */
#define DEFINE_RUN(name, type, id, start)                                                                   \
  TEFF_KERNEL void name(teff_index i, teff_index first, teff_pool pool, request r, int count, draws *all) { \
    type g;                                                                                                 \
    draws *out = &all[i - first];                                                                           \
    out->status = pool.engine ? teff_pool_get(pool, i, &g) : start;                                         \
    teff_rng_skip(&g, r.skip);                                                                              \
    for (int n = 0; n < count; ++n) out->value[n] = DRAW(&g, id, r.kind);                                   \
    if (pool.engine && !out->status) out->status = teff_pool_put(pool, i, &g);                              \
  }

#define USUAL_START teff_rng_init(&g, r.seed, r.subsequence, r.offset)
#define LUXURY_START teff_ranlux_init(&g, r.luxury, r.seed, r.subsequence, r.offset)
#define DEFINE_USUAL_RUN(type, id, ...) DEFINE_RUN(run_##type, type, id, USUAL_START)

TEFF_IMPL_ENGINES(DEFINE_USUAL_RUN)
DEFINE_RUN(run_james_at, teff_ranlux_james, TEFF_RANLUX_JAMES, LUXURY_START)
DEFINE_RUN(run_cl_at, teff_ranluxcl, TEFF_RANLUXCL, LUXURY_START)

#endif
