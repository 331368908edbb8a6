/* The engines that a generator can have. */
#ifndef TEFF_TESTS_GENERATORS_ENGINES_H
#define TEFF_TESTS_GENERATORS_ENGINES_H

#include <teff/random.h>

static const teff_engine engines[] = {TEFF_PHILOX4X32_10,
                                      TEFF_PHILOX4X32_10_CURAND,
                                      TEFF_THREEFRY2X32_20,
                                      TEFF_THREEFRY2X64_20,
                                      TEFF_THREEFRY4X32_20,
                                      TEFF_THREEFRY4X64_20,
                                      TEFF_THREEFRY4X32_20_ROCRAND,
                                      TEFF_THREEFRY4X64_20_ROCRAND,
                                      TEFF_XORWOW,
                                      TEFF_XORWOW_CURAND,
                                      TEFF_MRG32K3A,
                                      TEFF_MRG32K3A_CURAND,
                                      TEFF_MRG31K3P,
                                      TEFF_LFSR113,
                                      TEFF_MTGP32,
                                      TEFF_SOBOL32,
                                      TEFF_SOBOL32_CURAND,
                                      TEFF_SCRAMBLED_SOBOL32,
                                      TEFF_SOBOL64,
                                      TEFF_SOBOL64_CURAND,
                                      TEFF_SCRAMBLED_SOBOL64,
                                      TEFF_MT19937,
                                      TEFF_MT19937_64};

enum { ENGINES = sizeof engines / sizeof *engines };

#endif
