/* The names that pick an engine at run time. */
#ifndef TEFF_RANDOM_ENGINE_ID_H
#define TEFF_RANDOM_ENGINE_ID_H

#include <teff/core/error.h>

/* Checkpoints store these numbers, so they never change. */
typedef enum teff_engine {
  TEFF_NO_ENGINE = 0,
  TEFF_PHILOX4X32_10 = 1,
  TEFF_PHILOX4X32_10_CURAND = 2,
  TEFF_THREEFRY2X32_20 = 3,
  TEFF_THREEFRY2X64_20 = 4,
  TEFF_THREEFRY4X32_20 = 5,
  TEFF_THREEFRY4X64_20 = 6,
  TEFF_THREEFRY4X32_20_ROCRAND = 7,
  TEFF_THREEFRY4X64_20_ROCRAND = 8,
  TEFF_XORWOW = 9,
  TEFF_XORWOW_CURAND = 10,
  TEFF_MRG32K3A = 11,
  TEFF_MRG32K3A_CURAND = 12,
  TEFF_MRG31K3P = 13,
  TEFF_LFSR113 = 14,
  TEFF_RANLUX24 = 15,
  TEFF_RANLUX24_BASE = 16,
  TEFF_RANLUX48 = 17,
  TEFF_RANLUX48_BASE = 18,
  TEFF_RANLUX_JAMES = 19,
  TEFF_RANLUXCL = 20,
  TEFF_SOBOL32 = 21,
  TEFF_SOBOL32_CURAND = 22,
  TEFF_SCRAMBLED_SOBOL32 = 23,
  TEFF_SOBOL64 = 24,
  TEFF_SOBOL64_CURAND = 25,
  TEFF_SCRAMBLED_SOBOL64 = 26,
  TEFF_MTGP32 = 27,
  TEFF_XORSHIFT64 = 28,
  TEFF_XORSHIFT1024 = 29,
  TEFF_MT19937 = 30,
  TEFF_MT19937_64 = 31
} teff_engine;

TEFF_IMPL_BEGIN_C

/* The engine's name without the prefix, such as "xorwow", or NULL if there is no such engine. Engines are numbered
   from 1 with no gaps. */
const char *teff_engine_name(teff_engine engine);

TEFF_IMPL_END_C

TEFF_IMPL_INLINE bool teff_impl_is_philox(teff_engine engine) {
  return engine == TEFF_PHILOX4X32_10 || engine == TEFF_PHILOX4X32_10_CURAND;
}

TEFF_IMPL_INLINE bool teff_impl_is_counter_based(teff_engine engine) {
  return engine >= TEFF_PHILOX4X32_10 && engine <= TEFF_THREEFRY4X64_20_ROCRAND;
}

TEFF_IMPL_INLINE bool teff_impl_is_mrg(teff_engine engine) {
  return engine >= TEFF_MRG32K3A && engine <= TEFF_MRG31K3P;
}

TEFF_IMPL_INLINE bool teff_impl_is_xorwow(teff_engine engine) {
  return engine == TEFF_XORWOW || engine == TEFF_XORWOW_CURAND;
}

TEFF_IMPL_INLINE bool teff_impl_is_ranlux(teff_engine engine) {
  return engine >= TEFF_RANLUX24 && engine <= TEFF_RANLUXCL;
}

TEFF_IMPL_INLINE bool teff_impl_is_sobol(teff_engine engine) {
  return engine >= TEFF_SOBOL32 && engine <= TEFF_SCRAMBLED_SOBOL64;
}

TEFF_IMPL_INLINE bool teff_impl_is_xorshift(teff_engine engine) {
  return engine == TEFF_XORSHIFT64 || engine == TEFF_XORSHIFT1024;
}

TEFF_IMPL_INLINE bool teff_impl_is_twister(teff_engine engine) {
  return engine == TEFF_MT19937 || engine == TEFF_MT19937_64;
}

/* Whether the engine's uniforms follow cuRAND's rules. */
TEFF_IMPL_INLINE bool teff_impl_is_curand(teff_engine engine) {
  return engine == TEFF_PHILOX4X32_10_CURAND || engine == TEFF_XORWOW_CURAND || engine == TEFF_MRG32K3A_CURAND ||
         engine == TEFF_SOBOL32_CURAND || engine == TEFF_SOBOL64_CURAND;
}

/* The width of a raw output. An MRG's does not fill its 31 or 32 bits: it lies in [1, m1]. */
TEFF_IMPL_INLINE int teff_impl_raw_bits(teff_engine engine) {
  switch (engine) {
  case TEFF_RANLUX24:
  case TEFF_RANLUX24_BASE:
  case TEFF_RANLUX_JAMES:
  case TEFF_RANLUXCL: return 24;
  case TEFF_MRG31K3P: return 31;
  case TEFF_RANLUX48:
  case TEFF_RANLUX48_BASE: return 48;
  case TEFF_THREEFRY2X64_20:
  case TEFF_THREEFRY4X64_20:
  case TEFF_THREEFRY4X64_20_ROCRAND:
  case TEFF_SOBOL64:
  case TEFF_SOBOL64_CURAND:
  case TEFF_SCRAMBLED_SOBOL64:
  case TEFF_XORSHIFT64:
  case TEFF_XORSHIFT1024:
  case TEFF_MT19937_64: return 64;
  default: return 32;
  }
}

#endif
