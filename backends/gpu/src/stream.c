/* Opening, closing and ordering streams. */
#include "runtime.h"

gpu_error teff_impl_gpu_make_mailbox(gpu_mailbox **mailbox) {
  const gpu_error error = teff_impl_vendor_pin((void **)mailbox, sizeof **mailbox);
  if (error)
    *mailbox = NULL;
  else
    memset(*mailbox, 0, sizeof **mailbox);
  return error;
}

static void undo_opening(gpu_queue *queue) {
  if (queue->stream && !queue->owner->wrapped) (void)GPU(StreamDestroy)(queue->stream);
  if (queue->milestone) (void)GPU(EventDestroy)(queue->milestone);
  while (queue->mailboxes) {
    gpu_mailbox *const mailbox = queue->mailboxes;
    queue->mailboxes = mailbox->next;
    (void)teff_impl_vendor_unpin(mailbox);
  }
}

static gpu_error open_queue(gpu_queue *queue) {
  /* Non-blocking, because compiler flags change what stream 0 means from one file to the next. */
  gpu_error error =
      queue->owner->wrapped ? GPU(Success) : GPU(StreamCreateWithFlags)(&queue->stream, GPU(StreamNonBlocking));
  if (!error) error = GPU(EventCreateWithFlags)(&queue->milestone, GPU(EventDisableTiming));
  if (!error) error = teff_impl_gpu_make_mailbox(&queue->mailboxes);
  if (error) undo_opening(queue);
  return error;
}

static gpu_error make_queue(teff_impl_stream *stream, int device, gpu_queue **made) {
  gpu_queue *const queue = (gpu_queue *)calloc(1, sizeof *queue);
  if (!queue) return GPU(ErrorMemoryAllocation);
  queue->owner = stream;
  if (stream->wrapped) queue->stream = (GPU(Stream_t))stream->native;
  const gpu_error error = teff_impl_gpu_seat(queue, device, open_queue);
  if (error) {
    free(queue);
    return error;
  }
  pthread_mutex_init(&queue->lock, NULL);
  *made = queue;
  return error;
}

static void attach(teff_impl_stream *stream, gpu_queue *queue) {
  stream->device = queue->device->number;
  stream->native = queue->stream;
  stream->state = queue;
}

/* Before anything runs on the device. If it cannot be asked, setting it up reports that. */
static bool library_lacks_code(int device, char *why, size_t why_bytes) {
  const char *const built = TEFF_IMPL_ARCHITECTURES;
  teff_impl_vendor_properties properties;
  return built && !__atomic_load_n(&teff_impl_gpu.devices[device], __ATOMIC_ACQUIRE) &&
         !GPU(GetDeviceProperties)(&properties, device) &&
         teff_impl_gpu_lacks_code(built, &properties, "Teff", why, why_bytes);
}

teff_status teff_impl_backend_open_stream(const char *call, teff_impl_stream *stream) {
  char why[256];
  if (library_lacks_code(stream->device, why, sizeof why))
    return teff_impl_error(TEFF_ERROR_DEVICE, "%s: %s", call, why);
  if (!teff_impl_gpu_has_seat(stream->device))
    return teff_impl_error(TEFF_ERROR_MEMORY, "%s: device %d has %d streams already, which is the limit", call,
                           stream->device, (int)TEFF_IMPL_SLOTS);
  gpu_queue *queue = NULL;
  const gpu_error error = make_queue(stream, stream->device, &queue);
  if (!error) attach(stream, queue);
  return teff_impl_gpu_status(call, error);
}

static void delete_queue(gpu_queue *queue) {
  undo_opening(queue);
  teff_impl_gpu_unseat(queue);
  pthread_mutex_destroy(&queue->lock);
  free(queue);
}

void teff_impl_backend_close_stream(teff_impl_stream *stream) { delete_queue(teff_impl_gpu_queue(stream)); }

/* The queue outlives teff_finalize, so that a thread that uses Teff without teff_init survives another's. */
teff_status teff_impl_backend_start(teff_impl_stream *stream, int device, char *why, size_t why_bytes) {
  if (stream->state && device == stream->device) return TEFF_OK;

  int count = 0;
  gpu_error error = GPU(GetDeviceCount)(&count);
  if (!error && device == TEFF_IMPL_ANY_DEVICE) error = GPU(GetDevice)(&device);
  if (error || count == 0) {
    snprintf(why, why_bytes, "no usable GPU for the " TEFF_IMPL_VENDOR_NAME " backend: %s",
             GPU(GetErrorString)(error ? error : GPU(ErrorNoDevice)));
    return TEFF_ERROR_DEVICE;
  }
  count = teff_device_count();
  if (device >= count) {
    snprintf(why, why_bytes, "device %d does not exist: the devices are 0 to %d", device, count - 1);
    return TEFF_ERROR_ARGUMENT;
  }

  if (library_lacks_code(device, why, why_bytes)) return TEFF_ERROR_DEVICE;

  gpu_queue *const old = teff_impl_gpu_queue(stream), *queue = NULL;
  error = make_queue(stream, device, &queue);
  if (error) {
    (void)GPU(GetLastError)();
    snprintf(why, why_bytes, "cannot start on device %d: %s", device, GPU(GetErrorString)(error));
    return TEFF_ERROR_DEVICE;
  }
  queue->scratch_moves = old ? old->scratch_moves + 1 : 0;
  attach(stream, queue);
  if (old) delete_queue(old);
  return TEFF_OK;
}

teff_status teff_impl_backend_order_streams(const char *call, teff_impl_stream *stream, teff_impl_stream *other) {
  const gpu_queue *const queue = teff_impl_gpu_queue(stream);
  GPU(Event_t) event = NULL;
  gpu_error error = teff_impl_gpu_select(teff_impl_gpu_queue(other)->device);
  if (!error) error = GPU(EventCreateWithFlags)(&event, GPU(EventDisableTiming));
  if (!error) error = GPU(EventRecord)(event, teff_impl_gpu_queue(other)->stream);
  if (!error) error = teff_impl_gpu_select(queue->device);
  if (!error) error = GPU(StreamWaitEvent)(queue->stream, event, 0);
  if (event) (void)GPU(EventDestroy)(event); /* the runtime keeps it until it has been waited for */
  return teff_impl_gpu_status(call, error);
}

static bool is_done(gpu_error answer) { return !teff_impl_gpu_is_busy(answer) && answer == GPU(Success); }

/* A return to the pool records no event, so that it costs nothing. One is recorded when another stream first asks. */
uint64_t teff_impl_backend_progress(teff_impl_stream *stream, uint64_t now) {
  gpu_queue *const queue = teff_impl_gpu_queue(stream);
  if (teff_impl_backend_is_capturing(stream) || teff_impl_gpu_select(queue->device)) return queue->reached;
  if (is_done(GPU(StreamQuery)(queue->stream))) return queue->reached = now;
  if (queue->awaited > queue->reached && is_done(GPU(EventQuery)(queue->milestone))) queue->reached = queue->awaited;
  if (queue->awaited <= queue->reached && !GPU(EventRecord)(queue->milestone, queue->stream)) queue->awaited = now;
  return queue->reached;
}

teff_impl_loan *teff_impl_backend_surrender(teff_impl_stream *stream) {
  gpu_queue *const queue = teff_impl_gpu_queue(stream);
  if (!queue || teff_impl_gpu.forked || teff_impl_gpu_tape_needs(stream)) return NULL;
  teff_impl_loan *loan = NULL;
  pthread_mutex_lock(&queue->lock);
  for (int use = 0; !loan && use < SCRATCH_USES; use++) loan = queue->scratch[use], queue->scratch[use] = NULL;
  queue->scratch_moves += loan != NULL;
  pthread_mutex_unlock(&queue->lock);
  return loan;
}
