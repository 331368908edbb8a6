/* What alias tables are built from. Probabilities become whole shares of 2^63 first, so that the tables hold them
   exactly and a weight of 0 is never drawn. */
#ifndef TEFF_RANDOM_SHARES_H
#define TEFF_RANDOM_SHARES_H

#include <stddef.h>
#include <stdint.h>

#define TEFF_IMPL_ALL_SHARES ((uint64_t)1 << 63)

void teff_impl_share_out(uint64_t *shares, const double *weights, size_t count);

/* Writes the entries that teff_discrete describes, and uses up the shares. There are 2^bits of each. */
void teff_impl_fill_aliases(uint64_t *entries, uint64_t *shares, int bits);

/* How many values a Poisson distribution has from teff_impl_count_first on, and their weights. */
size_t teff_impl_poisson_count(double mean);
void teff_impl_poisson_weights(double *weights, double mean);

#endif
