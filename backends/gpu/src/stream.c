/* Streams, and the scratch memory that each one's launches reuse. */
#include "runtime.h"

gpu_queue *teff_impl_gpu_queue(const teff_stream *stream) {
  return stream ? (gpu_queue *)teff_impl_find_stream(stream)->state : &teff_impl_gpu.queue;
}

static void release(gpu_scratch *scratch) {
  if (scratch->memory) (void)GPU(Free)(scratch->memory);
  scratch->memory = NULL;
  scratch->bytes = 0;
}

void teff_impl_gpu_release_scratch(gpu_queue *queue) {
  pthread_mutex_lock(&queue->lock);
  for (int use = 0; use < SCRATCH_USES; use++) release(&queue->scratch[use]);
  pthread_mutex_unlock(&queue->lock);
}

gpu_error teff_impl_gpu_reserve(gpu_queue *queue, gpu_scratch_use use, size_t bytes) {
  gpu_scratch *const scratch = &queue->scratch[use];
  if (bytes <= scratch->bytes) return GPU(Success);
  const size_t rounded = teff_impl_round_up(bytes, (size_t)64 * 1024);
  gpu_error error = GPU(StreamSynchronize)(queue->stream);
  if (error) return error;
  release(scratch);
  error = GPU(Malloc)(&scratch->memory, rounded);
  if (!error) error = GPU(MemsetAsync)(scratch->memory, 0, rounded, queue->stream);
  if (!error) scratch->bytes = rounded;
  return error;
}

gpu_error teff_impl_gpu_open_queue(gpu_queue *queue) {
  /* Non-blocking, because compiler flags change what stream 0 means from one file to the next. */
  gpu_error error = queue->wrapped ? GPU(Success) : GPU(StreamCreateWithFlags)(&queue->stream, GPU(StreamNonBlocking));
  if (!error) error = teff_impl_vendor_pin((void **)&queue->mailbox, sizeof *queue->mailbox);
  if (!error) memset(queue->mailbox, 0, sizeof *queue->mailbox);
  return error;
}

void teff_impl_gpu_close_queue(gpu_queue *queue) {
  teff_impl_gpu_release_scratch(queue);
  if (queue->stream && !queue->wrapped) (void)GPU(StreamDestroy)(queue->stream);
  if (queue->mailbox) (void)teff_impl_vendor_unpin(queue->mailbox);
  queue->stream = NULL;
  queue->mailbox = NULL;
}

static void delete_queue(gpu_queue *queue) {
  teff_impl_gpu_close_queue(queue);
  pthread_mutex_destroy(&queue->lock);
  free(queue);
}

teff_status teff_impl_backend_open_stream(const char *call, teff_impl_stream *stream) {
  const teff_status status = teff_impl_gpu_enter(call);
  if (status) return status;
  gpu_queue *const queue = (gpu_queue *)calloc(1, sizeof *queue);
  if (!queue) return teff_impl_error(TEFF_ERROR_MEMORY, "%s: out of memory", call);
  pthread_mutex_init(&queue->lock, NULL);
  queue->stream = (GPU(Stream_t))stream->native;
  queue->wrapped = stream->wrapped;
  const gpu_error error = teff_impl_gpu_open_queue(queue);
  if (error) {
    delete_queue(queue);
    return teff_impl_gpu_report_error(call, NULL, error);
  }
  stream->native = queue->stream;
  stream->state = queue;
  return TEFF_OK;
}

teff_status teff_impl_backend_close_stream(const char *call, teff_impl_stream *stream) {
  gpu_queue *const queue = (gpu_queue *)stream->state;
  const gpu_error error = GPU(StreamSynchronize)(queue->stream);
  delete_queue(queue);
  return teff_impl_vendor_unloaded(error) ? TEFF_OK : teff_impl_gpu_end_wait(call, error);
}

teff_status teff_impl_backend_fence_stream(const char *call, teff_stream *stream) {
  const teff_status status = teff_impl_gpu_enter(call);
  return status ? status : teff_impl_gpu_end_wait(call, GPU(StreamSynchronize)(teff_impl_gpu_queue(stream)->stream));
}

teff_status teff_impl_backend_order_streams(const char *call, teff_stream *stream, teff_stream *other) {
  const teff_status status = teff_impl_gpu_enter(call);
  if (status) return status;
  GPU(Event_t) event = NULL;
  gpu_error error = GPU(EventCreateWithFlags)(&event, GPU(EventDisableTiming));
  if (!error) error = GPU(EventRecord)(event, teff_impl_gpu_queue(other)->stream);
  if (!error) error = GPU(StreamWaitEvent)(teff_impl_gpu_queue(stream)->stream, event, 0);
  if (event) (void)GPU(EventDestroy)(event); /* the runtime keeps it until it has been waited for */
  return error ? teff_impl_gpu_report_error(call, NULL, error) : TEFF_OK;
}

void *teff_impl_backend_default_stream(void) { return teff_impl_gpu.queue.stream; }

/* If the query fails, so does the work that follows, with a report. */
bool teff_impl_backend_is_capturing(const teff_stream *stream) {
  GPU(StreamCaptureStatus) state = GPU(StreamCaptureStatusNone);
  return !teff_impl_gpu.forked && !GPU(StreamIsCapturing)(teff_impl_gpu_queue(stream)->stream, &state) &&
         state != GPU(StreamCaptureStatusNone);
}
