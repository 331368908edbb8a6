#include "capture.h"

#include <stdlib.h>

sim_capture *sim_find_capture(uint64_t number) {
  for (const sim_stream *each = sim_streams; each; each = each->next)
    if (each->capture && each->capture->number == number) return each->capture;
  return NULL;
}

simError_t sim_spoil(sim_capture *capture, const char *call) {
  if (!capture->spoiled_by) capture->spoiled_by = call;
  return sim_describe(simErrorStreamCaptureUnsupported, "%s is not permitted while a stream is capturing", call);
}

static __thread simStreamCaptureMode thread_mode = simStreamCaptureModeGlobal;

simError_t simThreadExchangeStreamCaptureMode(simStreamCaptureMode *mode) {
  const simStreamCaptureMode before = thread_mode;
  thread_mode = *mode;
  *mode = before;
  return simSuccess;
}

static bool binds_this_thread(const sim_capture *capture) {
  if (capture->mode == simStreamCaptureModeRelaxed || thread_mode == simStreamCaptureModeRelaxed) return false;
  return pthread_equal(capture->thread, pthread_self()) ||
         (capture->mode == simStreamCaptureModeGlobal && thread_mode == simStreamCaptureModeGlobal);
}

simError_t sim_check_captures(const char *call) {
  simError_t error = simSuccess;
  for (const sim_stream *each = sim_streams; each; each = each->next)
    if (each->capture && binds_this_thread(each->capture)) error = sim_spoil(each->capture, call);
  return error;
}

static simError_t check_whole(const sim_capture *capture) {
  if (!capture->spoiled_by) return simSuccess;
  return sim_describe(simErrorStreamCaptureInvalidated, "the capture was spoiled by %s", capture->spoiled_by);
}

simError_t simStreamBeginCapture(simStream_t stream, simStreamCaptureMode mode) {
  static uint64_t begun;
  SIM_LOCK();
  if (!stream) return sim_describe(simErrorStreamCaptureUnsupported, "the NULL stream cannot be captured");
  simError_t error = sim_find_stream(&stream);
  if (error) return error;
  if (stream->capture) return sim_describe(simErrorIllegalState, "the stream is capturing already");
  sim_capture *const made = malloc(sizeof *made);
  if (!made) return simErrorMemoryAllocation;
  *made = (sim_capture){.number = ++begun, .origin = stream, .mode = mode, .thread = pthread_self()};
  error = simGraphCreate(&made->graph, 0);
  if (error)
    free(made);
  else
    stream->capture = made;
  return error;
}

simError_t simStreamIsCapturing(simStream_t stream, simStreamCaptureStatus *status) {
  SIM_LOCK();
  const simError_t error = sim_find_stream(&stream);
  if (error) return error;
  *status = !stream->capture              ? simStreamCaptureStatusNone
            : stream->capture->spoiled_by ? simStreamCaptureStatusInvalidated
                                          : simStreamCaptureStatusActive;
  return simSuccess;
}

simError_t sim_capture_work(sim_stream *stream, sim_work *work) {
  sim_node *const last = stream->captured;
  const simError_t error = check_whole(stream->capture);
  return error ? error : sim_add_node(&stream->captured, stream->capture->graph, &last, last != NULL, work);
}

simError_t sim_join_capture(sim_stream *stream, sim_capture *capture, sim_node *node) {
  stream->capture = capture;
  if (!stream->captured) stream->captured = node;
  if (!node || node == stream->captured) return simSuccess;
  return sim_add_node(&stream->captured, capture->graph, (sim_node *const[]){stream->captured, node}, 2, NULL);
}

/* The origin must have waited for the work of every stream that joined. */
static simError_t check_joined(const sim_capture *capture) {
  const sim_graph *const graph = capture->graph;
  bool *const awaited = calloc(graph->count + 1, sizeof *awaited), joined = true;
  if (!awaited) return simErrorMemoryAllocation;
  if (capture->origin->captured) awaited[capture->origin->captured->index] = true;
  for (size_t n = graph->count; n--;) {
    const sim_node *const node = graph->nodes[n];
    joined &= awaited[n] || !node->work;
    for (size_t d = 0; awaited[n] && d < node->dependency_count; d++) awaited[node->dependencies[d]] = true;
  }
  free(awaited);
  return joined ? simSuccess
                : sim_describe(simErrorStreamCaptureUnjoined, "the capture did not wait for a stream that joined it");
}

simError_t simStreamEndCapture(simStream_t stream, simGraph_t *graph) {
  SIM_LOCK();
  *graph = NULL;
  simError_t error = sim_find_stream(&stream);
  if (error) return error;
  sim_capture *const capture = stream->capture;
  if (!capture || capture->origin != stream)
    return sim_describe(simErrorIllegalState, "no capture began on the stream");
  if (capture->mode != simStreamCaptureModeRelaxed && !pthread_equal(capture->thread, pthread_self()))
    return sim_describe(simErrorIllegalState, "another thread began the capture");
  error = check_whole(capture);
  if (!error) error = check_joined(capture);
  for (sim_stream *each = sim_streams; each; each = each->next) {
    if (each->capture != capture) continue;
    each->capture = NULL;
    each->captured = NULL;
  }
  if (error)
    sim_drop_graph(capture->graph);
  else
    *graph = capture->graph;
  free(capture);
  return error;
}
