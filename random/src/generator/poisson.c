/* The tables behind teff_generate_poisson. A value gets as many of the 2^32 words as inversion would give it. */
#include "../shares.h"
#include "state.h"

#include <teff/core/backend.h>
#include <teff/random/counts.h>

#include <stdlib.h>

/* Words reach 6.3 deviations either side of the mean, so this many entries serve up to the largest mean. */
enum { MOST_ENTRIES = 4096, LARGEST_MEAN = 65536 };

static const char call[] = "teff_generate_poisson";

/* Rounds the distribution function to whole words, and moves the values that have any to the front. Returns how many
   do, and adds the number that went before them to *first. */
static size_t round_shares(uint64_t *shares, size_t count, uint32_t *first) {
  const uint64_t word = TEFF_IMPL_ALL_SHARES >> 32;
  uint64_t sum = 0, given = 0;
  size_t kept = 0;
  for (size_t k = 0; k < count; ++k) {
    sum += shares[k];
    shares[k] = 0;
    const uint64_t rounded = (sum + word / 2) / word * word;
    if (rounded == 0)
      ++*first;
    else if (given < TEFF_IMPL_ALL_SHARES)
      shares[kept++] = rounded - given;
    given = rounded;
  }
  return kept;
}

static teff_status build(teff_generator *g, double mean) {
  const size_t count = teff_impl_poisson_count(mean), room = 2 * count;
  /* Weights, shares and aliases take turns in one block. */
  uint64_t *const shares = calloc(2 * room, sizeof *shares);
  if (!shares) return teff_impl_error(TEFF_ERROR_MEMORY, "%s: no host memory for a mean of %g", call, mean);
  void *const work = shares + room;
  teff_impl_poisson_weights(work, mean);
  teff_impl_share_out(shares, work, count);

  poisson_table table = {g->entries, (uint32_t)teff_impl_count_first(mean), 0};
  table.bits = teff_impl_alias_bits(round_shares(shares, count, &table.first));
  const size_t columns = (size_t)1 << table.bits;
  uint64_t *const aliases = work;
  teff_impl_fill_aliases(aliases, shares, table.bits);
  uint32_t entries[MOST_ENTRIES];
  for (size_t k = 0; k < columns; ++k) entries[k] = (uint32_t)(aliases[k] >> 32 | aliases[k]);
  free(shares);

  g->poisson.entries = NULL;
  teff_status status = teff_copy_async(g->entries, entries, columns * sizeof *entries, g->stream);
  if (!status) status = teff_stream_fence(g->stream);
  if (!status) g->poisson = table;
  g->mean = mean;
  return status;
}

teff_status teff_impl_generator_poisson(teff_generator *generator, double mean, poisson_table *table) {
  *table = (poisson_table){0};
  /* Sobol's points must keep their order, which only inversion does. */
  if (mean > LARGEST_MEAN || teff_impl_is_sobol(generator->engine)) return TEFF_OK;
  void *entries = generator->entries;
  teff_status status = TEFF_OK;
  if (!entries) status = teff_impl_allocate(call, MOST_ENTRIES, sizeof(uint32_t), TEFF_DEVICE, true, &entries);
  generator->entries = entries;
  if (!status && !(generator->poisson.entries && generator->mean == mean)) status = build(generator, mean);
  *table = generator->poisson;
  return status;
}
