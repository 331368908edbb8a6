/* The host's side of teff_parallel_scan. */
#include "runtime.h"

/* A longer scan goes in batches, which changes no bits, as tiles are folded from the left. */
enum { MAX_SCRATCH_BYTES = 4 << 20 };

/* The start of the scratch; the slots follow. */
typedef struct {
  uint32_t carry[TEFF_IMPL_MAX_VALUE_BYTES / 4];
  uint32_t next_tile, padding[31];
} scratch_head;

/* Epochs run from 1 to 2^31 - 1, and the slots are cleared before they repeat. Counting from near the end makes any
   program with a few scans, and so the tests, pass through that. */
static gpu_error next_epoch(gpu_queue *queue) {
  if (queue->epoch == 0) queue->epoch = INT32_MAX - 10;
  if (queue->epoch++ < INT32_MAX) return GPU(Success);
  queue->epoch = 1;
  return GPU(MemsetAsync)((scratch_head *)queue->scratch[SCAN_SCRATCH].memory + 1, 0,
                          queue->scratch[SCAN_SCRATCH].bytes - sizeof(scratch_head), queue->stream);
}

static gpu_error run(const teff_impl_gpu_call *call, gpu_queue *queue, const teff_impl_box *box, size_t size,
                     void *total) {
  const size_t slot_bytes = teff_impl_tagged_words(size) * sizeof(uint64_t);
  const teff_index tile = teff_impl_scan_tile_items(size);
  const teff_index tiles = box->count ? teff_impl_ceil_div(box->count, tile) : 1;
  const teff_index batch_tiles = teff_impl_lesser(tiles, (teff_index)(MAX_SCRATCH_BYTES / slot_bytes));
  gpu_error error = teff_impl_gpu_reserve(queue, SCAN_SCRATCH, sizeof(scratch_head) + (size_t)batch_tiles * slot_bytes);

  scratch_head *const head = (scratch_head *)queue->scratch[SCAN_SCRATCH].memory;
  for (teff_index first = 0; !error && first < tiles; first += batch_tiles) {
    const teff_index blocks = teff_impl_lesser(batch_tiles, tiles - first);
    error = next_epoch(queue);
    teff_impl_gpu_batch job = {
        .begin = box->begin[2] + first * tile,
        .count = teff_impl_lesser(blocks * tile, box->count - first * tile),
        .slots = (uint64_t *)(head + 1),
        .next_tile = &head->next_tile,
        .carry = head->carry,
        .total = first + blocks == tiles ? total : NULL,
        .epoch = queue->epoch,
        .continues = first > 0,
    };
    if (!error) error = teff_impl_gpu_launch(call, queue, (uint32_t)blocks, TEFF_IMPL_BLOCK, &job);
  }
  return error;
}

teff_status teff_impl_gpu_scan(const teff_impl_gpu_call *call, size_t size, bool wait, void *total) {
  const teff_impl_launch *const launch = &call->launch;
  teff_impl_box box;
  teff_status status = teff_impl_make_box(launch, &box);
  if (!status && total) status = teff_impl_gpu_check_result(launch, total, wait);
  if (!status) status = teff_impl_gpu_refuse_capture(launch);
  if (!status) status = teff_impl_gpu_prepare(call);
  if (status) return status;

  wait = wait && total;
  gpu_queue *const queue = teff_impl_gpu_queue(launch->ranges->stream);
  pthread_mutex_lock(&queue->lock);
  gpu_error error = run(call, queue, &box, size, wait ? queue->mailbox->value : total);
  /* The total is known before the last prefixes have been used, so there is no ticket to poll. */
  if (!error && wait) error = GPU(StreamSynchronize)(queue->stream);
  if (!error && wait) memcpy(total, queue->mailbox->value, size);
  pthread_mutex_unlock(&queue->lock);
  return teff_impl_gpu_end_launch(call, wait, error);
}
