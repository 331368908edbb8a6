/* The ways to start an engine that only some engines have. */
#ifndef TEFF_RANDOM_SEEDING_H
#define TEFF_RANDOM_SEEDING_H

#include <teff/random/engine.h>

/* Starts from four words, unchanged, as rocRAND's device API does. A word below 2, 8, 16 or 128 respectively leaves
   its register at zero, and four such words are refused. */
TEFF_FUNCTION teff_status teff_lfsr113_init(teff_lfsr113 *g, uint32_t z1, uint32_t z2, uint32_t z3, uint32_t z4,
                                            uint64_t subsequence, uint64_t offset) {
  const teff_impl_lfsr113 start = {z1, z2, z3, z4};
  if (teff_impl_lfsr113_dead(start)) {
    teff_impl_lfsr113_load(&g->impl, TEFF_LFSR113, teff_impl_blank_slot(0));
    return teff_impl_rng_refuse("teff_lfsr113_init", "the words are below 2, 8, 16 and 128, and z1 is",
                                teff_impl_unsigned(z1));
  }
  g->impl = teff_impl_lfsr113_pass_subsequences(start, subsequence);
  teff_impl_lfsr113_skip(&g->impl, TEFF_LFSR113, offset);
  return TEFF_OK;
}

/* Starts a teff_ranlux_james or a teff_ranluxcl at a luxury level from 0 to 4. Returns a teff_status. */
#define teff_ranlux_init(g, luxury, seed, subsequence, offset)                                     \
  teff_impl_ranlux_init_at(TEFF_IMPL_RNG_AMONG(g, teff_ranlux_james, teff_ranluxcl), luxury, seed, \
                           TEFF_IMPL_PLACE(subsequence), TEFF_IMPL_PLACE(offset))

/* Replaces the constant that a Sobol engine xors into its points, which starts as 0 unless the engine is scrambled, and
   keeps its position. Other engines have no vectors, so they do not compile. */
#define teff_sobol_set_constant(g, constant) \
  ((void)sizeof((g)->impl.vectors), teff_impl_sobol_set_constant(TEFF_IMPL_RNG(g), constant))

/* As TEFF_IMPL_RNG, for only two types. */
#ifdef __cplusplus
#define TEFF_IMPL_RNG_AMONG(g, A, B) teff_impl_rng_among<A, B>::of(g)
template <class A, class B> struct teff_impl_rng_among {
  TEFF_IMPL_INLINE teff_impl_rng of(A *g) { return teff_impl_rng_of(g); }
  TEFF_IMPL_INLINE teff_impl_rng of(B *g) { return teff_impl_rng_of(g); }
};
#else
#define TEFF_IMPL_RNG_AMONG(g, A, B) _Generic((g), A * : TEFF_IMPL_RNG_OF(A), B * : TEFF_IMPL_RNG_OF(B))(g)
#endif

TEFF_IMPL_INLINE teff_status teff_impl_ranlux_init_at(teff_impl_rng rng, int luxury, uint64_t seed,
                                                      uint64_t subsequence, uint64_t offset) {
  const teff_status status = teff_impl_rng_init(rng, seed, subsequence, 0);
  if (status != TEFF_OK) return status;
  if (luxury < 0 || luxury > 4)
    return teff_impl_rng_refuse("teff_ranlux_init", "the luxury must be from 0 to 4, and is", teff_impl_signed(luxury));
  ((teff_impl_ranlux *)rng.state)->luxury = (uint32_t)luxury;
  teff_impl_rng_skip(rng, offset);
  return TEFF_OK;
}

TEFF_IMPL_INLINE void teff_impl_sobol_set_constant(teff_impl_rng rng, uint64_t constant) {
  const bool wide = teff_impl_raw_bits(rng.engine) == 64;
  const uint64_t index = teff_impl_sobol_index(rng.state, wide);
  teff_impl_sobol_set(rng.state, wide, index, constant ^ teff_impl_sobol_at(rng.state, wide, index));
}

#endif
