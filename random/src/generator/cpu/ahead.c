/* Lends the paths' Philox to kernels that draw from a pool. */
#include "path.h"

void teff_impl_philox_look_ahead(teff_impl_philox_ahead *ahead, uint64_t key, uint64_t low, uint64_t first) {
  backlog none = {0};
  teff_impl_fastest_path()->count_across(key, low, 1, (uint32_t)first, TEFF_IMPL_PHILOX_AHEAD, ahead->blocks, &none);
  ahead->key = key;
  ahead->low = low;
  ahead->first = first;
  ahead->streams = TEFF_IMPL_PHILOX_AHEAD;
}
