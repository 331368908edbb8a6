/* A graph's nodes as a graph of the vendor's. Each node is made as its plain call, whose kernels are written down in
   place of being launched. Unlike a capture, that holds back no other thread, and lets one kernel be changed alone. */
#include "image.h"

/* Longer copies over the bus go to the copy engine, which leaves the multiprocessors to other streams. */
enum { MOST_BUS_BYTES = 256 * 1024 };

typedef struct {
  const void *kernel;
  GPU(GraphNode_t) node;
} cell;

typedef struct gpu_tape {
  GPU(Graph_t) graph;
  GPU(GraphExec_t) ready; /* NULL while it is being built */
  cell *cells;
  size_t count, capacity;
  size_t *ends;     /* of each node's cells */
  size_t next, end; /* the cells left to the node that is being changed */
  bool stale;       /* it must be built again */

  /* Its kernels have this stream's mark, and its scratch. */
  const teff_stream *stream;
  uint64_t scratch_moves;
  bool insists; /* it is being written again, as its scratch moved the first time */
} gpu_tape;

__thread gpu_tape *teff_impl_gpu_tape;

bool teff_impl_gpu_tape_needs(const teff_impl_stream *stream) {
  const gpu_tape *const tape = teff_impl_gpu_tape;
  return tape && tape->insists && tape->stream == stream->handle;
}

bool teff_impl_backend_joins(const teff_impl_node *node) {
  if (node->kind == TEFF_IMPL_NODE_LAUNCH) return !teff_impl_gpu_needs_host((const teff_impl_record *)node->state);
  const teff_impl_transfer t = teff_impl_recorded_transfer(node);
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

static teff_status write_node(gpu_tape *tape, const teff_impl_node *node, teff_impl_stream *stream) {
  teff_impl_gpu_tape = tape;
  const teff_status status = node->replay(node->state, stream);
  teff_impl_gpu_tape = NULL;
  return status;
}

static void erase(gpu_tape *tape) {
  if (tape->ready) (void)GPU(GraphExecDestroy)(tape->ready);
  if (tape->graph) (void)GPU(GraphDestroy)(tape->graph);
  tape->ready = NULL;
  tape->graph = NULL;
  tape->count = 0;
}

/* Not every ROCm lets a graph be destroyed while it runs. */
static teff_status build(const char *call, gpu_tape *tape, const teff_impl_node *nodes, size_t count,
                         teff_impl_stream *stream) {
  teff_status status = tape->ready ? teff_impl_backend_fence_stream(call, stream) : TEFF_OK;
  if (status) return status;
  erase(tape);
  status = teff_impl_gpu_status(call, GPU(GraphCreate)(&tape->graph, 0));
  for (size_t n = 0; !status && n < count; n++) {
    status = write_node(tape, &nodes[n], stream);
    tape->ends[n] = tape->count;
  }
  if (!status) status = teff_impl_gpu_status(call, GPU(GraphInstantiateWithFlags)(&tape->ready, tape->graph, 0));
  tape->stale = status != TEFF_OK;
  return status;
}

static teff_status patch(gpu_tape *tape, const teff_impl_node *nodes, size_t count, bool all,
                         teff_impl_stream *stream) {
  teff_status status = TEFF_OK;
  for (size_t n = 0; !status && !tape->stale && n < count; n++) {
    if (!all && !nodes[n].changed) continue;
    tape->next = n ? tape->ends[n - 1] : 0;
    tape->end = tape->ends[n];
    status = write_node(tape, &nodes[n], stream);
    tape->stale = tape->stale || status || tape->next < tape->end;
  }
  return status;
}

static gpu_tape *make_tape(size_t count) {
  gpu_tape *const tape = (gpu_tape *)calloc(1, sizeof *tape + count * sizeof *tape->ends);
  if (!tape) return NULL;
  tape->ends = (size_t *)(tape + 1);
  tape->stale = true;
  return tape;
}

static uint64_t scratch_moves(gpu_queue *queue) {
  pthread_mutex_lock(&queue->lock);
  const uint64_t moves = queue->scratch_moves;
  pthread_mutex_unlock(&queue->lock);
  return moves;
}

teff_status teff_impl_backend_play(const char *call, void **kept, const teff_impl_node *nodes, size_t count,
                                   teff_impl_stream *stream) {
  teff_status status = teff_impl_gpu_enter(call, stream);
  if (status) return status;
  if (!*kept) *kept = make_tape(count);
  if (!*kept) return teff_impl_gpu_status(call, GPU(ErrorMemoryAllocation));
  gpu_tape *const tape = (gpu_tape *)*kept;
  gpu_queue *const queue = teff_impl_gpu_queue(stream);

  /* A later node, or another thread, may move the scratch that an earlier one was given. */
  for (tape->insists = false;; tape->insists = true) {
    const uint64_t moves = scratch_moves(queue);
    const bool all = tape->stream != stream->handle || tape->scratch_moves != moves;
    tape->stream = stream->handle;
    tape->scratch_moves = moves;
    status = patch(tape, nodes, count, all, stream);
    if (!status && tape->stale) status = build(call, tape, nodes, count, stream);
    if (status) return status;

    pthread_mutex_lock(&queue->lock);
    const bool current = queue->scratch_moves == moves;
    const gpu_error error = current && tape->count ? GPU(GraphLaunch)(tape->ready, queue->stream) : GPU(Success);
    pthread_mutex_unlock(&queue->lock);
    if (!current) continue;
    teff_impl_gpu_remember_name("one of a graph's");
    return teff_impl_gpu_status(call, error);
  }
}

void teff_impl_backend_free_tape(void *kept) {
  gpu_tape *const tape = (gpu_tape *)kept;
  erase(tape);
  free(tape->cells);
  free(tape);
}
