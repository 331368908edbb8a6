/* The tables behind teff_generate_poisson. A value gets as many of the 2^32 words as inversion would give it. Among
   aliases, the words that are set aside make up the difference to its probability. */
#include "poisson.h"
#include "../pool_storage.h"
#include "../shares.h"
#include "state.h"

#include <teff/core/backend.h>
#include <teff/core/box.h>
#include <teff/random/counts.h>

#include <stdlib.h>
#include <string.h>

/* Words reach 6.3 deviations either side of the mean and the rest 12.7, so these serve up to the largest mean. */
enum { MOST_ENTRIES = 4096, MOST_VALUES = 6656, LARGEST_MEAN = 65536 };

/* In 64-bit words. The largest mean's steps have 2^8 columns in each of 23 octaves, and one more, on either side. */
enum { ALIAS_ROOM = MOST_VALUES + MOST_ENTRIES / 2, STEP_ROOM = 2 * ((23 << 8) + 1) };

/* Every engine inverts a larger mean, and has steps for it while their busy part fits a GPU's first cache. */
enum { LARGEST_STEPPED_MEAN = 1 << 20, LARGE_STEP_ROOM = 2 * ((21 << 10) + 1) };

/* Inverting fewer of Sobol's points is quicker than building their table and waiting for the stream. */
enum { WORTH_STEPS = 1 << 16 };

/* A large mean's steps wait until inverting has cost about as much as they will. A GPU's second launch counts too. */
enum { WORTH_LARGE_STEPS = 1 << 25, LAUNCH_VALUES = 1 << 20 };

static const char call[] = "teff_generate_poisson";

/* Rounds the distribution function to whole words, and writes the values that have any. Returns how many do, and adds
   the number that went before them to *first. */
static size_t round_shares(uint64_t *rounded, const uint64_t *shares, size_t count, uint32_t *first) {
  const uint64_t word = TEFF_IMPL_ALL_SHARES >> 32;
  uint64_t sum = 0, given = 0;
  size_t kept = 0;
  for (size_t k = 0; k < count; ++k) {
    sum += shares[k];
    const uint64_t whole = (sum + word / 2) / word * word;
    if (whole == 0)
      ++*first;
    else if (given < TEFF_IMPL_ALL_SHARES)
      rounded[kept++] = whole - given;
    given = whole;
  }
  return kept;
}

/* The chance that the engine's word is below `word`, in shares. */
static uint64_t chance_below(teff_engine engine, uint64_t word) {
  if (!teff_impl_is_mrg(engine)) return word * (TEFF_IMPL_ALL_SHARES >> 32);
  const uint64_t range = teff_impl_digit_range(engine);
  uint64_t outputs = word * range >> 32;
  while (outputs > 0 && teff_impl_output_to_u32(engine, outputs, 0) >= word) --outputs;
  while (outputs < range && teff_impl_output_to_u32(engine, outputs + 1, 0) < word) ++outputs;
  return outputs * (TEFF_IMPL_ALL_SHARES / range) + outputs * (TEFF_IMPL_ALL_SHARES % range) / range;
}

static void take(uint64_t *share, uint64_t given) { *share -= given < *share ? given : *share; }

/* Takes from each value's share what the words that are not set aside give it, and adds up what is left. */
static void leave_rest(teff_engine engine, poisson_table table, const uint32_t *entries, uint64_t *shares) {
  const uint64_t columns = (uint64_t)1 << table.bits, words = (uint64_t)1 << (32 - table.bits);
  const uint64_t aside = table.aside >> table.bits;
  uint64_t *const by_column = shares + (table.first - table.least);
  for (uint64_t column = 0; column < columns; ++column) {
    const uint64_t own = entries[column] >> table.bits, start = column * words;
    const uint64_t split = chance_below(engine, start + (own > aside ? own : aside));
    if (own > aside) take(&by_column[column], split - chance_below(engine, start + aside));
    take(&by_column[entries[column] % columns], chance_below(engine, start + words) - split);
  }
  for (uint32_t k = 1; k <= table.most - table.least; ++k) shares[k] += shares[k - 1];
}

/* Takes the host memory. */
static teff_status upload(generator_state *g, void *words, size_t bytes, double mean, poisson_table table) {
  teff_status status = teff_copy_async(g->table, words, bytes, g->last);
  if (!status) status = teff_stream_fence(g->last);
  free(words);
  g->poisson = status ? (poisson_table){0} : table;
  g->mean = mean;
  return status;
}

static teff_status build_aliases(generator_state *g, double mean) {
  const size_t count = teff_impl_poisson_count(mean), room = 2 * count;
  /* The shares become the rest, and the entries follow them. The weights and the aliases take turns. */
  uint64_t *const shares = calloc(3 * room, sizeof *shares);
  if (!shares) return teff_impl_error(TEFF_ERROR_MEMORY, "%s: no host memory for a mean of %g", call, mean);
  uint64_t *const rounded = shares + room;
  void *const work = rounded + room;
  teff_impl_poisson_weights(work, mean);
  teff_impl_share_out(shares, work, count);

  const uint32_t least = (uint32_t)teff_impl_count_first(mean);
  poisson_table table = {.entries = (const uint32_t *)(g->table + count),
                         .first = least,
                         .least = least,
                         .most = least + (uint32_t)count - 1,
                         .rest = g->table};
  table.bits = teff_impl_alias_bits((teff_index)round_shares(rounded, shares, count, &table.first));
  /* Rounding adds less than a word to a value. An MRG's gaps may add two more in each column that the value tops up. */
  table.aside = (teff_impl_is_mrg(g->engine) ? 64u : 1u) << table.bits;
  const size_t columns = (size_t)1 << table.bits;
  uint64_t *const aliases = work;
  teff_impl_fill_aliases(aliases, rounded, table.bits);
  uint32_t entries[MOST_ENTRIES] = {0};
  for (size_t k = 0; k < columns; ++k) entries[k] = (uint32_t)(aliases[k] >> 32 | aliases[k]);
  leave_rest(g->engine, table, entries, shares);
  memcpy(shares + count, entries, columns * sizeof *entries);
  return upload(g, shares, count * sizeof *shares + columns * sizeof *entries, mean, table);
}

/* How many words invert to `value` or less, which has the chance `below`. If that is too near the middle of a word's
   cell for the shares' rounding errors, poisson_inverse decides. From 2^18 its own series errs by more than those. */
static uint64_t words_up_to(double mean, uint32_t value, uint64_t below) {
  const uint64_t word = TEFF_IMPL_ALL_SHARES >> 32, doubt = word >> (mean < 0x1p18 ? 10 : 7);
  const uint64_t fewer = (below + word / 2 - doubt) / word, more = (below + word / 2 + doubt) / word;
  return fewer == more || poisson_inverse(TEFF_SOBOL32, mean, (uint32_t)fewer, 0) > value ? fewer : more;
}

/* Steps are closest, for their distance from the end, at the middle. There 0.8 deviations of them fill an octave. For
   poisson_is_near_step, a column that starts just after a step has that one as its entry. */
static teff_status build_steps(generator_state *g, double mean) {
  const uint64_t reach = teff_impl_is_sobol(g->engine) ? 0 : STEP_REACH;
  int bits = 2;
  while (mean > (double)(1 << 2 * bits)) ++bits;
  const int32_t half = -poisson_column(bits, 0);
  const size_t count = teff_impl_poisson_count(mean), columns = 2 * (size_t)half;
  uint64_t *const entries = malloc((columns + 2 * count) * sizeof *entries);
  if (!entries) return teff_impl_error(TEFF_ERROR_MEMORY, "%s: no host memory for a mean of %g", call, mean);
  uint64_t *const shares = entries + columns;
  void *const weights = shares + count;
  teff_impl_poisson_weights(weights, mean);
  teff_impl_share_out(shares, weights, count);

  uint32_t value = (uint32_t)teff_impl_count_first(mean);
  int32_t column = -half;
  for (uint64_t k = 0, below = 0; column < half && k < count; ++k, ++value) {
    below += shares[k];
    const uint64_t step = words_up_to(mean, value, below), entry = (((uint64_t)value + 1) << 32) - step;
    const int32_t last = poisson_column(bits, (uint32_t)teff_impl_lesser((teff_index)(step + reach) - 1, UINT32_MAX));
    while (step && column <= last) entries[half + column++] = entry;
  }
  return upload(g, entries, columns * sizeof *entries, mean, (poisson_table){.bits = bits, .steps = g->table + half});
}

static teff_status reserve_table(generator_state *g, teff_index words) {
  if (g->table && g->table_words >= words) return TEFF_OK;
  void *memory = NULL;
  teff_stream *const before = teff_impl_work_on(g->last);
  const teff_status status = teff_impl_allocate(call, words, sizeof(uint64_t), TEFF_DEVICE, true, &memory);
  teff_impl_thread_stream = before;
  if (status) return status;
  teff_impl_discard(g->table);
  g->table = memory;
  g->table_words = words;
  g->poisson = (poisson_table){0};
  return TEFF_OK;
}

teff_status teff_impl_generator_poisson(generator_state *generator, teff_index count, fill_parameters *parameters) {
  const double mean = parameters->mean;
  const bool quasi = teff_impl_is_sobol(generator->engine), large = mean > LARGEST_MEAN;
  const bool repeats = mean == generator->last_mean;
  generator->last_mean = mean;
  generator->spent = teff_impl_lesser((repeats ? generator->spent : 0) + count + LAUNCH_VALUES, WORTH_LARGE_STEPS);
  teff_status status = TEFF_OK;
  if (generator->mean != mean || !has_table(generator->poisson)) {
    const bool has_steps = mean <= LARGEST_STEPPED_MEAN && (quasi || !ONLY_SOBOL_HAS_STEPS);
    const bool worth =
        large ? has_steps && generator->spent == WORTH_LARGE_STEPS : !quasi || count >= WORTH_STEPS || repeats;
    if (!worth) return TEFF_OK;
    status = reserve_table(generator, large ? LARGE_STEP_ROOM : quasi ? STEP_ROOM : ALIAS_ROOM);
    if (!status) status = (quasi || large ? build_steps : build_aliases)(generator, mean);
  }
  if (!status) parameters->poisson = generator->poisson;
  return status;
}
