/* Adding a batch of terms exactly. Terms of like size are split into two integers each, with SIMD. Any others go to a
   bin for each sign and exponent. */
#include <teff/core/exact.h>

enum {
  PART_BITS = 51,    /* of each of a term's two parts */
  HEADROOM = 3,      /* lets later batches have terms 2^3 times larger */
  RESPITE = 31,      /* batches that go straight to the bins after one could not be split */
  MOST_STRAYS = 1024 /* about as costly as clearing and emptying the bins */
};

enum { INFINITE = 0x7FF, NEGATIVE = 0x800, BINS = 2 * NEGATIVE };

/* Adding this rounds a small enough term to a multiple of 2^(exponent - 1075), and leaves that multiple in the bits. */
TEFF_IMPL_INLINE uint64_t splitter(uint32_t exponent) { return (uint64_t)exponent << 52 | UINT64_C(1) << 51; }

/* Adds nothing and fails unless every term is the sum of its parts. That is checked on the bits, so it holds in any
   rounding mode and under flush-to-zero. */
TEFF_IMPL_INLINE bool split(teff_impl_exact_sink *sink, const double *terms, uint32_t count) {
  const uint64_t high_bits = splitter(sink->window), low_bits = splitter(sink->window - PART_BITS);
  const double high_splitter = teff_u64_as_f64(high_bits), low_splitter = teff_u64_as_f64(low_bits);
  uint64_t highs = 0, lows = 0, too_large = 0, too_fine = 0;
  for (uint32_t n = 0; n < count; n++) {
    const double high = terms[n] + high_splitter, high_part = high - high_splitter;
    const double low = (terms[n] - high_part) + low_splitter, low_part = low - low_splitter;
    highs += teff_f64_as_u64(high);
    lows += teff_f64_as_u64(low);
    too_large |= teff_f64_as_u64(high) ^ high_bits;
    too_fine |= teff_f64_as_u64(high_part + low_part) ^ teff_f64_as_u64(terms[n]);
  }
  if (too_large >> 52 || too_fine << 1) return false; /* a zero may have changed sign */
  teff_impl_exact_add_at(&sink->sum, (int64_t)(highs - count * high_bits), sink->window - 1, false);
  teff_impl_exact_add_at(&sink->sum, (int64_t)(lows - count * low_bits), sink->window - PART_BITS - 1, false);
  return true;
}

/* Fails if a term is too large for any window, which includes infinities and NaN. */
TEFF_IMPL_INLINE bool move_window(teff_impl_exact_sink *sink, const double *terms, uint32_t count) {
  uint32_t largest = 0;
  for (uint32_t n = 0; n < count; n++) {
    const uint32_t exponent = (uint32_t)(teff_f64_as_u64(terms[n]) >> 52) & INFINITE;
    largest = exponent > largest ? exponent : largest;
  }
  const uint32_t window = largest + (53 - PART_BITS) + HEADROOM;
  if (window >= INFINITE - 1) return false;
  sink->window = window > PART_BITS ? window : PART_BITS + 1;
  return true;
}

TEFF_IMPL_INLINE bool split_anywhere(teff_impl_exact_sink *sink, const double *terms, uint32_t count) {
  return split(sink, terms, count) || (move_window(sink, terms, count) && split(sink, terms, count));
}

#ifdef __x86_64__
__attribute__((target("avx2"))) static bool split_avx2(teff_impl_exact_sink *sink, const double *terms,
                                                       uint32_t count) {
  return split_anywhere(sink, terms, count);
}

__attribute__((target("avx512f"))) static bool split_avx512(teff_impl_exact_sink *sink, const double *terms,
                                                            uint32_t count) {
  return split_anywhere(sink, terms, count);
}
#endif

static bool split_fastest(teff_impl_exact_sink *sink, const double *terms, uint32_t count) {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx512f")) return split_avx512(sink, terms, count);
  if (__builtin_cpu_supports("avx2")) return split_avx2(sink, terms, count);
#endif
  return split_anywhere(sink, terms, count);
}

static void empty_bin(teff_impl_exact_sink *sink, uint32_t bin) {
  const uint32_t exponent = bin & INFINITE;
  if (exponent == INFINITE) return;
  const int64_t magnitude = (int64_t)sink->bins[bin];
  teff_impl_exact_add_at(&sink->sum, bin & NEGATIVE ? -magnitude : magnitude, exponent - (exponent != 0), false);
  sink->bins[bin] = 0;
}

static __attribute__((noinline)) void overflow_bin(teff_impl_exact_sink *sink, uint64_t bits) {
  empty_bin(sink, (uint32_t)(bits >> 52));
  teff_impl_exact_add_term(&sink->sum, teff_u64_as_f64(bits), false);
}

static void add_to_bins(teff_impl_exact_sink *sink, const double *terms, uint32_t count) {
  if (!sink->has_bins) {
    memset(sink->bins, 0, sizeof sink->bins);
    /* These stay full, so the one test below catches infinities and NaN too. */
    sink->bins[INFINITE] = sink->bins[NEGATIVE | INFINITE] = INT64_MAX;
    sink->has_bins = true;
  }
#pragma GCC unroll 4
  for (uint32_t n = 0; n < count; n++) {
    uint64_t bits;
    memcpy(&bits, &terms[n], sizeof bits);
    /* The magnitude is the lesser only for zeros and subnormals, which a branch would often mispredict. */
    const uint64_t one = UINT64_C(1) << 52, normal = (bits & (one - 1)) | one, magnitude = bits & INT64_MAX;
    const uint64_t bin = bits >> 52, total = sink->bins[bin] + (magnitude < normal ? magnitude : normal);
    if (__builtin_expect(total > INT64_MAX, 0))
      overflow_bin(sink, bits);
    else
      sink->bins[bin] = total;
  }
}

void teff_impl_exact_start(teff_impl_exact_sink *sink) {
  teff_impl_exact_zero(&sink->sum);
  sink->later_count = sink->respite = sink->strays = 0;
  sink->window = 1023 + 16; /* a first guess: terms below 2^15 */
  sink->has_bins = false;
}

void teff_impl_exact_add_batch(teff_impl_exact_sink *sink, const double *terms, uint32_t count) {
  if (sink->respite) {
    sink->respite--;
  } else if (split_fastest(sink, terms, count)) {
    return;
  } else if (sink->strays < MOST_STRAYS) {
    sink->strays += count;
    for (uint32_t n = 0; n < count; n++) teff_impl_exact_add_term(&sink->sum, terms[n], false);
    return;
  } else {
    sink->respite = RESPITE;
  }
  add_to_bins(sink, terms, count);
}

void teff_impl_exact_settle(teff_impl_exact_sink *sink) {
  teff_impl_exact_add_batch(sink, sink->laters, sink->later_count);
  for (uint32_t bin = 0; sink->has_bins && bin < BINS; bin++)
    if (sink->bins[bin]) empty_bin(sink, bin);
}
