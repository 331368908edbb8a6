/* Choosing the team size, and packing teams into blocks and grids. */
#include "runtime.h"

#include <teff/gpu/team.h>

enum {
  BLOCK_THREADS = 128,   /* for teams that share a block */
  MOST_UNASKED = 256,    /* no reduction has work for more members */
  BUSY_THREADS = 512,    /* on each multiprocessor */
  SCRATCH_A_MEMBER = 64, /* with more, shared memory runs out before threads do */
  MAX_BLOCKS = 1 << 21   /* AMD allows under 2^32 threads in a grid */
};

/* Without a hint, one part, unless the teams are too few or their scratch too large to keep the GPU busy. */
static teff_index wanted_size(const teff_impl_gpu_call *call, teff_index teams) {
  const teff_range1 *const range = call->launch.ranges;
  if (range->has_team_size) return range->team_size;
  const teff_index enough =
      (teff_index)BUSY_THREADS * teff_impl_gpu_queue(call->stream)->device->properties.multiProcessorCount;
  teff_index size = TEFF_IMPL_TEAM_PART;
  while (size < MOST_UNASKED && (teams < enough / size || (teff_index)range->scratch > size * SCRATCH_A_MEMBER))
    size *= 2;
  return size;
}

/* Sets all but the league's `begin` and `count`. */
static gpu_error shape_league(const teff_impl_gpu_call *call, teff_index teams, teff_impl_gpu_league *league) {
  const teff_range1 *const range = call->launch.ranges;
  teff_index size = 1;
  for (const teff_index wanted = wanted_size(call, teams); size < wanted;) size *= 2;
  teff_index threads = range->has_block ? range->block : (teff_index)BLOCK_THREADS;
  if (size > TEFF_IMPL_TEAM_PART || size > threads) threads = size;
  const gpu_error error = teff_impl_gpu_limit_block(call, &threads);
  while (size > threads) size /= 2;

  const teff_index stride = teff_impl_ceil_div((teff_index)range->scratch, 16) * 16;
  const teff_index fit = stride ? TEFF_IMPL_TEAM_MAX_SCRATCH / stride : threads;
  const teff_index parts = teff_impl_lesser(size / TEFF_IMPL_TEAM_PART, TEFF_IMPL_TEAM_EXCHANGE_PARTS);
  league->log2_size = (uint32_t)__builtin_ctzll((uint64_t)size);
  league->block_teams = (uint32_t)teff_impl_lesser(threads / size, fit);
  league->scratch_offset = parts > 1 ? (uint32_t)parts * TEFF_IMPL_TEAM_PART_BYTES : 0;
  league->scratch_stride = (uint32_t)stride;
  return error;
}

static gpu_error launch_grids(const teff_impl_gpu_call *call, teff_index teams, teff_impl_gpu_league league) {
  const teff_range1 *const range = call->launch.ranges;
  const size_t shared_bytes = league.scratch_offset + league.block_teams * league.scratch_stride;
  gpu_error error = GPU(Success);
  for (teff_index done = 0; !error && done < teams; done += league.count) {
    league.begin = range->begin + done;
    league.count = (uint32_t)teff_impl_lesser(teams - done, (teff_index)MAX_BLOCKS * league.block_teams);
    const uint32_t blocks = (league.count - 1) / league.block_teams + 1;
    error =
        teff_impl_gpu_launch(call, blocks, league.block_teams << league.log2_size, shared_bytes, &league, &league.mark);
  }
  return error;
}

teff_status teff_impl_gpu_teams(const teff_impl_gpu_call *call) {
  teff_impl_box box;
  teff_status status = teff_impl_make_box(&call->launch, &box);
  if (!status) status = teff_impl_check_team_options(&call->launch);
  if (!status) status = teff_impl_gpu_prepare(call);
  if (status || box.count == 0) return status;

  teff_impl_gpu_league league = {};
  gpu_error error = shape_league(call, box.count, &league);
  if (!error) error = launch_grids(call, box.count, league);
  return teff_impl_gpu_end_launch(call, false, error);
}
