#include "shares.h"

#include <teff/random/counts.h>

/* The largest weight takes up the rounding errors. */
void teff_impl_share_out(uint64_t *shares, const double *weights, size_t count) {
  uint64_t largest = 0;
  for (uint64_t k = 1; k < count; k++)
    if (weights[k] > weights[largest]) largest = k;

  /* Relative weights cannot overflow, and Kahan's sum keeps what the largest takes to a few ulps of the whole. */
  double total = 0, lost = 0;
  for (uint64_t k = 0; k < count; k++) {
    const double term = weights[k] / weights[largest] - lost, sum = total + term;
    lost = (sum - total) - term;
    total = sum;
  }
  /* Tiny weights pass their rounding errors on, so that a long tail of them is not rounded away. */
  uint64_t given = 0;
  double owed = 0;
  for (uint64_t k = 0; k < count; k++) {
    const double exact = weights[k] / weights[largest] / total * 0x1p63;
    const bool tiny = exact > 0 && exact < 0x1p24;
    shares[k] = (uint64_t)rint(tiny ? exact + owed : exact);
    if (tiny) owed = exact + owed - (double)shares[k];
    given += shares[k];
  }
  shares[largest] += TEFF_IMPL_ALL_SHARES - given;
}

/* Sweeps over the short columns, and tops each up from the first column that is still tall. */
void teff_impl_fill_aliases(uint64_t *entries, uint64_t *shares, int bits) {
  const uint64_t columns = (uint64_t)1 << bits, full = TEFF_IMPL_ALL_SHARES >> bits;
  for (uint64_t k = 0; k < columns; k++) entries[k] = k;
  for (uint64_t next = 0, tall = 0; next < columns; next++) {
    /* A donor that becomes short after the sweep has passed it is topped up at once. */
    for (uint64_t k = next; k <= next && shares[k] < full; k = tall) {
      while (shares[tall] <= full) tall++;
      entries[k] = shares[k] << (bits + 1) | tall;
      shares[tall] -= full - shares[k];
      shares[k] = full;
    }
  }
}

size_t teff_impl_poisson_count(double mean) {
  return (size_t)(teff_impl_count_last(mean) - teff_impl_count_first(mean)) + 1;
}

void teff_impl_poisson_weights(double *weights, double mean) {
  const double first = teff_impl_count_first(mean);
  const size_t count = teff_impl_poisson_count(mean);
  weights[0] = 1;
  for (size_t k = 1; k < count; k++)
    weights[k] = weights[k - 1] * teff_impl_count_ratio(mean, 0.0, first + (double)(k - 1));
}
