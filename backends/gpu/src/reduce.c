/* The host's side of teff_parallel_reduce. */
#include "runtime.h"

#include <teff/gpu/rows.h>

_Static_assert(sizeof(teff_impl_boxed<teff_impl_gpu_fold, 3>) <= 96,
               "the rest of the 4096 bytes are promised to the user's arguments");

typedef void (*join_function)(void *into, const void *later);

/* A block is a node of the tree, so it has a power of two of bundles. It has at least a wavefront. */
static uint32_t block_threads(const teff_impl_gpu_call *call) {
  const teff_range1 *const options = call->launch.ranges;
  const uint32_t fewest = (uint32_t)teff_impl_gpu_queue(call->stream)->device->properties.warpSize;
  uint32_t threads = TEFF_IMPL_BLOCK;
  while (options->has_block && threads > options->block && threads > fewest) threads /= 2;
  return threads;
}

void teff_impl_gpu_cut_box(const teff_impl_gpu_call *call, teff_index row_length, teff_impl_gpu_box *cut,
                           teff_index *edges) {
  const teff_impl_launch *const launch = &call->launch;
  const teff_impl_box &box = *call->box;
  cut->count = box.count;
  for (int d = 0; d < launch->rank; d++) {
    const bool slowest = d == launch->rank - 1 || box.count == 0;
    cut->step[d] = (uint16_t)(slowest ? row_length : row_length % box.edge[d].extent);
    if (!slowest) row_length /= box.edge[d].extent;
    edges[2 * d] = box.edge[d].begin;
    if (!slowest) edges[2 * d + 1] = box.edge[d].extent;
  }
}

static void plan_fold(teff_impl_gpu_fold *job, size_t size) {
  const teff_index count = job->box.count, depth = teff_impl_bundle_depth(count, size);
  job->log2_depth = (uint16_t)__builtin_ctzll((uint64_t)depth);
  job->bundles = count ? (uint32_t)teff_impl_ceil_div(teff_impl_lane_count(count, depth), TEFF_IMPL_BUNDLE) : 1;
}

static size_t scratch_bytes(uint32_t blocks, uint32_t threads, size_t size) {
  size_t nodes = 0;
  for (uint32_t level = blocks; level > 1; level = (level - 1) / (threads * TEFF_IMPL_THREAD_NODES) + 1) nodes += level;
  return (TEFF_IMPL_ARRIVAL_COUNTERS + nodes * ((size + 3) / 4)) * sizeof(uint32_t);
}

static uint32_t groups_of(uint32_t nodes, int log2_fan) { return ((nodes - 1) >> log2_fan) + 1; }

/* A small group is joined sooner, so groups are no larger than it takes to leave few enough letters. */
static uint8_t choose_fan(uint32_t blocks, uint32_t threads, bool by_letter) {
  int log2_fan = __builtin_ctz(threads * TEFF_IMPL_THREAD_NODES);
  while (by_letter && log2_fan > 1 && groups_of(blocks, log2_fan - 1) <= TEFF_IMPL_LETTERS) log2_fan--;
  return (uint8_t)log2_fan;
}

static uint32_t letter_count(uint32_t nodes, int log2_fan) {
  while (nodes > TEFF_IMPL_LETTERS) nodes = groups_of(nodes, log2_fan);
  return nodes;
}

/* Joins the letters as the device would have: neighbours first. */
static gpu_error read_letters(const gpu_hold *hold, uint32_t count, size_t size, join_function join, void *result) {
  _Alignas(64) teff_impl_gpu_letter nodes[TEFF_IMPL_LETTERS];
  for (uint32_t n = 0; n < count; n++) {
    const gpu_error error = teff_impl_gpu_await(hold, &hold->mailbox->box.letters[n].ticket);
    if (error) return error;
    nodes[n] = hold->mailbox->box.letters[n];
  }
  for (uint32_t span = 1; span < count; span *= 2)
    for (uint32_t n = 0; n + span < count; n += 2 * span) join(nodes[n].value, nodes[n + span].value);
  memcpy(result, nodes[0].value, size);
  return GPU(Success);
}

teff_status teff_impl_gpu_reduce(const teff_impl_gpu_call *call) {
  teff_impl_boxed<teff_impl_gpu_fold, TEFF_IMPL_MAX_AXES> boxed = {};
  teff_impl_gpu_fold &job = boxed.job;
  teff_impl_gpu_cut_box(call, TEFF_IMPL_BUNDLE, &job.box, boxed.edges);

  const size_t size = call->record->kernel->value_bytes;
  plan_fold(&job, size);
  const uint32_t threads = block_threads(call);
  const uint32_t blocks = (job.bundles - 1) / (threads / TEFF_IMPL_BUNDLE) + 1;
  gpu_hold hold;
  const teff_status status =
      teff_impl_gpu_hold(call, REDUCE_SCRATCH, blocks > 1 ? scratch_bytes(blocks, threads, size) : 0, &hold);
  if (status) return status;
  job.scratch = (uint32_t *)hold.memory;
  job.result = hold.result;
  job.ticket = hold.ticket;
  job.by_letter = hold.mailbox && size <= sizeof hold.mailbox->box.letters->value;
  job.log2_fan = choose_fan(blocks, threads, job.by_letter);
  gpu_error error = teff_impl_gpu_launch(call, blocks, threads, 0, &boxed, &job.box.mark);
  teff_impl_gpu_let_go(&hold);
  if (!job.by_letter) return teff_impl_gpu_collect(call, &hold, error);
  const join_function join = ((const teff_impl_gpu_kernel *)call->record->kernel)->join;
  if (!error) error = read_letters(&hold, letter_count(blocks, job.log2_fan), size, join, call->record->result);
  return teff_impl_gpu_end_hold(call, &hold, error);
}
