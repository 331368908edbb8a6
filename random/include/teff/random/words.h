/* The random words that distributions start from, and how they refuse a parameter. */
#ifndef TEFF_RANDOM_WORDS_H
#define TEFF_RANDOM_WORDS_H

#include <teff/random/box_muller.h>

/* An MRG's outputs are 1 to this. */
TEFF_IMPL_INLINE uint64_t teff_impl_mrg_range(teff_engine engine) {
  return engine == TEFF_MRG31K3P ? 2147483647u : 4294967087u;
}

/* (z - 1/2) / range, as a 64-bit fraction. */
TEFF_IMPL_INLINE uint64_t teff_impl_mrg_fraction(teff_engine engine, uint64_t z) {
  const uint64_t cell = UINT64_MAX / teff_impl_mrg_range(engine);
  return (uint32_t)z * cell - cell / 2;
}

/* The next teff_rng_u64, or a quasi-random engine's next point: the middle of its cell, if it has only 32 bits. */
TEFF_IMPL_INLINE uint64_t teff_impl_rng_fraction(teff_impl_rng rng) {
  if (teff_impl_rng_is_quasi(rng) && teff_impl_raw_bits(rng.engine) == 32)
    return teff_impl_join_words(0x80000000u, teff_impl_rng_u32(rng));
  return teff_impl_rng_u64(rng);
}

/* The same in (0, 1), where u and 1 - u are equally likely. */
TEFF_IMPL_INLINE double teff_impl_rng_open_unit(teff_impl_rng rng) {
  if (teff_impl_rng_is_quasi(rng) && teff_impl_raw_bits(rng.engine) == 32)
    return teff_uniform_f64_from_u32(teff_impl_rng_u32(rng)) - 0x1p-33;
  return teff_impl_open_unit(teff_impl_rng_u64(rng));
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
