/* Where a CPU thread gathers the terms of an exact reduction, to add them a batch at a time. */
#ifndef TEFF_BACKEND_EXACT_H
#define TEFF_BACKEND_EXACT_H

#include <teff/core/exact_limbs.h>

TEFF_IMPL_BEGIN_C

/* Small enough that the prefetcher keeps the kernel's input coming while a batch is added. At most 2048. */
enum { TEFF_IMPL_EXACT_BATCH = 256 };

typedef struct teff_impl_exact_sink {
  teff_exact_f64 sum;
  uint32_t later_count;
  uint32_t window;  /* the exponent at which the last batch was split */
  uint32_t respite; /* batches to go until splitting is tried again */
  uint32_t strays;  /* terms added one by one, until the bins are worth clearing */
  bool has_bins;
  __attribute__((aligned(64))) double firsts[TEFF_IMPL_EXACT_BATCH];
  double laters[TEFF_IMPL_EXACT_BATCH];
  uint64_t bins[4096]; /* sums of significands, by sign and exponent */
} teff_impl_exact_sink;

void teff_impl_exact_start(teff_impl_exact_sink *sink);
void teff_impl_exact_add_batch(teff_impl_exact_sink *sink, const double *terms, uint32_t count);

/* Brings `sum` up to date with everything but `firsts`. */
void teff_impl_exact_settle(teff_impl_exact_sink *sink);

TEFF_IMPL_END_C

TEFF_IMPL_INLINE void teff_impl_exact_pass_on(teff_impl_exact_relay *relay, double x) {
  teff_impl_exact_sink *const sink = relay->sink;
  sink->laters[sink->later_count++] = x;
  if (sink->later_count < TEFF_IMPL_EXACT_BATCH) return;
  teff_impl_exact_add_batch(sink, sink->laters, TEFF_IMPL_EXACT_BATCH);
  sink->later_count = 0;
}

#endif
