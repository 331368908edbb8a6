/* Builds the tables of discrete distributions. Probabilities become whole shares of 2^63 first, so that the tables hold
   them exactly and a weight of 0 is never drawn. */
#include <teff/core/backend.h>
#include <teff/core/memory.h>
#include <teff/random/counts.h>
#include <teff/random/discrete.h>

#include <inttypes.h>
#include <stdlib.h>

#define ALL_SHARES ((uint64_t)1 << 63)

/* The largest weight takes up the rounding errors. */
static void share_out(uint64_t *shares, const double *weights, uint64_t count) {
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
  uint64_t given = 0;
  for (uint64_t k = 0; k < count; k++) {
    shares[k] = (uint64_t)rint(weights[k] / weights[largest] / total * 0x1p63);
    given += shares[k];
  }
  shares[largest] += ALL_SHARES - given;
}

static void fill_inversion(uint64_t *cumulative, uint64_t *guide, const uint64_t *shares, int bits) {
  const uint64_t columns = (uint64_t)1 << bits;
  for (uint64_t k = 0, sum = 0; k < columns; k++) cumulative[k] = sum += shares[k];
  for (uint64_t column = 0, k = 0; column < columns; column++) {
    while (cumulative[k] <= column << (63 - bits)) k++;
    guide[column] = k;
  }
}

/* Sweeps over the short columns, and tops each up from the first column that is still tall. Uses up the shares. */
static void fill_aliases(uint64_t *entries, uint64_t *shares, int bits) {
  const uint64_t columns = (uint64_t)1 << bits, full = ALL_SHARES >> bits;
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

static teff_status create(const char *call, teff_discrete *discrete, const double *weights, teff_index count,
                          uint64_t first) {
  int bits = 1;
  while ((teff_index)1 << bits < count) bits++;
  const size_t columns = (size_t)1 << bits;
  uint64_t *table = calloc(4 * columns, sizeof *table);
  if (!table) return teff_impl_error(TEFF_ERROR_MEMORY, "%s: no host memory for %" PRId64 " values", call, count);
  uint64_t *shares = table + 3 * columns;
  share_out(shares, weights, (uint64_t)count);
  fill_inversion(table + columns, table + 2 * columns, shares, bits);
  fill_aliases(table, shares, bits);

  void *device = NULL;
  teff_status status = teff_impl_allocate(call, (teff_index)(3 * columns), sizeof *table, TEFF_DEVICE, false, &device);
  if (!status) status = teff_copy(device, table, 3 * columns * sizeof *table);
  free(table);
  if (status == TEFF_OK)
    *discrete = (teff_discrete){first, count, bits, device};
  else
    teff_free(device);
  return status;
}

teff_status teff_discrete_create(teff_discrete *discrete, const double *weights, teff_index count) {
  if (!discrete || !weights)
    return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: %s is NULL", __func__, discrete ? "weights" : "discrete");
  if (count < 1 || count > TEFF_DISCRETE_MAX_COUNT)
    return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: the count must lie in [1, 2^31], but is %" PRId64, __func__,
                           count);
  bool any = false;
  for (teff_index k = 0; k < count; k++) {
    if (!teff_impl_is_scale(weights[k]))
      return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: weight %" PRId64 " must be finite and at least 0, but is %g",
                             __func__, k, weights[k]);
    any |= weights[k] > 0;
  }
  if (!any) return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: all %" PRId64 " weights are 0", __func__, count);
  return create(__func__, discrete, weights, count, 0);
}

teff_status teff_discrete_create_poisson(teff_discrete *discrete, double mean) {
  if (!discrete) return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: discrete is NULL", __func__);
  if (!(mean >= 0 && mean <= TEFF_DISCRETE_MAX_MEAN))
    return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: the mean must lie in [0, 2^36], but is %.17g", __func__, mean);
  const double first = teff_impl_count_first(mean);
  const teff_index count = (teff_index)(teff_impl_count_last(mean) - first) + 1;
  double *weights = malloc((size_t)count * sizeof *weights);
  if (!weights) return teff_impl_error(TEFF_ERROR_MEMORY, "%s: no host memory for a mean of %g", __func__, mean);
  weights[0] = 1;
  for (teff_index k = 1; k < count; k++)
    weights[k] = weights[k - 1] * teff_impl_count_ratio(mean, 0.0, first + (double)(k - 1));
  const teff_status status = create(__func__, discrete, weights, count, (uint64_t)first);
  free(weights);
  return status;
}

teff_status teff_discrete_destroy(teff_discrete *discrete) {
  if (!discrete) return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: discrete is NULL", __func__);
  const teff_status status = teff_free(discrete->impl_table);
  *discrete = (teff_discrete){0};
  return status;
}
