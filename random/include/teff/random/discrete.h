/* Discrete distributions: tables that the host builds and that kernels draw from in constant time. */
#ifndef TEFF_RANDOM_DISCRETE_H
#define TEFF_RANDOM_DISCRETE_H

#include <teff/random/serial.h>
#include <teff/random/words.h>

/* The most weights that a table takes, and the largest mean of a Poisson table. */
#define TEFF_DISCRETE_MAX_COUNT ((teff_index)1 << 31)
#define TEFF_DISCRETE_MAX_MEAN 0x1p36

/* A handle that kernels take by value. Draws lie in [first, first + count). All zero bytes mean no distribution. */
typedef struct teff_discrete {
  uint64_t first;
  teff_index count;
  uint32_t impl_serial;
  /* The table has 2^teff_impl_alias_bits(count) columns in each of three rows:
     - Walker's aliases, in that many low bits, under the fraction of the column that keeps its own value;
     - the distribution function, times 2^63;
     - the least value that a fraction starting with the column's number inverts to. */
  const uint64_t *impl_table;
} teff_discrete;

TEFF_IMPL_BEGIN_C

/* Value k has a probability in proportion to weights[k], which is host memory. The weights are finite, at least 0 and
   not all 0, and there are 1 to TEFF_DISCRETE_MAX_COUNT of them. */
teff_status teff_discrete_create(teff_discrete *discrete, const double *weights, teff_index count);

/* The Poisson distribution, for a mean in [0, TEFF_DISCRETE_MAX_MEAN]. */
teff_status teff_discrete_create_poisson(teff_discrete *discrete, double mean);

/* Frees the table and zeroes the handle. Destroying a zeroed handle does nothing, and host calls refuse any other
   copy from then on. */
teff_status teff_discrete_destroy(teff_discrete *discrete);

TEFF_IMPL_END_C

/* In a kernel, a uint64_t from the distribution. */
#define teff_rng_discrete(g, discrete) TEFF_IMPL_DRAW(uint64_t, g, teff_impl_rng_discrete(TEFF_IMPL_RNG(g), discrete))

/* A table for `count` values has 2^bits columns, and at least 2. */
TEFF_IMPL_INLINE int teff_impl_alias_bits(teff_index count) { return 32 - __builtin_clz((uint32_t)(count - 1) | 1); }

/* The fraction's top bits pick a column, and the others choose between its two values. */
TEFF_IMPL_INLINE uint64_t teff_impl_discrete_alias(teff_discrete discrete, uint64_t fraction) {
  const int bits = teff_impl_alias_bits(discrete.count);
  const uint64_t column = fraction >> (64 - bits), entry = discrete.impl_table[column],
                 mask = ((uint64_t)1 << bits) - 1;
  return discrete.first + ((fraction << bits | mask) < entry ? column : entry & mask);
}

/* Bisects between the values of the fraction's column and the next, which are on average at most one apart. */
TEFF_FUNCTION uint64_t teff_impl_discrete_quantile(teff_discrete discrete, uint64_t fraction) {
  const int bits = teff_impl_alias_bits(discrete.count);
  const uint64_t columns = (uint64_t)1 << bits, column = fraction >> (64 - bits);
  const uint64_t *cumulative = discrete.impl_table + columns, *guide = cumulative + columns;
  uint64_t low = guide[column], high = column + 1 < columns ? guide[column + 1] : column;
  while (low < high) {
    const uint64_t middle = (low + high) / 2;
    if (cumulative[middle] > fraction >> 1)
      high = middle;
    else
      low = middle + 1;
  }
  return discrete.first + low;
}

TEFF_IMPL_INLINE uint64_t teff_impl_rng_discrete(teff_impl_rng rng, teff_discrete discrete) {
  if (!discrete.impl_table || TEFF_IMPL_SEEN_STALE(discrete.impl_table, discrete.impl_serial)) {
    teff_impl_fail("teff_rng_discrete", "the table is destroyed or was never created; its count",
                   teff_impl_signed(discrete.count));
    return 0;
  }
  const uint64_t fraction = teff_impl_rng_fraction(rng);
  return teff_impl_rng_is_quasi(rng) ? teff_impl_discrete_quantile(discrete, fraction)
                                     : teff_impl_discrete_alias(discrete, fraction);
}

#endif
