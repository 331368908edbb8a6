/* The host's side of teff_parallel_scan. */
#include "move.h"

/* A longer scan goes in batches, which changes no bits, as tiles are folded from the left. */
enum { MAX_SCRATCH_BYTES = 4 << 20 };

/* The start of the scratch; the slots follow. */
typedef struct {
  uint32_t carry[TEFF_IMPL_BLOCK_VALUE_BYTES / 4];
  uint32_t next_tile, padding[31];
} scratch_head;

/* A graph's scans all have this epoch, and clear their slots each time. */
enum { REPLAYED_EPOCH = INT32_MAX };

/* The other epochs run from 1, and the slots are cleared before they repeat. Counting from near the end makes any
   program with a few scans, and so the tests, pass through that. */
static gpu_error next_epoch(const gpu_hold *hold, size_t used_bytes, uint32_t *epoch) {
  gpu_queue *const queue = hold->queue;
  char *const slots = hold->memory + sizeof(scratch_head);
  *epoch = REPLAYED_EPOCH;
  if (hold->replayed) return used_bytes ? teff_impl_gpu_clear(queue, slots, used_bytes) : GPU(Success);
  if (queue->epoch == 0) queue->epoch = REPLAYED_EPOCH - 10;
  *epoch = ++queue->epoch;
  if (*epoch < REPLAYED_EPOCH) return GPU(Success);
  *epoch = queue->epoch = 1;
  return GPU(MemsetAsync)(slots, 0, hold->bytes - sizeof(scratch_head), queue->stream);
}

typedef struct {
  size_t slot_bytes;
  teff_index tile, tiles, batch_tiles;
} scan_plan;

static gpu_error launch_batches(const teff_impl_gpu_call *call, const gpu_hold *hold, const scan_plan *plan) {
  scratch_head *const head = (scratch_head *)hold->memory;
  void *const total = hold->mailbox ? hold->mailbox->box.value : call->record->result;
  gpu_error error = GPU(Success);
  for (teff_index first = 0; !error && first < plan->tiles; first += plan->batch_tiles) {
    const teff_index blocks = teff_impl_lesser(plan->batch_tiles, plan->tiles - first);
    teff_impl_gpu_batch job = {
        .begin = call->box->edge[0].begin + first * plan->tile,
        .count = teff_impl_lesser(blocks * plan->tile, call->box->count - first * plan->tile),
        .slots = (uint64_t *)(head + 1),
        .next_tile = &head->next_tile,
        .carry = head->carry,
        .total = first + blocks == plan->tiles ? total : NULL,
        .epoch = 0,
        .continues = first > 0,
    };
    error = next_epoch(hold, (size_t)(blocks - 1) * plan->slot_bytes, &job.epoch); /* none reads the last slot */
    if (!error) error = teff_impl_gpu_launch(call, (uint32_t)blocks, TEFF_IMPL_BLOCK, 0, &job, &job.mark);
  }
  return error;
}

teff_status teff_impl_gpu_scan(const teff_impl_gpu_call *call) {
  scan_plan plan;
  const size_t size = call->record->kernel->value_bytes;
  plan.slot_bytes = teff_impl_tagged_words(size) * sizeof(uint64_t);
  plan.tile = teff_impl_scan_tile_items(size);
  plan.tiles = call->box->count ? teff_impl_ceil_div(call->box->count, plan.tile) : 1;
  plan.batch_tiles = teff_impl_lesser(plan.tiles, (teff_index)(MAX_SCRATCH_BYTES / plan.slot_bytes));
  gpu_hold hold;
  const teff_status status =
      teff_impl_gpu_hold(call, SCAN_SCRATCH, sizeof(scratch_head) + (size_t)plan.batch_tiles * plan.slot_bytes, &hold);
  if (status) return status;
  gpu_error error = launch_batches(call, &hold, &plan);
  teff_impl_gpu_let_go(&hold);

  /* The total is known before the last prefixes have been used, so there is no ticket to poll. */
  if (!error && hold.mailbox) error = GPU(StreamSynchronize)(hold.queue->stream);
  if (!error && hold.mailbox) memcpy(call->record->result, hold.mailbox->box.value, size);
  return teff_impl_gpu_end_hold(call, &hold, error);
}
