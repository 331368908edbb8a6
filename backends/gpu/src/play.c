/* Building a tape, bringing it up to date, and launching it. */
#include "tape.h"

static teff_status write_node(gpu_tape *tape, const teff_impl_node *node, teff_impl_stream *stream) {
  teff_impl_gpu_tape = tape;
  const teff_status status = teff_impl_replay(node, stream);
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
