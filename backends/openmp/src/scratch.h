/* Each host thread's scratch memory, which its reductions and scans reuse. */
#ifndef TEFF_OPENMP_SCRATCH_H
#define TEFF_OPENMP_SCRATCH_H

#include <teff/core/box.h>

/* Regions of scratch start on multiples of this, as adjacent cache lines are fetched in pairs. A value's alignment is
   at most its size, so larger ones need more. */
static inline size_t teff_impl_scratch_round(size_t bytes, size_t value_size) {
  return value_size <= 128 ? teff_impl_round_up(bytes, 128) : teff_impl_round_up(bytes, 1024);
}

/* Valid until this thread's next call. */
teff_status teff_impl_scratch(const teff_impl_launch *launch, size_t bytes, char **memory);

size_t teff_impl_scratch_bytes(void);

/* Frees the calling thread's; other threads' goes when they end. */
void teff_impl_scratch_release(void);

#endif
