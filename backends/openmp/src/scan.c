#include "scratch.h"

#include <teff/openmp/scan.h>

/* A thread's values in one batch. With the kernel's own data they should stay in its second-level cache. */
enum { THREAD_BYTES = 256 * 1024 };

teff_status teff_impl_scan_plan(teff_impl_scan *job, const teff_impl_launch *launch, size_t size,
                                teff_impl_room *room) {
  job->begin = launch->ranges->begin;
  job->count = launch->ranges->end - job->begin;

  const teff_index tile = teff_impl_scan_tile_items(size), threads = omp_get_max_threads();
  const teff_index tiles = teff_impl_ceil_div(job->count, tile);
  job->thread_tiles = teff_impl_lesser(THREAD_BYTES / (tile * (teff_index)size), tiles / threads);
  if (job->thread_tiles == 0) job->thread_tiles = 1;

  const size_t batch_tiles = (size_t)teff_impl_lesser(tiles, threads * job->thread_tiles);
  const size_t values = teff_impl_scratch_round(batch_tiles * (size_t)tile * size, size);
  const size_t totals = teff_impl_scratch_round(batch_tiles * size, size);
  const teff_status status = teff_impl_scratch(launch, room, values + 2 * totals + size, &job->values);
  if (status) return status;
  job->totals[0] = job->values + values;
  job->totals[1] = job->totals[0] + totals;
  job->total = job->totals[1] + totals;
  return TEFF_OK;
}
