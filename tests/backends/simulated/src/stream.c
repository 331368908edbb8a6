/* Making streams, and waiting for them. */
#include "capture.h"

simError_t simStreamCreateWithFlags(simStream_t *stream, unsigned flags) {
  (void)flags;
  SIM_LOCK();
  return (*stream = sim_open_stream(sim_current_device)) ? simSuccess : simErrorMemoryAllocation;
}

/* Its work stays queued. */
simError_t simStreamDestroy(simStream_t stream) {
  SIM_LOCK();
  const simError_t error = stream ? sim_find_stream(&stream) : simErrorInvalidValue;
  if (error) return error;
  if (stream->capture) return sim_spoil(stream->capture, __func__);
  sim_close_stream(stream);
  return simSuccess;
}

simError_t simStreamGetDevice(simStream_t stream, int *device) {
  SIM_LOCK();
  const simError_t error = sim_find_stream(&stream);
  if (!error) *device = stream->device;
  return error;
}

static simError_t begin_wait(const char *call, sim_stream **stream) {
  const simError_t error = sim_find_stream(stream);
  if (error) return error;
  return (*stream)->capture ? sim_spoil((*stream)->capture, call) : sim_check_captures(call);
}

simError_t simStreamQuery(simStream_t stream) {
  SIM_LOCK();
  const simError_t error = begin_wait(__func__, &stream);
  return error ? error : sim_ask(sim_end_of(stream), stream->device, &stream->asked);
}

simError_t simStreamSynchronize(simStream_t stream) {
  SIM_LOCK();
  const simError_t error = begin_wait(__func__, &stream);
  if (error) return error;
  sim_reach(sim_end_of(stream));
  return sim_take_fault(stream->device);
}

simError_t simDeviceSynchronize(void) {
  SIM_LOCK();
  simError_t error = sim_check_captures(__func__);
  for (const sim_stream *each = sim_streams; each; each = each->next)
    if (each->capture && each->device == sim_current_device) error = sim_spoil(each->capture, __func__);
  if (error) return error;
  sim_drain(sim_current_device);
  return sim_take_fault(sim_current_device);
}
