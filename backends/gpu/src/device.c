/* Setting devices up, choosing the calling thread's, and asking about them. Nothing here reports an error. */
#include "runtime.h"

#include <teff/core/lifetime.h>

gpu_state teff_impl_gpu;

/* Guards setting up, and the slots' owners. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

const char *teff_backend_name(void) { return TEFF_IMPL_VENDOR_NAME; }

int teff_impl_backend_gpu_count(void) {
  int count = __atomic_load_n(&teff_impl_gpu.device_count, __ATOMIC_RELAXED);
  if (!count && GPU(GetDeviceCount)(&count)) return 0;
  return count < TEFF_IMPL_MAX_DEVICES ? count : (int)TEFF_IMPL_MAX_DEVICES;
}

int teff_device_count(void) { return teff_impl_backend_gpu_count(); }

gpu_error teff_impl_gpu_select(const gpu_device *device) {
  if (teff_impl_gpu.device_count == 1) return GPU(Success);
  int current = 0;
  const gpu_error error = GPU(GetDevice)(&current);
  return error || current == device->number ? error : GPU(SetDevice)(device->number);
}

gpu_error teff_impl_gpu_zero(const gpu_device *device, void *pointer, size_t bytes) {
  const gpu_error error = GPU(MemsetAsync)(pointer, 0, bytes, device->chores);
  return error ? error : GPU(StreamSynchronize)(device->chores);
}

static void tear_down(gpu_device *device) {
  if (device->chores) (void)GPU(StreamDestroy)(device->chores);
  if (device->reporter.report) (void)teff_impl_vendor_unpin(device->reporter.report);
  if (device->reporter.claimed) (void)GPU(Free)(device->reporter.claimed);
  free(device);
}

static gpu_error set_up(gpu_device *device, int number) {
  teff_impl_gpu_reporter *const reporter = &device->reporter;
  device->number = number;
  gpu_error error = GPU(GetDeviceProperties)(&device->properties, number);
  if (!error) error = GPU(StreamCreateWithFlags)(&device->chores, GPU(StreamNonBlocking));
  if (!error) error = teff_impl_vendor_pin((void **)&reporter->report, TEFF_IMPL_SLOTS * sizeof *reporter->report);
  if (!error) error = GPU(Malloc)((void **)&reporter->claimed, TEFF_IMPL_SLOTS * sizeof *reporter->claimed);
  if (!error) error = teff_impl_gpu_zero(device, reporter->claimed, TEFF_IMPL_SLOTS * sizeof *reporter->claimed);
  if (error) return error;
  for (int slot = 0; slot < TEFF_IMPL_SLOTS; slot++) reporter->report[slot].ready = 0;
  device->managed_is_exclusive = teff_impl_vendor_managed_is_exclusive(number);
  return error;
}

static uint32_t vacant_slot(const gpu_device *device) {
  uint32_t slot = 0;
  while (slot < TEFF_IMPL_SLOTS && device->owners[slot]) slot++;
  return slot;
}

bool teff_impl_gpu_has_seat(int number) {
  pthread_mutex_lock(&lock);
  const gpu_device *const device = teff_impl_gpu.devices[number];
  const bool has_seat = !device || vacant_slot(device) < TEFF_IMPL_SLOTS;
  pthread_mutex_unlock(&lock);
  return has_seat;
}

static gpu_error seat(gpu_queue *queue, int number, gpu_error (*open)(gpu_queue *)) {
  gpu_device *const known = teff_impl_gpu.devices[number];
  gpu_device *const device = known ? known : (gpu_device *)calloc(1, sizeof *device);
  if (!device) return GPU(ErrorMemoryAllocation);
  queue->device = device;
  queue->slot = vacant_slot(device);
  gpu_error error = queue->slot < TEFF_IMPL_SLOTS ? GPU(SetDevice)(number) : GPU(ErrorMemoryAllocation);
  if (!error && !known) error = set_up(device, number);
  if (!error) error = open(queue);
  if (error && !known) tear_down(device);
  if (error) return error;
  if (!teff_impl_gpu.device_count)
    __atomic_store_n(&teff_impl_gpu.device_count, teff_impl_backend_gpu_count(), __ATOMIC_RELAXED);
  __atomic_store_n(&device->owners[queue->slot], queue->owner->handle, __ATOMIC_RELAXED);
  if (queue->slot >= device->slots_used) __atomic_store_n(&device->slots_used, queue->slot + 1, __ATOMIC_RELAXED);
  __atomic_store_n(&teff_impl_gpu.devices[number], device, __ATOMIC_RELEASE);
  return error;
}

gpu_error teff_impl_gpu_seat(gpu_queue *queue, int device, gpu_error (*open)(gpu_queue *)) {
  pthread_mutex_lock(&lock);
  const gpu_error error = seat(queue, device, open);
  pthread_mutex_unlock(&lock);
  return error;
}

void teff_impl_gpu_unseat(const gpu_queue *queue) {
  pthread_mutex_lock(&lock);
  __atomic_store_n(&queue->device->owners[queue->slot], (const teff_stream *)NULL, __ATOMIC_RELAXED);
  pthread_mutex_unlock(&lock);
}

/* If the query fails, so does the work that follows, with a report. */
bool teff_impl_backend_is_capturing(const teff_impl_stream *stream) {
  GPU(StreamCaptureStatus) state = GPU(StreamCaptureStatusNone);
  return !teff_impl_gpu.forked && !GPU(StreamIsCapturing)(teff_impl_gpu_queue(stream)->stream, &state) &&
         state != GPU(StreamCaptureStatusNone);
}

void teff_impl_backend_toggle_relaxed_capture(void) {
  static __thread GPU(StreamCaptureMode) other = GPU(StreamCaptureModeRelaxed);
#ifdef __CUDACC__ /* HIP 5's headers for NVIDIA lack the call */
  (void)cudaThreadExchangeStreamCaptureMode(&other);
#else
  (void)GPU(ThreadExchangeStreamCaptureMode)(&other);
#endif
}

bool teff_impl_backend_in_kernel(void) { return false; }

const teff_stream *teff_impl_backend_kernel_stream(void) { return NULL; }

static void in_child(void) { teff_impl_gpu.forked = teff_impl_gpu.device_count > 0; }

static __attribute__((constructor)) void watch_forks(void) { pthread_atfork(NULL, NULL, in_child); }

void teff_impl_backend_describe(const teff_impl_stream *stream, teff_device_properties *properties) {
  const teff_impl_vendor_properties *const from = &teff_impl_gpu_queue(stream)->device->properties;
  snprintf(properties->name, sizeof properties->name, "%s", from->name);
  teff_impl_vendor_architecture(from, properties->architecture, sizeof properties->architecture);
  properties->device = stream->device;
  properties->device_count = teff_impl_gpu.device_count;
  properties->compute_units = from->multiProcessorCount;
  properties->wavefront_width = from->warpSize;
  properties->max_block_threads = from->maxThreadsPerBlock;
  properties->memory_bytes = from->totalGlobalMem;
  properties->cache_bytes = (uint64_t)from->l2CacheSize;
}
