/* The host's side of an array's launch. */
#include "runtime.h"

#include <teff/gpu/array_job.h>

_Static_assert(sizeof(teff_impl_gpu_array) <= 96, "the rest of the 4096 bytes are promised to the user's arguments");

/* AMD allows under 2^32 threads in a grid. */
enum { MAX_GRID = 1 << 23, SLOT_ALIGNMENT = 256 };

/* Up to this mean length, the threads' chunks lie so close that a warp reads them from its cache. */
enum { SOLO_ITEMS = 48 };

enum { BLOCK_GROUPS = TEFF_IMPL_BLOCK / TEFF_IMPL_CHUNK_LANES };

static teff_index blocks_for(teff_index units, teff_index in_each) { return (units + in_each - 1) / in_each; }

static bool goes_solo(const teff_impl_record *record, const teff_impl_chunking *of) {
  if (record->kernel->kind != TEFF_IMPL_KIND_ARRAY || record->kernel->value_bytes > TEFF_IMPL_SOLO_BYTES) return false;
  return of->items / (of->offsets ? of->elements : 1) <= SOLO_ITEMS;
}

static gpu_error launch_phase(const teff_impl_gpu_call *call, teff_impl_gpu_array *job, teff_impl_phase phase,
                              teff_index blocks) {
  if (blocks == 0) blocks = 1;
  gpu_error error = GPU(Success);
  job->phase = (uint8_t)phase;
  for (job->first_block = 0; !error && job->first_block < blocks; job->first_block += MAX_GRID)
    error = teff_impl_gpu_launch(call, (uint32_t)teff_impl_lesser(blocks - job->first_block, MAX_GRID), TEFF_IMPL_BLOCK,
                                 0, job, &job->mark);
  return error;
}

static gpu_error launch_elements(const teff_impl_gpu_call *call, teff_impl_gpu_array *job) {
  const teff_index chunks = job->of.items ? teff_impl_ceil_div(job->of.items, TEFF_IMPL_CHUNK) : 1;
  const teff_index blocks = blocks_for(chunks * job->of.elements, job->solo ? (int)TEFF_IMPL_BLOCK : (int)BLOCK_GROUPS);
  const gpu_error error = launch_phase(call, job, TEFF_IMPL_PHASE_CHUNKS, blocks);
  if (error || chunks == 1) return error;
  return launch_phase(call, job, TEFF_IMPL_PHASE_LONG, blocks_for(job->of.elements, teff_impl_candidates(job->of)));
}

/* Every phase runs, as they hand on the verdict. */
static gpu_error launch_segments(const teff_impl_gpu_call *call, teff_impl_gpu_array *job) {
  const teff_index elements = job->of.elements, windows = job->windows;
  const teff_index blocks = job->solo ? blocks_for(elements, TEFF_IMPL_BLOCK) + blocks_for(windows, BLOCK_GROUPS)
                                      : blocks_for(elements + windows, BLOCK_GROUPS);
  gpu_error error = launch_phase(call, job, TEFF_IMPL_PHASE_CHECK,
                                 blocks_for(elements > windows ? elements : windows, TEFF_IMPL_BLOCK));
  if (!error) error = launch_phase(call, job, TEFF_IMPL_PHASE_CHUNKS, blocks);
  if (!error) error = launch_phase(call, job, TEFF_IMPL_PHASE_LONG, blocks_for(windows, teff_impl_candidates(job->of)));
  if (error || call->record->kernel->kind == TEFF_IMPL_KIND_ARRAY) return error;
  return launch_phase(call, job, TEFF_IMPL_PHASE_FINAL, blocks);
}

teff_status teff_impl_gpu_array_launch(const teff_impl_gpu_call *call) {
  teff_impl_gpu_array job = {teff_impl_chunking_of(call->record), call->record->result};
  if (job.of.elements == 0) return teff_impl_gpu_end_launch(call, false, GPU(Success));

  job.solo = goes_solo(call->record, &job.of);
  job.windows = teff_impl_window_count(&job.of);
  const size_t owners = job.of.offsets ? (size_t)job.windows * sizeof(teff_index) : 0;
  const size_t head = teff_impl_round_up(sizeof *job.verdict + owners, SLOT_ALIGNMENT);
  const size_t bytes = head + 2 * (size_t)job.windows * call->record->kernel->value_bytes;
  gpu_hold hold;
  const teff_status status = teff_impl_gpu_hold(call, ARRAY_SCRATCH, job.windows || job.of.offsets ? bytes : 0, &hold);
  if (status) return status;
  job.verdict = (teff_impl_gpu_verdict *)hold.memory;
  job.slots = hold.memory ? hold.memory + head : NULL;
  const gpu_error error = (job.of.offsets ? launch_segments : launch_elements)(call, &job);
  teff_impl_gpu_let_go(&hold);
  return teff_impl_gpu_end_launch(call, false, error);
}
