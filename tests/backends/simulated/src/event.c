/* An event stands for the place in a stream, or in a capture, at which it was last recorded. */
#include "capture.h"

#include <stdlib.h>

struct sim_event {
  int device;
  sim_mark mark;
  bool asked;
  uint64_t capture; /* its number, or 0 */
  simGraphNode_t node;
};

simError_t simEventCreateWithFlags(simEvent_t *event, unsigned flags) {
  (void)flags;
  if (!(*event = malloc(sizeof **event))) return simErrorMemoryAllocation;
  **event = (struct sim_event){.device = sim_current_device};
  return simSuccess;
}

simError_t simEventDestroy(simEvent_t event) {
  free(event);
  return event ? simSuccess : simErrorInvalidValue;
}

simError_t simEventRecord(simEvent_t event, simStream_t stream) {
  SIM_LOCK();
  simError_t error = event ? sim_find_stream(&stream) : simErrorInvalidValue;
  if (!error) error = sim_check_device("a stream", stream->device, "an event", event->device);
  if (error) return error;
  *event = (struct sim_event){.device = event->device, .node = stream->captured};
  if (stream->capture)
    event->capture = stream->capture->number;
  else
    event->mark = sim_end_of(stream);
  return simSuccess;
}

static simError_t refuse_ended_capture(const char *call) {
  return sim_describe(simErrorIllegalState, "%s: the event was last recorded in a capture that has ended", call);
}

simError_t simStreamWaitEvent(simStream_t stream, simEvent_t event, unsigned flags) {
  (void)flags;
  SIM_LOCK();
  const simError_t error = event ? sim_find_stream(&stream) : simErrorInvalidValue;
  if (error || (!event->capture && !event->mark.stream)) return error;
  sim_capture *const capture = sim_find_capture(event->capture);
  if (event->capture && !capture) return refuse_ended_capture(__func__);
  if (stream->capture && stream->capture != capture) {
    stream->capture->spoiled_by = __func__;
    return sim_describe(simErrorStreamCaptureIsolation, "a capturing stream cannot wait for work outside its capture");
  }
  return capture ? sim_join_capture(stream, capture, event->node) : sim_enqueue_wait(stream, event->mark);
}

static simError_t begin_wait(const char *call, const struct sim_event *event) {
  if (!event) return simErrorInvalidValue;
  if (!event->capture) return sim_check_captures(call);
  sim_capture *const capture = sim_find_capture(event->capture);
  return capture ? sim_spoil(capture, call) : refuse_ended_capture(call);
}

simError_t simEventQuery(simEvent_t event) {
  SIM_LOCK();
  const simError_t error = begin_wait(__func__, event);
  return error ? error : sim_ask(event->mark, event->device, &event->asked);
}

simError_t simEventSynchronize(simEvent_t event) {
  SIM_LOCK();
  const simError_t error = begin_wait(__func__, event);
  if (error) return error;
  sim_reach(event->mark);
  return sim_take_fault(event->device);
}
