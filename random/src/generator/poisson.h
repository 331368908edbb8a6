/* From an output to a Poisson value. Its 32 bits settle nearly every value, but would end the tails at 6.3 deviations.
   So each place in a generator's order also has 64 further bits, which consume no output: those of SplitMix64 (Steele,
   Lea and Flood, 2014) at that place. */
#ifndef TEFF_RANDOM_GENERATOR_POISSON_H
#define TEFF_RANDOM_GENERATOR_POISSON_H

#include "job.h"

#include <teff/random/counts.h>

TEFF_IMPL_INLINE uint64_t further_bits(uint64_t key, teff_index index) {
  uint64_t z = key + ((uint64_t)index + 1) * 0x9E3779B97F4A7C15u;
  z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9u;
  z = (z ^ z >> 27) * 0x94D049BB133111EBu;
  return z ^ z >> 31;
}

/* The key under which index 0 is the job's first value. Its place is the offset that would reach it. */
static inline uint64_t further_key(const fill_job *job) {
  const uint64_t place = (4 * job->quad + job->phase) * order_lanes(job->engine) + (uint64_t)job->first;
  return further_bits(job->seed, 0) + place * 0x9E3779B97F4A7C15u;
}

TEFF_IMPL_INLINE uint32_t poisson_alias(poisson_table table, uint32_t word) {
  const uint32_t column = word >> (32 - table.bits), entry = table.entries[column], mask = (1u << table.bits) - 1;
  return table.first + ((word << table.bits | mask) < entry ? column : entry & mask);
}

/* Never, without a table. */
TEFF_IMPL_INLINE bool poisson_is_aside(poisson_table table, uint32_t word) { return word << table.bits < table.aside; }

TEFF_IMPL_INLINE uint32_t poisson_rest(poisson_table table, uint64_t further) {
  uint32_t low = 0, high = table.most - table.least;
  const uint64_t point = teff_impl_scale_fraction(further, table.rest[high]);
  while (low < high) {
    const uint32_t middle = (low + high) / 2;
    if (table.rest[middle] > point)
      high = middle;
    else
      low = middle + 1;
  }
  return table.least + low;
}

/* Columns narrow towards both ends, 2^bits to an octave, so that poisson_inverse steps at most once in each. They are
   the leading bits of the word's distance from the nearer end, as a float. Column 0 starts at the word 2^31. */
TEFF_IMPL_INLINE int32_t poisson_column(int bits, uint32_t word) {
  const uint32_t side = 0 - (word >> 31), leading = teff_f32_as_u32((float)(int32_t)(word ^ side) + (float)(1 << bits));
  const uint32_t past_middle = teff_f32_as_u32(0x1p31f) + (1u << (23 - bits));
  return (int32_t)((leading - past_middle) ^ side) >> (23 - bits);
}

TEFF_IMPL_INLINE uint32_t poisson_step(poisson_table table, uint32_t word) {
  return (uint32_t)((table.steps[poisson_column(table.bits, word)] + word) >> 32);
}

/* An output's cell lies within STEP_REACH of its word. Far in the tails, columns are narrower than that. */
enum { STEP_REACH = 8, STEP_TAIL = 1 << 16 };

/* AMD's compiler would keep the constants of the rare inversion in 100 more registers, whatever the fill. */
#ifdef TEFF_BACKEND_HIP
enum { ONLY_SOBOL_HAS_STEPS = 1 };
#else
enum { ONLY_SOBOL_HAS_STEPS = 0 };
#endif

/* Whether further bits could change what poisson_step gives. Sobol's points have none. */
TEFF_IMPL_INLINE bool poisson_is_near_step(poisson_table table, uint32_t word) {
  const uint32_t past_step = (uint32_t)table.steps[poisson_column(table.bits, word)] + word;
  return (past_step + STEP_REACH < 2 * STEP_REACH) | (word + STEP_TAIL < 2 * STEP_TAIL);
}

/* teff_impl_count_series as a polynomial in floats, which is about 1/2 less than the value's excess over `whole`. */
typedef struct {
  uint32_t whole;
  float terms[5]; /* from the constant up */
  float reach;    /* how far from an integer it is sure, which is nowhere for a small mean */
} poisson_series;

/* The margin is that of teff_impl_count_expansion at the edge of the normal's centre, and covers these roundings. */
static inline poisson_series poisson_series_of(double mean) {
  const double whole = floor(mean), deviation = sqrt(fmax(mean, 16)), inverse = 1 / deviation,
               last = inverse * inverse / 810;
  const double margin = 4 * inverse * inverse * inverse + 5e-6 * deviation;
  const poisson_series series = {(uint32_t)whole,
                                 {(float)(mean - whole - 1.0 / 6 - 16 * last), (float)(deviation - inverse / 36),
                                  (float)(1.0 / 6 + 7 * last), (float)(-inverse / 72), (float)(3 * last)},
                                 mean < 16 ? 0.0f : (float)(0.5 - margin)};
  return series;
}

/* What poisson_inverse gives for any further bits, or UINT32_MAX if that is in doubt. `word` is the output's
   teff_impl_normal_word. */
TEFF_IMPL_INLINE uint32_t poisson_guess(const poisson_series *s, uint32_t word) {
  const teff_impl_quantile centre = teff_impl_quantile_centre(word);
  const float w = teff_impl_quantile_signed(centre.size, word), shifter = 0x1.8p23f, *const t = s->terms;
  const float x = fmaf(fmaf(fmaf(fmaf(t[4], w, t[3]), w, t[2]), w, t[1]), w, t[0]), shifted = x + shifter;
  const uint32_t in_tail = centre.y > TEFF_IMPL_QUANTILE_TAIL, near = fabsf(x - (shifted - shifter)) >= s->reach;
  return (s->whole + (teff_f32_as_u32(shifted) - teff_f32_as_u32(shifter))) | (0 - (in_tail | near));
}

/* `x` is an MRG's output, or another engine's word. The further bits choose a point of its cell. */
TEFF_IMPL_INLINE double poisson_point(teff_engine engine, uint32_t x, uint64_t further) {
  const uint64_t fraction =
      teff_impl_is_mrg(engine)
          ? teff_impl_modular_digits(engine, 1 + teff_impl_scale_fraction(further, teff_impl_digit_range(engine)), x)
          : teff_impl_join_words((uint32_t)(further >> 32), x);
  return teff_impl_is_sobol(engine) ? teff_uniform_f64_from_u32(x) - 0x1p-33 : teff_impl_open_unit(fraction);
}

TEFF_IMPL_INLINE uint32_t poisson_inverse(teff_engine engine, double mean, uint32_t x, uint64_t further) {
  return (uint32_t)teff_impl_poisson_quantile(poisson_point(engine, x, further), mean);
}

/* The same for a mean of 16 or more, less the short cut, which a word near a step cannot take. */
TEFF_IMPL_INLINE uint32_t poisson_large_inverse(teff_engine engine, double mean, uint32_t x, uint64_t further) {
  return (uint32_t)teff_impl_count_refine(poisson_point(engine, x, further), mean, 0.0, 0.0, sqrt(mean));
}

#endif
