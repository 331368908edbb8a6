/* Shaping blocks and grids for teff_parallel_for. */
#include "runtime.h"

_Static_assert(sizeof(teff_impl_gpu_deep_slab) <= 192, "the rest is promised to the user's arguments");

enum { DEFAULT_THREADS = 256, ROW_THREADS = 128, MAX_BLOCK_DEPTH = 64, MAX_LINE = 1 << 30, MAX_GRID_ROWS = 65535 };
enum { LEAST_BATCHED_BLOCKS = 32, MOST_BATCHED_REGISTERS = 48 };

/* A box along the grid's x, y and z. In over 3 dimensions, z takes all axes from the third on. */
typedef struct {
  teff_index begin[3], extent[3], block[3];
} layout;

static layout lay_out(const teff_impl_box *box, int rank) {
  layout grid = {{0, 0, 0}, {1, 1, 1}, {1, 1, 1}};
  for (int d = 0; d < rank; d++) {
    grid.extent[d < 2 ? d : 2] *= box->edge[d].extent;
    if (d < (rank > 3 ? 2 : 3)) grid.begin[d] = box->edge[d].begin;
  }
  return grid;
}

/* The least power of two that covers `extent`, but at most `limit`. */
static teff_index cover(teff_index extent, teff_index limit) {
  teff_index threads = 1;
  while (threads < extent && threads < limit) threads *= 2;
  return teff_impl_lesser(threads, limit);
}

/* Rows wide enough to coalesce, and the threads that are left along the other dimensions. A lattice's short axes, such
   as three colours, get no idle threads. */
static void shape_block(layout *grid, int rank, teff_index threads) {
  const teff_index *const extent = grid->extent;
  teff_index *const block = grid->block;
  const teff_index widest = teff_impl_lesser(threads, ROW_THREADS);
  const teff_index row = rank > 3 && extent[0] < widest ? extent[0] : cover(extent[0], widest);
  block[1] = rank > 3 && extent[1] < threads / row ? extent[1] : cover(extent[1], threads / row);
  block[2] = cover(extent[2], teff_impl_lesser(threads / row / block[1], MAX_BLOCK_DEPTH));
  block[0] = rank > 3 && row == extent[0] ? row : cover(extent[0], threads / block[1] / block[2]);
}

/* A block is a tile, or as much of one as it has threads for. It fills up along the axes that have none. */
static bool shape_tile(const teff_impl_launch *launch, layout *grid, teff_index threads) {
  const teff_index most[3] = {threads, threads, MAX_BLOCK_DEPTH};
  teff_index *const block = grid->block;
  bool given[3] = {false, false, false};
  for (int d = 0; launch->rank > 1 && d < launch->rank && d < 3; d++) {
    const teff_range1 *const range = teff_impl_range_of(launch, d);
    given[d] = range->has_tile;
    if (given[d]) block[d] = teff_impl_lesser(teff_impl_lesser(range->tile, grid->extent[d]), most[d]);
  }
  if (!given[0] && !given[1] && !given[2]) return false;
  if (!given[0]) block[0] = cover(grid->extent[0], teff_impl_lesser(threads, TEFF_IMPL_BUNDLE));
  while (block[0] * block[1] * block[2] > threads) {
    const int longest = block[2] >= block[1] && block[2] >= block[0] ? 2 : block[1] >= block[0];
    block[longest] = (block[longest] + 1) / 2;
  }
  for (int d = 0; d < 3; d++) {
    const teff_index room = teff_impl_lesser(threads / (block[(d + 1) % 3] * block[(d + 2) % 3]), most[d]);
    if (!given[d]) block[d] = cover(grid->extent[d], room);
  }
  return true;
}

/* The size is only a request. One of whole warps is meant to leave no lane idle, and a kernel that needs many registers
   cannot have large blocks. */
gpu_error teff_impl_gpu_limit_block(const teff_impl_gpu_call *call, teff_index *threads) {
  if (*threads % 32 == 0) *threads += *threads % teff_impl_gpu_queue(call->stream)->device->properties.warpSize;
  if (*threads <= DEFAULT_THREADS) return GPU(Success);
  GPU(FuncAttributes) attributes;
  const gpu_error error = GPU(FuncGetAttributes)(&attributes, call->kernel);
  if (!error) *threads = teff_impl_lesser(*threads, attributes.maxThreadsPerBlock);
  return error;
}

/* Covers the box with as many grids as the limits demand: AMD allows under 2^32 threads along a dimension, and NVIDIA
   65535 blocks along the second and third. */
static gpu_error launch_slabs(const teff_impl_gpu_call *call, const layout *grid, teff_impl_gpu_deep_slab *job) {
  const teff_index *const block = grid->block;
  const teff_index most[3] = {MAX_LINE, block[1] * MAX_GRID_ROWS, block[2] * MAX_GRID_ROWS};
  teff_impl_gpu_slab *const slab = &job->slab;
  teff_index at[3] = {0, 0, 0};
  gpu_error error = GPU(Success);
  while (!error && at[2] < grid->extent[2]) {
    uint32_t blocks[3], extent[3];
    for (int d = 0; d < 3; d++) {
      extent[d] = (uint32_t)teff_impl_lesser(most[d], grid->extent[d] - at[d]);
      blocks[d] = (extent[d] - 1) / (uint32_t)block[d] + 1;
    }
    *slab = {{grid->begin[0] + at[0], extent[0], 0},
             {grid->begin[1] + at[1], grid->begin[2] + at[2]},
             {extent[1], extent[2]}};
    error = teff_impl_gpu_launch(call, dim3(blocks[0], blocks[1], blocks[2]),
                                 dim3((uint32_t)block[0], (uint32_t)block[1], (uint32_t)block[2]), 0, job,
                                 &slab->line.mark);
    for (int d = 0; (at[d] += most[d]) >= grid->extent[d] && d < 2; d++) at[d] = 0;
  }
  return error;
}

static void describe_depth(const teff_impl_box *box, int rank, teff_index depth, teff_impl_gpu_deep_slab *job) {
  job->divides = depth <= INT32_MAX;
  for (int d = 2; d < rank; d++) job->begin[d - 2] = box->edge[d].begin;
  for (int d = 2; d < rank - 1; d++) {
    job->extent[d - 2] = box->edge[d].extent;
    if (job->divides) job->by[d - 2] = teff_impl_make_divisor(box->edge[d].extent);
  }
}

/* Whether each pointer is null, or alone in an allocation that Teff knows. The start of one allocation may also stand
   for the end of another. */
static bool arrays_are_apart(const teff_impl_gpu_call *call, const teff_impl_gpu_kernel *kernel) {
  teff_impl_allocation owners[TEFF_IMPL_MOST_ARGUMENTS];
  size_t count = 0;
  for (size_t n = 0; kernel->common.fields[n].bytes; n++) {
    const void *pointer = NULL;
    if (kernel->common.fields[n].is_pointer) memcpy(&pointer, call->arguments[1 + n], sizeof pointer);
    if (!pointer) continue;
    const teff_impl_allocation *const owner = &owners[count];
    if (!teff_impl_find_allocation(pointer, &owners[count++])) return false;
    for (const teff_impl_allocation *other = owners; other < owner; other++)
      if (owner->start <= other->start + other->bytes && other->start <= owner->start + owner->bytes) return false;
  }
  return true;
}

/* Gives <teff/gpu/batched_loop.h> the whole blocks at the start of a line, if there is work for every multiprocessor
   several times over and the kernel is light. */
static gpu_error launch_grids(const teff_impl_gpu_call *call, layout *grid) {
  const teff_impl_gpu_kernel *const kernel = (const teff_impl_gpu_kernel *)call->record->kernel;
  const teff_index span = (teff_index)TEFF_IMPL_BATCH * TEFF_IMPL_BLOCK;
  const teff_index units = teff_impl_gpu_queue(call->stream)->device->properties.multiProcessorCount;
  if (!kernel->batched_entry || call->launch.ranges->has_block ||
      grid->extent[0] < span * units * LEAST_BATCHED_BLOCKS || !arrays_are_apart(call, kernel))
    return GPU(Success);
  GPU(FuncAttributes) attributes;
  gpu_error error = GPU(FuncGetAttributes)(&attributes, kernel->batched_entry);
  if (error || attributes.numRegs > MOST_BATCHED_REGISTERS) return error;
  teff_impl_gpu_call batched = *call;
  batched.kernel = kernel->batched_entry;
  while (!error && grid->extent[0] >= span) {
    const teff_index blocks = teff_impl_lesser(grid->extent[0] / span, MAX_LINE / TEFF_IMPL_BLOCK);
    teff_impl_gpu_line line = {grid->begin[0], (uint32_t)blocks, 0};
    error = teff_impl_gpu_launch(&batched, dim3(line.extent), dim3(TEFF_IMPL_BLOCK), 0, &line, &line.mark);
    grid->begin[0] += blocks * span;
    grid->extent[0] -= blocks * span;
  }
  return error;
}

teff_status teff_impl_gpu_for(const teff_impl_gpu_call *call) {
  if (call->box->count == 0) return TEFF_OK;
  const teff_impl_launch *const launch = &call->launch;
  teff_index threads = launch->ranges->has_block ? launch->ranges->block : (teff_index)DEFAULT_THREADS;
  gpu_error error = teff_impl_gpu_limit_block(call, &threads);
  layout grid = lay_out(call->box, launch->rank);
  if (!shape_tile(launch, &grid, threads)) shape_block(&grid, launch->rank, threads);
  teff_impl_gpu_deep_slab job;
  if (launch->rank > 3) describe_depth(call->box, launch->rank, grid.extent[2], &job);
  if (!error) error = launch_grids(call, &grid);
  if (!error && grid.extent[0]) error = launch_slabs(call, &grid, &job);
  return teff_impl_gpu_end_launch(call, false, error);
}
