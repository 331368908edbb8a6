/* The host's side of an exact reduction. */
#include "runtime.h"

#include <teff/gpu/exact.h>

_Static_assert(sizeof(teff_impl_gpu_exact_job) <= 96, "the user's arguments are promised the rest of the 4096 bytes");

/* More tiles balance uneven items better, but each block must clear and empty its bins. */
enum { TILES_PER_UNIT = 32 };

/* Tiles stay shallow until there are enough to fill the GPU, since items may be expensive. */
static teff_index tile_depth(teff_index rows) {
  const teff_index units = teff_impl_gpu.properties.multiProcessorCount;
  if (rows <= units * 4 * TEFF_IMPL_EXACT_ITEMS) return teff_impl_ceil_div(rows, units * 4);
  return teff_impl_ceil_div(rows, units * TILES_PER_UNIT * TEFF_IMPL_EXACT_ITEMS) * TEFF_IMPL_EXACT_ITEMS;
}

static gpu_error run(const teff_impl_gpu_call *call, gpu_queue *queue, teff_impl_gpu_exact_job *job, bool wait,
                     teff_exact_f64 *result) {
  const teff_range1 *const options = call->launch.ranges;
  uint32_t threads = TEFF_IMPL_EXACT_THREADS;
  while (options->has_block && threads > options->block && threads > TEFF_IMPL_EXACT_COLUMNS) threads /= 2;
  const teff_index tiles = teff_impl_ceil_div(job->box.count, job->depth * TEFF_IMPL_EXACT_THREADS);
  const uint32_t blocks = tiles ? (uint32_t)tiles * (TEFF_IMPL_EXACT_THREADS / threads) : 1;

  gpu_error error = teff_impl_gpu_reserve(queue, EXACT_SCRATCH, sizeof *job->total);
  if (error) return error;
  job->total = (teff_impl_gpu_exact_total *)queue->scratch[EXACT_SCRATCH].memory;
  job->result = wait ? (void *)queue->mailbox : result;
  job->ticket = wait ? teff_impl_gpu_next_ticket(queue) : 0;

  error = teff_impl_gpu_launch(call, queue, blocks, threads, job);
  if (!error && wait) error = teff_impl_gpu_await(queue, &queue->mailbox->ticket);
  if (!error && wait) memcpy(result, queue->mailbox->value, sizeof *result);
  return error;
}

teff_status teff_impl_gpu_exact(const teff_impl_gpu_call *call, bool wait, teff_exact_f64 *result) {
  const teff_impl_launch *const launch = &call->launch;
  teff_impl_gpu_box box;
  const teff_status status = teff_impl_gpu_begin_reduction(call, result, wait, TEFF_IMPL_EXACT_THREADS, &box);
  if (status) return status;

  teff_impl_gpu_exact_job job = {box,
                                 box.count ? tile_depth(teff_impl_ceil_div(box.count, TEFF_IMPL_EXACT_THREADS)) : 1};
  gpu_queue *const queue = teff_impl_gpu_queue(launch->ranges->stream);
  pthread_mutex_lock(&queue->lock);
  const gpu_error error = run(call, queue, &job, wait, result);
  pthread_mutex_unlock(&queue->lock);
  return teff_impl_gpu_end_launch(call, wait, error);
}
