/* Builds the tables of discrete distributions. */
#include "shares.h"

#include <teff/core/backend.h>
#include <teff/core/memory.h>
#include <teff/core/step.h>
#include <teff/random/counts.h>
#include <teff/random/discrete.h>

#include <inttypes.h>
#include <stdlib.h>

static void fill_inversion(uint64_t *cumulative, uint64_t *guide, const uint64_t *shares, int bits) {
  const uint64_t columns = (uint64_t)1 << bits;
  for (uint64_t k = 0, sum = 0; k < columns; k++) cumulative[k] = sum += shares[k];
  for (uint64_t column = 0, k = 0; column < columns; column++) {
    while (cumulative[k] <= column << (63 - bits)) k++;
    guide[column] = k;
  }
}

static teff_status create(const char *call, teff_discrete *discrete, const double *weights, teff_index count,
                          uint64_t first) {
  teff_status status = teff_impl_refuse_in_graph(call, NULL);
  if (status) return status;
  const int bits = teff_impl_alias_bits(count);
  const size_t columns = (size_t)1 << bits;
  uint64_t *table = calloc(4 * columns, sizeof *table);
  if (!table) return teff_impl_error(TEFF_ERROR_MEMORY, "%s: no host memory for %" PRId64 " values", call, count);
  uint64_t *shares = table + 3 * columns;
  teff_impl_share_out(shares, weights, (size_t)count);
  fill_inversion(table + columns, table + 2 * columns, shares, bits);
  teff_impl_fill_aliases(table, shares, bits);

  void *device = NULL;
  TEFF_IMPL_HOOK(teff_impl_step_begin(TEFF_IMPL_STEP_CALL, call, NULL));
  status = teff_impl_allocate(call, (teff_index)(3 * columns), sizeof *table, TEFF_DEVICE, false, &device);
  if (!status) status = teff_copy(device, table, 3 * columns * sizeof *table);
  free(table);
  if (status == TEFF_OK)
    *discrete = (teff_discrete){first, count, teff_impl_serial_of(device), device};
  else
    teff_impl_discard(device);
  return teff_impl_step_done(status);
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
  const size_t count = teff_impl_poisson_count(mean);
  double *weights = malloc(count * sizeof *weights);
  if (!weights) return teff_impl_error(TEFF_ERROR_MEMORY, "%s: no host memory for a mean of %g", __func__, mean);
  teff_impl_poisson_weights(weights, mean);
  const teff_status status =
      create(__func__, discrete, weights, (teff_index)count, (uint64_t)teff_impl_count_first(mean));
  free(weights);
  return status;
}

teff_status teff_discrete_destroy(teff_discrete *discrete) {
  if (!discrete) return teff_impl_error(TEFF_ERROR_ARGUMENT, "%s: discrete is NULL", __func__);
  return teff_impl_destroy_handle(__func__, "distribution", discrete->impl_table, discrete->impl_serial, discrete,
                                  sizeof *discrete);
}
