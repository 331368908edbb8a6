/* Types that have no reducer. */
#include <teff/teff.h>

#if CASE == 1
TEFF_KERNEL void add(teff_index i, long double *acc) { *acc += i; }
teff_status misuse(long double *sum) { return teff_parallel_reduce(add, teff_sum(long double), teff_range(0, 1), sum); }
#elif CASE == 2
typedef struct {
  float a, b;
} pair;
TEFF_FIELDWISE_REDUCER(both, pair, teff_band(float));
#endif
