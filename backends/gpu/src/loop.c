/* Shaping blocks and grids for teff_parallel_for. */
#include "runtime.h"

enum { DEFAULT_THREADS = 256, ROW_THREADS = 128, MAX_BLOCK_DEPTH = 64, MAX_GRID_ROWS = 65535 };

/* The least power of two that covers `extent`, but at most `limit`. */
static teff_index cover(teff_index extent, teff_index limit) {
  teff_index threads = 1;
  while (threads < extent && threads < limit) threads *= 2;
  return teff_impl_lesser(threads, limit);
}

/* Rows wide enough to coalesce, and the threads that are left along the other dimensions. */
static void shape_block(const teff_impl_box *box, teff_index threads, teff_index block[3]) {
  const teff_index row = cover(box->extent[2], teff_impl_lesser(threads, ROW_THREADS));
  block[1] = cover(box->extent[1], threads / row);
  block[0] = cover(box->extent[0], teff_impl_lesser(threads / row / block[1], MAX_BLOCK_DEPTH));
  block[2] = cover(box->extent[2], threads / block[1] / block[0]);
}

/* A kernel that needs many registers cannot have large blocks, and the size is only a request. */
gpu_error teff_impl_gpu_limit_block(const teff_impl_gpu_call *call, teff_index *threads) {
  if (*threads <= DEFAULT_THREADS) return GPU(Success);
  GPU(FuncAttributes) attributes;
  const gpu_error error = GPU(FuncGetAttributes)(&attributes, call->kernel);
  if (!error) *threads = teff_impl_lesser(*threads, attributes.maxThreadsPerBlock);
  return error;
}

/* Covers the box with as many grids as the limits demand: AMD allows under 2^32 threads along a dimension, and NVIDIA
   65535 blocks along the second and third. */
static gpu_error launch_slabs(const teff_impl_gpu_call *call, const teff_impl_box *box, const teff_index block[3]) {
  const teff_index most[3] = {block[0] * MAX_GRID_ROWS, block[1] * MAX_GRID_ROWS, (teff_index)1 << 30};
  teff_index at[3] = {0, 0, 0};
  gpu_error error = GPU(Success);
  while (!error && at[0] < box->extent[0]) {
    teff_impl_gpu_slab slab;
    uint32_t grid[3];
    for (int d = 0; d < 3; d++) {
      slab.begin[d] = box->begin[d] + at[d];
      slab.extent[d] = (uint32_t)teff_impl_lesser(most[d], box->extent[d] - at[d]);
      grid[d] = (slab.extent[d] - 1) / (uint32_t)block[d] + 1;
    }
    error =
        teff_impl_gpu_launch(call, dim3(grid[2], grid[1], grid[0]),
                             dim3((uint32_t)block[2], (uint32_t)block[1], (uint32_t)block[0]), 0, &slab, &slab.mark);
    for (int d = 2; (at[d] += most[d]) >= box->extent[d] && d > 0; d--) at[d] = 0;
  }
  return error;
}

teff_status teff_impl_gpu_for(const teff_impl_gpu_call *call) {
  teff_impl_box box;
  teff_status status = teff_impl_make_box(&call->launch, &box);
  if (!status) status = teff_impl_gpu_prepare(call);
  if (status || box.count == 0) return status;

  teff_index threads = call->launch.ranges->has_block ? call->launch.ranges->block : (teff_index)DEFAULT_THREADS,
             block[3];
  gpu_error error = teff_impl_gpu_limit_block(call, &threads);
  shape_block(&box, threads, block);
  if (!error) error = launch_slabs(call, &box, block);
  return teff_impl_gpu_end_launch(call, false, error);
}
