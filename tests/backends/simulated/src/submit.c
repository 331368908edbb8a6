/* The calls that give a stream work. */
#include "capture.h"

/* It takes over the caller's hold on `work`, which is NULL if there was no memory. */
static simError_t submit(sim_stream *stream, sim_work *work) {
  if (!work) return simErrorMemoryAllocation;
  const simError_t error = stream->capture ? sim_capture_work(stream, work) : sim_enqueue(stream, work);
  sim_drop(work);
  return error;
}

simError_t simLaunchKernel(const void *kernel, sim_dims grid, sim_dims block, void **arguments, size_t shared_bytes,
                           simStream_t stream) {
  SIM_LOCK();
  sim_work *work = NULL;
  simError_t error = sim_find_stream(&stream);
  if (!error) error = sim_check_device("a launch", sim_current_device, "a stream", stream->device);
  if (!error) error = sim_make_launch(&work, (sim_launch){sim_kernel_at(kernel), grid, block, shared_bytes}, arguments);
  return error ? error : submit(stream, work);
}

static bool holds(const sim_allocation *allocation, const void *pointer, size_t bytes) {
  return bytes <= allocation->bytes - (size_t)((const char *)pointer - allocation->start);
}

simError_t simMemcpyAsync(void *to, const void *from, size_t bytes, int kind, simStream_t stream) {
  (void)kind;
  SIM_LOCK();
  simError_t error = sim_find_stream(&stream);
  if (error || bytes == 0) return error;
  const sim_allocation *const target = sim_allocation_around(to), *const source = sim_allocation_around(from);
  if (!to || !from || (target && !holds(target, to, bytes)) || (source && !holds(source, from, bytes)))
    return simErrorInvalidValue;
  /* A GPU cannot reach pageable memory, so the host reads or writes that during the call. */
  const bool waits = !stream->capture && (!target || (!source && target->place == PINNED));
  const bool staged = !stream->capture && !source && !waits;
  error = submit(stream, sim_make_copy(stream->device, to, from, bytes, staged));
  if (error || !waits) return error;
  sim_reach(sim_end_of(stream));
  return sim_take_fault(stream->device);
}

simError_t simMemsetAsync(void *to, int byte, size_t bytes, simStream_t stream) {
  SIM_LOCK();
  const simError_t error = sim_find_stream(&stream);
  if (error || bytes == 0) return error;
  const sim_allocation *const target = sim_allocation_around(to);
  if (!target || !holds(target, to, bytes)) return simErrorInvalidValue;
  if (target->place < SIM_DEVICES && target->place != stream->device)
    return sim_fault("wrong device: a memset on device %d was given %p, in the memory of device %d", stream->device, to,
                     target->place);
  return submit(stream, sim_make_memset(stream->device, to, byte, bytes));
}

/* There is nothing to move. */
simError_t simMemPrefetchAsync(const void *pointer, size_t bytes, int device, simStream_t stream) {
  SIM_LOCK();
  const sim_allocation *const found = sim_allocation_around(pointer);
  if (!found || found->place != MANAGED || !holds(found, pointer, bytes)) return simErrorInvalidValue;
  return device < simCpuDeviceId || device >= SIM_DEVICES ? simErrorInvalidDevice : sim_find_stream(&stream);
}

/* The address is taken at once. Whatever is there when the stream comes this far is poisoned. */
simError_t simMallocAsync(void **pointer, size_t bytes, simStream_t stream) {
  SIM_LOCK();
  simError_t error = sim_find_stream(&stream);
  if (error) return error;
  sim_allocation *const made = sim_allocate(stream->device, bytes);
  if (!made) return simErrorMemoryAllocation;
  error = submit(stream, sim_make_memset(stream->device, made->start, POISON, bytes));
  if (error) {
    sim_release(made);
    return error;
  }
  if (stream->capture) {
    made->capture = stream->capture->number;
    stream->capture->graph->kept_allocations++;
  }
  *pointer = made->start;
  return simSuccess;
}

/* A capture can free only what it allocated. */
simError_t simFreeAsync(void *pointer, simStream_t stream) {
  SIM_LOCK();
  simError_t error = sim_find_stream(&stream);
  if (error || !pointer) return error;
  sim_allocation *const found = sim_allocation_at(pointer);
  if (!found || found->place >= SIM_DEVICES || (stream->capture && found->capture != stream->capture->number))
    return simErrorInvalidValue;
  sim_work *const work = sim_make_memset(stream->device, pointer, POISON, found->bytes);
  if (!work) return simErrorMemoryAllocation;
  work->freed = found;
  found->leaving = true;
  if (stream->capture) stream->capture->graph->kept_allocations--;
  return submit(stream, work);
}
