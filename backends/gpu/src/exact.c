/* The host's side of an exact reduction. */
#include "runtime.h"

#include <teff/gpu/exact.h>

_Static_assert(sizeof(teff_impl_boxed<teff_impl_gpu_exact_job, 3>) <= 96,
               "the user's arguments are promised the rest of the 4096 bytes");

/* More tiles balance uneven items better, but each block must clear and empty its bins, which a deep tile hides. */
enum { FEWEST_TILES_PER_UNIT = 8, MOST_TILES_PER_UNIT = 32, DEEP_ENOUGH = 64 };

static teff_index depth_for(teff_index rows, teff_index tiles) {
  return teff_impl_ceil_div(rows, tiles * TEFF_IMPL_EXACT_ITEMS) * TEFF_IMPL_EXACT_ITEMS;
}

/* Tiles stay shallow until there are enough to fill the GPU, since items may be expensive. */
static teff_index tile_depth(teff_index rows, teff_index units) {
  if (rows <= units * 4 * TEFF_IMPL_EXACT_ITEMS) return teff_impl_ceil_div(rows, units * 4);
  const teff_index shallowest = depth_for(rows, units * MOST_TILES_PER_UNIT);
  if (shallowest >= DEEP_ENOUGH) return shallowest;
  return teff_impl_lesser(DEEP_ENOUGH, depth_for(rows, units * FEWEST_TILES_PER_UNIT));
}

teff_status teff_impl_gpu_exact(const teff_impl_gpu_call *call) {
  teff_impl_boxed<teff_impl_gpu_exact_job, TEFF_IMPL_MAX_AXES> boxed = {};
  teff_impl_gpu_exact_job &job = boxed.job;
  teff_impl_gpu_cut_box(call, TEFF_IMPL_EXACT_THREADS, &job.box, boxed.edges);

  const teff_index rows = teff_impl_ceil_div(job.box.count, TEFF_IMPL_EXACT_THREADS);
  const int units = teff_impl_gpu_queue(call->stream)->device->properties.multiProcessorCount;
  job.depth = rows ? tile_depth(rows, units) : 1;
  const teff_range1 *const options = call->launch.ranges;
  uint32_t threads = TEFF_IMPL_EXACT_THREADS;
  while (options->has_block && threads > options->block && threads > TEFF_IMPL_EXACT_COLUMNS) threads /= 2;
  const teff_index tiles = teff_impl_ceil_div(rows, job.depth);
  const uint32_t blocks = tiles ? (uint32_t)tiles * (TEFF_IMPL_EXACT_THREADS / threads) : 1;

  gpu_hold hold;
  const teff_status status = teff_impl_gpu_hold(call, EXACT_SCRATCH, blocks > 1 ? sizeof *job.total : 0, &hold);
  if (status) return status;
  job.total = (teff_impl_gpu_exact_total *)hold.memory;
  job.result = hold.result;
  job.ticket = hold.ticket;
  const gpu_error error = teff_impl_gpu_launch(call, blocks, threads, 0, &boxed, &job.box.mark);
  teff_impl_gpu_let_go(&hold);
  return teff_impl_gpu_collect(call, &hold, error);
}
