/* What a tape can take, and writing kernels on it. */
#include "tape.h"

#include "image.h"

/* Longer copies over the bus go to the copy engine, which leaves the multiprocessors to other streams. */
enum { MOST_BUS_BYTES = 256 * 1024 };

__thread gpu_tape *teff_impl_gpu_tape;

bool teff_impl_gpu_tape_needs(const teff_impl_stream *stream) {
  const gpu_tape *const tape = teff_impl_gpu_tape;
  return tape && tape->insists && tape->stream == stream->handle;
}

bool teff_impl_backend_joins(const teff_impl_node *node) {
  if (node->kind == TEFF_IMPL_NODE_LAUNCH) return !teff_impl_gpu_needs_host((const teff_impl_record *)node->state);
  const teff_impl_transfer t = teff_impl_recorded_transfer(node->state);
  if (t.idle || t.fills) return t.idle || t.move.to_space != TEFF_HOST;
  if (t.move.to_space == TEFF_HOST || t.move.from_space == TEFF_HOST) return false;
  const bool over_bus = t.move.to_space == TEFF_PINNED || t.move.from_space == TEFF_PINNED;
  return !over_bus || t.move.rank > 0 || t.move.run <= MOST_BUS_BYTES;
}

static gpu_error append(gpu_tape *tape, const GPU(KernelNodeParams) * parameters) {
  if (tape->count == tape->capacity) {
    const size_t capacity = tape->capacity ? 2 * tape->capacity : 16;
    cell *const cells = (cell *)realloc(tape->cells, capacity * sizeof *cells);
    if (!cells) return GPU(ErrorMemoryAllocation);
    tape->cells = cells;
    tape->capacity = capacity;
  }
  cell *const added = &tape->cells[tape->count];
  added->kernel = parameters->func;
  const gpu_error error = GPU(GraphAddKernelNode)(&added->node, tape->graph, tape->count ? &added[-1].node : NULL,
                                                  tape->count ? 1 : 0, parameters);
  tape->count += !error;
  return error;
}

gpu_error teff_impl_gpu_write(const void *kernel, dim3 grid, dim3 block, void **arguments, size_t shared_bytes) {
  gpu_tape *const tape = teff_impl_gpu_tape;
  GPU(KernelNodeParams) parameters = {};
  parameters.func = (void *)kernel;
  parameters.gridDim = grid;
  parameters.blockDim = block;
  parameters.sharedMemBytes = (unsigned)shared_bytes;
  parameters.kernelParams = arguments;
  if (!tape->ready) return append(tape, &parameters);
  tape->stale = tape->stale || tape->next == tape->end || tape->cells[tape->next].kernel != kernel;
  if (tape->stale) return GPU(Success);
  return GPU(GraphExecKernelNodeSetParams)(tape->ready, tape->cells[tape->next++].node, &parameters);
}
