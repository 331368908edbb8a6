/* Poisson fills against the C library's probabilities. The model holds the other distributions to the kernels' draws.
 */
#include "model.h"

#include <math.h>
#include <stdlib.h>

static void assert_poisson(const uint32_t *values, teff_index count, double mean) {
  const double deviation = sqrt(mean);
  const teff_index first = (teff_index)fmax(0, mean - 7 * deviation), size = (teff_index)(14 * deviation) + 14;
  double *seen = calloc((size_t)size, sizeof *seen), chi_square = 0, found = 0, wanted = 0;
  for (teff_index i = 0; i < count; i++) {
    if (values[i] < first || values[i] >= first + size) ck_abort_msg("the mean %g gave %u", mean, values[i]);
    seen[values[i] - first]++;
  }
  int bins = 0;
  for (teff_index k = 0; k < size; k++) {
    const double value = (double)(first + k);
    found += seen[k];
    wanted += (double)count * exp(value * log(mean) - mean - lgamma(value + 1));
    if (wanted < (double)count / 300) continue;
    chi_square += (found - wanted) * (found - wanted) / wanted;
    found = wanted = 0;
    bins++;
  }
  ck_assert_msg(bins > 1 && chi_square < bins + 5 * sqrt(2.0 * bins), "the mean %g has %g on %d bins", mean, chi_square,
                bins);
  free(seen);
}

/* One generator takes all the means, so each table replaces the one before. 65536 is the last with a table. */
TEST_EACH(poisson_fills_fit, 0, 3) {
  const teff_engine chosen[] = {TEFF_PHILOX4X32_10, TEFF_MRG31K3P, TEFF_SOBOL64};
  const double means[] = {0.01, 1, 20, 0, 21, 777.7, 65536, 65537, TEFF_GENERATOR_MAX_POISSON_MEAN, 777.7};
  const teff_index count = _i ? 100000 : 400000;
  teff_generator *g = generator_of(chosen[_i], SEED, 1, 1);
  uint32_t *out = TEFF_NEW(uint32_t, count, TEFF_DEVICE);
  for (size_t m = 0; m < sizeof means / sizeof *means; m++) {
    assert_ok(teff_generate_poisson(g, out, count, means[m]));
    uint32_t *values = download(out, count * sizeof *out), any = 0;
    for (teff_index i = 0; i < count; i++) any |= values[i];
    if (means[m] == 0)
      ck_assert_uint_eq(any, 0);
    else
      assert_poisson(values, count, means[m]);
    assert_ok(teff_free(values));
  }
  assert_ok(teff_free(out) || teff_generator_destroy(g));
}

/* At these offsets Philox's word is 0 and 2^32 - 1, whose cells are all that lies beyond 6.2 deviations. Each gives the
   value that the manual's rule picks in its cell. */
TEST(extreme_words_reach_into_the_tails) {
  const uint64_t offsets[] = {1246956312, 7889427880, 14955162507, 172559880, 10762272929, 13341501918};
  uint32_t *out = TEFF_NEW(uint32_t, 1, TEFF_DEVICE), values[6];
  for (int i = 0; i < 6; i++) {
    teff_generator *g = generator_of(TEFF_PHILOX4X32_10, SEED, offsets[i], 1);
    assert_ok(teff_generate_poisson(g, out, 1, 1e6) || teff_copy(&values[i], out, sizeof *out));
    ck_assert_uint_eq(values[i], model_value(model_of(TEFF_PHILOX4X32_10, SEED, offsets[i], 1), POISSON, 0, 1));
    assert_ok(teff_generator_destroy(g));
  }
  for (int i = 0; i < 6; i++) ck_assert(fabs(values[i] - 1e6) > 6200 && values[i] != values[(i + 1) % 6]);
  assert_ok(teff_free(out));
}
