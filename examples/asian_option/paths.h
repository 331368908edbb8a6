/* The payoffs of a call on the average of a share's price, summed over paths of Black and Scholes's model. */
#ifndef ASIAN_OPTION_PATHS_H
#define ASIAN_OPTION_PATHS_H

#include <teff/teff.h>

enum { DATES = 64, MAX_RUNS = 256 };

typedef struct {
  double spot, strike, rate, volatility, years;
} contract;

typedef struct {
  double geometric, arithmetic;
} payoffs;

/* The runs are independent, and a path depends only on the seed, its run and its index. */
payoffs philox_payoffs(contract c, teff_range1 paths, uint64_t seed, int64_t run);

/* `dimensions` is a pool of DATES sobol32 streams. */
payoffs sobol_payoffs(contract c, teff_range1 paths, uint64_t seed, int64_t run, teff_pool dimensions);

#endif
