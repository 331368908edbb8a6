/* Every engine, and the headers of their algorithms. The columns are:

     T, id, n  the type, the teff_engine, and its number, which checkpoints store and so never changes
     a, state  the algorithm that algorithm.h describes, and its state, both without `teff_impl_`
     bits      the width of a raw output: 24, 32, 48 or 64, unless the rule is OWN
     most      m if the engine is *modular*, with outputs from 1 to m, or 0 if they fill their bits
     words     the 32-bit words that a pool has for each stream
     start     how a pool's streams start: COUNTER at zero, QUASI from tables, LEAPS by jumps, or SEEDS one by one
     rule      how outputs become integers and uniforms: PLAIN or CURAND, as in convert.h, or by the algorithm's OWN
     spends    how many outputs a kernel's double takes: ONE, TWO, or two only in WIDE draws */
#ifndef TEFF_RANDOM_ENGINE_LIST_H
#define TEFF_RANDOM_ENGINE_LIST_H

#define TEFF_IMPL_ENGINE_LIST(X)                                                                                      \
  X(teff_philox4x32_10, TEFF_PHILOX4X32_10, 1, philox, philox, 32, 0, 2, COUNTER, PLAIN, TWO)                         \
  X(teff_philox4x32_10_curand, TEFF_PHILOX4X32_10_CURAND, 2, philox, philox, 32, 0, 2, COUNTER, CURAND, WIDE)         \
  X(teff_threefry2x32_20, TEFF_THREEFRY2X32_20, 3, threefry, threefry, 32, 0, 2, COUNTER, PLAIN, ONE)                 \
  X(teff_threefry2x64_20, TEFF_THREEFRY2X64_20, 4, threefry, threefry, 64, 0, 2, COUNTER, PLAIN, ONE)                 \
  X(teff_threefry4x32_20, TEFF_THREEFRY4X32_20, 5, threefry, threefry, 32, 0, 2, COUNTER, PLAIN, ONE)                 \
  X(teff_threefry4x64_20, TEFF_THREEFRY4X64_20, 6, threefry, threefry, 64, 0, 2, COUNTER, PLAIN, ONE)                 \
  X(teff_threefry4x32_20_rocrand, TEFF_THREEFRY4X32_20_ROCRAND, 7, threefry, threefry, 32, 0, 2, COUNTER, PLAIN, ONE) \
  X(teff_threefry4x64_20_rocrand, TEFF_THREEFRY4X64_20_ROCRAND, 8, threefry, threefry, 64, 0, 2, COUNTER, PLAIN, ONE) \
  X(teff_xorwow, TEFF_XORWOW, 9, xorwow, xorwow, 32, 0, 6, LEAPS, PLAIN, TWO)                                         \
  X(teff_xorwow_curand, TEFF_XORWOW_CURAND, 10, xorwow, xorwow, 32, 0, 6, LEAPS, CURAND, TWO)                         \
  X(teff_mrg32k3a, TEFF_MRG32K3A, 11, mrg, mrg, 32, 4294967087u, 6, LEAPS, OWN, ONE)                                  \
  X(teff_mrg32k3a_curand, TEFF_MRG32K3A_CURAND, 12, mrg, mrg, 32, 4294967087u, 6, LEAPS, OWN, ONE)                    \
  X(teff_mrg31k3p, TEFF_MRG31K3P, 13, mrg, mrg, 31, 2147483647u, 6, LEAPS, OWN, ONE)                                  \
  X(teff_lfsr113, TEFF_LFSR113, 14, lfsr113, lfsr113, 32, 0, 4, LEAPS, PLAIN, ONE)                                    \
  X(teff_ranlux24, TEFF_RANLUX24, 15, ranlux, ranlux, 24, 0, 25, SEEDS, PLAIN, TWO)                                   \
  X(teff_ranlux24_base, TEFF_RANLUX24_BASE, 16, ranlux, ranlux, 24, 0, 25, SEEDS, PLAIN, TWO)                         \
  X(teff_ranlux48, TEFF_RANLUX48, 17, ranlux, ranlux, 48, 0, 25, SEEDS, PLAIN, ONE)                                   \
  X(teff_ranlux48_base, TEFF_RANLUX48_BASE, 18, ranlux, ranlux, 48, 0, 25, SEEDS, PLAIN, ONE)                         \
  X(teff_ranlux_james, TEFF_RANLUX_JAMES, 19, ranlux, ranlux, 24, 0, 25, SEEDS, PLAIN, TWO)                           \
  X(teff_ranluxcl, TEFF_RANLUXCL, 20, ranlux, ranlux, 24, 0, 25, SEEDS, OWN, TWO)                                     \
  X(teff_sobol32, TEFF_SOBOL32, 21, sobol, sobol32, 32, 0, 34, QUASI, PLAIN, ONE)                                     \
  X(teff_sobol32_curand, TEFF_SOBOL32_CURAND, 22, sobol, sobol32, 32, 0, 34, QUASI, CURAND, ONE)                      \
  X(teff_scrambled_sobol32, TEFF_SCRAMBLED_SOBOL32, 23, sobol, sobol32, 32, 0, 34, QUASI, PLAIN, ONE)                 \
  X(teff_sobol64, TEFF_SOBOL64, 24, sobol, sobol64, 64, 0, 132, QUASI, PLAIN, ONE)                                    \
  X(teff_sobol64_curand, TEFF_SOBOL64_CURAND, 25, sobol, sobol64, 64, 0, 132, QUASI, CURAND, ONE)                     \
  X(teff_scrambled_sobol64, TEFF_SCRAMBLED_SOBOL64, 26, sobol, sobol64, 64, 0, 132, QUASI, PLAIN, ONE)                \
  X(teff_mtgp32, TEFF_MTGP32, 27, mtgp32, mtgp32, 32, 0, TEFF_IMPL_MTGP32_WORDS, SEEDS, PLAIN, ONE)                   \
  X(teff_xorshift64, TEFF_XORSHIFT64, 28, xorshift, xorshift64, 64, 0, 2, LEAPS, OWN, ONE)                            \
  X(teff_xorshift1024, TEFF_XORSHIFT1024, 29, xorshift, xorshift1024, 64, 0, 32, LEAPS, OWN, ONE)                     \
  X(teff_mt19937, TEFF_MT19937, 30, twister, twister, 32, 0, TEFF_IMPL_TWISTER_WORDS, SEEDS, PLAIN, TWO)              \
  X(teff_mt19937_64, TEFF_MT19937_64, 31, twister, twister, 64, 0, TEFF_IMPL_TWISTER_WORDS, SEEDS, PLAIN, ONE)

#endif

/* The algorithms need the ids, so outputs.h reads this file again for them. */
#ifdef TEFF_IMPL_READ_ALGORITHMS
#include <teff/random/engines/lfsr113.h>
#include <teff/random/engines/mrg.h>
#include <teff/random/engines/mtgp32.h>
#include <teff/random/engines/philox.h>
#include <teff/random/engines/ranlux.h>
#include <teff/random/engines/sobol.h>
#include <teff/random/engines/threefry.h>
#include <teff/random/engines/twister.h>
#include <teff/random/engines/xorshift.h>
#include <teff/random/engines/xorwow.h>
#endif
