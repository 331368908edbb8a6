/* The random words that distributions start from, and how they refuse a parameter. */
#ifndef TEFF_RANDOM_WORDS_H
#define TEFF_RANDOM_WORDS_H

#include <teff/random/box_muller.h>

/* A modular engine's (z - 1/2) / range, as a 64-bit fraction. */
TEFF_IMPL_INLINE uint64_t teff_impl_modular_fraction(teff_engine engine, uint64_t z) {
  const uint64_t cell = UINT64_MAX / teff_impl_digit_range(engine);
  return (uint32_t)z * cell - cell / 2;
}

/* Two outputs as the digits of a 64-bit fraction, which has none of the gaps of their teff_rng_u64. Their weights are
   2^64 / range and 2^64 / range^2, each with 32 bits after the point. */
TEFF_IMPL_INLINE uint64_t teff_impl_join_digits(uint64_t range, uint64_t low, uint64_t high) {
  const uint64_t cell = UINT64_MAX / range;
  const uint32_t x = (uint32_t)low - 1, y = (uint32_t)high - 1;
  return y * cell + (teff_impl_mul_wide(y, (uint32_t)(((0 - cell * range) << 32) / range)) >> 32) + x * (cell / range) +
         (teff_impl_mul_wide(x, (uint32_t)((cell % range << 32) / range)) >> 32);
}

/* Each row has its own call, so that nothing is divided where the engine is known only at run time. */
#define TEFF_IMPL_DIGITS_ROW(T, id, n, a, state, bits, most, ...) \
  most != 0 && engine == id ? teff_impl_join_digits(most, low, high):

TEFF_IMPL_INLINE uint64_t teff_impl_modular_digits(teff_engine engine, uint64_t low, uint64_t high) {
  return TEFF_IMPL_ENGINE_LIST(TEFF_IMPL_DIGITS_ROW) 0;
}

/* A tail that has this many words is rounded by less than the sampling error of 10^15 draws. */
#define TEFF_IMPL_TAIL_WORDS 65536u

/* The fraction of such an output for a normal's radius. In the tail the angle's output places it within its cell. */
TEFF_IMPL_INLINE uint64_t teff_impl_modular_radius(teff_engine engine, uint64_t z, uint64_t angle) {
  const uint64_t cell = UINT64_MAX / teff_impl_digit_range(engine);
  const uint64_t within = teff_impl_lower_word((uint32_t)angle) * (cell >> 32);
  return ((uint32_t)z - 1) * cell + ((uint32_t)z <= 4 * TEFF_IMPL_TAIL_WORDS ? within : cell - cell / 2);
}

/* 64 bits that are spread evenly, or a quasi-random engine's next point: the middle of its cell, if it has only 32. */
TEFF_IMPL_INLINE uint64_t teff_impl_rng_fraction(teff_impl_rng rng) {
  if (teff_impl_rng_is_quasi(rng) && teff_impl_raw_bits(rng.engine) == 32)
    return teff_impl_join_words(0x80000000u, teff_impl_rng_u32(rng));
  if (!teff_impl_is_modular(rng.engine)) return teff_impl_rng_u64(rng);
  const teff_impl_outputs out = teff_impl_rng_outputs(rng, 2);
  return teff_impl_modular_digits(rng.engine, out.x, out.y);
}

/* The same in (0, 1), where u and 1 - u are equally likely. */
TEFF_IMPL_INLINE double teff_impl_rng_open_unit(teff_impl_rng rng) {
  if (teff_impl_rng_is_quasi(rng) && teff_impl_raw_bits(rng.engine) == 32)
    return teff_uniform_f64_from_u32(teff_impl_rng_u32(rng)) - 0x1p-33;
  return teff_impl_open_unit(teff_impl_rng_fraction(rng));
}

/* A fraction for the price of a teff_rng_u32, which is its upper half. Only near 0 and 1 does the lower half matter,
   and there it is drawn. A tuned path: Philox folds it from its block, as a branch would stop a loop's vectorising. */
TEFF_IMPL_INLINE uint64_t teff_impl_rng_cheap_fraction(teff_impl_rng rng) {
  const teff_impl_outputs out = teff_impl_rng_outputs(rng, teff_impl_outputs_per_u32(rng.engine));
  const uint32_t word = teff_impl_output_to_u32(rng.engine, out.x, out.y);
  if (teff_impl_is_philox(rng.engine)) {
    const teff_impl_block block = ((const teff_impl_philox *)rng.state)->block;
    return teff_impl_join_words(block.x ^ block.y ^ block.z ^ block.w, word);
  }
  if (teff_impl_rng_is_quasi(rng) || __builtin_expect(word + TEFF_IMPL_TAIL_WORDS >= 2 * TEFF_IMPL_TAIL_WORDS, 1))
    return teff_impl_join_words(0x80000000u, word);
  return teff_impl_is_modular(rng.engine) ? teff_impl_modular_digits(rng.engine, teff_impl_rng_raw(rng), out.x)
                                          : teff_impl_join_words(teff_impl_rng_u32(rng), word);
}

/* The integer part of bound * fraction / 2^64. */
TEFF_IMPL_INLINE uint64_t teff_impl_scale_fraction(uint64_t fraction, uint64_t bound) {
  return (uint64_t)(__extension__(unsigned __int128) fraction * bound >> 64);
}

/* A rejection loop gives up after this many tries, which only a dead engine ever sees, so that no kernel hangs. */
#define TEFF_IMPL_MAX_TRIES 128

/* Returns `valid`, after refusing `value` in the name of the public call if it is false. */
TEFF_IMPL_INLINE bool teff_impl_require(bool valid, const char *call, const char *text, double value) {
  if (__builtin_expect(!valid, 0)) teff_impl_rng_refuse(call, text, teff_impl_real(value));
  return valid;
}

TEFF_IMPL_INLINE bool teff_impl_is_finite(double x) { return fabs(x) <= __DBL_MAX__; }
TEFF_IMPL_INLINE bool teff_impl_is_scale(double x) { return x >= 0 && x <= __DBL_MAX__; }

#endif
